"""A game as its files are now, mistakes and all. It is loaded once for the canvas, the gallery and the downloads."""

from __future__ import annotations

import secrets
import time
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from cutsheet.changes.record import record_path
from cutsheet.core.diagnostics import Problem, Report
from cutsheet.editor.engine import reporting_faults
from cutsheet.editor.store import read_file
from cutsheet.editor.watch import Sources, files_behind
from cutsheet.game.load import load_game
from cutsheet.game.model import Game
from cutsheet.tables.memory import TableMemory


class LoadOptions(NamedTuple):
    """The keywords of `cutsheet.load`."""

    overrides: Mapping[str, object] = {}
    language: str = ""
    allow: Sequence[Path] = ()


class Draft:
    """`game` is None if nothing could be loaded. The files of an `earlier` draft are then watched still.

    `unsaved` contents stand in for those on the disk.
    """

    def __init__(
        self, path: Path, options: LoadOptions, earlier: Draft | None = None, unsaved: Mapping[Path, bytes] = {}
    ) -> None:
        self.path, self.options, self.version = path, options, secrets.token_hex(6)
        self.game: Game | None = None
        self.contents = dict(unsaved)  # with each text file as the game has read it
        self.memory: TableMemory = TableMemory(earlier.memory if earlier else None)
        began = time.time_ns()
        report = Report()
        with reporting_faults(report):
            loaded = load_game(path, report, *options, held=self.contents, memory=self.memory)
            self.game = replace(loaded, warnings=report.problems)
        self.problems = report.problems
        self.sources: Sources = Sources(path, began)
        self.sources.add({record_path(path), *(earlier.sources.files if earlier and not self.game else ())})
        self.note_files(self.problems)

    def note_files(self, problems: Collection[Problem] = ()) -> None:
        """Call after layout, which reads templates and pictures as it needs them."""
        blamed = {problem.pos.file for problem in problems if problem.pos}
        self.sources.add(blamed | (files_behind(self.game) if self.game else set()))

    def is_stale(self, touched: Collection[Path] = (), most: int | None = None) -> bool:
        """Text files are compared by content, so the event that follows the editor's own save is no news. Of the
        others, it looks at the `most` that were needed first."""
        contents = {path.resolve(): content for path, content in dict(self.contents).items()} if touched else {}
        return self.sources.changed([path for path in touched if path not in contents], most) or any(
            read_file(path) != contents[path] for path in touched if path in contents
        )

    @property
    def text_files(self) -> list[Path]:
        return [path.resolve() for path in list(self.contents)]
