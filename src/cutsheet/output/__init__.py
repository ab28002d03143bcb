"""Writes output all at once or not at all, and removes only what it wrote itself.

Each output folder has a list of the files that Cutsheet put there, by group, with their digests. A group is
a set of files that are replaced together, such as one export.
"""

from __future__ import annotations

import errno
import hashlib
import json
import os
import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from cutsheet.diagnostics import GameError, error, quoted, readable_name, short_path, system_name
from cutsheet.output.staging import STAGE, remove_empty, staging

LEDGER = ".cutsheet-files.json"
_FORBIDDEN = re.compile(r'[<>:"/\\|?*\x00-\x1f\x7f\ud800-\udfff]')
_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)", re.IGNORECASE)
_MAX_STEM_BYTES = 80  # leaves room for folders and suffixes within Windows' 260 characters

Content = bytes | IO[bytes]  # an open file, for what may be too large for memory


class Ledger(NamedTuple):
    """What Cutsheet wrote in a folder."""

    groups: dict[str, dict[str, str]]  # by group, the SHA-256 of each file by its relative name
    source: str = ""  # the game that was built there, as a path from the folder

    @property
    def names(self) -> set[str]:
        return {name for names in self.groups.values() for name in names}


def safe_name(text: str, fallback: str = "piece") -> str:
    """A user's text as a file name, without suffix, that every system accepts. Letters of any script are kept."""
    letters = unicodedata.normalize("NFC", readable_name(text))
    kept = (c if unicodedata.category(c)[0] in "LNM" or c in "-_." else " " for c in letters)
    name = "-".join("".join(kept).split()).encode()[:_MAX_STEM_BYTES].decode(errors="ignore").strip(".-") or fallback
    return f"_{name}" if _DEVICE.match(name) else name


class Names:
    """Hands out safe names that differ from each other even on a disk that ignores case."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = dict.fromkeys(map(_folded, taken), 1)  # with the last number that each was given

    def take(self, text: str, fallback: str = "piece") -> str:
        name = stem = safe_name(text, fallback)
        while _folded(name) in self._taken:
            self._taken[_folded(stem)] += 1
            name = f"{stem}-{self._taken[_folded(stem)]}"
        self._taken[_folded(name)] = 1
        return name


def publish(
    folder: Path,
    group: str,
    files: Iterable[tuple[str, Content]],
    *,
    retire: Callable[[str], bool] = lambda other: False,
    keep: Collection[str] = (),
    drop: Collection[str] = (),
    source: str = "",
) -> list[Path]:
    """Make `files`, given as (relative name with `/`, content), the whole of `group`, and return their paths.

    Earlier files of the group, and of each other group for which `retire` is true, are removed, unless they are
    named in `keep` or have been edited since. So are those named in `drop`, whatever their group. A `source` replaces
    the one in the folder's ledger. If anything fails, the folder is left as it was.
    """
    if _is_link(folder):  # one that came with a stranger's game could lead anywhere
        raise _in_the_way(folder, "is not a plain folder")
    with _plain_errors(folder), staging(folder) as stage:
        written = _stage_files(stage, files)
        ledger, earlier_source = read_ledger(folder)  # only now, as another command may have written here meanwhile
        ours = {_folded(name): digest for names in ledger.values() for name, digest in names.items()}
        fresh = [name for name, digest in written.items() if _needs_writing(folder, name, digest, ours)]

        old = [other for other in ledger if other == group or retire(other)]
        earlier = {name: digest for other in old for name, digest in ledger.pop(other).items() if name not in written}
        earlier |= {name: names.pop(name) for names in ledger.values() for name in drop if name in names}
        kept = {name: earlier.pop(name) for name in keep if name in earlier}
        stale = [name for name, digest in earlier.items() if _digest_on_disk(folder, name) == digest]
        # On a disk that ignores case, a name that is only spelled anew is stale and must be written again.
        going = set(map(_folded, stale))
        fresh += [name for name in written if _folded(name) in going and name not in fresh]

        ledger = {other: {n: d for n, d in names.items() if n not in written} for other, names in ledger.items()}
        ledger[group] = written | kept
        content = {"format": 1, "groups": {other: names for other, names in ledger.items() if names}}
        content |= {"source": source or earlier_source} if source or earlier_source else {}
        (stage / "new" / LEDGER).write_bytes(json.dumps(content, indent=1, sort_keys=True).encode() + b"\n")
        _swap(folder, stage, stale, [LEDGER, *fresh])
    for name in stale:
        remove_empty(_folders(folder, name))
    return [_at(folder, name) for name in written]


def replace_file(path: Path, content: bytes) -> None:
    """Write one file that belongs to no group, all at once or not at all."""
    with _plain_errors(path.parent), staging(path.parent) as stage:
        (stage / "new" / path.name).write_bytes(content)
        (stage / "new" / path.name).replace(path)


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


def _at(folder: Path, name: str) -> Path:
    return folder / system_name(name)


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _is_plain(name: str) -> bool:
    """Whether a relative name stays inside its folder, on every system."""
    parts = name.split("/")
    return not name.startswith((LEDGER, STAGE)) and all(
        part and part[-1] not in ". " and not _FORBIDDEN.search(part) and not _DEVICE.match(part) for part in parts
    )


def _folders(folder: Path, name: str) -> list[Path]:
    """The folders between `folder` and one of its files, innermost first."""
    return [folder / parent for parent in Path(system_name(name)).parents[:-1]]


def _is_link(path: Path) -> bool:
    """True of Windows' junctions too."""
    return Path(os.path.realpath(path)) != Path(os.path.realpath(path.parent), path.name) and os.path.lexists(path)


def _digest_on_disk(folder: Path, name: str) -> str | None:
    """None unless it is a plain file that is reached without a link."""
    path = _at(folder, name)
    if not os.path.isfile(path) or path.is_symlink() or any(map(_is_link, _folders(folder, name))):  # noqa: PTH113
        return None
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def read_ledger(folder: Path) -> Ledger:
    """The list of files that Cutsheet wrote. A damaged list counts as empty, and entries that lead outside the folder
    are ignored."""
    try:
        content = json.loads((folder / LEDGER).read_bytes()) if _digest_on_disk(folder, LEDGER) else {}
        if content.get("format", 1) > 1:
            raise error(
                f"a newer Cutsheet wrote {short_path(folder)}", remedy="upgrade Cutsheet, or delete that folder"
            )
        groups = content["groups"].items()
        plain = {group: {n: str(d) for n, d in names.items() if _is_plain(n)} for group, names in groups}
        return Ledger(plain, str(content.get("source", "")))
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        return Ledger({})


def _stage_files(stage: Path, files: Iterable[tuple[str, Content]]) -> dict[str, str]:
    written: dict[str, str] = {}
    seen: set[str] = set()
    for name, content in files:
        if not _is_plain(name):
            raise error(f"{quoted(name, 120)} cannot be a file's name", remedy="use letters, digits and hyphens")
        if _folded(name) in seen:
            raise error(f"two files would both be called {quoted(name, 120)}", remedy="rename one of the pieces")
        seen.add(_folded(name))
        path = _at(stage / "new", name)
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("wb") as file:
            file.writelines(_parts(content))
        written[name] = digest_of(content)
    return written


def _needs_writing(folder: Path, name: str, digest: str, ours: dict[str, str]) -> bool:
    """False if the file is there already, so that a viewer may keep it open. It refuses to replace a file of the
    user's."""
    path = _at(folder, name)
    for parent in _folders(folder, name):
        if _is_link(parent) or parent.is_file():
            raise _in_the_way(parent, "is not a plain folder")
    if _digest_on_disk(folder, name) == digest:
        return False
    if os.path.lexists(path) and (_folded(name) not in ours or (path.is_dir() and not path.is_symlink())):
        raise _in_the_way(path, "is in the way, and Cutsheet did not write it")
    return True


def _in_the_way(path: Path, why: str) -> GameError:
    return error(f"{short_path(path)} {why}", remedy="move or delete it, or choose another folder with --out")


def _swap(folder: Path, stage: Path, stale: list[str], fresh: list[str]) -> None:
    """Move old files out and new ones in. Each step is noted first, since Ctrl-C can fall just after it."""
    moves: list[tuple[Path, Path]] = []
    made: list[Path] = []

    def move(source: Path, target: Path) -> None:
        moves.append((source, target))
        source.replace(target)

    try:
        for index, name in enumerate([*stale, *fresh]):
            if os.path.lexists(_at(folder, name)):
                move(_at(folder, name), stage / f"old-{index}")
            if index >= len(stale):
                made += [parent for parent in reversed(_folders(folder, name)) if not parent.exists()]
                _at(folder, name).parent.mkdir(parents=True, exist_ok=True)
                move(_at(stage / "new", name), _at(folder, name))
    except BaseException:
        for source, target in reversed(moves):
            if not os.path.lexists(source):
                with suppress(OSError):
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
