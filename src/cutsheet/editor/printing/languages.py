"""The game in the language that a print is in."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

from cutsheet.changes.inventory import Inventory
from cutsheet.changes.record import language_of
from cutsheet.changes.snapshot import take_snapshot
from cutsheet.commands.prepare import Progress, check_the_rest, in_language, prepare
from cutsheet.core.diagnostics import Problem, error, quoted
from cutsheet.definition.naming import column_name
from cutsheet.editor.engine import ENGINE
from cutsheet.editor.languages import offered_languages
from cutsheet.editor.views.gallery import PieceGallery
from cutsheet.game.model import Game
from cutsheet.layout.face_cache import LayoutCache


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


def translated(
    gallery: PieceGallery, code: str, layouts: LayoutCache | None = None, pause: Progress = ENGINE.give_way
) -> Translation:
    """With no `code` it is as it is edited. `layouts` are that language's own. Raises `GameError`. Use it within a
    long turn."""
    game, only = gallery.snapshot.game, sorted(gallery.snapshot.only)
    if column_name(code) in ("", column_name(offered_languages(game)[0])):
        return Translation(gallery)
    made = _made.setdefault(gallery, {})
    if code not in made:
        prepared = prepare(in_language(game, code), only, pause, layouts)
        if not only:
            check_the_rest(prepared)
            if layouts:
                layouts.finish_version()
        prepared.report.raise_errors()
        known = set(gallery.snapshot.layout.report.problems)
        warnings = tuple(problem for problem in prepared.report.problems if problem not in known)
        made[code] = Translation(PieceGallery(take_snapshot(prepared.layout, prepared.pieces, only)), warnings)
    return made[code]
