"""What can be told of a printed piece from its hash and the digests of its cells, with the game as it is now."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property
from typing import Any

from cutsheet.balance.census import FACE_NUMBER, Census, CountedRow, design_ids, numbers_faces
from cutsheet.balance.columns import cell_text
from cutsheet.balance.markings import MarkingFinder, Markings
from cutsheet.changes.hashing import piece_hash
from cutsheet.changes.inputs import DRAWN_BY, Inputs
from cutsheet.changes.inventory import Entry, Inventory
from cutsheet.changes.row_inputs import cell_digests, digests_of
from cutsheet.changes.words import wording
from cutsheet.core.grouping import group_by
from cutsheet.core.piece import Piece
from cutsheet.core.progress import paced
from cutsheet.definition.values import as_text, typed
from cutsheet.game.kinds.kind import Component
from cutsheet.text.markup import plain_words

# A digest has 16 bits, so it could single out a wrong value from among many.
_MOST_GUESSES = 64
_BEYOND = 5  # whole numbers below a column's least and above its most are guessed too
_LOOKS = ("font ", "picture ", "colour ", "style ", "shape ", DRAWN_BY)  # inputs that change no word
_USUAL = ("", "X", "*", "-", "?")


class Recovery:
    """For one component. The game is laid out only if the digests do not settle it."""

    def __init__(self, component: Component, now: Census, then: Inventory, finder: MarkingFinder) -> None:
        self._component, self._now, self._then, self._finder = component, now, then, finder
        self._designs = design_ids(component)
        self._rows = {row.id: row for row in now.rows}
        self._numbered = {row.id: (number, row) for number, row in enumerate(component.rows, 1)}
        self._guesses = cache(self._guesses_for)

    def rows(self, entry: Entry) -> list[CountedRow]:
        """Its row, or the faces of a die. The id is empty if not even that is known."""
        digests = cell_digests(self._then.cells.get(entry.name, ""))
        if self._now.rolls:
            return self._faces(entry, digests)
        if not digests:
            return [self._by_look(entry)]
        design = self._designs.get(entry.id, entry.id.partition("-copy-")[0])
        same = self._rows.get(design)
        cells = {}
        for column, digest in digests.items():
            if same and column in same.cells and _is_of(digest, [same.cells[column]]):
                cells[column] = same.cells[column]
            elif len(guessed := self._guesses(column).get(_result(digest), [])) == 1:
                cells[column] = guessed[0]
        markings = self._markings(entry, same, cells if len(cells) == len(digests) else None)
        return [CountedRow(design, entry.count, cells, markings, is_whole=False)]

    def _markings(self, entry: Entry, same: CountedRow | None, cells: Mapping[str, Any] | None) -> Markings | None:
        """`cells` are all those that it showed, if they are known."""
        if not self._finder.has_any:
            return Markings()
        if same and cells is not None and self._has_same_templates:
            if all(cell is same.cells.get(column) for column, cell in cells.items()):
                return same.markings
            number, row = self._numbered[same.id]
            return self._finder.of_row(self._component, replace(row, cells={**row.cells, **cells}), number)
        return self._by_look(entry).markings

    def _faces(self, entry: Entry, digests: Mapping[str, str]) -> list[CountedRow]:
        faces = self._now.rows
        looks_the_same = entry.hash in self._by_hash
        same = [name for name, digest in digests.items() if _is_of(digest, [f.cells.get(name, "") for f in faces])]
        if not (same or looks_the_same):
            return [CountedRow("", 1, is_whole=False)]
        same += [FACE_NUMBER] if numbers_faces(self._component) else []
        return [
            CountedRow(f.id, 1, {n: f.cells.get(n, "") for n in same}, f.markings if looks_the_same else None, False)
            for f in faces
        ]

    def _by_look(self, entry: Entry) -> CountedRow:
        """A piece that still looks the same has the same markings, and the same cells wherever it prints them whole.
        Any other of its cells may have changed unseen."""
        if not (pieces := self._by_hash.get(entry.hash)):
            has_own_id = bool(self._then.inputs)  # a release makes up others
            return CountedRow(entry.id if has_own_id else "", entry.count, is_whole=False)
        piece = next((each for each in pieces if each.id == entry.id), pieces[0])
        row = self._rows[self._designs[piece.id]]
        reads = self._finder.layout.reads.get((piece.component, piece.id), {}).values()
        read, lines = set[str]().union(*(each.columns for each in reads)), wording(piece).text.casefold().split("\n")
        cells = {
            n: cell for n, cell in row.cells.items() if n in read and plain_words(as_text(cell)).casefold() in lines
        }
        return CountedRow(row.id, entry.count, cells, row.markings, is_whole=False)

    @cached_property
    def _pieces(self) -> list[Piece]:
        return self._finder.layout.pieces(self._component)

    @cached_property
    def _by_hash(self) -> dict[str, list[Piece]]:
        return group_by(paced(self._pieces), piece_hash)

    @cached_property
    def _has_same_templates(self) -> bool:
        """Whether the same cells would still print the same words and icons."""

        def deciding(inputs: Mapping[str, str]) -> dict[str, str]:
            return {n: v for n, v in inputs.items() if not n.startswith(_LOOKS)}

        now = Inputs(self._finder.layout).of_component(self._pieces) if self._pieces else {}
        return bool(now) and deciding(now) == deciding(self._then.inputs.get(self._component.name, {}))

    def _guesses_for(self, column: str) -> dict[str, list[Any]]:
        """By digest, the values that a changed cell most likely had: the others in its column, and numbers nearby."""
        cells = {as_text(cell): cell for row in self._component.rows if (cell := row.cells.get(column)) is not None}
        whole = [cell for cell in cells.values() if isinstance(cell, int)]
        nearby = range(min(*whole, 0) - _BEYOND, max(whole) + _BEYOND + 1)[: _MOST_GUESSES + 1] if whole else ()
        for guesses in (_with(cells, [*_USUAL, *map(str, nearby)]), _with(cells, _USUAL)):
            if len(guesses) <= _MOST_GUESSES:
                pairs = [(digest, cell) for cell in guesses for digest in digests_of([cell])]
                by_digest = group_by(pairs, lambda pair: pair[0])
                return {key: [*{cell_text(c): c for _, c in own}.values()] for key, own in by_digest.items()}
        return {}


def _with(cells: Mapping[str, Any], texts: Iterable[str]) -> list[Any]:
    return list(({text: typed(text) for text in texts} | dict(cells)).values())


def _result(digest: str) -> str:
    """Of a formula's two digests, the one that tells its value."""
    return digest[digest.index("=") :] if "=" in digest else digest


def _is_of(digest: str, cells: Sequence[Any]) -> bool:
    return _result(digest) in digests_of(cells)
