"""The guide's section on cutting: numbered steps, and drawings of the sheets that carry the same numbers."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cutsheet.core.geometry import IDENTITY
from cutsheet.core.outline import Outline
from cutsheet.core.units import Length
from cutsheet.documents.guide.cut_steps import STEPS, cut_order, step_lines, swatch
from cutsheet.documents.guide.print_job import PrintJob
from cutsheet.documents.guide.wording import GuideWriter
from cutsheet.documents.tree import Block, Figure, Figures, Inset, Line, Paragraph
from cutsheet.documents.writer import plain, short, steps
from cutsheet.text.styled import Span

_MOST_SHEETS_DRAWN = 8


class _Sort(NamedTuple):
    """Sheets of one sort are cut alike, though some may be less full."""

    steps: frozenset[str]
    outlines: frozenset[Outline]
    from_back: bool


def cutting(job: PrintJob, cut_files: Sequence[str], write: GuideWriter) -> list[Block]:
    if not job.plan.sheets:
        return []
    taken = {forme: frozenset(step_lines(forme)) for forme in job.formes}
    order = [step for step in STEPS if any(step in some for some in taken.values())]
    blocks: list[Block] = [write.heading("guide.cut"), Paragraph(_introduction(job, bool(order), write))]
    if order:
        lines = [(Inset(swatch(step), 0.8), *plain(" "), *write.say(f"guide.step-{step}")) for step in order]
        sorts = defaultdict(list)
        for sheet in job.plan.sheets:
            outlines = frozenset(slot.dieline.outline for slot in sheet.forme.slots)
            sorts[_Sort(taken[sheet.forme], outlines, "front" not in job.plan.marked_sides(sheet))].append(sheet)
        numbers, figures = {step: number for number, step in enumerate(order, 1)}, []
        for sort in _worth_drawing({sort: len(sheets) for sort, sheets in sorts.items()}):
            forme = max(sorts[sort], key=lambda sheet: len(sheet.cutouts)).forme
            drawing = cut_order(job.options.paper, forme, numbers, forme.reflection if sort.from_back else IDENTITY)
            names = write.sheets(sorts[sort])
            caption = (*plain(names[0].upper() + names[1:], bold=True), Span("\n"))
            figures.append(Figure(drawing, Length(38), caption + plain(short(write.contents(sorts[sort]), 90))))
        blocks += [steps(lines), Figures(tuple(figures))]
    return blocks + list(_machine(job, cut_files, write))


def _introduction(job: PrintJob, has_steps: bool, write: GuideWriter) -> Line:
    say, options, names = write.messages, job.options, []
    work = [say("guide.ruler-cuts", count=job.ruler_cuts)] if job.ruler_cuts else []
    work += [say("guide.scissor-pieces", count=job.scissor_pieces)] if job.scissor_pieces else []
    if work:
        names.append("guide.work")
        if options.marks == "none":
            names.append("guide.marks-none")
        else:
            is_backed = any(sheet.has_backs for sheet in job.plan.sheets)
            names.append(f"guide.marks-on-{options.marks_on if is_backed else 'fronts'}")
            names += [f"guide.marks-{'ends' if options.marks == 'ends' else 'lines'}"] if job.ruler_cuts else []
    if any(slot.shared for forme in job.formes for slot in forme.slots):
        names.append("guide.shared-cuts")
    return write.sentences(*names, *["guide.numbered"] * has_steps, work=say.listed(work))


def _worth_drawing(counts: dict[_Sort, int]) -> list[_Sort]:
    """Enough sorts to show every step, and then the commonest. They stay in the order of the sheets."""
    commonest = sorted((sort for sort in counts if sort.steps), key=lambda sort: -counts[sort])
    chosen: list[_Sort] = []
    for step in STEPS:
        if not any(step in sort.steps for sort in chosen):
            chosen += [sort for sort in commonest if step in sort.steps][:1]
    chosen += [sort for sort in commonest if sort not in chosen][: max(0, _MOST_SHEETS_DRAWN - len(chosen))]
    return [sort for sort in counts if sort in chosen]


def _machine(job: PrintJob, cut_files: Sequence[str], write: GuideWriter) -> Iterator[Paragraph]:
    if not cut_files:
        return
    names = ["guide.machine", "guide.machine-place", *["guide.machine-marks"] * job.options.registration]
    names += ["guide.machine-fixed"] * (job.options.slots == "fixed")
    size = write.size(job.options.paper.width, job.options.paper.height)
    yield Paragraph(write.sentences(*names, file=cut_files[0], size=size))
