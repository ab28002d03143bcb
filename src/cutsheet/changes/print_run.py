"""What one build is to print, and the names of its files."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from cutsheet.changes.baseline import Baseline
from cutsheet.changes.compare import Change, Changes
from cutsheet.changes.inventory import (
    BACKS,
    OF_DICE,
    Inventory,
    PrintedCopies,
    Settings,
    Split,
    Splits,
    settings_to_repeat,
)
from cutsheet.changes.record_update import NewParts, RecordUpdate, Reprint
from cutsheet.changes.snapshot import Snapshot
from cutsheet.core.output import Names, safe_name
from cutsheet.core.piece import Piece
from cutsheet.game.kinds.kind import HOME
from cutsheet.game.model import Game
from cutsheet.impose.imposition import Plan
from cutsheet.impose.options import PrintOptions


@dataclass(frozen=True, eq=False)
class PrintRun:
    """`pieces` carry the number of copies to print, and `rulebooks` names the components to typeset.
    `changes` and `baseline` are None unless this is a reprint, which may have been `asked` for backs or colour.
    `joins` has, by name, boards that should be joined as this version's are, if they can be. `earlier_joins` has those
    of the version before, for a board that could be joined anywhere."""

    snapshot: Snapshot
    pieces: Sequence[Piece]
    rulebooks: Sequence[str]
    baseline: Baseline | None = None
    changes: Changes | None = None
    asked: tuple[str, ...] = ()
    joins: Mapping[str, Split] = field(default_factory=dict)
    earlier_joins: Mapping[str, Split] = field(default_factory=dict)

    def on_paper(self, options: PrintOptions) -> "PrintRun":
        """With only those parts of each board that differ from the old one's, if they can be printed to fit it."""
        if not any(piece.kind.splits for piece in self.pieces) or not (
            self.baseline or self.joins or self.earlier_joins
        ):
            return self
        from cutsheet.changes.repairs import with_repairs

        baseline = self.baseline.printed_with(options) if self.baseline else None
        table = baseline.inventory if baseline else Inventory()
        pieces, changes = with_repairs(self.pieces, self.changes, table, self.joins, self.earlier_joins, options)
        return replace(self, pieces=pieces, changes=changes, baseline=baseline)

    def splits_on(self, plan: Plan) -> dict[str, Splits]:
        """By hash, how the boards are split on those sheets."""
        if not any(c.part and c.piece.kind.splits for sheet in plan.sheets for c in sheet.cutouts):
            return {}
        from cutsheet.changes.splits import splits_on

        return splits_on(plan, {entry.name: entry.hash for entry in self.snapshot.inventory.pieces})

    def settings_to_repeat(self) -> Settings:
        """How the components that this reprints were printed, if it is compared with a print record."""
        if not (self.baseline and self.baseline.is_any_record and self.changes):
            return {}
        table, components = self.baseline.inventory, {piece.component for piece in self.pieces}
        old = [change.old for change in self.changes.changed if change.old]
        books = {table.rulebooks[name] for name in self.rulebooks if name in table.rulebooks}
        growing = table.only({change.component for change in self.changes.added})
        matched = {entry.hash for entry in (*old, *growing.pieces)} | books
        beside = table.only(components | {entry.component for entry in old}).looks.keys() or books
        settings = settings_to_repeat(table.prints, beside, matched)
        if dice := table.only({piece.component for piece in self.pieces if piece.kind.rolls}).looks:
            of_dice = settings_to_repeat(table.prints, dice, ())  # a later print of cards says nothing of these
            settings = {name: value for name, value in settings.items() if name not in OF_DICE}
            settings |= {name: of_dice[name] for name in OF_DICE if name in of_dice}
        return settings

    def record_update(self, table: Inventory | None, settings: Settings, plan: Plan) -> RecordUpdate:
        """What printing this plan of it does to the table, which is now as the print record `table` has it."""
        now, reprint = self.snapshot, None
        if self.baseline and self.changes is not None:
            table = table or self.baseline.inventory
            new, old = self.changes.added + self.changes.changed, self.changes.changed + self.changes.removed
            reprint = Reprint(
                tuple(change.new._replace(count=change.count) for change in new if change.new),
                tuple(change.old._replace(count=change.discard) for change in old if change.old),
                tuple(self.rulebooks),
                now.passed_over,
                self.baseline.label,
                self.baseline.inventory.stamp,
                self.asked,
                now.same_looks(table),
                tuple(patch for change in self.changes.changed for patch in _patches(change)),
            )
        count = sum(entry.count for entry in reprint.printed) if reprint else None
        how = PrintedCopies(settings)
        if BACKS in how.lacks:
            how = replace(how, fronts=now.front_hashes)
        built = replace(now.inventory, splits=self.splits_on(plan))
        update = RecordUpdate(built, built, tuple(sorted(now.only)), reprint, plan.options.copies, count, how)
        return replace(update, expected=update.onto(table and now.with_rooms(table)))


def _patches(change: Change) -> Iterator[NewParts]:
    for patch in change.patches:
        old, new = (entry._replace(count=patch.copies) for entry in change.edit or ())
        yield NewParts(old, new, patch.parts, (patch.seams.x or (), patch.seams.y or ()))


def plan_run(snapshot: Snapshot) -> PrintRun:
    """Everything."""
    return PrintRun(snapshot, snapshot.pieces, list(snapshot.inventory.rulebooks))


def plan_reprint(snapshot: Snapshot, baseline: Baseline, asked: tuple[str, ...] = ()) -> PrintRun:
    changes = snapshot.since(baseline.inventory, asked)
    lacking = {change.name: change.count for change in changes.added + changes.changed}
    pieces = [replace(piece, count=lacking[piece.name]) for piece in snapshot.pieces if piece.name in lacking]
    return PrintRun(snapshot, pieces, list(changes.rulebooks), baseline, changes, asked)


def sheets_stem(game: Game, paper: str, reprint: bool) -> str:
    return f"{safe_name(game.name)}-{paper}{'-changed' if reprint else ''}"


def rulebook_files(game: Game) -> dict[str, str]:
    """Each rulebook's file name, by component. The first that is printed at home is rulebook.pdf."""
    names = Names(["guide"])
    books = [name for name, component in game.components.items() if component.kind.is_document]
    books.sort(key=lambda book: HOME not in game.components[book].outputs)
    return {book: f"{names.take(book if index else 'rulebook')}.pdf" for index, book in enumerate(books)}


def pad_files(game: Game, options: PrintOptions, reprint: bool) -> dict[str, str]:
    """The file name of each component of pages. A reprint has only some of them, so it leaves the whole pad alone."""
    sheets, end = sheets_stem(game, options.file_tag, False), "-changed" if reprint else ""
    books = [file.removesuffix(".pdf") for file in rulebook_files(game).values()]
    names = Names(["guide", *books, *(sheets + suffix for suffix in ("", "-fronts", "-backs"))])
    pads = (name for name, component in game.components.items() if component.kind.is_page)
    return {name: f"{names.take(name, 'page')}{end}.pdf" for name in pads}
