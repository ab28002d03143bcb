"""Puts things where the set-up has them: as decks, stacks and bags, at their heights, with a hand for each player.

The simulator's x runs right, its z away from the first player, and its y up. A turn about y is clockwise from above,
and a picture is upright for the first player at 180.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from importlib.resources import files
from itertools import count

from cutsheet.core.geometry import Point, Rect, polygon, transformed
from cutsheet.core.grouping import group_by
from cutsheet.core.piece import Piece
from cutsheet.exports.vendors.order import Caption
from cutsheet.exports.vendors.tts.heights import Heights
from cutsheet.exports.vendors.tts.images import NATIVE_SHAPES
from cutsheet.exports.vendors.tts.things import THICKNESS, UNIT, Thing, Things, new_thing
from cutsheet.game.setup.dealing import Deal
from cutsheet.game.setup.snapping import snap_places, tile_shape
from cutsheet.game.setup.stacks import FACING
from cutsheet.game.setup.tabletop import Stack, Tabletop, face_of

# In the simulator's units.
_ROOM = 84.0, 48.0  # on its custom rectangular table
_SURFACE = 0.97
_CARD, _BAG = 0.012, 2.5  # the thickness of a card, and the size of a bag at scale 1
_CLEARANCE = 0.01
_DROP = 0.15  # from which what is not locked falls into place, as our thicknesses are estimates
_HAND_HEIGHT = 5.0

_TALLEST = 20  # loose tiles in a pile. More would topple, and go into a bag
_Copy = tuple[Piece, str]  # with its pool
_COLORS = ("White", "Red", "Green", "Blue", "Yellow", "Purple", "Orange", "Pink", "Teal", "Brown")


class SetTable:
    """`things`, `hands`, `snap_points` and `script` are for a save. The `loose` things are for a saved object."""

    def __init__(self, tabletop: Tabletop, made: Things) -> None:
        self._made, self._heights, self._middle = made, Heights(), tabletop.extent.center
        self._zoom = min(1.0, _ROOM[0] * UNIT / tabletop.extent.width, _ROOM[1] * UNIT / tabletop.extent.height)
        self._numbers, self._pieces = count(1), dict[str, _Copy]()  # by GUID
        places = snap_places(tabletop)
        self._tags = {shape: [f"Grid {number}"] for number, shape in enumerate(places, 1)}  # no other piece snaps
        self.snap_points = [
            {"Position": dict(zip("xyz", self._position(center, 0.0), strict=True)), "Tags": self._tags[shape]}
            for shape, centers in places.items()
            for center in centers
        ]
        placed = {stack: self._placed(stack) for stack in tabletop.stacks}
        books = [
            self._at(self._copy(book), room.center, _DROP)
            for book, room in zip(made.books, tabletop.extras, strict=True)
        ]
        lying = [thing for things in placed.values() for thing in things]
        self.things = [*lying, *books]
        self.loose = [*(_loose(thing, stack) for stack, things in placed.items() for thing in things), *books]
        self.hands = [self._hand(*hand) for hand in zip(tabletop.hands, tabletop.seats, _COLORS, strict=False)]
        self.script = _script(lying, [*tabletop.deals, *tabletop.mixes], self._pieces)

    def _placed(self, stack: Stack) -> list[Thing]:
        """The lowest first."""
        widest = max(stack.outlines, key=lambda outline: outline.width * outline.height)
        shape, placed = transformed(polygon(widest.hull()), stack.placing(widest)), []
        for thing, thickness, origin in self._layers(stack):
            bottom = _HAND_HEIGHT / 2 if stack.hand else self._heights.put(shape, thickness + _CLEARANCE)
            lift = bottom + origin * thickness + (0.0 if stack.locked else _DROP)
            placed.append(self._at(thing, stack.center, lift) | {"Locked": stack.locked})
        return placed

    def _layers(self, stack: Stack) -> Iterator[tuple[Thing, float, float]]:
        """Each thing with its thickness, and the share of that which lies below its origin."""
        kind, copies = stack.component.kind, stack.pooled
        if kind.held_in_hand:
            for cards in reversed(group_by(copies, lambda copy: copy[0].outline).values()):  # a deck has one size
                yield self._deck(cards, stack), _CARD * len(cards), 0.5
        elif not kind.flat:
            thing = self._turned(copies[0], stack)
            yield thing, thing["Transform"]["scaleY"], 0.5 if kind.rolls else 0.0
        else:
            yield from self._tiles(stack)

    def _tiles(self, stack: Stack) -> Iterator[tuple[Thing, float, float]]:
        copies, origin = stack.pooled, float(stack.side == "back")
        image = self._made.pieces[stack.copies[0]]["CustomImage"]
        has_others = len(set(stack.copies)) > 1
        is_mixed = stack.shuffle and (has_others or len(stack.component.rows) > 1)  # or may be, after another deal
        are_alike = not has_others and not is_mixed
        if len(copies) > 1 and are_alike and (image.get("CustomTile") or image["CustomToken"])["Stackable"]:
            thing = self._turned(copies[0], stack)
            yield thing | {"Name": f"{thing['Name']}_Stack", "Number": len(copies)}, THICKNESS * len(copies), origin
        elif len(copies) > _TALLEST or (is_mixed and len(copies) > 1):
            size = max(stack.box.width, stack.box.height) / UNIT / _BAG
            bag = self._copy(new_thing("Bag", Caption(stack.component.title), size))
            bag["Transform"]["scaleY"] = bag["Transform"]["scaleX"]
            contents = [self._turned(copy, stack) for copy in reversed(copies)]  # the last comes out first
            yield bag | {"ContainedObjects": contents}, size * _BAG, 0.0
        else:
            yield from ((self._turned(copy, stack), THICKNESS, origin) for copy in reversed(copies))

    def _deck(self, copies: Sequence[_Copy], stack: Stack) -> Thing:
        """A deck lists its cards from the one whose back shows."""
        if len(copies) == 1:
            return self._turned(copies[0], stack)
        ordered = copies if stack.side == "back" else copies[::-1]
        cards: list[Thing] = [self._turned(copy, stack) | {"Name": "Card"} for copy in ordered]
        sheets = {number: sheet for card in cards for number, sheet in card["CustomDeck"].items()}
        deck = self._copy(new_thing("DeckCustom", Caption(stack.component.title)))
        return deck | {
            "Transform": dict(cards[0]["Transform"]),
            "GMNotes": cards[0]["GMNotes"],
            "HideWhenFaceDown": True,
            "DeckIDs": [card["CardID"] for card in cards],
            "CustomDeck": dict(sorted(sheets.items(), key=lambda each: int(each[0]))),
            "ContainedObjects": cards,
        }

    def _turned(self, copy: _Copy, stack: Stack) -> Thing:
        """One copy, turned as the stack lies."""
        piece, _ = copy
        thing, kind, is_down = self._copy(self._made.pieces[piece]), piece.kind, stack.side == "back"
        native = NATIVE_SHAPES.get(face_of(piece, "front").outline.name) if kind.flat else None
        shape = tile_shape(piece)
        x, y, z = 0.0, 180 - (native.turn if native else 0.0), 0.0
        if kind.rolls:
            x, y, z = thing["RotationValues"][int(stack.side) - 1]["Rotation"].values()
        elif is_down and kind.stands:
            y += 180
        elif is_down and "States" in thing:
            back = thing.pop("States")["2"]
            thing = back | {"States": {"1": thing}}
        elif is_down:
            z = 180
        for state in (thing, *thing.get("States", {}).values()):
            state["Transform"] |= {"rotX": x, "rotY": round((y + stack.rotate) % 360, 3), "rotZ": z}
            state |= {"GMNotes": f"Turns by {stack.step:g} degrees"} if kind.flat else {}
            state |= {"Tags": self._tags[shape]} if shape in self._tags else {}
        self._pieces[thing["GUID"]] = copy
        return thing

    def _copy(self, thing: Thing) -> Thing:
        """With an identity of its own, and at the table's scale."""
        place = dict(thing["Transform"])
        for axis in ("scaleX", "scaleY", "scaleZ") if place["scaleY"] != 1 else ("scaleX", "scaleZ"):
            place[axis] = round(place[axis] * self._zoom, 4)
        copy = thing | {"GUID": f"{next(self._numbers):06x}", "Transform": place}
        states = {number: self._copy(state) for number, state in thing.get("States", {}).items()}
        return copy | {"States": states} if states else copy

    def _position(self, center: Point, lift: float) -> tuple[float, float, float]:
        across, down = ((at - middle) * self._zoom / UNIT for at, middle in zip(center, self._middle, strict=True))
        return round(across, 4), round(_SURFACE + lift, 4), round(-down, 4)

    def _at(self, thing: Thing, center: Point, lift: float) -> Thing:
        thing["Transform"].update(zip(("posX", "posY", "posZ"), self._position(center, lift), strict=True))
        return thing

    def _hand(self, hand: Rect, edge: str, color: str) -> Thing:
        """It faces the table."""
        length, depth = (hand.height, hand.width) if FACING[edge] % 180 else (hand.width, hand.height)
        zone = new_thing("HandTrigger", Caption(), FogColor=color, Locked=True)
        zone["Transform"] |= {"rotY": FACING[edge], "scaleX": length / UNIT, "scaleZ": depth / UNIT}
        zone = self._at(self._copy(zone), hand.center, _HAND_HEIGHT / 2)
        zone["Transform"]["scaleY"] = _HAND_HEIGHT
        zone["ColorDiffuse"]["a"] = 0
        return zone


def nested(things: Iterable[Thing]) -> Iterator[Thing]:
    for thing in things:
        yield thing
        yield from nested([*thing.get("ContainedObjects", ()), *thing.get("States", {}).values()])


def _loose(thing: Thing, stack: Stack) -> Thing:
    """A saved object lands wherever it is dropped, where a locked board would hang in the air. It has no hands, so
    their cards lie face down."""
    hidden = {"rotZ": 180, "posY": _SURFACE + _DROP} if stack.hand else {}
    return thing | {"Locked": False, "Transform": thing["Transform"] | hidden}


def _script(things: Sequence[Thing], deals: Sequence[Deal], copies: Mapping[str, _Copy]) -> str:
    """Nothing of the user's goes into it. Only pieces of one outline swap, since a deck has one size."""
    pools = {name: at for at, name in enumerate(dict.fromkeys(name for deal in deals for name in deal.pools), 1)}
    designs = {piece: at for at, piece in enumerate(dict.fromkeys(piece for piece, _ in copies.values()), 1)}
    lines = ["SHUFFLED = {"]
    for thing in things:
        held = [copies[each["GUID"]] for each in thing.get("ContainedObjects", [thing])]
        if any(pool in pools for _, pool in held):
            among, own = _lua_list(pools.get(pool, 0) for _, pool in held), _lua_list(designs[p] for p, _ in held)
            lines.append(f'  {{guid = "{thing["GUID"]}", pools = {among}, designs = {own}}},')
    lines += ["}", "DEALS = {"]
    for deal in deals:
        for alike in group_by(deal.pieces, lambda piece: piece.outline).values():
            among, own = _lua_list(pools[name] for name in deal.pools), _lua_list(designs[piece] for piece in alike)
            lines.append(f"  {{pools = {among}, designs = {own}}},")
    return "\n".join([*lines, "}", "", files(__package__).joinpath("table.lua").read_text("utf-8")])


def _lua_list(numbers: Iterable[int]) -> str:
    return "{" + ", ".join(map(str, numbers)) + "}"
