"""The few lines that end a build: what to print, on how many sheets, and where the files are."""

from __future__ import annotations

import os
import shlex
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from cutsheet.changes.build_folder import Published
from cutsheet.changes.inventory import Inventory
from cutsheet.changes.print_settings import BACKS, COLOUR, Settings
from cutsheet.changes.snapshot import Snapshot
from cutsheet.commands.edition import Edition
from cutsheet.commands.reprint import as_flags
from cutsheet.commands.sheet_advice import advice, how_to_print
from cutsheet.core.diagnostics import GameError, format_list, plural, printable, readable_name, short_path
from cutsheet.game.locate import locate
from cutsheet.game.model import Game


def summarise(edition: Edition, folder: Path, published: Published, table: Inventory | None, recalled: Settings) -> str:
    """`table` is the print record, if the build has read it, and `recalled` are the settings that came from it."""
    run, written = edition.run, {readable_name(path.relative_to(folder).as_posix()) for path in published.paths}
    notes = {short_path(folder / name) + "/" * name.endswith("/"): note for name, note in _files(edition, written)}
    lines = [*edition.game.notes, *columns(notes)]
    if notes:
        lines.append(f"Made in {edition.options.ink} ink, {_language(edition.game)}.")
    if recalled and (run.pieces or run.rulebooks):
        lines.append(f"As it was printed before: {as_flags(recalled)}.")
    if run.baseline and run.baseline.is_record and not run.changes:
        lines += _still_lacking(run.baseline.inventory, run.snapshot)
    if edition.plan.sheets:
        lines += advice(edition.plan)
    if published.removed:
        lines.append(f"Removed from earlier builds: {format_list(grouped(published.removed))}.")
    if published.left:
        lines.append(f"Left from an earlier build, and not brought up to date: {format_list(published.left)}.")
    if run.baseline and table and table.stamp != run.baseline.inventory.stamp:
        lines.append(f"Your print record differs from {run.baseline.label}: for your own table, use --changed.")
    if edition.names:
        command = command_for("printed", edition.game, folder.parent)
        lines.append(f"Once it is on the table, run `{command}`. Then --changed prints only what has changed.")
    return "\n".join(map(printable, [_head(edition), *(f"  {line}" for line in lines)]))


def columns(notes: Mapping[str, str]) -> list[str]:
    return [f"{name:{max(map(len, notes))}}  {note}" for name, note in notes.items()]


def grouped(names: Iterable[str]) -> list[str]:
    """File names, with one entry for all those in a folder."""
    folders: dict[str, list[str]] = {}
    for name in names:
        folders.setdefault(name.partition("/")[0], []).append(name)
    return [f"{len(inside)} files in {top}/" if len(inside) > 1 else inside[0] for top, inside in folders.items()]


def command_for(verb: str, game: Game, out: Path) -> str:
    """A command that finds this game and its build from the working folder."""
    name = short_path(game.path)
    with suppress(GameError):
        name = game.name if locate(game.name) == game.path else name
    words = ["cutsheet", verb, name]
    words += [] if out.absolute() == Path("build").absolute() else ["--out", short_path(out)]
    return " ".join(f'"{word}"' if " " in word else word for word in words) if os.name == "nt" else shlex.join(words)


def _head(edition: Edition) -> str:
    game, run, plan = edition.game, edition.run, edition.plan
    if run.baseline and not run.changes:
        return f"{game.title}: nothing has changed since {run.baseline.label}, so there is nothing to print."
    if not plan.sheets:
        return f"{game.title}: no pieces to print"
    paper = plan.options.paper.title
    if "paper" not in plan.options.given and not plan.options.stock_sheet:
        paper += " (your locale's paper; --paper changes it)"
    pieces = plural(edition.pieces, "piece" if run.changes is None else "new or changed piece")
    return f"{game.title}: {pieces} on {plural(len(plan.sheets), 'sheet')} of {paper}"


def _still_lacking(table: Inventory, now: Snapshot) -> Iterator[str]:
    def printed_without(what: str) -> list[str]:
        return [name for each in table.prints if what in each.lacks for name in each.copies if name in now.by_hash]

    if any(now.by_hash[name].back for name in printed_without(BACKS)):
        yield "Some of it was printed without backs. To print those pieces whole, add --layout duplex."
    if printed_without(COLOUR):
        yield "Some of it was printed in low ink. To print that in colour, add --ink full."


def _language(game: Game) -> str:
    return f"with --language {game.translation}" if game.translation else "in the game's own language"


def _files(edition: Edition, written: set[str]) -> Iterator[tuple[str, str]]:
    for name in edition.sheets:
        yield name, how_to_print(edition.plan, name)
    for name, pages in edition.rulebook_pages.items():
        yield name, f"{plural(pages, 'page')}, on plain paper"
    for name in edition.naming.rulebooks.values():
        if name in written and name not in edition.rulebooks:
            yield name, "written again to match the game; there is no need to print it"
    if (guide := edition.naming.guide) in written:
        yield guide, "how to print, cut and assemble" + (", and what to throw away" if edition.run.changes else "")
    if edition.cuts:
        yield f"{edition.naming.stem}-cut/", "an SVG and a DXF cut file for each sheet"
