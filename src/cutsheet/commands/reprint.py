"""Which print settings a run has, and which of them the print record keeps. `build` and the preview share this."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from cutsheet.changes.baseline import LAST_PRINT, named_file
from cutsheet.changes.inventory import Inventory, Settings
from cutsheet.changes.print_run import PrintRun
from cutsheet.changes.record import language_of, last_table, read_tables, record_path
from cutsheet.changes.release_files import is_release
from cutsheet.commands.prepare import GameLike, as_game, in_language
from cutsheet.core.diagnostics import GameError, Pos, error, format_list
from cutsheet.core.output import path_from
from cutsheet.game.model import Game
from cutsheet.impose.options import KEPT, PrintOptions


class Printing(NamedTuple):
    """`kept` is for the print record, and `recalled` is what came from there."""

    options: PrintOptions
    kept: Settings
    recalled: Settings


def in_language_of(game: GameLike, table: Inventory | None) -> Game:
    """The game in the language that is on the table, unless it was asked for in one."""
    game = as_game(game)
    if (code := language_of(table)) and not game.translation:
        with suppress(GameError):  # a language that the game no longer has
            return in_language(game, code)
    return game


def as_compared(game: GameLike, since: str | os.PathLike[str] | None) -> Game:
    """In the language of the last print, or of what `since` names, unless it was asked for in one."""
    game = as_game(game)
    if game.translation:
        return game
    if since is None or since == LAST_PRINT:
        return in_language_of(game, last_table(read_tables(game)))
    stored = None if is_release(path := Path(since)) else named_file(game, path)
    return in_language_of(game, stored.inventory if stored else None)


def printing_for(run: PrintRun, asked: PrintOptions) -> Printing:
    """A reprint is made as the last print was, but for what the user has `asked`."""
    game, recalled = run.snapshot.game, _still_holding(run.settings_to_repeat(), asked)
    options = recalling(game, recalled, asked, run.baseline.file if run.baseline else None) if recalled else asked
    kept = {name: options.stored(name) for name, option in KEPT.items() if option.kept == "always"}
    kept |= {name: options.stored(name) for name in KEPT if name in options.given}
    if options.stock_sheet:
        kept["slots"] = path_from(record_path(game.path).parent, options.stock_sheet.pos.file)
    return Printing(options, kept, recalled)


def recalling(game: Game, recalled: Settings, asked: PrintOptions, record: Path | None = None) -> PrintOptions:
    """Settings from that print record, or the game's own, with those that are `asked` for on top."""
    record = record or record_path(game.path)
    files = {
        name: record.parent / str(value)
        for name, value in recalled.items()
        if KEPT[name].names_file and value not in KEPT[name].choices
    }
    given: dict[str, Any] = {**recalled, **files, **asked.given}
    try:
        return PrintOptions(**given)
    except GameError as failure:
        message = f"the last print had {as_flags(recalled)}, but {failure.problems[0].message}"
        remedy = "give the option anew to overrule it; `--printer none` and `--slots auto` turn those two off"
        raise error(message, Pos(record), remedy) from None


def _still_holding(recorded: Settings, asked: PrintOptions) -> dict[str, Any]:
    """The recorded settings that the user has not overruled. Another printer, for one, has its own flip and offset."""
    changed = {name for name in asked.given if asked.stored(name) != recorded.get(name)}
    overruled = {*asked.given, *(name for name, option in KEPT.items() if option.kept_with in changed)}
    if asked.stock_sheet:  # which states its paper
        overruled.add("paper")
    return {name: value for name, value in recorded.items() if name not in overruled}


def as_flags(settings: Settings) -> str:
    return format_list(f"{KEPT[name].flag} {KEPT[name].as_typed(value)}" for name, value in settings.items())
