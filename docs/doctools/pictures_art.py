"""The pictures of PDFs as art and as cards. The PDFs are made here, by typst."""

import typst
from PIL import Image

import cutsheet
from doctools.drawing import page_image, scratch, side_by_side

_SKY = """
#let hills(y, color, ..tops) = place(dy: y, polygon(fill: color, ..tops, (64mm, 89mm - y), (0mm, 89mm - y)))
#let sky(top, bottom, sun, y) = box(width: 63.5mm, height: 88.9mm, clip: true, {
  place(rect(width: 100%, height: 100%, fill: gradient.linear(top, bottom, dir: ttb)))
  place(dx: 21mm, dy: y, circle(radius: 11mm, fill: sun))
  hills(48mm, bottom.darken(45%), (0mm, 14mm), (18mm, 0mm), (36mm, 12mm), (52mm, 4mm), (64mm, 11mm))
  hills(62mm, rgb("#1d2a38"), (0mm, 4mm), (25mm, 9mm), (46mm, 0mm), (64mm, 7mm))
})
#let skies = (
  sky(rgb("#6f8fc9"), rgb("#ffc9a3"), rgb("#fff3d6"), 38mm),
  sky(rgb("#2f8fdd"), rgb("#bfe6f5"), rgb("#ffe96b"), 8mm),
  sky(rgb("#3a2a66"), rgb("#f2763d"), rgb("#ffd27a"), 42mm),
)
"""
_PAGES = "#set page(width: auto, height: auto, margin: 0mm)\n#skies.join(pagebreak())"
_SHEETS = """
#set page("us-letter", margin: 0mm)
#let back = box(width: 63.5mm, height: 88.9mm, fill: rgb("#1d2a38"), align(center + horizon, text(30pt, white)[Skies]))
#let sheet(cards) = place(center + horizon, grid(columns: 3, align: top + left, ..cards))
#sheet(skies + skies.rev() + skies)
#pagebreak()
#sheet((back,) * 9)
"""
_GAME = """
components:
  cards:
    kind: card
    data: [{name: Dawn, page: 1}, {name: Noon, page: 2}, {name: Dusk, page: 3}]
    front:
      - {image: "skies.pdf#${page}", in: bleed}
      - {text: $name, in: safe, at: bottom, size: 18pt, bold: true, color: white, align: center}
"""


def _pdf(body):
    return typst.compile({"main.typ": (_SKY + body).encode()}, ignore_system_fonts=True)


def pages_as_art():

    with scratch() as folder:
        (folder / "skies.pdf").write_bytes(_pdf(_PAGES))
        (folder / "game.yaml").write_text(_GAME, "utf-8")
        cutsheet.export(folder / "game.yaml", to="png", bleed="0mm", out=folder / "out")
        faces = [next(folder.glob(f"out/**/*{name}*.png")) for name in ("dawn", "noon", "dusk")]
        return side_by_side([Image.open(face).convert("RGB").reduce(3) for face in faces])


def cards_laid_out_again():
    with scratch() as folder:
        (folder / "cards.pdf").write_bytes(_pdf(_SHEETS))
        cutsheet.build(folder / "cards.pdf", paper="a4", layout="fold", out=folder / "out")
        given = [page_image(folder / "cards.pdf", number, 395) for number in (1, 2)]
        return side_by_side([*given, page_image(folder / "out/cards/cards-a4.pdf", 1, 420)])


PICTURES = {"art-pdf": pages_as_art, "finished-pdf": cards_laid_out_again}
