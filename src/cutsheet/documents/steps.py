"""Finds the figures that belong to numbered steps, and says what should stay together. steps.typ measures what can."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cutsheet.documents import tree
from cutsheet.documents.tree import Block

_NEAREST = (1, 2, 3)  # how many steps stay with a figure, when its whole list is too long
_SMALL_HOLE = 0.4  # of a column: the most that may move on together, unless it must
_SHORT_LEAD = 200  # letters between a heading and its steps; more would leave too large a hole when they all move on


class Wish(NamedTuple):
    """That the parts from `start` to before `stop` are not broken, if they take no more than a `share` of a column.
    One that `is_urgent` ties a figure to its nearest step, and holds even where the rest may flow on."""

    start: int
    stop: int
    share: float
    is_urgent: bool = False


class Passage(NamedTuple):
    """Steps with their figures and what leads into them: `blocks[start:stop]`. Its parts are those blocks, with each
    step of a list counted as one. Its wishes add up, and the most urgent comes first."""

    start: int
    stop: int
    wishes: list[Wish]
    is_stepwise: bool  # each figure lies in a step, and there are several: so each shows its own step only


def passages(blocks: Sequence[Block]) -> Iterator[Passage]:
    """An author who breaks a page or a column has laid out all that comes before, and has said where the next passage
    starts. Moving any of that would put the break in the wrong place."""
    breaks = (at for at, block in enumerate(blocks) if isinstance(block, tree.Break) and block.kind != "rule")
    laid_out = max((at + 1 for at in breaks), default=-1)
    return (passage for passage in _passages(blocks) if passage.start > laid_out)


def _passages(blocks: Sequence[Block]) -> Iterator[Passage]:
    free = at = 0
    while at < len(blocks):
        stop = _run_end(blocks, at)
        run = blocks[at:stop]
        if any(map(_has_steps, run)) and any(map(_has_figure, run)):
            start = _lead_start(blocks, at, free)
            yield Passage(start, stop, list(dict.fromkeys(_wishes(blocks[start:stop], at - start))), _is_stepwise(run))
            free = stop
        at = stop


def introduces(block: Block) -> bool:
    """Whether it is a short paragraph that ends in a colon."""
    words = tree.words_of(block.line) if isinstance(block, tree.Paragraph) else ""
    return words.endswith(":") and len(words) < 200


def is_numbered(block: Block) -> bool:
    return isinstance(block, tree.Items) and block.start is not None


def _has_steps(block: Block) -> bool:
    return any(map(is_numbered, block.blocks)) if isinstance(block, tree.Beside) else is_numbered(block)


def _has_figure(block: Block) -> bool:
    if isinstance(block, tree.Items):
        return any(_has_figure(inner) for item in block.items for inner in item)
    return isinstance(block, tree.Figures | tree.Beside)


def _is_stepwise(run: Sequence[Block]) -> bool:
    shown = [
        item for block in run if isinstance(block, tree.Items) for item in block.items if any(map(_has_figure, item))
    ]
    return len(shown) > 1 and not any(isinstance(block, tree.Figures) for block in run)


def _run_end(blocks: Sequence[Block], at: int) -> int:
    """The end of the figures and lists of steps that follow each other from there."""

    def belongs(index: int) -> bool:
        return index < len(blocks) and (isinstance(blocks[index], tree.Figures) or is_numbered(blocks[index]))

    if not belongs(at):
        return at + 1
    while belongs(at) or (belongs(at + 1) and introduces(blocks[at])):
        at += 1
    return at


def _lead_start(blocks: Sequence[Block], at: int, free: int) -> int:
    """Where the headings above a run start, if little text lies between. Else where its introduction does."""
    start, letters = at, 0
    while start > free and isinstance(paragraph := blocks[start - 1], tree.Paragraph) and letters <= _SHORT_LEAD:
        start, letters = start - 1, letters + len(tree.words_of(paragraph.line))
    if letters > _SHORT_LEAD or not (start > free and isinstance(blocks[start - 1], tree.Heading)):
        start = at - 1 if at > free and introduces(blocks[at - 1]) else at
    while start > free and isinstance(blocks[start - 1], tree.Heading):
        start -= 1
    return start


def _wishes(blocks: Sequence[Block], lead: int) -> Iterator[Wish]:
    """Each figure with its nearest steps, then with its whole list, and then all of it. The first `lead` blocks go
    with what follows them."""
    starts = [0]
    for block in blocks:
        starts.append(starts[-1] + (len(block.items) if isinstance(block, tree.Items) else 1))
    lists = [index for index, block in enumerate(blocks) if isinstance(block, tree.Items)]
    wishes = [
        Wish(start, stop, 1.0 if nearest in (1, starts[-1]) else _SMALL_HOLE, nearest == 1)
        for nearest in (*_NEAREST, starts[-1])
        for index in lists
        for start, stop in _round_list(blocks, starts, index, nearest)
    ]
    for wish in (*wishes, Wish(lead, starts[-1], 1.0)):
        if wish.start != lead or not lead or not _is_sticky(blocks[lead - 1]):
            yield wish
        if wish.start == lead:
            yield wish._replace(start=0)


def _round_list(blocks: Sequence[Block], starts: Sequence[int], index: int, nearest: int) -> Iterator[tuple[int, int]]:
    """So many steps of a list with the figure after it, or before it, and each step that has a figure of its own."""
    steps, first, last = blocks[index], starts[index], starts[index + 1]
    assert isinstance(steps, tree.Items)
    for step in (1, -1):
        other = index + step
        if 0 <= other < len(blocks) and introduces(blocks[other]):
            other += step
        if 0 <= other < len(blocks) and isinstance(blocks[other], tree.Figures):
            yield (
                (max(first, last - nearest), starts[other] + 1)
                if step > 0
                else (starts[other], min(last, first + nearest))
            )
    if nearest == 1:
        yield from ((at, at + 1) for at, item in enumerate(steps.items, first) if any(map(_has_figure, item)))


def _is_sticky(block: Block) -> bool:
    return isinstance(block, tree.Heading) or introduces(block)
