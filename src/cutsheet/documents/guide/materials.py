"""The guide's list of what to fetch: paper and tools."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from cutsheet.diagnostics import plural
from cutsheet.documents.guide.survey import Survey, is_board
from cutsheet.documents.guide.wording import bullets, contents, listed, say, short, size_of
from cutsheet.documents.tree import Block, Heading, Line
from cutsheet.impose.blank import PUNCHED_CORNER
from cutsheet.impose.cutouts import STICKER_STOCK
from cutsheet.units import format_mm


def materials(survey: Survey, rulebooks: Mapping[str, int]) -> list[Block]:
    return [Heading(say("What you need")), bullets([*_stocks(survey, rulebooks), *_tools(survey)])]


def _stocks(survey: Survey, rulebooks: Mapping[str, int]) -> Iterator[Line]:
    paper = survey.options.paper.title
    for stock, sheets in survey.plan.stocks.items():
        line = say("**{} of {} {}**", plural(survey.fed(stock), "sheet"), paper, short(survey.printed_on(stock), 40))
        holds = contents(sheets)
        if stock in survey.mounted:
            yield line + say(", and **{} of {}** to mount on.", plural(len(sheets), "sheet"), short(stock, 40))
        elif is_board(stock):
            sentence = " for the {}. No printer feeds {}: to mount them on that, build with --layout glue."
            yield line + say(sentence, holds, short(stock, 40))
        elif stock == "cardstock" and (survey.folded or survey.paired):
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


def _tools(survey: Survey) -> Iterator[Line]:
    if survey.cutting & {"straight", "edges"}:
        yield say("A craft knife with a fresh blade, a steel ruler and a cutting mat.")
    if "outline" in survey.cutting:
        yield say("Small, sharp scissors, for the pieces that have a line round them.")
    if "score" in survey.cutting or survey.folded:
        yield say("A blunt point to score folds with, such as an empty ballpoint pen.")
    if survey.folded or survey.paired or survey.mounted:
        yield say("Spray adhesive or a glue stick, as wet glue warps a whole sheet, and a heavy book.")
    if survey.paired:
        yield say("Two or more push pins.")
    if "score" in survey.cutting or survey.parts:
        yield say("White glue or double-sided tape, for tabs and joins.")
    if survey.stickered:
        for sides in sorted({len(die.faces) for die in survey.stickered}):
            count = survey.copies(*(die for die in survey.stickered if len(die.faces) == sides))
            yield say(
                "**{} blank {}-sided {}**, of {} mm or a little more.",
                count,
                sides,
                "die" if count == 1 else "dice",
                f"{survey.options.sticker_size:g}",
            )
    cards = [piece for piece in survey.pieces if piece.kind == "card"]
    if survey.options.layout == "fronts" and cards:
        sizes = listed(size_of(card.outline.width, card.outline.height) for card in cards)
        yield say(
            "**{}** with opaque backs, for cards of {}, and as many spare cards to stiffen them.",
            plural(survey.copies(*cards), "sleeve"),
            sizes,
        )
    if radii := {
        p.outline.radius for p in survey.pieces if p.outline.shape == "rect" and 0 < p.outline.radius <= PUNCHED_CORNER
    }:
        yield say("If you want round corners, a corner punch of {}.", listed(map(format_mm, sorted(radii))))
