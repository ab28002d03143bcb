"""All the numbers of one component, and their JSON."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from cutsheet.balance.bars import bars_of
from cutsheet.balance.odds import Odds, as_float, odds_of
from cutsheet.balance.spread import (
    RowsByValue,
    Spread,
    Tally,
    column_spread,
    design_spread,
    gone_spread,
    marking_spread,
    renamed_columns,
)
from cutsheet.core.diagnostics import GameError
from cutsheet.definition.theme import Theme
from cutsheet.game.counting.census import Census, CountedRow, copies_in
from cutsheet.game.counting.columns import counted_columns, filled_cells
from cutsheet.game.counting.condition import Condition
from cutsheet.game.kinds.kind import Component
from cutsheet.game.kinds.numbering import as_written

_Json = dict[str, Any]


@dataclass(frozen=True)
class ComponentStats:
    """`before` is None if nothing is compared, or the earlier version lacks the component. `unused` counts the rows
    that have no copies, and `lacking` names the columns for want of which it has no `odds`."""

    name: str
    title: str
    now: Census
    before: Census | None
    spreads: tuple[Spread, ...]
    unused: int
    odds: Odds | None = None
    odds_before: Odds | None = None
    lacking: tuple[str, ...] = ()

    @property
    def designs_before(self) -> int | None:
        """None if it is not known."""
        if self.before is None or not (self.before.rolls or all(row.id for row in self.before.rows)):
            return None
        return self.before.designs

    def with_odds(self, condition: Condition, hand: int, among: Condition | None = None) -> "ComponentStats":
        columns = {name for row in self.now.rows for name in row.cells}
        asked = [condition, among] if among else [condition]
        if (lacking := {name for each in asked for name in each.columns} - columns) or not columns:
            return replace(self, lacking=tuple(sorted(lacking)))
        odds, odds_before, before = odds_of(self.now, condition, hand, among), None, self.before
        if among and not odds.copies:
            return self
        if before and all(each.can_judge(before, columns) for each in asked):
            with suppress(GameError):  # it may have lacked a column
                odds_before = odds_of(before, condition, hand, among)
        return replace(self, odds=odds, odds_before=odds_before)

    def as_json(self) -> _Json:
        tallies = [(each, each.now) for each in self.spreads if not each.is_gone]
        content = _census_json(self.now, self.now.designs, tallies, self.odds)
        if self.before is None:
            return content
        compared = [(each, each.before) for each in self.spreads if each.before]
        known = [(spread, tally) for spread, tally in compared if not tally.unknown]
        before = _census_json(self.before, self.designs_before, known, self.odds_before)
        unknown = [(each, each.before or Tally({}, {}, copies_in(self.before.rows))) for each in self._unsure]
        before["not_compared"] = {
            spread.name: {"unknown": tally.unknown, "known": _counts(spread, tally.cells)} for spread, tally in unknown
        }
        for spread, _ in unknown:
            if spread.topic in ("keywords", "icons"):
                del before[spread.topic]
        if renamed := {each.old_name: each.name for each in self.spreads if each.old_name}:
            before["renamed"] = renamed
        return content | {"before": before}

    @property
    def _unsure(self) -> Iterator[Spread]:
        own = (each for each in self.spreads if each.topic != "total")
        return (each for each in own if each.is_lost or (each.before and each.before.unknown))


def component_stats(component: Component, now: Census, before: Census | None, theme: Theme) -> ComponentStats:
    rows, renamed = now.rows, renamed_columns(now.rows, before.rows) if before else {}
    if before and renamed:
        moved = [replace(row, cells={renamed.get(c, c): cell for c, cell in row.cells.items()}) for row in before.rows]
        before = replace(before, rows=moved)
    earlier, old_names = before.rows if before else None, {new: old for old, new in renamed.items()}
    headers = component.rows[0].headers if component.rows else {}
    spreads = [
        replace(
            column_spread(each, rows, earlier), header=headers.get(each.name, ""), old_name=old_names.get(each.name, "")
        )
        for each in counted_columns(component, rows, theme)
    ]
    spreads += _gone_spreads(component, rows, earlier, theme) if rows and earlier else ()
    keywords = marking_spread("keywords", rows, earlier, theme.keyword_names)
    markings = keywords, marking_spread("icons", rows, earlier, {})
    spreads += (spread for spread in markings if any(tally.rows for tally in spread.tallies))
    if not spreads and now.designs > 1:
        spreads.append(design_spread(rows, earlier))
    unused = sum(not row.count for row in as_written(component.rows))
    return ComponentStats(component.name, component.title, now, before, tuple(spreads), unused)


def _gone_spreads(
    component: Component, now: Sequence[CountedRow], before: Sequence[CountedRow], theme: Theme
) -> list[Spread]:
    filled = filled_cells(now)
    readings = counted_columns(component, before, theme)
    return [gone_spread(each, before) for each in readings if not (filled.get(each.name) or each.as_total)]


def _census_json(census: Census, designs: int | None, tallies: list[tuple[Spread, Tally]], odds: Odds | None) -> _Json:
    content: _Json = {"copies": census.copies, "designs": designs, "columns": {}, "keywords": {}, "icons": {}}
    if census.rolls and all(row.id for row in census.rows):
        content["faces"] = len(census.rows)
    for spread, tally in tallies:
        if spread.topic == "total":
            content.setdefault("totals", {})[spread.name] = _counts(spread, tally.rows)
            continue
        if spread.topic != "column":
            content["copies_of" if spread.topic == "designs" else spread.topic] = _counts(spread, tally.rows)
            continue
        content["columns"][spread.name] = _counts(spread, tally.cells)
        if spread.reading.separator:
            content.setdefault("items", {})[spread.name] = _counts(spread, tally.rows)
        if tally.averages:
            content.setdefault("numbers", {})[spread.name] = _numbers_json(spread, tally)
    return content | (_odds_json(odds) if odds else {})


def _counts(spread: Spread, rows: RowsByValue) -> dict[str, int]:
    return {value: copies_in(rows[value]) for value in spread.in_order(rows)}


def _numbers_json(spread: Spread, tally: Tally) -> _Json:
    assert tally.averages
    content: _Json = {name: _plain(Fraction(value)) for name, value in tally.averages._asdict().items()}
    content["blank"] = copies_in(tally.rows.get("", ()))
    content["mixed"] = sum(map(copies_in, tally.rows.values())) - content["counted"] - content["blank"]
    ranges = (bar for bar in bars_of(spread) if bar.kind == "range")
    bins = {f"{bar.key}..{bar.last}": copies_in(tally.having(bar.values)) for bar in ranges}
    return content | ({"bins": bins} if bins else {})


def _plain(number: Fraction) -> float:
    return int(number) if number.denominator == 1 else float(number)


def _odds_json(odds: Odds) -> _Json:
    return {
        **({"among": odds.copies} if odds.among else {}),
        "matching": odds.matches,
        "blank_or_mixed": odds.unclear,
        "drawn": odds.drawn,
        "at_least": {str(n): as_float(chance) for n, chance in odds.at_least.items()},
        "at_least_fractions": {str(n): str(chance) for n, chance in odds.at_least.items()},
    }
