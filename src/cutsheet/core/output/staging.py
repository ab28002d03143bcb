"""The stage: a scratch folder in which files are gathered, and from which they move into place all or none. Every file
that Cutsheet writes for a user passes through one.

A run holds a lock in its stage, which the system releases however the run ends. So a stage whose lock is free was left
by a run that was killed, and the next run takes from it what the output lacks, and clears it.
"""

import os
import shutil
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from cutsheet.core.output.ledger import digest_on_disk, folders_of, is_link, path_in, read_ledger
from cutsheet.core.output.names import STAGE

_NEW, _OLD = "new", "old"
_LOCK = "lock"
_STARTING = 60.0  # seconds that a run may take between making its stage and locking it


class _Move(NamedTuple):
    source: Path
    target: Path
    replaced: Path | None  # a copy of the file that was at the target


class Stage:
    """Files are named by their place in `folder`, with `/`. `new` holds those that are to come in, and `old` those
    that have gone out."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.path = folder / f"{STAGE}{os.urandom(6).hex()}"
        self.new, self.old = self.path / _NEW, self.path / _OLD
        self._moves: list[_Move] = []
        self._folders_made: list[Path] = []

    def write(self, name: str, parts: Iterable[bytes], durable: bool = False) -> Path:
        """A `durable` file is on the disk, and not only in its cache, when this returns."""
        path = path_in(self.new, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            file.writelines(parts)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        return path

    def take_out(self, name: str) -> None:
        if os.path.lexists(path_in(self.folder, name)):
            self.move(path_in(self.folder, name), path_in(self.old, name))

    def put_in(self, name: str) -> None:
        """A file that is there is replaced in one step."""
        target, copy = path_in(self.folder, name), None
        if target.is_file():
            copy = path_in(self.old, name)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(target, copy)
        self.move(path_in(self.new, name), target, copy)

    def move(self, source: Path, target: Path, replaced: Path | None = None) -> None:
        """The step is noted first, since Ctrl-C can fall just after it."""
        self._folders_made.extend(parent for parent in reversed(target.parents) if not parent.exists())
        target.parent.mkdir(parents=True, exist_ok=True)
        self._moves.append(_Move(source, target, replaced))
        source.replace(target)

    def undo(self) -> None:
        for source, target, replaced in reversed(self._moves):
            if os.path.lexists(source):
                continue
            with suppress(OSError):
                if replaced:
                    replaced.replace(target)
                else:
                    target.replace(source)
        remove_empty(reversed(self._folders_made))


@contextmanager
def staging(folder: Path) -> Iterator[Stage]:
    """A stage whose moves are undone if the block fails. It is inside `folder`, and so on the same disk, where a move
    needs no space."""
    made = [path for path in (folder, *folder.parents) if not os.path.lexists(path)]
    with ExitStack() as tidying:
        tidying.callback(remove_empty, made)
        folder.mkdir(parents=True, exist_ok=True)
        recover(folder)
        stage = Stage(folder)
        tidying.callback(shutil.rmtree, stage.path, ignore_errors=True)
        stage.path.mkdir()  # not mkdtemp: on Windows, files would carry its owner-only permissions out with them
        _lock(tidying.enter_context((stage.path / _LOCK).open("wb")))
        stage.new.mkdir()
        stage.old.mkdir()
        try:
            yield stage
        except BaseException:
            stage.undo()
            raise


def recover(folder: Path) -> None:
    """Make the output in `folder` whole again, if a run was killed there. It is then all as before that run, or all as
    after it."""
    for stage in folder.glob(f"{STAGE}*"):
        with suppress(OSError):  # the stage then stays, for the next run to try
            if not stage.is_symlink() and _is_abandoned(stage):
                _fetch_missing(folder, stage)
                shutil.rmtree(stage, ignore_errors=True)


def _fetch_missing(folder: Path, stage: Path) -> None:
    """Move in each file that the ledger lists and the folder lacks, if the stage has that very file."""
    for names in read_ledger(folder).groups.values():
        for name, digest in names.items():
            path = path_in(folder, name)
            if os.path.lexists(path) or any(map(is_link, folders_of(folder, name))):
                continue
            for copy in (f"{_NEW}/{name}", f"{_OLD}/{name}"):
                if digest_on_disk(stage, copy) == digest:
                    path.parent.mkdir(parents=True, exist_ok=True)
                    path_in(stage, copy).replace(path)
                    break


def remove_empty(folders: Iterable[Path]) -> None:
    for folder in folders:
        with suppress(OSError):
            folder.rmdir()


def _is_abandoned(stage: Path) -> bool:
    """A run makes its two folders only once it holds the lock, so a young stage without them may be just starting."""
    has_begun = os.path.isdir(stage / _NEW) or os.path.isdir(stage / _OLD)  # noqa: PTH112 - Path.is_dir can raise
    if not has_begun and time.time() - stage.stat().st_mtime < _STARTING:
        return False
    if not os.path.isfile(stage / _LOCK):  # noqa: PTH113
        return True
    with suppress(OSError), (stage / _LOCK).open("rb") as file:
        return _lock(file)
    return False


def _lock(file: BinaryIO) -> bool:
    """Whether the lock was had. It lasts until the file is closed. A disk that has no locks never gives one."""
    from filelock import lock_descriptor

    with suppress(OSError):
        return lock_descriptor(file.fileno(), blocking=False)
    return False
