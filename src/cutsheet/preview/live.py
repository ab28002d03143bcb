"""One game in the preview: its last good version, and what is wrong with its files now."""

from __future__ import annotations

import os
import threading
import time
import traceback
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from cutsheet.changes.compare import Changes
from cutsheet.changes.pictures import draw_page
from cutsheet.changes.record import read_record, record_path
from cutsheet.changes.snapshot import take_snapshot
from cutsheet.changes.wording import instruction, verdict
from cutsheet.definition.locate import game_name
from cutsheet.definition.model import Game
from cutsheet.diagnostics import Report
from cutsheet.jobs.check import check_the_rest
from cutsheet.jobs.prepare import prepare
from cutsheet.preview.gallery import Gallery
from cutsheet.preview.sheets import Sheets
from cutsheet.preview.watch import Sources
from cutsheet.render.png import encode_png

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
        self._stale = True
        self._news = threading.Condition()
        self._state: dict[str, Any] = {"version": "", "title": self.name, "components": [], "changes": None}
        self._galleries: list[Gallery] = []  # the last good one, then the one before, which a page may still show
        self._changes: Changes | None = None
        self._sheets: Sheets | None = None

    def notice(self, touched: Collection[Path]) -> None:
        with self._news:
            if self.sources.changed(touched):
                self._stale = True
                self._news.notify_all()

    def state(self, after: str = "", patience: float = 0.0) -> Mapping[str, Any]:
        """What the page shows. If its version is still `after`, this waits up to `patience` seconds for another."""
        with self._news:
            self._news.wait_for(lambda: self._stale or self._state["version"] != after, patience)
        with _ENGINE:
            if self._stale:
                self._reload()
            return self._state

    def sheets(self) -> Mapping[str, Any]:
        with _ENGINE:
            report = Report()
            if self._sheets is None and self._galleries:
                with _surviving(report):
                    gallery = self._galleries[0]
                    reprint = gallery.snapshot.to_print(self._changes) if self._changes else []
                    self._sheets = Sheets(gallery, self._printing, reprint)
            files, downloads = (self._sheets.files, list(self._sheets.downloads)) if self._sheets else ([], [])
            return {"version": self._state["version"], "files": files, "downloads": downloads, **_problems(report)}

    def picture(self, key: str, width: int) -> bytes | None:
        with _ENGINE:
            holders = [*self._galleries, *filter(None, [self._sheets])]
            page = next((holder.pages[key] for holder in holders if key in holder.pages), None)
            if page is None:
                return None
            image = draw_page(page, min(width / page.width, _MAX_PIXELS / max(page.width, page.height)))
        return encode_png(image)

    def download(self, name: str) -> bytes | None:
        self.sheets()
        with _ENGINE:
            return self._sheets.download(name) if self._sheets else None

    def _reload(self) -> None:
        began, report, state = time.time_ns(), Report(), dict(self._state)
        with self._news:
            # Until the files are known again, the old ones stand in: a save during the work makes it stale anew.
            self._stale, self.sources = False, Sources(self._path, self.sources.files, began)
        game = None
        with _surviving(report):
            game = self._load(self._path)
            state |= self._lay_out(game, report)
        files = {*game.workspace.files_read, record_path(game)} if game else set()
        if report.failed:
            files |= {*self.sources.files, *(problem.pos.file for problem in report.problems if problem.pos)}
        with self._news:
            self.sources = Sources(self._path, files, began)
            self._state = state | {"version": os.urandom(6).hex(), **_problems(report)}
            self._news.notify_all()

    def _lay_out(self, game: Game, report: Report) -> dict[str, Any]:
        prepared = prepare(game)
        check_the_rest(prepared)
        report.add(*prepared.report.problems)
        gallery = Gallery(take_snapshot(game, prepared.studio, prepared.pieces))
        changes = None
        with report.catching():  # a damaged record costs only the badges
            if (table := read_record(game)) is not None:
                changes = gallery.snapshot.since(table)
        components = gallery.as_json(changes)
        self._galleries, self._changes, self._sheets = [gallery, *self._galleries[:1]], changes, None
        return {"title": game.title, "components": components, "changes": _summary(changes)}


def _summary(changes: Changes | None) -> dict[str, object] | None:
    if changes is None:
        return None
    gone = [f"{change.name}: {instruction(change)}" for change in changes.removed if not change.new]
    return {"verdict": verdict(changes, "the last print"), "gone": gone}


def _problems(report: Report) -> dict[str, object]:
    """Errors first. Of one mistake that many pieces share, only the first is shown."""
    distinct = {(problem.message, problem.pos): problem for problem in reversed(report.problems)}
    ordered = sorted(reversed(distinct.values()), key=lambda problem: problem.severity)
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
