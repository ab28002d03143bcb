"""Which letters of a face can be read. A file keeps a letter of which any part shows, but a reader needs more."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace

from cutsheet.core.font import Run
from cutsheet.core.geometry import Matrix, Path, Point, Rect
from cutsheet.core.outline import Outline, contours
from cutsheet.core.scene import Group, Text
from cutsheet.core.visitor import extent
from cutsheet.visibility.covering import Sight
from cutsheet.visibility.marks import Mark

_SAMPLES = ((0.5, 0.5), (0.2, 0.2), (0.8, 0.2), (0.2, 0.8), (0.8, 0.8))  # in fractions of a letter's box


def seen_texts(scene: Group, outline: Outline) -> Iterator[tuple[Mark, Text]]:
    """Each stretch of text in painting order, with its mark. A letter that cannot be read is given as a space."""
    sight = Sight(scene, outline)
    for index, mark in enumerate(sight.marks):
        if isinstance(text := mark.item, Text) and not mark.is_echo:
            bare, box = sight.bare(index, exactly=True), extent(text)
            if box and not (
                bare is None and outline.convex and all(map(outline.contains, box.moved(mark.matrix).corners))
            ):
                text = replace(text, runs=tuple(_runs(text, mark.matrix, _test_of(bare, outline))))
            yield mark, text


def points_of(letter: Rect, matrix: Matrix) -> list[Point]:
    """Those by which it is told whether a letter can be read."""
    return [matrix.apply((letter.x + x * letter.width, letter.y + y * letter.height)) for x, y in _SAMPLES]


def _test_of(bare: Path | None, outline: Outline) -> Callable[[Point], bool]:
    lines = contours.polygons(bare or ())
    return lambda point: outline.contains(point) and (bare is None or contours.contains(lines, point))


def _runs(text: Text, matrix: Matrix, shows: Callable[[Point], bool]) -> Iterator[Run]:
    places = text.glyphs()
    for run in text.runs:
        clusters: list[tuple[str, bool]] = []
        for glyph, (_, at) in zip(run.glyphs, places, strict=False):
            if glyph.text:
                box = text.font.glyph_box(glyph.id)
                clusters.append((glyph.text, not box.width or any(map(shows, points_of(box, at.then(matrix))))))
        letters = [letters if is_read else " " for letters, is_read in clusters][:: -1 if run.level % 2 else 1]
        yield run if all(is_read for _, is_read in clusters) else replace(run, text="".join(letters))
