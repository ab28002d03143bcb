"""Dropped pictures and fonts, and the framing of pictures."""

import base64

import pytest
from editing import drop, middle, new_id, pictured, saved, saves_held
from reaching import changed, choices, looks

import cutsheet
from cutsheet.core.files import BUNDLED
from cutsheet.editor.starters import add_game

PICTURE = (
    b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 3">'
    b'<path d="M0 0H9V3H0Z" fill="currentColor"/><circle cx="3" cy="1" r="1" fill="#f0f"/></svg>'
)
FONT = (BUNDLED / "art/all-systems-down/fonts/Barlow-Bold.ttf").read_bytes()
ART = {"framed": (2, 1), "garden": (1, 0, 0), "full-art": (0,)}


def upload(name, content=PICTURE, **use):
    return {"name": name, "data": base64.b64encode(content).decode(), **use}


def rows(keys):
    return {row for _, _, row, _ in keys}


@pytest.mark.parametrize("starter", ART)
def test_a_picture_on_the_art_is_for_this_card_or_all_and_can_be_framed_again_and_again(editing, tmp_path, starter):
    with editing(add_game(tmp_path, "One", starter)) as client:
        before, art, piece = looks(tmp_path), client.layer(*ART[starter])["id"], client.place["piece"]
        dropped = upload("mine.svg", layer=art, key="image")
        assert list(choices(client.prompt("Upload", **dropped))) == ["card", "component"]
        client.answering(["component"], "Upload", **dropped)
        assert len(rows(changed(before, tmp_path))) == len(client.row_ids())
        client.edit("Undo")
        client.answering(["card"], "Upload", **dropped)
        for focus, zoom in [([0.2, 0.5], 2), ([0, 0.3], 1.5), ([0.7, 1], 1)]:
            client.edit("FramePicture", layer=art, focus=focus, zoom=zoom)
            framing = client.layer(*ART[starter])["framing"]
            assert (framing["name"], framing["focus"], framing["zoom"]) == ("mine.svg", focus, zoom)
        assert rows(changed(before, tmp_path)) == {piece}
    assert [path.parent.name for path in tmp_path.rglob("mine*")] == ["one"]


def test_framing_a_back_frames_all_backs(editing, tmp_path):
    with editing(game := add_game(tmp_path, "One", "framed")) as client:
        table = game.with_name("cards.csv").read_bytes()
        client.look(side="back")
        before = looks(tmp_path)
        for zoom in (2, 3):
            client.edit("FramePicture", layer=client.layer(0)["id"], focus=[0.3, 0.3], zoom=zoom)
    backs = {key: look for key, look in looks(tmp_path).items() if key[3] == "back"}
    assert (changed(before, tmp_path), len(set(backs.values()))) == (backs.keys(), 1)
    assert game.with_name("cards.csv").read_bytes() == table


def test_no_picture_jumps_when_it_is_framed(client, game, tmp_path):
    game.write_text(game.read_text().replace(", fit: cover", ""))
    client.edit("Upload", **upload("new.svg", new=(new := new_id()), at=[30, 40]))
    before = looks(tmp_path)
    for layer in (client.layer(2), client.layer(-1)):
        client.edit("FramePicture", layer=layer["id"], focus=[0.5, 0.5], zoom=1)
    width, height = client.layer(-1)["boxes"][0]["box"][2:]
    assert (client.layer(-1)["id"], width / height) == (new, pytest.approx(3, abs=0.01))
    assert (client.layer(2)["framing"]["fit"], changed(before, tmp_path)) == ("contain", set())


def test_a_formula_of_the_last_release_is_known(client, game):
    game.write_text(game.read_text().replace("fit: cover", "focus: \"${row.get('spot', '')}\""))
    game.with_name("spells.csv").write_text("name,effect,spot,tint,art\nA,,,red,wide.svg\nB,,,red,wide.svg\n")
    client.edit("FramePicture", layer=client.layer(2)["id"], focus=[0, 0], zoom=1)
    assert "A,,0% 0%,red" in game.with_name("spells.csv").read_text()


def test_a_font_asks_where_to_use_it_and_is_kept_once(client, game, tmp_path):
    text, before = client.layer(3, 1)["id"], looks(tmp_path)
    assert list(choices(client.prompt("Upload", **upload("Bold.ttf", FONT)))) == ["all", "add"]
    client.answering(["add"], "Upload", **upload("Bold.ttf", FONT))
    assert not changed(before, tmp_path)
    client.answering(["text"], "Upload", **upload("Bold.ttf", FONT, layer=text, key="font"))
    assert client.layer(3, 1)["values"]["font"]["text"] == "bold"
    one_text = looks(tmp_path)
    client.answering(["all"], "Upload", **upload("Bold (1).ttf", FONT))
    assert before != one_text != looks(tmp_path)
    assert (list(cutsheet.load(game).theme.fonts), len(list(tmp_path.rglob("*.ttf")))) == (["sans", "bold"], 1)


def test_an_icon_joins_a_folder_of_icons(editing, tmp_path):
    with editing(game := add_game(tmp_path, "One", "icons")) as client:
        icons = list(cutsheet.load(game).theme.icons)
        for _ in range(2):
            client.edit("Upload", **upload("Moon.svg", key="icon", new=new_id()))
    assert list(cutsheet.load(game).theme.icons) == [*icons, "moon"]


def test_pictures_go_into_cells_and_replace_no_file(client, game):
    wide, (first, second) = game.with_name("wide.svg").read_bytes(), client.row_ids()
    for row in (second, first):
        client.edit("Upload", **upload("../../wide.svg", row=row, column="art"))
    assert [row.cells["art"] for row in cutsheet.load(game).components["spells"].rows] == ["wide-2.svg"] * 2
    assert (game.with_name("wide.svg").read_bytes(), len(list(game.parent.glob("*.svg")))) == (wide, 2)


def test_a_picture_for_a_bundled_game_is_found_from_its_templates(editing, tmp_path):
    with editing(BUNDLED / "components/all-systems-down/game.yaml") as client:
        client.look(component="actions")
        client.answering(["component"], "Upload", **upload("mine.svg", layer=client.layer(1)["id"]))
        assert client.layer(1)["framing"]["name"] == "all-systems-down/mine.svg"
    assert (tmp_path / "art/all-systems-down/mine.svg").exists()


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("run.exe", b"MZ", "neither a picture nor a font"),
        ("a.png", b"words", "a.png was not added"),
        ("a.ttf", b"words", "not a font"),
        ("a.ttf", FONT[:-9000], "a.ttf"),
    ],
    ids=range(4),
)
def test_other_files_are_refused(client, files, name, content, said):
    before = files()
    assert said in client.refused("Upload", **upload(name, content, new=new_id()))
    assert files() == before


def test_files_that_are_dropped_on_the_canvas_are_asked_about_in_their_order(page, game):
    pictured(page)
    face = middle(page.locator("#easel img").first)
    with saves_held(page):  # or the first question may cover the canvas before the second drop
        drop(page, face, {"Bold.ttf": FONT})
        drop(page, (face[0], face[1] - 45), {"mine.svg": PICTURE})
    page.click("[data-choice=all]")
    page.click("[data-choice=card]")
    saved(page)
    loaded = cutsheet.load(game)
    assert [row.cells["art"] for row in loaded.components["spells"].rows] == ["mine.svg", "wide.svg"]
    assert loaded.theme.font is loaded.theme.fonts["bold"]
