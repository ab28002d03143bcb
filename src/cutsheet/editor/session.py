"""One game in the editor: its latest draft, the edits to it, and their history."""

import os
import threading
from collections import OrderedDict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from cutsheet.commands.pull import pull
from cutsheet.core.diagnostics import format_list, short_path
from cutsheet.core.scene import Group, Page
from cutsheet.editor.answers import answering, chosen_answer
from cutsheet.editor.design import design_json
from cutsheet.editor.draft import Draft
from cutsheet.editor.edits import EDITS
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.preview.engine import ENGINE
from cutsheet.editor.preview.gallery import show_side
from cutsheet.editor.preview.live import LiveGame, problems_json
from cutsheet.editor.request import BadRequest, Request
from cutsheet.editor.store import Rewrite, Stale, Step, Store, own_path, read_file, root_of, with_copies
from cutsheet.game.linked import linked_files
from cutsheet.game.locate import game_name
from cutsheet.game.model import Game
from cutsheet.layout.face_cache import LayoutCache
from cutsheet.tables.online.update import LEDGER, LocalEditError

_KEPT_PICTURES = 64


class Session:
    """The design is drawn from a draft of one piece, which is quick. `live` follows with the whole game."""

    def __init__(self, path: Path, load: Callable[[Path], Game], printing: Mapping[str, Any]) -> None:
        self.name = game_name(path)
        self.store = Store(root_of(path))
        self.load = load
        self.pages: OrderedDict[str, Page] = OrderedDict()  # by picture key
        self.version = ""  # changes whenever the files do
        self._original, self._printing = path, printing
        self._live = self.path, LiveGame(self.path, load, printing)
        self._draft: Draft | None = None
        self._stale = True
        self._news = threading.Condition()
        self._cache = LayoutCache()

    @property
    def path(self) -> Path:
        """A bundled game's own copy, once it has one."""
        return copy if (copy := own_path(self._original, self.store.root)).exists() else self._original

    @property
    def live(self) -> LiveGame:
        if self._live[0] != (path := self.path):
            self._live = path, LiveGame(path, self.load, self._printing)
        return self._live[1]

    @property
    def folders(self) -> frozenset[Path]:
        return self.live.sources.folders | (self._draft.sources.folders if self._draft else frozenset())

    def notice(self, touched: Collection[Path]) -> None:
        self.live.notice(touched)
        with self._news:
            if not self._stale and self._draft and self._draft.is_stale(touched):
                self._announce()

    def wait(self, version: str, patience: float) -> str:
        """The version, as soon as it is another, or after `patience` seconds."""
        with self._news:
            self._news.wait_for(lambda: self.version != version, patience)
            return self.version

    def design(self, place: Request) -> dict[str, object]:
        with ENGINE.short_turn():
            return self._design(place)

    @contextmanager
    def opened(self, place: Request) -> Iterator[OpenFace]:
        with ENGINE.short_turn():
            yield OpenFace(self._fresh_draft(), place, self._cache, self.store.root)

    def edit(self, request: Request) -> dict[str, object]:
        """Makes an edit, unless a file has changed since the page saw it, and gives the design that results."""
        if (edit := EDITS.get(request.get("edit", str))) is None:
            raise BadRequest("edit")
        place, seen = request.get("place", dict), request.texts("seen")
        with self.opened(Request(place)) as opened:
            try:
                outcome = edit(opened, request)
            finally:  # the edit may read templates; and a stale page is the true cause of any question or refusal
                opened.draft.require_seen(seen)
            files = opened.files.rewrites()
            for path, file in files.items():
                if file.before is not None and short_path(path) not in seen:
                    raise Stale(path)
            files = with_copies(files, opened.files.leading, self.path, self.store.root)
            with self._writing():
                self.store.do(Step(outcome.label, files, place))
            # An edit may rename the row, so it is now known by its number.
            after = Request({**place, "row": opened.index, "id": "", **outcome.place})
            made = [short_path(path) for path, file in files.items() if file.before is None]
            return {"design": self._design(after), "select": outcome.select, "made": made}

    def answer(self, request: Request) -> dict[str, object]:
        """Saves the answer to one of the game's questions, and gives the design that results."""
        question, place = self.live.question(request.get("question", str)), request.get("place", dict)
        step = answering(self.path, question, chosen_answer(question, request.get("answer", str)))
        with ENGINE.short_turn():
            with self._writing():
                self.store.do(step._replace(place=place))
            note = f"Saved in {format_list(map(short_path, step.files))}."
            return {"design": self._design(Request(place)), "note": note}

    def undo_or_redo(self, request: Request, back: bool) -> dict[str, object]:
        """Undoes or redoes a step, and goes to where it was made."""
        with ENGINE.short_turn():
            with self._writing():
                step = self.store.undo() if back else self.store.redo()
            design = self._design(Request({**request.get("place", dict), **step.place}))
            return {"design": design, "note": f"{'Undid' if back else 'Redid'} {step.label}."}

    @contextmanager
    def undoable(self, label: str, paths: Collection[Path]) -> Iterator[None]:
        """For a job that writes these files by itself."""
        before = {path: read_file(path) for path in paths}
        yield
        after = {path: read_file(path) for path in paths}
        files = {path: Rewrite(before[path], after[path]) for path in paths if before[path] != after[path]}
        with self._writing():
            if files:
                self.store.remember(Step(label, files))

    def keep_picture(self, key: str, page: Page) -> None:
        self.pages[key] = page
        self.pages.move_to_end(key)
        while len(self.pages) > _KEPT_PICTURES:
            self.pages.popitem(last=False)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        with self._news:
            yield
            self._announce()
        self.live.notice({self.path})

    def _announce(self) -> None:
        self._stale, self.version = True, os.urandom(6).hex()
        self._news.notify_all()

    def _fresh_draft(self) -> Draft:
        """It does not wait for the watcher, which may be a moment behind."""
        with self._news:
            draft = self._draft
            if draft and not self._stale and (draft.path != self.path or draft.is_stale(draft.text_files)):
                self._announce()
            if self._stale or draft is None:
                draft = self._draft = Draft(self.path, self.load, draft)
                self._stale, self.version = False, self.version or os.urandom(6).hex()
            return draft

    def _design(self, place: Request) -> dict[str, object]:
        draft, done, undone = self._fresh_draft(), self.store.done, self.store.undone
        facts = {
            "version": self.version,
            "undo": done[-1].label if done else "",
            "redo": undone[-1].label if undone else "",
        }
        if draft.game is None:
            return facts | {"unreadable": True, "problems": problems_json(draft.problems)}
        opened, shown = OpenFace(draft, place, self._cache, self.store.root), None
        if opened.laid and opened.laid.outline:
            shown = show_side(opened.laid.face.scene or Group(()), opened.laid.outline)
            self.keep_picture(shown.key, shown.page)
        return facts | design_json(opened, shown) | {"seen": draft.digests}


def pull_sheet(session: Session, request: Request, allow_hosts: Sequence[str]) -> dict[str, object]:
    """Fetches one component's sheet. `allow_hosts` come from the command line, and never from the page."""
    with session.opened(Request(request.get("place", dict))) as opened:
        game, only = opened.game, [opened.name]
    files = [linked.path for linked in linked_files(game.path, only, game.overrides, game.workspace.allowed)]
    for path in files:
        session.store.confined(path)
    force = "overwrite" in request.texts("answers")
    with session.undoable("the pull", [*files, *(path.with_name(LEDGER) for path in files)]):
        try:
            pulled = pull(game, only=only, allow_hosts=allow_hosts, force=force)
        except LocalEditError as failure:
            message = failure.problems[0].message
            request.ask("overwrite", f"{message[:1].upper()}{message[1:]}.", {"yes": "Overwrite it"})
            raise
    lines = [
        line
        for file in pulled
        for line in (f"{short_path(file.path)} is {'new' if file.changed else 'up to date'}.", *file.lines)
    ]
    return {"lines": lines}
