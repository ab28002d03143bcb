"""All the pieces of a game, laid out: its last good version, and what is wrong with its files now."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import msgspec

from cutsheet.changes.baseline import record_baseline
from cutsheet.changes.compare import Changes
from cutsheet.changes.inventory import Inventory
from cutsheet.changes.record import RecordedTable, language_of, last_table, read_tables, table_for
from cutsheet.changes.snapshot import take_snapshot
from cutsheet.commands.prepare import Prepared, Progress, check_the_rest, prepare
from cutsheet.core.diagnostics import GameError, Report, error
from cutsheet.core.progress import pausing_with
from cutsheet.core.questions import Question, questions_in
from cutsheet.core.scene import Page
from cutsheet.editor.draft import Draft
from cutsheet.editor.engine import ENGINE, reporting_faults
from cutsheet.editor.identities import Identities
from cutsheet.editor.messages import Message
from cutsheet.editor.printing.languages import translated
from cutsheet.editor.views.changes import ChangesView, changes_view
from cutsheet.editor.views.gallery import ComponentPieces, PieceGallery
from cutsheet.editor.views.problems import ProblemView, problem_views, question_key
from cutsheet.editor.views.spots import finder_for
from cutsheet.layout.face_cache import LayoutCache


class WholeView(Message):
    """`version` is that of the draft which it was made from. A `partial` one has only some components up to date."""

    version: str = ""
    title: str = ""
    components: list[ComponentPieces] = []
    changes: ChangesView | None = None  # since the print that the badges go by
    other_prints: list[ChangesView] = []  # those in other languages
    problems: list[ProblemView] = []
    partial: bool = False
    tightest: str = ""  # the pieces that decide the size of text for a deck. When they change, so may any face


class Version(NamedTuple):
    """The game at one moment. The pieces, the sidebar, the sheets and the downloads all come from the same one."""

    gallery: PieceGallery
    tables: Sequence[RecordedTable]  # the print record
    view: WholeView

    @property
    def table(self) -> Inventory | None:
        """The one that a reprint brings up to date, unless a language is chosen for it."""
        game = self.gallery.snapshot.game
        return table_for(game, self.tables) if game.translation else last_table(self.tables)


class Latest(NamedTuple):
    """The last version that worked. If that is not what the files say now, `obstacle` tells the user what to do."""

    good: Version | None
    obstacle: str


class _Overtaken(BaseException):
    """The files have changed while they were being laid out. It is no fault, so nothing on its way may report it."""


class WholeGame:
    """It follows a session's `draft`, and shares its layouts."""

    def __init__(
        self,
        draft: Callable[[], Draft],
        is_current: Callable[[str], bool],
        layouts: LayoutCache,
        identities: Identities,
    ) -> None:
        self._identities = identities
        self._draft, self._is_current, self._layouts = draft, is_current, layouts
        self._translated_layouts = defaultdict[str, LayoutCache](LayoutCache)  # of the languages that were printed
        self._view = WholeView()
        self._begun = ""  # the version that `_steps` work on
        self._steps: Iterator[WholeView] = iter(())
        self._pages: dict[str, Page] = {}  # of the pieces, by picture key
        self._good: Version | None = None
        self._failed = False  # whether the files have errors, so that `_good` is not what they say now
        self._questions: dict[str, Question] = {}

    def view(self, first: Collection[str] = ()) -> WholeView:
        """After a save, the components named in `first` are laid out alone, so that those on screen update soonest.
        The next call does the rest. If another save overtakes the work, the view is of an earlier version."""
        with ENGINE.long_turn():
            if (draft := self._draft()).version != self._begun:
                self._begun, self._steps = draft.version, self._lay_out(draft, first)
            with suppress(_Overtaken):
                self._view = next(self._steps, self._view)
            return self._view

    def current(self) -> Version:
        """The game as its files are now. Raises GameError if they have mistakes."""
        latest = self.latest()
        if latest.obstacle or latest.good is None:
            raise error("the game has a mistake, so nothing can be made of it", remedy="mend that first")
        return latest.good

    def latest(self) -> Latest:
        self._catch_up()
        with ENGINE.long_turn():  # or another request could be half-way through the next version
            mend = "Answer the question" if self._questions else "Mend the mistake"
            return Latest(self._good, f"{mend} to download." if self._failed else "")

    def question(self, key: str) -> Question:
        """One that the game has now."""
        self._catch_up()
        if key not in self._questions:
            raise error("the files have changed, and this question is no longer open")
        return self._questions[key]

    def picture(self, key: str) -> Page | None:
        return self._pages.get(key)

    def _catch_up(self) -> None:
        while (view := self.view()).partial or view.version != self._begun:
            pass

    def _lay_out(self, draft: Draft, first: Collection[str]) -> Iterator[WholeView]:
        report, game = Report(), draft.game
        report.add(*draft.problems)

        def pause(*progress: int) -> None:
            ENGINE.give_way()
            if self._good and not self._is_current(draft.version):
                raise _Overtaken

        with reporting_faults(report):
            if game and not questions_in(draft.problems):  # an answer may change every piece
                first = [name for name in first if name in game.components] if self._good else []
                prepared = prepare(game, first, pause, self._layouts)
                if first and not prepared.report.failed:
                    draft.note_files()
                    with pausing_with(pause):
                        partly = self._partly(prepared, first, draft.version, pause)
                    yield partly
                components = list(game.components.values())
                pieces = [piece for component in components for piece in prepared.layout.pieces(component)]
                prepared = replace(prepared, components=components, pieces=pieces)
                self._layouts.finish_version()
                check_the_rest(prepared)
                report.add(*prepared.report.problems)
                if not report.failed:
                    with pausing_with(pause):
                        self._good = self._version(prepared, pause, report=report)
                    self._pages = dict(self._good.gallery.pages)
        draft.note_files(report.problems)
        self._failed = self._good is None or self._good.gallery.snapshot.game is not game
        self._questions = {question_key(question): question for question in questions_in(report.problems)}
        # What a partial view showed of a version that then failed is taken back.
        shown = self._good.view if self._good else WholeView(title=game.title if game else "")
        problems = problem_views(report.problems, finder_for(draft, self._identities))
        tightest = " ".join(f"{name}/{row}" for name, rows in self._layouts.tightest.items() for row in sorted(rows))
        yield msgspec.structs.replace(shown, version=draft.version, problems=problems, tightest=tightest)

    def _partly(self, prepared: Prepared, only: Collection[str], version: str, pause: Progress) -> WholeView:
        some = self._version(prepared, pause, only)
        self._pages |= some.gallery.pages
        fresh = {component.name: component for component in some.view.components}
        components = [fresh.get(old.name, old) for old in self._view.components]
        return msgspec.structs.replace(self._view, version=version, components=components, partial=True)

    def _version(
        self, prepared: Prepared, pause: Progress, only: Collection[str] = (), report: Report | None = None
    ) -> Version:
        game, tables = prepared.game, list[RecordedTable]()
        gallery = PieceGallery(take_snapshot(prepared.layout, prepared.pieces, only), self._good and self._good.gallery)
        with (report or Report()).catching():  # a damaged record costs only the badges
            tables = read_tables(game)
        changes, view = None, WholeView(title=game.title)
        if table := table_for(game, tables):
            changes = self._changes(gallery, table, pause)
            view.changes = changes_view(game, table, changes)
        for other in (each.table for each in tables if each.table is not table and not only):
            view.other_prints.append(changes_view(game, other, self._changes(gallery, other, pause)))
        view.components = gallery.components(changes)
        return Version(gallery, tables, view)

    def _changes(self, gallery: PieceGallery, table: Inventory, pause: Progress) -> Changes | None:
        """In the language that was printed. None if the game cannot be laid out in that."""
        code = language_of(table) or gallery.snapshot.game.own_language
        with suppress(GameError):
            now = translated(gallery, code, self._translated_layouts[code], pause).gallery.snapshot
            return now.since(record_baseline(now.game, table).inventory)
        return None
