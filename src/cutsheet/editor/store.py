"""The editor's only way to write: whole files, replaced at once, inside the workspace, and with a way back.

What comes with Cutsheet is never written. A bundled game's first edit copies it into the workspace, and changes that.
"""

import os
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from cutsheet.changes.manifest import RECORD
from cutsheet.changes.record import record_path
from cutsheet.core.diagnostics import GameError, Problem, error, short_path
from cutsheet.core.differences import common_ends
from cutsheet.core.files import BUNDLED, MEGABYTE, TEXT_SUFFIXES, workspace_above
from cutsheet.core.output import remove_empty, replace_files
from cutsheet.editor.messages import Place
from cutsheet.game.locate import game_name
from cutsheet.pictures.names import IMAGE_SUFFIXES
from cutsheet.tables.online.update import LEDGER
from cutsheet.tables.spreadsheets import TABLE_SUFFIXES

FONT_SUFFIXES = (".ttf", ".otf")

_GAME_SUFFIXES = {*TEXT_SUFFIXES, *TABLE_SUFFIXES, *IMAGE_SUFFIXES, *FONT_SUFFIXES, ".pdf"}
_UNDO_BYTES = 300 * MEGABYTE
_UNDO_STEPS = 5000


class Stale(GameError):
    """A file is no longer as an edit, or a step of the history, knew it."""

    def __init__(self, path: Path, remedy: str = "make your change again") -> None:
        super().__init__(Problem(f"{short_path(path)} was changed elsewhere, so it was left alone", remedy=remedy))


class NotWritten(GameError):
    """The disk refused a sound edit, so it is worth trying again."""


class Rewrite(NamedTuple):
    """None stands for no file."""

    before: bytes | None
    after: bytes | None


class ChangedBytes(NamedTuple):
    """A rewrite as the history keeps it: without the `start` and `end`, in bytes, that it leaves as they are."""

    middle: Rewrite
    start: int
    end: int
    checksum: int  # of those

    @staticmethod
    def of(file: Rewrite) -> "ChangedBytes":
        start, end = common_ends(file.before or b"", file.after or b"")
        middle = (content and content[start : len(content) - end] for content in file)
        return ChangedBytes(Rewrite(*middle), start, end, _checksum_of_ends(file.before or b"", start, end))

    def made_on(self, content: bytes | None, backwards: bool) -> Rewrite | None:
        """None unless the file is just as this needs it to be."""
        old, new = reversed(self.middle) if backwards else self.middle
        if content is None or old is None:
            return Rewrite(None, new) if content is old else None
        stop = self.start + len(old)
        is_same = len(content) == stop + self.end and content[self.start : stop] == old
        if not is_same or _checksum_of_ends(content, self.start, self.end) != self.checksum:
            return None
        return Rewrite(content, None if new is None else content[: self.start] + new + content[stop:])


def _checksum_of_ends(content: bytes, start: int, end: int) -> int:
    view = memoryview(content)
    return zlib.crc32(view[len(content) - end :], zlib.crc32(view[:start]))


class Step(NamedTuple):
    """One thing that the user did. `place` is what their `tab` showed then.

    In the history it has `differences` in the place of `files`.
    """

    label: str
    files: Mapping[Path, Rewrite]
    place: Place | None = None
    tab: str = ""
    differences: Mapping[Path, ChangedBytes] = {}
    size: int = 0  # of those, in bytes


def read_file(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as failure:
        raise error(f"cannot read {short_path(path)}: {failure.strerror}", remedy="check its permissions") from None


class Store:
    """The files under `root`, and the history of what was done to them."""

    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self.done: list[Step] = []
        self.undone: list[Step] = []

    def do(self, step: Step) -> None:
        if files := {path: file for path, file in step.files.items() if file.before != file.after}:
            self.write(files)
            self.remember(step._replace(files=files))

    def remember(self, step: Step) -> None:
        """Adds a step whose files are written already. The oldest are forgotten once they take too much memory."""
        differences = {path: ChangedBytes.of(file) for path, file in step.files.items()}
        size = sum(len(content or b"") for each in differences.values() for content in each.middle)
        self.done.append(step._replace(files={}, differences=differences, size=size))
        self.undone.clear()
        size = sum(done.size for done in self.done)
        while len(self.done) > _UNDO_STEPS or (len(self.done) > 1 and size > _UNDO_BYTES):
            size -= self.done.pop(0).size

    def undo(self) -> Step:
        return self._travel(self.done, self.undone, "undo")

    def redo(self) -> Step:
        return self._travel(self.undone, self.done, "redo")

    def write(self, files: Mapping[Path, Rewrite]) -> None:
        """All of them or none. Each is on the disk, and not only in its cache, by the time this returns."""
        targets = {path: self.confined(path) for path in files}

        def refuse_if_stale() -> None:  # as late as can be, so that another program's save is not missed
            for path, file in files.items():
                if read_file(path) != file.before:
                    raise Stale(path)

        # New files first, so that a game which is cut off here never names a file that is not there.
        in_order = sorted(files, key=lambda path: (files[path].after is None, files[path].before is not None))
        try:
            replace_files({targets[path]: files[path].after for path in in_order}, refuse_if_stale)
        except Stale:
            raise
        except GameError as failure:
            raise NotWritten(*failure.problems) from None
        for target in (targets[path] for path, file in files.items() if file.after is None):
            remove_empty(folder for folder in target.parents if self.root in folder.parents)

    def _travel(self, source: list[Step], target: list[Step], verb: str) -> Step:
        if not source:
            raise error(f"there is nothing to {verb}")
        files = {}
        for path, difference in source[-1].differences.items():
            if (file := difference.made_on(read_file(path), verb == "undo")) is None:
                raise Stale(path, f"to {verb} this would throw that change away")
            files[path] = file
        self.write(files)
        target.append(source.pop())
        return target[-1]

    def confined(self, path: Path) -> Path:
        """The file itself, where the path leads through links."""
        real = Path(os.path.realpath(path))
        if not real.is_relative_to(self.root):
            message = f"{short_path(path)} lies outside the workspace, so the editor does not write it"
            raise error(message, remedy=f"move it into {self.root}")
        hidden = any(part.startswith(".") and part != LEDGER for part in real.relative_to(self.root).parts)
        if hidden or real.suffix.lower() not in _GAME_SUFFIXES:
            raise error(f"the editor writes only a game's own kinds of file, and not {short_path(path)}")
        if real.exists() and not os.access(real, os.W_OK):
            raise NotWritten(Problem(f"{short_path(path)} is read-only", remedy="allow writing to it"))
        return real


def working_root() -> Path:
    """The workspace that the working folder is in, or would be."""
    return (workspace_above(Path.cwd()) or Path.cwd()).resolve()


def root_of(game: Path) -> Path:
    """The workspace in which a game's edits are written."""
    folder = game if game.is_dir() else game.parent
    root = (workspace_above(folder) or folder).resolve()
    return working_root() if root == BUNDLED else root


def own_path(path: Path, root: Path) -> Path:
    """Where a bundled file has its copy. Any other file is its own."""
    real = path.resolve()
    is_bundled = any(real.is_relative_to(BUNDLED / folder) for folder in ("components", "templates", "art"))
    return root / real.relative_to(BUNDLED) if is_bundled else path


def with_copies(files: Mapping[Path, Rewrite], game: Path, root: Path) -> dict[Path, Rewrite]:
    """The same edit, made to a copy of the whole game if that is a bundled one."""
    name, needed = game_name(game), set[Path]()
    rewrites = {}
    if files and (copy := own_path(game, root)) != game:
        folders = (game.parent, BUNDLED / "templates" / name, BUNDLED / "art" / name)
        needed |= {path for folder in folders for path in folder.rglob("*") if path.is_file() and path.name[0] != "."}
        if (record := read_file(record_path(game))) is not None:
            rewrites[copy.with_name(RECORD)] = Rewrite(None, record)
            if record_path(game).parent.resolve() == root:  # a folder below would go too, if it held nothing else
                rewrites[record_path(game)] = Rewrite(record, None)
    for path in needed - files.keys():
        if not (copy := own_path(path, root)).exists():
            rewrites[copy] = Rewrite(None, read_file(path))
    for path, file in files.items():
        if (copy := own_path(path, root)) == path:
            rewrites[path] = file
        elif (there := read_file(copy)) in (None, file.before):
            rewrites[copy] = Rewrite(there, file.after)
        else:
            message = f"this game's own {path.name} would replace the one that you have in {short_path(copy)}"
            raise error(message, remedy="give yours another name")
    return rewrites
