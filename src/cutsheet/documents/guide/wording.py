"""Sentences for the guide. Whatever the size of the game, they stay short, and its names stay plain text."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import groupby

from cutsheet.diagnostics import format_list, printable
from cutsheet.documents.tree import Items, Line, Paragraph
from cutsheet.impose.imposition import Sheet
from cutsheet.text.spans import Span

_LONGEST_NAME = 120
_MOST_LISTED = 8


def say(sentence: str, *values: object) -> Line:
    """Our own sentence, with `**bold**`, and a value in each `{}`."""
    remaining, spans = iter(values), []
    for index, part in enumerate(sentence.split("**")):
        texts = [printable(str(next(remaining))) for _ in range(part.count("{}"))]
        spans.append(Span(part.format(*texts), bold=index % 2 == 1))
    return tuple(span for span in spans if span.text)


def paragraph(sentence: str, *values: object) -> Paragraph:
    return Paragraph(say(sentence, *values))


def bullets(lines: Iterable[Line]) -> Items:
    return Items(tuple((Paragraph(line),) for line in lines))


def steps(lines: Iterable[Line]) -> Items:
    return Items(bullets(lines).items, start=1)


def short(name: str, most: int = _LONGEST_NAME) -> str:
    return name if len(name) <= most else name[: most - 1] + "…"


def listed(names: Iterable[str]) -> str:
    distinct = [short(name, 40) for name in dict.fromkeys(names)]
    if len(distinct) > _MOST_LISTED:
        distinct[_MOST_LISTED - 1 :] = [f"{len(distinct) - _MOST_LISTED + 1:,} more"]
    return format_list(distinct)


def ranges(numbers: Sequence[int]) -> str:
    """Rising numbers as a print dialogue takes them: `1-4, 7`. A long, even series is cut short in the middle."""
    if len(numbers) > _MOST_LISTED and list(numbers) == list(range(numbers[0], numbers[-1] + 1, 2)):
        return f"{numbers[0]}-{numbers[-1]}, {'odd' if numbers[0] % 2 else 'even'} pages only"
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    spans = [f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs]
    if len(spans) > _MOST_LISTED:
        spans[_MOST_LISTED - 2 : -1] = ["…"]
    return ", ".join(spans)


def sheet_names(sheets: Iterable[Sheet]) -> str:
    numbers = sorted({sheet.number for sheet in sheets})
    return f"sheet{'s' * (len(numbers) > 1)} {ranges(numbers).replace(' pages only', ' ones')}"


def contents(sheets: Iterable[Sheet]) -> str:
    return listed(name for sheet in sheets for name in sheet.components)


def size_of(width: float, height: float) -> str:
    return f"{round(width, 1):g} × {round(height, 1):g} mm"
