"""`cutsheet check`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from cutsheet.cli import common
from cutsheet.cli.typed import command_for
from cutsheet.core.diagnostics import GameError, Problem, format_list, plural, quoted
from cutsheet.core.questions import Question

if TYPE_CHECKING:
    from cutsheet.commands.check import Check

_MOST_SHRUNK = 20  # pieces that --shrunk lists


class _Checked(NamedTuple):
    game: str | Path  # as it was named
    name: str
    result: Check


@click.command("check")
@common.games_argument
@click.option("--to", metavar="TARGET", help="Check it for this `export` target, and not for printing at home.")
@click.option("--playable", is_flag=True, help="Also solve the game's challenges on seeded random boards.")
@click.option("--shrunk", is_flag=True, help="Also list the pieces whose text shrank most.")
@click.option("--strict", is_flag=True, help="Exit with 1 on warnings too.")
@click.option("--json", "as_json", is_flag=True, help="Print the findings as JSON.")
@common.printing_options(for_build=True)
@common.only_option
@common.game_options
def command(
    games: tuple[str, ...], load: common.Loader, as_json: bool, strict: bool, shrunk: bool, **options: Any
) -> None:
    """Report every problem in a game, and write nothing.

    That includes whatever would stop `build` or `release`. Give it the print options that you build with, such as
    --paper. Without any, it tries those of your last print and of the game's `release`, or else A4 and Letter.
    """
    from cutsheet.commands.check import Check, check
    from cutsheet.game.locate import game_name

    results: list[_Checked] = []
    for game in common.chosen_games(games):
        try:
            loaded = load(game)
        except GameError as failure:
            name, notes, result = game_name(Path(game)), [], Check(failure.problems)
        else:
            name, notes, result = loaded.name, [*loaded.notes], check(loaded, **options)
        results.append(_Checked(game, name, result))
        if not as_json:
            _show(results[-1], notes, options["playable"], shrunk)
    ok = all(not result.problems if strict else result.ok for *_, result in results)
    if as_json:
        _show_json(results, ok, shrunk)
    if not ok:
        raise click.exceptions.Exit(1)


def _show_json(results: list[_Checked], ok: bool, shrunk: bool) -> None:
    import json

    findings = {
        "ok": ok,
        "problems": [_as_json(problem, checked) for checked in results for problem in checked.result.problems],
        "playable": {name: result.survey.as_json() for _, name, result in results if result.survey},
        "left_out": {name: dict(result.left_out) for _, name, result in results if result.left_out},
    }
    if shrunk:
        findings["shrunk"] = [{"game": name, **vars(text)} for _, name, result in results for text in result.shrunk]
    click.echo(json.dumps(findings, indent=2))


def _as_json(problem: Problem, checked: _Checked) -> dict[str, object]:
    entry: dict[str, Any] = {"game": checked.name, **problem.as_json()}
    if isinstance(problem, Question):
        for listed, answer in zip(entry["answers"], problem.answers, strict=True):
            listed["command"] = command_for(answer, checked.game)
    return entry


def _show_shrunk(result: Check) -> None:
    shown = result.shrunk[:_MOST_SHRUNK]
    click.echo(f"Text shrank on {plural(len(result.shrunk), 'piece')}:" if shown else "No text shrank.")
    width = max((len(text.piece) for text in shown), default=0)
    for text in shown:
        sizes = f"{text.size:g}pt to {text.set_at:g}pt"
        common.say(f"  {text.piece:{width}}  {text.set_at / text.size:4.0%}  {sizes:16}  {quoted(text.text)}")
    if len(result.shrunk) > len(shown):
        click.echo(f"  and {len(result.shrunk) - len(shown):,} more, which --json lists")


def _show(checked: _Checked, notes: list[str], playable: bool, shrunk: bool) -> None:
    game, name, result = checked
    for note in notes:
        common.say(note)
    common.show_findings(result.problems, game)
    for component, reason in result.left_out.items():
        common.say(f"Left out: {component}: {reason}")
    if result.survey:
        click.echo(result.survey.table())
    elif playable and result.ok:
        common.say(f"{name} has no `playable` section, so there was nothing to solve.")
    if shrunk:
        _show_shrunk(result)
    distinct = {("question" if isinstance(p, Question) else p.severity, p.message, p.pos) for p in result.problems}
    kinds = [kind for kind, *_ in distinct]
    found = [plural(kinds.count(kind), kind) for kind in ("question", "error", "warning") if kind in kinds]
    pieces = f"{plural(result.pieces, 'piece')}, " if result.ok else ""
    common.say(f"{name}: {pieces}{format_list(found) or 'no problems'}")
