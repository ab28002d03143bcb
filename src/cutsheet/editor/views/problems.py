"""Problems and questions as a page lists them."""

import hashlib
from collections.abc import Collection
from typing import Literal

from cutsheet.core.diagnostics import Problem, readable_name, short_path
from cutsheet.core.grouping import group_by
from cutsheet.core.questions import Question
from cutsheet.editor.messages import Message
from cutsheet.editor.views.wording import for_designers

_MAX_PROBLEMS = 50


class QuestionView(Message):
    key: str
    answers: list[str]
    pictured: bool


class Spot(Message):
    """Where a problem shows, as far as that is known. `piece` is the piece's id, `row` the identity of its row, and
    `number` that row's place in the table, from 1. `column` is that of the cell which caused it. `setting` is the way
    from the top of the game to a setting, and `line` is a rulebook's. Only the call `locate` fills in `layer`."""

    component: str = ""
    side: str = ""
    piece: str = ""
    row: str = ""
    number: int = 0
    name: str = ""
    column: str = ""
    layer: str = ""
    key: str = ""
    setting: list[str] = []
    line: int = 0


class ProblemView(Message):
    """`pieces` are all that share it, each as `component/id`."""

    severity: Literal["error", "warning"]
    message: str
    remedy: str
    file: str
    line: int
    pieces: list[str]
    question: QuestionView | None
    spots: list[Spot]


def problem_views(problems: Collection[Problem]) -> list[ProblemView]:
    """Questions first, and then errors. One mistake that many pieces share is listed once."""
    in_order = sorted(problems, key=lambda problem: (problem.severity, not isinstance(problem, Question)))
    groups = group_by(in_order, lambda problem: (problem.message, problem.pos))
    return [_view(group) for group in list(groups.values())[:_MAX_PROBLEMS]]


def question_key(question: Question) -> str:
    return hashlib.sha256(ascii(question).encode() + question.picture).hexdigest()[:24]


def _view(group: list[Problem]) -> ProblemView:
    first, question = group[0], None
    if isinstance(first, Question):
        question = QuestionView(question_key(first), [answer.words for answer in first.answers], bool(first.picture))
    first = for_designers(first)
    return ProblemView(
        severity=first.severity,
        message=readable_name(first.message),
        remedy=readable_name(first.remedy),
        file=short_path(first.pos.file) if first.pos else "",
        line=first.pos.line if first.pos else 0,
        pieces=[problem.piece for problem in group if problem.piece],
        question=question,
        spots=[Spot(each.piece.partition("/")[0], piece=each.piece.partition("/")[2]) for each in group if each.piece],
    )
