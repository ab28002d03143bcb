"""The saved object: decks, tiles, tokens, dice and books in the terms of the simulator's save file.

The simulator keeps a picture for as long as its address stays the same, and players keep copies of an object. So a
picture's name has a digest of it, and an address never comes to mean another picture.
"""

import hashlib
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import quote

from cutsheet.core.output import safe_name
from cutsheet.core.scene import Page
from cutsheet.core.units import INCH
from cutsheet.exports.vendors.order import BLANK, Caption, OrderItem, OrderLine, PrintedSide
from cutsheet.exports.vendors.shipment import PagedFile, Shipment
from cutsheet.exports.vendors.tts.images import (
    CARDS_A_SHEET,
    DICE,
    DPI,
    NATIVE_SHAPES,
    die_page,
    image_size,
    is_token,
    sheet_grid,
    sheet_page,
    tile_page,
)
from cutsheet.game.model import Game
from cutsheet.render.appearance import appearance
from cutsheet.render.pdf.writer import write_pdf

PICTURES = "pictures"  # the folder that a local object names. Later exports add to it, and remove nothing

_STEPS = (
    "Copy the .json file from `upload` into Tabletop Simulator's folder Saves/Saved Objects.",
    "In a game, choose Objects, then Saved Objects, and click it.",
    "After a new export, copy the file again. An earlier copy goes on showing the earlier pieces.",
)
_LOCAL = (
    f"The object names the images in the folder `{PICTURES}` on this computer, so only you see them. "
    "To share it, export with --base-url and the web address at which you will put the contents of `upload`."
)
_STATES = "A token of a shape of its own has its back as its second state: point at it, and press 2."

_Thing = dict[str, Any]  # an object's state, in the save file's terms

# Sizes on the table are estimates, as the simulator documents none: at scale 1 a card is about as tall as a poker
# card, and a tile is two units across.
_CARD_HEIGHT = 3.5 * INCH
_UNIT = _CARD_HEIGHT / 3.06
_TILE_SIZE, _TOKEN_SIZE, _FIGURINE_HEIGHT = 2 * _UNIT, 3.6 * _UNIT, 2 * _UNIT
_TABLE_WIDTH = 36.0  # units
_ROUNDED_TILE = 3
# The bracket that opens what the simulator reads as formatting: [b], [-], [url=...], an opacity [7f] or a colour.
_TAG = re.compile(r"\[(?=(?:/?(?:[bcistuy]|su[bp])|-|[\da-f]{2}|[\da-f]{6}|[\da-f]{8})]|/?url|(?:y|su[bp])=)", re.I)


class SavedObject:
    """`base_url` is where the folder `upload` will be. Without one, the pictures stay in the export's `folder`."""

    def __init__(self, lines: Sequence[OrderLine], game: Game, folder: Path, base_url: str | None) -> None:
        # A local address is as the simulator itself writes it: with spaces and accents as they are.
        local = "file:///" + (folder / PICTURES).resolve().as_posix().removeprefix("/")
        self._is_local, self._base = not base_url, (base_url or local).rstrip("/") + "/"
        self._addresses: dict[PurePosixPath, str] = {}  # by the path that a file had
        self._kept: set[str] = set()  # the files in PICTURES
        self._title, self._name = game.title, f"upload/{safe_name(game.name, 'game')}.object.json"
        first = _LOCAL if self._is_local else f"Put the contents of `upload` at {self._base}"
        self.shipment = Shipment([first, *_STEPS], DPI, ready={self._name: b""})
        maker = _Maker(self.shipment)
        self._things = _spread([placed for line in lines for placed in maker.things(line)])
        for number, thing in enumerate(_nested(self._things), 1):
            thing["GUID"] = f"{number:06x}"
        if any("States" in thing for thing in _nested(self._things)):
            self.shipment.steps.append(_STATES)

    def addressed(self, files: Iterable[tuple[str, bytes]]) -> Iterator[tuple[str, bytes]]:
        """The shipment's files as they are drawn, under their final names. The object comes after its pictures."""
        for name, content in files:
            if name == self._name:
                saved = {"SaveName": self._title, **dict.fromkeys(("GameMode", "Date", "Table", "Sky", "Note"), "")}
                text = json.dumps(saved | {"ObjectStates": self._things}, indent=1, default=self._addresses.__getitem__)
                yield name, text.encode() + b"\n"
            elif name.startswith("upload/"):
                yield from self._named_by_digest(name, content)
            else:
                yield name, content

    def _named_by_digest(self, name: str, content: bytes) -> Iterator[tuple[str, bytes]]:
        path, digest = PurePosixPath(name), hashlib.sha256(content).hexdigest()[:12]
        renamed = self.shipment.renamed[name] = path.with_stem(f"{path.stem}.{digest}").as_posix()
        yield renamed, content
        if self._is_local:
            kept = digest + path.suffix
            self._addresses[path] = self._base + kept
            if kept not in self._kept:
                self._kept.add(kept)
                yield f"{PICTURES}/{kept}", content
        else:
            hosted = renamed.removeprefix("upload/")
            self._addresses[path] = self._base + (hosted if self._base.startswith("file:") else quote(hosted))


class _Maker:
    """Makes the things on the table, and adds their files to the shipment. A file's path stands for its address."""

    def __init__(self, shipment: Shipment) -> None:
        self._shipment = shipment
        self._sheets = 0  # numbered through the game, so that decks can be shuffled together

    def things(self, line: OrderLine) -> list[tuple[_Thing, float, float]]:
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

    def _image(self, name: str, page: Page, entries: Sequence[OrderItem], cutout: bool = False) -> PurePosixPath:
        name = self._shipment.carry(f"upload/{name}.png", *entries)
        images = self._shipment.cutouts if cutout else self._shipment.images
        images[name] = page
        return PurePosixPath(name)

    def _deck(self, line: OrderLine) -> _Thing:
        cards = [(entry, entry.sides[0], entry.side("back")) for entry in line.entries]
        outline = line.entries[0].outline
        one_back = len(cards) == 1 or line.common_back() or not any(back for _, _, back in cards)
        size = outline.height / _CARD_HEIGHT
        sheets: dict[str, _Thing] = {}
        stack: list[_Thing] = []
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

    def _tile(self, line: OrderLine, entry: OrderItem, common_back: PrintedSide | None) -> _Thing:
        outline = entry.outline
        token, front = is_token(outline), entry.sides[0]
        urls = []
        for side in entry.sides:
            if token and side is not front and appearance(side.zones[0].scene) == appearance(front.zones[0].scene):
                continue  # a token has its image on both sides
            stem = "back" if common_back and side.name == "back" else f"{entry.stem}-{side.name}"
            urls.append(self._image(f"{line.folder}/{stem}", tile_page(side.zones[0], token), [entry], cutout=token))
        image: _Thing = {"ImageURL": urls[0], "ImageSecondaryURL": urls[-1], "WidthScale": 0.0}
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

    def _die(self, line: OrderLine) -> _Thing:
        entry = line.entries[0]
        url = self._image(f"{line.folder}/die", die_page([side.zones[0] for side in entry.sides]), [entry])
        template = DICE[len(entry.sides)]
        turns = (dict(zip("xyz", rotation, strict=True)) for rotation in template.rotations)
        values = [{"Value": number, "Rotation": turn} for number, turn in enumerate(turns, 1)]
        image = {"ImageURL": url, "ImageSecondaryURL": "", "WidthScale": 0.0, "CustomDice": {"Type": template.type}}
        return _thing(
            "Custom_Dice", entry.caption._replace(name=line.component.name), CustomImage=image, RotationValues=values
        )

    def _book(self, line: OrderLine) -> _Thing:
        entry, title = line.entries[0], line.component.name
        name = self._shipment.carry(f"upload/{line.folder}.pdf", entry)
        self._shipment.documents[name] = PagedFile([side.page for side in entry.sides], partial(write_pdf, title=title))
        pdf = {"PDFUrl": PurePosixPath(name), "PDFPassword": "", "PDFPage": 0, "PDFPageOffset": 0}
        return _thing("Custom_PDF", Caption(title), 2.0, CustomPDF=pdf)


def _as_text(words: str) -> str:
    """The simulator's tags have no escape, so a space of no width breaks each."""
    return _TAG.sub("[\u200b", words)


def _thing(kind: str, caption: Caption, size: float = 1.0, **state: Any) -> _Thing:
    place = {"posX": 0.0, "posY": 1.5, "posZ": 0.0, "rotX": 0, "rotY": 180, "rotZ": 0}
    place |= {"scaleX": round(size, 4), "scaleY": 1.0, "scaleZ": round(size, 4)}
    words = {"Nickname": _as_text(caption.name), "Description": _as_text(caption.text)}
    return {"Name": kind, **words, "Transform": place, "ColorDiffuse": {"r": 1, "g": 1, "b": 1}, **state}


def _token(url: PurePosixPath, caption: Caption, size: float) -> _Thing:
    """It has one image, on both its sides."""
    shape = {"Thickness": 0.1, "MergeDistancePixels": 5, "Stackable": False}
    image = {"ImageURL": url, "ImageSecondaryURL": url, "WidthScale": 0.0, "CustomToken": shape}
    return _thing("Custom_Token", caption, size, CustomImage=image)


def _nested(things: Iterable[_Thing]) -> Iterator[_Thing]:
    for thing in things:
        yield thing
        yield from _nested([*thing.get("ContainedObjects", ()), *thing.get("States", {}).values()])


def _spread(placed: Sequence[tuple[_Thing, float, float]]) -> list[_Thing]:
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
