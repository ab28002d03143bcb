"""The guide's list of what to fetch: paper and tools."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping

from cutsheet.core.outline.standard import PUNCHED_CORNER
from cutsheet.documents.guide.print_job import PrintJob, is_board
from cutsheet.documents.guide.wording import GuideWriter
from cutsheet.documents.tree import Block, Line
from cutsheet.documents.writer import bullets
from cutsheet.impose.cutouts import STICKER_STOCK


def materials(job: PrintJob, rulebooks: Mapping[str, int], write: GuideWriter) -> list[Block]:
    lines = [_stock(job, stock, write) for stock in job.plan.stocks]
    if rulebooks:
        lines.append(write.say("guide.need-rules", count=sum(math.ceil(pages / 2) for pages in rulebooks.values())))
    return [write.heading("guide.need"), bullets([*lines, *_tools(job, write), *_finishing(job, write)])]


def _stock(job: PrintJob, stock: str, write: GuideWriter) -> Line:
    sheets, count = job.plan.stocks[stock], write.messages
    values = {
        "sheets": count("common.sheets", count=job.fed(stock)),
        "paper": write.paper(job.options.paper),
        "stock": write.stock(job.printed_on(stock)),
        "contents": write.contents(sheets),
        "board": write.stock(stock),
    }
    if sheets[0].forme.precut:
        return write.say("guide.need-precut", **values)
    if stock in job.mounted:
        return write.say("guide.need-mounted", boards=count("common.sheets", count=len(sheets)), **values)
    if is_board(stock):
        return write.sentences("guide.need-stock", "guide.no-board", **values) + write.designer("guide.use-glue")
    if stock == "cardstock":
        return write.say("guide.need-thin-card" if job.folded or job.paired else "guide.need-card", **values)
    return write.say("guide.need-labels" if stock == STICKER_STOCK else "guide.need-stock", **values)


def _tools(job: PrintJob, write: GuideWriter) -> Iterator[Line]:
    is_scored = any(slot.dieline.scores for forme in job.formes for slot in forme.slots)
    has_holes = any(slot.dieline.outline.holes or slot.dieline.slits for f in job.formes for slot in f.outlined)
    needed = {
        "guide.need-knife": job.ruler_cuts or has_holes,
        "guide.need-scissors": job.scissor_pieces,
        "guide.need-scorer": is_scored or job.folded,
        "guide.need-spray": job.folded or job.paired or job.mounted,
        "guide.need-pins": job.paired,
        "guide.need-glue": job.assemblies or job.parts,
    }
    yield from (write.say(name) for name, is_needed in needed.items() if is_needed)


def _finishing(job: PrintJob, write: GuideWriter) -> Iterator[Line]:
    """Blank dice, sleeves and a corner punch."""
    for sides in sorted({len(die.faces) for die in job.stickered}):
        count = job.copies(*(die for die in job.stickered if len(die.faces) == sides))
        yield write.say("guide.need-dice", count=count, sides=sides, size=job.options.sticker_size)
    if job.options.layout == "fronts" and (cards := job.cards):
        sizes = write.listed(write.size(card.outline.width, card.outline.height) for card in cards)
        yield write.say("guide.need-sleeves", count=job.copies(*cards), sizes=sizes)
    outlines = {slot.dieline.outline for forme in job.formes for slot in forme.slots if slot.straight}
    if radii := sorted({outline.radius for outline in outlines if 0 < outline.radius <= PUNCHED_CORNER}):
        yield write.say("guide.need-punch", sizes=write.listed(f"{write.messages.number(r)} mm" for r in radii))
