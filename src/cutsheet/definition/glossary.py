"""A game's keywords: how each is written, how it looks and what it means."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from cutsheet.core.diagnostics import GameError, Pos, Report, error, quoted
from cutsheet.definition.expressions import Formula, Scope, compile_value, evaluate, references, rules_among
from cutsheet.definition.keys import Record, key, translatable
from cutsheet.definition.labels import usual
from cutsheet.definition.languages import original_of
from cutsheet.definition.lookup import ListedRow, RowList
from cutsheet.definition.types import TEXT, Type, list_of
from cutsheet.definition.values import SpelledInt, as_shown, as_text, translated, typed
from cutsheet.definition.yamltree import Map, Node, Scalar, items_of
from cutsheet.text.markup import read_markup, split_names
from cutsheet.text.reminders import mentions
from cutsheet.text.styled import Span, joined

NUMBER_NAME = "n"  # by which a reminder reads the number of its keyword
ANY_NUMBER = "X"

# The keywords of a file, each with its keys. It is given the file's name, or a mapping of `file` and `sheet`.
ReadKeywordFile = Callable[[Node], Iterable[tuple[str, Node]]]

_NAMES = list_of(TEXT, 100)
_FILE_NAME = re.compile(r".+\.(?:csv|tsv|tab|txt|xlsx|xlsm|ods|ya?ml)", re.IGNORECASE)


def _forms(value: Any) -> tuple[str, ...]:
    parts = (part.strip() for text in _NAMES.parse(value) for part in re.split(r"[,;\n、，،]", text))
    return tuple(filter(None, parts))


class KeywordKeys(Record):
    name = translatable(
        key(
            TEXT,
            "How it is printed. Without it, as the keyword is written.",
            "",
            shown=usual("Name", tip="How cards write it."),
        )
    )
    style = key(
        Type("list of names", lambda value: split_names(" ".join(_NAMES.parse(value))), _NAMES.json),
        "The styles and colours that it takes.",
        (),
        shown=usual("Style", tip="Names of styles or colours, such as bold."),
    )
    reminder = translatable(
        key(
            Type("text", lambda node: node, TEXT.json, is_tree=True),
            "What it means. `${n}` is the number that stands beside it.",
            shown=usual("Reminder", control="lines", tip="What it means. Write ${n} for its number, as in Armor 2."),
        )
    )
    forms = translatable(
        key(
            Type("list of text", _forms, _NAMES.json),
            "Its plural and other forms, as a list or with commas between them.",
            (),
            shown=usual("Other forms", tip="Its plural and other forms, with commas between them."),
        )
    )


class Reminder(NamedTuple):
    """As it is written, so that it may still hold formulas."""

    wording: Any
    pos: Pos

    @property
    def takes_number(self) -> bool:
        return any(name == NUMBER_NAME for name, *_ in references(self.wording))

    @property
    def rules(self) -> frozenset[str]:
        return frozenset(rules_among(references(self.wording)))

    def text(self, shared: Mapping[str, Any], number: str = "") -> str:
        """Its markup, for a keyword that has this beside it: a number, an X, or the markup of icons."""
        value = typed(number)
        try:
            if isinstance(value, int | float) or not isinstance(self.wording, Formula):
                return _worked_out(self.wording, shared, value)
            return joined(_for_any_number(part, shared, number or ANY_NUMBER) for part in self.wording.parts)
        except GameError as failure:
            raise type(failure)(*failure.at(self.pos)) from None


def _worked_out(wording: Any, shared: Mapping[str, Any], number: object) -> str:
    return as_shown(evaluate(wording, Scope(shared, local={NUMBER_NAME: number})))


def _for_any_number(part: Any, shared: Mapping[str, Any], sign: str) -> str:
    """An X counts as several, so that `${'card' if n == 1 else 'cards'}` works. A sum with it is written out."""
    if isinstance(part, str):
        return part
    few, many = (_worked_out(Formula((part,)), shared, SpelledInt(count).spelled(sign)) for count in (7, 12))
    return few if few == many else re.sub(rf"\b{NUMBER_NAME}\b", lambda _: sign, part.source).replace("*", "×")


class Keyword(NamedTuple):
    word: str  # as the game's own language writes it, which is its identity
    name: str  # in the language that is being built
    styles: tuple[str, ...]  # the styles and colours that it takes
    reminder: str  # markup, with X for any number; or empty
    pos: Pos
    forms: tuple[str, ...]  # all the ways in which a text may write it, its name first
    written_reminder: Reminder | None
    settings: KeywordKeys
    own_forms: tuple[str, ...]  # those of the game's own language

    @property
    def only_translates(self) -> bool:
        """Whether it has nothing but twins of its name, as a column's heading has. It is then in no glossary."""
        keys = {
            name for name, node in self.settings.written.entries.items() if not isinstance(node, Scalar) or node.text
        }
        return bool(keys) and all(original_of(name) == "name" for name in keys)

    @property
    def reminder_texts(self) -> tuple[str, str]:
        """As they are written: the one that is printed, and that of the game's own language."""
        nodes = self.settings.reminder, self.settings.written.entries.get("reminder")
        printed, own = (node.text if isinstance(node, Scalar) else "" for node in nodes)
        return printed, own


def written_keywords(section: Node, read_file: ReadKeywordFile, report: Report) -> Iterator[tuple[str, Node]]:
    """The entries of a `keywords` key, in their order."""
    for item in items_of(section):
        entries: Iterable[tuple[str, Node]] = ()
        with report.catching(item.pos):
            if names_file(item):
                entries = list(read_file(item))
            elif isinstance(item, Map):
                entries = item.entries.items()
            elif not isinstance(item, Scalar) or item.text:
                remedy = "write each with its style, as {Guard: bold}, or name a file such as keywords.csv"
                raise error("`keywords` takes mappings and files", item.pos, remedy)
        yield from ((_tidy(word), entry) for word, entry in entries)


def names_file(item: Node) -> bool:
    name = item.entries.get("file") if isinstance(item, Map) else item
    return isinstance(name, Scalar) and bool(_FILE_NAME.fullmatch(name.text.strip()))


def keys_in(entry: Node) -> Map:
    """`Guard: bold` is short for `Guard: {style: bold}`."""
    return entry if isinstance(entry, Map) else Map({"style": entry}, entry.pos, {"style": entry.pos}, entry.source)


def merged_keys(entries: Sequence[Node]) -> Map:
    """Of all the entries for one word. As with rules, a later key wins, and outdates the twins of the earlier."""
    merged = keys_in(entries[0])
    for over in map(keys_in, entries[1:]):
        kept = {name: node for name, node in merged.entries.items() if original_of(name) not in over.entries}
        merged = replace(merged, entries=kept | over.entries, key_pos=merged.key_pos | over.key_pos)
    return merged


def read_keyword(word: str, entries: Sequence[Node], scope: Scope, language: str, report: Report) -> Keyword:
    what, written, node = f"the keyword {quoted(word)}", merged_keys(entries), entries[0]
    settings = KeywordKeys.read(written, what, scope, report, language)
    name = _tidy(settings.name) or word
    is_blank = not settings.style and written.entries.keys() <= {"style"}
    if not word.replace("\xad", "") or (is_blank and not isinstance(node, Map)):
        raise error(f"{what} has no style", remedy="write a word and a style, as Guard: bold")
    if is_blank:
        report.warn(f"{what} does nothing", node.pos, "give it a `style` or a `reminder`")
    reminder = _reminder(settings)
    is_renamed = "name" in settings.translated and "forms" not in settings.translated and name != word
    forms = tuple(dict.fromkeys([name, *(() if is_renamed else map(_tidy, settings.forms))]))
    text = reminder.text(scope.shared) if reminder else ""
    own = KeywordKeys.read(written, what, scope, Report()) if settings.translated else settings
    own_forms = _tidy(own.name) or word, *map(_tidy, own.forms)
    return Keyword(word, name, settings.style, text, node.pos, forms, reminder, settings, own_forms)


def with_capitals(keywords: Sequence[Keyword]) -> Iterator[Keyword]:
    """Each of their `forms` may open a sentence, unless a keyword is written so already."""
    taken = {form for keyword in keywords for form in keyword.forms}
    for keyword in keywords:
        opening = dict.fromkeys(map(_opening, keyword.forms[1:]))
        yield keyword._replace(forms=(*keyword.forms, *(form for form in opening if form not in taken)))


def translated_forms(glossary: Sequence[Keyword]) -> dict[str, str]:
    """What to print for each way in which the game's own language writes a keyword whose name is translated.

    A former name gives the translated name. So does a form that lengthens another, as a plural does, unless the
    translated forms can be paired with those."""
    keywords, found = [each for each in glossary if "name" in each.settings.translated], dict[str, str]()
    for keyword in keywords:
        own, twins = keyword.own_forms, keyword.forms[1:]
        longer = [form for form in own[1:] if any(form != other and form.startswith(other) for other in own)]
        paired = dict(zip(longer, twins, strict=True)) if len(longer) == len(twins) else {}
        for form in own[1:]:
            found[form] = form if form in keyword.forms else paired.get(form, keyword.name)
    opening = {_opening(form): _opening(twin) for form, twin in found.items()}
    untranslated = {form for each in glossary if "name" not in each.settings.translated for form in each.own_forms}
    forms = {form: twin for form, twin in (opening | found).items() if form not in untranslated}
    return forms | {keyword.own_forms[0]: keyword.name for keyword in keywords}


def _opening(form: str) -> str:
    return form[:1].upper() + form[1:]


def _tidy(word: str) -> str:
    return unicodedata.normalize("NFC", as_text(word).strip())


def _reminder(settings: KeywordKeys) -> Reminder | None:
    node = settings.reminder
    if node is None or (isinstance(node, Scalar) and not node.text.strip()):
        return None
    if not isinstance(node, Scalar):
        raise error("a reminder is text", node.pos, "put text that starts with { or [ in quotes")
    return Reminder(compile_value(replace(node, plain=False), columns=False), node.pos)


def as_listed(glossary: Sequence[Keyword]) -> RowList:
    """What expressions see as `game.glossary`."""

    def name(keyword: Keyword) -> str:
        return translated(keyword.name, keyword.own_forms[0]) if keyword.name != keyword.own_forms[0] else keyword.name

    rows = (ListedRow(id=k.word, name=name(k), reminder=k.reminder, style=list(k.styles)) for k in glossary)
    return RowList("glossary", rows)


def count_keywords(
    text: str | Sequence[Span], glossary: Sequence[Keyword], markup: str = "basic", strays: Collection[str] = ()
) -> Counter[str]:
    """How often each keyword stands in a text, in any of its forms or as one of the `strays`, by its `word`. Reminders
    do not count."""
    spans = read_markup(text, markup).spans if isinstance(text, str) else text
    words = {form: keyword.word for keyword in glossary for form in keyword.own_forms if form in strays}
    words |= {form: keyword.word for keyword in glossary for form in keyword.forms}
    return Counter(words[mention.form] for mention in mentions(spans, words))
