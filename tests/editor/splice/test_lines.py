"""Texts are compared and merged by their lines."""

import random

import pytest

from cutsheet.editor.splice.lines import line_changes, merged, split_lines, with_line_ends


def edited(lines, chance, tag):
    lines = list(lines)
    for number in range(chance.randrange(4)):
        at = chance.randrange(len(lines) + 1)
        lines[at : at + chance.randrange(3)] = [chance.choice(["", f"{tag}{number}"])] * chance.randrange(3)
    return lines or [""]


@pytest.mark.parametrize("seed", range(4))
def test_nothing_is_lost(seed):
    chance = random.Random(seed)
    for _ in range(300):
        base = [chance.choice(["", "same", f"line {number}"]) for number in range(chance.randrange(1, 12))]
        mine, theirs = edited(base, chance, "mine"), edited(base, chance, "theirs")
        both = merged(base, mine, theirs, lambda _, own, other: [*own, *other])
        assert {*mine, *theirs} - set(base) <= set(both)
        assert (
            merged(base, mine, base, None) == merged(base, base, mine, None) == merged(base, mine, mine, None) == mine
        )
        old = "".join(line + chance.choice(["\n", "\r\n"]) for line in base[:-1]) + base[-1]
        assert with_line_ends(base, old) == old and split_lines(with_line_ends(mine, old)) == mine


class Counted(str):
    comparisons = 0
    __hash__ = str.__hash__

    def __eq__(self, other):
        Counted.comparisons += 1
        return str.__eq__(self, other)


def test_a_long_text_is_not_compared_line_with_line():
    old = [Counted(f"line {number}" if number % 2 else "") for number in range(20_000)]
    new = [Counted("changed" if number % 10 == 1 else line) for number, line in enumerate(old)]
    assert len(line_changes(old, new)) == 2000 and Counted.comparisons < 10 * len(old)
