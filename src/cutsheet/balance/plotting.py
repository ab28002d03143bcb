"""Bar charts, drawn by reportlab's graphics. This is the only module that imports it.

reportlab cannot shape text, fall back on another font or embed a CFF font. So its charts are given a number in place
of each label. Its drawing is then taken apart into its shapes, and our own label is set wherever a number stands.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from reportlab.graphics import shapes
from reportlab.graphics.charts.barcharts import HorizontalBarChart, VerticalBarChart
from reportlab.lib import colors

from cutsheet.balance.labels import SetLabel
from cutsheet.core.geometry import Matrix, Rect, polyline, rectangle, transformed
from cutsheet.core.scene import Color, Group, Item, Shape, Stroke

GAP = 1.0  # between a label and what it names

_WIDEST_BAR = 9.0
_BAR_SHARE = 0.74, 0.42  # of its band: alone, and as one of two
_TYPE = 1.0  # the size that reportlab takes a label to have
_MIDDLE = 0.4 * _TYPE  # above the baseline of one that it has centred


class Series(NamedTuple):
    """A `value`, a `label` for its end and a colour, for each bar."""

    values: Sequence[float]
    labels: Sequence[SetLabel]
    colors: Sequence[Color]


def bar_width(band: float, series: int) -> float:
    return min(band * _BAR_SHARE[series - 1], _WIDEST_BAR)


def plot(
    names: Sequence[SetLabel], series: Sequence[Series], most: float, area: Rect, upright: bool, axis: Color
) -> Group:
    """Bars that start at the foot or the left of the area, and fill it at the value `most`. Labels lie outside it."""
    labels = [*names, *(label for each in series for label in each.labels)]
    chart = VerticalBarChart() if upright else HorizontalBarChart()
    chart.x, chart.y, chart.width, chart.height = 0, 0, area.width, area.height
    chart.valueAxis.valueMin, chart.valueAxis.valueMax, chart.valueAxis.visible = 0, most, False

    # A level chart runs upwards, so its bars are given last first.
    order = 1 if upright else -1
    rows = list(enumerate(series, 1))[::order]
    places = range(len(names))[::order]
    chart.data = [[each.values[at] for at in places] for _, each in rows]
    chart.barLabelArray = [[str(number * len(names) + at) for at in places] for number, _ in rows]
    chart.categoryAxis.categoryNames = list(map(str, places))
    chart.bars.strokeColor = None
    for row, (_, each) in enumerate(rows):
        for column, at in enumerate(places):
            chart.bars[row, column].fillColor = colors.Color(*each.colors[at])

    band = (area.width if upright else area.height) / len(names)
    chart.barWidth = bar_width(band, len(series))
    chart.barSpacing, chart.groupSpacing = 0, band - chart.barWidth * len(series)
    _style_labels(chart, upright)
    line = chart.categoryAxis
    line.strokeColor, line.strokeWidth, line.visibleTicks = colors.Color(*axis), 0.2, False

    drawing = shapes.Drawing(area.width, area.height)
    drawing.add(chart)
    return Group(tuple(_items(drawing, Matrix(1, 0, 0, -1, area.x, area.bottom), labels, area.bottom)))


def _style_labels(chart: Any, upright: bool) -> None:
    names, ends = chart.categoryAxis.labels, chart.barLabels
    chart.barLabelFormat = "values"  # those of `barLabelArray`
    names.fontSize = ends.fontSize = _TYPE
    if upright:
        names.boxAnchor, names.textAnchor, names.dx, names.dy = "c", "middle", 0, -GAP
        ends.boxAnchor, ends.textAnchor, ends.dy = "c", "middle", GAP / 2
    else:
        names.boxAnchor, names.textAnchor, names.dx, names.dy = "e", "end", -GAP, 0
        ends.boxAnchor, ends.textAnchor, ends.dx = "w", "start", GAP


def _items(node: Any, place: Matrix, labels: Sequence[SetLabel], foot: float) -> Iterator[Item]:
    """A reportlab node as part of a scene."""
    if isinstance(node, shapes.UserNode):
        yield from _items(node.provideNode(), place, labels, foot)
    elif isinstance(node, shapes.Group):
        for child in node.getContents():
            yield from _items(child, Matrix(*node.transform).then(place), labels, foot)
    elif isinstance(node, shapes.Rect):
        box = rectangle(Rect(node.x, node.y, node.width, node.height))
        yield Shape(transformed(box, place), Color(*node.fillColor.rgba()))
    elif isinstance(node, shapes.Line):
        path = transformed(polyline([(node.x1, node.y1), (node.x2, node.y2)]), place)
        yield Shape(path, None, Stroke(Color(*node.strokeColor.rgba()), node.strokeWidth))
    elif isinstance(node, shapes.String):
        label, (x, y) = labels[int(node.text)], place.apply((node.x, node.y + _MIDDLE))
        above = 0.5 if node.textAnchor != "middle" else 0.0 if y > foot else 1.0  # its share that lies above that point
        yield from label.at(x, y - above * label.height, node.textAnchor)
