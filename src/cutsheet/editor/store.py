"""The editor's only way to write: whole files, replaced at once, inside the workspace, and with a way back."""

from __future__ import annotations

import codecs
import os
import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from cutsheet.core.diagnostics import GameError, Pos, Problem, error, quoted, short_path
from cutsheet.core.files import MEGABYTE, decode_text
from cutsheet.pictures.names import IMAGE_SUFFIXES
from cutsheet.tables.online.ledger import LEDGER
from cutsheet.tables.spreadsheets import TABLE_SUFFIXES

TEXT_SUFFIXES = (".yaml", ".yml", ".json", ".csv", ".tsv", ".tab", ".txt", ".md", ".markdown")
FONT_SUFFIXES = (".ttf", ".otf")

_GAME_SUFFIXES = {*TEXT_SUFFIXES, *TABLE_SUFFIXES, *IMAGE_SUFFIXES, *FONT_SUFFIXES, ".pdf"}
_MARKS = {"utf-8": codecs.BOM_UTF8} | {
    f"utf-{n}-{end}": "\ufeff".encode(f"utf-{n}-{end}") for n in (16, 32) for end in ("le", "be")
}
_UNDO_BYTES = 300 * MEGABYTE


class Stale(GameError):
    """A file is no longer as the page, or a step of the history, knew it."""

    def __init__(self, path: Path, remedy: str = "the page now shows that version: make your change again") -> None:
        super().__init__(Problem(f"{short_path(path)} was changed elsewhere, so it was left alone", remedy=remedy))


class Rewrite(NamedTuple):
    """None stands for no file."""

    before: bytes | None
    after: bytes | None


class Step(NamedTuple):
    """One thing that the user did. `place` is what the page showed then."""

    label: str
    files: Mapping[Path, Rewrite]
    place: Mapping[str, object] = {}


def read_file(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as failure:
        raise error(f"cannot read {short_path(path)}: {failure.strerror}", remedy="check its permissions") from None


def encode_like(text: str, original: bytes, path: Path) -> bytes:
    """In the encoding of the original, and with its byte order mark if it has one."""
    was = decode_text(original, path)
    for codec, mark in [*_MARKS.items(), *((codec, b"") for codec in (*_MARKS, "cp1252"))]:
        with suppress(UnicodeError):
            if mark + was.encode(codec) == original:
                break
    try:
        return mark + text.encode(codec)
    except UnicodeEncodeError as failure:
        message = f"this file is saved as Windows-1252, which has no {quoted(text[failure.start])}"
        raise error(message, Pos(path), "save it again as UTF-8, in the program that made it") from None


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
        self.done.append(step)
        self.undone.clear()
        sizes = [sum(len(file.after or b"") for file in done.files.values()) for done in self.done]
        while len(self.done) > 1 and sum(sizes) > _UNDO_BYTES:
            del self.done[0], sizes[0]

    def undo(self) -> Step:
        return self._travel(self.done, self.undone, "undo")

    def redo(self) -> Step:
        return self._travel(self.undone, self.done, "redo")

    def write(self, files: Mapping[Path, Rewrite]) -> None:
        """All of them or none. Each is on the disk, and not only in its cache, by the time this returns."""
        targets = {path: self.confined(path) for path in files}
        staged: dict[Path, Path] = {}
        replaced: list[Path] = []
        try:
            for path, file in files.items():
                if file.after is not None:
                    staged[path] = _stage(targets[path], file.after)
            for path, file in files.items():  # as late as can be, so that another program's save is not missed
                if read_file(path) != file.before:
                    raise Stale(path)
            # New files first, so that a game which is cut off here never names a file that is not there.
            for path in sorted(files, key=lambda path: (files[path].after is None, files[path].before is not None)):
                _put(staged.get(path), targets[path])
                replaced.append(path)
        except OSError as failure:
            for written in replaced:
                before = files[written].before
                _put(None if before is None else _stage(targets[written], before), targets[written])
            message = f"cannot write {short_path(path)}: {failure.strerror}"
            raise error(message, remedy="check its permissions, and close it in any program that locks it") from None
        finally:
            for draft in staged.values():
                draft.unlink(missing_ok=True)
            for target in targets.values():
                self._remove_empty_folders(target)

    def _travel(self, source: list[Step], target: list[Step], verb: str) -> Step:
        if not source:
            raise error(f"there is nothing to {verb}")
        files = source[-1].files
        files = {path: Rewrite(file.after, file.before) for path, file in files.items()} if verb == "undo" else files
        for path, file in files.items():
            if read_file(path) != file.before:
                raise Stale(path, f"to {verb} this would throw that change away")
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
            raise error(f"{short_path(path)} is read-only", remedy="allow writing to it")
        return real

    def _remove_empty_folders(self, path: Path) -> None:
        with suppress(OSError):
            for folder in path.parents[: len(path.parents) - len(self.root.parts)]:
                folder.rmdir()


def _stage(target: Path, content: bytes) -> Path:
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".cutsheet-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
    except OSError:
        draft.unlink(missing_ok=True)
        raise
    return draft


def _put(draft: Path | None, target: Path) -> None:
    if draft:
        draft.replace(target)
    else:
        target.unlink()
