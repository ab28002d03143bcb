"""`cutsheet check`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cutsheet.cli import common

if TYPE_CHECKING:
    from cutsheet.jobs.check import Check


@click.command("check")
@common.games_argument
@click.option("--to", metavar="TARGET", help="Also run the preflight of this `export` target.")
@click.option("--playable", is_flag=True, help="Also solve the game's challenges on seeded random boards.")
@click.option("--strict", is_flag=True, help="Exit with 1 on warnings too.")
@click.option("--json", "as_json", is_flag=True, help="Print the findings as JSON.")
@common.only_option
@common.game_options
def command(games: tuple[str, ...], load: common.Loader, as_json: bool, strict: bool, **options: Any) -> None:
    """Report every problem in a game, and write nothing."""
    import json

    from cutsheet.diagnostics import GameError
    from cutsheet.game.locate import game_name
    from cutsheet.jobs.check import Check, check

    results: list[tuple[str, Check]] = []
    for game in common.chosen_games(games):
        try:
            loaded = load(game)
        except GameError as failure:
            results.append((game_name(Path(game)), Check(failure.problems)))
        else:
            results.append((loaded.name, check(loaded, **options)))
        if not as_json:
            _show(*results[-1], options["playable"])
    ok = all(not result.problems if strict else result.ok for _, result in results)
    if as_json:
        problems = [{"game": name, **problem.as_json()} for name, result in results for problem in result.problems]
        surveys = {name: result.survey.as_json() for name, result in results if result.survey}
        left_out = {name: dict(result.left_out) for name, result in results if result.left_out}
        click.echo(json.dumps({"ok": ok, "problems": problems, "playable": surveys, "left_out": left_out}, indent=2))
    if not ok:
        raise click.exceptions.Exit(1)


def _show(name: str, result: Check, playable: bool) -> None:
    from cutsheet.diagnostics import format_list, plural, printable

    common.show_problems(result.problems)
    for component, reason in result.left_out.items():
        click.echo(printable(f"Left out: {component}: {reason}"))
    if result.survey:
        click.echo(result.survey.table())
    elif playable and result.ok:
        click.echo(printable(f"{name} has no `playable` section, so there was nothing to solve."))
    severities = [severity for severity, *_ in {(p.severity, p.message, p.pos) for p in result.problems}]
    found = [plural(severities.count(kind), kind) for kind in ("error", "warning") if kind in severities]
    pieces = f"{plural(result.pieces, 'piece')}, " * result.ok
    click.echo(printable(f"{name}: {pieces}{format_list(found) or 'no problems'}"))
