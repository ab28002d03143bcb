"""The keys of a box."""

from typing import NamedTuple

from cutsheet.core.diagnostics import Problem
from cutsheet.core.stock import thickness_in
from cutsheet.definition.keys import key
from cutsheet.definition.labels import rare, usual
from cutsheet.definition.sizes import BOX_SIZE
from cutsheet.definition.types import DISTANCE, FACE, FLAG, TEXT, choice, list_of
from cutsheet.game.kinds.printed import PrintedKeys
from cutsheet.tables.data import COUNT

CARD_THICKNESS = 0.33  # of commercial cards in a stack; home cardstock is a little thinner
SLEEVED_THICKNESS = 0.53  # in thick sleeves
GLUED_THICKNESS = 0.45  # of two layers of 200 gsm, the heaviest that the guide asks for. The lightest make a card
STOCK_THICKNESS = 0.3  # of heavy cardstock
SLEEVE = 3.0  # what a sleeve adds to a card's width and height
CLEARANCE = 1.5
MIN_DEPTH = 8.0  # anything thinner cannot be folded
MIN_SIDE = 15.0


class TightBox(NamedTuple):
    """A box whose `contents` may not go in, as they are made of two layers. A larger value of its `key` mends that."""

    box: str
    contents: tuple[str, ...]
    key: str
    problem: Problem


class BoxKeys(PrintedKeys):
    style = key(
        choice("tuck", "two-piece"),
        "A tuck box in one piece, or a base with a lid that fits over it.",
        "tuck",
        shown=usual("Kind of box", choices={"tuck": "Tuck box", "two-piece": "Base and lid"}),
    )
    holds = key(
        list_of(TEXT, 100, 1),
        "The components that go in it. Without a `size`, it is made to fit them.",
        (),
        shown=usual("Holds", control="components", tip="What goes in it. Without an inside size, it is made to fit."),
    )
    size = key(
        BOX_SIZE,
        "The room inside it, as `width x height x depth`.",
        shown=usual("Inside size", tip="Width, height and depth, such as 65 x 90 x 20mm."),
    )
    capacity = key(COUNT, "Makes room for at least this many cards.", 0, shown=rare("Room for cards"))
    thickness = key(DISTANCE, "Of one card, with its sleeve if it has one.", shown=rare("Card thickness", step=0.01))
    sleeves = key(FLAG, "Whether the cards are sleeved.", False, shown=usual("Sleeved cards"))
    stock_thickness = key(
        DISTANCE,
        "Of what the box is made from. Without it, the length in `stock`, or 0.3mm.",
        shown=rare("Box thickness", "print", step=0.05),
    )
    lid_depth = key(
        DISTANCE, "How far a two-piece box's lid comes down. Without it, all the way.", shown=rare("Lid depth")
    )
    back = key(FACE, "The large panel opposite the front.", shown=usual("Back"))
    side = key(FACE, "The panels left and right of the front, drawn lying down.", shown=usual("Sides"))
    top = key(
        FACE,
        "The panels above and below the front. On a two-piece box, without it, `side`.",
        shown=usual("Top and bottom"),
    )

    @property
    def card_thickness(self) -> float:
        return self.thickness or (SLEEVED_THICKNESS if self.sleeves else CARD_THICKNESS)

    @property
    def stated_wall(self) -> float | None:
        """The thickness of its stock, if a key gives it."""
        return thickness_in(self.stock) if self.stock_thickness is None else self.stock_thickness

    @property
    def wall(self) -> float:
        return STOCK_THICKNESS if self.stated_wall is None else self.stated_wall
