"""Keys that several kinds of node have."""

import re
from collections.abc import Sequence
from typing import Any, cast, get_args

from cutsheet.core.diagnostics import error, quoted
from cutsheet.core.font import Features
from cutsheet.core.scene import BLACK, Cap, Join, Stroke
from cutsheet.core.units import PT, Length, parse_mm
from cutsheet.definition.colors import COLOR, PAINT
from cutsheet.definition.keys import Keyed, Need, key
from cutsheet.definition.labels import SHAPE_WORDS, rare, usual
from cutsheet.definition.nodes import NodeView
from cutsheet.definition.theme import MARKUP
from cutsheet.definition.types import DISTANCE, EXTENT, FLAG, TEXT, Type, choice, list_of, number, text_of
from cutsheet.definition.values import Translated, as_shown, as_text
from cutsheet.layout.element import Element
from cutsheet.layout.element_keys import NO_LENGTH
from cutsheet.text.fonts import Family


def _type_size(value: Any) -> float:
    size = DISTANCE.parse(value)
    if not 0.5 * PT <= size <= 2000 * PT:
        raise error(f"{quoted(as_text(value))} is no size for type", remedy="give 0.5pt to 2000pt")
    return size


def _cell_text(value: Any) -> str:
    text_of(value)  # refuses a list or a mapping
    return value if isinstance(value, Translated) else as_shown(value)


def _features(value: Any) -> Features:
    features = {}
    for word in _WORDS.parse(value):
        if not (match := re.fullmatch(r"([-+]?)([A-Za-z0-9]{4})(?:=([0-9]{1,3}))?,?", word)):
            remedy = "write a tag of four letters, such as smcp; -liga turns one off, and salt=2 picks an alternate"
            raise error(f"{quoted(word)} is not an OpenType feature", remedy=remedy)
        features[match[2]] = 0 if match[1] == "-" else int(match[3] or 1)
    return tuple(features.items())


def _raise(value: Any) -> str | float:
    word = text_of(value).strip().lower()
    if word[:1].isalpha():
        return _SCRIPT.parse(word).replace("none", "")
    return parse_mm(word)


def _can_shrink(node: NodeView) -> bool:
    least, size = node.fixed("shrink-to"), node.fixed("size")
    return least is None or size is None or least <= size


BELOW_SIZE = Need(_can_shrink, "it is larger than `size`", "make it the smaller of the two")
STROKE = Need(lambda node: node.has("stroke"), "the node has no `stroke`", "give `stroke` a colour")
_LINE = STROKE._replace(is_met=lambda node: node.kind.draws_line(node))


def four_sides(given: Sequence[Length]) -> tuple[Length, Length, Length, Length]:
    """The top, right, bottom and left from one to four lengths, as in CSS."""
    top = given[0]
    right = given[1] if len(given) > 1 else top
    bottom = given[2] if len(given) > 2 else top
    left = given[3] if len(given) > 3 else right
    return top, right, bottom, left


SIDES = list_of(EXTENT, 4, 1, words=True)
_WORDS = list_of(TEXT, 50, words=True)
_SCRIPT = choice("super", "sub", "none", superscript="super", subscript="sub")

CELL_TEXT = Type("text", _cell_text, TEXT.json)  # keeps the formatting of a spreadsheet's cell
TYPE_SIZE = Type("absolute length", _type_size, DISTANCE.json, control="length")
# It parses to a name. The resolver looks that up in the theme, and only then is it of the stated type.
FONT = cast("Type[Family]", Type("text", text_of, TEXT.json, control="font"))

SHRINK_TO_FIT = usual("Shrink to fit", "type", tip="The smallest font size that text may shrink to, so that it fits.")
VALIGN = key(
    choice("top", "center", "bottom", middle="center", centre="center"),
    "Of its content.",
    shown=usual("Vertical alignment", "type", control="buttons", choices={"center": "Middle"}),
)
RADIUS = key(EXTENT, "Of its corners.", NO_LENGTH, shown=usual("Corner radius", "paint"))
CLIP = key(
    choice("none", "rect", "circle", "hex", true="rect", false="none"),
    "Cuts its content.",
    "none",
    shown=rare("Crop to", "effects", choices=SHAPE_WORDS),
)
GAP = key(EXTENT, "Between its children.", NO_LENGTH, shown=usual("Gap", "layout"))
ART_COLOR = key(
    COLOR,
    "Of `currentColor` in an SVG.",
    shown=rare("Drawing colour", "paint", tip="For an SVG drawing that leaves its colour open."),
)


class TypeKeys(Keyed):
    """Containers take these too, and hand them down."""

    font = key(
        FONT, "A name from `fonts`, or a font file.", shown=usual("Font", "type", tip="One of the game's fonts.")
    )
    size = key(TYPE_SIZE, "The size of the type.", 10 * PT, shown=usual("Font size", "type"))
    color = key(
        PAINT,
        "Of the type, and of `currentColor` in icons. Black without it.",
        shown=usual(
            "Text colour",
            "type",
            tip="Black, unless you choose another. Of the letters, and of icons that have no colour of their own.",
        ),
    )
    bold = key(FLAG, "Bold type.", False, shown=usual("Bold", "type", control="toggle"))
    italic = key(FLAG, "Italic type.", False, shown=usual("Italic", "type", control="toggle"))
    case = key(
        choice("none", "upper", "lower"),
        "Changes the case of the letters.",
        "none",
        shown=rare("Capitals", "type", choices={"none": "As typed", "upper": "All capitals", "lower": "No capitals"}),
    )
    tracking = key(
        number(-0.2, 2), "Extra space between letters, in ems.", 0.0, shown=rare("Letter spacing", "type", step=0.01)
    )
    line_height = key(
        number(0.5, 5), "In ems.", 1.2, shown=rare("Line spacing", "type", tip="As a multiple of the font size.")
    )
    align = key(
        choice("left", "center", "right", "justify", centre="center"),
        "Of lines, and of narrow children.",
        shown=usual("Alignment", "type", control="buttons"),
    )
    markup = key(
        MARKUP,
        "How text is read. Without it, the game's `markup`.",
        shown=rare("Formatting marks", "type", tip="Which marks in the text make bold, lists and the like."),
    )
    language = key(
        TEXT, "For hyphenation and quotes. Without it, the game's `language`.", shown=rare("Language", "type")
    )
    keywords = key(
        FLAG, "Whether the game's `keywords` take their styles here.", True, shown=rare("Style keywords", "type")
    )
    reminders = key(
        FLAG,
        "Prints each keyword's `reminder` after it, in the style `reminder`.",
        False,
        shown=rare("Reminder text", "type", tip="Explains each keyword in brackets after it."),
    )
    translate = key(
        FLAG,
        "`false` says that its words are the same in every language, so that they need no twins.",
        True,
        shown=rare("Needs translating", "type", tip="Turn it off for words that are the same in every language."),
    )
    features = key(
        Type("list of tags", _features, _WORDS.json),
        "OpenType features, such as `[smcp, onum, -liga]`.",
        (),
        shown=rare("Font features", "type", tip="OpenType features, such as smcp for small capitals."),
    )
    underline = key(FLAG, "Underlined type.", False, shown=usual("Underline", "type", control="toggle"))
    strike = key(FLAG, "Type that is struck through.", False, shown=usual("Strikethrough", "type", control="toggle"))
    raise_ = key(
        Type("`super`, `sub` or a length", _raise, TEXT.json, control="length"),
        "Moves type off its baseline.",
        shown=rare("Baseline shift", "type"),
    )
    hyphenate = key(
        FLAG, "Breaks long words with a hyphen, by the rules of the language.", False, shown=rare("Hyphenate", "type")
    )
    paragraph_gap = key(
        DISTANCE, "The room that a blank line leaves. Without it, half an em.", shown=rare("Paragraph gap", "type")
    )
    label_color = key(
        COLOR,
        "Of the labels on icons. Without it, black or white, whichever reads on the icon.",
        shown=rare("Icon label colour", "type"),
    )


class StrokeKeys(Keyed):
    stroke = key(COLOR, "The colour of its line.", shown=usual("Line colour", "paint"))
    stroke_width = key(
        DISTANCE, "The width of its line.", 0.3, needs=[_LINE], shown=usual("Line width", "paint", step=0.1)
    )

    @classmethod
    def draws_line(cls, node: NodeView) -> bool:
        return node.has("stroke")


class Stroked(StrokeKeys, Element):
    """A node whose line can be dashed and shaped."""

    dash = key(
        list_of(DISTANCE, 8, words=True),
        "Lengths of dashes and gaps.",
        (),
        needs=[_LINE],
        shown=rare("Dashes", "paint"),
    )
    cap = key(
        cast("Type[Cap]", choice(*get_args(Cap))),
        "The ends of its line.",
        "butt",
        needs=[_LINE],
        shown=rare("Line ends", "paint", choices={"butt": "Flat"}),
    )
    join = key(
        cast("Type[Join]", choice(*get_args(Join))),
        "The corners of its line.",
        "miter",
        needs=[_LINE],
        shown=rare("Line corners", "paint", choices={"miter": "Sharp"}),
    )

    def pen(self) -> Stroke:
        if 0 < sum(self.dash) < 0.1:
            raise error("these dashes are too fine to print", self.pos("dash"), "make them 0.1mm or longer")
        return Stroke(self.stroke or BLACK, self.stroke_width, self.dash, self.cap, self.join)


class Padded(Element):
    padding = key(
        SIDES,
        "Room inside its edges: one to four lengths, as in CSS.",
        shown=rare("Padding", "layout", tip="Room inside its edges: one length, or top, right, bottom and left."),
    )

    def insets(self, width: float, height: float) -> tuple[float, float, float, float]:
        if not self.padding:
            return 0.0, 0.0, 0.0, 0.0
        top, right, bottom, left = four_sides(self.padding)
        return top.of(height), right.of(width), bottom.of(height), left.of(width)
