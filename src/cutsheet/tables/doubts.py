"""What a table leaves open, and the questions that come of it."""

import re
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import replace
from typing import NamedTuple

from cutsheet.core.diagnostics import Pos, Problem, format_list, quoted
from cutsheet.core.grouping import group_by
from cutsheet.core.questions import Answer, Question, Unmatched, answer
from cutsheet.tables.data import DataKeys

_MOST_SHOWN = 5
THESE = "<these>"  # in an answer's words, the `things` of its doubt


class Uses(NamedTuple):
    """What a component does with its rows, which often makes their meaning plain."""

    columns: Set[str] = frozenset()  # that the game's own files name
    every_column: bool = True  # whether a face prints whatever columns there are, as the built-in ones do
    are_pieces: bool = True  # the rows of one of a game's `tables` are plain data


# The columns are those that places and routes go by, which tell a table's header from its first row.
TABLE_USES = Uses(frozenset({"id", "x", "y", "from", "to"}), every_column=False, are_pieces=False)


class Doubt(NamedTuple):
    """A `finding` in one table, and what to `ask` about it."""

    finding: str
    ask: str
    pos: Pos
    answers: Sequence[Answer]
    remedy: str = ""
    topic: str = ""  # tells apart doubts of several kinds that ask the same
    things: Sequence[str] = ()

    def question(self) -> Question:
        these = some_of(self.things) if self.things else THESE
        answers = (each._replace(words=each.words.replace(THESE, these)) for each in self.answers[:4])
        return Question(f"{self.finding}. {self.ask}", self.pos, self.remedy, answers=tuple(answers))


class Asker(NamedTuple):
    """A component, as the questions about its columns need it."""

    component: str
    data: DataKeys
    uses: Uses
    pos: Pos  # of its header
    titles: Mapping[str, str] = {}  # each column's header as it is typed

    def title(self, name: str) -> str:
        return self.titles.get(name, name)

    def about_columns(self, finding: str, ask: str, names: Sequence[str], remedy: str = "") -> Doubt:
        """Whether to print these columns."""
        answers = []
        for some in (names, names[:1])[: len(names)]:
            which = THESE if some == names else f"{quoted(self.title(some[0]))}, and ask about the others"
            skip, keep = as_list(self.data.skip_columns, some), as_list(self.data.keep_columns, some)
            answers.append(answer(f"Leave out {which}", self.component, {"data.skip-columns": skip}))
            answers.append(answer(f"Print {which}", self.component, {"data.keep-columns": keep}))
        return Doubt(finding, ask, self.pos, answers, remedy, things=[self.title(name) for name in names])


def as_questions(doubts: Iterable[Doubt]) -> list[Question]:
    """One for each thing that is asked about a file, though it be asked of many sheets."""
    questions = []
    for alike in group_by(doubts, lambda doubt: (doubt.pos.file, doubt.ask, doubt.topic)).values():
        given = group_by((answer for doubt in alike for answer in doubt.answers), lambda answer: answer.words)
        answers = [Answer(words, tuple(s for each in given[words] for s in each.settings)) for words in given]
        findings = list(dict.fromkeys(doubt.finding for doubt in alike))
        more = [f"and so on in {len(findings) - _MOST_SHOWN} more sheets"] if findings[_MOST_SHOWN:] else []
        finding = "; ".join(findings[:_MOST_SHOWN] + more)
        things = [thing for doubt in alike for thing in doubt.things]
        questions.append(alike[0]._replace(finding=finding, answers=answers, things=things).question())
    return questions


def about_table(problem: Problem, name: str) -> Problem:
    """Readers name the keys of a component's `data`. One of a game's `tables` has the same keys under its own name."""

    def moved(setting: str) -> str:
        return f"tables.{name}.{setting.removeprefix(f'components.{name}.data.')}"

    if isinstance(problem, Question):
        answers = (Answer(words, tuple((moved(key), value) for key, value in keys)) for words, keys in problem.answers)
        return replace(
            problem, message=problem.message.replace("could be a piece.", "could be data."), answers=tuple(answers)
        )
    return replace(problem, setting=moved(problem.setting)) if isinstance(problem, Unmatched) else problem


def some_of(texts: Iterable[str], most: int = _MOST_SHOWN) -> str:
    """The first few, for a message."""
    shown = list(dict.fromkeys(texts))
    more = [f"{len(shown) - most:,} more"] if shown[most:] else []
    return format_list([*map(quoted, shown[:most]), *more])


def as_list(*groups: Iterable[str]) -> str:
    """The texts of all the groups as one YAML list, for an answer."""
    texts = dict.fromkeys(text.replace("${", "$${") for group in groups for text in group)
    words = (text if re.fullmatch(r"\w+( \w+)*", text) else "'" + text.replace("'", "''") + "'" for text in texts)
    return f"[{', '.join(words)}]"
