"""Cuts a line of text down to the letters that show."""

from collections.abc import Callable
from dataclasses import replace
from math import hypot

from cutsheet.core.font import Font, Glyph, Run
from cutsheet.core.geometry import Matrix, Path, Point, Rect, bounds, transformed, translate
from cutsheet.core.outline import Outline, contours
from cutsheet.core.scene import Text
from cutsheet.visibility.flat_path import FlatPath
from cutsheet.visibility.window import Window

_PIXEL = 0.06  # millimetres; a letter that ends closer than this to an edge may tint the pixels along it
_SAMPLES = ((0.5, 0.5), (0.2, 0.2), (0.8, 0.2), (0.2, 0.8), (0.8, 0.8))  # in fractions of a letter's box


def line_box(text: Text) -> Rect:
    """Roughly where its letters lie."""
    return Rect(text.x, text.y - text.size, text.width, 1.3 * text.size)


def capitals_box(text: Text) -> Rect:
    """From its baseline to the top of its capitals."""
    height = text.font.cap_height * text.size
    return Rect(text.x, text.y - height, text.width, height)


def letters_within(text: Text, window: Window, matrix: Matrix) -> Text | None:
    """Those that are left keep their places. `matrix` leads from the text to the window."""
    if window.surrounds(line_box(text).moved(matrix)):
        return text
    reach = _reach(text)
    return _letters(text, matrix, lambda cluster, at: window.meets(_box(cluster, text.font).grown(reach), at))


def letters_touching(text: Text, region: Path, matrix: Matrix) -> Text | None:
    """Those whose very outlines reach into the region, or nearly do."""
    region = region and contours.offset(region, _PIXEL, round_corners=True)
    if (window := Window.of(region)) is None:
        return None
    font, reach = text.font, _reach(text)

    def shows(cluster: list[Glyph], at: Matrix) -> bool:
        box = _box(cluster, font)
        if not window.meets(box.grown(reach), at):
            return False
        if not box.width or window.surrounds(box.moved(at)):
            return True
        near = contours.offset(region, reach * hypot(*at[:4]), round_corners=True) if reach else region
        outlines = (transformed(font.outline(glyph.id), translate(glyph.x, glyph.y).then(at)) for glyph in cluster)
        return any(not outline or contours.intersection(outline, near) for outline in outlines)

    return _letters(text, matrix, shows)


def readable_letters(text: Text, matrix: Matrix, outline: Outline, region: Path | None) -> Text:
    """With a space in its runs' words for each letter that is off the piece, or outside the region if there is one."""

    def shows(point: Point) -> bool:
        return outline.contains(point) and (region is None or bool(region and FlatPath.of(region).contains(point)))

    runs, places = [], text.glyphs()
    for run in text.runs:
        letters, is_whole = [], True
        for glyph, (_, at) in zip(run.glyphs, places, strict=False):
            if glyph.text:
                box = text.font.glyph_box(glyph.id)
                is_read = not box.width or any(map(shows, sample_points(box, at.then(matrix))))
                letters.append(glyph.text if is_read else " ")
                is_whole &= is_read
        runs.append(run if is_whole else replace(run, text="".join(reversed(letters) if run.level % 2 else letters)))
    return replace(text, runs=tuple(runs))


def sample_points(letter: Rect, matrix: Matrix) -> list[Point]:
    """The five by which it is told whether a letter can be read."""
    return [matrix.apply((letter.x + x * letter.width, letter.y + y * letter.height)) for x, y in _SAMPLES]


def _reach(text: Text) -> float:
    """Of its stroke, in ems."""
    return text.stroke.reach / text.size if text.stroke and text.size else 0.0


def _letters(text: Text, matrix: Matrix, shows: Callable[[list[Glyph], Matrix], bool]) -> Text | None:
    runs, pen = [], text.x
    for run in text.runs:
        place = Matrix(text.size, 0, 0, text.size, pen, text.y).then(matrix)
        runs.append(_shown_part(run, place, shows))
        pen += run.advance * text.size
    if not any(run.glyphs and not run.text.isspace() for run in runs):
        return None
    return text if tuple(runs) == text.runs else replace(text, runs=tuple(runs))


def _shown_part(run: Run, place: Matrix, shows: Callable[[list[Glyph], Matrix], bool]) -> Run:
    """A letter keeps its accents, and a ligature all its letters."""
    clusters: list[list[Glyph]] = []
    for glyph in run.glyphs:
        if glyph.text or not clusters:
            clusters.append([])
        clusters[-1].append(glyph)
    kept = [cluster for cluster in clusters if place.magnification and shows(cluster, place)]
    if len(kept) == len(clusters):
        return run
    runs_forward = "".join(glyph.text for glyph in run.glyphs) == run.text
    words = "".join(cluster[0].text for cluster in (kept if runs_forward else kept[::-1]))
    return Run(words, tuple(glyph for cluster in kept for glyph in cluster), run.advance, run.level)


def _box(cluster: list[Glyph], font: Font) -> Rect:
    """In ems. A space is a point on the baseline."""
    return bounds((glyph.x + x, glyph.y + y) for glyph in cluster for x, y in font.glyph_box(glyph.id).corners[::2])
