"""How the editor shows a key: its label, its control and its place in the inspector."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, TypedDict, Unpack

from cutsheet.definition.types import Control

Section = Literal["", "type", "paint", "layout", "place", "effects", "logic", "print"]


@dataclass(frozen=True)
class Shown:
    """Make one with `usual` or `rare`. What is left out is worked out from the key's name, type and description."""

    label: str = ""
    section: Section = ""
    is_usual: bool = False  # it is shown though it is not set
    control: Control | None = None
    tip: str = ""  # for a key whose description speaks of YAML
    choices: Mapping[str, str] = field(
        default_factory=dict
    )  # labels of those that are no plain words, or of suggestions
    step: float = 0  # of an arrow key
    sample: str = ""  # the value that it starts with


class _Details(TypedDict, total=False):
    control: Control
    tip: str
    choices: Mapping[str, str]
    step: float
    sample: str


def usual(label: str, section: Section = "", **details: Unpack[_Details]) -> Shown:
    return Shown(label, section, True, **details)


def rare(label: str, section: Section = "", **details: Unpack[_Details]) -> Shown:
    """It waits under More until it is set."""
    return Shown(label, section, False, **details)


def in_words(name: str) -> str:
    """`top-center` is "Top centre"."""
    words = name.replace("-", " ").replace("_", " ").replace("center", "centre").replace("color", "colour")
    return words[:1].upper() + words[1:]


UNDECLARED = Shown()
SHAPE_WORDS = {"rect": "Rectangle", "hex": "Hexagon", "outline": "The piece's outline"}
KIND_WORDS = {"track": "Track", "places": "Map"}  # nodes that are not called what their own key is
