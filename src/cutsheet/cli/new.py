"""`cutsheet new`."""

from __future__ import annotations

from pathlib import Path

import click


def _complete_bundled(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    from cutsheet.game.locate import bundled_games

    return [name for name in bundled_games() if name.startswith(typed)]


@click.command("new")
@click.argument("name", type=click.Path(path_type=Path))
@click.option("--from", "source", metavar="GAME", shell_complete=_complete_bundled, help="Copy this bundled game.")
def command(name: Path, source: str | None) -> None:
    """Make the folder NAME, with a small game in it that builds at once.

    The folder must be new or empty: nothing is ever overwritten.
    """
    import shlex

    from cutsheet.diagnostics import printable, short_path
    from cutsheet.jobs.schema import schema_text
    from cutsheet.scaffold import new_workspace

    game = new_workspace(name, source, schema_text())
    click.echo(printable(f"Made {short_path(game)}, with its templates and art. Next:"))
    if not name.samefile("."):
        click.echo(printable(f"  cd {shlex.quote(name.as_posix())}"))
    click.echo("  cutsheet preview    to see it as you edit\n  cutsheet build      to write the sheets")
