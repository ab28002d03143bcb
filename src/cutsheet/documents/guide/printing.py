"""The guide's first sections: what to fetch, and how to print."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from cutsheet.diagnostics import plural
from cutsheet.documents.guide import sketches
from cutsheet.documents.guide.survey import Survey, is_board
from cutsheet.documents.guide.wording import bullets, contents, listed, ranges, say, short, size_of, steps
from cutsheet.documents.tree import Beside, Block, Callout, Figure, Heading, Line, Paragraph, Table
from cutsheet.impose.blank import PUNCHED_CORNER
from cutsheet.impose.furniture import RULER
from cutsheet.impose.sheet import Sheet
from cutsheet.units import Length, format_mm


def materials(survey: Survey, rulebooks: Mapping[str, int]) -> list[Block]:
    return [Heading(say("What you need")), bullets([*_stocks(survey, rulebooks), *_tools(survey)])]


def _printed_on(survey: Survey, stock: str) -> str:
    """What goes through the printer for this stock."""
    return "paper" if stock in survey.mounted else "cardstock" if is_board(stock) else short(stock, 40)


def _fed(survey: Survey, sheets: Sequence[Sheet]) -> int:
    """How many sheets go through the printer."""
    return len(sheets) + (sum(sheet.has_backs for sheet in sheets) if survey.options.layout == "glue" else 0)


def _stocks(survey: Survey, rulebooks: Mapping[str, int]) -> Iterator[Line]:
    paper = survey.options.paper.title
    for stock, sheets in survey.plan.stocks.items():
        line = say("**{} of {} {}**", plural(_fed(survey, sheets), "sheet"), paper, _printed_on(survey, stock))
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
        elif stock == "label paper":
            yield line + say(", with one label to a sheet.")
        else:
            yield line + say(" for the {}.", holds)
    if rulebooks:
        sheets_needed = sum(-(-pages // 2) for pages in rulebooks.values())
        yield say("**{} of plain paper** for the rules, printed on both sides.", plural(sheets_needed, "sheet"))


def _tools(survey: Survey) -> Iterator[Line]:
    if "straight" in survey.cutting:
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
                "**{} blank {}-sided {}**, of {} mm.",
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


def printing(survey: Survey, rulebooks: Mapping[str, int]) -> list[Block]:
    rows = [row for stock, sheets in survey.plan.stocks.items() for row in _runs(survey, stock, sheets)]
    for name, pages in rulebooks.items():
        rows.append((name, ranges(range(1, pages + 1)), "plain paper", "two" if pages > 1 else "one", "the rules"))
    header = tuple(say(word) for word in ("File", "Pages", "On", "Sides", "Holds"))
    table = Table(
        header, tuple(tuple(say("**{}**" if n == 1 else "{}", cell) for n, cell in enumerate(row)) for row in rows)
    )
    if not survey.plan.sheets:
        return [Heading(say("Print")), table]
    settings: Block = bullets(_settings(survey))
    if survey.plan.two_sided and survey.options.layout == "duplex":
        how = "like a page of a book" if survey.options.flip == "long" else "like a page of a notepad"
        figure = Figure(sketches.turning(survey.options.flip, feed=False), Length(50), say("Each sheet turns {}.", how))
        settings = Beside(figure, "right", (settings,))
    blocks: list[Block] = [Heading(say("Print")), table, Heading(say("Printer settings"), 2), settings, _trial(survey)]
    return blocks + (_refeeding(survey) if survey.plan.two_sided and survey.options.layout == "manual" else [])


def _runs(survey: Survey, stock: str, sheets: Sequence[Sheet]) -> Iterator[tuple[str, ...]]:
    """The trips that one stock makes through the printer. Where no sheet has a back, blank backs are skipped."""
    plan, has_backs = survey.plan, any(sheet.has_backs for sheet in sheets)
    holds, wanted = contents(sheets), set(sheets)
    for suffix, pages in plan.files.items():
        numbers = [n for n, (sheet, side) in enumerate(pages, 1) if sheet in wanted and (has_backs or side != "back")]
        if not numbers:
            continue
        if suffix == "-backs":
            yield survey.file_names[suffix], ranges(numbers), "the same sheets", "one", "their backs"
        else:
            sides = "two" if has_backs and survey.options.layout == "duplex" else "one"
            yield survey.file_names[suffix], ranges(numbers), _printed_on(survey, stock), sides, holds


def _settings(survey: Survey) -> Iterator[Line]:
    options = survey.options
    yield say("Scale: **Actual size**, or 100%. Never Fit, Shrink or Borderless: they change the size of the pieces.")
    yield say("Paper: **{}**, portrait. Set the paper type to match the stock.", options.paper.title)
    if survey.plan.two_sided and options.layout == "duplex":
        yield say("Two-sided: **on, flip on {} edge**, where the table says two sides.", options.flip)
    else:
        yield say("Two-sided: **off**.")
    if survey.plan.two_sided and (any(options.offset) or options.rotation):
        x, y = options.offset
        moves = (
            (x, " mm", "right", "left"),
            (y, " mm", "down", "up"),
            (options.rotation, "°", "clockwise", "anticlockwise"),
        )
        said = [f"{round(abs(by), 2):g}{unit} {plus if by > 0 else minus}" for by, unit, plus, minus in moves if by]
        yield say("The backs are moved {}, to suit one printer. Use that printer.", listed(said))


def _trial(survey: Survey) -> Block:
    """A first sheet to try, and something on it to measure."""
    plan = survey.plan
    sheet = next((sheet for sheet in plan.sheets if sheet.has_backs), plan.sheets[0])
    pages = plan.pages([sheet])
    if len(pages) == 1:
        numbers = pages[""]
        where = f"page{'s' * (len(numbers) > 1)} {ranges(numbers)}"
    else:
        where = " and ".join(f"page {numbers[0]} of the {suffix[1:]}" for suffix, numbers in pages.items())
    line, first = say("**Try {} on plain paper first.** ", where), sheet.cutouts[0]
    line += say("The ruler in its margin must measure {} mm", RULER)
    if first.blank.outline.shape == "rect" and not first.part and not first.face:
        line += say(", and a cut-out {} {}", first.piece.kind, size_of(*first.blank.box[2:]))
    line += say(". If not, the page was scaled. ")
    if plan.two_sided:
        line += say(
            "Hold the sheet to the light: the crosshair targets of the two sides should meet. If they are more than "
            "{} mm apart, run **cutsheet calibrate** and build again.",
            1 if plan.bleed >= 1 else 0.5,
        )
    return Callout((Paragraph(line),))


def _refeeding(survey: Survey) -> list[Block]:
    long, face_down = survey.options.flip == "long", survey.options.tray == "face-down"
    figure = Figure(
        sketches.turning(survey.options.flip, feed=True),
        Length(54),
        say(
            "Turn it {}: the {} edge goes in first.", *(("sideways", "same") if long else ("end over end", "opposite"))
        ),
    )
    lines = [
        say("For the trial sheet, pencil an arrow on the top sheet in the tray, pointing into the printer."),
        say(
            "Print the fronts. If the print is on the side with the arrow, sheets go back in **printed side down**. "
            "If it is on the other side, they go back **printed side up**."
        ),
        say("Either way, the edge that the arrow points to goes in **{}**.", "first again" if long else "last"),
        say(
            "Let the fronts dry and lie flat. Put them back with the **{} sheet number on top**, and print the backs.",
            "lowest" if face_down else "highest",
        ),
        say("Finish one stock before you start the next."),
    ]
    return [
        Heading(say("Feeding the sheets again"), 2),
        Beside(figure, "right", (steps(lines[: 4 + (len(survey.plan.stocks) > 1)]),)),
    ]
