"""The printed panels of a box."""

from collections.abc import Collection

from cutsheet.core.diagnostics import error, quoted
from cutsheet.core.outline import Outline, Rectangle
from cutsheet.core.piece import Face
from cutsheet.core.scene import Group
from cutsheet.game.kinds.kind import Component, FaceMaker
from cutsheet.text.fonts import font_stack
from cutsheet.text.labels import label

PANELS = ("front", "back", "side", "top")


def box_faces(
    component: Component,
    maker: FaceMaker,
    width: float,
    height: float,
    depth: float,
    least_safe: float = 0.0,
    names: Collection[str] = PANELS,
) -> tuple[dict[str, Face], frozenset[str]]:
    """The panels of a box of that size, and the rules that they read. A box with no faces shows the game's title."""
    sizes = {"front": (width, height), "back": (width, height), "side": (height, depth), "top": (width, depth)}
    faces, rules = {}, frozenset[str]()
    for name in names:
        outline = Rectangle(*sizes[name])
        safe = max(least_safe, panel_safe(component, outline))
        laid = maker.face(component, name, outline, safe, component.rows[0])
        items = () if component.faces else (_title(maker, outline, safe),)
        faces[name] = Face(name, outline, laid.scene or Group(items, role="face"))
        rules |= laid.reads.rules
    return faces, rules


def panel_safe(component: Component, panel: Outline) -> float:
    """A narrow wall cannot spare the usual margin."""
    return min(component.safe, min(panel.size) / 5)


def _title(maker: FaceMaker, outline: Outline, safe: float) -> Group:
    size, (x, y) = min(5.0, outline.height / 2), outline.box().center
    font, room = maker.theme.label_font, outline.width - 2 * safe
    if missing := font_stack(font, True).missing_from(maker.title):
        message = f"a box with no faces shows the game's title, and no font has its letters {quoted(''.join(missing))}"
        raise error(message, remedy="add a font that has them to the game's `fonts`, or give the box a `front`")
    return label(maker.title, x, y + size / 3, size, align="center", bold=True, max_width=room, family=font)
