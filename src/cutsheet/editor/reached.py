"""What has been settled, within one edit, about how far it reaches."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from cutsheet.editor.store import Step

Reach = Literal["card", "component", "shared"]


@dataclass
class Reached:
    reach: Reach | None = None  # the user's answer, which holds for the rest of the edit
    cleared: set[Path] = field(default_factory=set)  # files whose changes reach no game that was not named
    renamed: dict[str, str] = field(default_factory=dict)  # the new ids of layers that have left an alias
    lasting: dict[str, str] = field(default_factory=dict)  # the topics whose answers may stand, each with a reminder


class StandingAnswers(NamedTuple):
    """They serve for the next edit that asks the very same, if it follows `step` before the time `until`."""

    answers: dict[str, str]
    step: Step
    until: float
