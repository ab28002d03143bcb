"""The room that each component takes in a box."""

import math
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, pairwise
from typing import Literal, NamedTuple

from cutsheet.core.geometry import bounds, flatten, rotate
from cutsheet.core.outline import Outline, Rectangle
from cutsheet.core.outline.contours import path_area
from cutsheet.core.stock import is_board, thickness_in, weight_in
from cutsheet.game.kinds.box_keys import CARD_THICKNESS, GLUED_THICKNESS, SLEEVE, SLEEVED_THICKNESS, BoxKeys
from cutsheet.game.kinds.holding.packing import Size
from cutsheet.game.kinds.kind import HOME, Component
from cutsheet.game.kinds.standee import STANDEE

_PAPER, _GSM = 0.1, 80  # the thickness and the weight of plain paper
_PLAIN_PAPER = re.compile(r"((plain|copy|copier|printer|office|white|a4|letter) )*paper", re.IGNORECASE)
_GLUE = 0.05  # under the paper of a mounted face
_BOOK = 2.0  # its pages are not counted, so that the box stays as it is when the rules grow
HOME_PAPERS = (210.0, 297.0), (215.9, 279.4)  # A4 and Letter
ANY_PAPER, _LEAST_PAPER = (215.9, 297.0), (210.0, 279.4)  # room for either of them, and what both need
_DIE_SPANS = {4: 1.0, 6: 1.0, 8: 1.42, 10: 1.5, 12: 2.81, 20: 1.91}  # in edges, from corner to corner
_DIE_CORE, _DIE_WAIST = 0.29, 0.55  # of that span: a cube that lies within any die, and a gap that it just passes


class Thing(NamedTuple):
    """Copies of one size. Their `forms` are the boxes round one as it lies flat, the usual one first.

    The rest is the least that it could need, for a box that is packed with care: it fits wherever one of its `squeezed`
    forms does, nothing else can be where one of its `cores` is, and it displaces `volume`."""

    name: str  # of its component
    lies: Literal["flat", "piled", "whole"]  # under the rest, in piles, or beside them as it is
    copies: int
    forms: tuple[Size, ...]
    squeezed: tuple[Size, ...]
    cores: tuple[Size, ...]
    volume: float


def things_in(
    settings: BoxKeys,
    held: Sequence[Component],
    components: Mapping[str, Component],
    output: str,
    glued: Collection[str],
    paper: tuple[float, float],
) -> tuple[Thing, ...]:
    """`glued` names the components that are made of two layers. Pages with no `size` are as large as `paper`."""
    cards = cards_among(held)
    spare = max(0, settings.capacity - sum(each.copies for each in cards))
    things: list[Thing] = []
    for component in held:
        kind = component.kind
        if kind.is_document or kind.is_page:
            things.append(_paper(component, paper))
        elif outside := kind.outside(component, components, output):
            things.append(_solid(component.name, component.copies, outside, outside))
        elif kind.rolls:
            things.append(_die(component))
        elif kind.stands:
            things += _standees(component)
        elif any(component is each for each in cards):
            things += _flat(component, settings, spare if component is cards[0] else 0, component.name in glued)
        else:
            things += _flat(component, None, 0, component.name in glued)
    return tuple(thing for thing in things if thing.copies)


def with_backs(components: Mapping[str, Component]) -> set[str]:
    """Those that the layouts `fold` and `glue` make of two layers."""
    return {name for name, each in components.items() if "back" in each.faces and HOME in each.outputs}


def cards_among(held: Sequence[Component]) -> list[Component]:
    """The box's keys about cards are for its tiles and tokens, if it holds no cards."""
    cards = [each for each in held if each.kind.held_in_hand]
    return cards or [each for each in held if each.kind.flat and each.kind.stacks and not each.kind.is_page]


def _solid(name: str, copies: int, size: Size, core: Size) -> Thing:
    return Thing(name, "whole", copies, (size,), (size,), (core,), math.prod(core))


def _die(component: Component) -> Thing:
    """One that is no cube can be turned into a little less than its span."""
    assert component.outline
    span = component.outline.width * _DIE_SPANS.get(sides := len(component.rows), 1.0)
    core, least = (span, span) if sides == 6 else (_DIE_CORE * span, _DIE_WAIST * span)
    die = _solid(component.name, component.copies, (span, span, span), (core, core, core))
    return die._replace(squeezed=((least, least, least),))


def _standees(component: Component) -> Iterator[Thing]:
    """Each is a tent, which lies on one face. Two lie head to foot in the room of one."""
    for outline, copies in _outlines(component).items():
        width, height = outline.width, outline.height
        base = STANDEE.settings(component).base or min(width, height / 2)
        yield _solid(component.name, copies, (width, height, base), (width, height, base / 2))


def _paper(component: Component, paper: tuple[float, float]) -> Thing:
    """A rulebook or a pad of pages, which a person may fold in half."""
    size, is_book = getattr(component.settings, "size", None), component.kind.is_document
    (width, height), least, sheets = size or paper, sorted(size or map(min, paper, _LEAST_PAPER)), component.copies
    usual, thinnest = (_BOOK, _PAPER) if is_book else _page_thickness(component)
    squeezed = (least[0], least[1], thinnest), (least[0], least[1] / 2, 2 * thinnest)
    forms = ((width, height, usual),)
    return Thing(component.name, "flat", sheets, forms, squeezed, squeezed, math.prod(squeezed[0]))


def _page_thickness(page: Component) -> tuple[float, float]:
    """As `_thickness`. Any paper but the plainest may be as thick as a card."""
    if not is_board(page.stock) and not thickness_in(page.stock):
        if weight := weight_in(page.stock):
            return _PAPER * weight / _GSM, _PAPER * weight / (_GSM + 20)
        if "paper" in page.stock.lower():
            return _PAPER if _PLAIN_PAPER.fullmatch(page.stock) else CARD_THICKNESS, _PAPER
    return _thickness(page, None)


def _outlines(component: Component) -> Counter[Outline]:
    found = Counter[Outline]()
    for _, row, outline, _ in component.printed_rows():
        found[outline] += row.count
    return found


def _flat(component: Component, as_cards: BoxKeys | None, spare: int, is_glued: bool) -> Iterator[Thing]:
    """`spare` is for cards that the box has room for, and the game does not have yet."""
    usual, thinnest = (_glued_thickness if is_glued else _thickness)(component, as_cards)
    sleeve = SLEEVE if as_cards and as_cards.sleeves else 0.0
    for index, (outline, copies) in enumerate(_outlines(component).items()):
        shape = Rectangle(outline.width + sleeve, outline.height + sleeve) if sleeve else outline
        folded = _folded(component, outline)
        flat = [(shape.width, shape.height, 1), *_turned(shape)]
        core = shape.box() if shape.rectangular else shape.inscribed_box()
        share = core.width / shape.width, core.height / shape.height
        cores = [(width * share[0] ** 2, height * share[1] ** 2, layers) for width, height, layers in folded]
        yield Thing(
            component.name,
            "piled" if component.kind.stacks else "flat",
            copies + (0 if index else spare),
            _stacked([*folded, *flat], usual),
            _stacked([*folded, *flat], thinnest),
            _stacked([*cores, (max(core.width, 0.1), max(core.height, 0.1), 1)], thinnest),
            path_area(shape.cut) * thinnest,
        )


def _stacked(forms: Iterable[tuple[float, float, int]], thickness: float) -> tuple[Size, ...]:
    return tuple(dict.fromkeys((width, height, layers * thickness) for width, height, layers in forms))


def _thickness(component: Component, as_cards: BoxKeys | None) -> tuple[float, float]:
    """Of one layer: as it is taken to be, and the least that it could be."""
    stated = thickness_in(component.stock)
    if as_cards and (as_cards.thickness or not stated):
        return as_cards.card_thickness, as_cards.card_thickness
    if stated and is_board(component.stock):
        faces = 1 + ("back" in component.faces)
        return stated + faces * (_PAPER + _GLUE), stated + faces * _PAPER
    if stated and as_cards and as_cards.sleeves:
        stated += SLEEVED_THICKNESS - CARD_THICKNESS
    return stated or CARD_THICKNESS, stated or CARD_THICKNESS


def _glued_thickness(component: Component, as_cards: BoxKeys | None) -> tuple[float, float]:
    """The same, with a back glued on. A box's `thickness` is that of a finished card, and board is not doubled."""
    usual, thinnest = _thickness(component, as_cards)
    stated = thickness_in(component.stock) or 0.0
    if (as_cards and as_cards.thickness) or is_board(component.stock):
        return usual, thinnest
    return (usual + stated, thinnest + stated) if stated else (usual + GLUED_THICKNESS - CARD_THICKNESS, thinnest)


def _turned(outline: Outline) -> list[tuple[float, float, int]]:
    """The boxes round a shape that is turned on the table, where those are shorter or narrower than its own."""
    if outline.rectangular:
        return []
    hull, own = outline.hull(), sorted((outline.width, outline.height))
    boxes = (bounds(map(rotate(angle).apply, hull)) for angle in range(15, 90, 15))
    sizes = (sorted((round(box.width, 1), round(box.height, 1))) for box in boxes)
    return [(short, long, 1) for short, long in sizes if short < own[0] - 0.5 or long < own[1] - 0.5]


def _folded(component: Component, outline: Outline) -> list[tuple[float, float, int]]:
    """Its width, height and layers when it is folded both ways, and then only one way. Slanting folds are left open."""
    if not (folds := getattr(component.settings, "folds", None)):
        return []
    lines = flatten(folds.on(outline, component.settings.pos("folds")))
    xs = {round(x0, 2) for (x0, _), (x1, _) in lines if abs(x1 - x0) < 0.01}
    ys = {round(y0, 2) for (_, y0), (_, y1) in lines if abs(y1 - y0) < 0.01}
    (width, across), (height, down) = _zigzag(outline.width, xs), _zigzag(outline.height, ys)
    return [(width, height, across * down), (width, outline.height, across), (outline.width, height, down)]


def _zigzag(length: float, creases: Iterable[float]) -> tuple[float, int]:
    """How long a strip is once each crease has turned it back, and the most layers that then lie on each other."""
    panels = (end - start for start, end in pairwise([0.0, *sorted(creases), length]))
    ends = [0.0, *accumulate(panel * (-1) ** index for index, panel in enumerate(panels))]
    spans = [sorted(pair) for pair in pairwise(ends)]
    middles = ((low + high) / 2 for low, high in pairwise(sorted(ends)) if high - low > 0.1)
    return max(ends) - min(ends), max((sum(low < x < high for low, high in spans) for x in middles), default=1)
