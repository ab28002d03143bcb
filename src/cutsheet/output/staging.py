"""The scratch folder in which output is gathered before it is moved into place.

A run holds a lock in its folder, which the system releases however the run ends. So a folder whose lock is free was
left by a run that was killed, and the next run clears it.
"""

from __future__ import annotations

import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

STAGE = ".cutsheet-stage-"
_LOCK = "lock"


@contextmanager
def staging(folder: Path) -> Iterator[Path]:
    """A scratch folder with an empty folder `new`. It is inside `folder`, and so on the same disk, where a move needs
    no space."""
    made = [path for path in (folder, *folder.parents) if not os.path.lexists(path)]
    with ExitStack() as undo:
        undo.callback(remove_empty, made)
        folder.mkdir(parents=True, exist_ok=True)
        for left in folder.glob(f"{STAGE}*"):
            if not left.is_symlink() and _is_abandoned(left):
                shutil.rmtree(left, ignore_errors=True)
        stage = folder / f"{STAGE}{os.urandom(6).hex()}"
        undo.callback(shutil.rmtree, stage, ignore_errors=True)
        stage.mkdir()  # not mkdtemp: on Windows, files would carry its owner-only permissions out with them
        _lock(undo.enter_context((stage / _LOCK).open("wb")))
        (stage / "new").mkdir()
        yield stage


def remove_empty(folders: Iterable[Path]) -> None:
    for folder in folders:
        with suppress(OSError):
            folder.rmdir()


def _is_abandoned(stage: Path) -> bool:
    """A run makes `new` only once it holds the lock, so a folder without one may be just starting."""
    if not os.path.isdir(stage / "new"):  # noqa: PTH112 - Path.is_dir can raise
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
