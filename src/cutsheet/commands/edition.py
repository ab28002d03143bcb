"""From laid-out pieces to print files. `build`, `release` and the preview all take this one path."""

from __future__ import annotations

import io
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO, TYPE_CHECKING

from cutsheet.changes.compare import Change, copies_in_words, part_names
from cutsheet.changes.inputs import foreign_language
from cutsheet.changes.print_run import PrintRun, pad_files, rulebook_files, sheets_stem
from cutsheet.changes.record import language_of
from cutsheet.changes.release_files import language_code
from cutsheet.commands.prepare import Progress
from cutsheet.core.diagnostics import GameError, Problem, format_list
from cutsheet.core.output import Content
from cutsheet.core.piece import Piece, Seams, by_component
from cutsheet.core.scene import Page
from cutsheet.documents.guide.checklist import Discard
from cutsheet.documents.guide.compose import make_guide
from cutsheet.documents.typeset import Typeset
from cutsheet.game.kinds.box_keys import TightBox
from cutsheet.game.model import Game
from cutsheet.game.piece_names import PieceNames
from cutsheet.impose.cutfiles import cut_files as draw_cut_files
from cutsheet.impose.imposition import Plan
from cutsheet.impose.options import PrintOptions
from cutsheet.impose.pages import PrintFile, print_files
from cutsheet.impose.plan import impose
from cutsheet.render.pdf.writer import stream_pdf

if TYPE_CHECKING:
    from cutsheet.documents.rulebook import Rulebook

_MAX_HELD = 30_000_000  # bytes of a file of sheets that stay in memory


@dataclass(frozen=True)
class FileNames:
    """The sheets and the folder of cut files are named from `stem`. `rulebooks` and `pads` are by component."""

    stem: str
    rulebooks: Mapping[str, str]
    pads: Mapping[str, str]
    guide: str = "guide.pdf"


class Edition:
    """One run on one paper in one ink. Each file is made when it is first asked for, and nothing is written.

    A reprint looks for pictures of the pieces that it replaces in `folder`, the game's output folder, among other
    places. With a `version` it is for players: the version is on each page, and the guide names no command. A
    mistake that only the paper brings out raises `GameError`.
    """

    def __init__(
        self,
        run: PrintRun,
        options: PrintOptions,
        *,
        folder: Path | None = None,
        naming: FileNames | None = None,
        version: str = "",
    ) -> None:
        run = run.on_paper(options)
        self.game, self.run, self.options = run.snapshot.game, run, options
        self.plan = impose(run.pieces, options)
        self.tight_boxes = check_boxes(self.game, run.pieces, options)
        stem = sheets_stem(self.game, options.file_tag, is_reprint := run.changes is not None)
        self.naming = naming or FileNames(stem, rulebook_files(self.game), pad_files(self.game, options, is_reprint))
        self.pads = self._plan_pads()
        self.rulebooks = {file: book for book, file in self.naming.rulebooks.items() if book in run.rulebooks}
        self._layout, self._folder, self._version = run.snapshot.layout, folder, version
        self._made: dict[str, bytes] = {}
        self._books: dict[str, Rulebook] = {}
        self._guide: Typeset | None = None

    def _plan_pads(self) -> dict[str, Plan]:
        """The sheets of each component of pages, by file name."""
        if not (pages := by_component(piece for piece in self.run.pieces if piece.kind.is_page)):
            return {}
        from cutsheet.commands.pads import plan_pad

        layout = self.run.snapshot.layout
        return {self.naming.pads[name]: plan_pad(layout, own, self.options) for name, own in pages.items()}

    @property
    def warnings(self) -> list[Problem]:
        of_plans = [warning for plan in (self.plan, *self.pads.values()) for warning in plan.warnings]
        printed = {*self.run.rulebooks, *(piece.component for piece in self.run.pieces)}
        of_boxes = [box.problem for box in self.tight_boxes] + check_pages_go_in(self.game, printed, self.options)
        return of_plans + of_boxes + self._translating()

    def _translating(self) -> list[Problem]:
        """Whoever wants a second copy should not throw the first away."""
        baseline = self.run.baseline
        if not (baseline and baseline.is_record and self.run.changes):
            return []
        if language_of(baseline.inventory) == foreign_language(self.game):
            return []
        message = f"no print in {language_code(self.game)} is recorded, so this turns your copy into that language"
        remedy = "to keep that copy and make another, build without --changed"
        on_page = "to keep that copy and make another, choose Everything"
        return [Problem(message, remedy=remedy, severity="warning", on_page=on_page)]

    @cached_property
    def sheets(self) -> dict[str, PrintFile]:
        """By file name."""
        return {f"{self.naming.stem}{file.suffix}.pdf": file for file in self._files_of(self.plan)}

    @cached_property
    def printed(self) -> dict[str, PrintFile]:
        """The `sheets` and the `pads`, by file name."""
        return self.sheets | {name: file for name, plan in self.pads.items() for file in self._files_of(plan)}

    def _files_of(self, plan: Plan) -> list[PrintFile]:
        game, names = self.game, PieceNames(self.game, bool(self._version))
        return print_files(plan, game.title, game.theme.label_font, game.messages, self._version, names.of)

    @cached_property
    def cuts(self) -> dict[str, bytes]:
        """By file name."""
        drawn = draw_cut_files(self.plan) if self.options.by_machine else {}
        return {f"{self.naming.stem}-cut/{name}": content for name, content in drawn.items()}

    @cached_property
    def names(self) -> list[str]:
        """Every file of the edition."""
        has_guide = self.sheets or self.run.changes or (self.pads and not self.run.snapshot.only)
        guide = [self.naming.guide] if has_guide else []
        return [*self.printed, *self.rulebooks, *guide, *self.cuts]

    @property
    def front_pages(self) -> list[Page]:
        """One for each sheet."""
        pages = (pair for f in self.sheets.values() for pair in zip(f.pages, self.plan.files[f.suffix], strict=True))
        fronts = {sheet.number: page for page, (sheet, side) in pages if side in ("front", "both")}
        return [fronts[number] for number in sorted(fronts)]

    @property
    def pieces(self) -> int:
        """The copies on its sheets."""
        return sum(piece.count for piece in self.run.pieces if not piece.kind.is_page) * self.options.copies

    @property
    def pages(self) -> int:
        """The copies in its pads."""
        return sum(len(sheet.cutouts) for plan in self.pads.values() for sheet in plan.sheets)

    @property
    def board_notes(self) -> list[str]:
        """A sentence on each split board that has changed, and on each whose seams cut a place."""
        repairs = [
            f"Of {_called(change)}, replace only {_patched(change)}: the guide shows how."
            for change in self._changed
            if change.parts
        ]
        return [*repairs, *self.whole_board_notes, *self.cut_place_notes]

    @property
    def whole_board_notes(self) -> list[str]:
        glued = "a glued box cannot take a new part"
        split = {piece.name: glued if piece.kind.is_packaging else "" for piece in self._seams}
        whole = ((change, change.why_whole or split[change.name]) for change in self._changed if change.name in split)
        called = ((f"{'another copy of ' if c.parts else ''}{_called(c)}", why) for c, why in whole if why)
        return [f"All of {board} is printed again, since {why}." for board, why in called]

    @property
    def _changed(self) -> tuple[Change, ...]:
        return self.run.changes.changed if self.run.changes else ()

    @property
    def _seams(self) -> dict[Piece, Seams]:
        return {c.piece: c.part.seams for sheet in self.plan.sheets for c in sheet.cutouts if c.part}

    @property
    def cut_place_notes(self) -> list[str]:
        """The designer chose no seam that is only kept from an earlier print or release."""
        notes = []
        for piece, seams in self._seams.items():
            from cutsheet.impose.seams import through_places

            own = self.run.snapshot.by_name[piece.name]
            if cutting := through_places(own, seams):
                why = "On so few sheets" if own.seams == piece.seams else "To keep its earlier seams"
                where = f"{_called(piece)} is joined through {'; '.join(cutting)}"
                notes.append(f"{why}, {where}. Move what is cut, or choose the `seams`.")
        return list(dict.fromkeys(notes))

    @property
    def settings(self) -> dict[str, object]:
        """Its options, as a manifest has them."""
        return {**self.options.as_json(), "language": self.game.translation or None}

    def file(self, name: str, progress: Progress | None = None) -> bytes:
        """One of `names`. `progress` is called with the pages of sheets that are written, and their total."""
        if name in self.rulebooks:
            return self.rulebook(self.rulebooks[name]).pdf
        if name in self.cuts:
            return self.cuts[name]
        if name == self.naming.guide:
            return self.start_guide().pdf
        if name not in self._made:
            output = io.BytesIO()
            self._write_sheets(name, output, progress)
            self._made[name] = output.getvalue()
        return self._made[name]

    @contextmanager
    def files(self, progress: Progress) -> Iterator[dict[str, Content]]:
        """All of `names`, for use within the block, as large sheets wait on the disk. Typst sets the documents while
        the sheets are written. The guide is begun as soon as it can have the rulebooks' page counts."""
        books = [self.rulebook(book) for book in self.rulebooks.values()]

        def advance(done: int, total: int) -> None:
            if all(book.is_set for book in books):
                self.start_guide()
            progress(done, total)

        with ExitStack() as stack:
            sheets = {name: stack.enter_context(SpooledTemporaryFile(_MAX_HELD)) for name in self.printed}
            for name, output in sheets.items():
                self._write_sheets(name, output, advance)
            yield {name: sheets[name] if name in sheets else self.file(name) for name in self.names}

    def rulebook(self, component: str) -> Rulebook:
        from cutsheet.documents.rulebook import make_rulebook

        if component not in self._books:
            paper, book = self.options.paper, self.game.components[component]
            size, low_ink = (paper.width, paper.height), self.options.ink == "low"
            made = make_rulebook(self._layout, book, size, low_ink=low_ink, version=self._version)
            self._layout.report.raise_errors()
            self._books[component] = made
        return self._books[component]

    @property
    def rulebook_pages(self) -> dict[str, int]:
        """By file name."""
        return {file: self.rulebook(book).pages for file, book in self.rulebooks.items()}

    def _write_sheets(self, name: str, output: IO[bytes], progress: Progress | None) -> None:
        file = self.printed[name]
        total, tell = len(file.pages), progress or (lambda done, total: None)
        tell(0, total)
        stream_pdf(output, file.pages, self.game.title, file.duplex, progress=lambda done: tell(done, total))

    def start_guide(self) -> Typeset:
        """The first call sets typst to work on it, on another core."""
        if self._guide is None:
            self._guide = make_guide(
                self.game,
                self.plan,
                self.sheets,
                rulebooks=self.rulebook_pages,
                pads=self.pads,
                cut_files=list(self.cuts),
                tight=self.tight_boxes,
                discard=self._discards(),
                version=self._version,
            )
        return self._guide

    def _discards(self) -> list[Discard] | None:
        if self.run.changes is None:
            return None
        from cutsheet.changes.old_pieces import discards

        return discards(self.run, self._folder, self.options.copies, for_players=bool(self._version))


def check_boxes(game: Game, pieces: Iterable[Piece], options: PrintOptions) -> list[TightBox]:
    """Those that may be too small in this layout. One that surely is raises `GameError`."""
    if options.layout not in ("fold", "glue") or not any(each.kind.is_packaging for each in game.components.values()):
        return []
    from cutsheet.game.kinds.holding.glued import tight_boxes

    tight = list(tight_boxes(game.components, {piece.component for piece in pieces}, options.layout))
    if errors := [box.problem for box in tight if box.problem.severity == "error"]:
        raise GameError(*errors)
    return tight


def check_pages_go_in(game: Game, printed: Collection[str], options: PrintOptions) -> list[Problem]:
    """Warnings of boxes that lack room for pages or rules as large as this paper."""
    if not any(each.kind.is_packaging and "size" in each.settings for each in game.components.values()):
        return []
    from cutsheet.game.kinds.holding.held import problems_on

    found = problems_on((options.paper.width, options.paper.height), game.components, printed)
    return [replace(problem, message=f"on {options.paper.title}, {problem.message}") for problem in found]


def _patched(change: Change) -> str:
    if len(change.patches) == 1:
        return part_names(change.parts)
    return format_list(f"{part_names(patch.parts)} of {copies_in_words(patch.copies)}" for patch in change.patches)


def _called(board: Piece | Change) -> str:
    return board.component if board.id == board.component else board.name
