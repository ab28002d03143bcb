"""Pictures of the bundled games, the starters and the exports."""

from PIL import Image

import cutsheet
from cutsheet.commands.prepare import prepare
from cutsheet.commands.scaffold.workspace import game_files, new_workspace
from cutsheet.core.scene import Page
from cutsheet.definition.yamltree import parse_yaml
from cutsheet.impose.options import PrintOptions
from cutsheet.impose.plan import impose
from cutsheet.render.pdf.writer import write_pdf
from doctools.drawing import page_image, scratch, side_by_side
from doctools.examples import DOCS, blocks

_SHIP = """
- {shape: rect, in: bleed, fill: "#e9e1cf"}
- {use: all-systems-down/ship, x: 4mm, y: 4mm, width: 100mm, height: 110mm}
- {piece: challenges, side: back, x: 110mm, y: 8mm, width: 27mm}
- {piece: challenges, x: 140mm, y: 8mm, width: 27mm}
- {piece: actions, side: back, x: 112mm, y: 66mm, width: 27mm, rotate: -10}
- {piece: actions, x: 136mm, y: 66mm, width: 27mm, rotate: 8}
"""


def sheets():
    pages = {"all-systems-down": ("systems", "challenges"), "perilous-planet": ("eclipse-bar", "biosphere-cards")}
    images = []
    with scratch():
        for game, components in pages.items():
            built = cutsheet.build(game, paper="a4", layout="fronts")
            plan = impose(prepare(game).pieces, PrintOptions(paper="a4", layout="fronts"))
            for component in components:
                number = next(sheet.number for sheet in plan.sheets if component in sheet.components)
                images.append(page_image(built.folder / f"{game}-a4.pdf", number, 530))
    return side_by_side(images)


def diagram(game, nodes, width, height):
    prepared = prepare(game)
    laid = prepared.layout.drawing(parse_yaml(nodes, prepared.game.path), width, height)
    prepared.report.raise_errors()
    return page_image(write_pdf([Page(width, height, laid.scene)]), 1, 800)


def styles():
    shown = {"full-art": "cinder-fox", "framed": "saturn", "icons": "cake-stand", "playtest": "shield-bearer"}
    images = []
    with scratch() as folder:
        for style, card in shown.items():
            game = new_workspace(folder / style / "my-game", lambda name, style=style: game_files(name, style, "{}"))
            exported = cutsheet.export(game, "png", out=folder / style, cut=True)
            image = Image.open(next(exported.folder.rglob(f"{card}-front.png")))
            images.append(image.resize((360, 504), Image.Resampling.LANCZOS))
    return side_by_side(images)


def proof():
    with scratch():
        return page_image(
            cutsheet.export("all-systems-down", "gamecrafter", only=["circuits"]).folder / "proof.pdf", 1, 750
        )


def punchouts():
    """The meeples of the page on shapes, as that page gives them."""
    (example,) = (block for block in blocks(DOCS / "shapes.md") if block.option("picture") == "shapes-meeples")
    with scratch() as folder:
        page = page_image(cutsheet.export(example.lay_out(folder).game, "gamecrafter").folder / "proof.pdf", 1, 1000)
    return page.crop((30, 100, 710, 680))


PICTURES = {
    "sheets": sheets,
    "styles": styles,
    "all-systems-down": lambda: diagram("all-systems-down", _SHIP, 174, 118),
    "perilous-planet": lambda: diagram("perilous-planet", "perilous-planet/setup-diagram", 182, 137),
    "vendors-proof": proof,
    "vendors-punchouts": punchouts,
}
