"""Finds everything that is wrong with a game, without writing anything."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from cutsheet.commands.prepare import GameLike, Prepared, check_the_rest, prepare
from cutsheet.commands.rehearsal import rehearse
from cutsheet.core.diagnostics import GameError, OptionError, Problem
from cutsheet.core.units import PT
from cutsheet.impose.options import PrintOptions

if TYPE_CHECKING:
    from cutsheet.game.playable.survey import Survey


@dataclass(frozen=True)
class ShrunkText:
    """Text of a `piece` (`component/id`) that had to shrink from `size` to `set_at`. Both are in points."""

    piece: str
    text: str
    size: float
    set_at: float


@dataclass(frozen=True)
class Check:
    """What `check` found: its `problems`, errors and warnings alike, and how many `pieces` it laid out.

    `shrunk` has each piece's text that shrank most, as `piece`, `text`, `size` and `set_at`, the worst first.
    """

    problems: tuple[Problem, ...]
    pieces: int = 0
    survey: Survey | None = None
    left_out: Mapping[str, str] = field(default_factory=dict)  # the components that `to` does not take, and why
    shrunk: tuple[ShrunkText, ...] = ()

    @property
    def ok(self) -> bool:
        """Whether there are no errors."""
        return all(problem.severity != "error" for problem in self.problems)


def check(
    game: GameLike, *, to: str | None = None, playable: bool = False, only: Sequence[str] = (), **printing: Any
) -> Check:
    """Lay out a game and return every problem; it raises `GameError` only for a wrong option.

    It finds what would stop `build` with the print options in `printing`, such as `paper="a3"`, and what would stop
    `release`. With `to`, it runs a vendor's preflight in their place. `playable` solves the game's challenges on random
    boards, if it declares any.
    """
    asked = PrintOptions(**printing)
    try:
        prepared = prepare(game, only)
    except GameError as failure:
        return Check(failure.problems)
    report, survey = prepared.report, None
    left_out: Mapping[str, str] = {}
    try:
        check_the_rest(prepared)
        if (asked.given or not to) and not report.failed:
            rehearse(prepared, asked)
        if to and not report.failed:
            from cutsheet.commands.export import preflight

            left_out = preflight(prepared, to).left_out
        if playable:
            from cutsheet.game.playable.survey import check_playable

            survey = check_playable(prepared.game, report)
    except OptionError:
        raise
    except GameError as failure:
        report.add(*failure.problems)
    return Check(report.problems, sum(piece.count for piece in prepared.pieces), survey, left_out, _shrunk(prepared))


def _shrunk(prepared: Prepared) -> tuple[ShrunkText, ...]:
    asked, found = {component.name for component in prepared.components}, []
    for (component, row), texts in prepared.layout.shrunk.items():
        if component in asked:
            text = min(texts, key=lambda each: round(each.set_at / each.size, 6))
            size, set_at = round(text.size / PT, 2), round(text.set_at / PT, 2)
            found.append(ShrunkText(f"{component}/{row}", text.text, size, set_at))
    return tuple(sorted(found, key=lambda each: each.set_at / each.size))
