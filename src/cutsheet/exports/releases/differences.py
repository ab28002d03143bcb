"""How the words of a piece or a rulebook differ between two versions."""

from __future__ import annotations

import difflib
from collections import Counter
from collections.abc import Iterator

_CONTEXT = 3  # words that are quoted on each side of a difference


def differences(before: str, after: str) -> Iterator[tuple[str, str]]:
    """Each passage that differs, as it was and as it is, with a few words of the same text on either side."""
    old, new = before.splitlines(), after.splitlines()
    for step, *spans in difflib.SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        gone, come = old[spans[0] : spans[1]], new[spans[2] : spans[3]]
        pairs = zip(gone, come, strict=True) if len(gone) == len(come) else [(" ".join(gone), " ".join(come))]
        for first, second in pairs if step != "equal" else ():
            yield from _passages(first.split(), second.split())


def without_shared(before: str, after: str) -> tuple[str, str]:
    """Less the lines that both have. The texts of a piece have no one order, so one that has moved is no difference."""
    old, new = Counter(before.splitlines()), Counter(after.splitlines())
    return "\n".join((old - new).elements()), "\n".join((new - old).elements())


def edited_into(before: str, after: str) -> str:
    """Only those lines of `before` that are much like one of `after`."""
    lines = after.splitlines()
    return "\n".join(line for line in before.splitlines() if difflib.get_close_matches(line, lines, 1))


def _passages(old: list[str], new: list[str]) -> Iterator[tuple[str, str]]:
    for steps in difflib.SequenceMatcher(None, old, new, autojunk=False).get_grouped_opcodes(_CONTEXT):
        (_, old_start, _, new_start, _), (_, _, old_end, _, new_end) = steps[0], steps[-1]
        yield _excerpt(old, old_start, old_end), _excerpt(new, new_start, new_end)


def _excerpt(words: list[str], start: int, end: int) -> str:
    return ("…\xa0" if start else "") + " ".join(words[start:end]) + ("\xa0…" if end < len(words) else "")
