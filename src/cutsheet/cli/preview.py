"""`cutsheet preview`."""

from __future__ import annotations

import threading
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import click

from cutsheet.cli import common
from cutsheet.core.diagnostics import format_list
from cutsheet.impose.options import PrintOptions

if TYPE_CHECKING:
    from cutsheet.editor.preview.server import PreviewServer


def server_options(usual_port: int) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    about = f"0 takes any free one.  [default: {usual_port}, if it is free]"
    port = click.option("--port", type=click.IntRange(0, 65535), help=about)
    return lambda function: port(click.option("--no-open", is_flag=True, help="Do not open a browser.")(function))


@click.command("preview")
@click.argument("game", required=False, shell_complete=common.complete_game)
@server_options(8413)
@common.printing_options()
@common.game_options
def command(game: str | None, port: int | None, no_open: bool, load: common.Loader, **printing: Any) -> None:
    """Show the game in a browser, updated at every save.

    With no GAME: every game in the workspace, else the bundled ones. Only this computer can reach the page.
    """
    from cutsheet.editor.preview.live import LiveGame
    from cutsheet.editor.preview.server import PreviewServer
    from cutsheet.game.locate import locate

    PrintOptions(**printing)  # a wrong one is told now, as no save would mend it
    games = [LiveGame(locate(name), load, printing) for name in common.chosen_games([game] if game else [])]
    server = PreviewServer(games, port)
    serve(server, f"Previewing {format_list(live.name for live in games)}", server.url, no_open)


def serve(server: PreviewServer, doing: str, link: str, no_open: bool) -> None:
    """Runs it until Ctrl-C."""
    import webbrowser

    with server, suppress(KeyboardInterrupt):
        common.say(f"{doing} at {link} (Ctrl-C stops it)")
        if not no_open:  # in a thread, since a browser in the terminal does not return until it is closed
            threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
        server.serve_forever()
