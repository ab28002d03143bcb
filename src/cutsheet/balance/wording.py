"""Stats in words, for the terminal, the PDF and the editor alike."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from cutsheet.balance.bars import Bar
from cutsheet.balance.component import ComponentStats
from cutsheet.balance.earlier import EarlierGame
from cutsheet.balance.odds import Odds
from cutsheet.balance.spread import Spread
from cutsheet.core.messages import Messages
from cutsheet.game.counting.census import copies_in

_MOST_CELLS = 4


def _some(cells: Sequence[str]) -> str:
    return ", ".join([*cells[:_MOST_CELLS], *["…"] * (len(cells) > _MOST_CELLS)])


class StatsWording:
    def __init__(self, messages: Messages) -> None:
        self._messages = messages

    def __call__(self, key: str, /, **values: object) -> str:
        return self._messages(f"stats.{key}", **values)

    def number(self, number: Fraction | int) -> str:
        """To two decimals, or to three figures if it is small."""
        if 0 < abs(float(number)) < 0.1:
            return self._with_mark(f"{float(number):.3g}")
        return self._messages.number(float(round(number, 2)))

    def percent(self, chance: Fraction) -> str:
        """It is 0% or 100% only if the chance is."""
        tenths = round(chance * 1000)
        sign = "" if chance in (0, 1) else {0: "<", 1000: ">"}.get(tenths, "")
        return sign + self("percent", number=min(max(tenths, 1), 999) / 10 if sign else tenths / 10)

    def since(self, earlier: EarlierGame) -> str:
        return self(f"since-{earlier.kind}", name=earlier.name)

    def gone(self, earlier: EarlierGame) -> str:
        return self("gone", names=self._messages.listed(earlier.gone)) if earlier.gone else ""

    def facts(self, stats: ComponentStats, is_compared: bool) -> str:
        """Such as `60 copies (was 58), 26 designs`."""
        now, before = stats.now, stats.before
        parts = [self._count("dice" if now.rolls else "copies", now.copies, before.copies if before else None)]
        if now.rolls:
            parts.append(self("faces", count=len(now.rows)))
        else:
            parts.append(self._count("designs", now.designs, stats.designs_before))
        parts += [self("unused", count=stats.unused)] if stats.unused else []
        return ", ".join([*parts, *([self("not-then")] if is_compared and not before and now.copies else [])])

    def title(self, spread: Spread) -> str:
        name = spread.header or spread.name.replace("_", " ")
        return name if spread.topic == "column" else self(f"title-{spread.topic}", name=name)

    def label(self, spread: Spread, bar: Bar) -> str:
        """A word may hold markup."""
        if bar.kind == "range":
            return self._with_mark(f"{bar.key}{' … ' if bar.key.startswith('-') else '–'}{bar.last}")
        if bar.kind in ("others", "blank"):
            return self(bar.kind, count=len(bar.values))
        if bar.kind == "number":
            return self._with_mark(bar.key)
        return spread.labels.get(bar.key, bar.key)

    def averages(self, spread: Spread) -> str:
        if (now := spread.now.averages) is None:
            return ""

        def amount(number: Fraction) -> str:
            return self.number(number).join(spread.reading.unit)

        mean, before = amount(now.mean), spread.before and spread.before.averages
        if before and amount(before.mean) != mean:
            mean = self("was", now=mean, before=amount(before.mean))
        rest = {name: amount(getattr(now, name)) for name in ("least", "median", "most")}
        return self("averages", mean=mean, **rest)

    def cautions(self, spread: Spread, rolls: bool) -> Iterator[str]:
        """Whatever its bars and its mean do not show."""
        if (averages := spread.now.averages) and (
            rest := sum(map(copies_in, spread.now.rows.values())) - averages.counted
        ):
            yield self("left-out", copies=self._copies(rest, rolls))
        if spread.respelled:
            read = [f"“{text}” = {self._with_mark(spread.reading.value(text))}" for text in spread.respelled]
            yield self("read-as", cells=_some(read))
        if alike := spread.lookalikes:
            yield self("capitals", cells=_some([f"“{text}”" for text in alike]))
        if spread.reading.separator:
            yield self("lists")
        if spread.is_gone or spread.old_name:
            yield self("column-gone" if spread.is_gone else "renamed", name=spread.old_name)
        if spread.is_new or spread.is_lost:
            yield self("new" if spread.is_new else "lost")
        elif spread.before and spread.before.unknown:
            yield self("partly", copies=self._copies(spread.before.unknown, rolls))

    def odds_title(self, odds: Odds) -> str:
        return (
            self("odds-roll", dice=self("dice", count=odds.hand)) if odds.rolls else self("odds-hand", hand=odds.hand)
        )

    def matching(self, odds: Odds, before: Odds | None) -> str:
        matches = self.number(odds.matches)
        if before and before.matches != odds.matches:
            matches = self("was", now=matches, before=before.matches)
        told = self("matching", where=odds.where, matches=matches, copies=self._copies(odds.copies, odds.rolls))
        return f"{told} ({odds.among})" if odds.among else told

    def odds_cautions(self, stats: ComponentStats) -> Iterator[str]:
        assert stats.odds
        if stats.odds.unclear:
            yield self("unclear", copies=self._copies(stats.odds.unclear, stats.odds.rolls))
        if stats.odds.near:
            yield self("near", cells=_some([f"“{text}”" for text in stats.odds.near]))
        if stats.odds.listing:
            yield self("listing", conditions=", ".join(stats.odds.listing))
        if stats.odds.drawn < stats.odds.hand:
            yield self("whole-deck")
        if stats.before and not stats.odds_before:
            yield self("lost")

    def _copies(self, count: int, rolls: bool) -> str:
        return self("faces" if rolls else "copies", count=count)

    def _count(self, key: str, now: int, before: int | None) -> str:
        words = self(key, count=now)
        return words if before in (None, now) else self("was", now=words, before=before)

    def _with_mark(self, number: str) -> str:
        return number.replace(".", self._messages("common.decimal-mark"))
