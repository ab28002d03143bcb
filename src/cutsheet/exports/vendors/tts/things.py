"""Cards, tiles, tokens, dice and books in the terms of the simulator's save file, before they have a place."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import PurePosixPath
from typing import Any

from cutsheet.core.piece import Piece
from cutsheet.core.scene import Page
from cutsheet.core.units import INCH
from cutsheet.definition.values import as_text
from cutsheet.exports.vendors.order import BLANK, Caption, OrderItem, OrderLine, PrintedSide
from cutsheet.exports.vendors.shipment import PagedFile, Shipment
from cutsheet.exports.vendors.tts.images import (
    CARDS_A_SHEET,
    DICE,
    NATIVE_SHAPES,
    die_page,
    image_size,
    is_token,
    sheet_grid,
    sheet_page,
    tile_page,
)
from cutsheet.game.kinds.kind import Component
from cutsheet.game.setup.stacks import FACE_COLUMNS, fits_a_hand
from cutsheet.render.appearance import appearance
from cutsheet.render.pdf.writer import write_pdf

Thing = dict[str, Any]  # an object's state. A file's path stands for its address

# Sizes on the table are estimates, as the simulator documents none: at scale 1 a card is about as tall as a poker
# card, a tile is two units across, and a die is one.
_CARD_HEIGHT = 3.5 * INCH
UNIT = _CARD_HEIGHT / 3.06  # millimetres
_TILE_SIZE, _TOKEN_SIZE, _FIGURINE_HEIGHT = 2 * UNIT, 3.6 * UNIT, 2 * UNIT
BOOK_SIZE = 5 * UNIT, 6 * UNIT
THICKNESS = 0.1  # of a tile or a token, in units
_ROUNDED_TILE = 3
# The bracket that opens what the simulator reads as formatting: [b], [-], [url=...], an opacity [7f] or a colour.
_TAG = re.compile(r"\[(?=(?:/?(?:[bcistuy]|su[bp])|-|[\da-f]{2}|[\da-f]{6}|[\da-f]{8})]|/?url|(?:y|su[bp])=)", re.I)


class Things:
    """Has one thing for each of the `pieces`, and the `books`. It adds their files to the shipment."""

    def __init__(self, lines: Sequence[OrderLine], shipment: Shipment) -> None:
        self.pieces: dict[Piece, Thing] = {}
        self.books: list[Thing] = []
        self._shipment = shipment
        self._sheets = 0  # numbered through the game, so that decks can be shuffled together
        for line in lines:
            if line.component.kind.is_document:
                self.books.append(self._book(line))
            else:
                made = zip(line.entries, self._each_of(line), strict=True)
                self.pieces |= {entry.piece: made_of for entry, made_of in made if entry.piece}

    def _each_of(self, line: OrderLine) -> Iterator[Thing]:
        if line.component.kind.rolls:
            return iter([self._die(line)])
        if line.component.kind.held_in_hand:
            return self._cards(line)
        common = line.common_back()
        return (self._tile(line, entry, common) for entry in line.entries)

    def _image(self, name: str, page: Page, entries: Sequence[OrderItem], cutout: bool = False) -> PurePosixPath:
        name = self._shipment.carry(f"upload/{name}.png", *entries)
        images = self._shipment.cutouts if cutout else self._shipment.images
        images[name] = page
        return PurePosixPath(name)

    def _cards(self, line: OrderLine) -> Iterator[Thing]:
        cards = [(entry, entry.sides[0], entry.side("back")) for entry in line.entries]
        outline = line.entries[0].outline
        one_back = len(cards) == 1 or line.common_back() or not any(back for _, _, back in cards)
        size = outline.height / _CARD_HEIGHT
        for number, start in enumerate(range(0, len(cards), CARDS_A_SHEET), 1):
            entries, fronts, backs = zip(*cards[start : start + CARDS_A_SHEET], strict=True)
            blank = fronts[0].zones[0]._replace(scene=BLANK)
            back_zones = [back.zones[0] if back else blank for back in backs]
            columns, rows = sheet_grid(len(entries), *image_size(outline))
            faces = sheet_page([front.zones[0] for front in fronts], columns, rows)
            back_name = f"{line.folder}/back" if one_back else f"{line.folder}/backs-{number}"
            back_page = sheet_page(back_zones[:1], 1, 1) if one_back else sheet_page(back_zones, columns, rows)
            self._sheets += 1
            sheet = {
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
                yield new_thing("CardCustom", entry.caption, size, HideWhenFaceDown=True, **card)

    def _tile(self, line: OrderLine, entry: OrderItem, common_back: PrintedSide | None) -> Thing:
        outline = entry.outline
        token, front = is_token(outline), entry.sides[0]
        stacks = line.component.kind.stacks and entry.count > 1
        urls = []
        for side in entry.sides:
            if token and side is not front and appearance(side.zones[0].scene) == appearance(front.zones[0].scene):
                continue  # a token has its image on both sides
            stem = "back" if common_back and side.name == "back" else f"{entry.stem}-{side.name}"
            urls.append(self._image(f"{line.folder}/{stem}", tile_page(side.zones[0], token), [entry], cutout=token))
        image: Thing = {"ImageURL": urls[0], "ImageSecondaryURL": urls[-1], "WidthScale": 0.0}
        if line.component.kind.stands:
            figure = new_thing("Figurine_Custom", entry.caption, outline.height / _FIGURINE_HEIGHT, CustomImage=image)
            figure["Transform"]["scaleY"] = figure["Transform"]["scaleX"]
            return figure
        held = {"Hands": fits_a_hand(line.component.kind)}
        if token:
            size = max(outline.width, outline.height) / _TOKEN_SIZE
            states = {"States": {"2": _token(urls[1], Caption(), size, False) | held}} if len(urls) > 1 else {}
            return _token(urls[0], entry.caption, size, stacks and not states) | held | states
        shape = _ROUNDED_TILE if outline.radius and line.component.kind.stacks else NATIVE_SHAPES[outline.name].tile
        image["CustomTile"] = {"Type": shape, "Thickness": THICKNESS, "Stackable": stacks, "Stretch": True}
        across = image_size(outline)[1]
        tile = new_thing("Custom_Tile", entry.caption, across / _TILE_SIZE, CustomImage=image)
        return tile | held | {"HideWhenFaceDown": len(urls) > 1}  # or pointing at its back would tell its front

    def _die(self, line: OrderLine) -> Thing:
        entry = line.entries[0]
        url = self._image(f"{line.folder}/die", die_page([side.zones[0] for side in entry.sides]), [entry])
        template = DICE[len(entry.sides)]
        turns = (dict(zip("xyz", rotation, strict=True)) for rotation in template.rotations)
        values = [
            {"Value": value, "Rotation": turn} for value, turn in zip(_values(line.component), turns, strict=True)
        ]
        image = {"ImageURL": url, "ImageSecondaryURL": "", "WidthScale": 0.0, "CustomDice": {"Type": template.type}}
        caption, size = entry.caption._replace(name=line.component.title), max(entry.outline.box()[2:]) / UNIT
        die = new_thing("Custom_Dice", caption, size, CustomImage=image, RotationValues=values)
        die["Transform"]["scaleY"] = die["Transform"]["scaleX"]
        return die

    def _book(self, line: OrderLine) -> Thing:
        entry, title = line.entries[0], line.component.title
        name = self._shipment.carry(f"upload/{line.folder}.pdf", entry)
        self._shipment.documents[name] = PagedFile([side.page for side in entry.sides], partial(write_pdf, title=title))
        pdf = {"PDFUrl": PurePosixPath(name), "PDFPassword": "", "PDFPage": 0, "PDFPageOffset": 0}
        return new_thing("Custom_PDF", Caption(title), 2.0, CustomPDF=pdf)


def _values(die: Component) -> Sequence[object]:
    """What the simulator reports for each face, and adds up. Beside faces that have a value, one without counts 0."""
    for column in FACE_COLUMNS:
        shown = [as_text(row.cells.get(column)).strip() for row in die.rows]
        if any(shown):
            return [int(text or 0) if re.fullmatch(r"([-+]?[0-9]{1,9})?", text) else _as_text(text) for text in shown]
    return range(1, len(die.rows) + 1)


def _as_text(words: str) -> str:
    """The simulator's tags have no escape, so a space of no width breaks each."""
    return _TAG.sub("[\u200b", words)


def new_thing(kind: str, caption: Caption, size: float = 1.0, **state: Any) -> Thing:
    place = {"posX": 0.0, "posY": 1.5, "posZ": 0.0, "rotX": 0, "rotY": 180, "rotZ": 0}
    place |= {"scaleX": round(size, 4), "scaleY": 1.0, "scaleZ": round(size, 4)}
    words = {"Nickname": _as_text(caption.name), "Description": _as_text(caption.text)}
    return {"Name": kind, **words, "Transform": place, "ColorDiffuse": {"r": 1, "g": 1, "b": 1}, **state}


def _token(url: PurePosixPath, caption: Caption, size: float, stacks: bool) -> Thing:
    """It has one image, on both its sides."""
    shape = {"Thickness": THICKNESS, "MergeDistancePixels": 5, "Stackable": stacks}
    image = {"ImageURL": url, "ImageSecondaryURL": url, "WidthScale": 0.0, "CustomToken": shape}
    return new_thing("Custom_Token", caption, size, CustomImage=image)
