"""The long jobs: sheets to print, a vendor's preflight and its export. What they make is kept for download."""

import io
import json
import shutil
import time
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from cutsheet.changes.record import record_path
from cutsheet.commands.build import build
from cutsheet.commands.check import check
from cutsheet.commands.export import export
from cutsheet.commands.printed import describe, mark_build_printed
from cutsheet.core.diagnostics import error, plural
from cutsheet.core.files import user_folder
from cutsheet.core.output import safe_name
from cutsheet.editor.engine import ENGINE
from cutsheet.editor.session import Session
from cutsheet.editor.views.problems import problem_views
from cutsheet.exports.vendors.tts.saved_object import PICTURES
from cutsheet.game.model import Game

_NOTE = "delivery.json"
_KEPT = 4  # of a game's prints. Of its exports, only the last for each target is kept


class Downloads:
    """Each is a private output folder in the cache, so "I printed this" still knows it after a restart."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._folder = user_folder("cache") / "downloads" / session.id
        self._tables = user_folder("data") / "tables" / session.id

    def prints(self) -> list[dict[str, Any]]:
        """The newest first."""
        return [note for note in self._notes() if note["kind"] == "print"]

    def make_sheets(self, printing: Mapping[str, Any], changed: bool) -> dict[str, Any]:
        with self._new_download() as (game, out):
            built = build(game, out=out, changed=changed, progress=self._advance, **printing)
            files = [path for path in built.files if path.suffix != ".json"]
            counts = f"{plural(built.pieces, 'piece')} on {plural(built.sheets, 'sheet')}"
            title = f"{'What changed' if changed else 'The whole game'}: {counts}"
            stem = f"{game.name}-changed" if changed else game.name
            return self._note(out, "print", title, built.folder, files, stem)

    def make_export(self, target: str, base_url: str) -> dict[str, Any]:
        with self._new_download() as (game, out):
            # A saved object with no web address names its pictures where they lie, so they must outlast the cache.
            lasting = self._tables if target == "tts" and not base_url else out
            made = export(game, target, out=lasting, base_url=base_url or None, progress=self._advance)
            folder = out / made.folder.relative_to(lasting)
            names = [path.relative_to(made.folder) for path in made.files if path.parent != made.folder / PICTURES]
            if lasting != out:
                for name in names:
                    (folder / name).parent.mkdir(parents=True, exist_ok=True)
                    shutil.copyfile(made.folder / name, folder / name)
            files, stem = [folder / name for name in names], f"{game.name}-{target}"
            note = self._note(out, f"export {target}", plural(len(files), "file"), folder, files, stem)
            return note | {"problems": problem_views(made.warnings), "left_out": made.left_out}

    def preflight(self, target: str) -> dict[str, Any]:
        game = self._session.whole.current().gallery.snapshot.game
        with ENGINE.long_turn():
            found = check(game, to=target)
        return {"problems": problem_views(found.problems), "left_out": found.left_out, "pieces": found.pieces}

    def printed(self, name: str, tab: str) -> str:
        """Records that download, and no other, whatever has been edited since."""
        note, path = self._find(name), self._session.path
        if note["kind"] != "print":
            raise error("only sheets can be recorded as printed")
        with ENGINE.long_turn(), self._session.undoable("the print record", [record_path(path)], tab):
            game = self._session.draft().game or path  # its mistakes do not stop a print from being recorded
            return " ".join(describe(mark_build_printed(game, self._folder / name)))

    def file(self, name: str, file: str) -> bytes | None:
        """One of its files, or the zip of them all."""
        note = self._find(name)
        folder = self._folder / name / note["folder"]
        if file != note["zip"]:
            return (folder / file).read_bytes() if file in note["files"] else None
        with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
            for member in note["files"]:
                archive.write(folder / member, member)
        return packed.getvalue()

    @contextmanager
    def _new_download(self) -> Iterator[tuple[Game, Path]]:
        game = self._session.whole.current().gallery.snapshot.game
        with ENGINE.long_turn():
            self._session.progress, out = 0.0, self._folder / f"{time.time_ns():x}"
            try:
                yield game, out
            except BaseException:
                shutil.rmtree(out, ignore_errors=True)
                raise
            finally:
                self._session.progress = None
            notes = self._notes()
            for kind in {note["kind"] for note in notes}:
                for note in [note for note in notes if note["kind"] == kind][_KEPT if kind == "print" else 1 :]:
                    shutil.rmtree(self._folder / note["name"], ignore_errors=True)

    def _advance(self, done: int, total: int) -> None:
        self._session.progress = done / max(total, 1)
        ENGINE.give_way()

    def _note(self, out: Path, kind: str, title: str, folder: Path, files: Sequence[Path], stem: str) -> dict[str, Any]:
        note = {"name": out.name, "kind": kind, "title": title, "time": time.time(), "zip": f"{safe_name(stem)}.zip"}
        note |= {
            "folder": folder.relative_to(out).as_posix(),
            "files": [f.relative_to(folder).as_posix() for f in files],
        }
        out.mkdir(parents=True, exist_ok=True)
        (out / _NOTE).write_text(json.dumps(note), "utf-8")
        return note

    def _notes(self) -> list[dict[str, Any]]:
        notes = []
        for path in sorted(self._folder.glob(f"*/{_NOTE}"), reverse=True):
            with suppress(OSError, ValueError):  # a cache may be emptied or damaged at any time
                notes.append(json.loads(path.read_bytes()))
        return notes

    def _find(self, name: str) -> dict[str, Any]:
        for note in self._notes():
            if note["name"] == name:
                return note
        raise error("that download is no longer kept", remedy="make it again")
