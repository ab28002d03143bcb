"""The manual's YAML examples, each made into a game that can be laid out.

A block's shape tells what it is: a game, components, the front of a card, or keys to add to a game. Words after the
language change that: `wrong` must fail, `excerpt` is only parsed, `picture=NAME` is drawn to images/NAME.png, and a
file name saves the block for the page's examples, as a first line `# name.yaml` does. Files, fonts and icons that
an example names but does not give are made up.
"""

import re
from dataclasses import dataclass
from pathlib import Path

import yaml
from markdown_it import MarkdownIt
from PIL import Image

from cutsheet.commands.prepare import check_the_rest, prepare
from cutsheet.core.geometry import translate
from cutsheet.core.pdfium import rasterize
from cutsheet.core.scene import Color, Group, Page, Shape, Stroke
from cutsheet.layout.nodes import NODE_KINDS
from cutsheet.render.pdf.writer import write_pdf
from cutsheet.text.fonts import TYPEFACES

DOCS = Path(__file__).resolve().parents[1]
PAGES = [DOCS.parent / "README.md", *sorted(DOCS.rglob("*.md"))]

_FILE_NAME = re.compile(r"[\w-][\w/-]*\.(?:svg|png|jpg|ttf|otf|md|csv|yaml)\b")
_PLACEHOLDERS = {
    ".csv": "name\nExample\n",
    ".md": "# Rules\n\nPlay.\n",
    ".svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 5 7"><path d="M0 0h5v7H0z" fill="gray"/></svg>',
}
_PICTURE_WIDTH, _PICTURE_GAP, _PICTURE_DPI = 275.0, 3.0, 96  # mm, mm


@dataclass(frozen=True)
class Block:
    page: Path
    line: int
    language: str
    words: tuple[str, ...]
    text: str

    def __str__(self):
        return f"{self.page.name}:{self.line}"

    def option(self, name):
        return next((word.partition("=")[2] for word in self.words if word.startswith(f"{name}=")), "")

    @property
    def file_name(self):
        first_line = self.text.partition("\n")[0].removeprefix("# ") if self.language == "yaml" else ""
        return next(filter(_FILE_NAME.fullmatch, (*self.words, first_line)), "")

    def game(self):
        """The example as a whole game. Scalars stay text, as the loader keeps them."""
        return self._completed(yaml.load(self.text, yaml.BaseLoader))

    def typed_game(self):
        """The same, as an editor reads it."""
        return self._completed(yaml.safe_load(self.text))

    def _completed(self, tree):
        if isinstance(tree, dict) and "components" in tree:
            return tree
        theme = {
            "icons": {name: f"{name}.svg" for name in re.findall(r"(?<![$\\])\{([a-z-]+)\}", self.text)},
            "fonts": {name: f"{name}.ttf" for name in re.findall(r"\bfont: ([a-z-]+)\b(?!\.)", self.text)},
        }
        if isinstance(tree, list) or tree.keys() & {"nodes", *NODE_KINDS}:
            row = dict.fromkeys(["id", *re.findall(r"\$([a-z]\w*)", self.text)], "1")
            card = {"kind": "card", "data": [row], "front": "example"}
            return theme | {"templates": {"example": tree}, "components": {"example": card}}
        if "kind" in tree:
            return theme | {"components": {"example": tree}}
        if all(isinstance(entry, dict) and "kind" in entry for entry in tree.values()):
            return theme | {"components": tree}
        return theme | tree | {"components": {"example": {"kind": "card", "front": []}}}

    def lay_out(self, folder):
        """Write the game and its files in a folder, and lay it out. Raises GameError if it cannot be loaded."""
        # Of two blocks with one name, the last before this one counts, else the first after it.
        named = sorted(blocks(self.page), key=lambda b: b.line if b.line <= self.line else -b.line)
        files = {block.file_name: block.text for block in named if block.file_name}
        whole = "wrong" in self.words or re.search(r"(?m)^components:", self.text)
        files["game.yaml"] = self.text if whole else yaml.dump(self.game(), sort_keys=False, width=10_000)
        for name in _FILE_NAME.findall("\n".join(files.values())):
            _make_up(folder / name)
        for name, text in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(text.encode())
        prepared = prepare(folder / "game.yaml")
        check_the_rest(prepared)
        return prepared


def blocks(page):
    fences = (token for token in MarkdownIt().parse(page.read_text("utf-8")) if token.type == "fence")
    words = ((token, token.info.split() or [""]) for token in fences)
    return [Block(page, token.map[0] + 1, info[0], tuple(info[1:]), token.content) for token, info in words]


def examples():
    return [block for page in PAGES for block in blocks(page) if block.language == "yaml"]


def _make_up(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.suffix in (".png", ".jpg"):
        Image.new("RGB", (750, 1050), "gray").save(path)
    elif path.suffix in (".ttf", ".otf"):
        path.write_bytes((TYPEFACES / "SourceSans3-Regular.ttf").read_bytes())
    elif path.suffix in _PLACEHOLDERS:
        path.write_text(_PLACEHOLDERS[path.suffix])


def picture(pieces):
    """One row of faces, cut to shape: a box if there is one, else a die's faces, else the first fronts and a back."""
    pieces = [piece for piece in pieces if piece.kind.is_packaging] or pieces
    faces = [(face.scene, face.outline, ()) for piece in pieces if piece.kind.rolls for face in piece.faces]
    faces = faces or [(piece.front, piece.outline, piece.folds) for piece in pieces]
    backs = [(piece.back, piece.back_outline, ()) for piece in pieces if piece.back][:1]
    least = len(faces) if pieces[0].kind.is_packaging else 1
    while len(faces) > least and sum(face[1].width + _PICTURE_GAP for face in faces + backs) > _PICTURE_WIDTH:
        faces.pop()
    items, x, grey = [], 0.5, Color(0.6, 0.6, 0.6)
    for scene, outline, folds in faces + backs:
        cut = outline.path()
        face = Group((Shape(cut, Color(1, 1, 1)), scene), clip=cut)
        lines = Shape(cut, stroke=Stroke(grey, 0.2)), Shape(folds, stroke=Stroke(grey, 0.25, (1.5, 1.0)))
        items.append(Group((face, *lines), translate(x, 0.5)))
        x += outline.width + _PICTURE_GAP
    page = Page(x - _PICTURE_GAP + 0.5, max(face[1].height for face in faces + backs) + 1, Group(tuple(items)))
    return next(rasterize(write_pdf([page]), dpi=_PICTURE_DPI, transparent=True))
