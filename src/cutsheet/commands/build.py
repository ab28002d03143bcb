"""Prints a game: cut sheets, a guide to them, rulebooks and a manifest."""

from __future__ import annotations

import functools
import inspect
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import ParamSpec

from cutsheet.changes.baseline import LAST_PRINT, find_baseline, record_baseline
from cutsheet.changes.build_folder import other_game, outdated_rulebooks, publish_build
from cutsheet.changes.inputs import foreign_language
from cutsheet.changes.inventory import Inventory, asked_for
from cutsheet.changes.print_run import PrintRun, plan_reprint, plan_run
from cutsheet.changes.record import forget_download, last_table, read_tables, table_for, table_in
from cutsheet.changes.snapshot import take_snapshot
from cutsheet.commands.edition import Edition
from cutsheet.commands.prepare import GameLike, Prepared, Progress, as_game, check_has_home, check_the_rest, prepare
from cutsheet.commands.reprint import as_compared, in_language_of, printing_for
from cutsheet.commands.summary import summarise
from cutsheet.core.diagnostics import GameError, Problem, short_path
from cutsheet.game.kinds.kind import HOME
from cutsheet.impose.options import OPTIONS, PrintOptions

_Parameters = ParamSpec("_Parameters")


@dataclass(frozen=True)
class Build:
    """What `build` wrote: the `files`, in `folder`. `pieces` and `sheets` count what is to be printed, and
    `summary` says so in words."""

    folder: Path
    files: tuple[Path, ...]
    pieces: int
    sheets: int
    warnings: tuple[Problem, ...]
    summary: str


@dataclass(frozen=True, eq=False)
class _Arguments(PrintOptions):
    """The parameters of `build`: these, and every print option."""

    game: GameLike
    _: KW_ONLY
    out: str | os.PathLike[str] = "build"
    only: Sequence[str] = ()
    changed: bool = False
    since: str | os.PathLike[str] | None = None
    progress: Progress | None = None


def _called_like(
    gather: Callable[_Parameters, _Arguments],
) -> Callable[[Callable[[_Arguments], Build]], Callable[_Parameters, Build]]:
    """Gives a function the parameters of that class, for callers, type checkers and `help` alike."""
    parameters = [
        each.replace(annotation=f"{OPTIONS[name].takes} | None") if name in OPTIONS else each
        for name, each in inspect.signature(gather).parameters.items()
    ]

    def decorate(function: Callable[[_Arguments], Build]) -> Callable[_Parameters, Build]:
        @functools.wraps(function)
        def call(*args: _Parameters.args, **keywords: _Parameters.kwargs) -> Build:
            return function(gather(*args, **keywords))

        vars(gather)["__init__"].__qualname__ = function.__name__  # which Python names when a keyword is wrong
        vars(call)["__signature__"] = inspect.Signature(parameters, return_annotation="Build")
        return call

    return decorate


@_called_like(_Arguments)
def build(asked: _Arguments) -> Build:
    """Check a game and write its print files to `out/<game>/`, or raise `GameError` and leave that folder as it was.

    The options are those of `cutsheet build`, and None is an option that is not given. A length is text with a unit,
    or a number of millimetres. `progress` is called with the work done and the total.
    """
    game = as_game(asked.game)
    table = None
    if asked.since == LAST_PRINT or (asked.changed and asked.since is None):
        tables = read_tables(game)
        game = in_language_of(game, last_table(tables))
        table = table_for(game, tables)
    elif asked.only or asked.since is not None:
        if asked.since is not None:
            game = as_compared(game, asked.since)
        with suppress(GameError):  # a damaged record stops `printed`, but not a build that does not compare with it
            table = table_in(read_tables(game), foreign_language(game))

    advance = asked.progress or (lambda done, total: None)
    # Writing is the other half of the progress.
    prepared = prepare(game, asked.only, lambda done, total: advance(done, 2 * total), output=HOME)
    check_the_rest(prepared)
    if not (asked.only or asked.changed or asked.since is not None):
        with prepared.report.catching():
            check_has_home(game)
    report, folder = prepared.report, Path(asked.out) / game.name
    run = _run(asked, prepared, table, folder)
    options, kept, recalled = printing_for(run, asked)
    edition = Edition(run, options, folder=folder)
    report.add(*edition.warnings)
    if other := other_game(folder, game.path):
        message = f"this replaces the build of {short_path(other)} in {short_path(folder)}"
        report.warn(message, remedy="to keep both, rename one of the games or give each its own --out")

    update = edition.run.record_update(table, kept, edition.plan)
    settings = {**edition.settings, "printer": kept.get("printer")}
    with edition.files(lambda done, total: advance(total + done, 2 * total)) as files:
        for book in outdated_rulebooks(folder, run.snapshot):  # even if the table has the right one
            if book in run.snapshot.inventory.rulebooks:
                files[edition.naming.rulebooks[book]] = edition.rulebook(book).pdf
        published = publish_build(folder, edition.run, update, files, edition.plan, settings, edition.pads)
    forget_download(game.path)
    summary = summarise(edition, folder, published, table, recalled)
    return Build(folder, tuple(published.paths), edition.pieces, len(edition.plan.sheets), report.problems, summary)


def _run(asked: _Arguments, prepared: Prepared, table: Inventory | None, folder: Path) -> PrintRun:
    """Everything, or only what the print record or `since` lacks."""
    only = [component.name for component in prepared.components] if asked.only else []
    now = take_snapshot(prepared.layout, prepared.pieces, only)
    if asked.since is not None:
        return plan_reprint(now, find_baseline(now, asked.since, folder), asked_for(asked.given))
    if asked.changed:
        return plan_reprint(now, record_baseline(now.game, table), asked_for(asked.given))
    return plan_run(now)
