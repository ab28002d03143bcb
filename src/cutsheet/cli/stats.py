"""`cutsheet stats`"""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cutsheet.cli import common
from cutsheet.core.diagnostics import format_list, printable, short_path

if TYPE_CHECKING:
    from cutsheet.commands.stats import Stats


@click.command("stats")
@common.games_argument
@click.option("--since", metavar="print|MANIFEST|RELEASE|GIT-REV", help="Show what has moved since this.")
@click.option("--where", metavar="CONDITION", help='Give the odds of drawing such cards, as in "cost <= 2".')
@click.option("--among", metavar="CONDITION", help='Draw only from such cards, as in "level == 1".')
@click.option("--hand", type=int, metavar="N", help="The cards that are drawn, or dice rolled.  [default: 1]")
@click.option("--json", "as_json", is_flag=True, help="Print JSON for scripts, and write no PDF.")
@common.only_option
@common.out_option
@common.game_options
def command(games: tuple[str, ...], load: common.Loader, as_json: bool, **options: Any) -> None:
    """Count costs, types, keywords and icons, and give the odds of a draw.

    Everything is counted by copies. Also writes the charts to stats.pdf.
    """
    import json

    from cutsheet.commands.stats import despite_constraints, stats

    chosen = common.distinct_games(games)
    if as_json and len(chosen) > 1:
        raise click.UsageError("--json tells of one game: name it.")

    def work(game: str | Path) -> None:
        loaded = despite_constraints(lambda: load(game))
        found = stats(loaded, pdf=not as_json, **options)
        common.show_problems(found.warnings)
        if as_json:
            click.echo(json.dumps(found.as_json(), indent=2))
            return
        if len(games) != 1:
            click.secho(printable(loaded.title), bold=True)
        _show(found, has_odds=options["where"] is not None)

    common.for_each_game(chosen, work, asking=None if as_json else load)


def _show(found: Stats, has_odds: bool) -> None:
    from cutsheet.balance.summary import WORDS, summary_lines

    if found.earlier:
        common.say(f"{WORDS.since(found.earlier)}. {WORDS.gone(found.earlier)}".strip())
    for each in found.counted.values():
        if each.odds or not has_odds:
            heading, *lines = summary_lines(each, found.earlier is not None)
            click.secho(printable(heading), bold=True)
            for line in lines:
                common.say(line)
    if lacking := [each for each in found.counted.values() if each.lacking]:
        columns = format_list(sorted({name for each in lacking for name in each.lacking}), "or")
        common.say(f"No odds, for want of the column {columns}: {format_list(each.name for each in lacking)}.")
    if not any(spread.topic != "designs" for each in found.counted.values() for spread in each.spreads):
        click.echo("There are no columns to count. A spreadsheet can give each piece a cost, a type and the like.")
    if found.pdf:
        common.say(f"Charts: {short_path(found.pdf)}")
