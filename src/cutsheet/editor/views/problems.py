"""Problems and questions as a page lists them."""

import hashlib
from collections.abc import Collection
from dataclasses import replace
from typing import Literal, NamedTuple

from cutsheet.core.diagnostics import Problem, plural, readable_name, short_path
from cutsheet.core.grouping import group_by
from cutsheet.core.questions import Question
from cutsheet.editor.messages import Message
from cutsheet.editor.views.spots import NAMED_CELL, ProblemSpot, SpotFinder, piece_spot
from cutsheet.editor.views.wording import for_designers
from cutsheet.exports.vendors.advice import ProductAdvice

_MAX_PROBLEMS = 50
_PULL = "run `cutsheet pull`"


class QuestionView(Message):
    key: str
    answers: list[str]
    pictured: bool


class ProductOffer(Message):
    """The products that would mend a vendor's finding."""

    component: str
    vendor: str
    products: list[str]


class ProblemView(Message):
    """It has a spot for each piece that shares it. `can_pull` marks an online sheet that is not fetched yet."""

    severity: Literal["error", "warning"]
    message: str
    remedy: str
    file: str
    line: int
    column: int
    question: QuestionView | None
    spots: list[ProblemSpot]
    can_pull: bool
    offer: ProductOffer | None = None
    vendor_key: list[str] = []  # the path of the key under `vendors` that has the mistake


class _Placed(NamedTuple):
    problem: Problem
    spots: list[ProblemSpot]


def problem_views(problems: Collection[Problem], finder: SpotFinder | None = None) -> list[ProblemView]:
    """Questions first, and then errors. One mistake that many pieces share is listed once, and so is a bad cell that
    several layers read. Without a `finder`, a spot has only what the problem says by itself, and the call `locate`
    finds the rest."""
    in_order = sorted(problems, key=lambda problem: (problem.severity, not isinstance(problem, Question)))
    placed = [_Placed(problem, _spots_of(problem, finder)) for problem in in_order]
    groups = list(group_by(placed, _cause).values())
    rest = group_by(groups[_MAX_PROBLEMS:], lambda group: group[0].problem.severity)
    return [*map(_view, groups[:_MAX_PROBLEMS]), *map(_more, rest.values())]


def question_key(question: Question) -> str:
    return hashlib.sha256(ascii(question).encode() + question.picture).hexdigest()[:24]


def _cause(placed: _Placed) -> object:
    problem, spots = placed
    return problem.message, spots[0].column if problem.piece and spots and spots[0].column else problem.pos


def _view(group: list[_Placed]) -> ProblemView:
    first, question = group[0].problem, None
    if isinstance(first, Question):
        question = QuestionView(question_key(first), [answer.words for answer in first.answers], bool(first.picture))
    spots = _spots(group)
    if spots and spots[0].column:  # the spot names the cell as the table shows it
        first = replace(first, message=NAMED_CELL.sub("", first.message))
    offer = ProductOffer(first.component, first.vendor, [*first.products]) if isinstance(first, ProductAdvice) else None
    if offer and offer.products:
        control = ProblemSpot(offer.component, setting=["components", offer.component, "product"])
        spots = [control, *(spot for spot in spots if not spot.setting)]
    can_pull, first = first.remedy == _PULL, for_designers(first)
    return ProblemView(
        severity=first.severity,
        message=readable_name(first.message),
        remedy=readable_name(first.remedy),
        file=short_path(first.pos.file) if first.pos else "",
        line=first.pos.line if first.pos else 0,
        column=first.pos.column if first.pos else 0,
        question=question,
        spots=spots,
        can_pull=can_pull,
        offer=offer,
    )


def _more(groups: list[list[_Placed]]) -> ProblemView:
    """Those that are too many to list keep their spots, so that the table still marks every row."""
    severity, spots = groups[0][0].problem.severity, _spots([placed for group in groups for placed in group])
    message = plural(len(groups), "more mistake" if severity == "error" else "more warning")
    return ProblemView(severity, message, "", "", 0, 0, None, spots, False)


def _spots(group: list[_Placed]) -> list[ProblemSpot]:
    """A cell has one for each piece, however many layers read it."""
    spots = (spot for placed in group for spot in placed.spots)
    alike = group_by(spots, lambda spot: (spot.component, spot.row, spot.piece, spot.column or id(spot)))
    return [first for first, *_ in alike.values()]


def _spots_of(problem: Problem, finder: SpotFinder | None) -> list[ProblemSpot]:
    if finder:
        return finder.spots(problem)
    return [piece_spot(problem)] if problem.piece else []
