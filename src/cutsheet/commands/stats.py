"""Count a game's columns, keywords and icons, and work out the odds of a draw."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import Any

from cutsheet.balance.component import ComponentStats, component_stats
from cutsheet.balance.earlier import EarlierGame, as_stored, at_revision, censuses_at, find_earlier
from cutsheet.balance.odds import MAX_HAND
from cutsheet.changes.baseline import Baseline
from cutsheet.changes.inputs import foreign_language
from cutsheet.changes.record import language_of
from cutsheet.changes.release_files import NotInLanguageError
from cutsheet.commands.prepare import GameLike, PartlyLoaded, as_game, components_called, in_language
from cutsheet.core.diagnostics import (
    GameError,
    OptionError,
    OwnWords,
    Pos,
    Problem,
    Report,
    error,
    format_list,
    quoted,
    suggest,
)
from cutsheet.core.output import publish
from cutsheet.game.counting.census import playing_pieces, take_census
from cutsheet.game.counting.columns import letters_in_costs
from cutsheet.game.counting.condition import Condition
from cutsheet.game.layout import GameLayout
from cutsheet.game.markings import MarkingFinder
from cutsheet.game.model import Game
from cutsheet.tables.parts import COLUMNS

PDF = "stats.pdf"


@dataclass(frozen=True)
class Stats:
    """A game's numbers. `as_json()` gives them all, as `stats --json` prints them. `pdf` is where the charts were
    written, if they were."""

    counted: Mapping[str, ComponentStats] = field(repr=False)
    earlier: EarlierGame | None = field(repr=False)
    pdf: Path | None
    warnings: tuple[Problem, ...]

    def at_least(self, component: str, matches: int) -> Fraction:
        """The exact chance of so many matches or more. Raises `GameError` if the component has no odds."""
        if component not in self.counted or (odds := self.counted[component].odds) is None:
            raise error(f"there are no odds for {quoted(component)}", remedy="give `where`, over columns that it has")
        return odds.at_least.get(matches, Fraction(matches < 1))

    def as_json(self) -> dict[str, Any]:
        content: dict[str, Any] = {"components": {name: each.as_json() for name, each in self.counted.items()}}
        if earlier := self.earlier:
            gone = {name: each.copies for name, each in earlier.censuses.items() if name in earlier.gone}
            content["since"] = {"kind": earlier.kind, "name": earlier.name, "gone": gone}
        return content


def stats(
    game: GameLike,
    since: str | os.PathLike[str] | None = None,
    *,
    only: Sequence[str] = (),
    hand: int | None = None,
    where: str | None = None,
    among: str | None = None,
    out: str | os.PathLike[str] | None = None,
    pdf: bool = True,
) -> Stats:
    """For each component, by copies: the spread of its columns, and its keywords and icons.

    `since` compares with `"print"`, a manifest, a release or a git revision. `where` is a condition, such as
    `"cost <= 2"`, and gives the odds of meeting it in a `hand` of so many, or in one draw. `among` is a condition
    that chooses the deck to draw from. With `out`, charts are written to `out/<game>/stats.pdf`, unless `pdf` is false.
    Raises `GameError` if the game cannot be loaded.
    """
    _check_draw(hand, where, among)
    game = despite_constraints(partial(as_game, game))
    names = components_called(only, game)
    folder = Path("build" if out is None else out, game.name)
    finder = MarkingFinder(GameLayout(game, Report()))
    chosen = _chosen(game, names)
    earlier = None if since is None else earlier_game(finder, os.fspath(since), folder, chosen)
    if earlier and names:
        earlier = earlier._replace(gone=())
    counted = count_components(finder, chosen, earlier)
    if where is not None:
        counted = with_odds(counted, game, where, hand or 1, among or "")
    written, warnings = None, [*game.warnings, *map(_as_warning, finder.problems.values())]
    warnings += (problem for each in counted.values() for problem in _lacking_icons(each, game))
    if out is not None and pdf:
        from cutsheet.balance.labels import Lettering
        from cutsheet.balance.pages import stats_pdf

        lettering = Lettering(finder.layout)
        [written] = publish(folder, "stats", [(PDF, stats_pdf(game, lettering, list(counted.values()), earlier))])
        warnings += lettering.warnings()
    return Stats(counted, earlier, written, tuple(warnings))


def can_count(problems: Iterable[Problem]) -> bool:
    """Whether a game that was loaded with these is whole. A constraint that fails is when its numbers are wanted."""
    return all(problem.severity != "error" or isinstance(problem, OwnWords) for problem in problems)


def despite_constraints(load: Callable[[], Game]) -> Game:
    """Those that fail become warnings."""
    try:
        return load()
    except PartlyLoaded as failure:
        if not can_count(problems := failure.game.warnings):
            raise
        return replace(failure.game, warnings=tuple(replace(each, severity="warning") for each in problems))


def earlier_game(finder: MarkingFinder, since: str, folder: Path, names: Sequence[str]) -> EarlierGame:
    """Of the components that the game still has, only those in `names` need be counted."""
    game = finder.layout.game
    try:
        found = find_earlier(game, since, folder)
    except NotInLanguageError as failure:  # the numbers are the same in any
        game = despite_constraints(partial(in_language, game, failure.languages[0]))
        found = find_earlier(game, since, folder)
    if not isinstance(found, Baseline):
        return at_revision(game, found, censuses_at(game, found))
    if not found.version and (language := language_of(found.inventory)) != foreign_language(game):
        with suppress(GameError):  # a language that the game no longer has
            game = despite_constraints(partial(in_language, game, language))
    if game is not finder.layout.game:
        finder = MarkingFinder(GameLayout(game, Report()))
    return as_stored(found, finder, names)


def count_components(
    finder: MarkingFinder, names: Sequence[str], earlier: EarlierGame | None
) -> dict[str, ComponentStats]:
    game, before = finder.layout.game, earlier.censuses if earlier else {}
    components = (game.components[name] for name in names)
    return {c.name: component_stats(c, take_census(c, finder), before.get(c.name), game.theme) for c in components}


def with_odds(
    counted: Mapping[str, ComponentStats], game: Game, where: str, hand: int, among: str
) -> dict[str, ComponentStats]:
    """A component that lacks one of the condition's columns has none. Raises GameError if all do."""
    columns = {name for each in counted.values() for row in each.now.rows for name in row.cells}
    odds, deck = Condition(where, game), Condition(among, game) if among.strip() else None
    asked = {name: each for each in (deck, odds) if each for name in sorted(each.columns)}
    for condition in filter(None, (deck, odds)):
        condition.require_among(columns)
    found = {name: each.with_odds(odds, hand, deck) for name, each in counted.items()}
    if not any(each.odds for each in found.values()):
        if deck and any(each.now.rows and not each.lacking for each in found.values()):
            raise error(f"nothing meets {quoted(deck.text)}, so there is no deck to draw from", remedy="change that")
        wanted = f"the columns {format_list(map(quoted, sorted(asked)))}" if asked else "rows"
        raise error(f"no one component has {wanted}", remedy="ask about the columns of one")
    return found


def _check_draw(hand: int | None, where: str | None, among: str | None) -> None:
    if hand is not None and (type(hand) is not int or not 1 <= hand <= MAX_HAND):
        raise OptionError(Problem(f"a hand cannot hold {quoted(hand)}", remedy=f"give --hand from 1 to {MAX_HAND:,}"))
    if (hand, where, among) != (None, None, None) and not (where or "").strip():
        raise OptionError(Problem("the odds need a condition", remedy='add one, such as --where "cost <= 2"'))


def _chosen(game: Game, only: Sequence[str]) -> list[str]:
    playing = playing_pieces(game)
    for name in only:
        if name not in playing:
            lack = f"{quoted(name)} has nothing to count" if name in game.components else None
            hint = suggest(name, playing, "components")
            raise error(lack or f"the game has no component {quoted(name)}", Pos(game.path), hint)
    return [name for name in playing if name in only or not only]


def _lacking_icons(stats: ComponentStats, game: Game) -> Iterator[Problem]:
    """Why a column of costs such as `2G` has no totals."""
    for spread in (each for each in stats.spreads if each.name in COLUMNS["cost"] and not each.reading.icons):
        letters = sorted(letters_in_costs(spread.now.cells) - game.theme.icons.keys())
        if letters and not any(spread.reading.unit):
            message = f"the costs in {quoted(spread.name)} of {stats.name} have no totals"
            remedy = f"to count each letter as 1, give the game `icons` called {format_list(map(quoted, letters))}"
            yield Problem(message, Pos(game.path), remedy, severity="warning")


def _as_warning(problem: Problem) -> Problem:
    message = f"{problem.message}, so keywords and icons there are not counted"
    return replace(problem, message=message, severity="warning")
