"""One game in the preview: its last good version with its sheets, and what is wrong with its files now."""

import hashlib
import os
import threading
import time
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from cutsheet.changes.baseline import record_baseline
from cutsheet.changes.compare import Changes
from cutsheet.changes.inventory import Inventory, Settings, asked_for
from cutsheet.changes.print_run import PrintRun, plan_reprint, plan_run
from cutsheet.changes.record import note_download, read_record, record_path
from cutsheet.changes.snapshot import take_snapshot
from cutsheet.commands.edition import Edition
from cutsheet.commands.prepare import PartlyLoaded, Prepared, check_the_rest, prepare
from cutsheet.commands.reprint import printing_for
from cutsheet.core.diagnostics import GameError, Problem, Report, error, format_list, plural
from cutsheet.core.grouping import group_by
from cutsheet.core.questions import Question, questions_in
from cutsheet.core.scene import Page
from cutsheet.editor.preview.engine import ENGINE, reporting_faults
from cutsheet.editor.preview.gallery import PieceGallery, draw_png, picture_key
from cutsheet.editor.preview.watch import Sources, files_behind
from cutsheet.game.locate import game_name
from cutsheet.game.model import Game
from cutsheet.impose.imposition import Sheet
from cutsheet.impose.options import PrintOptions
from cutsheet.layout.face_cache import LayoutCache

_SIDES = {"front": "front", "back": "back", "both": "to fold"}
_MAX_PROBLEMS = 50


class _Download(NamedTuple):
    edition: Edition
    built_as: str  # the name that `build` gives the file
    kept: Settings


class _Sheets:
    """A game's sheets as the page shows them, and its PDFs. Both come from the code that `build` runs.

    `printing` holds keywords of `build`. A game with a print record, `table`, has a reprint too, if any is due.

    Nothing goes into the output folder. Sheets that are downloaded are noted, for `printed`.
    """

    def __init__(self, gallery: PieceGallery, printing: Mapping[str, Any], table: Inventory | None) -> None:
        self.printing = printing
        self.pages: dict[str, Page] = {}
        self._gallery, self._asked = gallery, PrintOptions(**printing)
        self.warnings: list[Problem] = []
        self._files: list[dict[str, object]] = []
        self._downloads: dict[str, _Download] = {}
        self._add(plan_run(gallery.snapshot))
        try:
            if table is not None:
                self._add_reprint(table)
        except GameError as failure:  # the whole game can still be printed
            self.warnings += [replace(problem, severity="warning") for problem in failure.problems]

    def as_json(self) -> dict[str, object]:
        """`reprint` lists those of the `downloads` that belong to the reprint."""
        reprint = [name for name, download in self._downloads.items() if download.edition.run.changes is not None]
        return {"files": self._files, "downloads": list(self._downloads), "reprint": reprint}

    def download(self, name: str) -> bytes | None:
        if name not in self._downloads:
            return None
        edition, built_as, kept = self._downloads[name]
        content = edition.file(built_as, ENGINE.give_way)
        if built_as in edition.sheets or (not edition.sheets and built_as in edition.rulebooks):
            note_download(edition.game.path, edition.run.record_update(None, kept, edition.options.copies))
        return content

    def _add_reprint(self, table: Inventory) -> None:
        now = self._gallery.snapshot
        run = plan_reprint(now, record_baseline(now.game, table), asked_for(self._asked.given))
        if run.changes:
            self._add(run)

    def _add(self, run: PrintRun) -> None:
        printing = printing_for(run, self._asked)
        edition = Edition(run, printing.options)
        self._show(edition, run.changes is not None)
        for name in (name for name in edition.names if name.endswith(".pdf")):
            own_name = name.replace(".pdf", "-changed.pdf") if name in self._downloads else name
            self._downloads[own_name] = _Download(edition, name, printing.kept)

    def _show(self, edition: Edition, reprint: bool) -> None:
        game, plan, options = edition.game, edition.plan, edition.options
        fonts = game.theme.label_font.regular.digest
        setting = picture_key(options, game.title, game.messages, fonts, len(plan.sheets), plan.two_sided)
        self.warnings += plan.warnings
        facts = [plural(len(plan.sheets), "sheet"), options.paper.title, options.layout, f"{options.ink} ink"]
        for name, file in edition.sheets.items():
            shown = zip(file.pages, plan.files[file.suffix], strict=True)
            pages = [self._page(page, sheet, side, setting) for page, (sheet, side) in shown]
            self._files.append({"name": name, "facts": facts, "pages": pages, "reprint": reprint})

    def _page(self, page: Page, sheet: Sheet, side: str, setting: str) -> dict[str, object]:
        ENGINE.give_way()
        pieces, sides = self._gallery.snapshot.by_name, self._gallery.sides
        looks = [
            (cutout.piece.name, [shown.key for shown in sides(pieces[cutout.piece.name]).values()], cutout.part)
            for cutout in sheet.cutouts
        ]
        picture = picture_key(setting, sheet.number, side, sheet.stock, looks, sheet.forme.slots)
        self.pages[picture] = page
        name = f"Sheet {sheet.number}, {_SIDES[side]}"
        holds = f"{format_list(sheet.components)} on {sheet.stock}"
        return {"name": name, "holds": holds, "picture": picture, "aspect": page.width / page.height}


class Version(NamedTuple):
    """The game at one moment. The pieces, the sidebar, the sheets and the downloads all come from the same one."""

    gallery: PieceGallery
    table: Inventory | None  # the print record
    state: dict[str, Any]


class LiveGame:
    """Nothing is loaded until a page asks. `printing` holds keywords of `build`."""

    def __init__(self, path: Path, load: Callable[[Path], Game], printing: Mapping[str, Any]) -> None:
        self.name = game_name(path)
        self.sources = Sources(path, (), time.time_ns())
        self.path = path
        self._load = load
        self._printing = printing
        self._cache = LayoutCache()
        self._stale = True
        self._news = threading.Condition()
        self._state: dict[str, Any] = {"version": "", "title": self.name, "components": [], "changes": None}
        self._steps: Iterator[dict[str, Any]] = iter(())
        self._pages: dict[str, Page] = {}  # of the pieces, by picture key
        self._good: Version | None = None
        self._failed = False  # whether the files have errors, so that `_good` is not what they say now
        self._sheets: _Sheets | None = None
        self._questions: dict[str, Question] = {}

    def notice(self, touched: Collection[Path]) -> None:
        with self._news:
            if self.sources.changed(touched):
                self._stale = True
                self._news.notify_all()

    def wait(self, version: str, patience: float) -> bool:
        """Whether there is a newer state than that version, within `patience` seconds."""
        with self._news:
            return self._news.wait_for(lambda: self._stale or self._state["version"] != version, patience)

    def state(self, first: Collection[str] = ()) -> Mapping[str, Any]:
        """What the page shows. After a save, the components named in `first` are laid out alone, so that those on
        screen update soonest. Such a state is `partial`, and the next call does the rest."""
        self.notice(())
        with ENGINE.long_turn():
            state = None if self._stale else next(self._steps, None)
            while state is None and self._stale:
                self._steps = self._reload(first)
                state = next(self._steps, None)
            if state:
                with self._news:
                    self._state = self._state | state | {"version": os.urandom(6).hex()}
                    self._news.notify_all()
            return self._state

    def current(self) -> Version:
        """The game as its files are now. Raises GameError if they have mistakes."""
        self.state()
        if self._failed or self._good is None:
            raise error("the game has a mistake, so it cannot be printed", remedy="mend it first")
        return self._good

    def question(self, key: str) -> Question:
        """One that the game has now, by its `question` in `problems_json`."""
        self.state()
        if key not in self._questions:
            raise error("the files have changed, and this question is no longer open")
        return self._questions[key]

    def sheets(self, printing: Mapping[str, Any] | None = None) -> dict[str, Any]:
        """Those of the last good version. `blocked` says why they cannot be downloaded, if they cannot."""
        report, sheets = Report(), None
        with reporting_faults(report):
            sheets = self._sheets_for(self._printing if printing is None else printing)
        report.add(*sheets.warnings if sheets else ())
        mend = "Answer the question" if self._questions else "Mend the mistake"
        blocked = f"{mend} to download." if self._failed or report.failed else ""
        listed = sheets.as_json() if sheets else {"files": [], "downloads": [], "reprint": []}
        return {**listed, "blocked": blocked, "problems": problems_json(report.problems)}

    def picture(self, key: str, width: int) -> bytes | None:
        page = self._pages.get(key) or (self._sheets.pages.get(key) if self._sheets else None)
        return draw_png(page, width) if page else None

    def download(self, name: str) -> bytes | None:
        self.current()
        sheets = self._sheets_for(self._printing)
        with ENGINE.long_turn():
            return sheets.download(name) if sheets else None

    def _sheets_for(self, printing: Mapping[str, Any]) -> _Sheets | None:
        with ENGINE.long_turn():
            if self._good and (self._sheets is None or self._sheets.printing != printing):
                self._sheets = _Sheets(self._good.gallery, printing, self._good.table)
            return self._sheets

    def _reload(self, first: Collection[str]) -> Iterator[dict[str, Any]]:
        """Yields what is new in the state: perhaps for the `first` components, and then for all."""
        began, report = time.time_ns(), Report()
        with self._news:
            # Until the files are known again, the old ones stand in: a save during the work makes it stale anew.
            self._stale, self.sources = False, Sources(self.path, self.sources.files, began)
        game = None
        with reporting_faults(report):
            try:
                game = self._load(self.path)
            except PartlyLoaded as failure:
                game = failure.game
                raise
            first = [name for name in first if name in game.components] if self._good else []
            prepared = prepare(game, first, ENGINE.give_way, self._cache)
            if first and not prepared.report.failed:
                yield self._partly(prepared, first)
            prepared = replace(prepared, components=list(game.components.values()), pieces=[])
            for component in prepared.components:
                if self._stale and first:
                    return  # a newer save is waiting
                prepared.pieces.extend(prepared.layout.pieces(component))
            check_the_rest(prepared)
            report.add(*prepared.report.problems)
            self._good, self._sheets = self._version(prepared, report=report), None
            self._pages = dict(self._good.gallery.pages)
        self._failed = self._good is None or self._good.gallery.snapshot.game is not game
        files = {*files_behind(game), record_path(game.path)} if game else set()
        if report.failed:
            files |= {*self.sources.files, *(problem.pos.file for problem in report.problems if problem.pos)}
        self.sources = Sources(self.path, files, began)
        self._questions = {_question_key(question): question for question in questions_in(report.problems)}
        # What a partial state showed of a version that then failed is taken back.
        yield (self._good.state if self._good else {}) | {"problems": problems_json(report.problems), "partial": False}

    def _partly(self, prepared: Prepared, only: Collection[str]) -> dict[str, Any]:
        version = self._version(prepared, only)
        self._pages |= version.gallery.pages
        fresh = {component["name"]: component for component in version.state["components"]}
        return {"components": [fresh.get(old["name"], old) for old in self._state["components"]], "partial": True}

    def _version(self, prepared: Prepared, only: Collection[str] = (), report: Report | None = None) -> Version:
        game, table, changes = prepared.game, None, None
        gallery = PieceGallery(take_snapshot(prepared.layout, prepared.pieces, only), self._good and self._good.gallery)
        with (report or Report()).catching():  # a damaged record costs only the badges
            if (table := read_record(game.path)) is not None:
                changes = gallery.snapshot.since(table)
        state = {"title": game.title, "components": gallery.as_json(changes), "changes": _summary(changes)}
        return Version(gallery, None if changes is None else table, state)


def _summary(changes: Changes | None) -> dict[str, object] | None:
    if changes is None:
        return None
    gone = [f"{change.name}: {change.instruction}" for change in changes.removed if not change.new]
    return {"verdict": changes.verdict("the last print"), "gone": gone}


def problems_json(problems: Collection[Problem]) -> list[dict[str, object]]:
    """Questions first, and then errors. Of one mistake that many pieces share, the first is shown, and `pieces` names
    them all."""
    in_order = sorted(problems, key=lambda problem: (problem.severity, not isinstance(problem, Question)))
    groups = list(group_by(in_order, lambda problem: (problem.message, problem.pos)).values())[:_MAX_PROBLEMS]
    return [_problem_json(group[0]) | {"pieces": [each.piece for each in group if each.piece]} for group in groups]


def _problem_json(problem: Problem) -> dict[str, object]:
    if isinstance(problem, Question):
        return problem.as_json() | {"question": _question_key(problem), "pictured": bool(problem.picture)}
    return problem.as_json()


def _question_key(question: Question) -> str:
    return hashlib.sha256(ascii(question).encode() + question.picture).hexdigest()[:24]
