"""Which stars mark emphasis: only pairs that hug their words, so `2 * 3`, `2*3*4` and `Attack*` stay as typed."""

from __future__ import annotations

import re

# Statistics in which a star stands for a number: `*/*`, `+*/+*`, `1+*/1+*`, `*+1/*+1`, `*-*`.
_TERM = r"(?:\*|[0-9]{1,4}|[XYZ])[²³]?"
_STATISTIC = rf"(?<![^\s(\[{{:=\"“])(?:[-+−]?{_TERM}(?:(?:[-+−×]|[/|:][-+−]?){_TERM}){{1,8}}|\*\*/\*\*)(?![\w*+/-])"
_BESIDE_A_SIGN = re.compile(r"\*[-+−×/|:²³]|[-+−×/|:]\*")
_NEVER_OPENS = re.compile(r"/(?![^\W\d])|[)\]]")  # after a single star, as in `*/4` and `(*)`


class StarRun:
    """Stars that stand together. What they do is known only when the whole text has been read."""

    def __init__(self, start: int, count: int) -> None:
        self.start = start
        self.plain = count  # those that have found no partner, and so are printed
        self.switches_bold = self.switches_italic = False

    def spend(self, count: int) -> None:
        self.plain -= count
        self.switches_bold ^= count == 2
        self.switches_italic ^= count == 1


class Stars:
    """Pairs the stars of one text. `waiting` holds the runs that could open emphasis, and are not closed yet."""

    def __init__(self, text: str) -> None:
        self.waiting: list[StarRun] = []
        self._text = text
        found = re.finditer(_STATISTIC, text) if _BESIDE_A_SIGN.search(text) else ()
        self._numbers = {at for match in found if not _is_emphasis(match[0]) for at in range(*match.span())}

    def run(self, start: int, end: int) -> StarRun:
        """The next run of stars in the text."""
        run, single = StarRun(start, end - start), end - start == 1
        before, after = self._text[start - 1 : start], self._text[end : end + 1]
        follows_word = single and before.isascii() and before.isalnum()
        if run.plain > 3 or start in self._numbers or (follows_word and after.isascii() and after.isalnum()):
            return run
        while before.strip() and self.waiting and run.plain:
            opening = self.waiting[-1]
            count = 2 if min(opening.plain, run.plain) >= 2 else 1
            opening.spend(count)
            run.spend(count)
            if not opening.plain:
                self.waiting.pop()
        if after.strip() and run.plain and not follows_word and not (single and _NEVER_OPENS.match(self._text, end)):
            self.waiting.append(run)
        return run


def _is_emphasis(statistic: str) -> bool:
    """Whether a star at one end may be a mark after all, as in `*+1/+1 counter*` and `*gets +1/+1*`."""
    return statistic.count("*") == 1 and not statistic.startswith("*/") and not statistic.endswith("/*")
