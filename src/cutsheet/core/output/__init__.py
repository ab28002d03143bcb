"""All writing of files. Each function here does all that it is asked or nothing."""

import errno
import hashlib
import os
import shutil
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import IO

from cutsheet.core.diagnostics import GameError, error, quoted, short_path
from cutsheet.core.output.ledger import Ledger, digest_on_disk, folders_of, is_link, path_in, read_ledger
from cutsheet.core.output.names import LEDGER, STAGE, Names, folded, is_plain, safe_name
from cutsheet.core.output.staging import Stage, recover, remove_empty, staging

__all__ = [
    "LEDGER",
    "QUESTIONS",
    "Content",
    "Names",
    "create_folder",
    "digest_of",
    "path_from",
    "publish",
    "read_ledger",
    "recover",
    "remove_empty",
    "replace_file",
    "replace_files",
    "safe_name",
]

Content = bytes | IO[bytes]  # an open file, for what may be too large for memory
QUESTIONS = "questions"  # the group of pictures of what was found, which any later output makes stale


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
    remedy = "choose another folder with --out"
    with _plain_errors(folder, remedy, "Earlier output is unchanged"), staging(folder) as stage:
        written = _stage_files(stage, files)
        ledger, earlier_source = read_ledger(folder)  # only now, as another command may have written here meanwhile
        ours = {folded(name) for names in (*ledger.values(), over) for name in names}
        fresh = [name for name, digest in written.items() if _needs_writing(folder, name, digest, ours)]

        retired = [other for other in ledger if other in (group, QUESTIONS) or retire(other)]
        earlier = _take_from(ledger, retired, drop, written)
        kept = {name: earlier.pop(name) for name in keep if name in earlier}
        stale = [name for name, digest in earlier.items() if digest_on_disk(folder, name) == digest]
        fresh += _spelled_anew(sorted(written.keys() - set(fresh)), stale)
        stage.write(LEDGER, [Ledger(ledger | {group: written | kept}, source or earlier_source).as_bytes()])

        # In this order the folder never mixes old and new, and its ledger always lists the files that are there. If the
        # run is killed, `recover` fetches the others from the stage.
        for name in [*stale, *fresh]:
            stage.take_out(name)
        for name in [LEDGER, *fresh]:
            stage.put_in(name)
    for name in stale:
        remove_empty(folders_of(folder, name))
    return [path_in(folder, name) for name in written]


def replace_file(path: Path, content: bytes) -> None:
    """Write one file that belongs to no group."""
    replace_files({path: content})


def replace_files(files: Mapping[Path, bytes | None], last_check: Callable[[], None] = lambda: None) -> None:
    """Write files that belong to no group, in order, or delete those that are None. They keep their permissions, and
    are on the disk when this returns. `last_check` is called when all is ready, and may raise to leave them alone."""
    remedy = "check its permissions, and close it in any program that locks it"
    with ExitStack() as stack:
        stages: dict[Path, Stage] = {}  # by folder
        for path, content in files.items():
            with _plain_errors(path, remedy):
                if path.parent not in stages:
                    stages[path.parent] = stack.enter_context(staging(path.parent))
                if content is not None:
                    draft = stages[path.parent].write(path.name, [content], durable=True)
                    if path.is_file():
                        shutil.copymode(path, draft)
        last_check()
        for path, content in files.items():
            with _plain_errors(path, remedy):
                if content is None:
                    stages[path.parent].take_out(path.name)
                else:
                    stages[path.parent].put_in(path.name)


def create_folder(folder: Path, files: Mapping[Path, bytes]) -> None:
    """Fill a new or empty folder, with files that are the user's from then on. A new one appears in one step, whole."""
    exists = folder.is_dir()
    with _plain_errors(folder, "choose another name or place"), staging(folder if exists else folder.parent) as stage:
        for name, content in files.items():
            stage.write(name.as_posix(), [content])
        if exists:
            for entry in sorted(stage.new.iterdir()):
                stage.move(entry, folder / entry.name)
        else:
            stage.move(stage.new, folder)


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


def _stage_files(stage: Stage, files: Iterable[tuple[str, Content]]) -> dict[str, str]:
    written: dict[str, str] = {}
    seen: set[str] = set()
    for name, content in files:
        if not is_plain(name):
            raise error(f"{quoted(name, 120)} cannot be a file's name", remedy="use letters, digits and hyphens")
        if folded(name) in seen:
            raise error(f"two files would both be called {quoted(name, 120)}", remedy="rename one of the pieces")
        seen.add(folded(name))
        stage.write(name, _parts(content))
        written[name] = digest_of(content)
    return written


def _spelled_anew(unchanged: list[str], stale: list[str]) -> list[str]:
    """On a disk that ignores case, such a file goes out under its old name, and so must be written again."""
    going = set(map(folded, stale))
    return [name for name in unchanged if folded(name) in going]


def _take_from(
    ledger: dict[str, dict[str, str]], groups: list[str], drop: Collection[str], written: Collection[str]
) -> dict[str, str]:
    """Remove from the ledger those groups, and the files that are dropped or written anew. Gives the digests of the
    removed files that nothing replaces."""
    removed: dict[str, str] = {}
    for group, names in ledger.items():
        for name in list(names):
            if group in groups or name in drop or name in written:
                removed[name] = names.pop(name)
    return {name: digest for name, digest in removed.items() if name not in written}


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


@contextmanager
def _plain_errors(place: Path, usual_remedy: str, comfort: str = "Nothing was changed") -> Iterator[None]:
    try:
        yield
    except OSError as failure:
        named = [Path(os.fsdecode(name)) for name in (failure.filename, failure.filename2) if name]
        path = next((path for path in named if STAGE not in str(path)), place)
        is_refused = failure.errno in (errno.EACCES, errno.EPERM, errno.EBUSY)
        if failure.errno in (errno.ENOSPC, errno.EDQUOT):
            cause, remedy = "the disk is full", "free some space, or write to another disk"
        elif is_refused and path in named and os.path.isfile(path):  # noqa: PTH113
            cause, remedy = "it is open in another program, or locked", "close it there and try again"
        else:
            cause, remedy = (failure.strerror or str(failure)).lower(), usual_remedy
        raise error(f"cannot write {short_path(path)}: {cause}. {comfort}", remedy=remedy) from None
