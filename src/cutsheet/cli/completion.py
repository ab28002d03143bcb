"""`cutsheet completion`."""

import os
from pathlib import Path

import click

_SHELLS = ("bash", "zsh", "fish")


@click.command("completion")
@click.argument("shell", type=click.Choice(_SHELLS), required=False)
@click.pass_context
def command(ctx: click.Context, shell: str | None) -> None:
    """Print a script that completes commands, options and games in a shell.

    Add the line for your shell to its start-up file:

    \b
        eval "$(cutsheet completion bash)"    # ~/.bashrc
        eval "$(cutsheet completion zsh)"     # ~/.zshrc, after compinit
        cutsheet completion fish | source     # ~/.config/fish/config.fish
    """
    from click.shell_completion import get_completion_class

    completion = get_completion_class(shell or Path(os.environ.get("SHELL", "")).stem)
    if completion is None:
        raise click.UsageError(f"Name a shell: {', '.join(_SHELLS)}.")
    click.echo(completion(ctx.find_root().command, {}, "cutsheet", "_CUTSHEET_COMPLETE").source())
