"""The names of a release's files."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from cutsheet.changes.print_run import rulebook_files
from cutsheet.changes.release_files import UPDATE, language_code
from cutsheet.core.output import safe_name
from cutsheet.game.kinds.rulebook import RULEBOOK
from cutsheet.game.model import Game
from cutsheet.impose.paper import Paper


class Offer(NamedTuple):
    """One edition, as the pages for players list it. `rulebooks` gives the pages in each of those files."""

    paper: Paper
    ink: str
    sheets: int
    sheet_files: tuple[str, ...]
    rulebooks: Mapping[str, int]
    guide: str | None


class UpdateLink(NamedTuple):
    """The earlier version that there is an update pack for, and the file that a player who has it should open."""

    since: str
    file: str


@dataclass(frozen=True)
class ReleaseNames:
    """Those of one language. An update pack has the same, within its own folder, but its sheets say `update`."""

    game: Game
    with_language: bool
    is_update: bool = False

    @property
    def of_update(self) -> ReleaseNames:
        return replace(self, is_update=True)

    def stem(self, paper: Paper, ink: str) -> str:
        return self._name(self._game, self._update, paper.name, _ink(ink))

    def guide(self, paper: Paper, ink: str) -> str:
        return f"guides/{self._name(self._update, 'guide', paper.name, _ink(ink))}.pdf"

    def rulebooks(self, paper: Paper, ink: str) -> dict[str, str]:
        """By component. A book with a page size of its own is the same for every paper."""
        names = {}
        for book, file in rulebook_files(self.game).items():
            size = "" if RULEBOOK.settings(self.game.components[book]).size else paper.name
            names[book] = f"rules/{self._name(self._game, file.removesuffix('.pdf'), size, _ink(ink))}.pdf"
        return names

    def page(self, stem: str, suffix: str = "pdf") -> str:
        """Of a file that serves every paper and ink."""
        return f"{self._name(stem)}.{suffix}"

    @property
    def _game(self) -> str:
        return safe_name(self.game.name, "game")

    @property
    def _update(self) -> str:
        return "update" if self.is_update else ""

    def _name(self, *words: str) -> str:
        return "-".join(filter(None, (*words, language_code(self.game) if self.with_language else "")))


def update_folder(since: str) -> str:
    return f"{UPDATE}{safe_name(since, 'earlier')}"


def _ink(ink: str) -> str:
    return "low-ink" if ink == "low" else ""
