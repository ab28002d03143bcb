"""`cutsheet edit`."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import click

from cutsheet.cli.common import Loader, complete_game, game_options
from cutsheet.cli.preview import serve, server_options
from cutsheet.cli.printing import printing_options
from cutsheet.cli.pull import allow_host_option

if TYPE_CHECKING:
    from cutsheet.editor.server import PrintForm


@click.command("edit")
@click.argument("game", required=False, shell_complete=complete_game)
@server_options(8414)
@allow_host_option
@printing_options
@game_options
def command(
    game: str | None, port: int | None, no_open: bool, allow_hosts: tuple[str, ...], load: Loader, **printing: Any
) -> None:
    """Design and print the game in a browser. Each change is saved to the game's own files.

    With no GAME: every game in the workspace; in an empty folder, a choice of starters. Only this computer can reach
    the page, and only the address that is printed here can save.
    """
    from cutsheet.core.diagnostics import format_list
    from cutsheet.editor.server import EditorServer
    from cutsheet.game.locate import locate, workspace_games

    paths = [locate(game)] if game else list(workspace_games().values())
    server = EditorServer(paths, load, print_form(printing), port, allow_hosts)
    serve(server, f"Editing {format_list(server.sessions) or 'a new game'}", server.link, no_open, printing)


def print_form(given: Mapping[str, Any]) -> PrintForm:
    """The page offers the command's own print options, and starts from those that were `given` to it."""
    from cutsheet.changes.prints import KEPT
    from cutsheet.core.diagnostics import error
    from cutsheet.editor.server import PrintForm
    from cutsheet.impose.paper import PAPERS, default_paper

    parser = click.command()(printing_options(lambda: None))
    options = {option.name or "": option for option in parser.params if isinstance(option, click.Option)}
    defaults = parser.make_context("", []).params
    start = defaults | {name: value for name, value in given.items() if value is not None}

    def field(name: str, option: click.Option) -> dict[str, Any]:
        words = [word for word in (option.metavar or "").split("|") if word.islower()]  # and never a FILE
        choices = list(PAPERS) if name == "paper" else list(getattr(option.type, "choices", words))
        about, _, default = (option.help or "").partition("[default: ")
        value = f"{start[name]:g}mm" if isinstance(start[name], float) else start[name]
        value = ",".join(f"{mm:g}mm" for mm in value) if isinstance(value, tuple) else value
        facts = {"about": re.sub("--|`", "", about.strip()), "flag": option.is_flag, "kept": name in KEPT}
        facts["hint"] = default_paper().name if name == "paper" else default.rstrip("]")
        return {"name": name, "choices": choices, "value": "yes" if value is True else str(value or ""), **facts}

    fields = {name: field(name, option) for name, option in options.items()}

    def parse(chosen: Mapping[str, str]) -> dict[str, Any]:
        keywords = dict(start)
        for name, text in chosen.items():
            choices = fields[name]["choices"] if name in fields else ()
            if name in fields and text == fields[name]["value"]:
                continue
            if name not in fields or (text and choices and text not in choices):
                raise error(f"{name} cannot be {text!r}", remedy="reload the page")
            flag = options[name].opts[0]
            try:
                arguments = [flag if options[name].is_flag else f"{flag}={text}"] if text else []
                keywords[name] = parser.make_context("", arguments).params[name]
            except click.UsageError as failure:
                raise error(f"{name}: {failure.message}") from None
        return keywords

    return PrintForm(list(fields.values()), parse)
