"""Pieces to a plan of sheets."""

from __future__ import annotations

from collections.abc import Iterable

from cutsheet.diagnostics import error
from cutsheet.geometry import Rect, rotate, scale, translate
from cutsheet.impose.blank import Blank
from cutsheet.impose.options import PrintOptions
from cutsheet.impose.sheet import Cutout, Forme, Plan, Sheet, Slot
from cutsheet.piece import Piece


def impose(pieces: Iterable[Piece], options: PrintOptions) -> Plan:
    paper, bleed = options.paper, 1.5 if options.bleed is None else options.bleed
    area = Rect(0, 0, paper.width, paper.height).grown(-options.margin)
    mirror = scale(*((-1, 1) if options.flip == "long" else (1, -1)), about=area.center)
    groups: dict[tuple[str, Blank], list[Cutout]] = {}
    for p in pieces:
        cutout = Cutout(p, Blank(p.outline, None, p.folds, p.slits), p.stock, p.front, p.back)
        groups.setdefault((p.stock, cutout.blank), []).extend([cutout] * p.count * options.copies)
    sheets: list[Sheet] = []
    for (stock, blank), cutouts in groups.items():
        w, h = blank.box[2:]
        grids = [
            [
                Slot(
                    blank,
                    turn.then(translate(area.x + c * (x + 2 * bleed), area.y + r * (y + 2 * bleed))),
                    bleed,
                    blank.bleed(bleed),
                    False,
                )
                for r in range(int((area.height + 2 * bleed) / (y + 2 * bleed)))
                for c in range(int((area.width + 2 * bleed) / (x + 2 * bleed)))
            ]
            for turn, x, y in ((rotate(0), w, h), (rotate(90).then(translate(h, 0)), h, w))
        ]
        if not (slots := max(grids, key=len)):
            raise error(f"{cutouts[0].piece.name} does not fit on {paper.title}")
        for start in range(0, len(cutouts), len(slots)):
            some = tuple(cutouts[start : start + len(slots)])
            sheets.append(Sheet(len(sheets) + 1, stock, Forme(tuple(slots[: len(some)]), area, mirror), some))
    return Plan(options, tuple(sheets))
