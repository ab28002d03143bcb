"""The languages that a game is being translated into."""

from collections.abc import Iterable

from cutsheet.definition.keys import key_of_twin
from cutsheet.definition.languages import is_twin, original_of, same_language
from cutsheet.definition.naming import column_name
from cutsheet.definition.yamltree import Map, Scalar, items_of
from cutsheet.game.model import Game, GameKeys


def languages_of(game: Game) -> list[str]:
    """Those that it is being translated into, each as it ends a twin's name: of its title, its release, its rows or
    a rulebook."""
    top = game.settings.written.entries
    twins = [name for name in top if key_of_twin(name, GameKeys.keys)]
    first_rows = (row.cells for component in game.components.values() for row in component.rows[:1])
    twins += [name for cells in first_rows for name in cells if is_twin(name, cells)]
    books = (each.settings for each in game.components.values() if each.kind.is_document)
    twins += [name for book in books for name in book.written.entries if key_of_twin(name, book.keys)]
    codes = [*(name.removeprefix(f"{original_of(name)}_") for name in twins), *_released(game), game.translation]
    own = game.own_language
    return list(dict.fromkeys(column_name(code) for code in codes if code and not same_language(code, own)))


def offered_languages(game: Game) -> list[str]:
    """The one that it is being edited in comes first."""
    own, others = game.own_language, languages_of(game)
    shown = game.translation if game.is_translated else own
    return [shown, *(code for code in (own, *others) if code != shown.lower().replace("-", "_") and code != shown)]


def told_language(game: Game, foreign: str) -> str:
    """What tells a print from the others: its `foreign` language, or the game's own. Empty if the game has only one."""
    return foreign or (game.own_language if languages_of(game) else "")


def _released(game: Game) -> Iterable[str]:
    release = game.settings.release
    listed = release.entries.get("languages") if isinstance(release, Map) else None
    return (
        [item.text for item in items_of(listed) if isinstance(item, Scalar) and "$" not in item.text] if listed else ()
    )
