"""Cards, tiles, tokens and boards: one flat piece for each row, with a front and perhaps a back."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache

from cutsheet.core.geometry import Path
from cutsheet.core.outline import Outline
from cutsheet.core.piece import Piece
from cutsheet.definition.keys import key
from cutsheet.definition.labels import rare, usual
from cutsheet.definition.sources import UNWRITTEN
from cutsheet.definition.types import FACE
from cutsheet.definition.yamltree import Map
from cutsheet.game.kinds.kind import Component, FaceMaker, Kind, Reader
from cutsheet.game.kinds.numbering import NUMBER_COPIES, each_copy
from cutsheet.game.kinds.printed import DATA, KeysByRow, counted_rows, default_front, front_of, printed_component
from cutsheet.game.kinds.shaping.folds import FOLDS
from cutsheet.game.kinds.shaping.outlines import OutlineKeys, OutlineReader
from cutsheet.game.kinds.shaping.seams import SEAMS
from cutsheet.layout.face import LaidFace

_BY_ROW = ("size", "shape", "cells", "hole", "radius")
_PLAIN_SHAPES = ("rect", "hex", "circle", "ring")


class FlatKeys(OutlineKeys):
    data = DATA
    back = key(
        FACE,
        "Like `front`. A row whose back is empty has none.",
        shown=usual("Back", tip="Its own layers, a template or a picture."),
    )
    number_copies = NUMBER_COPIES
    folds = key(
        FOLDS,
        "Lines to score: `50%` along its longer side, or `{x: [1in, 2in], y: 50%}`.",
        shown=rare("Folds", "print", tip="Where it is scored. 50% folds it in half."),
    )


@dataclass(eq=False)
class FlatKind(Kind[FlatKeys]):
    name: str = ""
    default_front: str = ""  # the built-in template that rows get without a `front`
    default_size: str = ""
    held_in_hand: bool = False
    splits: bool = False
    stacks: bool = True
    adjoins: bool = False

    table = FlatKeys

    def read(self, name: str, node: Map, reader: Reader) -> Component:
        by_row = KeysByRow(node, _BY_ROW)
        settings, faces = self.read_keys(name, by_row.fixed, reader)
        if "front" not in faces:
            told_by_shape = "cells" in node.entries or settings.shape not in _PLAIN_SHAPES
            template = self.default_front if settings.data or told_by_shape else ""
            faces["front"] = default_front(template, name, node.pos, reader)
        rows = counted_rows(name, settings.data, settings, node, faces, reader)
        outlines = OutlineReader(self.name, self.default_size, reader.templates.workspace, reader.report)
        outlines.check_for_lost_rows(settings.source_of("cells"))
        if column := by_row.columns.get("cells"):
            for row in rows:
                outlines.check_for_lost_rows(row.sources.get(column, UNWRITTEN))
        if by_row.keys:
            rows = by_row.with_outlines(rows, settings, reader, outlines.read)
        outline = rows[0].outline if by_row.keys and rows else outlines.read(settings)
        if settings.number_copies:
            rows = each_copy(rows, settings.pos("number-copies"))
        return printed_component(name, self, settings, faces, rows, outline, reader)

    def pieces(self, component: Component, maker: FaceMaker) -> Iterator[Piece]:
        settings = self.settings(component)

        @cache
        def folds(outline: Outline) -> Path:
            return settings.folds.on(outline, settings.pos("folds")) if settings.folds else ()

        return flat_pieces(component, maker, folds)


def flat_pieces(
    component: Component, maker: FaceMaker, folds: Callable[[Outline], Path] = lambda outline: ()
) -> Iterator[Piece]:
    for number, row, outline, safe in component.printed_rows():
        front = maker.face(component, "front", outline, safe, row, number)
        back = maker.face(component, "back", outline.mirrored, safe, row, number)
        yield Piece(
            component.name,
            row.id,
            row.count,
            component.kind,
            outline,
            front_of(front, component, row, maker),
            back.scene,
            safe,
            component.stock,
            folds(outline),
            breaks=_breaks(front, back, outline.width),
            rules=component.rules | row.rules | front.reads.rules | back.reads.rules,
            pos=row.pos,
            kept_whole=front.kept_whole,
            kept_whole_behind=back.kept_whole,
        )


def _breaks(front: LaidFace, back: LaidFace, width: float) -> tuple[tuple[float, ...], tuple[float, ...]]:
    """Those of the back count where the front has none."""
    return front.breaks[0] or tuple(width - x for x in reversed(back.breaks[0])), front.breaks[1] or back.breaks[1]


class BoardKeys(FlatKeys):
    folds = key(FOLDS, FlatKeys.folds.doc, shown=usual("Folds", "print", tip=FlatKeys.folds.shown.tip))
    seams = key(
        SEAMS,
        "Where its parts are joined: `{x: [150mm, 290mm], y: 50%}`. Without it, seams keep clear of text and places.",
        shown=rare(
            "Seams",
            "print",
            tip="Where its parts are joined. Name x or y, and give places such as 150mm 290mm.",
            control="pairs",
        ),
    )


class BoardKind(FlatKind):
    table = BoardKeys

    def pieces(self, component: Component, maker: FaceMaker) -> Iterator[Piece]:
        settings = self.settings(component)
        assert isinstance(settings, BoardKeys)
        for piece in super().pieces(component, maker):
            given = settings.seams
            yield replace(piece, seams=given.on(piece.outline, settings.pos("seams"))) if given else piece


CARD = FlatKind("card", default_front="playtest-card", default_size="poker", held_in_hand=True)
TILE = FlatKind("tile", default_front="tile", adjoins=True)
TOKEN = FlatKind("token", default_front="token")
BOARD = BoardKind("board", splits=True, stacks=False)
