"""A game's own language, and its translations."""

import pytest
from support import write_game

import cutsheet

GAME = """
    title: Brücken
    title_fr: Ponts
    title_pt-BR: Pontes
    language: de
    components:
      cards: {kind: card, data: [{name: Brücke, name_fr: Pont}]}
"""


@pytest.mark.parametrize(
    ("asked", "language", "title", "name"),
    [
        ("", "de", "Brücken", "Brücke"),
        ("de", "de", "Brücken", "Brücke"),
        ("fr", "fr", "Ponts", "Pont"),
        ("fr-CA", "fr-CA", "Ponts", "Pont"),
        ("pt-BR", "pt-BR", "Pontes", "Brücke"),
    ],
)
def test_the_language_asked_for_overrides_the_games_own(tmp_path, asked, language, title, name):
    game = cutsheet.load(write_game(tmp_path, GAME), language=asked)
    assert (game.language, game.title, game.components["cards"].rows[0].cells["name"]) == (language, title, name)


def test_a_language_that_the_game_lacks_is_refused(tmp_path):
    with pytest.raises(cutsheet.GameError, match="no column is in the language 'fi'"):
        cutsheet.load(write_game(tmp_path, GAME), language="fi")
    (warning,) = cutsheet.load(tmp_path, language="es").warnings
    assert "only the sheets' labels and the guide are translated" in warning.message
