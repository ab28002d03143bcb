"""`cutsheet preview`."""

from __future__ import annotations

from typing import Any

import click

from cutsheet.cli.common import Loader, chosen_games, complete_game, game_options
from cutsheet.cli.printing import printing_options


@click.command("preview")
@click.argument("game", required=False, shell_complete=complete_game)
@click.option("--port", type=click.IntRange(0, 65535), help="0 takes any free one.  [default: 8413, if it is free]")
@click.option("--no-open", is_flag=True, help="Do not open a browser.")
@printing_options
@game_options
def command(game: str | None, port: int | None, no_open: bool, load: Loader, **printing: Any) -> None:
    """Show the game in a browser, updated at every save.

    With no GAME: every game in the workspace, else the bundled ones. Only this computer can reach the page.
    """
    import threading
    import webbrowser
    from contextlib import suppress

    from cutsheet.diagnostics import format_list, printable
    from cutsheet.game.locate import locate
    from cutsheet.jobs.sheets import print_options
    from cutsheet.preview.live import LiveGame
    from cutsheet.preview.server import PreviewServer

    print_options(**{key: value for key, value in printing.items() if key != "ink"})  # no save would mend these
    games = [LiveGame(locate(name), load, printing) for name in chosen_games([game] if game else [])]
    with PreviewServer(games, port) as server, suppress(KeyboardInterrupt):
        click.echo(
            printable(f"Previewing {format_list(live.name for live in games)} at {server.url} (Ctrl-C stops it)")
        )
        if not no_open:  # in a thread, since a browser in the terminal does not return until it is closed
            threading.Thread(target=webbrowser.open, args=(server.url,), daemon=True).start()
        server.serve_forever()
