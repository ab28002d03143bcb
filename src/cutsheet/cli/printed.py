"""`cutsheet printed`"""

from pathlib import Path

import click

from cutsheet.cli import common
from cutsheet.core.diagnostics import GameError
from cutsheet.core.questions import questions_in


@click.command("printed")
@common.games_argument
@common.out_option
@common.game_options
def command(games: tuple[str, ...], out: Path, load: common.Loader) -> None:
    """Record that the last build is now on the table.

    `diff` and `build --changed` compare with this record. It is small: commit it with the game. With no GAME: every
    game here that has been built.
    """
    from cutsheet.changes.build_folder import last_build, other_game
    from cutsheet.changes.record import last_download
    from cutsheet.commands.prepare import GameLike
    from cutsheet.commands.printed import describe, mark_printed
    from cutsheet.game.locate import game_name, locate

    def is_built(game: Path) -> bool:
        folder = out / game_name(game)
        return bool(last_download(game) or (last_build(folder) and not other_game(folder, game)))

    def work(game: str | Path) -> None:
        questions = []
        try:
            loaded: GameLike = load(game)
        except GameError as failure:  # a mistake made since the build does not alter what was printed
            loaded, questions = game, questions_in(failure.problems)
            if questions and not is_built(locate(game)):
                raise
        done = mark_printed(loaded, out=out)
        common.show_problems(done.warnings)
        first, *rest = describe(done)
        name = "" if len(games) == 1 else f"{game_name(locate(game))}: "
        for line in (name + first, *rest):
            common.say(line)
        if questions:
            click.echo("The game was not compared with the table, as it has a question that `cutsheet build` asks:")
            click.echo(f"  {questions[0].heading}")
        elif not done.current:
            click.echo("The game as it is now differs from the table; `cutsheet diff` shows how.")

    chosen = common.games_at_hand(games, out, is_built)
    common.for_each_game(chosen, work)
    if not games and len(chosen) > 1:
        click.echo("You named no game, so this assumes that you printed the last build of each.")
