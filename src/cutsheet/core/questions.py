"""Right, or ask. A reading of a user's file is either sure, and is used without a word, or it is a question."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from cutsheet.core.diagnostics import Problem, printable


class Answer(NamedTuple):
    """One way to read a file: its `words`, and the `overrides` that choose it."""

    words: str
    settings: tuple[tuple[str, str], ...]  # what `--set` would give, such as `components.cards.data.backs`

    @property
    def overrides(self) -> dict[str, str]:
        """What to pass to `load`, along with any earlier overrides."""
        return dict(self.settings)


@dataclass(frozen=True, slots=True)
class Question(Problem):
    """An error that one of two to four `answers` settles. The likeliest comes first. `picture` is a PNG of what was
    found, or empty, and `remedy` says what to do if no answer is right."""

    answers: tuple[Answer, ...] = ()
    picture: bytes = field(default=b"", compare=False, repr=False)

    @property
    def heading(self) -> str:
        return printable(f"{self.pos}: question: {self.message}" if self.pos else f"question: {self.message}")

    def __str__(self) -> str:
        lines = []
        for number, each in enumerate(self.answers, 1):
            lines += [f"  {number}. {each.words}", f"     overrides={each.overrides}"]
        lines += [f"  otherwise: {self.remedy}"] if self.remedy else []
        return "\n".join([self.heading, *map(printable, lines)])

    def as_json(self) -> dict[str, object]:
        answers = [{"words": each.words, "overrides": each.overrides} for each in self.answers]
        return Problem.as_json(self) | {"answers": answers}


@dataclass(frozen=True, slots=True)
class Unmatched(Problem):
    """A key names a row, a column, a sheet or a file that is not there. A saved answer may outlive what it names."""

    setting: str = ""
    item: str = ""  # of its value, if that is a list


def unmatched(problem: Problem, component: str, key: str, item: str = "") -> Unmatched:
    """`key` is one of `data`."""
    setting = f"components.{component}.data.{key}"
    return Unmatched(
        problem.message, problem.pos, problem.remedy, severity=problem.severity, setting=setting, item=item
    )


def answer(words: str, component: str, keys: Mapping[str, object]) -> Answer:
    """An answer that gives one component these keys, such as `size` or `data.header`."""
    return Answer(words, tuple((f"components.{component}.{key}", str(value)) for key, value in keys.items()))


def questions_in(problems: Iterable[Problem]) -> list[Question]:
    return [problem for problem in problems if isinstance(problem, Question)]
