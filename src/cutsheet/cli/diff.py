"""`cutsheet diff`"""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from cutsheet.cli.common import Loader, complete_game, game_options, only_option, out_option, show_problems

if TYPE_CHECKING:
    from cutsheet.jobs.diff import Diff

_COLORS = {"changed": "yellow", "added": "green", "removed": "red"}


@click.command("diff")
@click.argument("game", shell_complete=complete_game)
@click.option("--since", metavar="MANIFEST|GIT-REV", help="Compare with this, not with the print record.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON for scripts, and write no page.")
@click.option("--causes", is_flag=True, help="Add causes and rulebooks to the JSON.")
@only_option
@out_option
@game_options
def command(
    game: str, since: str | None, as_json: bool, causes: bool, only: tuple[str, ...], out: Path, load: Loader
) -> None:
    """List the pieces that have changed since the last print.

    Also writes a page with each piece before and after, and the difference marked.
    """
    import json

    from cutsheet.jobs.diff import diff

    found = diff(load(game), since, only=only, out=None if as_json else out)
    show_problems(found.warnings)
    if as_json:
        click.echo(json.dumps(found.as_json(causes), indent=2))
    else:
        _show(found, "--changed" if since is None else "the same --since")


def _show(found: Diff, option: str) -> None:
    from cutsheet.changes.wording import instruction, verdict
    from cutsheet.diagnostics import printable, short_path

    lines = [(kind, c.name, instruction(c), c.causes) for kind in _COLORS for c in found.by_kind[kind]]
    lines += [("changed", name, "print it again", causes) for name, causes in found.rulebooks.items()]
    if lines:
        click.echo(printable(f"Since {found.since}:"))
    width = min(40, max((len(printable(name)) for _, name, _, _ in lines), default=0))
    for kind, name, action, causes in lines:
        why = f"  [{'; '.join(causes)}]" if causes else ""
        click.echo(
            f"  {click.style(f'{kind:7}', fg=_COLORS[kind])}  {printable(name):{width}}  {printable(action + why)}"
        )
    click.secho(printable(verdict(found, found.since)), bold=True)
    if found and found.page:
        click.echo(f"Pictures: {printable(short_path(found.page))}")
        click.echo(f"To print just these, run `cutsheet build` with {option}.")
