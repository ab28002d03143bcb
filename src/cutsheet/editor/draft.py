"""A game as its files are now, mistakes and all, with the text of those files."""

from __future__ import annotations

import hashlib
import time
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from cutsheet.changes.record import record_path
from cutsheet.commands.prepare import PartlyLoaded
from cutsheet.core.diagnostics import GameError, Report, error, short_path
from cutsheet.core.encoding import decode_text, encode_like
from cutsheet.definition.sources import Source, TextRange
from cutsheet.editor.preview.engine import reporting_faults
from cutsheet.editor.preview.watch import Sources, files_behind
from cutsheet.editor.splice.csv_text import CsvText
from cutsheet.editor.splice.yaml_syntax import Steps, inline
from cutsheet.editor.splice.yaml_text import YamlText
from cutsheet.editor.store import TEXT_SUFFIXES, Rewrite, Stale, read_file
from cutsheet.game.model import Game


class Draft:
    """`game` is None if nothing could be loaded. The files of an `earlier` draft are then watched still."""

    def __init__(self, path: Path, load: Callable[[Path], Game], earlier: Draft | None = None) -> None:
        self.path = path
        self.game: Game | None = None
        self.contents: dict[Path, bytes] = {}  # of the text files that it has read
        self._began = time.time_ns()
        report = Report()
        with reporting_faults(report):
            try:
                self.game = load(path)
            except PartlyLoaded as failure:
                self.game = failure.game
        self.problems = self.game.warnings if self.game else report.problems
        self._watched = {record_path(path), *(problem.pos.file for problem in self.problems if problem.pos)}
        self._watched |= set(earlier.sources.files if earlier and not self.game else ())
        self.sources: Sources = Sources(path, (), self._began)
        self.note_files()

    def note_files(self) -> None:
        """Call after layout, which reads templates and pictures as it needs them."""
        files = self._watched | (files_behind(self.game) if self.game else set())
        if not files.issubset(self.sources.files):
            read = self.game.workspace.files_read if self.game else set()
            for path in read - self.contents.keys():
                if path.suffix.lower() in TEXT_SUFFIXES and path.is_file():
                    self.contents[path] = read_file(path) or b""
            self.sources = Sources(self.path, files, self._began)

    def is_stale(self, touched: Collection[Path] = ()) -> bool:
        """Text files are compared by content, so the event that follows the editor's own save is no news."""
        contents = {path.resolve(): content for path, content in dict(self.contents).items()}
        return self.sources.changed([path for path in touched if path not in contents]) or any(
            read_file(path) != contents[path] for path in touched if path in contents
        )

    def require_seen(self, seen: Mapping[str, str]) -> None:
        """Raises Stale if a page has seen another version of one of its files."""
        digests = self.digests
        for path in self.contents:
            if seen.get(name := short_path(path), digests[name]) != digests[name]:
                raise Stale(path)

    @property
    def text_files(self) -> list[Path]:
        return [path.resolve() for path in self.contents]

    @property
    def digests(self) -> dict[str, str]:
        """A page sends these back with each edit, to show which version of each file it has seen."""
        return {short_path(path): hashlib.sha256(data).hexdigest()[:16] for path, data in self.contents.items()}


class OpenFiles:
    """A draft's files, opened for reading and for one edit. Nothing is written until `rewrites` are stored."""

    def __init__(self, draft: Draft) -> None:
        self._contents = draft.contents
        self._opened: dict[Path, YamlText | CsvText] = {}
        self._replaced: dict[Path, str] = {}
        self.added: dict[Path, bytes] = {}
        self.leading: set[Path] = set()  # the templates that lead to the nodes which were edited

    def text(self, path: Path) -> str:
        if path not in self._contents:
            raise error(f"the editor cannot change {short_path(path)}", remedy="save it as YAML or CSV")
        return decode_text(self._contents[path], path)

    def replace(self, path: Path, text: str) -> None:
        self._replaced[path] = text

    def yaml(self, path: Path) -> YamlText:
        if not isinstance(opened := self._opened.get(path), YamlText):
            opened = self._opened[path] = YamlText(self.text(path), path)
        return opened

    def csv(self, path: Path) -> CsvText:
        if not isinstance(opened := self._opened.get(path), CsvText):
            opened = self._opened[path] = CsvText(self.text(path), path)
        return opened

    def find(self, source: Source) -> tuple[YamlText, Steps]:
        """The file that a value is written in, and the way to it."""
        if isinstance(source.place, TextRange):
            file = self.yaml(source.place.start.file)
            if (steps := file.locate(source.place.start)) is not None:
                return file, steps
        if any(step.kind == "override" for step in source.via):
            raise error("this value is given by --set", remedy="start the editor without it")
        remedy = "to change it, start a game with a YAML file: choose New game"
        raise error("no YAML file holds this, as the game is only a spreadsheet or pictures", remedy=remedy)

    def spelling(self, source: Source) -> str:
        """A value as a user would type it into a box."""
        file, steps = self.find(source)
        return spelling(file.at(steps).data)

    def data(self, source: Source) -> Any:
        """A value as dicts, lists and text, or None if no file holds it."""
        with suppress(GameError):
            file, steps = self.find(source)
            return file.at(steps).data
        return None

    def rewrites(self) -> dict[Path, Rewrite]:
        files = {path: Rewrite(None, content) for path, content in self.added.items()}
        for path, text in ({path: file.text for path, file in self._opened.items()} | self._replaced).items():
            if text != self.text(path):
                files[path] = Rewrite(self._contents[path], encode_like(text, self._contents[path], path))
        return files


def spelling(data: Any) -> str:
    return str(data) if isinstance(data, str) else inline(data)
