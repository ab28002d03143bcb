"""What a table leaves open, and the questions that come of it."""

import re
from collections.abc import Iterable, Sequence, Set
from typing import NamedTuple

from cutsheet.core.diagnostics import Pos, format_list, quoted
from cutsheet.core.grouping import group_by
from cutsheet.core.questions import Answer, Question

_MOST_SHOWN = 5


class Uses(NamedTuple):
    """What a component does with its rows, which often makes their meaning plain."""

    columns: Set[str] = frozenset()  # that the game's own files name
    every_column: bool = True  # whether a face prints whatever columns there are, as the built-in ones do


class Doubt(NamedTuple):
    """A `finding` in one table, and what to `ask` about it."""

    finding: str
    ask: str
    pos: Pos
    answers: Sequence[Answer]
    remedy: str = ""
    topic: str = ""  # tells apart doubts of several kinds that ask the same

    def question(self) -> Question:
        return Question(f"{self.finding}. {self.ask}", self.pos, self.remedy, answers=tuple(self.answers[:4]))


def as_questions(doubts: Iterable[Doubt]) -> list[Question]:
    """One for each thing that is asked about a file, though it be asked of many sheets."""
    questions = []
    for alike in group_by(doubts, lambda doubt: (doubt.pos.file, doubt.ask, doubt.topic)).values():
        given = group_by((answer for doubt in alike for answer in doubt.answers), lambda answer: answer.words)
        answers = [Answer(words, tuple(s for each in given[words] for s in each.settings)) for words in given]
        findings = list(dict.fromkeys(doubt.finding for doubt in alike))
        more = [f"and so on in {len(findings) - _MOST_SHOWN} more sheets"] if findings[_MOST_SHOWN:] else []
        finding = "; ".join(findings[:_MOST_SHOWN] + more)
        questions.append(alike[0]._replace(finding=finding, answers=answers).question())
    return questions


def some_of(texts: Iterable[str]) -> str:
    """The first few, for a message."""
    shown = list(dict.fromkeys(texts))
    more = [f"{len(shown) - _MOST_SHOWN:,} more"] if shown[_MOST_SHOWN:] else []
    return format_list([*map(quoted, shown[:_MOST_SHOWN]), *more])


def as_list(*groups: Iterable[str]) -> str:
    """The texts of all the groups as one YAML list, for an answer."""
    texts = dict.fromkeys(text.replace("${", "$${") for group in groups for text in group)
    words = (text if re.fullmatch(r"\w+( \w+)*", text) else "'" + text.replace("'", "''") + "'" for text in texts)
    return f"[{', '.join(words)}]"
