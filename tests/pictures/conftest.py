import pytest
from support import render

from cutsheet.core.diagnostics import GameError, Pos
from cutsheet.core.files import Workspace
from cutsheet.core.geometry import Rect
from cutsheet.core.scene import Art, Group, Page
from cutsheet.pictures.library import PictureLibrary
from cutsheet.render.pdf.writer import write_pdf

ROOT = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'


class Easel:
    """A workspace to save pictures in, load them from and print them."""

    def __init__(self, folder):
        self.folder = folder
        self.pos = Pos(folder / "game.yaml", 7)
        folder.mkdir()

    def svg(self, body, size='viewBox="0 0 100 100"'):
        return f"<svg {ROOT} {size}>{body}</svg>"

    def save(self, name, content, **options):
        """Text, bytes or a Pillow image."""
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        if hasattr(content, "save"):
            content.save(path, **options)
        else:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def pictures(self, fonts=()):
        return PictureLibrary(Workspace(self.folder), fonts)

    def load(self, content, fonts=(), **options):
        """A path, a whole SVG file, or the inside of one that is 100 units square."""
        if isinstance(content, str) and "xmlns=" not in content[:600]:
            content = self.svg(content)
        path = self.save("art.svg", content) if isinstance(content, str | bytes) else content
        return self.pictures(fonts).load(path, self.pos, **options)

    def problem(self, content, **options):
        with pytest.raises(GameError) as caught:
            self.load(content, **options)
        problem = caught.value.problems[0]
        assert problem.pos and problem.remedy
        return problem

    def pdf(self, picture, side=25):
        face = Group((Art(picture, Rect(0, 0, side, side)),), role="face")
        return write_pdf([Page(side, side, Group((face,)))])

    def print(self, content, per_mm=4, **options):
        """As [y, x] pixels of a real PDF, 100 square unless `per_mm` is given."""
        picture = content if hasattr(content, "digest") else self.load(content, **options)
        return render(self.pdf(picture), per_mm)[0].astype(int)


@pytest.fixture
def easel(tmp_path):
    return Easel(tmp_path / "workspace")
