"""The start of every job: load a game and lay out its pieces."""

from __future__ import annotations

import itertools
import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from pathlib import Path

from cutsheet.core.diagnostics import GameError, Pos, Report, error, quoted, suggest
from cutsheet.core.piece import Piece
from cutsheet.core.questions import questions_in
from cutsheet.definition.former_names import former_slug, numbered_apart
from cutsheet.game.kinds.kind import HOME, Component
from cutsheet.game.layout import GameLayout
from cutsheet.game.load import load_game
from cutsheet.game.locate import locate
from cutsheet.game.model import Game
from cutsheet.layout.face_cache import LayoutCache

GameLike = Game | str | os.PathLike[str]
Progress = Callable[[int, int], None]  # it is given the work done, and the total


class PartlyLoaded(GameError):
    """Loading found errors. `game` is as much as could be loaded, and its `warnings` hold those errors too."""

    game: Game


@dataclass(frozen=True)
class Prepared:
    """Call `report.raise_errors()` before writing anything."""

    game: Game
    layout: GameLayout
    components: list[Component]  # those asked for
    pieces: list[Piece]
    report: Report
    named: frozenset[str] = frozenset()  # those that were asked for by name, and so go whatever their `outputs`


def load(
    game: str | os.PathLike[str],
    *,
    overrides: Mapping[str, object] | None = None,
    language: str = "",
    allow: Sequence[str | os.PathLike[str]] = (),
) -> Game:
    """Read a game, given as a path or as the name of a workspace or bundled game.

    `overrides` replace values, as in `{"rules.hand": 6}`. `language` chooses translated columns. `allow` lists
    folders outside the workspace that the game may read. Raises `GameError` with every problem found.
    """
    report = Report()
    loaded = load_game(locate(game), report, overrides, language, [Path(folder) for folder in allow])
    warned = replace(loaded, warnings=report.problems)
    if report.failed:
        if not questions_in(report.problems):  # an answer may change every piece
            prepared = prepare(loaded)  # so that what is wrong in the rest is told in the same run
            check_the_rest(prepared)
            report.add(*prepared.report.problems)
        failure = PartlyLoaded(*report.problems)
        failure.game = warned
        raise failure
    return warned


def as_game(game: GameLike) -> Game:
    return game if isinstance(game, Game) else load(game)


def as_names(names: Sequence[str]) -> Sequence[str]:
    """One name may stand for a list of one."""
    return [names] if isinstance(names, str) else names


def components_called(names: Sequence[str], game: Game) -> list[str]:
    """The decks of a workbook or a folder answer also to the names that Cutsheet 0.2 gave them."""
    formers = dict(zip(numbered_apart(list(map(former_slug, game.components))), game.components, strict=True))
    return [name if name in game.components or name.isascii() else formers.get(name, name) for name in as_names(names)]


def in_language(game: Game, language: str) -> Game:
    """The game loaded again as it was before, but for its language."""
    return load(game.path, overrides=game.overrides, language=language, allow=game.workspace.allowed)


def prepare(
    game: GameLike,
    only: Sequence[str] = (),
    progress: Progress | None = None,
    cache: LayoutCache | None = None,
    output: str = "",
) -> Prepared:
    """Lay out every component, or `only` those named. Missing translations are named in those that are asked for, or
    else in those for the `output`, or for any."""
    only = components_called(only, game := as_game(game))
    for name in only:
        if name not in game.components:
            hint = suggest(name, game.components, "components")
            raise error(f"the game has no component {quoted(name)}", Pos(game.path), hint)
    report = Report()
    report.add(*game.warnings)
    layout = GameLayout(game, report, cache)
    components = [component for name, component in game.components.items() if name in only or not only]
    if progress:
        done, total = itertools.count(1), sum(len(component.rows) for component in components)
        layout.on_piece = lambda: progress(min(next(done), total), total)
    printed = [component for component in components if only or component.is_for(output)]
    with _naming_gaps(layout, printed):
        for component in printed:
            layout.pieces(component)
    pieces = [piece for component in components for piece in layout.pieces(component)]
    return Prepared(game, layout, components, pieces, report, frozenset(only))


def _naming_gaps(layout: GameLayout, components: Sequence[Component]) -> AbstractContextManager[None]:
    if not layout.game.is_translated:
        return nullcontext()
    from cutsheet.commands.translation import naming_gaps

    return naming_gaps(layout, components)


def check_has_home(game: Game) -> None:
    at_home = [component.is_for(HOME) for component in game.components.values() if component.copies]
    if at_home and not any(at_home):
        remedy = "add `home` to the `outputs` of a component"
        raise error("nothing in this game is printed at home", game.settings.pos("components"), remedy)


def check_the_rest(prepared: Prepared) -> None:
    """Report the problems in what is no piece: rulebooks, and the sections `setup`, `playable` and `release`."""
    for component in prepared.components:
        if component.kind.is_document:
            from cutsheet.documents.rulebook import read_rulebook

            read_rulebook(prepared.layout, component)
    if prepared.game.settings.setup:
        from cutsheet.game.setup.tabletop import set_table

        set_table(prepared.layout, prepared.components)
    if prepared.game.settings.playable:
        from cutsheet.game.playable.puzzle import read_puzzle

        read_puzzle(prepared.game, prepared.report)
    if prepared.game.settings.release:
        from cutsheet.exports.releases.settings import read_release

        read_release(prepared.game, prepared.report)
