"""The command as the user typed it, from which the command for each answer to a question is made."""

from collections.abc import Iterator
from pathlib import Path

import click

from cutsheet.core.diagnostics import short_path
from cutsheet.core.questions import Answer
from cutsheet.core.shell import command_line

TYPED = "cutsheet.typed"  # in the context's `meta`: the arguments after `cutsheet`


def command_for(answer: Answer, game: str | Path) -> str:
    """It names this game alone, since `--set` would reach every game that is named."""
    ctx = click.get_current_context()
    name = short_path(game) if isinstance(game, Path) else game
    settings = [word for key, value in answer.settings for word in ("--set", f"{key}={value}")]
    options = [*_options(ctx), *settings]
    rest = [*options, "--", name] if name.startswith("-") else [name, *options]
    return command_line([ctx.command.name or "", *rest])


def _options(ctx: click.Context) -> Iterator[str]:
    """Each option that was typed, with its value."""
    options = [param for param in ctx.command.params if isinstance(param, click.Option)]
    with_value = {flag for option in options if not option.is_flag for flag in option.opts}
    typed = ctx.meta[TYPED]
    words = iter(typed[typed.index(ctx.command.name) + 1 :])
    for word in words:
        if word == "--":
            return
        if word.startswith("--"):
            yield word
        if word in with_value:
            yield next(words)
