"""How a stretch of text looks, against the type of the node that it stands in. Lengths are in that type's ems."""

from __future__ import annotations

from typing import NamedTuple

from cutsheet.core.font import Features
from cutsheet.core.scene import Color, Picture, Stroke
from cutsheet.text.family import Family

_SCRIPT_SCALE = 0.65
_SCRIPT_RISE = {"super": 0.35, "sub": -0.14}


class Ink(NamedTuple):
    """What is settled when glyphs are painted. Without a `color` or `halo`, they have those of their node."""

    scale: float = 1.0
    rise: float = 0.0
    color: Color | None = None
    halo: Stroke | None = None
    underline: bool = False
    strike: bool = False


class Look(NamedTuple):
    """Without a `family` or `tracking`, it has those of its node."""

    bold: bool = False
    italic: bool = False
    family: Family | None = None
    tracking: float | None = None
    features: Features = ()
    language: str = ""  # chooses local forms of letters
    height: float = 1.0  # of the type that its line must leave room for
    ink: Ink = Ink()

    def inked(self, **changes: object) -> Look:
        return self._replace(ink=self.ink._replace(**changes))  # type: ignore[arg-type]

    def raised(self, by: str | float) -> Look:
        """`super` and `sub` make it smaller too. A number only moves it up."""
        scale, rise = self.ink.scale, self.ink.rise
        if isinstance(by, str):
            return self.inked(scale=scale * _SCRIPT_SCALE, rise=rise + scale * _SCRIPT_RISE[by])
        return self.inked(rise=rise + by)


class Icon(NamedTuple):
    picture: Picture
    label: str = ""
    label_color: Color | None = None
    label_halo: Color | None = None


# What is to be set: characters or one icon, in one look.
Styled = tuple[str | Icon, Look]
