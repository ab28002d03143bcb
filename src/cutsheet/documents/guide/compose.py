"""The guide's sections, in the order of the work."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from cutsheet.diagnostics import Report, plural
from cutsheet.documents.guide.checklist import Discard, checklist, discarding
from cutsheet.documents.guide.making import assembling, cutting, laminating
from cutsheet.documents.guide.materials import materials
from cutsheet.documents.guide.print_job import PrintJob
from cutsheet.documents.guide.printing import printing
from cutsheet.documents.guide.wording import say, short
from cutsheet.documents.pages import PageSetup
from cutsheet.documents.styles import make_styles
from cutsheet.documents.tree import Block, Line, Title
from cutsheet.documents.typeset import Document, typeset
from cutsheet.impose.paper import PAPERS
from cutsheet.units import PT

if TYPE_CHECKING:
    from cutsheet.game.model import Game
    from cutsheet.impose.imposition import Plan
    from cutsheet.impose.pages import PrintFile

_TYPE_SIZE = 9.5 * PT
_MARGIN = 18.0
_OWN_PAPER = {"letter": "letter", "legal": "letter", "tabloid": "letter", "a4-letter": "a4-letter"}  # else A4


def make_guide(
    game: Game,
    plan: Plan,
    files: Mapping[str, PrintFile],
    *,
    rulebooks: Mapping[str, int] | None = None,
    cut_files: Sequence[str] = (),
    discard: Sequence[Discard] | None = None,
) -> bytes:
    """`files` are the plan's by name, and `rulebooks` gives the pages in each of those files. A reprint has a
    `discard`, even if that is empty."""
    job, rulebooks = PrintJob(plan), rulebooks or {}
    blocks: list[Block] = [Title(say("{}", short(game.title)), _summary(job, discard is not None))]
    if discard is not None:
        blocks += discarding(discard, list(rulebooks))
    if plan.sheets or rulebooks:
        names = {file.suffix: name for name, file in files.items()}
        blocks += materials(job, rulebooks) + printing(job, names, rulebooks)
    blocks += laminating(job) + cutting(job, cut_files) + assembling(job) + checklist(job, list(game.components))
    paper = PAPERS[_OWN_PAPER.get(plan.options.paper.name, "a4")]
    document = Document(f"{short(game.title)}: printing guide", blocks, make_styles(game.theme.label_font, _TYPE_SIZE))
    # Every name in the guide is cut to a length that fits, so there is nothing to report.
    return typeset(document, PageSetup(paper.width, paper.height, _MARGIN, _TYPE_SIZE), Report()).pdf


def _summary(job: PrintJob, is_reprint: bool) -> Line:
    if not job.plan.sheets:
        return say("What has changed since the last print" if is_reprint else "How to print it")
    pieces, options = plural(job.copies(*job.pieces), "piece"), job.options
    task = "How to bring your copy up to date" if is_reprint else "How to print, cut and assemble it"
    copies = f", for {options.copies} copies of the game" if options.copies > 1 else ""
    return say("{}: {} on {}{}", task, pieces, plural(len(job.plan.sheets), f"{options.paper.title} sheet"), copies)
