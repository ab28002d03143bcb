"""The pictures that a rulebook names: icons, image files and real pieces."""

from typing import NamedTuple
from urllib.parse import unquote

from cutsheet.core.diagnostics import Pos, error, quoted, suggest
from cutsheet.core.geometry import Rect
from cutsheet.core.outline import Rectangle
from cutsheet.core.piece import Face, Piece
from cutsheet.core.scene import BLACK, CLEAR, Art, Color, Group, RasterPicture
from cutsheet.core.units import INCH, Length, resolution
from cutsheet.definition.expressions import Scope
from cutsheet.definition.keys import Record, key
from cutsheet.definition.types import ANGLE, EXTENT, TEXT, choice
from cutsheet.definition.yamltree import from_python
from cutsheet.documents.piece_figures import piece_figure, turned
from cutsheet.documents.tree import Drawing
from cutsheet.game.layout import GameLayout
from cutsheet.layout.text_element import color_glyph, with_picture
from cutsheet.pictures.names import names_picture
from cutsheet.text.fonts import ADD_A_FALLBACK, CHOOSE_A_FONT
from cutsheet.text.setting import Pen, set_line
from cutsheet.text.shaping import ICON_BEARING, MissingCharacters
from cutsheet.text.styled import ICON, Icon, Span, Style


class PictureKeys(Record):
    width = key(EXTENT, "A length, or a share of the column.")
    height = key(EXTENT, "A length. With `width` too, the picture fits inside both.")
    side = key(TEXT, "Of a piece: `front`, `back`, the number of a die's face, or a panel of a box.")
    rotate = key(ANGLE, "Turns it clockwise.", 0.0)
    float = key(choice("left", "right"), "Sets it beside the paragraph that it starts.", "")


_PIECE = "piece:"
_PIECE_SCALE = 0.6  # of a piece's true size, in a figure
_RASTER_DPI = 200  # of an image that is given no size
_ICON_SIZE = 10.0  # any will do: an icon is scaled to its text


class Illustration(NamedTuple):
    drawing: Drawing
    width: Length | None  # as asked for
    natural: Length  # its width as a figure, if none was
    side: str  # that it floats to


class Illustrations:
    def __init__(self, layout: GameLayout) -> None:
        self._layout = layout
        self._drawings: dict[object, Drawing] = {}

    def icon(self, icon: Icon, style: Style, label_color: Color | None, pos: Pos) -> Drawing:
        """As a card's text has it, with its label and any line drawn on it. `style` is that of the text round it."""
        picture, color = self._layout.resources.icon(icon.name, pos, style.color).value, style.color or BLACK
        bars = Style(underline=style.underline, strike=style.strike)
        is_inked = icon.label or style.underline or style.strike
        key = ("icon", picture, is_inked and (icon.label, style.font, color, label_color, bars))
        if key not in self._drawings:
            shaper = self._layout.resources.shaper(style.font, 0.0).value
            try:
                word = shaper.word(Span(ICON, bars, icon=with_picture(icon, picture, label_color)))
            except MissingCharacters as failure:
                message = f"no font has the character {quoted(failure.characters[0])} of the label {quoted(icon.label)}"
                raise error(message, pos, ADD_A_FALLBACK, CHOOSE_A_FONT) from None
            pen, baseline = Pen(color, None, shaper.cap_height, pos, color_glyph), (1 + shaper.cap_height) / 2
            scene = Group(tuple(set_line(word.parts, pen, 0.0, baseline * _ICON_SIZE, _ICON_SIZE)), role="icon")
            width = _ICON_SIZE * picture.width / picture.height + 2 * (ICON_BEARING * _ICON_SIZE)
            self._drawings[key] = Drawing(scene, width, _ICON_SIZE)
        return self._drawings[key]

    def ornament(self, name: str, color: Color, pos: Pos) -> Drawing:
        """An icon or a picture file, to be set as an icon is."""
        resources = self._layout.resources
        picture = (
            resources.picture(name, (pos,), color) if names_picture(name) else resources.icon(name, pos, color)
        ).value
        box = Rect(0, 0, _ICON_SIZE * picture.width / picture.height, _ICON_SIZE)
        return Drawing(Group((Art(picture, box, pos=pos),), role="icon"), box.width, box.height)

    def without_ink(self, icon: Icon, label_color: Color | None, pos: Pos) -> Icon | None:
        """The icon, less what takes the colour of the text round it. That may be its label, or all of it."""
        picture = self._layout.resources.icon(icon.name, pos, None).value
        if picture is not self._layout.resources.icon(icon.name, pos, CLEAR).value:
            return None
        return icon if with_picture(icon, picture, label_color).label_color else Icon(icon.name)

    def piece(self, name: str, pos: Pos, scope: Scope) -> Piece:
        piece = self._layout.piece(name, pos)
        scope.trace.rules |= {*piece.rules, f"piece {piece.name}"}
        return piece

    def picture(self, name: str, options: str, pos: Pos, scope: Scope) -> Illustration:
        """`options` is what stood in braces after it: `width=30mm side=back`."""
        settings = self._settings(options, pos, scope)
        if name.startswith(_PIECE):
            face = _side(self.piece(name.removeprefix(_PIECE), pos, scope), settings.side, pos)
            outline = face.outline
            drawing, zoom = piece_figure(face.scene, outline), _PIECE_SCALE
        elif "side" in settings:
            raise error("an image file has no `side`", pos, f"to show a real piece, name it as {_PIECE}component/id")
        else:
            drawing, zoom = self._image(name, pos), 1.0
            outline = Rectangle(drawing.width, drawing.height)
        if angle := settings.rotate:
            drawing = self._drawings.setdefault((drawing, angle), turned(drawing, angle, outline))
        scope.trace.spend(1)
        return Illustration(drawing, _width(settings, drawing), Length(drawing.width * zoom), settings.float)

    def _settings(self, options: str, pos: Pos, scope: Scope) -> PictureKeys:
        pairs = [word.strip(",").partition("=") for word in options.split()]
        for word, equals, value in pairs:
            if not equals or not value:
                remedy = "write options without spaces, as {width=30mm side=back}"
                raise error(f"{quoted(word)} has no value", pos, remedy)
        node = from_python({name: value.strip("\"'") for name, _, value in pairs}, pos)
        with resolution(self._layout.game.settings.dpi):
            return PictureKeys.read(node, "a picture's options", scope, self._layout.report)

    def _image(self, name: str, pos: Pos) -> Drawing:
        picture = self._layout.resources.picture(unquote(name), (pos,)).value
        unit = INCH / _RASTER_DPI if isinstance(picture, RasterPicture) else 1.0
        box = Rect(0, 0, picture.width * unit, picture.height * unit)
        return self._drawings.setdefault(picture, Drawing(Group((Art(picture, box, pos=pos),)), box.width, box.height))


def _side(piece: Piece, side: str | None, pos: Pos) -> Face:
    """A die or a box shows its first face, unless its net is asked for."""
    sides = piece.named_faces | {"net": piece.sides["front"]} if piece.faces else piece.sides
    if side is None:
        return next(iter(sides.values()))
    if side not in sides:
        raise error(f"{piece.name} has no side {quoted(side)}", pos, suggest(side, sides, "sides"))
    return sides[side]


def _width(settings: PictureKeys, drawing: Drawing) -> Length | None:
    width, height = settings.width, settings.height
    if any(length and length.value <= 0 for length in (width, height)):
        raise error("this picture has no size", settings.node.pos, "give a width or height above zero")
    if height is None:
        return width
    if height.unit != "mm" or (width and width.unit != "mm"):
        remedy = "use mm, or only a `width`"
        raise error("a picture's `height` goes only with absolute lengths", settings.node.pos, remedy)
    return Length(min(height.value * drawing.aspect, width.value if width else float("inf")))
