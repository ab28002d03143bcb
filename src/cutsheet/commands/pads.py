"""The pages of a run, such as score pads, laid out for its paper. Each component of them has a file of its own."""

from collections.abc import Sequence
from dataclasses import replace

from cutsheet.core.diagnostics import Problem, Report
from cutsheet.core.piece import Piece
from cutsheet.game.kinds.page import PAGE
from cutsheet.game.layout import GameLayout
from cutsheet.impose.imposition import Plan
from cutsheet.impose.options import PrintOptions
from cutsheet.impose.pads import impose_pad


def plan_pad(layout: GameLayout, pieces: Sequence[Piece], options: PrintOptions) -> Plan:
    """`pieces` are of one component, as `layout` made them but for their ids, counts and backs. A mistake that only
    this paper brings out raises `GameError`."""
    pieces, found = _for_paper(layout, pieces, options)
    plan = impose_pad(pieces, options)
    return replace(plan, warnings=(*found, *plan.warnings))


def _for_paper(
    layout: GameLayout, pieces: Sequence[Piece], options: PrintOptions
) -> tuple[Sequence[Piece], list[Problem]]:
    component, paper = layout.components[pieces[0].component], options.paper
    fitted = PAGE.on_paper(component, (paper.width, paper.height), options.margin)
    if (fitted.outline, fitted.safe) == (component.outline, component.safe):
        return pieces, []
    again = GameLayout(layout.game, Report())  # as the first holds what the pieces' hashes were made from
    again.report.add(*(known := layout.report.problems))
    with again.noting(f" on {paper.title}"):
        made = again.pieces(fitted)
    again.report.raise_errors()
    pairs = list(zip(layout.pieces(component), made, strict=True))
    fronts, backs = {id(old.front): new for old, new in pairs}, {id(old.back): new.back for old, new in pairs}
    laid = [
        replace(fronts[id(each.front)], id=each.id, count=each.count, back=each.back and backs[id(each.back)])
        for each in pieces
    ]
    return laid, [problem for problem in again.report.problems if problem not in known]
