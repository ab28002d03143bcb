"""What all messages between the server and its pages have in common. The pages' types are generated from these."""

from collections.abc import Mapping, Sequence
from typing import Annotated, NamedTuple

import msgspec

from cutsheet.core.diagnostics import GameError, Problem

Number = Annotated[float, msgspec.Meta(gt=-1e6, lt=1e6)]  # lengths are in millimetres
NewId = Annotated[str, msgspec.Meta(pattern=r"^[0-9a-z]{8,24}\Z")]  # the page names what it makes, to use it at once


class Message(msgspec.Struct, rename="camel", forbid_unknown_fields=True):
    """`can_retry` is `canRetry` on the page."""


class Place(Message):
    """One side of one row of one component. `row` is the row's identity.

    To show a place, the row may be named by its `piece` instead, and `index` serves if it has gone.
    `table` is one of the game's `tables`, which is shown in place of the component's rows. `language` is that of a
    rulebook's text, if it is not the one that the game is being edited in.
    """

    component: str = ""
    side: str = ""
    row: str = ""
    piece: str = ""
    index: int = 0
    table: str = ""
    language: str = ""


class PromptChoice(Message):
    key: str
    label: str
    detail: str = ""  # what it will change


class PromptView(Message):
    topic: str
    text: str
    choices: list[PromptChoice]


class Prompt(Exception):
    """The edit needs the user's word. The page asks, and sends the edit again with the answer under `topic`."""

    def __init__(self, view: PromptView) -> None:
        super().__init__(view.text)
        self.view = view


def ask(answers: Mapping[str, str], topic: str, text: str, *choices: PromptChoice) -> str:
    """The key of the choice that the user made. If they have not been asked yet, this raises the question."""
    if (answer := answers.get(topic, "")) not in (choice.key for choice in choices):
        raise Prompt(PromptView(topic, text, list(choices)))
    return answer


class Gone(GameError):
    """The target of an edit is no longer in the files."""

    def __init__(self, what: str) -> None:
        super().__init__(Problem(f"{what} is no longer there, so nothing was changed"))


class BadRequest(GameError):
    def __init__(self, what: str) -> None:
        super().__init__(Problem(f"the page sent a request with no valid {what}", remedy="reload the page"))


class Outcome(NamedTuple):
    """What an edit tells the page, which goes on to `place` and selects the layers in `select`.

    `label` follows the word Undo. `saved_as` is how typed text now reads, if not as it was typed.
    """

    label: str
    select: Sequence[str] | None = None
    place: Place | None = None
    note: str = ""
    saved_as: str | None = None
