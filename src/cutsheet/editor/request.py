"""What a page asks for, and the question or the outcome that it gets in return."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from cutsheet.core.diagnostics import GameError, Problem

T = TypeVar("T")


class BadRequest(GameError):
    def __init__(self, what: str) -> None:
        super().__init__(Problem(f"the request has no valid {what}", remedy="reload the page"))


class Prompt(Exception):
    """The edit needs the user's word. The page asks, and sends the edit again with the answer under `topic`."""

    def __init__(self, topic: str, text: str, choices: Mapping[str, str]) -> None:
        super().__init__(text)
        self.json = {"topic": topic, "text": text, "choices": list(choices.items())}


class Outcome(NamedTuple):
    """What an edit tells the page, which goes on to `place` and selects the layers in `select`. `label` follows the
    word Undo."""

    label: str
    select: Sequence[str] | None = None
    place: Mapping[str, object] = {}


class Request:
    """A JSON object, whose members are checked as they are taken."""

    def __init__(self, members: Any) -> None:
        if not isinstance(members, dict):
            raise BadRequest("JSON object")
        self.members = members

    def __contains__(self, name: str) -> bool:
        return self.members.get(name) is not None

    def get(self, name: str, kind: type[T], default: T | None = None) -> T:
        return _checked(self.members[name] if name in self else default, kind, name)

    def items(self, name: str, kind: type[T], count: int | None = None) -> list[T]:
        items = self.get(name, list)
        if count not in (None, len(items)):
            raise BadRequest(f"`{name}`")
        return [_checked(item, kind, name) for item in items]

    def texts(self, name: str) -> dict[str, str]:
        return {key: _checked(value, str, name) for key, value in self.get(name, dict, {}).items()}

    def ask(self, topic: str, text: str, choices: Mapping[str, str]) -> str:
        """The key of the choice that the user made. If they have not been asked yet, this raises the question."""
        if (answer := self.texts("answers").get(topic, "")) not in choices:
            raise Prompt(topic, text, choices)
        return answer


def _checked(value: Any, kind: type[T], name: str) -> T:
    value = float(value) if kind is float and type(value) is int and abs(value) < 1e6 else value
    if type(value) is not kind or (isinstance(value, float) and not abs(value) < 1e6):
        raise BadRequest(f"`{name}`")
    if not _is_sound(value):
        raise BadRequest(f"text in `{name}`")
    return value


def _is_sound(value: object) -> bool:
    """JSON can spell characters that no text file can hold."""
    return not (isinstance(value, str) and re.search("[\0\ud800-\udfff]", value))
