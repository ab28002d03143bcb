"""What has rows: a component, which goes by its name, or one of the game's tables, which goes by `tables/NAME`."""

from collections.abc import Sequence

from cutsheet.definition.lookup import TABLES
from cutsheet.definition.yamltree import Node, entries_of
from cutsheet.game.model import Game
from cutsheet.tables.data import Row

_PREFIX = f"{TABLES}/"  # no component's name has a slash, which parts it from a piece's id


def table_owner(table: str) -> str:
    return _PREFIX + table


def table_in(owner: str) -> str:
    """Empty for a component."""
    return owner.removeprefix(_PREFIX) if owner.startswith(_PREFIX) else ""


def owner_name(owner: str) -> str:
    """For a sentence."""
    return f"the table {table}" if (table := table_in(owner)) else owner


def owners(game: Game) -> list[str]:
    """With the components that could not be loaded."""
    return [*entries_of(game.settings.components), *map(table_owner, game.tables)]


def rows_of(game: Game, owner: str) -> Sequence[Row]:
    return game.components[owner].rows if owner in game.components else game.tables.get(table_in(owner), ())


def written_data(game: Game, owner: str) -> Node | None:
    """Its `data`."""
    if table := table_in(owner):
        return entries_of(game.settings.tables).get(table)
    return entries_of(entries_of(game.settings.components).get(owner)).get("data")
