"""`cutsheet export`."""

from __future__ import annotations

from typing import Any

import click

from cutsheet.cli.common import (
    LENGTH,
    Loader,
    complete_game,
    game_options,
    only_option,
    out_option,
    progress,
    show_problems,
)

_TARGETS = "gamecrafter, mpc, drivethrucards, tts, png, svg, pdf, or a vendor that the game defines."


@click.command("export")
@click.argument("game", shell_complete=complete_game)
@click.option("--to", required=True, metavar="TARGET", help=_TARGETS)
@only_option
@click.option("--dpi", type=float, metavar="N", help="For png, svg and pdf: the resolution.  [default: 300]")
@click.option("--bleed", type=LENGTH, help="For png, svg and pdf.  [default: 0.125in, or none with --cut]")
@click.option("--cut", is_flag=True, help="For png: cut each face to its shape, on transparency.")
@click.option(
    "--renderer", type=click.Choice(["pdfium", "cairo"]), default="pdfium", help="For png: cairo draws from the SVG."
)
@click.option("--base-url", metavar="URL", help="For tts: where you will host the images.")
@click.option("--profile", type=click.Path(exists=True, dir_okay=False), help="For drivethrucards: a CMYK ICC profile.")
@out_option
@game_options
def command(game: str, load: Loader, **options: Any) -> None:
    """Write the files that a print-on-demand vendor or a virtual tabletop takes, or plain images."""
    from cutsheet.commands.export import export
    from cutsheet.core.diagnostics import format_list, plural, printable, short_path

    with progress("Exporting") as update:
        result = export(loaded := load(game), progress=update, **options)
    show_problems(result.warnings)
    for note in loaded.notes:
        click.echo(printable(note))
    for reason in dict.fromkeys(result.left_out.values()):
        names = format_list(name for name, why in result.left_out.items() if why == reason)
        click.echo(printable(f"Left out {names}: {reason}."))
    if result.also:
        click.echo(
            printable(f"Exported {format_list(result.also)} again too, to keep the files that they share whole.")
        )
    click.echo(printable(f"Wrote {plural(len(result.files), 'file')} to {short_path(result.folder)}"))
    click.echo(
        "Read order.txt there" + ", and look over proof.pdf" * (result.folder / "proof.pdf" in result.files) + "."
    )
