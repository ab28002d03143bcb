"""What has been settled, within one edit, about how far it reaches."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from cutsheet.editor.store import Step

Reach = Literal["card", "component", "shared"]


@dataclass
class Reached:
    this_card_only: bool = False  # the page's switch: nothing then reaches another card unasked
    reach: Reach | None = None  # the user's answer, which holds for the rest of the edit
    cleared: set[Path] = field(default_factory=set)  # files whose changes reach no game that was not named
    copied: list[str] = field(default_factory=list)  # in words, what the game has got its own copies of
    renamed: dict[str, str] = field(default_factory=dict)  # the new ids of layers that have left an alias
    renamed_before: Mapping[str, str] = field(default_factory=dict)  # the same, from earlier edits
    lasting: dict[str, str] = field(default_factory=dict)  # the topics whose answers may stand, each with a reminder

    def later_id(self, layer_id: str) -> str:
        since = self.renamed_before.get(layer_id, layer_id)
        return self.renamed.get(layer_id) or self.renamed.get(since, since)


class StandingAnswers(NamedTuple):
    """They serve for the next edit that asks the very same, if it follows `step` before the time `until`."""

    answers: dict[str, str]
    step: Step
    until: float
