"""`cutsheet new`."""

from pathlib import Path

import click

from cutsheet.cli import common
from cutsheet.cli.pull import allow_host_option
from cutsheet.cli.questions import at_terminal, choose, show_questions
from cutsheet.core.diagnostics import GameError, short_path
from cutsheet.core.questions import questions_in

_STYLES = ("garden", "full-art", "framed", "icons", "playtest", "boxed")


def _complete_bundled(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    from cutsheet.game.locate import bundled_games

    return [name for name in bundled_games() if name.startswith(typed)]


@click.command("new")
@click.argument("name", type=click.Path(path_type=Path))
@click.option("--style", type=click.Choice(_STYLES, False), help="What to start from.  [default: garden]")
@click.option(
    "--from",
    "source",
    metavar="GAME|LINK",
    shell_complete=_complete_bundled,
    help="Copy this bundled game, or fetch the cards of this Google Sheet.",
)
@allow_host_option
@common.set_option
def command(
    name: Path, style: str | None, source: str | None, allow_hosts: tuple[str, ...], overrides: dict[str, str]
) -> None:
    """Make the folder NAME, with a small game in it that builds at once.

    The folder must be new or empty: nothing is ever overwritten. The styles are:

    \b
      garden    cards, tokens and a rulebook
      full-art  creature cards, with a cost, keywords and a badge
      framed    cards in a frame, with a table and a QR code
      icons     clean cards that say it with icons
      playtest  plain cards that use little ink
      boxed     a boxed game, with a map, mats, counters and score sheets
    """
    import shlex

    from cutsheet.commands.scaffold.workspace import game_files, new_workspace, sheet_game_files
    from cutsheet.commands.schema import schema_text

    link = source if source and "/" in source else None
    if style and source:
        raise click.UsageError("give --style or --from, not both")
    if allow_hosts and not link:
        raise click.UsageError("--allow-host is for --from LINK")
    if not all(link and key.endswith((".data.sheet", ".data.skip-sheets")) for key in overrides):
        raise click.UsageError("here --set only chooses the sheets of --from LINK, as components.NAME.data.sheet=SHEET")

    def files(game: str) -> dict[Path, bytes]:
        if not link:
            return game_files(game, style or source, schema_text())
        from cutsheet.commands.scaffold.from_link import start_from

        start = start_from(link, allow_hosts, overrides)
        return sheet_game_files(game, start.components, start.files, schema_text())

    while True:
        try:
            game = new_workspace(name, files)
            break
        except GameError as failure:
            if not (questions := questions_in(failure.problems)):
                raise
        if not at_terminal():
            show_questions(questions, name.as_posix())
        if not (at_terminal() and (answer := choose(questions[0], name))):
            raise click.exceptions.Exit(1)
        overrides.update(answer.overrides)
    common.say(f"Made {short_path(game)}. Next:")
    if not name.samefile("."):
        common.say(f"  cd {shlex.quote(name.as_posix())}")
    click.echo("  cutsheet edit       to change it in your browser\n  cutsheet build      to write the sheets")
    if link:
        click.echo("  cutsheet pull       to fetch the sheet again after it changes")
