"""One game, for the editor, the preview and the downloads alike: its latest draft, and the edits that change it."""

import hashlib
import os
import threading
from collections import OrderedDict
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from cutsheet.core.files import user_folder
from cutsheet.core.scene import Page
from cutsheet.editor.counting import Counting
from cutsheet.editor.draft import Draft, LoadOptions
from cutsheet.editor.identities import Identities
from cutsheet.editor.messages import Outcome, Place
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.open_files import OpenFiles
from cutsheet.editor.printing.jobs import Jobs
from cutsheet.editor.printing.settings import KeptSettings
from cutsheet.editor.printing.sheets import ShownSheets
from cutsheet.editor.reached import StandingAnswers
from cutsheet.editor.store import Rewrite, Step, Store, own_path, read_file, root_of, with_copies
from cutsheet.editor.updates import SentViews
from cutsheet.editor.whole import WholeGame
from cutsheet.game.locate import game_name
from cutsheet.layout.face_cache import LayoutCache

_KEPT_PICTURES = 200
_CHECKED_FILES = 200  # before an edit. It cannot change a picture, and a deck may have thousands


class Session:
    """Nothing is loaded until a page asks. Hold a turn of the `ENGINE` to use its draft.

    `printing` holds the keywords of `build` that the command was given.
    """

    def __init__(self, path: Path, options: LoadOptions, printing: Mapping[str, Any]) -> None:
        self.name, self.options, self.printing = game_name(path), options, printing
        self.store = Store(root_of(path))
        self.id = hashlib.sha256(os.fsencode(self.store.root / self.name)).hexdigest()[:16]  # the same at each start
        self.identities = Identities(user_folder("cache") / "identities" / f"{self.id}.json")
        self.layouts = LayoutCache()
        self.whole = WholeGame(lambda: self.draft(None), self.is_current, self.layouts, self.identities)
        self.sent = SentViews()
        self.accepted: dict[str, dict[int, Outcome]] = {}  # by tab, and by the number that it gave the edit
        self.sheets = ShownSheets(printing)
        self.settings = KeptSettings(self.id, printing)
        self.jobs = Jobs()
        self.counting = Counting(self.layouts)
        self.renamed: dict[tuple[str, str], dict[str, str]] = {}  # `Reached.renamed`, by component and side
        self.standing: StandingAnswers | None = None
        self.table_pictures: Mapping[str, Page] = {}  # of the latest view of the set-up
        self._original = path
        self._pictures: OrderedDict[str, Page] = OrderedDict()
        self._draft: Draft | None = None
        self._stale = True
        self._compared = ""  # the version whose text files the watcher has read
        self._closed = False
        self._news = threading.Condition()

    @property
    def path(self) -> Path:
        """A bundled game's own copy, once it has one."""
        return copy if (copy := own_path(self._original, self.store.root)).exists() else self._original

    @property
    def folders(self) -> frozenset[Path]:
        return self._draft.sources.folders if self._draft else frozenset()

    def draft(self, checked: int | None = _CHECKED_FILES) -> Draft:
        """It does not wait for the watcher, which may be a moment behind, but looks at every text file itself, and at
        so many of the others."""
        with self._news:
            draft = self._draft
            if draft is None or self._stale or draft.path != self.path or draft.is_stale(draft.text_files, checked):
                draft = self._draft = Draft(self.path, self.options, draft)
                self._stale = False
                self._news.notify_all()
            return draft

    def is_current(self, version: str) -> bool:
        return not self._stale and self._draft is not None and self._draft.version == version

    def notice(self, touched: Collection[Path]) -> None:
        """It looks at the files without the lock, so that no edit waits for that. A save that came while a draft
        was being loaded may have the date of what was read, so each draft's text files are compared once."""
        if self._stale or not (draft := self._draft):
            return
        unchecked = draft.text_files if draft.version != self._compared else []
        if draft.is_stale([*touched, *unchecked]):
            with self._news:
                self._stale |= draft is self._draft
                self._news.notify_all()
        self._compared = draft.version

    def wait(self, version: str, patience: float) -> bool:
        """Whether the files are no longer at that version, within `patience` seconds."""
        with self._news:
            self._news.wait_for(lambda: self._closed or not self.is_current(version), patience)
            return not self.is_current(version)

    def open(self, place: Place, answers: Mapping[str, str] = {}) -> OpenFace:
        draft = self.draft()
        return OpenFace(draft, OpenFiles(draft, self.identities), place, self.layouts, self.store.root, answers)

    def save(self, opened: OpenFace, label: str, tab: str) -> list[Path]:
        """Stores an edit's changes as one step of the history, and gives the files that it has made."""
        files = with_copies(opened.files.rewrites(), self.path, self.store.root)
        if any(file.before != file.after for file in files.values()):
            with self.writing():
                self.store.do(Step(label, files, opened.asked, tab))
        opened.files.keep_marks()
        return [path for path, file in files.items() if file.before is None]

    @contextmanager
    def writing(self) -> Iterator[None]:
        with self._news:
            yield
            self._stale = True
            self._news.notify_all()

    @contextmanager
    def undoable(self, label: str, paths: Collection[Path], tab: str) -> Iterator[None]:
        """For a job that writes these files by itself."""
        before = {path: read_file(path) for path in paths}
        yield
        after = {path: read_file(path) for path in paths}
        if files := {path: Rewrite(before[path], after[path]) for path in paths if before[path] != after[path]}:
            with self.writing():
                self.store.remember(Step(label, files, None, tab))

    def keep_picture(self, key: str, page: Page) -> None:
        self._pictures[key] = page
        self._pictures.move_to_end(key)
        while len(self._pictures) > _KEPT_PICTURES:
            self._pictures.popitem(last=False)

    def picture(self, key: str) -> Page | None:
        kept = self._pictures.get(key) or self.table_pictures.get(key)
        return kept or self.whole.picture(key) or self.sheets.picture(key)

    def close(self) -> None:
        """It lets a save that is under way finish."""
        with self._news:
            self._closed = True
            self.identities.put_away()
            self._news.notify_all()
