"""What can be told for sure of a printed piece, from its hash, the digests of its cells and the game as it is now."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property
from typing import Any, NamedTuple

from cutsheet.changes.hashing import piece_hash
from cutsheet.changes.inventory import Entry, Inventory
from cutsheet.changes.row_inputs import DIGITS, SURE_DIGITS, result_digest, stored_digests, written_digest
from cutsheet.changes.words import printed_words
from cutsheet.core.diagnostics import Report
from cutsheet.core.grouping import group_by
from cutsheet.core.piece import Piece
from cutsheet.core.progress import paced
from cutsheet.definition.values import as_text, typed
from cutsheet.game.counting.census import FACE_NUMBER, Census, CountedRow, design_ids, numbers_faces
from cutsheet.game.kinds.kind import Component
from cutsheet.game.layout import GameLayout
from cutsheet.game.markings import MarkingFinder, Markings
from cutsheet.tables.data import Row
from cutsheet.text.markup import plain_words

_USUAL = ("", "X", "*", "-", "?", *map(str, range(-20, 201)))  # guessed in every column


class _Look(NamedTuple):
    """A piece, with what it was laid out from."""

    piece: Piece
    row: Row
    number: int
    layout: GameLayout

    def printed_cells(self, digests: Mapping[str, str]) -> dict[str, Any]:
        """Those that it prints. Any other could differ unseen. Part of a text may match a cell by chance, so that
        counts only where the old cells' `digests` bear it out."""
        reads = self.layout.reads.get((self.piece.component, self.piece.id), {}).values()
        read = set[str]().union(*(each.columns for each in reads))
        cells = {name: cell for name, cell in self.row.cells.items() if name in read}
        if digests:
            cells = {name: cell for name, cell in cells.items() if _is_of(digests.get(name, ""), [cell])}
        words = printed_words(self.piece).casefold()
        printed = words if digests else words.split("\n")
        return {name: cell for name, cell in cells.items() if plain_words(as_text(cell)).casefold() in printed}


class Recovery:
    """For the `entries` of one component. A long digest proves a cell. The short one of an older record only suggests
    it, and the proof is then that the cell prints on a piece which has the entry's hash."""

    def __init__(
        self, component: Component, entries: Sequence[Entry], now: Census, then: Inventory, finder: MarkingFinder
    ) -> None:
        self._component, self._now, self._then, self._finder = component, now, then, finder
        self._designs = design_ids(component)
        self._rows = {row.id: row for row in component.rows}
        self._digests = {entry.id: _of_values(then.cells.get(entry.name, "")) for entry in entries}
        self._guesses = cache(self._guesses_for)

    def rows(self, entry: Entry) -> list[CountedRow]:
        """Its row, or the faces of a die. The id is empty if not even that is known."""
        if self._now.rolls:
            return self._faces(entry)
        digests, cells = self._digests[entry.id], self._guessed(entry.id)
        is_sure = bool(digests) and all(map(_is_long, digests.values()))
        look = self._look_of(entry) if self._finder.has_any or not is_sure else None
        if not is_sure:
            cells = look.printed_cells(digests) if look else {}
        markings = None if self._finder.has_any else Markings()
        if look:
            markings = self._finder.of_row(self._component, look.row, look.number)
        if digests:
            design = self._designs.get(entry.id, entry.id.partition("-copy-")[0])
        else:  # a release, which has no inputs, makes up its ids
            design = self._designs[look.row.id] if look else entry.id if self._then.inputs else ""
        return [CountedRow(design, entry.count, cells, markings, is_whole=False)]

    def _faces(self, entry: Entry) -> list[CountedRow]:
        faces, looks_the_same = (
            self._now.rows,
            entry.hash in map(piece_hash, self._finder.layout.pieces(self._component)),
        )
        sure = {name: digest for name, digest in self._digests[entry.id].items() if looks_the_same or _is_long(digest)}
        same = [name for name, digest in sure.items() if _is_of(digest, [f.cells.get(name, "") for f in faces])]
        if not (same or looks_the_same):
            return [CountedRow("", 1, is_whole=False)]
        same += [FACE_NUMBER] if numbers_faces(self._component) else []
        return [
            CountedRow(f.id, 1, {n: f.cells.get(n, "") for n in same}, f.markings if looks_the_same else None, False)
            for f in faces
        ]

    def _look_of(self, entry: Entry) -> _Look | None:
        looks = self._looks_now.get(entry.hash) or self._looks_guessed.get(entry.hash)
        return next((each for each in looks if each.piece.id == entry.id), looks[0]) if looks else None

    @cached_property
    def _looks_now(self) -> dict[str, list[_Look]]:
        return _looks(self._component, self._finder.layout)

    @cached_property
    def _looks_guessed(self) -> dict[str, list[_Look]]:
        """With the old cells put back."""
        rows = tuple(replace(row, cells={**row.cells, **self._guessed(row.id)}) for row in self._component.rows)
        if all(row.cells == self._rows[row.id].cells for row in rows):
            return {}
        return _looks(replace(self._component, rows=rows), GameLayout(self._finder.layout.game, Report()))

    def _guessed(self, piece_id: str) -> dict[str, Any]:
        """The cells that have its digests."""
        now, cells = self._rows[piece_id].cells if piece_id in self._rows else {}, {}
        for column, digest in self._digests.get(piece_id, {}).items():
            if column in now and _is_of(digest, [now[column]]):
                cells[column] = now[column]
            elif digest in self._guesses(column):
                cells[column] = self._guesses(column)[digest]
        return cells

    def _guesses_for(self, column: str) -> dict[str, Any]:
        """By digest, the values that a changed cell most likely had: the others in its column, and small numbers."""
        cells = [*map(typed, _USUAL), *(row.cells[column] for row in self._component.rows if column in row.cells)]
        return {digest: cell for cell in cells for digest in _digests_of([cell])}


def _looks(component: Component, layout: GameLayout) -> dict[str, list[_Look]]:
    """By hash."""
    rows = {row.id: (row, number) for number, row in enumerate(component.rows, 1)}
    looks = [_Look(piece, *rows[piece.id], layout) for piece in layout.pieces(component)]
    return group_by(paced(looks), lambda look: piece_hash(look.piece))


def _of_values(cells: str) -> Mapping[str, str]:
    """Of a formula's two digests, only the second tells its value."""
    return {column: digest[max(digest.find("="), 0) :] for column, digest in stored_digests(cells).items()}


def _digests_of(cells: Sequence[Any]) -> Iterator[str]:
    return (digest(cells, digits) for digits in (SURE_DIGITS, DIGITS) for digest in (written_digest, result_digest))


def _is_of(digest: str, cells: Sequence[Any]) -> bool:
    return digest in _digests_of(cells)


def _is_long(digest: str) -> bool:
    return len(digest) >= SURE_DIGITS
