"""The warnings: one for each text, key or column that lacks a translation."""

from collections.abc import Iterator

from cutsheet.core.diagnostics import Pos, Problem, format_list, plural, quoted
from cutsheet.definition.yamltree import Node
from cutsheet.game.untranslated.lists import uneven_twins
from cutsheet.game.untranslated.phrases import Holder, Phrase

_MOST_LINES = 8  # that a warning lists
_SAME = "If it is the same in that language, repeat it there"


class Gaps:
    def __init__(self, language: str) -> None:
        self._language = language
        self._found: dict[Holder, dict[tuple[Pos, str], None]] = {}
        self._uneven: dict[Problem, None] = {}

    def add(self, *phrases: Phrase) -> None:
        """Those that are translated, or have no words, are passed over."""
        for phrase in phrases:
            if phrase.holder and phrase.words:
                self._found.setdefault(phrase.holder, {})[phrase.pos, phrase.text] = None

    def compare_lists(self, written: Node | None) -> None:
        self._uneven |= dict.fromkeys(uneven_twins(written, self._language))

    def warnings(self) -> Iterator[Problem]:
        """In the order of their files."""
        listed = [(holder, sorted(texts, key=lambda each: _order(each[0]))) for holder, texts in self._found.items()]
        for holder, texts in sorted(listed, key=lambda each: _order(each[1][0][0])):
            message = self._message(holder, texts)
            yield Problem(message, texts[0][0], f"{holder.remedy}. {_SAME}", severity="warning")
        yield from self._uneven

    def _message(self, holder: Holder, texts: list[tuple[Pos, str]]) -> str:
        lacks, example = f"is not translated into {self._language}", quoted(texts[0][1])
        if len({text for _, text in texts}) == 1 and (len(texts) == 1 or holder.noun != "cell"):
            return f"{holder.what} {lacks}: {example}"
        lines = list(dict.fromkeys(str(pos.line) for pos, _ in texts))
        more = [f"{len(lines) - _MOST_LINES:,} more"] if lines[_MOST_LINES:] else []
        noun = "rows" if holder.noun == "cell" else "lines"
        where = f" ({noun} {format_list([*lines[:_MOST_LINES], *more])})" if lines[1:] else ""
        return f"{holder.what} {lacks}: {example} and {plural(len(texts) - 1, f'more {holder.noun}')}{where}"


def _order(pos: Pos) -> tuple[str, int, int]:
    return str(pos.file), pos.line, pos.column
