"""Writes output all at once or not at all, and removes only what it wrote itself."""

from __future__ import annotations

import errno
import hashlib
import os
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO

from cutsheet.core.diagnostics import GameError, error, quoted, short_path
from cutsheet.core.output.ledger import Ledger, digest_on_disk, folders_of, is_link, path_in, read_ledger
from cutsheet.core.output.names import LEDGER, STAGE, Names, folded, is_plain, safe_name
from cutsheet.core.output.staging import NEW, OLD, recover, remove_empty, staging

__all__ = [
    "LEDGER",
    "Content",
    "Names",
    "digest_of",
    "path_from",
    "publish",
    "read_ledger",
    "recover",
    "replace_file",
    "safe_name",
]

Content = bytes | IO[bytes]  # an open file, for what may be too large for memory


def publish(
    folder: Path,
    group: str,
    files: Iterable[tuple[str, Content]],
    *,
    retire: Callable[[str], bool] = lambda other: False,
    keep: Collection[str] = (),
    drop: Collection[str] = (),
    over: Collection[str] = (),
    source: str = "",
) -> list[Path]:
    """Make `files`, given as (relative name with `/`, content), the whole of `group`, and return their paths.

    Earlier files of the group, and of each other group for which `retire` is true, are removed, unless they are
    named in `keep` or have been edited since. So are those named in `drop`, whatever their group. A file that Cutsheet
    did not write is replaced only if it is named in `over`. A `source` replaces the one in the folder's ledger. If
    anything fails, the folder is left as it was.
    """
    if is_link(folder):  # one that came with a stranger's game could lead anywhere
        raise _in_the_way(folder, "is not a plain folder")
    with _plain_errors(folder), staging(folder) as stage:
        written = _stage_files(stage, files)
        ledger, earlier_source = read_ledger(folder)  # only now, as another command may have written here meanwhile
        ours = {folded(name) for names in (*ledger.values(), over) for name in names}
        fresh = [name for name, digest in written.items() if _needs_writing(folder, name, digest, ours)]

        old = [other for other in ledger if other == group or retire(other)]
        earlier = {name: digest for other in old for name, digest in ledger.pop(other).items() if name not in written}
        earlier |= {name: names.pop(name) for names in ledger.values() for name in drop if name in names}
        kept = {name: earlier.pop(name) for name in keep if name in earlier}
        stale = [name for name, digest in earlier.items() if digest_on_disk(folder, name) == digest]
        # On a disk that ignores case, a name that is only spelled anew is stale and must be written again.
        going = set(map(folded, stale))
        fresh += [name for name in written if folded(name) in going and name not in fresh]

        ledger = {other: {n: d for n, d in names.items() if n not in written} for other, names in ledger.items()}
        ledger[group] = written | kept
        (stage / NEW / LEDGER).write_bytes(Ledger(ledger, source or earlier_source).as_bytes())
        _swap(folder, stage, stale, fresh)
    for name in stale:
        remove_empty(folders_of(folder, name))
    return [path_in(folder, name) for name in written]


def replace_file(path: Path, content: bytes) -> None:
    """Write one file that belongs to no group, all at once or not at all."""
    with _plain_errors(path.parent), staging(path.parent) as stage:
        (stage / NEW / path.name).write_bytes(content)
        (stage / NEW / path.name).replace(path)


def path_from(folder: Path, path: Path) -> str:
    """For a file in `folder` that names another, so that the two can move together."""
    try:
        return Path(os.path.relpath(path.resolve(), folder.resolve())).as_posix()
    except ValueError:  # on another drive
        return str(path.resolve())


def digest_of(content: Content) -> str:
    digest = hashlib.sha256()
    for part in _parts(content):
        digest.update(part)
    return digest.hexdigest()


def _parts(content: Content) -> Iterator[bytes]:
    if isinstance(content, bytes):
        yield content
    else:
        content.seek(0)
        yield from iter(partial(content.read, 1 << 20), b"")


def _stage_files(stage: Path, files: Iterable[tuple[str, Content]]) -> dict[str, str]:
    written: dict[str, str] = {}
    seen: set[str] = set()
    for name, content in files:
        if not is_plain(name):
            raise error(f"{quoted(name, 120)} cannot be a file's name", remedy="use letters, digits and hyphens")
        if folded(name) in seen:
            raise error(f"two files would both be called {quoted(name, 120)}", remedy="rename one of the pieces")
        seen.add(folded(name))
        path = path_in(stage / NEW, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("wb") as file:
            file.writelines(_parts(content))
        written[name] = digest_of(content)
    return written


def _needs_writing(folder: Path, name: str, digest: str, ours: Collection[str]) -> bool:
    """False if the file is there already, so that a viewer may keep it open. It refuses to replace a file of the
    user's."""
    path = path_in(folder, name)
    for parent in folders_of(folder, name):
        if is_link(parent) or parent.is_file():
            raise _in_the_way(parent, "is not a plain folder")
    if digest_on_disk(folder, name) == digest:
        return False
    if os.path.lexists(path) and (folded(name) not in ours or (path.is_dir() and not path.is_symlink())):
        raise _in_the_way(path, "is in the way, and Cutsheet did not write it")
    return True


def _in_the_way(path: Path, why: str) -> GameError:
    return error(f"{short_path(path)} {why}", remedy="move or delete it, or choose another folder with --out")


def _swap(folder: Path, stage: Path, stale: list[str], fresh: list[str]) -> None:
    """Move the old files out, replace the ledger in one step, and move the new files in.

    So the folder never mixes old and new, and its ledger always lists the files that are there. If the run is killed,
    `recover` fetches the others from the stage. Each step is noted first, since Ctrl-C can fall just after it.
    """
    moves: list[tuple[Path, Path]] = []
    made: list[Path] = []
    ledger, earlier_ledger = folder / LEDGER, stage / OLD / LEDGER

    def move(source: Path, target: Path) -> None:
        made.extend(parent for parent in reversed(target.parents) if not parent.exists())
        target.parent.mkdir(parents=True, exist_ok=True)
        moves.append((source, target))
        source.replace(target)

    if digest_on_disk(folder, LEDGER):
        earlier_ledger.write_bytes(ledger.read_bytes())
    try:
        for name in [*stale, *fresh]:
            if os.path.lexists(path_in(folder, name)):
                move(path_in(folder, name), path_in(stage / OLD, name))
        for name in [LEDGER, *fresh]:
            move(path_in(stage / NEW, name), path_in(folder, name))
    except BaseException:
        for source, target in reversed(moves):
            if os.path.lexists(source):
                continue
            with suppress(OSError):
                if target == ledger and earlier_ledger.exists():
                    earlier_ledger.replace(ledger)
                else:
                    target.replace(source)
        remove_empty(reversed(made))
        raise


@contextmanager
def _plain_errors(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as failure:
        named = [Path(os.fsdecode(name)) for name in (failure.filename, failure.filename2) if name]
        path = next((path for path in named if STAGE not in str(path)), folder)
        if failure.errno in (errno.ENOSPC, errno.EDQUOT):
            cause, remedy = "the disk is full", "free some space, or choose another disk with --out"
        elif failure.errno in (errno.EACCES, errno.EPERM, errno.EBUSY) and os.path.isfile(path):  # noqa: PTH113
            cause, remedy = "it is open in another program, or locked", "close it in your viewer and try again"
        else:
            cause, remedy = (failure.strerror or str(failure)).lower(), "choose another folder with --out"
        raise error(f"cannot write {short_path(path)}: {cause}. Earlier output is unchanged", remedy=remedy) from None
