"""Finds the twins that give other numbers than their originals, as when only one of the two was edited."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, repeat

from cutsheet.core.diagnostics import GameError, Pos, Problem, format_list, quoted
from cutsheet.core.messages import base_language
from cutsheet.definition.expressions import Scope, evaluate, parse_text, reference_spans
from cutsheet.definition.languages import is_number, twins_in, twins_of, without_twins
from cutsheet.definition.sources import Cell
from cutsheet.definition.table_text import cells_of, paired_rows
from cutsheet.definition.values import as_text
from cutsheet.definition.yamltree import Map, Node, Scalar, Seq
from cutsheet.game.model import Game
from cutsheet.game.untranslated.phrases import in_row, twin_name, words_in
from cutsheet.pictures.names import looks_like_picture
from cutsheet.tables.data import Row
from cutsheet.text.markup import SPAN_TAG

_NOT_SAID = ("image", "qr", "source", "stock", "forms")  # the keys whose twins may have any numbers
_NO_AMOUNT = re.compile(rf"{SPAN_TAG}|\S*(?:://|www\.)\S*|#[0-9a-fA-F]{{6}}\b|\d[\d.]*(?:mm|pt)\b|\]\([^)]*\)")
_THOUSANDS = re.compile(r"(?<=\d)[,.'’ \xa0\u202f](?=\d{3}(?!\d))")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
_SUM = re.compile(r"""\$\{[^'"]*[-+*/][^'"]*\}""")
_SPELT = {
    "0": "zero no none zéro aucun aucune null kein keine keinen cero ningún ninguna nessun nessuna",
    "2": """two twice double both pair second deux deuxième seconde paire zwei zweimal doppelt beide zweite zweiten
        dos doble ambos segundo segunda due doppio entrambi secondo seconda""",
    "3": "three thrice triple third trois troisième drei dreimal dritte dritten tres tercer tercera tre terzo terza",
    "4": "four fourth quatre quatrième vier vierte vierten cuatro cuarto cuarta quattro quarto quarta",
    "5": "five fifth cinq cinquième fünf fünfte fünften cinco quinto quinta cinque",
    "6": "six sechs seis sei",
    "7": "seven sept sieben siete sette",
    "8": "eight huit acht ocho otto",
    "9": "nine neuf neun nueve nove",
    "10": "ten dix zehn diez dieci",
    "11": "eleven onze elf once undici",
    "12": "twelve dozen douze douzaine zwölf dutzend doce docena dodici dozzina",
}
_SPELT_IN = {"en", "fr", "de", "es", "it"}
_REMEDY = "bring it up to date. A number that is a rule, as in ${rules.hand}, is the same in every language"


class NumberCheck:
    def __init__(self, game: Game) -> None:
        self._shared, self._language = game.shared, game.translation
        self._reads_words = {
            base_language(game.translation),
            base_language(game.own_language),
        } <= _SPELT_IN

    def within(self, node: Node | None) -> Iterator[Problem]:
        """Of the twins anywhere in some YAML. One that is only a number, as `size_fr` is, is there to differ."""
        if isinstance(node, Map):
            for name, twin in twins_in(node, self._language).items():
                own, original = node.entries[twin], node.entries[name]
                if name not in _NOT_SAID and (name == "text" or not (is_number(own) and is_number(original))):
                    for one, other in _paired(own, original, name == "table"):
                        yield from self._compared(f"`{twin}`", one.text, f"`{name}`", other.text, one.pos)
        for inner in node.entries.values() if isinstance(node, Map) else node.items if isinstance(node, Seq) else ():
            yield from self.within(inner)

    def of_row(self, row: Row, printed: str | None = None) -> Iterator[Problem]:
        """Of its cells in a spreadsheet. Given what is `printed`, a mere number counts only if it is there."""
        for column in twins_of(row.cells, self._language):
            cell, place = row.cells[column], row.sources[column].place if column in row.sources else None
            original = getattr(cell, "original", None)
            if original is None or not isinstance(place, Cell):
                continue
            if printed is None or not is_number(cell) or _numbers(as_text(cell)) <= _numbers(printed):
                twin = quoted(twin_name(column, self._language)) + in_row(row.id)
                yield from self._compared(twin, as_text(cell), quoted(column), original, place.pos)

    def of_book(self, lines: list[Scalar], original_lines: list[Scalar]) -> Iterator[Problem]:
        """Its lines do not pair off, so it takes a number that each of the two files has more often than the other."""
        own, others = ([_numbers(self._worked_out(line.text)) for line in each] for each in (lines, original_lines))
        total, other_total = sum(own, Counter[str]()), sum(others, Counter[str]())
        extra, lacking = (total - other_total).keys() - {"1"}, (other_total - total).keys() - {"1"}
        if lacking and extra:
            numbered = [(line, has) for line, has in zip(lines, own, strict=True) if has]
            in_turn = zip(numbered, chain(filter(None, others), repeat(None)), strict=False)
            odd = ((has in others, has == other, line, has) for (line, has), other in in_turn if extra & has.keys())
            *_, line, has = min(odd, key=lambda each: each[:2])
            name = quoted(original_lines[0].pos.file.name)
            message = f"this rulebook has {_listed(extra & has.keys())} where {name} has {_listed(lacking)}"
            yield Problem(f"{message}: {quoted(line.text)}", line.pos, _REMEDY, severity="warning")

    def _compared(self, twin: str, text: str, name: str, original: str, pos: Pos) -> Iterator[Problem]:
        if looks_like_picture(text):
            return
        said, meant = self._worked_out(text), self._worked_out(original)
        extra, lacking = _unmatched(said, meant), _unmatched(meant, said)
        # Where only one of the two has a figure, the other may have it in words, and 1 is often just `a`.
        if (extra and lacking) or (self._reads_words and (extra | lacking) - {"1"}):
            message = f"{twin} has other numbers than {name}: {quoted(text)} for {quoted(original)}"
            yield Problem(message, pos, _REMEDY, severity="warning")

    def _worked_out(self, text: str) -> str:
        """With the results of the formulas that need no row. Of the others, a sum keeps its figures."""
        parts, at = [], 0
        with suppress(GameError):
            for start, end in reference_spans(text):
                formula = text[start:end]
                result = formula if _SUM.fullmatch(formula) else ""
                with suppress(GameError):
                    result = as_text(evaluate(parse_text(formula), Scope(self._shared)))
                parts += [text[at:start], result]
                at = end
        return "|".join([*parts, text[at:]])


def _numbers(text: str) -> Counter[str]:
    found = _NUMBER.findall(_THOUSANDS.sub("", _NO_AMOUNT.sub(" ", text)))
    return Counter(f"{float(number.replace(',', '.')):.15g}" for number in found)


def _unmatched(text: str, other: str) -> set[str]:
    """The numbers of a text that the other has neither in figures nor in words."""
    lacking = _numbers(text).keys() - _numbers(other).keys()
    return {number for number in lacking if words_in(other).isdisjoint(_SPELT.get(number, "").split())}


def _listed(numbers: set[str]) -> str:
    return format_list(sorted(numbers, key=float)[:5])


def _paired(twin: Node, original: Node, is_table: bool = False) -> Iterator[tuple[Scalar, Scalar]]:
    """Each text of a twin with the one that it stands for. Lists of unequal length are named as such."""
    pairs: list[tuple[Node, Node]] = []
    if is_table and (rows := paired_rows(twin, original)):
        cells = (pair for own, row in rows if own for pair in zip(cells_of(own), cells_of(row), strict=False))
        pairs = [(_words(own), _words(cell)) for own, cell in cells]
    elif isinstance(twin, Scalar) and isinstance(original, Scalar) and twin.text:
        yield twin, original
    elif isinstance(twin, Seq) and isinstance(original, Seq) and len(twin.items) == len(original.items):
        pairs = list(zip(twin.items, original.items, strict=True))
    elif isinstance(twin, Map) and isinstance(original, Map):
        pairs = _paired_entries(without_twins(twin.entries), without_twins(original.entries))
    yield from (found for pair in pairs for found in _paired(*pair))


def _paired_entries(own: dict[str, Node], others: dict[str, Node]) -> list[tuple[Node, Node]]:
    """By their keys, and those whose keys are translated by their order."""
    pairs = [(node, others[name]) for name, node in own.items() if name in others]
    renamed, left = ([node for name, node in a.items() if name not in b] for a, b in ((own, others), (others, own)))
    return [*pairs, *zip(renamed, left, strict=True)] if len(renamed) == len(left) else pairs


def _words(cell: Node) -> Node:
    return cell.entries.get("text", Seq([], cell.pos)) if isinstance(cell, Map) else cell
