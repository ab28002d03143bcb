"""A game as it stands, laid out and hashed."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

from cutsheet.changes.causes import Causes
from cutsheet.changes.compare import Change, Changes, compare
from cutsheet.changes.hashing import piece_hash, scene_hash
from cutsheet.changes.inputs import FITTED, Inputs, lacks_room
from cutsheet.changes.inventory import BACKS, COLOUR, Entry, Inventory
from cutsheet.core.outline import Outline
from cutsheet.core.piece import Piece, by_component
from cutsheet.core.progress import paced
from cutsheet.game.kinds.kind import HOME
from cutsheet.game.layout import GameLayout
from cutsheet.game.model import Game
from cutsheet.game.piece_names import PieceNames

_MIXED = "players may have kept an earlier box, of another size"


@dataclass(frozen=True, eq=False)
class Snapshot:
    """`only` names the components that it covers; empty means all that are printed at home. The pieces of the
    others are `away`."""

    layout: GameLayout
    pieces: Sequence[Piece]
    inventory: Inventory
    only: frozenset[str] = frozenset()
    away: Sequence[Piece] = ()

    @property
    def game(self) -> Game:
        return self.layout.game

    @property
    def passed_over(self) -> tuple[str, ...]:
        """The game's components that it does not cover. Whether the table has them or not is left as it is."""
        covered = printed_at_home(self.game, self.only)
        return tuple(name for name in self.game.components if name not in covered)

    @cached_property
    def by_name(self) -> dict[str, Piece]:
        return {piece.name: piece for piece in self.pieces}

    @cached_property
    def by_hash(self) -> dict[str, Piece]:
        return {entry.hash: piece for entry, piece in zip(self.inventory.pieces, self.pieces, strict=True)}

    @cached_property
    def players_names(self) -> PieceNames:
        return PieceNames(self.game, for_players=True)

    @cached_property
    def front_hashes(self) -> dict[str, str]:
        """By the hash of each piece that has a back, the hash that it would have without."""
        return {
            name: piece_hash(replace(piece, back=None)) for name, piece in paced(self.by_hash.items()) if piece.back
        }

    def since(self, before: Inventory, asked: Collection[str] = ()) -> Changes:
        """A copy that was printed without something that is now `asked` for counts as changed.

        With `only`, a component that the game no longer has may be one of these under its old name.
        """
        before = self.with_rooms(before).rehashed(self.same_looks(before))
        before = before.only(before.components.difference(self.passed_over))
        reserve = before.components - self.only if self.only else ()
        now = self.inventory
        if roomy := self._roomy_boxes(before, asked):
            before, now = (each.only(each.components - roomy) for each in (before, now))
        mixed = before.only(before.boxes.mixed if before.boxes else ()).looks  # a lid comes with its base
        changes = compare(before, now, reserve, self._unfit_copies(before, asked) | mixed)
        changed = (_for_older_box(c) if c.old and c.old.hash in mixed else c for c in changes.changed)
        changes = replace(changes, changed=tuple(self._with_parts(change, before) for change in changed))
        return Causes(before, self.inventory, self.layout, self.by_name).explain(changes)

    def with_rooms(self, stored: Inventory, outlines: Callable[[], Mapping[str, Outline]] = dict) -> Inventory:
        """With the sizes of fitted boxes that an earlier Cutsheet did not note."""
        if not any(lacks_room(each, stored.inputs.get(name, {})) for name, each in self.game.components.items()):
            return stored
        from cutsheet.changes.former_boxes import with_former_rooms

        return with_former_rooms(stored, self.layout, outlines())

    def _roomy_boxes(self, table: Inventory, asked: Collection[str]) -> set[str]:
        """Only the print record and a release can go on listing one. One in low ink goes if colour is asked for."""
        if not (table.is_record or table.boxes) or not any(FITTED in used for used in self.inventory.inputs.values()):
            return set()
        from cutsheet.changes.roomy_boxes import roomy_boxes

        pale = {name for each in table.prints if COLOUR in each.lacks and COLOUR in asked for name in each.copies}
        replaced = {entry.component for entry in table.pieces if entry.hash in pale}
        return roomy_boxes(table, self.inventory, self.layout, replaced)

    def _with_parts(self, change: Change, table: Inventory) -> Change:
        if not change.edit or (splits := table.splits.get(change.edit[0].hash)) is None:
            return change
        from cutsheet.changes.splits import repair, with_patches

        return with_patches(change, splits, partial(repair, self.by_name[change.name], proofs=table.proofs))

    def same_looks(self, table: Inventory) -> dict[str, str]:
        """The hashes that copies now go by if their piece was edited, but would be printed just as they were."""
        return self._same_parts(table) | self._same_fronts(table)

    def _same_parts(self, table: Inventory) -> dict[str, str]:
        """An edit may show on no part of a board, such as one to a colour that low ink leaves out."""
        outdated = [old for old in table.pieces if old.hash in table.splits and old.hash not in self.by_hash]
        if not outdated:
            return {}
        from cutsheet.changes.splits import Repair, repair

        now = {entry.name: entry.hash for entry in self.inventory.pieces}
        edited = (old for old in outdated if old.name in now)
        return {
            o.hash: now[o.name]
            for o in edited
            if all(
                repair(self.by_name[o.name], split, proofs=table.proofs) == Repair() for split in table.splits[o.hash]
            )
        }

    def _same_fronts(self, table: Inventory) -> dict[str, str]:
        """An edit to a back does nothing to copies that have none."""
        pieces, held = self.by_hash, table.looks
        backless = Counter[str]()
        for each in table.prints:
            if BACKS in each.lacks:
                backless.update(each.copies)
        outdated = [old for old in table.pieces if old.hash not in pieces and backless[old.hash] >= held[old.hash]]
        if not outdated:
            return {}
        fronts = {name: name for name in pieces} | self.front_hashes
        by_front = {front: name for name, front in fronts.items()}
        by_piece = {(pieces[name].name, front): name for name, front in fronts.items()}
        same, printed_fronts = {}, table.fronts
        for entry in outdated:
            front = printed_fronts.get(entry.hash, entry.hash)
            if front in by_front:
                same[entry.hash] = by_piece.get((entry.name, front), by_front[front])
        return same

    def _unfit_copies(self, table: Inventory, asked: Collection[str]) -> Counter[str]:
        """By hash, the copies that look right but for something that is `asked` for. A rulebook has a digest."""
        unfit = Counter[str]()
        for each in table.prints:
            if missing := each.lacks.intersection(asked):
                unfit.update({name: n for name, n in each.copies.items() if self._would_gain(name, missing, table)})
        return unfit

    def _would_gain(self, look: str, missing: Collection[str], table: Inventory) -> bool:
        from cutsheet.pictures.ink import low_ink

        if (piece := self.by_hash.get(look)) is None:
            return COLOUR in missing and look in table.rulebooks.values()
        if BACKS in missing and piece.back:
            return True
        return COLOUR in missing and piece_hash(low_ink(piece)) != look


def _for_older_box(change: Change) -> Change:
    return replace(change, causes=(_MIXED,), only_if_older=not change.edit)


def printed_at_home(game: Game, only: Collection[str] = ()) -> set[str]:
    """A component that is asked for by name is printed whatever its `outputs`."""
    return set(only) or {name for name, component in game.components.items() if HOME in component.outputs}


def take_snapshot(layout: GameLayout, pieces: Iterable[Piece], only: Collection[str] = ()) -> Snapshot:
    """Raises GameError if the game, or a rulebook of it, has errors. Entries are in the order of `pieces`."""
    made_from, books, inputs = Inputs(layout), {}, {}
    covered, pieces = printed_at_home(layout.game, only), [piece for piece in pieces if piece.count]
    for name, component in layout.game.components.items():
        if component.kind.is_document and name in covered:
            from cutsheet.documents.rulebook import read_rulebook

            manuscript = read_rulebook(layout, component)
            layout.report.raise_errors()
            books[name] = manuscript.digest(scene_hash)
            inputs[name] = made_from.of_book(manuscript.rules)
    layout.report.raise_errors()
    wanted = [piece for piece in pieces if piece.component in covered]
    inputs |= {name: made_from.of_component(members) for name, members in by_component(wanted).items()}
    cells = {piece.name: made_from.cells(piece) for piece in paced(wanted)}
    entries = tuple(Entry(piece.component, piece.id, piece.count, piece_hash(piece)) for piece in paced(wanted))
    inventory = Inventory(entries, inputs, books, {name: shown for name, shown in cells.items() if shown})
    return Snapshot(layout, wanted, inventory, frozenset(only), [p for p in pieces if p.component not in covered])
