"""Turns a doubt about a PDF into a question, with a picture of what each answer would cut."""

import io
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from cutsheet.core.diagnostics import GameError, Pos
from cutsheet.core.geometry import Rect, scale
from cutsheet.core.questions import Question, answer
from cutsheet.importers.pdf.request import DeckRequest
from cutsheet.pictures.pdf.source import PdfSource

_MOST_PAGES = 4  # in the picture of one answer
_SIDE = 520  # pixels along the longer side of a page
_GAP = 36
BY_HAND = "give `grid`, `cut` and `margin` under `data`, to place the cards yourself"
FRONT, BACK, LEFT_OUT = "#e0007a", "#0060e0", "#707070"


class DrawnCut(NamedTuple):
    cell: Rect
    label: str = ""
    color: str = FRONT


Shown = Mapping[tuple[PdfSource, int], Sequence[DrawnCut]]  # by file and page


class DrawnAnswer(NamedTuple):
    """An answer, with the cuts that it would make on some pages."""

    words: str
    keys: Mapping[str, object]
    shown: Shown


def question(
    source: PdfSource, request: DeckRequest, message: str, options: Sequence[DrawnAnswer], remedy: str
) -> GameError:
    """To raise."""
    options = options[:4]
    answers = tuple(answer(option.words, request.settings.component, option.keys) for option in options)
    return GameError(Question(message, Pos(source.path), remedy, answers=answers, picture=_picture(options)))


def _picture(options: Sequence[DrawnAnswer]) -> bytes:
    """A row of pages for each answer."""
    rows = [[_page(*page, cuts) for page, cuts in list(option.shown.items())[:_MOST_PAGES]] for option in options]
    heights = [max(page.height for page in row) + 2 * _GAP for row in rows]
    width = max(2 * _SIDE, *(sum(page.width + _GAP for page in row) + _GAP for row in rows))
    picture, top = Image.new("RGB", (width, sum(heights)), "#dfe3e8"), 0
    for number, (option, row, height) in enumerate(zip(options, rows, heights, strict=True), 1):
        ImageDraw.Draw(picture).text((_GAP, top + 8), f"{number}. {option.words}", "black", ImageFont.load_default(20))
        left = _GAP
        for page in row:
            picture.paste(page, (left, top + _GAP))
            left += page.width + _GAP
        top += height
    picture.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def _page(source: PdfSource, number: int, cuts: Sequence[DrawnCut]) -> Image.Image:
    page, font = source.page(number), ImageFont.load_default(15)
    per_mm = _SIDE / max(page.width, page.height)
    drawn = page.draw(scale(per_mm), (max(1, round(page.width * per_mm)), max(1, round(page.height * per_mm))))
    image = Image.new("RGB", (max(70, drawn.width), drawn.height + 22), "#dfe3e8")
    image.paste(drawn)
    pen = ImageDraw.Draw(image)
    pen.text((0, drawn.height + 3), f"Page {number}", "black", font)
    for cell, label, color in cuts:
        left, top, right, bottom = (edge * per_mm for edge in (cell.x, cell.y, cell.right, cell.bottom))
        pen.rectangle((left, top, right, bottom), None, color, 2)
        if label:
            pen.rectangle(pen.textbbox((left + 2, top), f" {label} ", font), color)
            pen.text((left + 2, top), f" {label} ", "white", font)
    return image
