import textwrap

import pytest
from arranged import Desk
from support import write_game

from cutsheet.editor.starters import add_game


@pytest.fixture
def face(tmp_path):
    """Opens a game of cards with these nodes on the front."""

    def open_face(nodes, rows="[{word: Ash, n: 1}, {word: Mountain ash, n: 2}]", more=""):
        front = textwrap.indent(textwrap.dedent(nodes).strip("\n"), " " * 6)
        game = f"components:\n  cards:\n    kind: card\n    data: {rows}\n    front:\n{front}\n{more}"
        return Desk(write_game(tmp_path / "components/own", game))

    return open_face


@pytest.fixture
def starter(tmp_path):
    (tmp_path / "components").mkdir(exist_ok=True)
    return lambda name, **place: Desk(add_game(tmp_path, name, name), **place)
