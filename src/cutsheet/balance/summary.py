"""Stats as a few lines for a terminal."""

import shutil
from collections.abc import Iterable, Iterator, Sequence

from cutsheet.balance.bars import bars_of
from cutsheet.balance.component import ComponentStats
from cutsheet.balance.spread import Spread
from cutsheet.balance.wording import StatsWording
from cutsheet.core.messages import ENGLISH
from cutsheet.game.counting.census import copies_in

_MOST_BARS = 12
_MOST_ODDS = 8
_WIDEST = 110
_LONGEST_NAME = 20

WORDS = StatsWording(ENGLISH)


def summary_lines(stats: ComponentStats, is_compared: bool) -> list[str]:
    """The first names the component. In a comparison, only what has moved is listed."""
    entries: list[tuple[str, Sequence[str], Iterable[str]]] = []
    same = [each for each in stats.spreads if each.before and not each.has_moved and not each.before.unknown]
    for spread in stats.spreads:
        if not any(spread is each for each in same):
            notes = filter(None, [WORDS.averages(spread), *WORDS.cautions(spread, stats.now.rolls)])
            entries.append((_name(spread), list(_counts(spread)), notes))
    if same:
        names = (WORDS("was", now=_name(e), before=e.old_name) if e.old_name else _name(e) for e in same)
        entries.append(("the same", [", ".join(names)], ()))
    if odds := stats.odds:
        lines = [WORDS.matching(odds, stats.odds_before), *WORDS.odds_cautions(stats)]
        entries.append((WORDS.odds_title(odds).removeprefix("odds in a "), list(_chances(stats)), lines))
    width = min(max((len(name) for name, _, _ in entries), default=0), _LONGEST_NAME)
    lines = [f"{stats.name}: {WORDS.facts(stats, is_compared)}"]
    for name, counts, more in entries:
        first, *rest = [*(_filled(counts, width + 4) or ["moved only within its bars"]), *more]
        lines += [f"  {name:{width}}  {first}", *(f"  {'':{width}}  {line}" for line in rest)]
    return lines


def _name(spread: Spread) -> str:
    name = "copies" if spread.topic == "designs" else spread.header or spread.name
    return WORDS.title(spread) if spread.topic == "total" else name


def _counts(spread: Spread) -> Iterator[str]:
    for bar in bars_of(spread, _MOST_BARS + 4 * spread.reading.is_numeric):
        now, *before = (copies_in(tally.having(bar.values)) for tally in spread.tallies)
        count = WORDS.number(now)
        if spread.before and before[0] == now and not spread.before.unknown:
            continue
        if spread.before:
            count = WORDS("was", now=count, before="≥" * bool(spread.before.unknown) + WORDS.number(before[0]))
        yield f"{WORDS.label(spread, bar)} ×{count}"


def _chances(stats: ComponentStats) -> Iterator[str]:
    assert stats.odds
    for count in stats.odds.telling(_MOST_ODDS):
        chance = WORDS.percent(stats.odds.at_least[count])
        if stats.odds_before and stats.odds_before.at_least[count] != stats.odds.at_least[count]:
            chance = WORDS("was", now=chance, before=WORDS.percent(stats.odds_before.at_least[count]))
        yield f"{WORDS('at-least', count=count)}: {chance}"


def _filled(parts: Iterable[str], indent: int) -> list[str]:
    """As many to a line as fit the terminal."""
    room, lines = min(shutil.get_terminal_size((_WIDEST, 0)).columns, _WIDEST) - indent - 1, list[str]()
    for part in parts:
        if lines and len(lines[-1]) + 3 + len(part) <= room:
            lines[-1] += f"   {part}"
        else:
            lines.append(part)
    return lines
