"""The words that a game's rows, rules and nodes could give to a text, each with where it is written."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from cutsheet.core.diagnostics import GameError, Pos, quoted
from cutsheet.core.grouping import group_by
from cutsheet.definition.expressions import Formula, parse_text, references
from cutsheet.definition.languages import endings, in_force, twins_of, without_twins
from cutsheet.definition.sources import Cell, TextRange
from cutsheet.definition.values import Borrowed, Translated, as_text, column_name
from cutsheet.definition.yamltree import Node
from cutsheet.tables.data import Row
from cutsheet.text.markup import ICON_TAG, SPAN_TAG

_MARKUP = re.compile(rf"{SPAN_TAG}|{ICON_TAG}|\\n|<[bB][rR] ?/?>")
_ADDRESS = re.compile(r"://|\w@\w|\bwww\.|\w\.(?:com|org|net|io)\b")
_CODE = re.compile(r"(?!.*[^\W\dA-Z_]{3}).*\d")  # 2d6, AB-012, v1.2, 10mm
_WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]|[^\W\d_\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]{2,}")
_ROMAN = re.compile(r"X{0,3}(?:IX|IV|V?I{0,3})")
_FILLED_IN = " 0 "  # stands for the result of a formula


class Holder(NamedTuple):
    """What has the words, such as a column or a key. It gets one warning, however many of its texts lack a twin."""

    what: str
    remedy: str
    place: object  # tells it from others that are called the same
    noun: str = "text"


class Phrase(NamedTuple):
    text: str
    words: frozenset[str]
    pos: Pos
    name: str  # by which a formula reads it
    holder: Holder | None  # None if it is translated


@lru_cache(maxsize=16384)
def words_in(text: str) -> frozenset[str]:
    """Those that could need translating: no markup, icons, numbers, codes or addresses. In Chinese and its like, each
    character counts as one."""
    tokens = _MARKUP.sub(" ", unicodedata.normalize("NFC", text.replace("\xad", ""))).split()
    prose = (
        token for token in tokens if not _ADDRESS.search(token) and not (token.isascii() and _CODE.match(token[:80]))
    )
    return frozenset(word.casefold() for token in prose for word in _WORD.findall(token) if not _ROMAN.fullmatch(word))


def twin_name(name: str, language: str) -> str:
    return name + endings(language)[-1]


def of_sheet(place: object) -> str:
    """Words to put after a column's name, as a position in a workbook does not tell its sheets apart."""
    return f" of the sheet {quoted(place.sheet)}" if isinstance(place, Cell) and place.sheet else ""


def reads_language(value: Any) -> bool:
    """Whether a compiled value chooses its own words for each language."""
    return ("game", "language") in references(value)


def phrases_of(written: str, pos: Pos, name: str, holder: Holder | None, columns: bool = True) -> Iterator[Phrase]:
    """Of a value as it is written: its own words, and the strings within its formulas."""
    try:
        parsed = parse_text(str(written), columns) if "$" in written else written
    except GameError:
        return
    texts = [parsed] if isinstance(parsed, str) else _texts_in(parsed)
    for text in texts:
        if words := words_in(text):
            shown = written if text is texts[0] else text
            yield Phrase(shown, words, pos, name, None if reads_language(parsed) else holder)


def _texts_in(formula: Formula) -> list[str]:
    from cutsheet.definition.sandbox import strings_in

    own = "".join(part if isinstance(part, str) else _FILLED_IN for part in formula.parts)
    sources = (getattr(part, "source", "") for part in formula.parts)
    return [re.sub(r"\{ 0 ", "{0", own), *(text for source in sources if source for text in strings_in(source))]


def data_phrases(
    node: Node, key: str, language: str, is_twin: bool = False, columns: bool = True, what: str = ""
) -> Iterator[Phrase]:
    """Of the value of a key, however deep its lists and mappings go. The innermost key is the one to translate."""
    for path, scalar, is_translated, is_key in in_force(node, language, is_twin):
        name = path[-1] if path else key
        is_own = any(f"_{column_name(part)}".endswith(tuple(endings(language))) for part in path)  # `words.fr.discard`
        called = f"{what} {quoted('.'.join(path))}" if what else f"`{name}`"
        holder = Holder(called, f"add `{twin_name(name, language)}` beside it", (node.pos, path))
        if name:
            holder_if_any = None if is_translated or is_own else holder
            yield from phrases_of(scalar.text, scalar.pos, "" if is_key else column_name(name), holder_if_any, columns)


def row_phrases(row: Row, language: str) -> Iterator[Phrase]:
    twins = twins_of(row.cells, language)
    for column, value in without_twins(row.cells).items():
        if not isinstance(value, str | list | dict) or value == "":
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
            yield from phrases_of(row.formulas[column], pos, column, holder, is_computed)
        else:
            for text in _texts_within(value):
                own = None if isinstance(text, Translated) else holder
                yield Phrase(as_text(text), words_in(as_text(text)), pos, column, own)


def _texts_within(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | dict) and not isinstance(value, Borrowed):
        for item in without_twins(value).values() if isinstance(value, Mapping) else value:
            yield from _texts_within(item)


class PhraseBook:
    """Finds the phrases that a text may hold, in a time that does not grow with a table."""

    def __init__(self, phrases: Iterable[Phrase]) -> None:
        self._alike = group_by((phrase for phrase in phrases if phrase.words), lambda p: (p.words, p.name, p.holder))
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
        return (self._alike[phrase.words, phrase.name, phrase.holder] for phrase in found)

    def having(self, word: str) -> Phrase | None:
        """A translated one if there is any."""
        return self._with_word.get(word)
