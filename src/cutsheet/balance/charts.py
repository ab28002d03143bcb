"""A spread, or the odds, as a panel with a title, bars and notes. The PDF and the editor show the same ones."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cutsheet.balance.bars import Bar, bars_of
from cutsheet.balance.component import ComponentStats
from cutsheet.balance.labels import Lettering, SetLabel
from cutsheet.balance.plotting import GAP, Series, bar_width, plot
from cutsheet.balance.spread import Spread
from cutsheet.balance.wording import StatsWording
from cutsheet.core.geometry import Rect, rectangle
from cutsheet.core.scene import Color, Group, Item, Shape
from cutsheet.core.units import PT
from cutsheet.game.counting.census import CountedRow, copies_in
from cutsheet.text.styled import Icon, Span

WIDTH = 86.0

_TITLE, _TEXT, _SMALL = 11 * PT, 8.5 * PT, 7.5 * PT
_UPRIGHT_HEIGHT = 27.0
_WIDEST_NAME = 40.0
_LEVEL_BAND = 4.4, 7.0  # of a bar alone, and of one with the earlier one beside it
_MOST_ODDS = 10


class ChartColors(NamedTuple):
    ink: Color
    soft: Color
    bar: Color
    aside: Color  # of bars that are no value of the column's own sort: blank, mixed and the others
    before: Color


def _colors(*codes: int) -> ChartColors:
    return ChartColors(*(Color(*(channel / 255 for channel in code.to_bytes(3))) for code in codes))


ON_PAPER = _colors(0x22262B, 0x5C636B, 0x0B6E8A, 0xC9822B, 0xB9BEC4)
ON_DARK = _colors(0xE9E7E2, 0xA6ACB4, 0x6CC7E0, 0xE0A458, 0x626A74)


class ChartBar(NamedTuple):
    """`words` say what `name` shows, and `ends` what `values` do: of the earlier version if any, and then of this."""

    key: str
    words: str
    name: Sequence[Span]
    values: Sequence[float]
    ends: Sequence[str]
    rows: Sequence[CountedRow]
    is_aside: bool = False


class Chart(NamedTuple):
    """Each of its `bars` has one of the `bands`, which takes in its labels."""

    key: str
    title: str
    notes: Sequence[str]
    scene: Group
    box: Rect
    bars: Sequence[ChartBar]
    bands: Sequence[Rect]


class _Plot(NamedTuple):
    scene: Group
    bottom: float
    bands: Sequence[Rect]


class ChartMaker:
    def __init__(self, lettering: Lettering, words: StatsWording, colors: ChartColors = ON_PAPER) -> None:
        self._lettering, self._words, self._colors = lettering, words, colors

    def charts(self, stats: ComponentStats) -> Iterator[Chart]:
        if stats.odds:
            yield self._odds(stats)
        for spread in stats.spreads:
            bars = [self._bar(spread, bar) for bar in bars_of(spread)]
            notes = [self._words.averages(spread), *self._words.cautions(spread, stats.now.rolls)]
            most = max(value for bar in bars for value in bar.values)
            key, is_curve = f"{spread.topic} {spread.name}", spread.reading.is_numeric
            yield self._chart(key, self._words.title(spread), notes, bars, most, is_curve)

    def _bar(self, spread: Spread, bar: Bar) -> ChartBar:
        words, rows = self._words.label(spread, bar), spread.now.having(bar.values)
        name = [Span(words)]
        if bar.kind == "word" and spread.topic == "column":
            name = self._lettering.cell(words, self._colors.ink)
        elif bar.kind == "word" and spread.topic == "icons":
            picture = self._lettering.icon(Icon(bar.key), self._colors.ink)
            name = [Span(f"{words} "), picture] if picture.icon else name
            name = name[1:] if picture.icon and not any(map(str.isalnum, words)) else name  # its name is the sign
        tallies = spread.tallies[::-1]
        values = [copies_in(tally.having(bar.values)) for tally in tallies]
        ends = ["≥" * bool(tally.unknown) + self._words.number(n) for tally, n in zip(tallies, values, strict=True)]
        is_aside = bar.kind in ("blank", "others") or (bar.kind == "word" and spread.reading.is_numeric)
        return ChartBar(f"{bar.kind} {bar.key}", words, name, values, ends, rows, is_aside)

    def _odds(self, stats: ComponentStats) -> Chart:
        assert stats.odds
        odds, words, bars = stats.odds, self._words, []
        for count in odds.telling(_MOST_ODDS):
            chances = [each.at_least[count] for each in (stats.odds_before, odds) if each]
            name, values, ends = words("at-least", count=count), map(float, chances), map(words.percent, chances)
            bars.append(ChartBar(str(count), name, [Span(name)], list(values), list(ends), odds.matching))
        notes = [words.matching(odds, stats.odds_before), *words.odds_cautions(stats)]
        return self._chart("odds", words.odds_title(odds), notes, bars, 1, False)

    def _chart(
        self, key: str, title: str, notes: Sequence[str], bars: Sequence[ChartBar], most: float, is_curve: bool
    ) -> Chart:
        """The first note stands under the title, and the others under the bars."""
        colors, set_text, title = self._colors, self._lettering.set, title[:1].upper() + title[1:]
        items, left = self._legend() if len(bars[0].values) > 1 else ([], WIDTH)
        heading = set_text(title, _TITLE, colors.ink, left - 2, lines=2, bold=True)
        items += heading.at(0, 0)
        y = self._add_notes(items, notes[:1], heading.height, _TEXT) + 1.5
        drawn = (is_curve and self._upright(bars, most, y)) or self._level(bars, most, y)
        items.append(drawn.scene)
        bottom = self._add_notes(items, notes[1:], drawn.bottom + 1, _SMALL)
        return Chart(
            key, title, list(filter(None, notes)), Group(tuple(items)), Rect(0, 0, WIDTH, bottom), bars, drawn.bands
        )

    def _add_notes(self, items: list[Item], notes: Sequence[str], y: float, size: float) -> float:
        for note in filter(None, notes):
            label = self._lettering.set(note, size, self._colors.soft, WIDTH, lines=4)
            items += label.at(0, y)
            y += label.height
        return y

    def _legend(self) -> tuple[list[Item], float]:
        """It ends at the right of the title's line. The number is where it starts."""
        items, x = list[Item](), WIDTH
        for word, color in (("now", self._colors.bar), ("before", self._colors.before)):
            label = self._lettering.set(self._words(word), _SMALL, self._colors.soft, WIDTH)
            x -= label.width
            items += [*label.at(x, 0.9), Shape(rectangle(Rect(x - 3, 1.4, 2.2, 2.2)), color)]
            x -= 5
        return items, x

    def _upright(self, bars: Sequence[ChartBar], most: float, top: float) -> _Plot | None:
        """None if its labels would run into one another."""
        band, names, series = WIDTH / len(bars), self._names(bars, WIDTH, 1), self._series(bars)
        widest_end = max(label.width for each in series for label in each.labels)
        room = (band if len(series) == 1 else bar_width(band, len(series))) - 0.6
        if max(name.width for name in names) > band - 0.6 or widest_end > room:
            return None
        area = Rect(0, top + _SMALL * 1.2 + GAP / 2, WIDTH, _UPRIGHT_HEIGHT)
        bottom = area.bottom + GAP + max(name.height for name in names)
        bands = [Rect(at * band, top, band, bottom - top) for at in range(len(bars))]
        return _Plot(plot(names, series, most, area, True, self._colors.soft), bottom, bands)

    def _level(self, bars: Sequence[ChartBar], most: float, top: float) -> _Plot:
        names, series = self._names(bars, _WIDEST_NAME, 2), self._series(bars)
        left = max(name.width for name in names) + GAP
        right = max(label.width for each in series for label in each.labels) + GAP
        band = max(_LEVEL_BAND[len(series) - 1], max(name.height for name in names) + 0.3)
        area = Rect(left, top, WIDTH - left - right, band * len(bars))
        bands = [Rect(0, top + at * band, WIDTH, band) for at in range(len(bars))]
        return _Plot(plot(names, series, most, area, False, self._colors.soft), area.bottom, bands)

    def _names(self, bars: Sequence[ChartBar], width: float, lines: int) -> list[SetLabel]:
        return [self._lettering.set(bar.name, _TEXT, self._colors.ink, width, lines) for bar in bars]

    def _series(self, bars: Sequence[ChartBar]) -> list[Series]:
        colors = self._colors

        def series(at: int, ink: Color, fills: Sequence[Color]) -> Series:
            labels = [self._lettering.set(bar.ends[at], _SMALL, ink, WIDTH) for bar in bars]
            return Series([bar.values[at] for bar in bars], labels, fills)

        now = series(-1, colors.ink, [colors.aside if bar.is_aside else colors.bar for bar in bars])
        return [series(0, colors.soft, [colors.before] * len(bars)), now] if len(bars[0].values) > 1 else [now]
