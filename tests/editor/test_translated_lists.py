"""Translations stay with their rows and items, and keywords with their texts."""

import pytest
from support import face_pdf, page_texts, write_game

import cutsheet
from cutsheet.commands.prepare import prepare
from cutsheet.editor.printing.downloads import Download, holding
from cutsheet.editor.views.wording import reworded

GAME = """
    title: T
    title_fr: T
    rules: {goods: [Salt, Gold, Wood], goods_fr: [Sel, Or, Bois]}
    keywords: {Guard: {style: bold, reminder: Hit me.}}
    components:
      pad: {kind: page, title: P, title_fr: P, front: [{%s, name: It, in: safe}]}
"""
PAD = 'table: [[Player, ""], ["", ""], [Salt, Low], [Gold, High]], table_fr: '


@pytest.fixture
def game(tmp_path):
    return write_game(tmp_path / "components/duel", GAME % "text: x")


def with_layer(client, game, node):
    write_game(game.parent, GAME % node)
    return client.look()["face"]["layers"][0]["id"]


def printed(game, language="fr"):
    prepared = prepare(cutsheet.load(game, language=language))
    said = [problem.message for problem in prepared.report.problems]
    return " ".join(page_texts(face_pdf(prepared.pieces[0]))[0].split()), said


@pytest.mark.parametrize(
    "twin",
    [r'"Joueur\nSel | Bas\nOr | Haut"', '[[Joueur, ""], ["", ""], [Sel, Bas], [Or, Haut]]'],
)
def test_a_tables_translation_follows_its_rows_and_cells(client, game, twin):
    layer = with_layer(client, game, PAD + twin)

    def change(change, place, was="", text=""):
        client.edit("ChangeTableNode", layer=layer, change=change, place=place, was=was, text=text)

    change("type", (1, 0), "", "Ships")
    assert printed(game) == ("Joueur Ships Sel Bas Or Haut", ["row 2 of `table` is not translated into fr: 'Ships'"])
    change("remove-row", (1, 0), "Ships")
    change("remove-cell", (1, 0), "Salt")
    change("add-cell", (2, 0), "Gold")
    change("type", (2, 1), "", "7")
    change("add-row", (0, 0), "Player")
    change("type", (1, 0), "", "Bonus")
    assert printed(game) == ("Joueur Bonus Bas Or 7 Haut", ["row 2 of `table` is not translated into fr: 'Bonus'"])
    change("row-down", (1, 0), "Bonus")
    change("row-up", (3, 0), "Gold")
    assert printed(game) == ("Joueur Bas Or 7 Haut Bonus", ["row 4 of `table` is not translated into fr: 'Bonus'"])
    assert printed(game, "")[0] == "Player Low Gold 7 High Bonus"
    client.refused("ChangeTableNode", layer=layer, change="row-up", place=(0, 0), was="Player")


@pytest.mark.parametrize(
    ("row", "said"),
    [
        ('["", "${game.title}"]', []),
        ('["${game.title}", "7"]', []),
        ('["", {text: Low, text_fr: Bas}]', []),
        ('["", Low]', ["row 1 of `table` is not translated into fr: 'Low'"]),
    ],
)
def test_a_lone_bar_skips_a_row_that_has_no_words_of_its_own(game, row, said):
    write_game(game.parent, GAME % rf'table: [{row}, [Salt, "1"]], table_fr: "|\nSel"')
    assert printed(game)[1] == said


@pytest.mark.parametrize("key", ["table", "data"])
@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("\nSel\nOr\n", "? Sel Or !"),
        ("Un\r\n \r\nOr\r\nFin", "Un Salt Or Fin"),
        ("Un\n\nSel\nOr\n\nFin\n", "Un Sel Or Fin"),  # there is a line for each row without them
    ],
)
def test_a_blank_line_keeps_its_place(client, game, key, typed, words):
    rows = '[["?"], [Salt], [Gold], ["!"]]'
    layer = with_layer(client, game, f"table: {rows}" if key == "table" else f"table: [], data: {rows}")
    client.edit("SetKeys", layers=[layer], values={f"{key}_fr": typed})
    assert printed(game) == (words, [f"row 2 of `{key}` is not translated into fr: 'Salt'"] * ("Salt" in words))
    if key == "table":
        client.edit("ChangeTableNode", layer=layer, change="row-up", place=(2, 0), was="Gold")
    else:
        client.edit("SetKeys", layers=[layer], values={"data": '[["?"], [Gold], [Salt], ["!"]]'})
    assert printed(game)[0].split() == [words.split()[at] for at in (0, 2, 1, 3)]


def test_the_twin_of_a_cell_that_is_cleared_has_a_box(client, game):
    layer = with_layer(client, game, 'table: [["1", {text: Low, text_fr: Bas}]]')
    client.edit("ChangeTableNode", layer=layer, change="type", place=(0, 1), was="Low", text="")
    assert [box["values"] for box in client.layer(0)["loops"]] == [{"text": "", "text_fr": "Bas"}]
    client.edit("SetTableLoop", layer=layer, place=(0, 1), key="text_fr", text="", was="Bas")
    assert printed(game) == ("1", [])


def test_a_new_row_has_the_columns_of_its_neighbour(client, game):
    layer = with_layer(client, game, "table: [[Name, {for: n in rules.goods, text: $n}], Across]")
    client.edit("ChangeTableNode", layer=layer, change="add-row")
    client.edit("ChangeTableNode", layer=layer, change="type", place=(2, 1), text="0")
    assert printed(game, "")[0] == "Name Salt Gold Wood Across 0 0 0"


@pytest.mark.parametrize(
    ("node", "key", "value"),
    [
        ("track: [Salt, Gold, Wood], track_fr: [Sel, Or, Bois], each: [{text: $item}]", "track", "[Wood, Ships, Salt]"),
        (
            "for: [Salt, Gold, Wood], for_fr: [Sel, Or, Bois], text: $item, y: '${loop.index}0mm'",
            "for",
            "[Wood, Ships, Salt]",
        ),
        (r'table: [], data: "Salt\nGold\nWood", data_fr: "Sel\nOr\nBois"', "data", "Wood\nShips\nSalt"),
        ("track: '${rules.goods}', each: [{text: $item}]", "", "[Wood, Ships, Salt]"),
    ],
)
def test_a_lists_translation_follows_its_items(client, game, node, key, value):
    layer = with_layer(client, game, node)
    if key:
        client.edit("SetKeys", layers=[layer], values={key: value})
    else:
        client.edit("SetValue", path=["rules", "goods"], value=value)
    text, said = printed(game)
    assert (text, ["'Ships'" in each for each in said]) == ("Bois Ships Sel", [True])


def test_a_renamed_keyword_keeps_its_reminder_on_the_cards(client, game):
    with_layer(client, game, "text: Guard, reminders: true")
    for name in ("Def", "Defend"):
        client.edit("SetValue", path=["keywords", "Guard", "name"], value=name)
    assert printed(game, "")[0] == "Guard (Hit me.)"
    assert cutsheet.load(game).theme.keywords.keys() == {"Defend", "Guard"}


def test_a_download_is_named_for_its_language():
    files = (["duel-a4.pdf", "guide.pdf"], ["pad.pdf"])
    wholes = [holding(Download("a", 1, 0, [], ""), each, "duel-a4", "fr").whole for each in files]
    assert wholes == ["duel-a4-fr.zip", "pad-fr.pdf"]


def test_a_warning_calls_a_twin_as_its_box_does():
    said = reworded("add `title_fr`, `name_de` or `table_fr`")
    assert said == "add “Title in French”, “Name in German” or “Rows in French”"
