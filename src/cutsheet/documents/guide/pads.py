"""The guide's section on pages, such as score pads. Each component of them is a file, which is printed by itself."""

from collections.abc import Iterator, Mapping

from cutsheet.documents.guide.print_job import GuideWriter
from cutsheet.documents.tree import Block, Line, Paragraph
from cutsheet.documents.writer import bullets, plain
from cutsheet.impose.imposition import Plan
from cutsheet.impose.options import PrintOptions


def pages_to_print(pads: Mapping[str, Plan], options: PrintOptions, write: GuideWriter) -> list[Block]:
    """`pads` are by file name, and `options` are those of the game's sheets."""
    if not pads:
        return []
    lines = [_line(file, pad, options, write) for file, pad in pads.items()]
    return [write.heading("guide.pads", 2), bullets(lines), Paragraph(write.say("guide.pads-scale"))]


def printed_on(pad: Plan) -> str:
    """What goes through the printer."""
    return "paper" if is_mounted(pad) else pad.sheets[0].stock


def is_mounted(pad: Plan) -> bool:
    return pad.sheets[0].is_mounted


def to_fetch(pad: Plan, write: GuideWriter) -> Line:
    boards = write.messages("common.sheets", count=len(pad.sheets))
    name = "guide.need-mounted" if is_mounted(pad) else "guide.need-stock"
    return write.say(name, boards=boards, **_paper_of(pad, write))


def _paper_of(pad: Plan, write: GuideWriter) -> dict[str, str]:
    """The values for a message on what it is printed on."""
    return {
        "contents": write.contents(pad.sheets),
        "sheets": write.messages("common.sheets", count=pad.fed(pad.sheets)),
        "paper": write.paper(pad.options.paper),
        "board": write.stock(pad.sheets[0].stock),
        "stock": write.stock(printed_on(pad)),
    }


def _line(file: str, pad: Plan, options: PrintOptions, write: GuideWriter) -> Line:
    line = write.sentences("guide.pad", *_remarks(pad, options), file=file, **_paper_of(pad, write))
    if pad.sheets[0].forme.cutting.cuts:
        size = write.size(*pad.sheets[0].cutouts[0].dieline.box[2:])
        line += plain(" ") + write.say("guide.pad-cut", size=size)
    return line


def _remarks(pad: Plan, options: PrintOptions) -> Iterator[str]:
    if pad.options.paper.name != options.paper.name:
        yield "guide.pad-large"
    if pad.two_sided:
        yield f"guide.pad-flip-{pad.options.flip}"
        if options.layout != "duplex":
            yield "guide.pad-by-hand"
    if is_mounted(pad):
        yield "guide.pad-mount-backs" if any(map(pad.is_paired, pad.sheets)) else "guide.mount-step"
