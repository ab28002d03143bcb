"""Notices that a game's files have changed."""

import itertools
import os
import threading
import time
from collections.abc import Callable, Collection, Iterator
from pathlib import Path

from cutsheet.core.files import workspace_above
from cutsheet.game.model import Game

_MAX_FOLDERS = 200  # below each of a game's own, which could be a user's whole home folder
_SKIPPED_FOLDERS = ("build", "node_modules", "venv", "__pycache__")
_SKIPPED_FILES = ("~", ".swp", ".swx", ".tmp", ".bak", "#", ".html")
_LONGEST_MS = 400  # a stream of events is cut off after this
_TICK_MS = 300


class Sources:
    """The files behind one game, as they were when it was loaded, and the folders where more could appear."""

    def __init__(self, game: Path, began: int) -> None:
        """`began` is when loading started, in nanoseconds. A file saved since then counts as changed."""
        self._game, self._began = game, began
        self._stamps: dict[Path, int] = {}  # replaced and never changed, as the watcher's thread reads it
        self._folders: tuple[int, frozenset[Path]] = 0, frozenset()  # with the number of files that they are for
        self.add({game})

    def add(self, files: set[Path]) -> None:
        if stamps := {path: _stamp(path) for path in files.difference(self._stamps)}:
            began, now = self._began, time.time_ns()
            self._stamps = self._stamps | {path: -1 if began <= at <= now else at for path, at in stamps.items()}

    @property
    def files(self) -> Collection[Path]:
        return self._stamps.keys()

    @property
    def folders(self) -> frozenset[Path]:
        """Only the watcher needs them, so no edit waits while they are listed."""
        if self._folders[0] != len(files := self._stamps):
            home = self._game if self._game.is_dir() else self._game.parent
            root = workspace_above(home) or home
            below = map(folders_below, (home, root / "templates", root / "art"))
            near = {path.parent for path in files} | {path.resolve().parent for path in files if path.is_symlink()}
            self._folders = len(files), frozenset(folder.resolve() for folder in near.union(*below) if folder.is_dir())
        return self._folders[1]

    def changed(self, touched: Collection[Path], most: int | None = None) -> bool:
        """Times are checked as well, for saves that raise no event: on a network disk, or as a watch is renewed.
        With `most`, only those of so many files are, in the order in which the game has needed them."""
        return any(path.parent in self.folders for path in touched) or any(
            _stamp(path) != stamp for path, stamp in itertools.islice(self._stamps.items(), most)
        )


def files_behind(game: Game) -> set[Path]:
    """The files that it has read, the places where it looked for one in vain, and the folders that it listed."""
    return game.workspace.files_read | game.workspace.files_sought | game.workspace.folders_listed


def watch(
    folders: Callable[[], frozenset[Path]], tick: Callable[[set[Path]], None], stop: threading.Event, quiet_ms: int
) -> None:
    """Call `tick` with the paths touched in `folders()`, and a few times a second with none, until `stop` is set.
    A save is several events, and `quiet_ms` without one ends it."""
    import watchfiles

    while not stop.is_set():
        if not (watched := folders()):
            stop.wait(_TICK_MS / 1000)
            continue
        try:
            for events in watchfiles.watch(
                *filter(os.path.isdir, watched),
                watch_filter=lambda _, path: _matters(Path(path).name),
                debounce=_LONGEST_MS,
                step=quiet_ms,
                stop_event=stop,
                rust_timeout=_TICK_MS,
                yield_on_timeout=True,
                recursive=False,
                raise_interrupt=False,
                ignore_permission_denied=True,
            ):
                tick({Path(path) for _, path in events})
                if folders() != watched:
                    break
        except (OSError, RuntimeError):  # a folder has gone, or the system has no watches left
            stop.wait(_TICK_MS / 1000)
            tick(set())


def _matters(name: str) -> bool:
    """Not an editor's lock, swap or backup file, and not our own output."""
    return not name.startswith((".", "~$")) and not name.endswith(_SKIPPED_FILES) and name not in _SKIPPED_FOLDERS


def _stamp(path: Path) -> int:
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return 0


def folders_below(top: Path) -> Iterator[Path]:
    for folder, inner, _ in itertools.islice(os.walk(top), _MAX_FOLDERS):
        inner[:] = sorted(filter(_matters, inner))
        yield Path(folder)
