"""The game in the language that a print is in."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

from cutsheet.changes.inventory import Inventory
from cutsheet.changes.snapshot import take_snapshot
from cutsheet.commands.prepare import check_the_rest, in_language, prepare
from cutsheet.commands.reprint import language_of
from cutsheet.core.diagnostics import Problem, error, quoted
from cutsheet.editor.engine import ENGINE
from cutsheet.editor.languages import offered_languages
from cutsheet.editor.views.gallery import PieceGallery
from cutsheet.game.model import Game


class Translation(NamedTuple):
    """Its `warnings` are those that the game does not have as it is edited."""

    gallery: PieceGallery
    warnings: tuple[Problem, ...] = ()


_made: WeakKeyDictionary[PieceGallery, dict[str, Translation]] = WeakKeyDictionary()


def check_offered(game: Game, code: str) -> None:
    if code and code not in offered_languages(game):
        raise error(f"the game is not translated into {quoted(code)}", remedy="choose a language from the list")


def language_on_table(game: Game, table: Inventory | None) -> str:
    """A table in another language is brought up to date in that one, as by `build --changed`."""
    return "" if game.translation else language_of(table)


def translated(gallery: PieceGallery, code: str) -> Translation:
    """With no `code` it is as it is edited. Raises `GameError`. Use it within a long turn."""
    game = gallery.snapshot.game
    if code in ("", offered_languages(game)[0]):
        return Translation(gallery)
    made = _made.setdefault(gallery, {})
    if code not in made:
        prepared = prepare(in_language(game, code), progress=ENGINE.give_way)
        check_the_rest(prepared)
        prepared.report.raise_errors()
        known = set(gallery.snapshot.layout.report.problems)
        warnings = tuple(problem for problem in prepared.report.problems if problem not in known)
        made[code] = Translation(PieceGallery(take_snapshot(prepared.layout, prepared.pieces)), warnings)
    return made[code]
