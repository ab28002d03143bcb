"""The guide's list of what to fetch: paper and tools."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from cutsheet.diagnostics import plural
from cutsheet.documents.guide.print_job import PrintJob, is_board
from cutsheet.documents.guide.wording import bullets, contents, listed, say, short, size_of
from cutsheet.documents.tree import Block, Heading, Line
from cutsheet.impose.cutouts import STICKER_STOCK
from cutsheet.outline.rectangle import PUNCHED_CORNER
from cutsheet.units import format_mm


def materials(job: PrintJob, rulebooks: Mapping[str, int]) -> list[Block]:
    return [Heading(say("What you need")), bullets([*_stocks(job, rulebooks), *_tools(job)])]


def _stocks(job: PrintJob, rulebooks: Mapping[str, int]) -> Iterator[Line]:
    paper = job.options.paper.title
    for stock, sheets in job.plan.stocks.items():
        line = say("**{} of {} {}**", plural(job.fed(stock), "sheet"), paper, short(job.printed_on(stock), 40))
        holds = contents(sheets)
        if stock in job.mounted:
            yield line + say(", and **{} of {}** to mount on.", plural(len(sheets), "sheet"), short(stock, 40))
        elif is_board(stock):
            sentence = " for the {}. No printer feeds {}: to mount them on that, build with --layout glue."
            yield line + say(sentence, holds, short(stock, 40))
        elif stock == "cardstock" and (job.folded or job.paired):
            yield line + say(" of 120 to 200 gsm, as two layers are glued together.")
        elif stock == "cardstock":
            yield line + say(" of 200 to 300 gsm: the heaviest that your printer takes.")
        elif stock == STICKER_STOCK:
            yield line + say(", with one label to a sheet.")
        else:
            yield line + say(" for the {}.", holds)
    if rulebooks:
        sheets_needed = sum(-(-pages // 2) for pages in rulebooks.values())
        yield say("**{} of plain paper** for the rules, printed on both sides.", plural(sheets_needed, "sheet"))


def _tools(job: PrintJob) -> Iterator[Line]:
    if job.cutting & {"straight", "edges"}:
        yield say("A craft knife with a fresh blade, a steel ruler and a cutting mat.")
    if "outline" in job.cutting:
        yield say("Small, sharp scissors, for the pieces that have a line round them.")
    if "score" in job.cutting or job.folded:
        yield say("A blunt point to score folds with, such as an empty ballpoint pen.")
    if job.folded or job.paired or job.mounted:
        yield say("Spray adhesive or a glue stick, as wet glue warps a whole sheet, and a heavy book.")
    if job.paired:
        yield say("Two or more push pins.")
    if "score" in job.cutting or job.parts:
        yield say("White glue or double-sided tape, for tabs and joins.")
    if job.stickered:
        for sides in sorted({len(die.faces) for die in job.stickered}):
            count = job.copies(*(die for die in job.stickered if len(die.faces) == sides))
            yield say(
                "**{} blank {}-sided {}**, of {} mm or a little more.",
                count,
                sides,
                "die" if count == 1 else "dice",
                f"{job.options.sticker_size:g}",
            )
    cards = [piece for piece in job.pieces if piece.kind.held_in_hand]
    if job.options.layout == "fronts" and cards:
        sizes = listed(size_of(card.outline.width, card.outline.height) for card in cards)
        yield say(
            "**{}** with opaque backs, for cards of {}, and as many spare cards to stiffen them.",
            plural(job.copies(*cards), "sleeve"),
            sizes,
        )
    if radii := {p.outline.radius for p in job.pieces if 0 < p.outline.radius <= PUNCHED_CORNER}:
        yield say("If you want round corners, a corner punch of {}.", listed(map(format_mm, sorted(radii))))
