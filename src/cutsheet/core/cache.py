"""Converted art, kept between builds. An entry is named by all that went into it and carries its own checksum, so
a cache that is stale, damaged, unwritable or gone costs only time."""

import hashlib
import importlib.util
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from cutsheet.core.files import MEGABYTE, user_folder
from cutsheet.core.version import __version__

MAX_BYTES = 500 * MEGABYTE
_BLOCK = 4096  # what the smallest file takes on disk
_SUFFIX = ".art"  # nothing else in the folder is ever deleted
_room: dict[Path, int] = {}  # bytes that this process may add before it looks at the folder's size again


@cache
def _code() -> bytes:
    """A digest of Cutsheet's own source, by sizes and dates. The version alone would miss edits made in a checkout."""
    return hashlib.sha256(repr((__version__, sorted(_sources(str(Path(__file__).parents[1]))))).encode()).digest()


def _sources(folder: str) -> Iterator[tuple[str, int, int]]:
    with os.scandir(folder) as entries:
        for entry in entries:
            if entry.name.endswith(".py"):
                yield entry.name, entry.stat().st_size, entry.stat().st_mtime_ns
            elif entry.is_dir() and entry.name not in ("__pycache__", "bundled"):
                yield from _sources(entry.path)


@cache
def _installation(library: str) -> tuple[str, int]:
    """A value that changes when a library is replaced. It avoids importing the library, which is slow."""
    spec = importlib.util.find_spec(library)
    return (spec.origin, Path(spec.origin).stat().st_ctime_ns) if spec and spec.origin else (library, 0)


def cached(libraries: str, key: tuple[object, ...], make: Callable[[], bytes]) -> bytes:
    """What `make` gives. It may depend only on `key` and on the `libraries`, which are named with spaces between."""
    name = _name(libraries, key)
    if (data := _read(name)) is None:
        data = make()
        with suppress(OSError):
            _store(name, data)
    return data


def recalled(libraries: str, key: tuple[object, ...]) -> bytes | None:
    """What `cached` has kept for that key, if anything."""
    return _read(_name(libraries, key))


def _name(libraries: str, key: tuple[object, ...]) -> bytes:
    key = (*map(_installation, libraries.split()), *key)
    parts = [hashlib.sha256(part if isinstance(part, bytes) else repr(part).encode()).digest() for part in key]
    return hashlib.sha256(b"".join([_code(), *parts])).digest()


def _path(name: bytes) -> Path:
    return user_folder("cache") / (name.hex()[:40] + _SUFFIX)


def _checksum(name: bytes, data: bytes) -> bytes:
    checksum = hashlib.sha256(name)
    checksum.update(data)
    return checksum.digest()


def _read(name: bytes) -> bytes | None:
    with suppress(OSError), _path(name).open("rb") as file:
        checksum, data = file.read(32), file.read()
        if checksum == _checksum(name, data):
            with suppress(OSError):
                os.utime(_path(name))
            return data
    return None


def _store(name: bytes, data: bytes) -> None:
    """No lock is needed: whoever reads half an entry finds its checksum wrong."""
    home, size = user_folder("cache"), len(data) + _BLOCK
    if size > MAX_BYTES // 10:
        return
    if _room.get(home, 0) < size or not home.is_dir():
        home.mkdir(parents=True, exist_ok=True)
        _room[home] = _evict(home)
    _room[home] -= size
    _path(name).write_bytes(_checksum(name, data) + data)


def _evict(home: Path) -> int:
    """Delete the entries that were used longest ago, until a fifth of the limit is free. Gives the room left."""
    with os.scandir(home) as listing:
        entries = [(e.stat().st_mtime, e.stat().st_size + _BLOCK, e.name) for e in listing if e.name.endswith(_SUFFIX)]
    room = MAX_BYTES - sum(size for _, size, _ in entries)
    for _, size, name in sorted(entries):
        if room >= MAX_BYTES // 5:
            break
        (home / name).unlink(missing_ok=True)
        room += size
    return room
