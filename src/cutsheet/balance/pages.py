"""`stats.pdf`: each component's charts, in two columns."""

from collections.abc import Sequence

from cutsheet.balance.charts import ON_PAPER, WIDTH, ChartMaker
from cutsheet.balance.component import ComponentStats
from cutsheet.balance.earlier import EarlierGame
from cutsheet.balance.labels import Lettering
from cutsheet.balance.wording import StatsWording
from cutsheet.core.geometry import Rect, rectangle, scale, translate
from cutsheet.core.progress import paced
from cutsheet.core.scene import Group, Item, Page, Shape
from cutsheet.core.units import PT
from cutsheet.game.model import Game
from cutsheet.impose.paper import PAPERS
from cutsheet.render.pdf.writer import write_pdf

_PAPER = PAPERS["a4-letter"]
_MARGIN = 14.0
_BREADTH = _PAPER.width - 2 * _MARGIN
_FOOT = _PAPER.height - _MARGIN
_SPACE = 6.0  # between charts
_TALLEST = 205.0  # of a chart, so that it fits a page under a heading


def stats_pdf(
    game: Game, lettering: Lettering, components: Sequence[ComponentStats], earlier: EarlierGame | None
) -> bytes:
    words, pages = StatsWording(game.messages), _Pages(lettering)
    maker = ChartMaker(lettering, words)
    pages.start(game.title, 20)
    notes = [words("title"), *([words.since(earlier), words.gone(earlier)] if earlier else [])]
    pages.note(" · ".join(filter(None, notes)))
    for stats in sorted(components, key=lambda each: not (each.spreads or each.odds)):
        charts = [(chart, min(1.0, _TALLEST / chart.box.height)) for chart in paced(maker.charts(stats))]
        first = max((chart.box.height * size for chart, size in charts[:2]), default=0.0)
        pages.section(stats.title, words.facts(stats, earlier is not None), first)
        for chart, size in charts:
            pages.place(Group((chart.scene,), scale(size)), chart.box.height * size, stats.title)
    return write_pdf(pages.finished(), f"{game.title}: {words('title')}")


class _Pages:
    """Each chart goes in the column that is shorter so far."""

    def __init__(self, lettering: Lettering) -> None:
        self._lettering = lettering
        self._pages: list[list[Item]] = [[]]
        self._bookmarks: dict[int, str] = {}  # by page
        self._ends = [_MARGIN, _MARGIN]  # of the two columns

    def start(self, title: str, points: float) -> None:
        label = self._lettering.set(title, points * PT, ON_PAPER.ink, _BREADTH, bold=True)
        self._add_across(label.at(_MARGIN, max(self._ends)), label.height)

    def note(self, text: str) -> None:
        label = self._lettering.set(text, 9.5 * PT, ON_PAPER.soft, _BREADTH, lines=4)
        self._add_across(label.at(_MARGIN, max(self._ends)), label.height + 4)

    def section(self, title: str, facts: str, first: float) -> None:
        """It stays with its `first` charts, which are so high."""
        if max(self._ends) + 17 + first > _FOOT:
            self._turn()
        self._heading(title)
        self.note(facts)

    def place(self, scene: Group, height: float, section: str) -> None:
        if min(self._ends) + height > _FOOT:
            self._turn()
            self._heading(section)
            self._add_across([], 3)
        side = self._ends.index(min(self._ends))
        self._pages[-1].append(Group((scene,), translate(_MARGIN + side * (_BREADTH - WIDTH), self._ends[side])))
        self._ends[side] += height + _SPACE

    def finished(self) -> list[Page]:
        pages = ((Group(tuple(items)), self._bookmarks.get(at, "")) for at, items in enumerate(self._pages))
        return [Page(_PAPER.width, _PAPER.height, *page) for page in pages]

    def _heading(self, title: str) -> None:
        self._bookmarks.setdefault(len(self._pages) - 1, title)
        rule = Rect(_MARGIN, max(self._ends), _BREADTH, 0.25)
        self._add_across([Shape(rectangle(rule), ON_PAPER.before)], 2)
        self.start(title, 14)

    def _add_across(self, items: Sequence[Item], height: float) -> None:
        self._pages[-1] += items
        self._ends = [max(self._ends) + height] * 2

    def _turn(self) -> None:
        self._pages.append([])
        self._ends = [_MARGIN, _MARGIN]
