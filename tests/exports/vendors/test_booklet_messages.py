import pytest
from support import write_game

from cutsheet import GameError, export


def test_a_mistake_in_the_setup_is_not_blamed_on_the_booklet(tmp_path):
    text = """
components:
  fate: {kind: die}
  rules: {kind: rulebook, source: rules.md}
setup: {hands: 1, pieces: [{piece: fate, hand: 1}]}
"""
    path = write_game(tmp_path / "duel", text, {"rules.md": "# Duel\n\n[[setup]]\n"})
    with pytest.raises(GameError) as failure:
        export(path, "gamecrafter", out=tmp_path / "out")
    (problem,) = (each for each in failure.value.problems if each.severity == "error")
    assert problem.message == "a hand holds cards, tiles and tokens, and this is a die"
