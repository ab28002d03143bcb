"""The scratch folder in which output is gathered before it is moved into place.

A run holds a lock in its folder, which the system releases however the run ends. So a folder whose lock is free was
left by a run that was killed, and the next run takes from it what the output lacks, and clears it.
"""

from __future__ import annotations

import os
import shutil
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from cutsheet.core.output.ledger import digest_on_disk, folders_of, is_link, path_in, read_ledger
from cutsheet.core.output.names import STAGE

NEW, OLD = "new", "old"  # in a stage: the files that are to come in, and those that have gone out
_LOCK = "lock"
_STARTING = 60.0  # seconds that a run may take between making its stage and locking it


@contextmanager
def staging(folder: Path) -> Iterator[Path]:
    """A scratch folder with the empty folders `NEW` and `OLD`. It is inside `folder`, and so on the same disk, where
    a move needs no space."""
    made = [path for path in (folder, *folder.parents) if not os.path.lexists(path)]
    with ExitStack() as undo:
        undo.callback(remove_empty, made)
        folder.mkdir(parents=True, exist_ok=True)
        recover(folder)
        stage = folder / f"{STAGE}{os.urandom(6).hex()}"
        undo.callback(shutil.rmtree, stage, ignore_errors=True)
        stage.mkdir()  # not mkdtemp: on Windows, files would carry its owner-only permissions out with them
        _lock(undo.enter_context((stage / _LOCK).open("wb")))
        (stage / NEW).mkdir()
        (stage / OLD).mkdir()
        yield stage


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
            for copy in (f"{NEW}/{name}", f"{OLD}/{name}"):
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
    has_begun = os.path.isdir(stage / NEW) or os.path.isdir(stage / OLD)  # noqa: PTH112 - Path.is_dir can raise
    if not has_begun and time.time() - stage.stat().st_mtime < _STARTING:
        return False
    if not os.path.isfile(stage / _LOCK):  # noqa: PTH113
        return True
    with suppress(OSError), (stage / _LOCK).open("rb") as file:
        return _lock(file)
    return False


def _lock(file: BinaryIO) -> bool:
    """Whether the lock was had. It lasts until the file is closed. A disk that has no locks never gives one."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError:
        return False
    return True
