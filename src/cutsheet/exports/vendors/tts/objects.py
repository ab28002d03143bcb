"""What lies on the table: decks, tiles, tokens, dice and books, in the terms of the simulator's save file."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from cutsheet.core.scene import Page
from cutsheet.core.units import INCH
from cutsheet.exports.vendors.order import BLANK, Caption, OrderItem, OrderLine, PrintedSide
from cutsheet.exports.vendors.shipment import PagedFile, Shipment
from cutsheet.exports.vendors.tts.dice import TEMPLATES, die_page
from cutsheet.exports.vendors.tts.images import (
    CARDS_A_SHEET,
    NATIVE_SHAPES,
    image_size,
    is_token,
    sheet_grid,
    sheet_page,
    tile_page,
)
from cutsheet.render.appearance import appearance
from cutsheet.render.pdf.writer import write_pdf

Thing = dict[str, Any]  # an object's state, in the save file's terms

# Sizes on the table are estimates, as the simulator documents none: at scale 1 a card is about as tall as a poker
# card, and a tile is two units across.
_CARD_HEIGHT = 3.5 * INCH
_UNIT = _CARD_HEIGHT / 3.06
_TILE_SIZE, _TOKEN_SIZE, _FIGURINE_HEIGHT = 2 * _UNIT, 3.6 * _UNIT, 2 * _UNIT
_TABLE_WIDTH = 36.0  # units
_ROUNDED_TILE = 3
# The bracket that opens what the simulator reads as formatting: [b], [-], [url=...], an opacity [7f] or a colour.
_TAG = re.compile(r"\[(?=(?:/?(?:[bcistuy]|su[bp])|-|[\da-f]{2}|[\da-f]{6}|[\da-f]{8})]|/?url|(?:y|su[bp])=)", re.I)


def table_objects(lines: Sequence[OrderLine], shipment: Shipment) -> list[Thing]:
    """They have the names of files where their addresses will be. Those files are added to the shipment."""
    maker = _Maker(shipment)
    things = _spread([placed for line in lines for placed in maker.things(line)])
    for number, thing in enumerate(nested(things), 1):
        thing["GUID"] = f"{number:06x}"
    return things


class _Maker:
    def __init__(self, shipment: Shipment) -> None:
        self._shipment = shipment
        self._sheets = 0  # numbered through the game, so that decks can be shuffled together

    def things(self, line: OrderLine) -> list[tuple[Thing, float, float]]:
        """What lies on the table for a line, each with the width and depth that it needs, in millimetres."""
        kind, first = line.component.kind, line.entries[0]
        width, height = first.outline.width, first.outline.height
        if kind.is_document:
            return [(self._book(line), 5 * _UNIT, 6 * _UNIT)]
        if kind.rolls:
            return [(self._die(line), _UNIT, _UNIT) for _ in range(first.count)]
        if kind.held_in_hand:
            return [(self._deck(line), width, height)]
        common = line.common_back()
        copies = [
            (self._tile(line, entry, common), entry.outline.width, entry.outline.height)
            for entry in line.entries
            for _ in range(entry.count)
        ]
        if not kind.stacks or len(copies) == 1:
            return copies
        bag = _thing("Bag", Caption(line.component.name), ContainedObjects=[tile for tile, _, _ in copies])
        return [(bag, 3 * _UNIT, 3 * _UNIT)]

    def _image(self, name: str, page: Page, entries: Sequence[OrderItem], cutout: bool = False) -> str:
        name = self._shipment.carry(f"upload/{name}.png", *entries)
        images = self._shipment.cutouts if cutout else self._shipment.images
        images[name] = page
        return name

    def _deck(self, line: OrderLine) -> Thing:
        cards = [(entry, entry.sides[0], entry.side("back")) for entry in line.entries]
        outline = line.entries[0].outline
        one_back = len(cards) == 1 or line.common_back() or not any(back for _, _, back in cards)
        size = outline.height / _CARD_HEIGHT
        sheets: dict[str, Thing] = {}
        stack: list[Thing] = []
        for number, start in enumerate(range(0, len(cards), CARDS_A_SHEET), 1):
            entries, fronts, backs = zip(*cards[start : start + CARDS_A_SHEET], strict=True)
            blank = fronts[0].zones[0]._replace(scene=BLANK)
            back_zones = [back.zones[0] if back else blank for back in backs]
            columns, rows = sheet_grid(len(entries), *image_size(outline))
            faces = sheet_page([front.zones[0] for front in fronts], columns, rows)
            back_name = f"{line.folder}/back" if one_back else f"{line.folder}/backs-{number}"
            back_page = sheet_page(back_zones[:1], 1, 1) if one_back else sheet_page(back_zones, columns, rows)
            self._sheets += 1
            sheet = sheets[str(self._sheets)] = {
                "FaceURL": self._image(f"{line.folder}/sheet-{number}", faces, entries),
                "BackURL": self._image(back_name, back_page, entries),
                "NumWidth": columns,
                "NumHeight": rows,
                "BackIsHidden": True,
                "UniqueBack": not one_back,
                "Type": 0 if is_token(outline) else NATIVE_SHAPES[outline.name].card,
            }
            for slot, entry in enumerate(entries):
                card = {"CardID": self._sheets * 100 + slot, "CustomDeck": {str(self._sheets): sheet}, "Hands": True}
                stack += [_thing("Card", entry.caption, size, **card) for _ in range(entry.count)]
        if len(stack) == 1:
            return stack[0] | {"Name": "CardCustom"}
        ids = [card["CardID"] for card in stack]
        deck = _thing(
            "DeckCustom", Caption(line.component.name), size, DeckIDs=ids, CustomDeck=sheets, ContainedObjects=stack
        )
        deck["Transform"]["rotZ"] = 180  # face down
        return deck

    def _tile(self, line: OrderLine, entry: OrderItem, common_back: PrintedSide | None) -> Thing:
        outline = entry.outline
        token, front = is_token(outline), entry.sides[0]
        urls = []
        for side in entry.sides:
            if token and side is not front and appearance(side.zones[0].scene) == appearance(front.zones[0].scene):
                continue  # a token has its image on both sides
            stem = "back" if common_back and side.name == "back" else f"{entry.stem}-{side.name}"
            urls.append(self._image(f"{line.folder}/{stem}", tile_page(side.zones[0], token), [entry], cutout=token))
        image: Thing = {"ImageURL": urls[0], "ImageSecondaryURL": urls[-1], "WidthScale": 0.0}
        if line.component.kind.stands:
            figure = _thing("Figurine_Custom", entry.caption, outline.height / _FIGURINE_HEIGHT, CustomImage=image)
            figure["Transform"]["scaleY"] = figure["Transform"]["scaleX"]
            return figure
        if token:
            size = max(outline.width, outline.height) / _TOKEN_SIZE
            states = {"States": {"2": _token(urls[1], Caption(), size)}} if len(urls) > 1 else {}
            return _token(urls[0], entry.caption, size) | states
        shape = _ROUNDED_TILE if outline.radius and line.component.kind.stacks else NATIVE_SHAPES[outline.name].tile
        image["CustomTile"] = {"Type": shape, "Thickness": 0.1, "Stackable": False, "Stretch": True}
        across = image_size(outline)[1]
        return _thing("Custom_Tile", entry.caption, across / _TILE_SIZE, CustomImage=image)

    def _die(self, line: OrderLine) -> Thing:
        entry = line.entries[0]
        url = self._image(f"{line.folder}/die", die_page([side.zones[0] for side in entry.sides]), [entry])
        template = TEMPLATES[len(entry.sides)]
        turns = (dict(zip("xyz", rotation, strict=True)) for rotation in template.rotations)
        values = [{"Value": number, "Rotation": turn} for number, turn in enumerate(turns, 1)]
        image = {"ImageURL": url, "ImageSecondaryURL": "", "WidthScale": 0.0, "CustomDice": {"Type": template.type}}
        return _thing(
            "Custom_Dice", entry.caption._replace(name=line.component.name), CustomImage=image, RotationValues=values
        )

    def _book(self, line: OrderLine) -> Thing:
        entry, title = line.entries[0], line.component.name
        name = self._shipment.carry(f"upload/{line.folder}.pdf", entry)
        self._shipment.documents[name] = PagedFile([side.page for side in entry.sides], partial(write_pdf, title=title))
        pdf = {"PDFUrl": name, "PDFPassword": "", "PDFPage": 0, "PDFPageOffset": 0}
        return _thing("Custom_PDF", Caption(title), 2.0, CustomPDF=pdf)


def _as_text(words: str) -> str:
    """The simulator's tags have no escape, so a space of no width breaks each."""
    return _TAG.sub("[\u200b", words)


def _thing(kind: str, caption: Caption, size: float = 1.0, **state: Any) -> Thing:
    place = {"posX": 0.0, "posY": 1.5, "posZ": 0.0, "rotX": 0, "rotY": 180, "rotZ": 0}
    place |= {"scaleX": round(size, 4), "scaleY": 1.0, "scaleZ": round(size, 4)}
    words = {"Nickname": _as_text(caption.name), "Description": _as_text(caption.text)}
    return {"Name": kind, **words, "Transform": place, "ColorDiffuse": {"r": 1, "g": 1, "b": 1}, **state}


def _token(url: str, caption: Caption, size: float) -> Thing:
    """It has one image, on both its sides."""
    shape = {"Thickness": 0.1, "MergeDistancePixels": 5, "Stackable": False}
    image = {"ImageURL": url, "ImageSecondaryURL": url, "WidthScale": 0.0, "CustomToken": shape}
    return _thing("Custom_Token", caption, size, CustomImage=image)


def nested(things: Iterable[Thing]) -> Iterator[Thing]:
    for thing in things:
        yield thing
        yield from nested([*thing.get("ContainedObjects", ()), *thing.get("States", {}).values()])


def _spread(placed: Sequence[tuple[Thing, float, float]]) -> list[Thing]:
    """Lay things out in rows, a unit apart, so that none lands on another."""
    things, x, z, deepest = [], 0.0, 0.0, 0.0
    for thing, *size in placed:
        width, depth = (length / _UNIT + 1 for length in size)
        if x and x + width > _TABLE_WIDTH:
            x, z, deepest = 0.0, z + deepest, 0.0
        centre = {"posX": round(x + (width - _TABLE_WIDTH) / 2, 3), "posZ": round(_TABLE_WIDTH / 3 - z - depth / 2, 3)}
        things.append(thing | {"Transform": thing["Transform"] | centre})
        x, deepest = x + width, max(deepest, depth)
    return things
