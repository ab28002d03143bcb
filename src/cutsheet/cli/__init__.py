"""The `cutsheet` command. Each subcommand is a module here with a click command called `command`."""

import importlib
import io
import sys
from typing import Any

import click

from cutsheet.cli import common
from cutsheet.cli.typed import TYPED
from cutsheet.core.diagnostics import GameError, OptionError, Problem
from cutsheet.core.shell import VERBATIM
from cutsheet.core.version import __version__

COMMANDS = (
    "new",
    "pull",
    "list",
    "check",
    "build",
    "preview",
    "edit",
    "calibrate",
    "printed",
    "diff",
    "stats",
    "export",
    "release",
    "schema",
    "completion",
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*COMMANDS]  # here `list` names the module of that command

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        if name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{name}").command
        command.short_help = command.get_short_help_str(limit=200)  # wrapped in the list, and not cut short
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.meta[TYPED] = args[1:] if args[:1] == [VERBATIM] else args
        return super().parse_args(ctx, [*ctx.meta[TYPED]])

    def invoke(self, ctx: click.Context) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):  # a console's encoding may lack a title's letters
                stream.reconfigure(errors="backslashreplace")
        common.collect_seldom()
        try:
            return super().invoke(ctx)
        except GameError as failure:
            common.show_problems(failure.problems)
            ctx.exit(2 if isinstance(failure, OptionError) else 1)
        except BrokenPipeError:
            raise  # click ends quietly
        except OSError as failure:  # such as a full disk under the temporary folder
            where = f" ({failure.filename})" if failure.filename else ""
            cause = f"{failure.strerror or failure}{where}. Earlier output is unchanged"
            common.show_problems([Problem(cause, remedy="check the free space and the permissions, and try again")])
            ctx.exit(1)
        except KeyboardInterrupt:
            click.echo("\nStopped. Earlier output is as it was.", err=True)
            ctx.exit(130)


@click.group(
    name="cutsheet", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110}
)
@click.version_option(__version__, prog_name="cutsheet", message="%(prog)s %(version)s")
def main() -> None:
    """Turn a tabletop game described in YAML into cut sheets with backs and bleed.

    GAME is a path, or the name of a workspace or bundled game. Exit codes: 0 done, 1 a problem in the game,
    2 wrong usage.
    """
