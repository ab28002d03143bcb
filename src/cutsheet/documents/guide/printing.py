"""The guide's section on printing: which pages, with which settings, and how to feed them."""

from collections.abc import Iterator, Mapping
from itertools import product

from cutsheet.core.units import Length
from cutsheet.documents.guide import diagrams
from cutsheet.documents.guide.print_job import GuideWriter, PrintJob, page_ranges
from cutsheet.documents.tree import Beside, Block, Callout, Figure, Line, Paragraph, Table
from cutsheet.documents.writer import bullets, plain, steps
from cutsheet.impose.imposition import Plan
from cutsheet.impose.sheet_marks import RULER

_COLUMNS = ("file", "pages", "on", "sides", "holds")


def printing(
    job: PrintJob, names: Mapping[str, str], pads: Mapping[str, Plan], rulebooks: Mapping[str, int], write: GuideWriter
) -> list[Block]:
    """`names` are those of the plan's files, by suffix. `pads` and `rulebooks` are by file name."""
    say = write.messages
    rows = list(_runs(job, names, write))
    for name, pad in pads.items():
        rows += _runs(PrintJob(pad), {"": name}, write)
    for name, pages in rulebooks.items():
        sides = say("guide.two-sides" if pages > 1 else "guide.one-side")
        rows.append((name, page_ranges(range(1, pages + 1)), say("guide.plain-paper"), sides, say("guide.the-rules")))
    header = tuple(write.say(f"guide.column-{column}") for column in _COLUMNS)
    table = Table(header, tuple(tuple(plain(cell, bold=n == 1) for n, cell in enumerate(row)) for row in rows))
    blocks: list[Block] = [write.heading("guide.print"), table]
    if not job.plan.sheets:
        return blocks
    bare = [sheet for sheet in job.one_sided if not sheet.has_backs]
    if job.plan.two_sided and job.options.layout == "duplex" and bare:
        blocks.append(write.paragraph("guide.one-sided", sheets=write.sheets(bare)))
    settings: Block = bullets(_settings(job, write))
    if job.plan.two_sided and job.options.layout == "duplex":
        flip = job.options.flip
        figure = Figure(diagrams.turning(flip, say, feed=False), Length(50), write.say(f"guide.turns-{flip}"))
        settings = Beside(figure, "right", (settings,))
    blocks += [write.heading("guide.settings", 2), settings, _trial(job, write)]
    return blocks + (_refeeding(job, write) if job.plan.two_sided and job.options.layout == "manual" else [])


def _runs(job: PrintJob, names: Mapping[str, str], write: GuideWriter) -> Iterator[tuple[str, ...]]:
    """The trips that each stock makes through the printer. Blank backs are skipped."""
    say = write.messages
    for stock, is_two_sided in product(job.plan.stocks, (True, False)):
        sheets = [sheet for sheet in job.plan.stocks[stock] if job.plan.is_two_sided(sheet) == is_two_sided]
        for suffix, numbers in job.printed_pages(sheets).items():
            name, pages = names[suffix], page_ranges(numbers, say)
            if suffix == "-backs":
                yield name, pages, say("guide.same-sheets"), say("guide.one-side"), say("guide.their-backs")
            else:
                sides = "guide.two-sides" if is_two_sided and job.options.layout == "duplex" else "guide.one-side"
                yield name, pages, write.stock(job.printed_on(stock)), say(sides), write.contents(sheets)


def _settings(job: PrintJob, write: GuideWriter) -> Iterator[Line]:
    options = job.options
    yield write.say("guide.scale")
    yield write.say("guide.paper", paper=write.paper(options.paper))
    if job.plan.two_sided and options.paper.name == "a4-letter":
        yield write.say("guide.centre")
    is_duplex = job.plan.two_sided and options.layout == "duplex"
    yield write.say(f"guide.duplex-{options.flip}" if is_duplex else "guide.duplex-off")
    if job.plan.two_sided and (any(options.offset) or options.printer.rotation):
        x, y = options.offset
        moves = (x, "right", "left"), (y, "down", "up"), (options.printer.rotation, "clockwise", "anticlockwise")
        said = [
            write.messages(f"guide.moved-{plus if by > 0 else minus}", by=round(abs(by), 2))
            for by, plus, minus in moves
            if by
        ]
        yield write.say("guide.moved", moves=write.listed(said))


def _trial(job: PrintJob, write: GuideWriter) -> Block:
    """A first sheet to try, and something on it to measure."""
    plan, space = job.plan, plain(" ")
    sheet = max(plan.sheets, key=lambda sheet: (plan.is_two_sided(sheet), sheet.has_backs))
    pages, first = plan.pages([sheet]), sheet.cutouts[0]
    if len(pages) == 1:
        line = write.say("guide.try", count=len(pages[""]), pages=page_ranges(pages[""]))
    else:
        line = write.say("guide.try-both", front=str(pages["-fronts"][0]), back=str(pages["-backs"][0]))
    if first.dieline.outline.rectangular and not first.part and not first.face:
        size, name = write.size(*first.dieline.box[2:]), write.titles([first.piece.component])
        line += space + write.say("guide.measure-piece", length=RULER, component=name, size=size)
    else:
        line += space + write.say("guide.measure", length=RULER)
    if sheet.forme.precut:
        line += space + write.say("guide.try-precut")
    if plan.two_sided:
        remedy = "guide.drift-player" if write.for_players else "guide.drift"
        line += space + write.sentences("guide.targets", remedy, most=1 if plan.bleed >= 1 else 0.5)
    lines = [line]
    if tight := job.marked_in_margin:
        warning = write.say("guide.marks-in-margin", sheets=write.sheets(tight), margin=job.options.margin)
        remedy = "guide.margin-player" if write.for_players else "guide.margin"
        lines.append(warning + space + write.say(remedy, option=job.safer_margin))
    return Callout(tuple(map(Paragraph, lines)))


def _refeeding(job: PrintJob, write: GuideWriter) -> list[Block]:
    flip, face_down = job.options.flip, job.options.tray == "face-down"
    drawing = diagrams.turning(flip, write.messages, feed=True)
    figure = Figure(drawing, Length(54), write.say(f"guide.refeed-turn-{flip}"))
    lines = [
        write.say("guide.refeed-arrow"),
        write.say("guide.refeed-side"),
        write.say(f"guide.refeed-edge-{flip}"),
        write.say("guide.refeed-lowest" if face_down else "guide.refeed-highest")
        + write.designer("guide.refeed-tray", tray="face-up" if face_down else "face-down"),
    ]
    if job.one_sided:
        lines.insert(3, write.say("guide.refeed-aside", sheets=write.sheets(job.one_sided)))
    if len(job.plan.stocks) > 1:
        lines.append(write.say("guide.refeed-stocks"))
    return [write.heading("guide.refeed", 2), Beside(figure, "right", (steps(lines),))]
