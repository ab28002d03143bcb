"""Pictures of the bundled games, the starters and the exports."""

from PIL import Image

import cutsheet
from cutsheet.commands.prepare import prepare
from cutsheet.commands.scaffold.workspace import game_files, new_workspace
from cutsheet.core.geometry import rectangle
from cutsheet.core.pdfium import rasterize
from cutsheet.core.scene import Color, Group, Page, Shape
from cutsheet.documents.rulebook import read_rulebook
from cutsheet.documents.tree import Inset
from cutsheet.game.setup.tabletop import face_of, set_table
from cutsheet.impose.options import PrintOptions
from cutsheet.impose.plan import impose
from cutsheet.render.pdf.writer import write_pdf
from doctools.drawing import page_image, scratch, side_by_side
from doctools.examples import DOCS, blocks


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


def diagram(game):
    """Its rulebook's set-up."""
    prepared = prepare(game)
    blocks = read_rulebook(prepared.layout, prepared.game.components["rulebook"]).document.blocks
    prepared.report.raise_errors()
    (drawing,) = (each.drawing for block in blocks for each in getattr(block, "figures", ()) if _has_legend(each))
    return page_image(write_pdf([Page(drawing.width, drawing.height, drawing.scene)]), 1, round(4.6 * drawing.width))


def _has_legend(figure):
    return bool(figure.caption) and isinstance(figure.caption[0], Inset) and not figure.caption[0].icon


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


def style_boxed():
    with scratch() as folder:
        game = new_workspace(folder / "my-game", lambda name: game_files(name, "boxed", "{}"))
        prepared = prepare(game)
        table = set_table(prepared.layout, prepared.components)
    faces = []
    for stack in table.stacks:
        face = face_of(stack.copies[0], stack.side)
        faces.append(Group((face.scene,), stack.placing(face.outline), face.outline.path()))
    ground = Shape(rectangle(table.surface), Color(0.86, 0.84, 0.8))
    return next(rasterize(write_pdf([Page(*table.surface[2:], Group((ground, *faces)))]), dpi=40))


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
    "style-boxed": style_boxed,
    "all-systems-down": lambda: diagram("all-systems-down"),
    "perilous-planet": lambda: diagram("perilous-planet"),
    "vendors-proof": proof,
    "vendors-punchouts": punchouts,
}
