"""Prints a game: cut sheets, a guide to them, rulebooks and a manifest."""

from __future__ import annotations

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cutsheet.changes.builds import plan_run
from cutsheet.changes.downloaded import forget_download
from cutsheet.changes.folder import other_game, outdated_rulebooks, publish_build
from cutsheet.changes.prints import asked_for
from cutsheet.changes.record import read_record
from cutsheet.changes.snapshot import take_snapshot
from cutsheet.commands.edition import Edition, Progress
from cutsheet.commands.prepare import GameLike, check_the_rest, prepare
from cutsheet.commands.reprint import as_last_printed, printing_for
from cutsheet.commands.sheets import print_options
from cutsheet.commands.summary import summarise
from cutsheet.core.diagnostics import GameError, Problem, short_path

Distance = float | str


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


def build(
    game: GameLike,
    *,
    out: str | os.PathLike[str] = "build",
    paper: str | None = None,
    layout: str | None = None,
    flip: str | None = None,
    bleed: Distance | None = None,
    margin: Distance | None = None,
    offset: tuple[Distance, Distance] | None = None,
    printer: str | None = None,
    ink: str | None = None,
    only: Sequence[str] = (),
    changed: bool = False,
    since: str | os.PathLike[str] | None = None,
    copies: int = 1,
    hexes: str | None = None,
    dice: str | None = None,
    sticker_size: Distance | None = None,
    tray: str | None = None,
    cut_files: bool = False,
    registration: bool = False,
    pack: str | None = None,
    marks: str | None = None,
    marks_on: str | None = None,
    mark_gap: Distance | None = None,
    mark_length: Distance | None = None,
    slots: str | os.PathLike[str] | None = None,
    progress: Progress | None = None,
) -> Build:
    """Check a game and write its print files to `out/<game>/`, or raise `GameError` and leave that folder as it was.

    The options are those of `cutsheet build`, and None is an option that is not given. A length is text with a unit,
    or a number of millimetres. `progress` is called with the work done and the total.
    """
    given: dict[str, Any] = {
        "printer": printer,
        "paper": paper,
        "layout": layout,
        "flip": flip,
        "bleed": bleed,
        "margin": margin,
        "offset": offset,
        "copies": copies,
        "hexes": hexes,
        "dice": dice,
        "sticker_size": sticker_size,
        "tray": tray,
        "cut_files": cut_files,
        "registration": registration,
        "pack": pack,
        "marks": marks,
        "marks_on": marks_on,
        "mark_gap": mark_gap,
        "mark_length": mark_length,
        "slots": slots,
    }
    print_options(**given)  # a wrong option is told before any work is done
    given["ink"] = ink
    advance = progress or (lambda done, total: None)
    game = as_last_printed(game) if changed and since is None else game
    prepared = prepare(game, only, lambda done, total: advance(done, 2 * total))  # writing is the other half
    check_the_rest(prepared)
    game, report, folder = prepared.game, prepared.report, Path(out) / prepared.game.name
    names = [component.name for component in prepared.components] if only else []
    run = plan_run(take_snapshot(prepared.layout, prepared.pieces, names), changed, since, folder, asked_for(given))
    printing = printing_for(run, given)
    edition = Edition(prepared.layout, run, printing.options, printing.ink, folder=folder)
    report.add(*edition.plan.warnings)
    if other := other_game(folder, game.path):
        message = f"this replaces the build of {short_path(other)} in {short_path(folder)}"
        report.warn(message, remedy="to keep both, rename one of the games or give each its own --out")

    table = None
    if only or run.baseline:
        with suppress(GameError):  # a damaged record stops `printed`, but not a build that does not compare with it
            table = read_record(game.path)
    printout = run.printout(table, printing.kept, copies)
    settings = {**edition.settings, "printer": printing.kept.get("printer")}
    with edition.files(lambda done, total: advance(total + done, 2 * total)) as files:
        for book in outdated_rulebooks(folder, run.snapshot):  # even if the table has the right one
            if book in run.snapshot.inventory.rulebooks:
                files[edition.naming.rulebooks[book]] = edition.rulebook(book).pdf
        published = publish_build(folder, run, printout, files, edition.plan, settings)
    forget_download(game.path)
    paper_is_default = not (paper or printing.options.stock_sheet or "paper" in printing.recalled)
    summary = summarise(edition, folder, published, table, printing.recalled, paper_is_default)
    return Build(folder, tuple(published.paths), edition.pieces, len(edition.plan.sheets), report.problems, summary)
