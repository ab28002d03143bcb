"""Right, or ask. A reading of a user's file is either sure, and is used without a word, or it is a question."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from cutsheet.core.diagnostics import Problem


class Answer(NamedTuple):
    """One way to read a file. `settings` are what `--set` would give, such as `components.cards.data.backs`."""

    words: str
    settings: tuple[tuple[str, str], ...]


@dataclass(frozen=True, slots=True)
class Question(Problem):
    """An error that one of two to four answers settles. The likeliest comes first. `picture` is a PNG of what was
    found, and `remedy` says what to do if no answer is right."""

    answers: tuple[Answer, ...] = ()
    picture: bytes = field(default=b"", compare=False, repr=False)


def answer(words: str, component: str, keys: Mapping[str, object]) -> Answer:
    """An answer that gives one component these keys, such as `size` or `data.header`."""
    return Answer(words, tuple((f"components.{component}.{key}", str(value)) for key, value in keys.items()))
