"""The guide's section on printing: which pages, with which settings, and how to feed them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from cutsheet.documents.guide import diagrams
from cutsheet.documents.guide.print_job import PrintJob
from cutsheet.documents.guide.wording import bullets, contents, listed, ranges, say, sheet_names, short, size_of, steps
from cutsheet.documents.tree import Beside, Block, Callout, Figure, Heading, Line, Paragraph, Table
from cutsheet.impose.sheet_marks import RULER
from cutsheet.units import Length


def printing(job: PrintJob, names: Mapping[str, str], rulebooks: Mapping[str, int]) -> list[Block]:
    """`names` are those of the plan's files, by suffix."""
    rows = [row for stock in job.plan.stocks for row in _runs(job, stock, names)]
    for name, pages in rulebooks.items():
        rows.append((name, ranges(range(1, pages + 1)), "plain paper", "two" if pages > 1 else "one", "the rules"))
    header = tuple(say(word) for word in ("File", "Pages", "On", "Sides", "Holds"))
    table = Table(
        header, tuple(tuple(say("**{}**" if n == 1 else "{}", cell) for n, cell in enumerate(row)) for row in rows)
    )
    if not job.plan.sheets:
        return [Heading(say("Print")), table]
    settings: Block = bullets(_settings(job))
    if job.plan.two_sided and job.options.layout == "duplex":
        how = "like a page of a book" if job.options.flip == "long" else "like a page of a notepad"
        figure = Figure(diagrams.turning(job.options.flip, feed=False), Length(50), say("Each sheet turns {}.", how))
        settings = Beside(figure, "right", (settings,))
    blocks: list[Block] = [Heading(say("Print")), table, Heading(say("Printer settings"), 2), settings, _trial(job)]
    return blocks + (_refeeding(job) if job.plan.two_sided and job.options.layout == "manual" else [])


def _runs(job: PrintJob, stock: str, names: Mapping[str, str]) -> Iterator[tuple[str, ...]]:
    """The trips that one stock makes through the printer. Where no sheet has a back, blank backs are skipped."""
    sheets = job.plan.stocks[stock]
    holds, wanted, has_backs = contents(sheets), set(sheets), any(sheet.has_backs for sheet in sheets)
    for suffix, pages in job.plan.files.items():
        numbers = [n for n, (sheet, side) in enumerate(pages, 1) if sheet in wanted and (has_backs or side != "back")]
        if not numbers:
            continue
        if suffix == "-backs":
            yield names[suffix], ranges(numbers), "the same sheets", "one", "their backs"
        else:
            sides = "two" if has_backs and job.options.layout == "duplex" else "one"
            yield names[suffix], ranges(numbers), short(job.printed_on(stock), 40), sides, holds


def _settings(job: PrintJob) -> Iterator[Line]:
    options = job.options
    yield say("Scale: **Actual size**, or 100%. Never Fit, Shrink or Borderless: they change the size of the pieces.")
    yield say("Paper: **{}**, portrait. Set the paper type to match the stock.", options.paper.title)
    if job.plan.two_sided and options.paper.name == "a4-letter":
        yield say("Position: **centred** on the paper. The page is smaller than it, and backs meet fronts only then.")
    if job.plan.two_sided and options.layout == "duplex":
        yield say("Two-sided: **on, flip on {} edge**, where the table says two sides.", options.flip)
    else:
        yield say("Two-sided: **off**.")
    if job.plan.two_sided and (any(options.offset) or options.rotation):
        x, y = options.offset
        moves = (
            (x, " mm", "right", "left"),
            (y, " mm", "down", "up"),
            (options.rotation, "°", "clockwise", "anticlockwise"),
        )
        said = [f"{round(abs(by), 2):g}{unit} {plus if by > 0 else minus}" for by, unit, plus, minus in moves if by]
        yield say("The backs are moved {}, to suit one printer. Use that printer.", listed(said))


def _trial(job: PrintJob) -> Block:
    """A first sheet to try, and something on it to measure."""
    plan = job.plan
    sheet = next((sheet for sheet in plan.sheets if sheet.has_backs), plan.sheets[0])
    pages = plan.pages([sheet])
    if len(pages) == 1:
        numbers = pages[""]
        where = f"page{'s' * (len(numbers) > 1)} {ranges(numbers)}"
    else:
        where = " and ".join(f"page {numbers[0]} of the {suffix[1:]}" for suffix, numbers in pages.items())
    line, first = say("**Try {} on plain paper first.** ", where), sheet.cutouts[0]
    line += say("The ruler in its margin must measure {} mm", RULER)
    if first.dieline.outline.rectangular and not first.part and not first.face:
        line += say(", and a cut-out {} {}", first.piece.kind.name, size_of(*first.dieline.box[2:]))
    line += say(". If not, the page was scaled. ")
    if plan.two_sided:
        line += say(
            "Hold the sheet to the light: the crosshair targets of the two sides should meet. If they are more than "
            "{} mm apart, run **cutsheet calibrate** and build again.",
            1 if plan.bleed >= 1 else 0.5,
        )
    lines = [line]
    if tight := job.marked_in_margin:
        sentence = "On {}, some cut marks lie within {} of the paper's edge. If they do not print, build with **{}**."
        lines.append(say(sentence, sheet_names(tight), f"{job.options.margin:g} mm", job.safer_margin))
    return Callout(tuple(map(Paragraph, lines)))


def _refeeding(job: PrintJob) -> list[Block]:
    long, face_down = job.options.flip == "long", job.options.tray == "face-down"
    figure = Figure(
        diagrams.turning(job.options.flip, feed=True),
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
            "Let the fronts dry and lie flat. Put them back with the **{} sheet number on top**, and print the backs. "
            "If you had to reverse the pile for that, build with --tray {} next time.",
            *(("lowest", "face-up") if face_down else ("highest", "face-down")),
        ),
    ]
    if len(job.plan.stocks) > 1:
        lines.append(say("Finish one stock before you start the next."))
    return [
        Heading(say("Feeding the sheets again"), 2),
        Beside(figure, "right", (steps(lines),)),
    ]
