"""The file: a zip of the table's state and of every picture that it names."""

import html
import json
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from cutsheet.core.diagnostics import GameError, Pos, error
from cutsheet.core.files import MEGABYTE
from cutsheet.core.grouping import group_by
from cutsheet.core.output import safe_name
from cutsheet.core.output.archive import zipped
from cutsheet.core.piece import Piece
from cutsheet.core.scene import Page
from cutsheet.exports.vendors.order import OrderLine
from cutsheet.exports.vendors.shipment import PagedFile, Shipment
from cutsheet.exports.vendors.vtt.controls import bar, fan_of, name_tag
from cutsheet.exports.vendors.vtt.dealing import start_routine
from cutsheet.exports.vendors.vtt.hands import waiting_cards
from cutsheet.exports.vendors.vtt.pictures import DPI, book_page, drawn, face_page
from cutsheet.exports.vendors.vtt.pieces import Pieces, sides_of
from cutsheet.exports.vendors.vtt.screen import SCREEN, Screen, Widget, at, fitted
from cutsheet.game.model import Game
from cutsheet.game.setup.stacks import Stack, face_of
from cutsheet.game.setup.tabletop import Tabletop
from cutsheet.render.appearance import appearance

MAX_STATE_BYTES = 20 * 2**20  # the server refuses these
MAX_FILE_BYTES = 500 * 10**6

_VERSION = 16  # of the format. A server brings older files up to date, and refuses newer ones
_STEPS = (
    "Open a room on virtualtabletop.io. Under Game Shelf, choose Add Game, and upload the .vtt file from `upload`.",
    "Click the game there, and then Play. Each time that you do, the table is set up and shuffled anew.",
    "Send the room's address to the other players.",
    "After a new export, upload the file again.",
)
_Picture = tuple[Piece, str] | int  # a piece's side, or a page of the rules by its index


def ship_vtt(lines: Sequence[OrderLine], table: Tabletop, game: Game) -> Shipment:
    shipment = Shipment([*_STEPS], DPI)
    looks: dict[object, Page] = {}  # each is drawn once
    pictures: dict[_Picture, object] = {}
    for picture, page in _pictures(lines, table):
        looks.setdefault(pictures.setdefault(picture, appearance(page)), page)
    name = shipment.carry(_file_name(game), *(entry for line in lines for entry in line.entries))
    indices = {look: index for index, look in enumerate(looks)}
    order = {picture: indices[look] for picture, look in pictures.items()}
    components = list(dict.fromkeys(line.component.name for line in lines))
    write = partial(_write, order=order, components=components, table=table, game=game)
    shipment.documents[name] = PagedFile(list(looks.values()), write)
    return shipment


def components_in(folder: Path, game: Game) -> list[str]:
    """Those in the file of an earlier export to that folder."""
    with (
        suppress(OSError, zipfile.BadZipFile, LookupError, ValueError),
        zipfile.ZipFile(folder / _file_name(game)) as file,
    ):
        return [str(name) for name in json.loads(file.read("0.json"))["_meta"]["components"]]
    return []


def _file_name(game: Game) -> str:
    return f"upload/{safe_name(game.name, 'game')}.vtt"


def _pictures(lines: Sequence[OrderLine], table: Tabletop) -> Iterator[tuple[_Picture, Page]]:
    books = (entry for line in lines if line.component.kind.is_document for entry in line.entries)
    yield from enumerate(book_page(side.page) for book in books for side in book.sides)
    shown = dict.fromkeys((piece, stack.side) for stack in table.stacks for piece in stack.copies)
    sides = dict.fromkeys((piece, side) for piece, up in shown for side in sides_of(piece, up))
    for piece, side in sides:
        yield (piece, side), face_page(face_of(piece, side), square=piece.kind.rolls)


def _write(
    pages: Iterable[Page], order: Mapping[_Picture, int], components: Sequence[str], table: Tabletop, game: Game
) -> bytes:
    """`order` gives each picture's index among the pages."""
    files, names, size = dict[str, bytes](), [], 0
    for name, picture in drawn(pages):
        size += 0 if name in files else len(picture) + 200  # with what a zip says of it
        files[name] = picture
        names.append(name)
        if size > MAX_FILE_BYTES - MAX_STATE_BYTES:
            raise _too_large("its pictures are", MAX_FILE_BYTES, game)
    addresses = {picture: f"/{names[index]}" for picture, index in order.items()}
    widgets = _state(table, game, addresses)
    widgets["_meta"]["components"] = components
    state = json.dumps(widgets, separators=(",", ":")).encode()
    if len(state) >= MAX_STATE_BYTES:
        raise _too_large("its list of pieces is", MAX_STATE_BYTES, game)
    return zipped({"0.json": state, **files})


def _too_large(what: str, limit: int, game: Game) -> GameError:
    message = f"the game is too large for virtualtabletop.io: {what} over {limit // MEGABYTE} MB"
    return error(message, Pos(game.path), "take `table` out of the `outputs` of components that a playtest can spare")


def _state(table: Tabletop, game: Game, addresses: Mapping[_Picture, str]) -> dict[str, Widget]:
    waiting = waiting_cards(table)
    screen, say = fitted(table, [each.deck for each in waiting]), game.messages
    pieces = Pieces(table, waiting, screen, lambda piece, side: addresses[piece, side], list(game.components))
    pages = [address for picture, address in addresses.items() if isinstance(picture, int)]
    rules = "".join(f'<img src="{page}" style="display:block;width:100%;margin-bottom:8px">' for page in pages)
    decks = _deck_titles(pieces.decks)
    controls = bar(screen, fan_of(table, screen), decks, pieces.owed, rules, say)
    ground, *surface = _ground(table, screen)
    mixes = (pieces.numbered(mix)[0] for mix in table.mixes)
    start = start_routine(map(pieces.numbered, table.deals), mixes, pieces.owed)
    boxes = {holder: stack.box.moved(screen.place) for holder, stack in pieces.decks.items()}
    widgets = [
        ground | {"gameStartRoutine": start},
        *surface,
        *controls,
        *pieces.widgets,
        *(name_tag(holder, title, boxes[holder], bool(table.hands)) for holder, title in decks.items()),
    ]
    info = {
        "name": game.title,
        "description": game.settings.description,
        "image": next(iter(addresses.values()), ""),
        "players": str(len(table.hands) or ""),
        "language": game.language,
        "ruleText": rules,
        "helpText": html.escape(say("vtt.help")),
    }
    return {"_meta": {"version": _VERSION, "info": info}} | {widget["id"]: widget for widget in widgets}


def _ground(table: Tabletop, screen: Screen) -> Iterator[Widget]:
    fixed = {"movable": False, "clickable": False}
    yield {"id": "ground", **at(SCREEN), "layer": -8, "css": "background: #4c5b61", **fixed}
    if table.surface:
        look = "background: #66807a; border-radius: 10px"
        yield {"id": "surface", **at(table.surface.moved(screen.place)), "layer": -7, "css": look, **fixed}


def _deck_titles(decks: Mapping[str, Stack]) -> dict[str, str]:
    """Several decks of one name are numbered, and listed together. Cards come first, and then the largest."""

    def title_of(holder: str) -> str:
        return decks[holder].label or decks[holder].parts[0].component.title

    def rank(holder: str) -> tuple[bool, int]:
        return not decks[holder].component.kind.held_in_hand, -len(decks[holder].copies)

    namesakes = sorted(group_by(decks, title_of).items(), key=lambda each: min(map(rank, each[1])))
    return {
        holder: f"{title} {number}" if len(holders) > 1 else title
        for title, holders in namesakes
        for number, holder in enumerate(holders, 1)
    }
