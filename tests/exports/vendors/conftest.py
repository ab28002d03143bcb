import io
from itertools import count

import pytest
from PIL import Image
from support import write_game

from cutsheet.commands.export import export


@pytest.fixture
def game(tmp_path):
    """Writes a game, each time in a new folder. A tuple among the files is a picture: (width, height, colour)."""
    folders = (tmp_path / str(number) / "duel" for number in count())

    def picture(width, height, color):
        file = io.BytesIO()
        Image.new("RGB", (width, height), color).save(file, "png")
        return file.getvalue()

    def write(text, **files):
        named = {f"{name}.png": picture(*spec) for name, spec in files.items()}
        return write_game(next(folders), text, named)

    return write


@pytest.fixture
def exported(game, tmp_path):
    """Exports a game given as text, and returns the export's folder."""
    return lambda text, to, **options: export(game(text), to, out=tmp_path / "build", **options).folder
