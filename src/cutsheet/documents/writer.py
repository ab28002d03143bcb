"""Turns our own messages into the lines of a document. Whatever the size of a game, they stay short, and its names
stay plain text."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from cutsheet.core.diagnostics import printable
from cutsheet.core.grouping import number_runs
from cutsheet.core.messages import Messages
from cutsheet.documents.tree import Heading, Items, Line, Paragraph
from cutsheet.text.styled import BOLD, PLAIN, Span

_LONGEST_NAME = 120
_MOST_LISTED = 8


@dataclass(frozen=True)
class Writer:
    messages: Messages

    def say(self, name: str, /, **values: object) -> Line:
        safe = {key: _visible(value) if isinstance(value, str) else value for key, value in values.items()}
        return tuple(Span(text, BOLD if bold else PLAIN) for text, bold in self.messages.runs(name, **safe))

    def paragraph(self, name: str, /, **values: object) -> Paragraph:
        return Paragraph(self.say(name, **values))

    def heading(self, name: str, level: int = 1, /, **values: object) -> Heading:
        return Heading(self.say(name, **values), level)

    def listed(self, names: Iterable[str]) -> str:
        """Each name once, and only the first few of many."""
        distinct = [short(name, 40) for name in dict.fromkeys(names)]
        if len(distinct) > _MOST_LISTED:
            distinct[_MOST_LISTED - 1 :] = [self.messages("common.more", count=len(distinct) - _MOST_LISTED + 1)]
        return self.messages.listed(distinct)

    def title(self, component: str, most: int = 40) -> str:
        return short(self.messages.title(component), most)

    def titles(self, components: Iterable[str]) -> str:
        return self.listed(map(self.messages.title, components))

    def size(self, width: float, height: float) -> str:
        return f"{self.messages.number(round(width, 1))} × {self.messages.number(round(height, 1))} mm"


def plain(text: object, bold: bool = False) -> Line:
    """Text that is no message, such as a name from the game."""
    return (Span(_visible(str(text)), BOLD if bold else PLAIN),) if str(text) else ()


def bullets(lines: Iterable[Line]) -> Items:
    return Items(tuple((Paragraph(line),) for line in lines))


def steps(lines: Iterable[Line]) -> Items:
    return Items(bullets(lines).items, start=1)


def short(name: str, most: int = _LONGEST_NAME) -> str:
    return name if len(name) <= most else name[: most - 1] + "…"


def ranges(numbers: Sequence[int]) -> str:
    """Rising numbers as a print dialogue takes them: `1-4, 7`. A long series is cut short in the middle."""
    stretches = [f"{first}-{last}" if last > first else str(first) for first, last in number_runs(numbers)]
    if len(stretches) > _MOST_LISTED:
        stretches[_MOST_LISTED - 2 : -1] = ["…"]
    return ", ".join(stretches)


def _visible(text: str) -> str:
    """Control characters are spelled out. No-break spaces stay."""
    return "\u00a0".join(map(printable, text.split("\u00a0")))
