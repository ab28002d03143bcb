"""One component's charts as the page shows them, and what a condition can ask of it."""

import json
import keyword
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Literal

from cutsheet.balance.bars import MOST_BARS
from cutsheet.balance.component import ComponentStats
from cutsheet.balance.spread import Spread
from cutsheet.balance.summary import WORDS
from cutsheet.changes.hashing import scene_hash
from cutsheet.core.grouping import group_by
from cutsheet.core.scene import Page
from cutsheet.definition.values import as_text
from cutsheet.editor.counting import Comparison
from cutsheet.editor.messages import Message
from cutsheet.editor.views.gallery import picture_key
from cutsheet.game.counting.census import CountedRow, copies_in
from cutsheet.tables.parts import COLUMNS
from cutsheet.text.markup import plain_words

if TYPE_CHECKING:
    from cutsheet.balance.charts import Chart

_EDGE = 1.0  # round a chart's picture, for letters that stand out of their line
_MOST_CHOICES = 10 * MOST_BARS
_OUR_NAMES = ("rules", "game", "components", "tables", "piece", "row", "true", "false", "none")


class BarView(Message):
    """`box` is in fractions of its chart's picture."""

    key: str
    label: str
    box: tuple[float, float, float, float]


class ChartView(Message):
    key: str
    title: str
    notes: list[str]
    picture: str
    aspect: float
    bars: list[BarView]


class ConditionValue(Message):
    label: str
    formula: str


class ConditionField(Message):
    """What a condition can ask about. A `list` has several of its `values`, and a `word` is one of them."""

    label: str
    formula: str
    sort: Literal["number", "word", "list"]
    values: list[ConditionValue]


class CountedComponent(Message):
    name: str
    title: str
    copies: int


class PickedRow(Message):
    id: str
    name: str
    count: int


class PickedBar(Message):
    """`rows` are the first of the `designs` that the bar counts."""

    title: str
    copies: int
    designs: int
    rows: list[PickedRow]


class StatsView(Message):
    """With an `obstacle`, nothing else is known. `since_problem` and `odds_problem` say why those were left out."""

    obstacle: str = ""
    components: list[CountedComponent] = []
    component: str = ""
    rolls: bool = False
    facts: list[str] = []
    charts: list[ChartView] = []
    picked: PickedBar | None = None
    fields: list[ConditionField] = []
    comparisons: list[Comparison] = []
    since_problem: str = ""
    odds_problem: str = ""


def chart_view(chart: "Chart", keep_picture: Callable[[str, Page], None]) -> ChartView:
    frame = chart.box.grown(_EDGE)
    page = Page.showing(chart.scene, frame)
    key = picture_key(scene_hash(chart.scene), frame)
    keep_picture(key, page)
    bars = []
    for bar, band in zip(chart.bars, chart.bands, strict=True):
        *before, now = bar.ends
        label = f"{bar.words}: {now}" + "".join(f", was {each}" for each in before)
        left, top = (band.x - frame.x) / frame.width, (band.y - frame.y) / frame.height
        bars.append(BarView(bar.key, label, (left, top, band.width / frame.width, band.height / frame.height)))
    return ChartView(chart.key, chart.title, list(chart.notes), key, frame.width / frame.height, bars)


def picked_bar(charts: Sequence["Chart"], chart_key: str, bar_key: str, most: int) -> PickedBar | None:
    for chart in (each for each in charts if each.key == chart_key):
        for bar in (each for each in chart.bars if each.key == bar_key):
            title = chart.notes[0].rpartition(":")[0] if chart.key == "odds" else f"{chart.title}: {bar.words}"
            by_id = group_by(bar.rows, lambda row: row.id)  # a die may have one face several times
            rows = [PickedRow(own[0].id, _name_of(own[0]), copies_in(own)) for own in list(by_id.values())[:most]]
            return PickedBar(title, copies_in(bar.rows), len(by_id), rows)
    return None


def _name_of(row: CountedRow) -> str:
    names = (plain_words(as_text(row.cells.get(column))).strip() for column in COLUMNS["name"])
    return next(filter(None, names), row.id)


def condition_fields(stats: ComponentStats) -> Iterator[ConditionField]:
    for spread in stats.spreads:
        if spread.is_gone or (spread.reading.icons and not spread.reading.as_total):  # a cost goes by its total
            continue
        words = () if spread.reading.is_numeric else spread.in_order(spread.now.rows)[:_MOST_CHOICES]
        values = [_value(spread, word) for word in words]
        if spread.topic == "designs":
            yield ConditionField("design", "piece.id", "word", values)
        elif spread.topic in ("keywords", "icons") and values:
            yield ConditionField(f"{spread.topic} in print", f"piece.{spread.topic}", "list", values)
        elif spread.topic in ("column", "total"):
            name, reading = spread.name, spread.reading
            is_plain = name.isidentifier() and not keyword.iskeyword(name) and name not in _OUR_NAMES
            formula, label = name if is_plain else f"row[{_quoted(name)}]", WORDS.title(spread)
            if reading.is_numeric:
                median = spread.now.averages.median if spread.now.averages else 0
                usual = as_text(float(median)) + "%" * reading.is_percent
                yield ConditionField(label, formula, "number", [ConditionValue("", usual)])
            elif reading.separator:
                yield ConditionField(label, formula, "list", [each for each in values if each.formula != "''"])
            else:
                yield ConditionField(label, formula, "word", values)


def _value(spread: Spread, value: str) -> ConditionValue:
    truth = {"yes": "true", "no": "false"}.get(value) if spread.topic == "column" else None
    label = spread.labels.get(value, value)
    written = label if spread.topic == "keywords" else value  # the formula is the caption of the odds
    return ConditionValue(label or "blank", truth if truth and not spread.reading.separator else _quoted(written))


def _quoted(text: str) -> str:
    """As an expression writes it. A plain `$` would start a reference."""
    escaped = json.dumps(text, ensure_ascii=False)[1:-1].replace("'", "\\'").replace("$", "\\x24")
    return f"'{escaped}'"
