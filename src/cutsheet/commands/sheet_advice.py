"""What a build's summary says about its sheets. The counts are the same as the guide's."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from cutsheet.core.diagnostics import format_list, plural
from cutsheet.core.units import format_mm
from cutsheet.documents.guide.print_job import PrintJob, is_board
from cutsheet.documents.guide.wording import page_ranges, sheet_names
from cutsheet.impose.imposition import Plan
from cutsheet.impose.printable_area import page_box


def advice(plan: Plan) -> list[str]:
    """The paper and the work that a plan takes, and what could spoil the first sheet."""
    job = PrintJob(plan)
    return [_needs(job), *_one_sided(job), *_work(job), *_cautions(job)]


def how_to_print(plan: Plan, name: str) -> str:
    """For the file of sheets with that name."""
    if not plan.two_sided:
        return "print one-sided"
    if plan.options.layout != "manual":
        return f"print two-sided, flipping on the {plan.options.flip} edge"
    return "print second, on the same sheets, as the guide shows" if name.endswith("-backs.pdf") else "print first"


def _needs(job: PrintJob) -> str:
    plan, fed = job.plan, Counter[str]()
    for stock in plan.stocks:
        fed[job.printed_on(stock)] += job.fed(stock)
    needs = [f"{plural(count, 'sheet')} of {stock}" for stock, count in fed.items()]
    needs += [f"{plural(len(sheets), 'sheet')} of {stock} to mount on" for stock, sheets in job.mounted.items()]
    if plan.bleed:
        bleed = f"Bleed is at least {format_mm(plan.bleed)}."
    else:
        bleed = "Pieces that touch have no bleed between them." if plan.options.bleed != 0 else "There is no bleed."
    return f"You need {format_list(needs)}. Print at 100%. {bleed}"


def _one_sided(job: PrintJob) -> Iterator[str]:
    if not job.plan.two_sided or not job.one_sided:
        return
    backed = [sheet for sheet in job.plan.sheets if sheet.has_backs]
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
    if boards := [s for s in job.plan.stocks if is_board(s) and job.printed_on(s) == "cardstock"]:
        yield f"No printer feeds {format_list(boards, 'or')}: to mount pieces with backs on it, use --layout glue."
    if tight := job.marked_in_margin:
        yield f"Cut marks lie in the margin of {sheet_names(tight)}. If they do not print, use {job.safer_margin}."
    if any(forme.page != page_box(job.options.paper) for forme in job.formes):
        yield "Pieces are moved in from the edge, so that the offset leaves their backs on the page."
