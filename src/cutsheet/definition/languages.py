"""Twins: `name_fr` is the French for `name`, and can take its place. So it is in a row, a rule, a node or any key."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from cutsheet.core.diagnostics import Pos, Problem, closest, quoted
from cutsheet.core.grouping import group_by
from cutsheet.definition.formatted import Formatted, as_displayed
from cutsheet.definition.language_codes import sure_original_of
from cutsheet.definition.naming import column_name
from cutsheet.definition.originals import as_named, in_own_language
from cutsheet.definition.values import (
    Decimal,
    Flag,
    RuleValues,
    SpelledInt,
    Translated,
    TranslatedList,
    as_text,
    translated,
    typed,
)
from cutsheet.definition.yamltree import Map, Node, Scalar, Seq
from cutsheet.pictures.names import looks_like_picture

ENDING = r"_[a-z]{2,3}(?:[_-][A-Za-z0-9]{2,4})*"  # _fr, _pt_br, _zh-Hant
_TRANSLATION = re.compile(f"(.+?){ENDING}")
_AFTER_KEYWORD = re.compile(r"((?: (?:\d+|X))?(?:[,;.]\s*|\n|\Z))")


def endings(language: str) -> list[str]:
    """The endings that a language takes, with the best last: `_pt`, then `_pt_br`."""
    words = column_name(language).split("_") if language else []
    return ["_" + "_".join(words[:length]) for length in range(1, len(words) + 1)]


def original_of(name: str) -> str:
    """`title` for `title_fr`. It is empty for a name with no such ending. Use it where the names are ours."""
    match = _TRANSLATION.fullmatch(name)
    return match[1] if match else ""


def is_twin(name: object, values: Mapping[Any, Any]) -> bool:
    """Among names that a designer chose, `name_fr` beside `name` is one. `cost_max` is not, and nor is `cost_hr`, as
    numbers are not translated. The values may be YAML nodes."""
    original = sure_original_of(name) if isinstance(name, str) else ""
    return bool(original) and original in values and not is_number(values[name])


def is_number(value: object) -> bool:
    """One with a format, such as `3 gold`, can be translated as any text is."""
    return isinstance(
        as_displayed(typed(value.text) if isinstance(value, Scalar) and value.plain else value), int | float
    )


def without_twins(values: Mapping[Any, Any]) -> dict[Any, Any]:
    return {name: value for name, value in values.items() if not is_twin(name, values)}


def same_language(one: str, other: str) -> bool:
    """Whether they differ in their region at most."""
    return endings(one)[:1] == endings(other)[:1]


def pairs(names: Collection[Any], language: str) -> Iterator[tuple[str, str]]:
    """Each name that is in the language, with the name that it translates. A region's come last, and so win."""
    for end in endings(language):
        for name in names:
            if isinstance(name, str) and name[-len(end) :].lower().replace("-", "_") == end and name != end:
                yield name, name[: -len(end)]


def twins_in(node: Map, language: str) -> dict[str, str]:
    """For each entry that is translated into the language, the name of its twin. An empty one is not written yet."""
    entries = node.entries
    found = ((name, stem, entries[name]) for name, stem in pairs(entries, language) if stem in entries)
    return {stem: name for name, stem, value in found if not isinstance(value, Scalar) or value.text}


def all_twins(name: str, names: Iterable[str]) -> list[str]:
    """Those of a key, in every language."""
    return [other for other in names if original_of(other) == name]


def twins_of(cells: Mapping[str, Any], language: str) -> dict[str, str]:
    """The same for a row."""
    return {stem: name for name, stem in pairs(cells, language) if cells[name] != ""}


def stray_twins(names: Mapping[str, Pos], language: str, noun: str) -> Iterator[Problem]:
    """Warnings of twins of nothing. `word_fr` beside `word_en` needs no `word`."""
    for name, stem in pairs(names, language):
        others = [other for other in names if other != name]
        if stem not in names and stem not in map(original_of, others):
            meant = closest(stem, (other for other in others if not sure_original_of(other)))
            remedy = f"did you mean {quoted(meant + name[len(stem) :])}?" if meant else f"add the {noun} {quoted(stem)}"
            if meant or sure_original_of(name):
                yield Problem(f"the {noun} {quoted(name)} translates nothing", names[name], remedy, severity="warning")


def with_original(text: str, written: Map, name: str) -> str:
    """The value of a key such as `title`, as formulas see it."""
    original = written.entries.get(name)
    if isinstance(original, Scalar) and original.text not in ("", text) and all_twins(name, written.entries):
        return text if "${" in original.text else translated(text, original.text)
    return text


class WrittenText(NamedTuple):
    path: tuple[str, ...]  # the keys that lead to it
    scalar: Scalar
    is_translation: bool
    is_key: bool = False  # of the mapping that `path` leads to
    original: str = ""  # that it translates


def in_force(node: Node, language: str, is_translation: bool = False) -> Iterator[WrittenText]:
    """Each text within a piece of data that holds in the language."""
    if isinstance(node, Scalar):
        yield WrittenText((), node, is_translation)
    elif isinstance(node, Map):
        twins = twins_in(node, language)
        for name, value in without_twins(node.entries).items():
            if name not in twins.values():
                twin = node.entries[twins[name]] if name in twins else None
                texts = _of_twin(twin, value, language) if twin else in_force(value, language, is_translation)
                yield from (text._replace(path=(name, *text.path)) for text in texts)
                yield WrittenText((), Scalar(name, node.key_pos.get(name, node.pos)), is_translation, is_key=True)
    else:
        yield from (text for item in node.items for text in in_force(item, language, is_translation))


def _of_twin(twin: Node, original: Node, language: str) -> Iterator[WrittenText]:
    if isinstance(twin, Scalar) and not twin.text:
        yield from in_force(original, language)
    elif isinstance(twin, Scalar) and isinstance(original, Scalar):
        yield WrittenText((), twin, True, original=original.text)
    elif isinstance(twin, Seq) and isinstance(original, Seq) and len(twin.items) == len(original.items):
        yield from (text for pair in zip(twin.items, original.items, strict=True) for text in _of_twin(*pair, language))
    elif isinstance(twin, Map) and isinstance(original, Map) and twin.entries.keys() <= original.entries.keys():
        for name, value in twin.entries.items():
            texts = _of_twin(value, original.entries[name], language)
            yield from (text._replace(path=(name, *text.path)) for text in texts)
            yield WrittenText((), Scalar(name, twin.key_pos.get(name, twin.pos)), True, is_key=True)
        for text in in_force(original, language):
            if (text.path[0] if text.path else text.scalar.text) not in twin.entries:
                yield text
    else:
        yield from in_force(twin, language, is_translation=True)


class Translator:
    """With the language `fr`, `name_fr` stands in for `name`, unless it is empty. So too within a mapping or a list."""

    def __init__(self, language: str, icons: Collection[str] = ()) -> None:
        self.language, self.icons = language, icons
        self.keywords: dict[str, str] = {}  # each one in the language, by each of its own forms
        self.used = False  # whether anything was in the language

    @property
    def recipe(self) -> object:
        """All that its translations depend on."""
        return (self.language, list(self.icons), self.keywords) if self.language else None

    def cells(self, cells: Mapping[str, Any]) -> dict[str, Any]:
        result = {name: self.within(cell) for name, cell in cells.items()}
        for name, stem in pairs(cells, self.language):
            self.used = True
            if cells[name] != "" or stem not in result:
                result[stem] = self.standing_for(result[name], result.get(stem, ""))
        return result

    def within(self, value: Any) -> Any:
        """Rules and the rows of tables are of other types, and are translated already."""
        if not self.language:
            return value
        if type(value) is list:
            return list(map(self.within, value))
        return self.cells(value) if type(value) is dict else value

    def standing_for(self, twin: Any, original: Any) -> Any:
        """Each word of the twin still names what its original names, unless it names a picture or an icon of its own.
        A mapping may translate only some of the original's entries. An empty item is not translated yet."""
        if twin == "":
            return original
        if isinstance(twin, list) and isinstance(original, list):
            original = original.written if isinstance(original, TranslatedList) else original
            if len(twin) != len(original):
                return TranslatedList(twin, in_own_language(original))
            return without_false_friends(list(map(self.standing_for, twin, original)))
        if isinstance(twin, dict) and isinstance(original, dict):
            return self._mapping_for(twin, original)
        original = in_own_language(original)
        if isinstance(original, bool) or not isinstance(original, str | int | float) or as_text(original) == "":
            return twin
        if isinstance(twin, Formatted | SpelledInt | Decimal):
            return twin.standing_for(as_text(original))
        if not isinstance(twin, str) or isinstance(twin, Flag):
            return twin
        made = translated(twin, original)
        if twin in self.icons or looks_like_picture(twin):
            made.original = as_text(twin)
        made.is_alias = True
        return made

    def _mapping_for(self, twin: dict[Any, Any], original: dict[Any, Any]) -> dict[Any, Any]:
        """Where the twin translates the keys, an entry is still found by its original key."""
        if twin.keys() <= original.keys():
            entries = original | {name: self.standing_for(value, original[name]) for name, value in twin.items()}
            if not isinstance(original, RuleValues):
                return entries
        elif len(twin) == len(original):
            keys = _original_keys(twin, original).items()
            entries = {
                k if k == own else translated(k, own): self.standing_for(twin[k], original[own]) for k, own in keys
            }
        else:
            return twin
        made = RuleValues(entries)
        made.twins = {key.original: value for key, value in entries.items() if isinstance(key, Translated)}
        return made

    def with_keywords(self, cells: dict[str, Any]) -> dict[str, Any]:
        """A cell that has only keywords, as `Guard, Armor 2` has, needs no twin. `cells` are translated otherwise."""
        if not self.keywords:
            return cells
        return cells | {name: self.renamed(cell) for name, cell in without_twins(cells).items() if name != "id"}

    def renamed(self, cell: Any) -> Any:
        """With their names in the language, if it has only keywords."""
        if type(cell) is list:
            return list(map(self.renamed, cell))
        if type(cell) is not str:
            return cell
        parts = _AFTER_KEYWORD.split(cell)
        if not parts[0] or not all(word in self.keywords for word in parts[::2] if word):
            return cell
        self.used = True
        made = translated("".join(self.keywords.get(part, part) for part in parts), cell)
        made.is_of_keywords = True
        return made


def _original_keys(twin: Mapping[Any, Any], original: Mapping[Any, Any]) -> dict[Any, Any]:
    """For each key of the twin: the same key, or else one with the same value, or else the next in order."""
    found = {name: name for name in twin if name in original}
    left = group_by((name for name in original if name not in found), lambda name: as_text(original[name]))
    for name in twin:
        if name not in found and (alike := left.get(as_text(twin[name]))):
            found[name] = alike.pop(0)
    taken = set(found.values())
    others = (name for name in original if name not in taken)
    return {name: found[name] if name in found else next(others) for name in twin}


def without_false_friends(values: list[Any]) -> list[Any]:
    """Where Poison is Gift in German, and another of the values is Gift in English, `== 'Gift'` means that other."""
    own = {as_text(as_named(value)) for value in values if isinstance(value, str)}
    for value in values:
        if isinstance(value, Translated) and value.is_alias and value in own:
            value.is_alias = False
    return values
