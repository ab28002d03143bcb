"""The type and colours of a document: ours, with a rulebook's `styles` laid over them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any

from cutsheet.core.scene import Color
from cutsheet.core.units import PT
from cutsheet.documents.tree import Role
from cutsheet.text.fallback import FontStack, StyledFont
from cutsheet.text.family import Family, default_family

STYLED_ROLES = ("body", "title", "heading", "subheading", "caption", "callout")

BODY_SIZE = 10.5 * PT
INK = Color(0.11, 0.13, 0.16)
ACCENT = Color(0.10, 0.30, 0.43)


@dataclass(frozen=True, slots=True)
class Lettering:
    """Its fields are named as the keys of a style are. A rulebook's digest holds those names, and the class's."""

    font: Family
    size: float
    color: Color = INK
    bold: bool = False
    italic: bool = False
    case: str = "none"
    tracking: float = 0.0
    line_height: float = 1.34
    align: str = ""  # empty follows the direction of the language


@dataclass(frozen=True, eq=False)
class Styles:
    roles: Mapping[Role, Lettering]
    accent: Color  # of rules, bullets and table lines
    callout_fill: Color
    callout_bar: Color

    @cached_property
    def last_resort(self) -> FontStack:
        """Every font that a character may come from, so that a heading can be set again in the contents."""
        families = (*(role.font for role in self.roles.values()), default_family())
        return FontStack(StyledFont(member.regular) for family in families for member in family.with_fallback)


def tint(color: Color, strength: float) -> Color:
    """The opaque colour that this much of `color` gives on white paper."""
    red, green, blue = (1 - (1 - channel) * strength * color.alpha for channel in color[:3])
    return Color(red, green, blue)


def make_styles(
    font: Family, size: float = BODY_SIZE, by_role: Mapping[str, Mapping[str, Any]] | None = None
) -> Styles:
    """`by_role` holds, for some of STYLED_ROLES, the keys that its style sets. The rest follows from those."""
    given = {role: (by_role or {}).get(role, {}) for role in STYLED_ROLES}

    def styled(role: str, base: Lettering, **defaults: Any) -> Lettering:
        own = {name.replace("-", "_"): value for name, value in given.get(role, {}).items()}
        return replace(base, **defaults | {f.name: own[f.name] for f in fields(Lettering) if f.name in own})

    body = styled("body", Lettering(font, size))
    em, ragged = body.size, replace(body, align="")
    heading = styled("heading", ragged, size=1.5 * em, color=ACCENT, bold=True, line_height=1.12)
    title = styled("title", heading, size=2.9 * em, line_height=1.05)
    roles: dict[Role, Lettering] = {
        "body": body,
        "title": title,
        "subtitle": replace(body, size=1.2 * em, color=tint(body.color, 0.8), align=title.align),
        "heading": heading,
        "subheading": styled("subheading", heading, size=1.14 * em, align=""),
        "minor": replace(ragged, bold=True),
        "caption": styled(
            "caption", body, size=0.85 * em, color=tint(body.color, 0.8), line_height=1.2, align="center"
        ),
        "callout": styled("callout", body, size=0.95 * em),
        "table": replace(ragged, size=0.92 * em, line_height=1.2),
    }
    accent = given["heading"].get("stroke", heading.color)
    bar = given["callout"].get("stroke", accent)
    return Styles(roles, accent, given["callout"].get("fill", tint(bar, 0.08)), bar)
