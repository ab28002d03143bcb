"""Prints a game: cut sheets, a guide to them, rulebooks and a manifest."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from cutsheet.changes.builds import Run, plan_run, rulebook_files, sheets_stem
from cutsheet.changes.snapshot import take_snapshot
from cutsheet.diagnostics import Problem
from cutsheet.documents.guide import make_guide
from cutsheet.impose.cutfiles import cut_files as svg_cut_files
from cutsheet.impose.options import PrintOptions
from cutsheet.impose.pages import print_files
from cutsheet.jobs.prepare import GameLike, Prepared, check_the_rest, prepare
from cutsheet.jobs.sheets import plan_sheets, print_options
from cutsheet.jobs.summary import summarise
from cutsheet.render.pdf import write_pdf

Distance = float | str
Progress = Callable[[int, int], None]
T = TypeVar("T")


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
    layout: str = "duplex",
    flip: str | None = None,
    bleed: Distance | None = None,
    margin: Distance | None = None,
    offset: tuple[Distance, Distance] | None = None,
    printer: str | None = None,
    ink: str = "full",
    only: Sequence[str] = (),
    changed: bool = False,
    since: str | os.PathLike[str] | None = None,
    copies: int = 1,
    hexes: str = "straight",
    dice: str = "nets",
    sticker_size: Distance | None = None,
    tray: str = "face-down",
    cut_files: bool = False,
    registration: bool = False,
    progress: Progress | None = None,
) -> Build:
    """Check a game and write its print files to `out/<game>/`, or raise `GameError` and leave that folder as it was.

    The options are those of `cutsheet build`. A length is text with a unit, or a number of millimetres. `progress`
    is called with the work done and the total.
    """
    options = print_options(
        printer,
        paper=paper,
        layout=layout,
        flip=flip,
        bleed=bleed,
        margin=margin,
        offset=offset,
        copies=copies,
        hexes=hexes,
        dice=dice,
        sticker_size=sticker_size,
        tray=tray,
        registration=registration,
    )
    progress = progress or (lambda done, total: None)
    prepared = prepare(game, only, lambda done, total: progress(done, 2 * total))  # writing is the other half
    check_the_rest(prepared)
    game = prepared.game
    names = [component.name for component in prepared.components] if only else []
    run = plan_run(take_snapshot(prepared.layout, prepared.pieces, names), changed, since)
    plan = plan_sheets(run.pieces, options, ink)
    stem = sheets_stem(game, options.paper.name, reprint=run.changes is not None)
    sheets = {f"{stem}{file.suffix}.pdf": file for file in print_files(plan, game.title, game.theme.label_font)}
    books = _rulebooks(prepared, run, options, ink)
    prepared.report.raise_errors()

    folder = Path(out) / game.name
    files = {name: write_pdf(_watched(file.pages, progress), game.title, file.duplex) for name, file in sheets.items()}
    files |= {name: pdf for name, (pdf, _) in books.items()}
    pages = {name: count for name, (_, count) in books.items()}
    cuts = {f"{stem}-cut/{name}": svg for name, svg in svg_cut_files(plan).items()} if cut_files or registration else {}
    if sheets or run.changes:
        old = None
        if run.changes is not None:
            from cutsheet.changes.discards import discards

            old = discards(run, folder)
        files["guide.pdf"] = make_guide(game, plan, sheets, rulebooks=pages, cut_files=list(cuts), discard=old)
    files |= cuts
    used = {**options.as_json(), "ink": ink, "printer": printer, "language": game.language or None}
    paths = run.publish(folder, files.items(), options.paper.name, used, plan.as_json())
    count = sum(piece.count for piece in run.pieces) * copies
    summary = summarise(game, run, plan, count, folder, list(files), pages, paper_is_default=not paper)
    return Build(folder, tuple(paths), count, len(plan.sheets), prepared.report.problems, summary)


def _watched(pages: Sequence[T], progress: Progress) -> Iterator[T]:
    for done, page in enumerate(pages, 1):
        yield page
        progress(len(pages) + done, 2 * len(pages))


def _rulebooks(prepared: Prepared, run: Run, options: PrintOptions, ink: str) -> dict[str, tuple[bytes, int]]:
    """Each one's PDF and number of pages, by file name."""
    books, paper = {}, (options.paper.width, options.paper.height)
    for name, file in rulebook_files(prepared.game).items():
        if name in run.rulebooks:
            from cutsheet.documents.rulebook import make_rulebook

            made = make_rulebook(prepared.layout, prepared.game.components[name], paper, low_ink=ink == "low")
            books[file] = made.pdf, made.pages
    return books
