"""The few lines that end a build: what to print, on how many sheets, and where the files are."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from cutsheet.changes.builds import Run
from cutsheet.diagnostics import format_list, plural, printable, short_path
from cutsheet.documents.guide.print_job import PrintJob, is_board
from cutsheet.documents.guide.wording import sheet_names
from cutsheet.game.model import Game
from cutsheet.impose.imposition import Plan
from cutsheet.units import format_mm


def summarise(
    game: Game,
    run: Run,
    plan: Plan,
    pieces: int,
    folder: Path,
    files: Sequence[str],
    rulebooks: Mapping[str, int],
    paper_is_default: bool,
) -> str:
    if run.baseline and not run.changes:
        return printable(f"{game.title}: nothing has changed since {run.baseline.label}, so there is nothing to print.")
    head = f"{game.title}: no pieces to print"
    if plan.sheets:
        paper = plan.options.paper.title + " (your locale's paper; --paper changes it)" * paper_is_default
        kind = "piece" if run.changes is None else "new or changed piece"
        head = f"{game.title}: {plural(pieces, kind)} on {plural(len(plan.sheets), 'sheet')} of {paper}"
    notes = {}
    for name in files:
        if "/" in name:
            notes[name.partition("/")[0] + "/"] = "an SVG cut file for each sheet"
        elif name == "guide.pdf":
            notes[name] = "how to print, cut and assemble" + ", and what to throw away" * (run.changes is not None)
        else:
            notes[name] = (
                f"{plural(rulebooks[name], 'page')}, on plain paper" if name in rulebooks else _how(plan, name)
            )
    paths = {short_path(folder / name) + "/" * name.endswith("/"): note for name, note in notes.items()}
    lines = [head, *(f"  {path:{max(map(len, paths))}}  {note}" for path, note in paths.items())]
    if plan.sheets:
        lines += [f"  {line}" for line in _advice(PrintJob(plan))]
    return "\n".join(map(printable, lines))


def _advice(job: PrintJob) -> Iterator[str]:
    """The same counts as the guide's, and what could spoil the first sheet."""
    plan, fed = job.plan, Counter[str]()
    for stock in plan.stocks:
        fed[job.printed_on(stock)] += job.fed(stock)
    needs = [f"{plural(count, 'sheet')} of {stock}" for stock, count in fed.items()]
    needs += [f"{plural(len(sheets), 'sheet')} of {stock} to mount on" for stock, sheets in job.mounted.items()]
    bleed = f"Bleed is at least {format_mm(plan.bleed)}." if plan.bleed else "There is no bleed."
    yield f"You need {format_list(needs)}. Print at 100%. {bleed}"
    if boards := [stock for stock in plan.stocks if is_board(stock) and stock not in job.mounted]:
        yield f"No printer feeds {format_list(boards, 'or')}: to mount pieces with backs on it, use --layout glue."
    if tight := job.marked_in_margin:
        yield f"Cut marks lie in the margin of {sheet_names(tight)}. If they do not print, use {job.safer_margin}."
    yield "Once it is on the table, run `cutsheet printed`. Then --changed prints only what has changed."


def _how(plan: Plan, name: str) -> str:
    if not plan.two_sided:
        return "print one-sided"
    if plan.options.layout != "manual":
        return f"print two-sided, flipping on the {plan.options.flip} edge"
    return "print second, on the same sheets, as the guide shows" if name.endswith("-backs.pdf") else "print first"
