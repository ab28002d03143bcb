"""The guide's sections, in the order of the work."""

from collections.abc import Mapping, Sequence

from cutsheet.core.diagnostics import Report
from cutsheet.core.units import PT
from cutsheet.documents.design import PageSetup, make_styles
from cutsheet.documents.guide.checklist import Discard, checklist, discarding, materials, tight_boxes
from cutsheet.documents.guide.cutting import cutting
from cutsheet.documents.guide.making import assembling, laminating
from cutsheet.documents.guide.pads import pages_to_print
from cutsheet.documents.guide.print_job import GuideWriter, PrintJob
from cutsheet.documents.guide.printing import printing
from cutsheet.documents.tree import Block, Line, Title
from cutsheet.documents.typeset import Document, Typeset, typeset
from cutsheet.documents.writer import plain, short
from cutsheet.game.kinds.box_keys import TightBox
from cutsheet.game.model import Game
from cutsheet.game.piece_names import PieceNames
from cutsheet.impose.imposition import Plan
from cutsheet.impose.pages import PrintFile
from cutsheet.impose.paper import PAPERS
from cutsheet.impose.sheet_marks import versioned

_TYPE_SIZE = 9.5 * PT
_MARGIN = 18.0
_OWN_PAPER = dict.fromkeys(("half-letter", "letter", "legal", "tabloid"), "letter") | {"a4-letter": "a4-letter"}


def make_guide(
    game: Game,
    plan: Plan,
    files: Mapping[str, PrintFile],
    *,
    rulebooks: Mapping[str, int] | None = None,
    pads: Mapping[str, Plan] | None = None,
    cut_files: Sequence[str] = (),
    tight: Sequence[TightBox] = (),
    discard: Sequence[Discard] | None = None,
    version: str = "",
) -> Typeset:
    """`files` are the plan's by name, and `rulebooks` gives the pages in each of those files. A reprint has a
    `discard`, even if that is empty.

    With a `version` it is for players. It then names no command or option, and no id of a piece."""
    job, rulebooks, pads = PrintJob(plan), rulebooks or {}, pads or {}
    write = GuideWriter(game.messages, bool(version), PieceNames(game, bool(version)).of)
    title = versioned(short(game.title), version)
    blocks: list[Block] = [Title(plain(title), _summary(job, discard is not None, write))]
    if discard is not None:
        blocks += discarding(discard, list(rulebooks), plan.options.copies, write)
    if plan.sheets or pads or rulebooks:
        names = {file.suffix: name for name, file in files.items()}
        blocks += materials(job, rulebooks, pads.values(), write)
        blocks += [*tight_boxes(tight, write), *printing(job, names, pads, rulebooks, write)]
    blocks += pages_to_print(pads, plan.options, write)
    blocks += laminating(job, write) + cutting(job, cut_files, write) + assembling(job, write)
    blocks += checklist(job, game.components, write)
    paper = PAPERS[_OWN_PAPER.get(plan.options.paper.name, "a4")]
    styles = make_styles(game.theme.label_font, _TYPE_SIZE)
    document = Document(game.messages("guide.title", title=title), blocks, styles, game.messages.language)
    # Every name in the guide is cut to a length that fits, so there is nothing to report.
    return typeset(document, PageSetup(paper.width, paper.height, _MARGIN, _TYPE_SIZE), Report())


def _summary(job: PrintJob, is_reprint: bool, write: GuideWriter) -> Line:
    if not job.plan.sheets:
        return write.say("guide.only-changes" if is_reprint else "guide.only-print")
    line = write.say(
        "guide.summary",
        count=len(job.plan.sheets),
        task=write.messages("guide.task-update" if is_reprint else "guide.task"),
        pieces=write.messages("common.pieces", count=job.copies(*job.pieces)),
        paper=write.paper(job.options.paper),
    )
    return line + write.say("guide.for-copies", copies=job.options.copies) if job.options.copies > 1 else line
