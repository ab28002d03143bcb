"""Keys that several kinds of node have."""

from __future__ import annotations

from typing import Any, cast, get_args

from cutsheet.definition.colors import COLOR
from cutsheet.definition.keys import Keyed, key
from cutsheet.definition.types import DISTANCE, EXTENT, FLAG, TEXT, Type, choice, list_of, number, text_of
from cutsheet.definition.values import as_text
from cutsheet.diagnostics import error, quoted
from cutsheet.layout.element import NO_LENGTH, Element
from cutsheet.scene import BLACK, Cap, Join, Stroke
from cutsheet.text.family import Family
from cutsheet.units import PT


def _type_size(value: Any) -> float:
    size = DISTANCE.parse(value)
    if not 0.5 * PT <= size <= 2000 * PT:
        raise error(f"{quoted(as_text(value))} is no size for type", remedy="give 0.5pt to 2000pt")
    return size


TYPE_SIZE = Type("absolute length", _type_size, DISTANCE.json)
# It parses to a name. The resolver looks that up in the theme, and only then is it of the stated type.
FONT = cast("Type[Family]", Type("text", text_of, TEXT.json))

VALIGN = key(choice("top", "center", "bottom", middle="center", centre="center"), "Of its content.")
RADIUS = key(EXTENT, "Of its corners.", NO_LENGTH)
CLIP = key(choice("none", "rect", "circle", "hex", true="rect", false="none"), "Cuts its content.", "none")
GAP = key(EXTENT, "Between its children.", NO_LENGTH)
ART_COLOR = key(COLOR, "Of `currentColor` in an SVG.")


class TypeKeys(Keyed):
    """Containers take these too, and hand them down."""

    font = key(FONT, "A name from `fonts`, or a font file.")
    size = key(TYPE_SIZE, "The size of the type.", 10 * PT)
    color = key(COLOR, "Of the type, and of `currentColor` in icons. Black without it.")
    bold = key(FLAG, "Bold type.", False)
    italic = key(FLAG, "Italic type.", False)
    case = key(choice("none", "upper", "lower"), "Changes the case of the letters.", "none")
    tracking = key(number(-0.2, 2), "Extra space between letters, in ems.", 0.0)
    line_height = key(number(0.5, 5), "In ems.", 1.2)
    align = key(choice("left", "center", "right", "justify", centre="center"), "Of lines, and of narrow children.")


class StrokeKeys(Keyed):
    stroke = key(COLOR, "The colour of its line.")
    stroke_width = key(DISTANCE, "The width of its line.", 0.3)


class Stroked(StrokeKeys, Element):
    """A node whose line can be dashed and shaped."""

    dash = key(list_of(DISTANCE, 8, words=True), "Lengths of dashes and gaps.", ())
    cap = key(cast("Type[Cap]", choice(*get_args(Cap))), "The ends of its line.", "butt")
    join = key(cast("Type[Join]", choice(*get_args(Join))), "The corners of its line.", "miter")

    def pen(self) -> Stroke:
        if 0 < sum(self.dash) < 0.1:
            raise error("these dashes are too fine to print", self.pos("dash"), "make them 0.1mm or longer")
        return Stroke(self.stroke or BLACK, self.stroke_width, self.dash, self.cap, self.join)


class Padded(Element):
    padding = key(list_of(EXTENT, 4, 1, words=True), "Room inside its edges: one to four lengths, as in CSS.")

    def insets(self, width: float, height: float) -> tuple[float, float, float, float]:
        if not (given := self.padding):
            return 0.0, 0.0, 0.0, 0.0
        top, right, bottom, left = (given * 4)[:4] if len(given) != 3 else (*given, given[1])
        return top.of(height), right.of(width), bottom.of(height), left.of(width)
