"""One game in the preview: its last good version, and what is wrong with its files now."""

from __future__ import annotations

import os
import threading
import time
import traceback
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from cutsheet.changes.compare import Changes
from cutsheet.changes.pixel_diff import draw_page
from cutsheet.changes.record import read_record, record_path
from cutsheet.changes.snapshot import take_snapshot
from cutsheet.changes.wording import instruction, verdict
from cutsheet.diagnostics import Problem, Report
from cutsheet.game.locate import game_name
from cutsheet.game.model import Game
from cutsheet.jobs.prepare import Prepared, check_the_rest, prepare
from cutsheet.layout.face_cache import LayoutCache
from cutsheet.preview.gallery import Gallery
from cutsheet.preview.sheets import Sheets
from cutsheet.preview.watch import Sources
from cutsheet.render.png import encode_png
from cutsheet.scene import Page

_MAX_PIXELS = 4000  # along a picture's longer side
_MAX_PROBLEMS = 50

# Layout and drawing share fonts and converters, which are not made for threads.
_ENGINE = threading.Lock()


class LiveGame:
    """Nothing is loaded until a page asks. `printing` holds keywords of `build`."""

    def __init__(self, path: Path, load: Callable[[Path], Game], printing: Mapping[str, Any]) -> None:
        self.name = game_name(path)
        self.sources = Sources(path, (), time.time_ns())
        self._path = path
        self._load = load
        self._printing = printing
        self._cache = LayoutCache()
        self._stale = True
        self._news = threading.Condition()
        self._state: dict[str, Any] = {"version": "", "title": self.name, "components": [], "changes": None}
        self._steps: Iterator[dict[str, Any]] = iter(())
        self._pages: dict[str, Page] = {}  # of the pieces, by picture key
        self._good: tuple[Gallery, Changes | None] | None = None
        self._sheets: Sheets | None = None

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
        with _ENGINE:
            state = None if self._stale else next(self._steps, None)
            while state is None and self._stale:
                self._steps = self._reload(first)
                state = next(self._steps, None)
            if state:
                with self._news:
                    self._state = self._state | state | {"version": os.urandom(6).hex()}
                    self._news.notify_all()
            return self._state

    def sheets(self) -> Mapping[str, Any]:
        with _ENGINE:
            report = Report()
            if self._sheets is None and self._good:
                with _surviving(report):
                    gallery, changes = self._good
                    reprint = gallery.snapshot.to_print(changes) if changes else []
                    self._sheets = Sheets(gallery, self._printing, reprint)
            files, downloads = (self._sheets.files, list(self._sheets.downloads)) if self._sheets else ([], [])
            return {"files": files, "downloads": downloads, **_problems(report)}

    def picture(self, key: str, width: int) -> bytes | None:
        with _ENGINE:
            page = self._pages.get(key) or (self._sheets.pages.get(key) if self._sheets else None)
            if page is None:
                return None
            image = draw_page(page, min(width / page.width, _MAX_PIXELS / max(page.width, page.height)))
        return encode_png(image)

    def download(self, name: str) -> bytes | None:
        self.sheets()
        with _ENGINE:
            return self._sheets.download(name) if self._sheets else None

    def _reload(self, first: Collection[str]) -> Iterator[dict[str, Any]]:
        """Yields what is new in the state: perhaps for the `first` components, and then for all."""
        began, report = time.time_ns(), Report()
        with self._news:
            # Until the files are known again, the old ones stand in: a save during the work makes it stale anew.
            self._stale, self.sources = False, Sources(self._path, self.sources.files, began)
        game, state = None, {}
        with _surviving(report):
            game = self._load(self._path)
            first = [name for name in first if name in game.components]
            prepared = prepare(game, first, cache=self._cache)
            if first and not prepared.report.failed:
                fresh = {component["name"]: component for component in self._show(prepared, first)["components"]}
                yield {
                    "components": [fresh.get(old["name"], old) for old in self._state["components"]],
                    "partial": True,
                }
            prepared = replace(prepared, components=list(game.components.values()), pieces=[])
            for component in prepared.components:
                if self._stale and first:
                    return  # a newer save is waiting
                prepared.pieces.extend(prepared.layout.pieces(component))
            check_the_rest(prepared)
            report.add(*prepared.report.problems)
            state = self._show(prepared, report=report)
        files = {*game.workspace.files_read, record_path(game.path)} if game else set()
        if report.failed:
            files |= {*self.sources.files, *(problem.pos.file for problem in report.problems if problem.pos)}
        self.sources = Sources(self._path, files, began)
        yield state | _problems(report) | {"partial": False}

    def _show(self, prepared: Prepared, only: Collection[str] = (), report: Report | None = None) -> dict[str, Any]:
        game, changes = prepared.game, None
        gallery = Gallery(take_snapshot(prepared.layout, prepared.pieces, only))
        with (report or Report()).catching():  # a damaged record costs only the badges
            if (table := read_record(game.path)) is not None:
                changes = gallery.snapshot.since(table)
        components = gallery.as_json(changes)
        if only:
            self._pages |= gallery.pages
        else:
            self._pages, self._good, self._sheets = dict(gallery.pages), (gallery, changes), None
        return {"title": game.title, "components": components, "changes": _summary(changes)}


def _summary(changes: Changes | None) -> dict[str, object] | None:
    if changes is None:
        return None
    gone = [f"{change.name}: {instruction(change)}" for change in changes.removed if not change.new]
    return {"verdict": verdict(changes, "the last print"), "gone": gone}


def _problems(report: Report) -> dict[str, object]:
    """Errors first. Of one mistake that many pieces share, only the first is shown."""
    distinct: dict[object, Problem] = {}
    for problem in report.problems:
        distinct.setdefault((problem.message, problem.pos), problem)
    ordered = sorted(distinct.values(), key=lambda problem: problem.severity)
    return {"problems": [problem.as_json() for problem in ordered[:_MAX_PROBLEMS]]}


@contextmanager
def _surviving(report: Report) -> Iterator[None]:
    """Even a fault of our own leaves the server running, since the next save may avoid it."""
    try:
        with report.catching():
            yield
    except Exception as failure:
        traceback.print_exc()
        report.error(f"Cutsheet itself failed: {failure!r}", remedy="please report this, with the terminal's output")
