"""`cutsheet diff`"""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cutsheet.cli import common
from cutsheet.core.diagnostics import printable, short_path

if TYPE_CHECKING:
    from cutsheet.commands.diff import Diff

_COLORS = {"changed": "yellow", "added": "green", "removed": "red"}


@click.command("diff")
@common.games_argument
@click.option("--since", metavar="MANIFEST|RELEASE|GIT-REV", help="Compare with this, not with the print record.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON for scripts, and write no page.")
@click.option("--causes", is_flag=True, help="Add causes and rulebooks to the JSON.")
@common.only_option
@common.out_option
@common.game_options
def command(games: tuple[str, ...], load: common.Loader, as_json: bool, causes: bool, **options: Any) -> None:
    """List the pieces that have changed since the last print.

    Also writes a page with each piece before and after, and the difference marked. With no GAME: every game here
    that has a print record.
    """
    import json

    from cutsheet.changes.record import record_path
    from cutsheet.commands.diff import diff
    from cutsheet.game.locate import grown_from

    since, out = options["since"], options["out"]

    def is_printed(game: Path) -> bool:
        """A game.yaml may have grown from a spreadsheet that was printed."""
        return record_path(game).exists() or (game.stem == "game" and any(game.parent.glob("*.printed.json")))

    chosen = common.games_at_hand(games, out, lambda game: since is not None or is_printed(game), grown_from)
    if as_json and len(chosen) > 1:
        raise click.UsageError("--json tells of one game: name it.")

    def work(game: str | Path) -> None:
        loaded = load(game)
        found = diff(loaded, page=not as_json, **options)
        common.show_problems(found.warnings)
        if as_json:
            click.echo(json.dumps(found.as_json(causes), indent=2))
            return
        if len(games) != 1:
            click.secho(printable(loaded.title), bold=True)
        language = f" --language {loaded.translation}" if loaded.translation else ""
        _show(found, f"--changed{language}" if since is None else "the same --since")

    common.for_each_game(chosen, work, asking=None if as_json else load)


def _show(found: Diff, option: str) -> None:
    lines = [(change.kind, change.name, change.instruction, change.causes) for change in found.listed]
    lines += [("changed", name, "print it again", causes) for name, causes in found.rulebooks.items()]
    if lines:
        common.say(f"Since {found.since}:")
    width = min(40, max((len(printable(name)) for _, name, _, _ in lines), default=0))
    for kind, name, action, causes in lines:
        why = f"  [{'; '.join(causes)}]" if causes else ""
        click.echo(
            f"  {click.style(f'{kind:7}', fg=_COLORS[kind])}  {printable(name):{width}}  {printable(action + why)}"
        )
    click.secho(printable(found.verdict(found.since)), bold=True)
    if found and found.page:
        click.echo(f"Pictures: {printable(short_path(found.page))}")
        click.echo(f"To print just these, run `cutsheet build` with {option}.")
    for code in found.other_languages:
        common.say(f"For the copy that you printed in {code}, give --language {code}.")
