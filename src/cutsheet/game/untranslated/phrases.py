"""The words that a game's rows, rules and nodes could give to a text, each with where it is written."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Set
from functools import lru_cache
from typing import Any, NamedTuple

from cutsheet.core.diagnostics import GameError, Pos, quoted
from cutsheet.core.grouping import group_by
from cutsheet.definition.expressions import Formula, parse_text, references
from cutsheet.definition.formatted import Formatted, as_displayed
from cutsheet.definition.languages import endings, in_force, twins_of, without_twins
from cutsheet.definition.naming import column_name
from cutsheet.definition.sources import Cell, TextRange
from cutsheet.definition.values import Borrowed, Translated, as_text
from cutsheet.definition.yamltree import Node
from cutsheet.tables.data import Row
from cutsheet.text.markup import ICON_TAG, SPAN_TAG

_MARKUP = re.compile(rf"{SPAN_TAG}|{ICON_TAG}|\\n|<[bB][rR] ?/?>")
_ADDRESS = re.compile(r"://|\w@\w|\bwww\.|\w\.(?:com|org|net|io)\b")
_CODE = re.compile(r"(?!.*[^\W\dA-Z_]{3}).*\d")  # 2d6, AB-012, v1.2, 10mm
_WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]|[^\W\d_\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]{2,}")
_ROMAN = re.compile(r"X{0,3}(?:IX|IV|V?I{0,3})")
_LANGUAGE_CODE = re.compile(r"""['"]([a-z]{2})(?:[-_]\w+)?['"]""")
_FILLED_IN = " 0 "  # stands for the result of a formula


class Holder(NamedTuple):
    """What has the words, such as a column or a key. It gets one warning, however many of its texts lack a twin."""

    what: str
    remedy: str
    place: object  # tells it from others that are called the same
    noun: str = "text"
    if_same: str = "repeat it there"  # the remedy for a text that is the same in the language
    may_be_meant: bool = False  # by the translator, as is taken to be so if a twin's plain text has the same words
    on_page: str = ""  # the remedy in the editor, if that is another


class Phrase(NamedTuple):
    text: str
    words: frozenset[str]
    pos: Pos
    name: str  # by which a formula reads it
    holder: Holder | None  # None if it is translated
    formula: str = ""  # as it is written, if the phrase is a string within it
    codes: frozenset[str] | None = None  # the languages that its expression names, if that reads `game.language`
    original: str = ""  # the text that it translates
    group: str = ""  # the name of the mapping that it is a key or a value of
    row: str = ""  # the id of the row whose cell it is


@lru_cache(maxsize=16384)
def words_in(text: str) -> frozenset[str]:
    """Those that could need translating: no markup, names of icons, numbers, codes or addresses. In Chinese and its
    like, each character counts as one."""
    tokens = _MARKUP.sub(r" \g<label> ", unicodedata.normalize("NFC", text.replace("\xad", ""))).split()
    prose = (
        token for token in tokens if not _ADDRESS.search(token) and not (token.isascii() and _CODE.match(token[:80]))
    )
    return frozenset(word.casefold() for token in prose for word in _WORD.findall(token) if not _ROMAN.fullmatch(word))


def twin_name(name: str, language: str) -> str:
    return name + endings(language)[-1]


def in_row(row_id: str) -> str:
    return f" in {quoted(row_id)}" if row_id else ""


def of_sheet(place: object) -> str:
    """Words to put after a column's name, as a position in a workbook does not tell its sheets apart."""
    return f" of the sheet {quoted(place.sheet)}" if isinstance(place, Cell) and place.sheet else ""


def language_codes(value: Any) -> frozenset[str] | None:
    """The languages that a compiled value chooses between by their codes. None if it does not read the language."""
    if not isinstance(value, Formula) or ("game", "language") not in references(value):
        return None
    return frozenset(_LANGUAGE_CODE.findall(" ".join(getattr(part, "source", "") for part in value.parts)))


def parts_of(value: Any) -> list[Formula]:
    """Each `${...}` and `$name` of a compiled value, by itself."""
    parts = value.parts if isinstance(value, Formula) else ()
    return [Formula((part,)) for part in parts if not isinstance(part, str)]


def phrases_of(written: str, pos: Pos, name: str, holder: Holder | None, columns: bool = True) -> Iterator[Phrase]:
    """Of a value as it is written: its own words, and the strings within its formulas."""
    try:
        parsed = parse_text(str(written), columns) if "$" in written else written
    except GameError:
        return
    if words := words_in(parsed if isinstance(parsed, str) else _own_text(parsed)):
        yield Phrase(written, words, pos, name, holder)
    for part in parts_of(parsed):
        strings = (text for text in _strings_in(part) if words_in(text))
        yield from (Phrase(s, words_in(s), pos, name, holder, str(written), language_codes(part)) for s in strings)


def _own_text(formula: Formula) -> str:
    return re.sub(r"\{ 0 ", "{0", "".join(part if isinstance(part, str) else _FILLED_IN for part in formula.parts))


def _strings_in(part: Formula) -> Iterator[str]:
    from cutsheet.definition.sandbox import strings_in

    return strings_in(source) if (source := getattr(part.parts[0], "source", "")) else iter(())


def copied_string(place: object, language: str) -> Holder:
    """Of one that a twin's formula has taken over from its original."""
    if_same = f"make it a rule, and repeat it in a twin such as `{twin_name('word', language)}`"
    return Holder("a string in this formula", "translate it there", place, if_same=if_same, may_be_meant=True)


def data_phrases(
    node: Node, key: str, language: str, is_twin: bool = False, columns: bool = True, what: str = ""
) -> Iterator[Phrase]:
    """Of the value of a key, however deep its lists and mappings go. The innermost key is the one to translate."""
    for path, scalar, is_translated, is_key, original in in_force(node, language, is_twin):
        name = path[-1] if path else key
        is_own = any(f"_{column_name(part)}".endswith(tuple(endings(language))) for part in path)  # `words.fr.discard`
        called = f"{what} {quoted('.'.join(path))}" if what else f"`{name}`"
        holder = Holder(called, f"add `{twin_name(name, language)}` beside it", (node.pos, path))
        if name:
            holder_if_any = None if is_translated or is_own else holder
            group = column_name(name if is_key else path[-2] if path[1:] else key)
            phrases = phrases_of(scalar.text, scalar.pos, "" if is_key else column_name(name), holder_if_any, columns)
            yield from (phrase._replace(original=original, group=group) for phrase in phrases)


def row_phrases(row: Row, language: str) -> Iterator[Phrase]:
    twins = twins_of(row.cells, language)
    for column, value in without_twins(row.cells).items():
        if not isinstance(value, str | list | dict | Formatted) or value == "":
            continue
        place = row.sources[column].place if column in row.sources else None
        pos = place.start if isinstance(place, TextRange) else place.pos if place else row.pos
        holder = None
        if column not in twins and not column.endswith(tuple(endings(language))):
            twin = twin_name(column, language)
            remedy = f"fill in {quoted(twin)}" if twin in row.cells else f"add a column {quoted(twin)}"
            sheet = (place.sheet, place.header_row) if isinstance(place, Cell) else tuple(row.cells)
            holder = Holder(f"the column {quoted(column)}{of_sheet(place)}", remedy, (pos.file, sheet), "cell")
        if column in row.formulas:
            is_computed = not isinstance(place, Cell)
            original = _original(value)
            for phrase in phrases_of(row.formulas[column], pos, column, holder, is_computed):
                is_copied = phrase.formula and not holder and phrase.words <= words_in(original)
                own = _copied_in(column, pos, language) if is_copied else holder
                yield phrase._replace(holder=own, original=original, row=row.id)
        else:
            for text in _texts_within(value):
                own = None if isinstance(text, Translated) else holder
                yield Phrase(
                    as_text(text), words_in(as_text(text)), pos, column, own, original=_original(text), row=row.id
                )


def _original(value: Any) -> str:
    return value.original if isinstance(value, Translated) else ""


def _copied_in(column: str, pos: Pos, language: str) -> Holder:
    holder = copied_string(pos.file, language)
    return holder._replace(what=f"a string in the formulas of {quoted(twin_name(column, language))}", noun="cell")


def _texts_within(value: Any) -> Iterator[str]:
    if isinstance(value := as_displayed(value), str):
        yield value
    elif isinstance(value, list | dict) and not isinstance(value, Borrowed):
        for item in without_twins(value).values() if isinstance(value, Mapping) else value:
            yield from _texts_within(item)


def _likeness(phrase: Phrase) -> object:
    return phrase.words, phrase.name, phrase.holder


class PhraseBook:
    """Finds the phrases that a text may hold, in a time that does not grow with a table."""

    def __init__(self, phrases: Iterable[Phrase]) -> None:
        self._alike = group_by((phrase for phrase in phrases if phrase.words), _likeness)
        firsts = [alike[0] for alike in self._alike.values()]
        uses = Counter(word for phrase in firsts for word in phrase.words)
        self._by_rarest = group_by(firsts, lambda phrase: min(phrase.words, key=lambda word: (uses[word], word)))
        self._with_word: dict[str, Phrase] = {}
        for phrase in sorted(firsts, key=lambda phrase: phrase.holder is not None):
            for word in phrase.words:
                self._with_word.setdefault(word, phrase)

    def within(self, words: frozenset[str]) -> Iterator[list[Phrase]]:
        """Those that have no other words, each with all that are like it."""
        found = (phrase for word in sorted(words) for phrase in self._by_rarest.get(word, ()) if phrase.words <= words)
        return (self._alike[_likeness(phrase)] for phrase in found)

    def having_part(self, part: str, names: Set[str]) -> Phrase | None:
        """One of these names, from a word of which a slice may have cut the part."""
        found = (phrase for word, phrase in self._with_word.items() if phrase.name in names and part in word)
        return next(found, None)

    def having(self, word: str) -> Phrase | None:
        """A translated one if there is any."""
        return self._with_word.get(word)
