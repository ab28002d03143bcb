"""`cutsheet export`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cutsheet.cli import common
from cutsheet.core.diagnostics import format_list, plural, short_path

if TYPE_CHECKING:
    from cutsheet.game.model import Game

_TARGETS = "gamecrafter, mpc, drivethrucards, tts, vtt, png, svg, pdf, or a vendor that the game defines."


@click.command("export")
@click.argument("game", required=False, shell_complete=common.complete_game)
@click.option("--to", required=True, metavar="TARGET", help=_TARGETS)
@common.only_option
@click.option("--dpi", type=float, metavar="N", help="For png, svg and pdf: the resolution.  [default: 300]")
@click.option("--bleed", metavar="LENGTH", help="For png, svg and pdf.  [default: 0.125in, or none with --cut]")
@click.option("--cut", is_flag=True, help="For png: cut each face to its shape, on transparency.")
@click.option(
    "--renderer", type=click.Choice(["pdfium", "cairo"]), default="pdfium", help="For png: cairo draws from the SVG."
)
@click.option("--base-url", metavar="URL", help="For tts: where you will host the images.")
@click.option("--profile", type=click.Path(exists=True, dir_okay=False), help="For drivethrucards: a CMYK ICC profile.")
@common.out_option
@common.game_options
def command(game: str | None, load: common.Loader, **options: Any) -> None:
    """Write the files that a print-on-demand vendor or a virtual tabletop takes, or plain images.

    With no GAME: the game in this folder, else the only one in the workspace.
    """
    common.for_each_game([game or _game_at_hand()], lambda game: _export(load(game), options), asking=load)


def _game_at_hand() -> Path:
    from cutsheet.game.locate import default_games, game_file, game_name

    here = game_file(Path.cwd())
    first, *others = games = [here] if here else default_games()
    if others:
        raise click.UsageError(f"Name the game: {format_list(map(game_name, games), 'or')}.")
    return first


def _export(loaded: Game, options: dict[str, Any]) -> None:
    from cutsheet.commands.export import export

    with common.progress("Exporting") as update:
        result = export(loaded, progress=update, **options)
    common.show_problems(result.warnings)
    for note in loaded.notes:
        common.say(note)
    for reason in dict.fromkeys(result.left_out.values()):
        names = format_list(name for name, why in result.left_out.items() if why == reason)
        common.say(f"Left out {names}: {reason}.")
    if result.also:
        common.say(f"Exported {format_list(result.also)} again too, to keep the files that they share whole.")
    if result.estimate and result.estimate.has_prices:
        common.say(result.estimate.summary)
    common.say(f"Wrote {plural(len(result.files), 'file')} to {short_path(result.folder)}")
    has_proof = result.folder / "proof.pdf" in result.files
    click.echo("Read order.txt there, and look over proof.pdf." if has_proof else "Read order.txt there.")
