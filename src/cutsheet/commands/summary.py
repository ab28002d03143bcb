"""The few lines that end a build: what to print, on how many sheets, and where the files are."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from cutsheet.changes.build_folder import Published
from cutsheet.changes.inventory import BACKS, COLOUR, Inventory, Settings
from cutsheet.changes.snapshot import Snapshot
from cutsheet.commands.edition import Edition
from cutsheet.commands.reprint import as_flags
from cutsheet.core.diagnostics import GameError, format_list, plural, printable, readable_name, short_path
from cutsheet.core.grouping import group_by
from cutsheet.core.shell import command_line
from cutsheet.core.units import format_mm, format_size
from cutsheet.documents.guide.pads import is_mounted, printed_on
from cutsheet.documents.guide.print_job import PrintJob, page_ranges, sheet_names, sheets_for_rules
from cutsheet.game.kinds.kind import HOME
from cutsheet.game.locate import locate
from cutsheet.game.model import Game
from cutsheet.impose.imposition import Plan
from cutsheet.impose.options import PrintOptions


def summarise(edition: Edition, folder: Path, published: Published, table: Inventory | None, recalled: Settings) -> str:
    """`table` is the print record, if the build has read it, and `recalled` are the settings that came from it."""
    run, written = edition.run, {readable_name(path.relative_to(folder).as_posix()) for path in published.paths}
    notes = {short_path(folder / name): note for name, note in _files(edition, written)}
    if edition.cuts:
        notes[f"{short_path(folder / edition.naming.stem)}-cut/"] = "an SVG and a DXF cut file for each sheet"
    lines = [*edition.game.notes, *columns(notes)]
    if notes:
        lines.append(f"Made in {edition.options.ink} ink, {_language(edition.game)}.")
    if recalled and (run.pieces or run.rulebooks):
        lines.append(f"As it was printed before: {as_flags(recalled)}.")
    if run.baseline and run.baseline.is_record and not run.changes:
        lines += _still_lacking(run.baseline.inventory, run.snapshot)
    lines += edition.board_notes
    lines += [
        f"Use thin card, or give {each.box} a larger `{each.key}`: two layers may not go in."
        for each in edition.tight_boxes
    ]
    if edition.plan.sheets:
        lines += advice(edition.plan, edition.pads.values(), edition.rulebook_pages.values())
    lines += left_out_at_home(edition.game, run.snapshot.only)
    if published.removed:
        lines.append(f"Removed from earlier builds: {format_list(grouped(published.removed))}.")
    if published.left:
        lines.append(f"Left from an earlier build, and not brought up to date: {format_list(published.left)}.")
    if run.baseline and table and table.stamp != run.baseline.inventory.stamp:
        lines.append(f"Your print record differs from {run.baseline.label}: for your own table, use --changed.")
    if edition.names:
        command = _command_for("printed", edition.game, folder.parent)
        lines.append(f"Once it is on the table, run `{command}`. Then --changed prints only what has changed.")
    return "\n".join(map(printable, [_head(edition), *(f"  {line}" for line in lines)]))


def left_out_at_home(game: Game, only: Collection[str] = ()) -> list[str]:
    """What the game does not print at home, unless it is asked for by name."""
    away = [name for name, component in game.components.items() if HOME not in component.outputs]
    if only:
        asked = [name for name in away if name in only]
        return [f"Built {format_list(asked)} as you asked, though `outputs` does not list `home`."] if asked else []
    return [f"Left out {format_list(away)}: `outputs` does not list `home`.", *_boxes_without(game)] if away else []


def _boxes_without(game: Game) -> Iterator[str]:
    for box in game.components.values():
        if box.kind.is_packaging and box.copies and box.is_for(HOME):
            from cutsheet.game.kinds.holding.held import without_room

            if names := without_room(box, game.components):
                yield f"So {box.name} has no room for {format_list(names)}. To make room, give it `outputs: [home]`."


def columns(notes: Mapping[str, str]) -> list[str]:
    return [f"{name:{max(map(len, notes))}}  {note}" for name, note in notes.items()]


def grouped(names: Iterable[str]) -> list[str]:
    """File names, with one entry for all those in a folder."""
    folders = group_by(names, lambda name: name.partition("/")[0])
    return [f"{len(inside)} files in {top}/" if len(inside) > 1 else inside[0] for top, inside in folders.items()]


def _command_for(verb: str, game: Game, out: Path) -> str:
    """A command that finds this game and its build from the working folder."""
    name = short_path(game.path)
    with suppress(GameError):
        name = game.name if locate(game.name) == game.path else name
    words = [verb, name]
    words += [] if out.absolute() == Path("build").absolute() else ["--out", short_path(out)]
    return command_line(words)


def _head(edition: Edition) -> str:
    game, run, plan = edition.game, edition.run, edition.plan
    if run.baseline and not run.changes:
        return f"{game.title}: nothing has changed since {run.baseline.label}, so there is nothing to print."
    pages = plural(edition.pages, "page" if run.changes is None else "new or changed page")
    if not plan.sheets:
        return f"{game.title}: {pages if edition.pages else 'no pieces'} to print"
    paper = plan.options.paper.title
    if "paper" not in plan.options.given and not plan.options.stock_sheet:
        paper += " (your locale's paper; --paper changes it)"
    pieces = plural(edition.pieces, "piece" if run.changes is None else "new or changed piece")
    return f"{game.title}: {pieces} on {plural(len(plan.sheets), 'sheet')} of {paper}" + f", and {pages}" * bool(
        edition.pages
    )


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
        yield name, _how_to_print(edition.plan, name)
    for name, pad in edition.pads.items():
        yield name, _about_pad(pad, edition.options)
    for name, pages in edition.rulebook_pages.items():
        yield name, f"{plural(pages, 'page')}, on plain paper"
    for name in edition.naming.rulebooks.values():
        if name in written and name not in edition.rulebooks:
            yield name, "written again to match the game; there is no need to print it"
    if (guide := edition.naming.guide) in written:
        yield guide, "how to print, cut and assemble" + _also_in_guide(edition)


def _also_in_guide(edition: Edition) -> str:
    if not (changes := edition.run.changes):
        return ""
    return ", and what to replace" if changes.to_replace else ", and what to throw away"


def advice(plan: Plan, pads: Iterable[Plan] = (), rulebooks: Iterable[int] = ()) -> list[str]:
    """The paper and the work that a print takes, as the guide counts them, and what could spoil the first sheet.
    `rulebooks` are the numbers of their pages."""
    job = PrintJob(plan)
    return [_needs(job, pads, rulebooks), *_one_sided(job), *_work(job), *_cautions(job)]


def _how_to_print(plan: Plan, name: str) -> str:
    """For the file of sheets with that name."""
    if not plan.two_sided:
        return "print one-sided"
    if plan.options.layout != "manual":
        return f"print two-sided, flipping on the {plan.options.flip} edge"
    return "print second, on the same sheets, as the guide shows" if name.endswith("-backs.pdf") else "print first"


def _about_pad(pad: Plan, options: PrintOptions) -> str:
    paper, pages = pad.options.paper, sum(len(sheet.cutouts) for sheet in pad.sheets)
    words = f"{plural(pages, 'page')} on {plural(pad.fed(pad.sheets), 'sheet')} of {paper.title} {printed_on(pad)}"
    if is_mounted(pad):
        words += f", to mount on {pad.sheets[0].stock}"
    words += "" if paper.name == options.paper.name else f", being too large for {options.paper.title}"
    if pad.two_sided and options.layout != "duplex":
        return f"{words}; print the odd pages, and then the even ones on their backs, as the guide says"
    return f"{words}; {_how_to_print(pad, '')}"


def _needs(job: PrintJob, pads: Iterable[Plan], rulebooks: Iterable[int]) -> str:
    fed, boards = Counter[str](), Counter({stock: len(sheets) for stock, sheets in job.backings.items()})
    for stock in job.plan.stocks:
        fed[job.printed_on(stock)] += job.fed(stock)
    for pad in pads:
        larger = "" if pad.options.paper.name == job.options.paper.name else f"{pad.options.paper.title} "
        fed[larger + printed_on(pad)] += pad.fed(pad.sheets)
        if is_mounted(pad):
            boards[larger + pad.sheets[0].stock] += len(pad.sheets)
    if sheets := sheets_for_rules(rulebooks):
        fed["paper" if "paper" in fed else "paper for the rules"] += sheets
    needs = [f"{plural(count, 'sheet')} of {stock}" for stock, count in fed.items()]
    needs += [f"{plural(count, 'sheet')} of {stock} to mount on" for stock, count in boards.items()]
    for (stock, size), pieces in group_by(job.mounted_whole, lambda p: (p.stock, job.mounted_whole[p])).items():
        needs.append(f"{plural(job.copies(*pieces), 'sheet')} of {stock} (at least {format_size(size)}) to mount on")
    return " ".join([f"You need {format_list(needs)}. Print at 100%.", *_bleeds(job)])


def _bleeds(job: PrintJob) -> Iterator[str]:
    own = {piece.component: piece.bleed for piece in job.pieces if piece.bleed is not None}
    for bleed, names in group_by(own, own.__getitem__).items():
        yield f"The bleed of {format_list(names)} is {format_mm(bleed)}."
    if others := [slot.bleed for forme in job.formes for slot in forme.slots if slot.dieline.own_bleed is None]:
        if least := min(others):
            yield f"{'Other bleed' if own else 'Bleed'} is at least {format_mm(least)}."
        else:
            yield "Pieces that touch have no bleed between them." if job.options.bleed != 0 else "There is no bleed."


def _one_sided(job: PrintJob) -> Iterator[str]:
    if not job.plan.two_sided or not job.one_sided:
        return
    backed = list(filter(job.plan.is_two_sided, job.plan.sheets))
    if job.options.layout == "manual":
        pages = _pages(job.printed_pages(backed)["-backs"])
        yield f"Only {sheet_names(backed)} must be fed again, for {pages} of the backs: the rest are one-sided."
    else:
        both, single = (_pages(job.printed_pages(sheets)[""]) for sheets in (backed, job.one_sided))
        yield f"Only {both} need both sides: {single} can be printed one-sided."


def _pages(numbers: list[int]) -> str:
    return f"{'page' if len(numbers) == 1 else 'pages'} {page_ranges(numbers)}"


def _work(job: PrintJob) -> Iterator[str]:
    if all(forme.precut for forme in job.formes):
        yield "There is nothing to cut."
        return
    cuts = plural(job.ruler_cuts, "ruler cut") if job.ruler_cuts else "no ruler cuts"
    pieces = plural(job.scissor_pieces, "piece") if job.scissor_pieces else "no pieces"
    yield f"To cut out: {cuts}, and {pieces} for scissors."
    if stopped := sum(forme.cutting.stopped * sheets for forme, sheets in job.formes.items()):
        yield f"Of the ruler cuts, {stopped:,} must stop short of another piece."


def _cautions(job: PrintJob) -> Iterator[str]:
    if paired := [sheet for sheet in job.paired if job.options.layout != "glue"]:
        boards = format_list(list(dict.fromkeys(sheet.stock for sheet in paired)))
        yield f"The backs of {sheet_names(paired)} are printed apart, to glue on the other side of the {boards}."
    if job.plan.saving > 1:
        yield f"Each large deck has sheets of its own. To save {plural(job.plan.saving, 'sheet')}, use --pack tight."
    if tight := job.marked_in_margin:
        yield f"Cut marks lie in the margin of {sheet_names(tight)}. If they do not print, use {job.safer_margin}."
    if any(forme.page != job.options.paper.box for forme in job.formes):
        yield "Pieces are moved in from the edge, so that the offset leaves their backs on the page."
