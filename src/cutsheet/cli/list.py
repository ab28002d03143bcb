"""`cutsheet list`."""

from pathlib import Path

import click

from cutsheet.cli import common


@click.command("list")
@common.games_argument
@common.game_options
def command(games: tuple[str, ...], load: common.Loader) -> None:
    """List the games here and their components."""
    from cutsheet.game.locate import bundled_games, workspace_games

    def work(game: str | Path) -> None:
        loaded = load(game)
        common.say(f"{loaded.name}: {loaded.title}")
        width = max(map(len, loaded.components))
        for name, component in loaded.components.items():
            common.say(f"  {name:{width}}  {component.kind.name:8} {component.copies:4}")

    common.for_each_game(games, work)
    here = workspace_games()
    if here and not games and (others := [name for name in bundled_games() if name not in here]):
        click.echo(f"Bundled: {', '.join(others)}")
