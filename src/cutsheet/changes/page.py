"""The changes as one self-contained HTML page: before, after and the difference, for each piece."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import jinja2
from PIL import Image

from cutsheet.changes.baseline import Baseline
from cutsheet.changes.compare import Change, Changes
from cutsheet.changes.old_pieces import old_pieces
from cutsheet.changes.pixel_diff import PIXELS, SIDES, Side, close_up, compare_sides, draw_side, resolution
from cutsheet.changes.snapshot import Snapshot
from cutsheet.core.data_address import data_address
from cutsheet.core.piece import Piece
from cutsheet.render.png import encode_png

MAX_PICTURED = 150  # changes; the page is then about 20 MB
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
    per_mm = resolution(piece for piece in (before, after) if piece)
    wide = shown.outline.width > _WIDE * shown.outline.height
    if not change.edit:
        yield _Row("front", wide, [_Figure("Now" if after else "Before", _source(draw_side(shown, "front", per_mm)))])
    elif before and after:
        yield from _compared(before, after, per_mm, wide)
    else:
        figures = [_Figure("Before", absent="No picture of the old piece")]
        figures += [_Figure(f"After: {s}", _source(draw_side(shown, s, per_mm))) for s in SIDES if s in shown.sides]
        yield _Row("front", wide, figures)


def _compared(before: Piece, after: Piece, per_mm: float, wide: bool) -> Iterator[_Row]:
    """The sides that differ, or else the front."""
    sides, marks = compare_sides(before, after, per_mm)
    for side in marks or SIDES[:1]:
        old, new = map(_source, sides[side])
        third = _Figure("Difference", _source(marks[side].image) if marks else "", "Too fine to show, or hidden")
        yield _Row(side, wide, [_Figure("Before", old), _Figure("After", new), third])
        if marks and (window := close_up(marks[side].box, per_mm, after)):
            old, new = (_source(draw_side(piece, side, PIXELS / window.width, window)) for piece in (before, after))
            yield _Row(side, False, [_Figure("Before, close up", old), _Figure("After, close up", new)])


def _source(image: Image.Image) -> str:
    return data_address(encode_png(image, 96))
