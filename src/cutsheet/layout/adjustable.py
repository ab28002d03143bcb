"""The keys `shrink` and `avoid`, which text takes from the nodes that it stands in."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

from cutsheet.core.diagnostics import Pos, Report, error, quoted, suggest
from cutsheet.core.geometry import Rect
from cutsheet.core.scene import Group, Item
from cutsheet.definition.keys import key
from cutsheet.definition.labels import rare
from cutsheet.definition.nodes import Node, Setting
from cutsheet.definition.types import DISTANCE, TEXT, choice, list_of
from cutsheet.layout.canvas import Canvas, NodePlacement, Origin, Surroundings
from cutsheet.layout.element import Element
from cutsheet.layout.silhouettes import contour, obstacles
from cutsheet.text.region import Region

OUTLINE = "outline"

_region = lru_cache(maxsize=256)(Region)  # the cards of a deck mostly have the same


class AdjustableElement(Element):
    """A text, or a node that may hold some."""

    shrink = key(
        choice("apart", "together", "deck"),
        "`together` shrinks all text within it by one factor, each down to its `shrink-to`. `deck` also gives every "
        "piece of the component the same factor: the largest at which all fit.",
        shown=rare(
            "Shrink texts",
            "type",
            tip="Whether texts shrink one by one, or to the same size.",
            choices={"apart": "Each by itself", "deck": "Alike on all cards"},
        ),
    )
    avoid = key(
        list_of(TEXT, 50, words=True),
        "The `id`s of nodes that text within it flows round. With `outline`, the text follows the piece's safe line.",
        shown=rare(
            "Wrap around",
            "layout",
            control="link",
            choices={"outline": "The piece's edge"},
            tip="The layers that its text flows round.",
        ),
    )
    avoid_gap = key(
        DISTANCE,
        "The room that is kept clear round the nodes that it avoids. Without it, 1mm.",
        shown=rare("Wrap gap", "layout"),
    )

    def __init__(self, origin: Origin, values: Mapping[str, Any]) -> None:
        super().__init__(origin, values)
        if self.shrink in ("together", "deck"):
            self.wraps = True

    def safe_room(self, canvas: Canvas, box: Rect) -> Rect:
        """Text that follows the outline may go anywhere within the safe line."""
        follows = OUTLINE in self.origin.surroundings.avoided
        return canvas.outline.box(-canvas.safe) if follows else super().safe_room(canvas, box)

    @staticmethod
    def surroundings(
        canvas: Canvas, around: Surroundings, settings: Mapping[str, Setting], values: Mapping[str, Any]
    ) -> Surroundings:
        """What a node with these keys, and those within it, have in place of `around`."""
        if shrink := values.get("shrink"):
            group = None if shrink == "apart" else canvas.fitting.group(settings["shrink"].pos, shrink == "deck")
            around = around._replace(shrinking=group)
        if "avoid" in values:
            around = around._replace(
                avoided={**around.avoided, **dict.fromkeys(values["avoid"], settings["avoid"].pos)}
            )
        if "avoid_gap" in values:
            around = around._replace(avoid_gap=values["avoid_gap"])
        if around.avoided and values.get("id") in around.avoided:  # a badge's own text stays on the badge
            around = around._replace(avoided={name: at for name, at in around.avoided.items() if name != values["id"]})
        return around

    def draw_in(self, canvas: Canvas, box: Rect, placed: NodePlacement | None = None) -> list[Item]:
        """If anything goes wrong within a node that shrinks together, smaller text is tried."""
        if not (self.shrink and (group := self.origin.surroundings.shrinking)):
            return super().draw_in(canvas, box, placed)
        outer, canvas.report = canvas.report, Report()
        try:
            items = super().draw_in(canvas, box, placed)
        finally:
            found, canvas.report = canvas.report.problems, outer
        outer.add(*found)
        errors = {problem for problem in found if problem.severity == "error"} - canvas.fitting.claimed
        group.overflows |= bool(errors)
        canvas.fitting.claimed |= errors
        if not (group.largest or any("shrink-to" in node.settings for node in nodes_within([self.node]))):
            message = f"`shrink: {self.shrink}` does nothing, as no text here has a `shrink-to`"
            outer.warn(message, group.pos, "give each text that may shrink its least size, such as `shrink-to: 6pt`")
        return items

    def region(self, canvas: Canvas, box: Rect) -> Region | None:
        """The room that what it avoids leaves in the box."""
        around = self.origin.surroundings
        if not around.avoided:
            return None
        unturn = canvas.turn.inverse()
        drawn = [item for name, pos in around.avoided.items() if name != OUTLINE for item in _drawn(canvas, name, pos)]
        within = contour(canvas.safe_line, unturn) if OUTLINE in around.avoided else None
        avoided = tuple(each for item in drawn for each in obstacles(item, unturn))
        return _region(box[:2], box.width, avoided, around.avoid_gap, within)


def _drawn(canvas: Canvas, name: str, pos: Pos) -> Sequence[Group]:
    """What the nodes of that name draw. For one that comes later, that is known from the layout before."""
    if name in canvas.drawn:
        return canvas.drawn[name]
    fitting = canvas.fitting
    ids = [node.settings["id"] for node in nodes_within(canvas.left_out) if "id" in node.settings]
    absent = {setting.value for setting in ids if setting.fixed}
    if fitting.later is None or name in fitting.later:
        fitting.awaited.setdefault(name, None)
        return fitting.later[name] if fitting.later else ()
    if name not in absent:
        hint = suggest(name, {OUTLINE, *absent, *fitting.later}, "names")
        raise canvas.unknown_name(name, error(f"there is no node called {quoted(name)} to avoid", pos, hint))
    return ()


def nodes_within(nodes: Sequence[Node]) -> Iterator[Node]:
    for node in nodes:
        yield node
        yield from nodes_within(node.held)
