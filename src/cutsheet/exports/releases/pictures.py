"""Pictures of a game for its store page, drawn from its real pieces and sheets."""

import colorsys
import marshal
import textwrap
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain
from typing import TypeVar

from PIL import Image, ImageFilter

from cutsheet.changes.pixel_diff import FineDraft, fine_draft
from cutsheet.changes.snapshot import Snapshot
from cutsheet.core.cache import cached, recalled
from cutsheet.core.geometry import Rect, rotate, scale, translate
from cutsheet.core.outline import Rectangle
from cutsheet.core.output import Names
from cutsheet.core.piece import Piece, by_component
from cutsheet.core.scene import Color, Group, Item, Page
from cutsheet.core.workers import in_advance
from cutsheet.documents.piece_figures import front_of, piece_figure, piece_group
from cutsheet.documents.rulebook import read_rulebook
from cutsheet.documents.tree import Drawing
from cutsheet.render.png import encode_png
from cutsheet.text.fonts import Family
from cutsheet.text.labels import label, label_width

T = TypeVar("T")

_PER_MM = 5
_WIDE = Rect(0, 0, 320, 180)  # 1600 by 900 pixels
_COVER = Rect(0, 0, 252, 200)  # 1260 by 1000, which is twice the cover that itch.io asks for
_MARGIN = 12.0
_MOST_GROUPS, _MOST_ON_COVER, _MOST_PIECES, _MOST_SHEETS = 24, 4, 10, 3
_EVENING = 0.4  # the power by which large pieces are shown smaller, so that tokens can be seen beside a board
_LIBRARIES = "PIL pypdfium2"
_SECONDS_EACH = 0.4  # roughly
_INK = Color(0.1, 0.11, 0.14)


def store_pictures(
    now: Snapshot, sheets: Sequence[Page], components: Sequence[str] | None
) -> Callable[[], dict[str, bytes]]:
    """Gives PNGs, by a name without its suffix, which another core may draw meanwhile. Each of `components` gets its
    own, or else the two with the most to see."""
    if not (pieces := now.pieces):
        return dict
    grouped = by_component(pieces)
    richest = sorted(grouped, key=lambda name: -_interest(grouped[name]))
    hero = [piece for name in richest[:_MOST_ON_COVER] for piece in grouped[name]]
    scenes = {"cover": (_COVER, _cover(now.game.title, _title_font(now), hero))}
    if len(grouped) > 1:
        scenes["contents"] = _WIDE, _centred(spread(pieces, *_room(_WIDE)), _WIDE)
    if sheets:
        scenes["sheets"] = _WIDE, _fanned(sheets[:_MOST_SHEETS])
    names = Names(["cover", "contents", "sheets"])
    varied = [name for name in richest if len(_samples(grouped[name])) > 1]
    for name in varied[:2] if components is None else components:
        if name in grouped:
            shown = _packed(_samples(grouped[name]), *_room(_WIDE))
            scenes[names.take(name)] = _WIDE, _centred(shown, _WIDE)
    drafts = {name: fine_draft(Page(box.width, box.height, scene), _PER_MM) for name, (box, scene) in scenes.items()}
    key = ("store pictures", *drafts, *chain.from_iterable(drafts.values()))
    if kept := recalled(_LIBRARIES, key):
        return partial(marshal.loads, kept)
    drawn = in_advance(partial(_pngs, drafts), _SECONDS_EACH * len(drafts))
    return lambda: marshal.loads(cached(_LIBRARIES, key, drawn))


def _pngs(drafts: Mapping[str, FineDraft]) -> bytes:
    layers = {name: draft.draw() for name, draft in drafts.items()}
    backdrop = _backdrop(layers["cover"])
    return marshal.dumps({name: encode_png(_on_table(layer, backdrop), 96) for name, layer in layers.items()})


def spread(pieces: Sequence[Piece], width: float, height: float) -> Drawing:
    """A few pieces of each component, as large as they fit in that room."""
    groups = sorted(by_component(pieces).values(), key=_interest, reverse=True)[:_MOST_GROUPS]
    drawings = [piece_group(members) for members in groups]
    evened = [_scaled(drawing, (drawing.width * drawing.height) ** (-_EVENING / 2)) for drawing in drawings]
    return _packed(sorted(evened, key=lambda drawing: -drawing.height), width, height)


def _interest(pieces: Sequence[Piece]) -> float:
    """How much there is to see in a component."""
    if pieces[0].kind.is_page:  # large as it is, a score pad sells no game
        return 0.0
    figure = front_of(pieces[0])
    return float(min(len(pieces), _MOST_PIECES) * (figure.width * figure.height) ** 0.5)


def _samples(pieces: Sequence[Piece]) -> list[Drawing]:
    """From all through a component, with a back if there is one. A die shows its faces."""
    if (first := pieces[0]).kind.rolls:
        return [piece_figure(face.scene, face.outline) for face in _evenly(first.faces, _MOST_PIECES)]
    backs = [piece_figure(first.back, first.back_outline)] if first.back else []
    return [*map(front_of, _evenly(pieces, _MOST_PIECES - len(backs))), *backs]


def _evenly(things: Sequence[T], most: int) -> list[T]:
    count = min(len(things), most)
    return [things[index * len(things) // count] for index in range(count)]


def _room(box: Rect) -> tuple[float, float]:
    return box.width - 2 * _MARGIN, box.height - 2 * _MARGIN


def _scaled(drawing: Drawing, factor: float) -> Drawing:
    return Drawing(Group((drawing.scene,), scale(factor)), drawing.width * factor, drawing.height * factor)


def _centred(drawing: Drawing, box: Rect) -> Group:
    at = box.centered(drawing.width, drawing.height)
    return Group((drawing.scene,), translate(at.x, at.y))


def _packed(drawings: Sequence[Drawing], width: float, height: float) -> Drawing:
    """In centred rows, of whichever length lets them be drawn largest."""
    gap = 0.14 * sum(min(drawing.width, drawing.height) for drawing in drawings) / len(drawings)
    whole = sum(drawing.width + gap for drawing in drawings)
    blocks = (_block(list(_rows(drawings, whole * step / 60, gap)), gap) for step in range(1, 62))
    best = max(blocks, key=lambda block: round(min(width / block.width, height / block.height), 6))
    return _scaled(best, min(width / best.width, height / best.height))


def _rows(drawings: Sequence[Drawing], length: float, gap: float) -> Iterator[list[Drawing]]:
    row: list[Drawing] = []
    for drawing in drawings:
        if row and sum(other.width + gap for other in row) + drawing.width > length:
            yield row
            row = []
        row.append(drawing)
    yield row


def _block(rows: Sequence[Sequence[Drawing]], gap: float) -> Drawing:
    lengths = [sum(drawing.width + gap for drawing in row) - gap for row in rows]
    items, y = [], 0.0
    for row, length in zip(rows, lengths, strict=True):
        x, tallest = (max(lengths) - length) / 2, max(drawing.height for drawing in row)
        for drawing in row:
            items.append(Group((drawing.scene,), translate(x, y + (tallest - drawing.height) / 2)))
            x += drawing.width + gap
        y += tallest + gap
    return Drawing(Group(tuple(items)), max(lengths), y - gap)


def _title_font(now: Snapshot) -> Family:
    """That of the rulebook's title, if there is a rulebook."""
    for name in now.inventory.rulebooks:
        return read_rulebook(now.layout, now.game.components[name]).document.styles.roles["title"].text.family
    return now.game.theme.font


def _cover(title: str, font: Family, pieces: Sequence[Piece]) -> Group:
    """The title, above the components that there is most to see in."""
    width, middle = _room(_COVER)[0], _COVER.width / 2
    lines = textwrap.wrap(title, max(28, len(title) // 2 + 8), max_lines=2, placeholder="…")
    size = min([22.0, *(width / (label_width(line, 1, bold=True, family=font) or 1) for line in lines)])
    items: list[Item] = []
    y = _MARGIN - 0.25 * size
    for line in lines:
        y += 1.1 * size
        items.append(label(line, middle, y, size, color=_INK, align="center", bold=True, family=font))
    room = Rect(_MARGIN, y + _MARGIN, width, _COVER.height - y - 2 * _MARGIN)
    return Group((*items, _centred(spread(pieces, room.width, room.height), room)))


def _fanned(pages: Sequence[Page]) -> Group:
    """The first sheet lies on top, at the left."""
    items = []
    for index, page in reversed(list(enumerate(pages))):
        sheet = piece_figure(page.content, Rectangle(page.width, page.height))
        sheet, offset = _scaled(sheet, 0.82 * _WIDE.height / sheet.height), index - (len(pages) - 1) / 2
        place = translate(-sheet.width / 2, -sheet.height / 2).then(rotate(4 * offset))
        step = min(0.88 * sheet.width, 0.29 * _WIDE.width)
        items.append(Group((sheet.scene,), place.then(translate(_WIDE.width / 2 + offset * step, _WIDE.height / 2))))
    return Group(tuple(items))


def _backdrop(layer: Image.Image) -> tuple[int, int, int]:
    """A pale tint of the colour that the pieces have most of."""
    pixels = layer.resize((96, 96), Image.Resampling.NEAREST).tobytes()
    coarse = (tuple(level // 32 / 7 for level in pixels[at : at + 4]) for at in range(0, len(pixels), 4))
    counts = Counter(color[:3] for color in coarse if color[3] == 1)
    most = max(counts, key=lambda color: counts[color] * (max(color) - min(color)), default=(1, 1, 1))
    hue, _, saturation = colorsys.rgb_to_hls(*most)
    red, green, blue = (round(255 * channel) for channel in colorsys.hls_to_rgb(hue, 0.82, min(saturation, 0.3)))
    return red, green, blue


def _on_table(layer: Image.Image, backdrop: tuple[int, int, int]) -> Image.Image:
    picture = Image.new("RGB", layer.size, backdrop)
    shadow = layer.getchannel("A").filter(ImageFilter.GaussianBlur(1.2 * _PER_MM)).point(lambda level: level * 0.35)
    picture.paste((0, 0, 0), (0, _PER_MM), shadow)
    picture.paste(layer, mask=layer)
    return picture
