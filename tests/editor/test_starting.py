"""New games, and the adding, renaming, duplicating and deleting of components."""

import pytest
from browsers import watched_page
from editing import saved
from playwright.sync_api import expect
from reaching import changed, choices, looks
from support import write_game

import cutsheet
from cutsheet.commands.scaffold.workspace import starters
from cutsheet.core.files import BUNDLED
from cutsheet.editor.starters import add_game, component_starters
from cutsheet.editor.watch import files_behind
from cutsheet.game.locate import bundled_games


@pytest.mark.parametrize("starter", starters())
def test_a_new_game_keeps_all_its_files_in_its_own_folder(tmp_path, starter):
    original = bundled_games().get(starter)
    path = add_game(tmp_path, cutsheet.load(original).title if original else "One", starter)
    game = cutsheet.load(path)
    assert cutsheet.check(game).ok
    outside = {file for file in files_behind(game) if file.exists() and not file.is_relative_to(path.parent)}
    assert all(file.parent.name in ("templates", "builtin") and file.is_relative_to(BUNDLED) for file in outside)
    assert {each.name for each in tmp_path.iterdir()} == {"components", "cutsheet.schema.json"}


def test_an_edit_leaves_another_game_from_the_same_starter_alone(editing, tmp_path):
    one, _ = (add_game(tmp_path, title, "garden") for title in ("One", "Two"))
    before = looks(tmp_path)
    with editing(one) as client:
        client.edit("DeleteNodes", layers=[client.layer(0)["id"]])
    assert {game for game, *_ in changed(before, tmp_path)} == {"one"}


@pytest.mark.parametrize("title", ["Ark: Rise of A.I.", "007", "no", "it's #1, $5", "龍の城", "${x}", "?!", "a/b"])
def test_a_title_is_kept_exactly(tmp_path, title):
    assert cutsheet.load(add_game(tmp_path, title, "playtest")).title == title


def test_a_title_that_no_font_has_is_asked_about_before_anything_is_made(editing, tmp_path, files):
    with editing() as client:
        prompt = client.call("new_game", 409, title="龍の城", starter="garden")["prompt"]
        assert ("lack some letters" in prompt["text"], "drop a TTF" in choices(prompt)["keep"]) == (True, True)
        assert not files()
        client.game = client.call("new_game", title="龍の城", starter="garden", answers={"title": "keep"})
        assert client.look()["title"] == "龍の城"
        again = client.call("new_game", 422, title="龍の城", starter="garden", answers={"title": "keep"})
        assert "already" in again["problems"][0]["message"]
        name = client.call("new_game", title="虎の城", starter="framed")  # whose cards do not show it
    assert cutsheet.build(tmp_path / "components" / name, out=tmp_path / "build")


def test_every_component_starter_prints_and_shares_nothing(client, game, tmp_path):
    for starter in component_starters():
        client.edit("AddComponent", starter=starter)
    assert cutsheet.check(game).ok
    before = looks(tmp_path)
    client.look(component="tokens", side="back")
    client.edit("SetKeys", layers=[client.layer(1)["id"]], values={"size": "9"})
    assert {(component, side) for _, component, _, side in changed(before, tmp_path)} == {("tokens", "back")}


USED = """\
components:
  cards: {kind: card, data: cards.csv, front: &plain [{text: $name, in: safe}], back: *plain}
  aid:
    kind: card
    front: [{piece: cards/fox, width: 20mm}, {text: "${components.cards.count} cards", in: safe}]
    back: [{text: x, in: safe}]
  box: {kind: box, holds: [cards], front: [{text: Box, in: safe}]}
  rules: {kind: rulebook, source: rules.md}
release: {pictures: [cards]}
"""


@pytest.fixture
def used(editing, tmp_path):
    beside = {
        "cards.csv": "name\nFox\nOwl\n",
        "rules.md": "# Rules\n\n${components.cards.count} ![](piece:cards/owl)\n",
    }
    with editing(write_game(tmp_path / "components/duel", USED, beside)) as client:
        yield client


def test_a_renamed_component_is_renamed_wherever_it_is_used(used, tmp_path, files):
    before, written, game = list(looks(tmp_path).values()), files(), tmp_path / "components/duel/game.yaml"
    assert "already" in used.refused("RenameComponent", component="cards", name="Box")
    used.edit("RenameComponent", component="cards", name="Wild Beasts")
    assert (used.place["component"], list(looks(tmp_path).values())) == ("wild-beasts", before)
    assert cutsheet.check(game).ok and "pictures: [wild-beasts]" in game.read_text()
    used.edit("Undo")
    assert files() == written


def test_a_bundled_game_s_component_is_renamed_in_its_board_and_its_rulebook(editing, tmp_path):
    with editing(bundled_games()["all-systems-down"]) as client:
        client.edit("RenameComponent", {"result": "yes"}, component="circuits", name="wires")  # as the legend names it
    game = cutsheet.load(tmp_path / "components/all-systems-down")
    assert cutsheet.check(game).ok and game.rules["board"][1] == ["systems", "wires"]


@pytest.mark.parametrize("name", ["cards", "aid", "rules"])
def test_a_duplicate_looks_the_same_and_has_rows_of_its_own(used, tmp_path, name):
    used.edit("DuplicateComponent", component=name)
    now, copy = looks(tmp_path), f"{name}-copy"
    assert [look for key, look in now.items() if key[1] == copy] == [v for key, v in now.items() if key[1] == name]
    if name == "cards":
        used.edit("SetCells", cells=[{"row": used.row_ids()[0], "column": "name", "text": "FOX"}])
        assert {component for _, component, *_ in changed(now, tmp_path)} == {copy}
    assert (used.place["component"], len(list(tmp_path.rglob("*.md")))) == (copy, 1 + (name == "rules"))


def test_deleting_asks_if_the_component_is_used(used):
    assert "the front of aid" in used.prompt("DeleteComponent", component="cards")["text"]
    for name in ("aid", "box", "rules"):
        used.edit("DeleteComponent", component=name)
    assert "at least one" in used.refused("DeleteComponent", component="cards")
    assert "no longer there" in used.refused("DeleteComponent", component="aid")


def test_a_component_whose_design_another_borrows_can_be_deleted(editing, tmp_path):
    text = "components:\n  a: &a {kind: card, front: [{text: A, in: safe}]}\n  b: {<<: *a, count: 2}\n"
    with editing(write_game(tmp_path / "components/duel", text, {})) as client:
        before = looks(tmp_path)
        client.edit("DeleteComponent", component="a")
    assert {component for _, component, *_ in changed(before, tmp_path)} == {"a"}


def test_games_and_components_are_made_from_the_page(editing, browser, tmp_path):
    with editing() as client, watched_page(browser, client.server, 1280, 800) as page:
        page.route("**/starter?*", lambda route: route.abort())  # seven games would be laid out
        page.goto(client.server.link)
        page.get_by_label("Title").fill("Ark: Rise of A.I.")
        page.click("[data-starter=playtest]")
        expect(page.locator("#title")).to_have_text("Ark: Rise of A.I.")
        page.click("#add-component")
        page.get_by_role("dialog").get_by_label("Name").fill("Gold coins")
        page.click("[data-starter=tokens]")
        expect(page.locator("#component")).to_have_value("gold-coins")
        page.click("#component-menu")
        page.get_by_role("button", name="Rename…").click()
        page.keyboard.type("money\n")
        expect(page.locator("#component")).to_have_value("money")
        for action, names in {"Duplicate": ["Money", "money-copy"], "Delete": ["Money"]}.items():
            page.click("#component-menu")
            page.locator(".menu").get_by_role("button", name=action).click()
            expect(page.locator("#component option")).to_have_text(["cards", *names])
        saved(page)
        page.click("#game-menu")
        page.get_by_role("button", name="New game…").click()
        page.click("[data-starter=playtest]")
        expect(page.locator("#title")).to_have_text("My Game")
        page.click("#game-menu")
        page.get_by_role("button", name="Ark: Rise of A.I.").click()
        expect(page.locator("#component option")).to_have_text(["cards", "Money"])
    assert sorted(path.name for path in (tmp_path / "components").iterdir()) == ["ark-rise-of-a-i", "my-game"]
