"""The stats of a session's game. Nothing is counted until the Stats view asks, and then only what has changed."""

from contextlib import suppress
from pathlib import Path

from cutsheet.balance.component import ComponentStats
from cutsheet.balance.earlier import EarlierGame, at_revision, censuses_at
from cutsheet.changes import revision
from cutsheet.changes.baseline import LAST_PRINT, NamedCommit
from cutsheet.changes.record import language_of, read_record, record_path
from cutsheet.changes.release_files import released_here
from cutsheet.commands.stats import can_count, count_components, earlier_game
from cutsheet.core.diagnostics import GameError, Report, error
from cutsheet.editor.draft import Draft
from cutsheet.editor.languages import told_language
from cutsheet.editor.messages import Message
from cutsheet.game.counting.census import Census
from cutsheet.game.layout import GameLayout
from cutsheet.game.markings import MarkedFaces, MarkingFinder
from cutsheet.game.model import Game
from cutsheet.layout.face_cache import LayoutCache

_MOST_REVISIONS = 8


class Comparison(Message):
    """Something that the game can be compared with. Its `key` is as `--since` takes it."""

    key: str
    label: str
    is_revision: bool = False
    language: str = ""  # of a print, as `told_language` gives it


class Counting:
    """Hold a turn of the `ENGINE` to use it."""

    def __init__(self, layouts: LayoutCache) -> None:
        self._layouts = layouts  # an old print record is compared by how its pieces look
        self._faces: MarkedFaces = {}
        self._version = ""
        self._finder: MarkingFinder | None = None
        self._counted: dict[tuple[str, str], tuple[ComponentStats, EarlierGame | None]] = {}  # of that version
        self._revision: tuple[NamedCommit, dict[str, Census]] | None = None

    def finder(self, draft: Draft) -> MarkingFinder:
        """Raises GameError if the game cannot be loaded whole, since its numbers would then be wrong."""
        if draft.game is None or not can_count(draft.problems):
            raise error("the game has a mistake, so it cannot be counted", remedy="mend that first")
        if self._finder is None or self._version != draft.version:
            layout = GameLayout(draft.game, Report(), self._layouts)
            self._version, self._finder, self._counted = draft.version, MarkingFinder(layout, self._faces), {}
        return self._finder

    def component(self, draft: Draft, name: str, since: str) -> tuple[ComponentStats, EarlierGame | None]:
        finder = self.finder(draft)
        if (name, since) not in self._counted:
            earlier = self.earlier(finder, since, [name])
            self._counted[name, since] = count_components(finder, [name], earlier)[name], earlier
            draft.note_files()
        return self._counted[name, since]

    def earlier(self, finder: MarkingFinder, since: str, names: list[str]) -> EarlierGame | None:
        """A page may name only what it was offered, and so no file."""
        game = finder.layout.game
        if not since:
            return None
        if (chosen := next((each for each in comparisons(game) if each.key == since), None)) is None:
            raise error("that version is no longer there", remedy="choose another")
        if not (chosen.is_revision and (commit := revision.find_commit(game, since))):
            return earlier_game(finder, since, _folder(game), names)
        if self._revision is None or self._revision[0] != (commit, since):
            self._revision = NamedCommit(commit, since), censuses_at(game, NamedCommit(commit, since))
        return at_revision(game, *self._revision)


def comparisons(game: Game) -> list[Comparison]:
    found = {LAST_PRINT: _last_print(game)} if record_path(game.path).is_file() else {}
    for release in released_here(game, _folder(game)):
        found.setdefault(release.version, Comparison(release.version, f"Version {release.version}"))
    for name, subject in revision.latest_revisions(game, _MOST_REVISIONS).items():
        found.setdefault(name, Comparison(name, f"{subject} ({name})" if subject else f"Tag {name}", True))
    return list(found.values())


def _last_print(game: Game) -> Comparison:
    language = ""
    with suppress(GameError):  # a damaged record is told of when it is chosen
        language = told_language(game, language_of(read_record(game)))
    return Comparison(LAST_PRINT, "The last print", language=language)


def _folder(game: Game) -> Path:
    """Where `cutsheet release` writes, unless it is told otherwise."""
    return Path("build", game.name)
