"""The widgets of the pieces. Whatever has two sides is a `card` there, since only cards make piles and go into hands.

Players can read the file, so pieces go by number: an id may be made of a name that is not printed.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import count

from cutsheet.core.geometry import Point, Rect, scale, transformed
from cutsheet.core.grouping import group_by
from cutsheet.core.outline import Outline
from cutsheet.core.piece import Piece
from cutsheet.exports.vendors.vtt.controls import CLICK_A_PIECE, HAND, fan_of, seat_id
from cutsheet.exports.vendors.vtt.dealing import Owed
from cutsheet.exports.vendors.vtt.hands import Waiting, layers_of, with_waiting
from cutsheet.exports.vendors.vtt.screen import PADDING, SCREEN, Screen, Widget, at
from cutsheet.game.setup.dealing import Deal
from cutsheet.game.setup.snapping import snap_places, tile_shape
from cutsheet.game.setup.stacks import Stack, face_of, turn_step
from cutsheet.game.setup.tabletop import Tabletop
from cutsheet.render.svg import svg_path

Address = Callable[[Piece, str], str]  # of the picture of a piece's side

_SIDES = ("back", "front")  # in the order of a card's faces
_BOARD_LAYER, _TOP_LAYER = -4, 1  # a widget that is dragged rises only within its layer
_LEAST_DIE, _DIE_GROWTH = 40, 4.0  # a die of fewer units is shown up to so many millimetres larger
_READABLE = 6.0  # units to a millimetre, for the large picture that shows while a player points at a piece
_LEAST_ENLARGING = 1.5
_REACH = 0.7  # of a tile's size. It leaves no spot between the places of a grid that has gaps


def sides_of(piece: Piece, shown: str = "front") -> Sequence[str]:
    """A piece that has no back shows its front on both sides, unless it is a card or lies face down."""
    if piece.kind.rolls:
        return list(piece.named_faces)
    has_back = piece.back or piece.kind.held_in_hand or piece.kind.stands or shown == "back"
    return _SIDES if has_back else ("front", "front")


class Pieces:
    """`widgets` has them all, and `decks` the stack in each holder to deal from. Those hold what is `owed` to seats."""

    def __init__(
        self, table: Tabletop, waiting: Sequence[Waiting], screen: Screen, address: Address, components: Sequence[str]
    ) -> None:
        self._screen, self._address, self._deals = screen, address, table.deals
        self._deck_ids = {name: f"deck-{number}" for number, name in enumerate(components, 1)}
        self._numbers, self._types = count(1), dict[Piece, str]()
        self._held, self._pools = Counter[int](), dict[str, int]()
        stacks, self._step = table.stacks, fan_of(table, screen).step
        self._places, self._grids = snap_places(table), dict[Outline, list[Widget]]()
        self.decks: dict[str, Stack] = {}
        self.widgets: list[Widget] = []
        self.owed: list[Owed] = []
        for name, own in group_by(
            (part for stack in stacks for part in stack.parts), lambda s: s.component.name
        ).items():
            if not own[0].component.kind.rolls:
                self.widgets.append(self._deck(name, own))
        undealt = {card for each in waiting if not each.is_held for card in each.cards}
        self._in_deck, self._layers = group_by(waiting, lambda each: each.deck), layers_of(table)
        self._hand_pools = {card: each.pool for each in waiting for card in each.cards}
        for stack in stacks:
            if stack not in undealt:
                self.widgets += [self._die(stack)] if stack.component.kind.rolls else self._stack(stack)
        lying = set(stacks)
        self.widgets += [self._holder(deck, self._box(deck), 0) for deck in self._in_deck if deck not in lying]

    def numbered(self, deal: Deal) -> tuple[list[int], list[str]]:
        """Its pools, and the card types of its pieces."""
        return list(map(self._pool, deal.pools)), [self._types[piece] for piece in deal.pieces]

    def _make_deck(self, holder: Widget, deck: Stack) -> None:
        waiting = self._in_deck.get(deck, ())
        self.decks[holder["id"]] = with_waiting(deck, waiting)
        for each in waiting:
            first, pool = each.cards[0], self._pool(each.pool)
            types, among = [self._types[piece] for piece in each.pieces], tuple(map(self._pool, each.layer))
            name = self._deck_ids[first.component.name]
            self.owed.append(Owed(first.hand, len(each.cards), name, types, holder["id"], pool, among, each.is_held))
        homes = self._homes(deck, waiting)
        holder["layers"] = [list(map(self._pool, pools)) for pools in group_by(homes, homes.__getitem__).values()]
        holder["takesBack"] = sorted(map(self._pool, homes))
        holder["isStacked"] = len({self._layers.get(part.pool) for part in deck.parts}) > 1 or not deck.shuffle

    def _homes(self, deck: Stack, waiting: Sequence[Waiting]) -> dict[str, tuple[str, ...]]:
        """The layer for each pool that it takes back: its own, its hands', and others whose cards could all have been
        dealt to it. A deal names its own pool first."""
        own = {part.pool: self._layers[part.pool] for part in deck.parts if part.pool}
        others = (deal for deal in self._deals if deal.pools[0] not in self._hand_pools.values())
        narrower = {deal.pools[0]: own[pool] for deal in others for pool in reversed(deal.pools) if pool in own}
        return narrower | own | {each.pool: each.layer for each in waiting}

    def _pool(self, name: str) -> int:
        return self._pools.setdefault(name, len(self._pools) + 1)

    def _deck(self, name: str, stacks: Sequence[Stack]) -> Widget:
        kind, shown = stacks[0].component.kind, {piece: stack.side for stack in stacks for piece in stack.copies}
        order = {row.id: index for index, row in enumerate(stacks[0].component.rows)}
        types = {}
        for number, piece in enumerate(sorted(shown, key=lambda piece: order[piece.id]), 1):
            self._types[piece] = str(number)
            types[str(number)] = self._card_type(piece, shown[piece])
        first, *others = types.values()
        common = {key: value for key, value in first.items() if all(other[key] == value for other in others)}
        common["grid"] = max((own["grid"] for own in types.values()), key=len)  # too long to repeat
        layer = _BOARD_LAYER if kind.splits else _TOP_LAYER if kind.stands else 0
        return {
            "id": self._deck_ids[name],
            "type": "deck",
            "display": False,
            "cardDefaults": {**common, "layer": layer, "clickRoutine": CLICK_A_PIECE},
            "cardTypes": {name: {k: v for k, v in own.items() if v != common.get(k)} for name, own in types.items()},
            "faceTemplates": [_face_template(side) for side in _SIDES],
        }

    def _card_type(self, piece: Piece, shown: str) -> Widget:
        outline = face_of(piece, "front").outline
        width, height = self._size(outline)
        card: Widget = {"width": width, "height": height, "step": turn_step(outline)}
        piling = {"pileSnapRange": 0} if piece.kind.stands else _piling(width, height)
        card |= {"enlarge": self._enlarging(width, height), "onPileCreation": piling, "grid": self._grid(piece)}
        for name, side in zip(_SIDES, sides_of(piece, shown), strict=True):
            card |= {name: self._address(piece, side), f"{name}Edge": self._edge(face_of(piece, side).outline)}
        return card

    def _grid(self, piece: Piece) -> list[Widget]:
        if not (shape := tile_shape(piece)):
            return []
        if piece.outline not in self._grids:
            centers = map(self._screen.place.apply, self._places.get(shape, ()))
            self._grids[piece.outline] = [_snap(center, *self._size(piece.outline)) for center in centers]
        return self._grids[piece.outline]

    def _stack(self, stack: Stack) -> Iterator[Widget]:
        """What is shuffled lies in a holder, which stays when it is empty, so that there is something to deal from."""
        box, waiting = self._box(stack), self._in_deck.get(stack, ())
        pooled = with_waiting(stack, waiting).pooled
        where, turn = {"x": round(box.x, 2), "y": round(box.y, 2)}, round(stack.rotate, 3)
        if stack.hand:
            x, self._held[stack.hand] = PADDING + self._held[stack.hand] * self._step, self._held[stack.hand] + 1
            copy = stack.copies[0], self._hand_pools[stack]
            yield self._card(stack, copy, 0, parent=HAND, owner=seat_id(stack.hand), x=x, y=PADDING)
        elif len(pooled) == 1 and waiting:
            yield (holder := self._holder(stack, box, turn))
            yield self._card(stack, pooled[0], turn, parent=holder["id"], x=0, y=0)
        elif len(pooled) == 1:
            fixed = {"movable": False, "clickable": False} if stack.locked else {}
            yield self._card(stack, pooled[0], turn, **where, **fixed)
        else:
            kind, pile = stack.component.kind, self._new("pile") | at(box) | _piling(box.width, box.height)
            if stack.shuffle or kind.held_in_hand or stack.locked:
                holder = self._holder(stack, box, turn)
                pile |= {"parent": holder["id"], "x": 0, "y": 0, "movable": not stack.locked}
                yield holder
            yield pile | {"layer": _BOARD_LAYER if kind.splits else 0}
            yield from (self._card(stack, copy, turn, parent=pile["id"]) for copy in reversed(pooled))

    def _box(self, stack: Stack) -> Rect:
        outline = face_of(stack.copies[0], "front").outline
        return Rect(*self._screen.place.apply(stack.center), 0, 0).centered(*self._size(outline))

    def _holder(self, stack: Stack, box: Rect, turn: float) -> Widget:
        """It takes any piece of its size, and whatever another deal may put in it."""
        own = [{"deck": deck} for deck in dict.fromkeys(self._deck_ids[part.component.name] for part in stack.parts)]
        sizes = [
            {"type": "card", "width": width, "height": height} for width, height in map(self._size, stack.outlines)
        ]
        holder: Widget = self._new("holder") | at(box) | {"layer": 0, "dropOffsetX": 0, "dropOffsetY": 0}
        if stack.shuffle or stack.component.kind.held_in_hand:
            self._make_deck(holder, stack)
        return holder | {
            "classes": "transparent",
            "css": "" if turn % 180 else "outline: 2px dashed #fff5; outline-offset: -4px",
            "dropTarget": [*own, *sizes],
            "onEnter": {"activeFace": _SIDES.index(stack.side), "rotation": turn},
        }

    def _card(self, stack: Stack, copy: tuple[Piece, str], turn: float, **state: object) -> Widget:
        piece, pool = copy
        card = self._new("card") | {"deck": self._deck_ids[piece.component], "cardType": self._types[piece]}
        card["activeFace"] = _SIDES.index(stack.side)
        if turn:
            card["rotation"] = turn
        if pool:
            card["pool"] = self._pool(pool)
        return card | state

    def _die(self, stack: Stack) -> Widget:
        (die,) = stack.copies
        size = max(self._size(stack.outlines[0]))
        size = max(size, min(_LEAST_DIE, size + _DIE_GROWTH * self._screen.zoom))
        box = Rect(*self._screen.place.apply(stack.center), 0, 0).centered(size, size)
        faces = [{"image": self._address(die, side)} for side in sides_of(die)]
        look = {"color": "transparent", "borderColor": "transparent", "borderRadius": 0, "imageScale": 1}
        state = {"faces": faces, "activeFace": int(stack.side) - 1, "movable": not stack.locked, "enlarge": 3}
        return self._new("dice") | at(box) | look | state

    def _new(self, kind: str) -> Widget:
        """Each lies above those before it."""
        number = next(self._numbers)
        return {"id": f"{kind}-{number}", "type": kind, "z": number}

    def _size(self, outline: Outline) -> tuple[float, float]:
        return round(outline.width * self._screen.zoom, 2), round(outline.height * self._screen.zoom, 2)

    def _enlarging(self, width: float, height: float) -> float:
        """Nothing for a piece that would be little larger, as the picture hides a part of the table."""
        fits = min(0.42 * SCREEN.width / width, 0.85 * SCREEN.height / height)
        times = min(fits, _READABLE / self._screen.zoom)
        return round(times, 2) if times >= _LEAST_ENLARGING else 0

    def _edge(self, outline: Outline) -> str:
        """CSS. A click beside a hex, or in a ring, must reach what lies there."""
        if outline.rectangular:
            return "box-shadow: 0 0 2px #000b"
        return f"clip-path: path(evenodd, '{svg_path(transformed(outline.path(), scale(self._screen.zoom)), 1)}')"


def _face_template(side: str) -> Widget:
    taken = {"value": side, "width": "width", "height": "height"}
    picture = {"type": "image", "x": 0, "y": 0, "color": "transparent", "dynamicProperties": taken}
    return {"properties": {"css": f"${{PROPERTY {side}Edge}}"}, "objects": [picture]}


def _snap(center: Point, width: float, height: float) -> Widget:
    """A grid so wide that it has one point on the screen. It goes by a piece's top left corner."""
    box = Rect(*center, 0, 0).centered(width, height)
    near = Rect(box.x, box.y, 0, 0).centered(2 * _REACH * width, 2 * _REACH * height)
    limits = {"minX": near.x, "maxX": near.right, "minY": near.y, "maxY": near.bottom}
    point = {"x": 2 * SCREEN.width, "y": 2 * SCREEN.width, "offsetX": round(box.x, 2), "offsetY": round(box.y, 2)}
    return point | {name: round(limit) for name, limit in limits.items()}


def _piling(width: float, height: float) -> Widget:
    """Pieces make a pile only where this is the same, so a counter can lie on a card."""
    handle = round(min(max(min(width, height) / 2.5, 16), 28))
    snap = round(min(10, width / 3, height / 3), 1)
    return {"width": width, "height": height, "pileSnapRange": snap, "handleSize": handle, "handleOffset": handle // 2}
