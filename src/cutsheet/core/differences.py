"""Where two versions of a long text or list differ."""

from collections.abc import Sequence


def common_ends(old: Sequence[object], new: Sequence[object]) -> tuple[int, int]:
    """How long their common start is, and then the common end of what is left."""
    start, end, room = 0, 0, min(len(old), len(new))
    steps = [1 << power for power in reversed(range(16))]
    for step in steps:
        while start + step <= room and old[start : start + step] == new[start : start + step]:
            start += step
    for step in steps:
        while start + end + step <= room and old[-end - step : len(old) - end] == new[-end - step : len(new) - end]:
            end += step
    return start, end
