"""The Stats view. Its charts are imported when it first asks, since reportlab is slow to import."""

from typing import Annotated

import msgspec
from starlette.responses import Response

from cutsheet.balance.labels import Lettering
from cutsheet.balance.odds import MAX_HAND
from cutsheet.balance.wording import StatsWording
from cutsheet.commands.stats import PDF, count_components, with_odds
from cutsheet.core.diagnostics import GameError
from cutsheet.core.messages import ENGLISH
from cutsheet.editor.calls.registry import Caller, attachment, call, file
from cutsheet.editor.counting import comparisons
from cutsheet.editor.engine import ENGINE
from cutsheet.editor.messages import Message
from cutsheet.editor.session import Session
from cutsheet.editor.views.problems import problem_views
from cutsheet.editor.views.stats import CountedComponent, StatsView, chart_view, condition_fields, picked_bar
from cutsheet.game.counting.census import playing_pieces

_WORDS = StatsWording(ENGLISH)


class StatsQuestion(Message):
    """As the options of `cutsheet stats`. Without `where` there are no odds."""

    since: str = ""
    where: str = ""
    among: str = ""
    hand: Annotated[int, msgspec.Meta(ge=1, le=MAX_HAND)] = 1


class StatsLook(StatsQuestion):
    """`chart` and `bar` are the keys of a bar whose first rows, up to `most`, are wanted."""

    component: str = ""
    dark: bool = False
    chart: str = ""
    bar: str = ""
    most: Annotated[int, msgspec.Meta(ge=0)] = 0


@call("reads")
def stats(caller: Caller, look: StatsLook) -> StatsView:
    with ENGINE.short_turn():
        try:
            return _view(caller.session, look)
        except GameError as failure:
            return StatsView(obstacle=_told(failure))


@file
def stats_file(caller: Caller, asked: StatsQuestion) -> Response:
    from cutsheet.balance.pages import stats_pdf

    counting = caller.session.counting
    with ENGINE.short_turn():
        finder = counting.finder(caller.session.draft())
        game = finder.layout.game
        names = list(playing_pieces(game))
        earlier = counting.earlier(finder, asked.since, names)
        counted = count_components(finder, names, earlier)
        if asked.where.strip():
            counted = with_odds(counted, game, asked.where, asked.hand, asked.among)
        return attachment(PDF, stats_pdf(finder.layout.game, Lettering(finder.layout), list(counted.values()), earlier))


def _view(session: Session, look: StatsLook) -> StatsView:
    from cutsheet.balance.charts import ON_DARK, ON_PAPER, ChartMaker

    draft = session.draft()
    finder = session.counting.finder(draft)
    game = finder.layout.game
    if not (playing := playing_pieces(game)):
        return StatsView()
    name = look.component if look.component in playing else max(playing, key=lambda each: len(playing[each].rows))
    view = StatsView(component=name, rolls=playing[name].kind.rolls, comparisons=comparisons(game))
    view.components = [CountedComponent(each.name, each.title, each.copies) for each in playing.values()]
    try:
        counted, earlier = session.counting.component(draft, name, look.since)
    except GameError as failure:
        view.since_problem = _told(failure)
        counted, earlier = session.counting.component(draft, name, "")
    try:
        if look.where.strip():
            counted = with_odds({name: counted}, game, look.where, look.hand, look.among)[name]
    except GameError as failure:
        view.odds_problem = _told(failure)

    facts = [_WORDS.facts(counted, earlier is not None), _WORDS.gone(earlier) if earlier else ""]
    facts += ["A mistake in its design may hide some keywords and icons."] * (name in finder.problems)
    lettering = Lettering(finder.layout)
    charts = list(ChartMaker(lettering, _WORDS, ON_DARK if look.dark else ON_PAPER).charts(counted))
    facts += (_told(GameError(problem)) for problem in lettering.warnings())
    view.facts, view.fields = list(filter(None, facts)), list(condition_fields(counted))
    view.charts = [chart_view(chart, session.keep_picture) for chart in charts]
    view.picked = picked_bar(charts, look.chart, look.bar, look.most)
    return view


def _told(failure: GameError) -> str:
    first = problem_views(failure.problems[:1])[0]
    parts = (part.rstrip(".") for part in (first.message, first.remedy) if part)
    return " ".join(part[0].upper() + part[1:] + "." * (not part.endswith("?")) for part in parts)
