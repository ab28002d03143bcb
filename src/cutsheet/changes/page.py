"""The changes as one self-contained HTML page: before, after and the difference, for each piece."""

from __future__ import annotations

import base64
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from cutsheet.changes.baseline import Baseline
from cutsheet.changes.compare import Change, Changes
from cutsheet.changes.old_pieces import CROPPED, old_pieces
from cutsheet.changes.pixel_diff import (
    SIDES,
    Difference,
    Side,
    around_differences,
    compared_page,
    draw_finely,
    mark_difference,
    side_page,
)
from cutsheet.changes.snapshot import Snapshot
from cutsheet.core.geometry import Rect, translate
from cutsheet.core.piece import Piece
from cutsheet.core.scene import BLACK, Group, Page, Shape, Stroke
from cutsheet.core.visitor import without_stamps
from cutsheet.render.png import encode_png

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_PICTURED = 150  # changes; the page is then about 20 MB
_PIXELS, _MOST_PIXELS = 480, 1400  # along a piece's longer side
_LEAST_PER_MM = 3.0  # at which a board's small print can still be told apart
_DETAIL = 50.0  # the least width of a close-up
_STAMP_REACH = 2.0  # by which an old stamp may be larger than the new one
_WIDE = 2.0  # pictures with this aspect are shown one above another


class _Figure(NamedTuple):
    caption: str
    source: str = ""
    absent: str = ""  # said in place of a picture


class _Row(NamedTuple):
    side: Side
    wide: bool
    figures: list[_Figure]


def changes_page(changes: Changes, baseline: Baseline, now: Snapshot, folder: Path) -> bytes:
    """`folder` is the game's output folder."""
    import jinja2

    pictured = changes.listed[:MAX_PICTURED]
    old = old_pieces((change.old for change in pictured if change.old), baseline, now, folder)
    rows = {change: list(_rows(change, old, now.by_hash)) for change in pictured}
    template = Path(__file__).with_name("page.html").read_text(encoding="utf-8")
    environment = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True, keep_trailing_newline=True)
    html = environment.from_string(template).render(
        title=now.game.title,
        since=baseline.label,
        changes=changes,
        rows=rows,
        lost=any(change.old and change.old.hash not in old for change in pictured),
        limit=MAX_PICTURED,
    )
    return html.encode(errors="replace")


def _rows(change: Change, old: Mapping[str, Piece], new: Mapping[str, Piece]) -> Iterator[_Row]:
    before = old.get(change.old.hash) if change.old else None
    after = new[change.new.hash] if change.new else None
    shown = after or before
    if shown is None:
        yield _Row("front", False, [_Figure("Before", absent="No picture of the old piece")])
        return
    per_mm = _resolution(piece for piece in (before, after) if piece)
    wide = shown.outline.width > _WIDE * shown.outline.height
    if not change.edit:
        yield _Row("front", wide, [_Figure("Now" if after else "Before", _source(_draw(shown, "front", per_mm)))])
    elif before and after:
        yield from _compared(before, after, per_mm, wide)
    else:
        figures = [_Figure("Before", absent="No picture of the old piece")]
        figures += [_Figure(f"After: {s}", _source(_draw(shown, s, per_mm))) for s in SIDES if s in shown.sides]
        yield _Row("front", wide, figures)


def differing_sides(before: Piece, after: Piece) -> list[Side]:
    """Those on which a difference shows, or else the front."""
    return list(_differences(before, after, _resolution((before, after)))[1]) or ["front"]


def _resolution(pieces: Iterable[Piece]) -> float:
    longest = max(side for piece in pieces for side in piece.outline.size)
    return min(max(_PIXELS / longest, _LEAST_PER_MM), _MOST_PIXELS / longest)


def _differences(
    before: Piece, after: Piece, per_mm: float
) -> tuple[dict[Side, tuple[Image, Image]], dict[Side, Difference]]:
    """Both pictures of each side, and the difference of those that have one."""
    sides = {
        side: (_draw(before, side, per_mm), _draw(after, side, per_mm))
        for side in SIDES
        if side in before.sides | after.sides
    }
    pairs = {side: (*pair, _blind(before, after, side, pair[1], per_mm)) for side, pair in sides.items()}
    for strict in (False, True):
        if marks := {side: found for side, pair in pairs.items() if (found := mark_difference(*pair, strict))}:
            break
    return sides, marks


def _compared(before: Piece, after: Piece, per_mm: float, wide: bool) -> Iterator[_Row]:
    """The sides that differ, or else the front."""
    sides, marks = _differences(before, after, per_mm)
    for side in marks or SIDES[:1]:
        old, new = map(_source, sides[side])
        third = _Figure("Difference", _source(marks[side].image) if marks else "", "Too fine to show, or hidden")
        yield _Row(side, wide, [_Figure("Before", old), _Figure("After", new), third])
        if marks and (window := _detail(marks[side].box, per_mm, after)):
            pages = (_cropped(compared_page(piece, side), window) for piece in (before, after))
            old, new = (_source(draw_finely(page, _PIXELS / window.width)) for page in pages)
            yield _Row(side, False, [_Figure("Before, close up", old), _Figure("After, close up", new)])


def _blind(before: Piece, after: Piece, side: Side, drawn: Image, per_mm: float) -> Image:
    """A mask of what tells nothing: a picture that was cut from an old sheet has folds, joins and stamps on it."""
    from PIL import Image

    mask = Image.new("L", drawn.size)
    if before.kind is CROPPED:
        lines = Group((Shape(after.folds + after.slits + before.slits, stroke=Stroke(BLACK, 1.5, cap="square")),))
        mask = draw_finely(Page(after.outline.width, after.outline.height, lines), per_mm).getchannel("A")
        if (face := after.sides.get(side)) and without_stamps(face.scene) is not face.scene:
            stamped = draw_finely(side_page(face.scene, face.outline), per_mm)
            mask.paste(255, mask=around_differences(stamped, drawn, _STAMP_REACH * per_mm))
    return mask


def _detail(pixels: Rect, per_mm: float, piece: Piece) -> Rect | None:
    """A window, in millimetres, on a small difference in a large piece."""
    box = Rect(*(value / per_mm for value in pixels))
    width = max(_DETAIL, box.width + 10, 2 * box.height + 10)
    return box.centered(width, width / 2) if 3 * width < max(piece.outline.width, piece.outline.height) else None


def _cropped(page: Page, window: Rect) -> Page:
    return Page(window.width, window.height, Group((page.content,), translate(-window.x, -window.y)))


def _draw(piece: Piece, side: Side, per_mm: float) -> Image:
    return draw_finely(compared_page(piece, side), per_mm)


def _source(image: Image) -> str:
    return f"data:image/png;base64,{base64.b64encode(encode_png(image, 96)).decode()}"
