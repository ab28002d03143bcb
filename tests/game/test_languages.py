"""A game's own language, and its translations."""

import pytest
from support import face_pdf, page_texts, pieces_of, render, write_game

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


MENU = """
    rules: {inks: {Main: "#ff0000"}}
    colors: {Main: "#ff0000"}
    icons: {Main: Main.svg}
    styles: {Main: {fill: "#ff0000"}}
    templates: {Main: {shape: rect, fill: "#ff0000"}, main-frame: {use: Main}, any: {shape: rect, fill: $ink}}
    components:
      dishes: {kind: card, data: [{type: Main, type_fr: Plat, color: red, color_fr: rouge, name: a}], front: FRONT}
"""
RED = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><rect width="1" height="1" fill="#f00"/></svg>'


def french(tmp_path, front):
    game = write_game(tmp_path, MENU.replace("FRONT", front), {"Main.svg": RED})
    return face_pdf(pieces_of(cutsheet.load(game, language="fr"))[0])


@pytest.mark.parametrize(
    "front",
    [
        "{shape: rect, fill: $type}",
        "{shape: rect, fill: $color}",
        "{shape: rect, fill: '$type 100%'}",
        "{shape: rect, fill: {linear: [$type, $type]}}",
        "{shape: rect, fill: '${rules.inks[type]}'}",
        "{shape: rect, fill: '${rules.inks.get(type, \"blue\")}'}",
        "{shape: rect, fill: '#ff0000', if: type == 'Main'}",
        "{shape: rect, fill: '#ff0000', if: \"type in ['Plat']\"}",
        "{shape: rect, style: $type}",
        "{icon: $type}",
        "{text: '{$type}', size: 60pt}",
        "{image: $type.svg}",
        "{use: '${type | lower}-frame'}",
        "{use: any, with: {ink: $type}}",
        "$type",
        "playtest-card",
    ],
)
def test_a_translated_cell_still_names_what_its_original_names(tmp_path, front):
    assert (render(french(tmp_path, front), 1)[0] == (255, 0, 0)).all(axis=2).sum() > 100


def test_a_translated_cell_prints_as_its_translation(tmp_path):
    assert page_texts(french(tmp_path, "{text: '$type, ${type | upper}', color: $type}")) == ["Plat, PLAT"]


def test_a_translated_picture_that_is_missing_is_not_replaced_by_the_original(tmp_path):
    game = "components: {c: {kind: card, data: [{art: Main.svg, art_fr: Plat.svg}], front: {image: $art}}}"
    with pytest.raises(cutsheet.GameError, match=r"cannot find the file 'Plat\.svg'"):
        pieces_of(cutsheet.load(write_game(tmp_path, game, {"Main.svg": RED}), language="fr"))
