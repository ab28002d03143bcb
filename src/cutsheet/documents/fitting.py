"""Fits steps and their figures into what is left of a column or a page.

Typst cannot tie a float to its text, or ask how much room is left. So we set the book, look where each passage has
fallen, and give the first that needs one a plan, which steps.typ follows. That moves all after it, so we look again.
"""

from collections.abc import Callable

import msgspec

_MOST_ROUNDS = 40
_SMALL_HOLE = 0.2  # of a column


class _Plan(msgspec.Struct, frozen=True):
    zoom: float = 1.0  # of its figure
    loose: bool = False  # its steps may run on into the next column
    breaks: tuple[int, ...] = ()  # the parts that start a page
    is_last_resort: bool = False  # nothing else has filled the hole


class _Fallen(msgspec.Struct, rename="kebab"):
    """A passage as it was set. Lengths are in columns."""

    number: str
    room: float  # after what comes before it: in that column or, for a wide figure, on that page
    has_moved_on: bool  # to another column, or for a wide figure to another page
    need: float  # of the parts at its start that stay together
    figure: float  # the height of a figure among those
    least_zoom: float
    can_loosen: bool
    is_wide: bool
    spreads: list[tuple[int, bool]]  # the first of each run of parts that must share a page, and whether they do


def fitted(look: Callable[[str], str]) -> str:
    """The plans, as JSON. `look` sets the book by some plans, and tells how its passages fell."""
    plans: dict[str, _Plan] = {}
    settled = 0
    for _ in range(_MOST_ROUNDS):
        passages = msgspec.json.decode(look(_as_json(plans)), type=list[_Fallen])
        for passage in passages[settled:]:
            plan = plans.get(passage.number, _Plan())
            if (better := _next_plan(passage, plan)) != plan:
                plans[passage.number] = better
                break
            settled += 1
        else:
            return _as_json(plans)
    # Unseen, only a page break is sure to keep a wide figure with its steps.
    for passage in passages[settled:]:
        plans[passage.number] = _Plan(breaks=tuple(part for part, _ in passage.spreads if passage.is_wide))
    return _as_json(plans)


def _as_json(plans: dict[str, _Plan]) -> str:
    return msgspec.json.encode(plans).decode()


def _next_plan(passage: _Fallen, plan: _Plan) -> _Plan:
    """To fill a hole, the figure shrinks, or else the steps run on. What turns out not to help is undone."""
    parted = next((part for part, is_together in passage.spreads if not is_together and part not in plan.breaks), None)
    is_trial = plan.loose or plan.zoom < 1
    if parted is not None:  # a wide figure gets a new page first, since only that shows how much room is left
        breaks = () if plan.loose else (*plan.breaks, parted)
        return _Plan(breaks=breaks, is_last_resort=is_trial or plan.is_last_resort)
    if not (passage.has_moved_on or plan.breaks == (0,)):
        return plan
    if passage.room > _SMALL_HOLE and plan.zoom == 1 and not plan.is_last_resort:
        zoom = 1 - (passage.need - passage.room) / passage.figure if passage.figure else 0
        if passage.least_zoom <= zoom < 1:
            return _Plan(round(zoom, 3), plan.loose)
        if passage.can_loosen and not plan.loose:
            return _Plan(loose=True)
    return _Plan(is_last_resort=True) if is_trial else plan
