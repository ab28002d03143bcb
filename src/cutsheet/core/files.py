"""All reading of a game's files. It finds them, keeps a game inside its workspace, and notes what was read."""

from __future__ import annotations

import os
import unicodedata
import zlib
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Literal

from cutsheet.core.diagnostics import (
    GameError,
    NotFound,
    Pos,
    Problem,
    did_you_mean,
    error,
    quoted,
    readable_name,
    short_path,
    system_name,
)
from cutsheet.core.encoding import decode_text

MEGABYTE = 1_000_000
MAX_TEXT_BYTES = 20 * MEGABYTE
MAX_FILE_BYTES = 200 * MEGABYTE
TEXT_SUFFIXES = (".yaml", ".yml", ".json", ".csv", ".tsv", ".tab", ".txt", ".md", ".markdown")
FOLDER_ANSWERS = "cutsheet-answers.yaml"  # in a folder of finished cards

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the bundled workspace inside the package; a checkout is that workspace.
BUNDLED = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parents[1]
_LIBRARIES = ("templates", "art")


def user_folder(kind: Literal["cache", "config", "data"]) -> Path:
    """Cutsheet's own folder of that kind. `data` is for what must be kept, and is no part of a game."""
    return Path(os.environ.get(f"CUTSHEET_{kind.upper()}_DIR") or _default_folder(kind))


@cache  # it is asked for at each use of the cache
def _default_folder(kind: str) -> str:
    import platformdirs

    return str(getattr(platformdirs, f"user_{kind}_dir")("cutsheet", appauthor=False))


def workspace_above(folder: Path) -> Path | None:
    """The nearest folder, from this one upwards, that holds `components/`."""
    return next((f for f in (folder, *folder.parents) if os.path.isdir(f / "components")), None)  # noqa: PTH112


class Workspace:
    """The files that one game may read: those under `root`, the bundled ones, and the `allowed` folders.

    Contents that are `held` stand in for the disk's, and each text file joins them as it is read. So an editor knows
    just which text a game was made from, and can try a change before it is saved.
    """

    def __init__(self, root: Path, allowed: Sequence[Path] = (), held: dict[Path, bytes] | None = None) -> None:
        self._held = held
        self.root = root.resolve()
        self.allowed = tuple(folder.resolve() for folder in allowed)
        self.borrowed: list[Path] = []  # the folders of games beside this one, which it reads as an expansion does
        self.files_read: set[Path] = set()
        self.files_sought: set[Path] = set()  # where a file was looked for in vain
        self._libraries = list(dict.fromkeys(top / name for top in (self.root, BUNDLED) for name in _LIBRARIES))
        self._readable = [self.root, *self.allowed, *(BUNDLED / name for name in (*_LIBRARIES, "components"))]
        self._checksums: dict[Path, int] | None = None  # kept by a watcher only
        self._listed: dict[Path, list[Path]] = {}
        self._found: dict[tuple[str, Path, Path | None], Path] = {}

    def find(self, name: str, pos: Pos, also: Pos | None = None) -> Path:
        """The file that `name` means where it is written at `pos`: beside that file, else beside the file of
        `also`, else in `templates/` or `art/` of the workspace, else in the bundled ones."""
        key = (name, pos.file, also.file if also else None)
        if key not in self._found:
            folders = [*(p.file.parent for p in (pos, also) if p), *self._libraries]
            self._found[key] = self._search(name, list(dict.fromkeys(folders)), pos)
        return self._found[key]

    def find_folder(self, name: str, pos: Pos) -> Path:
        """The folder that `name` means where it is written at `pos`. It is looked for as a file is."""
        return self._search(name, list(dict.fromkeys([pos.file.parent, *self._libraries])), pos, "folder")

    def borrow(self, name: str, pos: Pos) -> None:
        """For a file of rules or keywords, or a theme. If it lies in a game beside this one, that game's files may be
        read too, as they could if the two were in a workspace. No other folder is opened in this way."""
        path = Path(os.path.normpath(pos.file.parent / system_name(name.strip().replace("\\", "/").replace("\0", ""))))
        real, above = Path(os.path.realpath(path)), self.root.parent
        if self._inside(path) or not real.parent.is_relative_to(above) or real.parent == above:
            return
        folder = above / real.relative_to(above).parts[0]
        if os.path.isfile(folder / "game.yaml") and not folder.name.startswith("."):  # noqa: PTH113 - Path's can raise
            self.borrowed.append(folder)

    def _fresh(self, held: dict[Path, bytes] | None = None) -> Workspace:
        fresh = Workspace(self.root, self.allowed, held)
        fresh.borrowed = self.borrowed
        return fresh

    def listing(self, folder: Path) -> list[Path]:
        """The files in a folder, by name, without the hidden ones."""
        self._confine(folder, short_path(folder), None)
        paths = (folder / name for name in sorted(_listing(folder)) if not name.startswith("."))
        self._listed[folder] = list(filter(os.path.isfile, paths))
        return self._listed[folder]

    @property
    def folders_listed(self) -> set[Path]:
        return set(self._listed)

    def read(self, path: Path, pos: Pos | None = None, limit: int = MAX_FILE_BYTES) -> bytes:
        """A file's bytes. `pos` is where it was asked for."""
        self._confine(path, str(short_path(path)), pos)
        self.files_read.add(path)
        data = self._held[path] if self._held and path in self._held else self._from_disk(path, pos, limit)
        if self._held is not None and path.suffix.lower() in TEXT_SUFFIXES:
            self._held[path] = data
        if self._checksums is not None:
            self._checksums[path] = zlib.crc32(data)
        return data

    def _from_disk(self, path: Path, pos: Pos | None, limit: int) -> bytes:
        try:
            if not path.is_file():
                raise error(f"{short_path(path)} is not a file", pos, "name a plain file")
            if path.stat().st_size > limit:
                raise error(f"{short_path(path)} is too large", pos, f"keep it under {limit // MEGABYTE} MB")
            return path.read_bytes()
        except OSError as failure:
            raise error(f"cannot read {short_path(path)}: {failure.strerror}", pos, "check its permissions") from None

    def read_text(self, path: Path, pos: Pos | None = None) -> str:
        return decode_text(self.read(path, pos, MAX_TEXT_BYTES), path)

    def watcher(self) -> Workspace:
        """A workspace of the same folders, which has read nothing yet and can tell later whether that has changed."""
        watcher = self._fresh(self._held)
        watcher._checksums = {}
        return watcher

    def take_over_reads(self, watcher: Workspace) -> None:
        """Notes the files that a watcher has read, without reading them again."""
        self.files_read |= watcher.files_read
        self.files_sought |= watcher.files_sought
        self._listed |= watcher._listed
        if self._checksums is not None:
            self._checksums |= watcher._checksums or {}

    def is_unchanged(self) -> bool:
        """Whether each name that this watcher looked for still means the same file, and each file is as it was read."""
        assert self._checksums is not None
        now = self._fresh()
        try:
            return (
                all(
                    now.find(name, Pos(file), Pos(also) if also else None) == path
                    for (name, file, also), path in self._found.items()
                )
                and all(now.listing(folder) == files for folder, files in self._listed.items())
                and all(zlib.crc32(now.read(path)) == checksum for path, checksum in self._checksums.items())
            )
        except GameError:
            return False

    def _search(self, name: str, folders: list[Path], pos: Pos, what: str = "file") -> Path:
        if "://" in name:
            raise error(
                f"{quoted(name)} is a web address, and a build never uses the network", pos, "save it as a file"
            )
        if not name.strip() or "\0" in name or len(name) > 1000:
            raise error(f"{quoted(name)} is not a {what} name", pos, f"name a {what} beside this file, or one in art/")
        relative = name.strip().replace("\\", "/")
        exists: Callable[[Path], bool] = os.path.isfile if what == "file" else os.path.isdir  # Path's can raise
        candidates = [Path(os.path.normpath(folder / system_name(relative))) for folder in folders]
        for candidate in filter(self._inside, candidates):
            if self._held and candidate in self._held and what == "file":
                return candidate
            if exists(found := _as_stored(candidate)) and self._inside(found):
                return found
            self.files_sought.add(candidate)
        # Refused whether or not it exists, so that a game cannot probe the disk.
        self._confine(candidates[0], name, pos)
        nearby = {
            (Path(relative).parent / readable_name(entry)).as_posix()
            for candidate in candidates
            if self._inside(candidate.parent)
            for entry in _listing(candidate.parent)
            if exists(candidate.parent / entry)
        }
        where = "put it beside the file that names it, or in the workspace's templates/ or art/"
        hint, message = did_you_mean(relative, nearby), f"cannot find the {what} {quoted(name, 120)}"
        raise NotFound(Problem(message, pos, hint or where, on_page=hint or f"choose another {what}, or add this one"))

    def _inside(self, path: Path) -> bool:
        real = Path(os.path.realpath(path))
        return any(real.is_relative_to(folder) for folder in (*self._readable, *self.borrowed))

    def _confine(self, path: Path, name: str, pos: Pos | None) -> None:
        if not self._inside(path):
            message = f"{quoted(name, 120)} leads outside the workspace, {self.root}"
            remedy = "move the file inside"
            raise error(message, pos, f"{remedy}, or pass --allow FOLDER if you trust this game", on_page=remedy)


def _as_stored(path: Path) -> Path:
    """The path as the disk spells it. An é may be one character or two, and macOS saves the second form."""
    if path.name == "" or str(path).isascii() or os.path.lexists(path):
        return path
    folder, wanted = _as_stored(path.parent), _composed(path.name)
    return folder / next((name for name in sorted(_listing(folder)) if _composed(name) == wanted), path.name)


def _composed(name: str) -> str:
    return unicodedata.normalize("NFC", readable_name(name))


def _listing(folder: Path) -> list[str]:
    try:
        return [entry.name for entry in folder.iterdir()]
    except (OSError, ValueError):
        return []
