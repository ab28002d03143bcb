"""Which print settings a run has, and which of them the print record keeps. `build` and the preview share this."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from cutsheet.changes.builds import PrintRun
from cutsheet.changes.inputs import LANGUAGE
from cutsheet.changes.inventory import Inventory
from cutsheet.changes.prints import KEPT, Settings, overruled
from cutsheet.changes.record import read_record, record_path
from cutsheet.commands.prepare import GameLike, in_language, load
from cutsheet.commands.sheets import print_options
from cutsheet.core.diagnostics import GameError, Pos, error, format_list
from cutsheet.core.output import path_from
from cutsheet.game.model import Game
from cutsheet.impose.options import PrintOptions

_NAMED_SLOTS = (None, "auto", "fixed")


class Printing(NamedTuple):
    """`kept` is for the print record, and `recalled` is what came from there."""

    options: PrintOptions
    ink: str
    kept: Settings
    recalled: Settings


def in_language_of(game: GameLike, table: Inventory | None) -> Game:
    """The game in the language that is on the table, unless it was asked for in one."""
    game = game if isinstance(game, Game) else load(game)
    codes = {table.inputs.get(entry.component, {}).get(LANGUAGE, "") for entry in table.pieces} if table else set()
    if len(codes) == 1 and (code := codes.pop()) and not game.translation:
        with suppress(GameError):  # a language that the game no longer has
            return in_language(game, code)
    return game


def as_last_printed(game: GameLike) -> Game:
    game = game if isinstance(game, Game) else load(game)
    return in_language_of(game, read_record(game.path))


def printing_for(run: PrintRun, given: Settings) -> Printing:
    """`given` holds keywords of `build`, with None for what the user has not said."""
    record = record_path(run.snapshot.game.path)
    recalled = overruled(run.settings_to_repeat(), given)
    settings = recalled | {name: value for name, value in given.items() if value is not None}
    if recalled.get("slots") not in _NAMED_SLOTS:
        settings["slots"] = record.parent / recalled["slots"]
    ink = settings.pop("ink", "full")
    try:
        options = print_options(**settings)
    except GameError as failure:
        if not recalled:
            raise
        message = f"the last print had {as_flags(recalled)}, but {failure.problems[0].message}"
        remedy = "give the option anew to overrule it; `--printer none` and `--slots auto` turn those two off"
        raise error(message, Pos(record), remedy) from None

    kept = {"paper": options.paper.name, "layout": options.layout, "ink": ink}
    facts = options.as_json() | {"printer": settings.get("printer")}
    if settings.get("slots") not in _NAMED_SLOTS:
        facts["slots"] = path_from(record.parent, Path(os.fspath(settings["slots"])))
    return Printing(options, ink, kept | {n: facts[n] for n in KEPT if n in settings and n not in kept}, recalled)


def as_flags(settings: Settings) -> str:
    return format_list(f"--{name.replace('_', '-')} {_as_typed(value)}" for name, value in settings.items())


def _as_typed(value: Any) -> str:
    if isinstance(value, list):
        return ",".join(map(_as_typed, value))
    return value if isinstance(value, str) else f"{value:g}mm"
