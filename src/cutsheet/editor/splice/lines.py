"""Compares and merges texts by their lines, in time that grows little faster than their length."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

Lines = Sequence[str]

_LINE_END = re.compile(r"\r\n|[\r\n]")
_WORD = re.compile(r"\w+|\W")


class LineChange(NamedTuple):
    """The old lines from `start` to `end` give way to `lines`."""

    start: int
    end: int
    lines: Lines


def split_lines(text: str) -> list[str]:
    return _LINE_END.split(text)


def line_changes(old: Lines, new: Lines) -> list[LineChange]:
    """The lines that each text has just once are matched first, and then those that run on from them."""
    changes, old_at, new_at = [], 0, 0
    for old_anchor, new_anchor in [*_anchors(old, new), (len(old), len(new))]:
        old_end, new_end = old_anchor, new_anchor
        while old_at < old_end and new_at < new_end and old[old_at] == new[new_at]:
            old_at, new_at = old_at + 1, new_at + 1
        while old_at < old_end and new_at < new_end and old[old_end - 1] == new[new_end - 1]:
            old_end, new_end = old_end - 1, new_end - 1
        if old_at < old_end or new_at < new_end:
            changes.append(LineChange(old_at, old_end, new[new_at:new_end]))
        old_at, new_at = old_anchor + 1, new_anchor + 1
    return changes


def _anchors(old: Lines, new: Lines) -> list[tuple[int, int]]:
    """The longest run of such lines that is in the same order in both, by patience sorting."""
    in_old, in_new = Counter(old), Counter(new)
    places = {line: at for at, line in enumerate(new) if in_new[line] == 1 == in_old[line] and line.strip()}
    pairs = [(at, places[line]) for at, line in enumerate(old) if line in places]
    tops: list[int] = []  # for each length of run, the pair that ends the best one
    before: list[int] = []
    for index, (_, place) in enumerate(pairs):
        length = bisect_left(tops, place, key=lambda top: pairs[top][1])
        before.append(tops[length - 1] if length else -1)
        tops[length : length + 1] = [index]
    run, index = [], tops[-1] if tops else -1
    while index >= 0:
        run.append(pairs[index])
        index = before[index]
    return run[::-1]


def merged(base: Lines, mine: Lines, theirs: Lines, settle: Callable[[Lines, Lines, Lines], Lines]) -> list[str]:
    """Both sets of changes to `base`. Where they touch and differ, `settle` is given those lines of each."""
    changes = []
    for start, end, (own, other) in _together(line_changes(base, mine), line_changes(base, theirs)):
        my_lines, their_lines = _applied(base, own, start, end), _applied(base, other, start, end)
        if own and other and my_lines != their_lines:
            changes.append(LineChange(start, end, settle(base[start:end], my_lines, their_lines)))
        else:
            changes.append(LineChange(start, end, my_lines if own else their_lines))
    return _applied(base, changes, 0, len(base))


def merged_words(base: Lines, mine: Lines, theirs: Lines) -> tuple[list[str], bool]:
    """For lines that both have changed. It also tells whether any words clash, of which mine are taken."""
    clashes = []

    def settle(_old: Lines, own: Lines, _other: Lines) -> Lines:
        clashes.append(own)
        return own

    old, own, other = (_WORD.findall("\n".join(lines)) for lines in (base, mine, theirs))
    words = merged(old, own, other, settle)
    return "".join(words).split("\n") if mine else [], bool(clashes) or not (mine and theirs)


def _together(*sides: list[LineChange]) -> Iterator[tuple[int, int, list[list[LineChange]]]]:
    """Runs of changes that overlap or start at the same line, with each side's own."""
    in_order = sorted(
        ((change, side) for side, own in enumerate(sides) for change in own), key=lambda pair: pair[0][:2]
    )
    start = end = -1
    run: list[list[LineChange]] = []
    for change, side in in_order:
        if change.start >= end and change.start != start:
            if run:
                yield start, end, run
            start, run = change.start, [[] for _ in sides]
        end = max(end, change.end)
        run[side].append(change)
    if run:
        yield start, end, run


def _applied(lines: Lines, changes: Sequence[LineChange], start: int, end: int) -> list[str]:
    result: list[str] = []
    for change in changes:
        result += [*lines[start : change.start], *change.lines]
        start = change.end
    return [*result, *lines[start:end]]


def with_line_ends(lines: Lines, old: str) -> str:
    """Lines that the old text has too keep their ends. The others get the end that it has most."""
    ends = _LINE_END.findall(old)
    usual = Counter(ends).most_common(1)[0][0] if ends else "\n"
    changes = [change._replace(lines=[usual] * len(change.lines)) for change in line_changes(split_lines(old), lines)]
    new_ends = _applied([*ends, usual], changes, 0, len(ends) + 1)[:-1]
    return "".join(line + end for line, end in zip(lines, [*new_ends, ""], strict=True))
