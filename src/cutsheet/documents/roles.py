"""A rulebook's `styles`: the keys that each role takes from its style, and whether it can be read on its ground."""

from typing import Any

from cutsheet.core.diagnostics import error, quoted, suggest
from cutsheet.core.scene import WHITE, Color
from cutsheet.definition.colors import plain
from cutsheet.definition.expressions import Scope
from cutsheet.documents.design import STYLED_ROLES, Stylesheet, stands_out
from cutsheet.documents.page_art import Samples
from cutsheet.documents.styling import setting_value
from cutsheet.game.kinds.kind import Component
from cutsheet.game.kinds.rulebook import RULEBOOK
from cutsheet.game.layout import GameLayout

RoleKeys = dict[str, dict[str, Any]]  # for each role, the keys that its style sets, by attribute

_PALE = 0.8  # type that is lighter than this is lost on white paper
_MOST_LOST = 0.3  # the share of a ground on which type may be hard to read


def role_keys(layout: GameLayout, component: Component, scope: Scope) -> RoleKeys:
    game, pos, by_role = layout.game, component.settings.pos("styles"), RoleKeys()
    for role, name in RULEBOOK.settings(component).styles.items():
        with layout.report.catching(pos):
            if role not in STYLED_ROLES:
                raise error(f"a rulebook has no {quoted(role)} to style", pos, suggest(role, STYLED_ROLES, "roles"))
            written = game.templates.style(name, pos)
            values = {setting.attribute: setting_value(layout, setting, scope) for setting in written.values()}
            style = {key: value for key, value in values.items() if value is not None}
            style |= {key: plain(style[key]) for key in ("color", "stroke") if key in style}  # of a gradient
            if not isinstance(style.get("fill", Color(0, 0, 0)), Color):
                raise error("a rulebook's styles take plain colours", written["fill"].pos, "replace the gradient")
            by_role[role] = style
    return by_role


def for_bare_paper(by_role: RoleKeys) -> RoleKeys:
    """The same styles for low ink: nothing is filled, and what was pale on a dark ground is dark."""
    from cutsheet.pictures.ink.tones import letters

    bare = {role: {key: value for key, value in style.items() if key != "fill"} for role, style in by_role.items()}
    for style in bare.values():
        if "color" in style:
            style["color"] = letters(style["color"])
        if "stroke" in style and not stands_out(style["stroke"], WHITE):
            style["stroke"] = letters(style["stroke"])
    return bare


def warn_of_lost_type(
    layout: GameLayout, component: Component, by_role: RoleKeys, styles: Stylesheet, samples: Samples
) -> None:
    """Of a colour that was asked for, and of a ground that is too uneven for any."""
    settings = RULEBOOK.settings(component)
    for role in STYLED_ROLES:
        given = by_role.get(role, {})
        if "fill" in given and (role in ("callout", "table-heading") or not samples):
            continue
        grounds = samples.get(role) or samples.get("body")
        pos = settings.pos("background")
        if "color" in given:
            pos = layout.game.templates.style(settings.styles[role], pos)["color"].pos
        if not grounds:
            if "color" in given and min(given["color"][:3]) > _PALE:
                layout.report.warn(f"the rulebook's {role} is too pale for a white page", pos, "darken it")
        elif "color" in given or role == "body" or (role == "header" and "header" in settings):
            color = styles.roles[role].color
            lost = max(sum(not stands_out(color, each) for each in ground) / len(ground) for ground in grounds)
            if lost > _MOST_LOST:
                remedy = "make the art under it all light or all dark, or give its style another `color`"
                layout.report.warn(f"the rulebook's {role} is hard to read on its background", pos, remedy)
