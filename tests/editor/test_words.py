"""Keywords, titles and twins in the editor."""

import pytest
from editing import new_id, saved
from playwright.sync_api import expect
from support import face_pdf, page_texts, pieces_of, write_game

import cutsheet

GAME = """
    title: Duel
    title_fr: Le Duel
    rules: {haul: Carry more, haul_fr: Portez plus}
    keywords: [words.csv, {Fly: italic}]
    components:
      crew:
        kind: card
        title: Crew cards
        data: [{name: Guard Fly, name_fr: Garde, cost: 1}, {name: Cook, name_fr: Coq, cost: 2}]
        front:
          - {text: $name, reminders: true, in: safe, height: 20mm}
          - {text: Pay $cost, text_fr: Payez $cost, y: 30mm, height: 8mm}
          - {text: "${rules.haul}", y: 40mm, height: 8mm}
          - {for: [Wood], for_fr: [Bois], y: 50mm, height: 8mm, layers: [{text: $item}]}
          - {table: [[Ore, 2]], y: 60mm, height: 8mm}
      foes: {kind: card, data: [{id: a}], front: [{shape: rect, fill: white}]}
"""
WORDS = "Keyword;Reminder;Name (fr)\r\nGuard;Hit me.;Garde\r\nDig;Down.;\r\n"
FRENCH = "Garde (Hit me.) Payez 1 Portez plus Bois Ore 2"


@pytest.fixture
def game(tmp_path):
    return write_game(tmp_path / "components/duel", GAME, {"words.csv": WORDS.encode()})


def printed(game, language="", piece=0):
    return " ".join(page_texts(face_pdf(pieces_of(cutsheet.load(game, language=language))[piece]))[0].split())


def set_value(client, path, value, **more):
    return client.edit("SetValue", path=path.split("/"), value=value, **more)


def test_a_keyword_is_changed_where_it_is_written(client, game):
    picture = client.look()["face"]["picture"]
    set_value(client, "keywords/Guard/reminder", "First; always.")
    set_value(client, "keywords/Guard/reminder_fr", "D'abord.")
    set_value(client, "keywords/Fly/reminder", "Up: ${n}.")
    set_value(client, "keywords/Dig", None)
    assert client.look()["face"]["picture"] != picture
    assert printed(game).startswith("Guard (First; always.) Fly (Up: X.)")
    assert printed(game, "fr").startswith("Garde (D'abord.)".replace("'", "’"))
    sheet = 'Keyword;Reminder;Name (fr);reminder_fr\r\nGuard;"First; always.";Garde;D\'abord.\r\n'
    assert game.with_name("words.csv").read_bytes().decode() == sheet
    assert cutsheet.load(game).theme.keywords["Fly"] == ("italic",)


@pytest.mark.parametrize("section", ["", "keywords: words.csv", "keywords: [words.csv]", "keywords: {Fly: bold}"])
def test_a_keyword_is_added_however_the_others_are_written(client, game, section):
    game.write_text(game.read_text().replace("keywords: [words.csv, {Fly: italic}]", section))
    before = [each["word"] for each in client.look()["game"]["keywords"]]
    set_value(client, "keywords/Cook", "", new=True)
    set_value(client, "keywords/Cook/reminder", "Feed one.")
    assert [each["word"] for each in client.look()["game"]["keywords"]] == [*before, "Cook"]
    assert printed(game, piece=1).startswith("Cook (Feed one.)")


@pytest.mark.parametrize("section", ["../base/words.csv", "[../base/words.csv]", "[../base/words.csv, {Guard: bold}]"])
def test_a_change_of_a_base_games_keyword_goes_into_the_expansion(client, game, section):
    base = write_game(game.parent.with_name("base"), "components: {}", {"words.csv": WORDS.encode()})
    game.write_text(game.read_text().replace("[words.csv, {Fly: italic}]", section))
    client.look()
    set_value(client, "keywords/Guard/reminder_fr", "D’abord.")
    set_value(client, "keywords/Guard/style", "italic")
    assert printed(game, "fr").startswith("Garde (D’abord.)")
    assert printed(game).startswith("Guard (Hit me.)")
    set_value(client, "keywords/Guard/reminder", None)
    assert printed(game).startswith("Guard Fly")
    assert "builds on" in client.refused("SetValue", path=["keywords", "Dig"], value=None)
    set_value(client, "keywords/Guard", None)
    assert printed(game, "fr").startswith("Garde (Hit me.)")
    assert base.with_name("words.csv").read_bytes().decode() == WORDS


def test_a_keyword_that_would_break_the_game_is_refused(client, files):
    before = files()
    assert "unknown style" in client.refused("SetValue", path=["keywords", "Fly", "style"], value="blod")
    assert "no rule" in client.refused("SetValue", path=["keywords", "Guard", "reminder"], value="${rules.x}")
    assert "exists already" in client.refused("SetValue", path=["keywords", "Guard"], value="", new=True)
    assert files() == before


def test_the_note_on_a_keywords_old_name_says_where_that_stands(client, game):
    game.with_name("book.md").write_text("Dig deep.")
    game.with_name("book.fr.md").write_text("Creusez.")
    book = "components:\n  book: {kind: rulebook, source: book.md, source_fr: book.fr.md}\n"
    game.write_text(game.read_text().replace("components:\n", book).replace("Pay $cost", "Dig $cost"))
    client.look(component="crew")

    def note(path, name):
        return set_value(client, f"keywords/{path}", name)["note"]

    in_rows = note("Guard/name", "Shield")
    assert "still in the rows of crew, so" in in_rows and "Ctrl+F" in in_rows
    assert "still in the text of book and the front of crew, so" in note("Dig/name", "Mine")
    assert not note("Dig/name_fr", "Creusez")
    in_book = note("Dig/name_fr", "Minez")
    assert "still in the text of book in French, so" in in_book and "Ctrl+F" not in in_book
    assert not note("Dig/name", "Delve")


def test_twins_follow_what_is_renamed(client, game):
    set_value(client, "keywords/Dig/reminder", "${rules.haul}")
    client.edit("RenameRule", path=["haul"], name="load")
    client.edit("RenameColumn", column="cost", title="price")
    client.edit("RenameComponent", component="crew", name="gang")
    assert printed(game, "fr") == FRENCH
    assert "haul" not in game.read_text() + game.with_name("words.csv").read_text()


def test_twins_survive_copying_and_arranging(client, game):
    client.edit("UngroupNodes", layers=[client.layer(3)["id"]])
    assert printed(game, "fr") == FRENCH
    text = client.call("copy_nodes", place=client.place, layers=[client.layer(0)["id"], client.layer(1)["id"]])
    client.look(component="foes")
    client.edit("PasteNodes", text=text, new=new_id())
    assert printed(game, "fr", piece=2) == "Garde (Hit me.) Payez 1"


def test_twins_go_with_their_originals(client, game):
    client.edit("SetKeys", layers=[client.layer(3)["id"]], values={"for": None}, reach="component")
    client.answering(["delete"], "SetValue", path=["rules", "haul"], value=None)
    assert "for_fr" not in game.read_text()
    assert "haul_fr" not in game.read_text()


def test_one_card_gets_no_words_that_its_translation_would_pass_over(client):
    layers = [client.layer(1)["id"]]
    assert "is translated" in client.refused("SetKeys", layers=layers, values={"text": "Free"}, reach="card")


def test_keywords_and_translations_are_typed_in_the_inspector(page, client, game):
    pane = page.locator("#inspector")

    def type_in(label, text, within=pane):
        within.get_by_role("textbox", name=label, exact=True).fill(text)
        within.get_by_role("textbox", name=label, exact=True).blur()
        saved(page)

    def name_it(button, name):
        pane.get_by_role("button", name=button).click()
        page.locator("dialog input").fill(name)
        page.locator("dialog input").press("Enter")

    def select(index):
        layer = client.layer(index)["id"]
        page.evaluate("async (id) => (await import('/static/core/design.js')).select([id])", layer)

    expect(page.locator("#component option").first).to_have_text("Crew cards (crew)")
    pane.get_by_role("tab", name="Game").click()
    name_it("Add a language", "de")
    type_in("Title in German", "Das Duell")
    name_it("Add a keyword", "Cook")
    keyword = pane.get_by_role("group", name="Keyword Cook")
    type_in("Reminder", "Feed one.", keyword)
    type_in("Name in French", "Coq", keyword)
    type_in("Reminder in French", "Nourrit.", keyword)
    expect(pane.get_by_role("textbox", name="haul in French")).to_have_value("Portez plus")
    expect(pane.get_by_role("textbox", name="haul in German")).to_have_value("")
    assert "haul_de" not in game.read_text()
    type_in("haul in German", "Trage mehr")
    pane.get_by_role("tab", name="Component").click()
    type_in("Title in French", "Équipage")
    select(1)
    pane.get_by_role("tab", name="Layer").click()
    expect(pane.get_by_role("textbox", name="Text in French")).to_have_value("Payez $cost")
    type_in("Text in German", "Zahle $cost")
    select(4)
    type_in("Rows in French", "Fer | 2")
    expect(pane.locator(".fault")).to_have_count(0)
    assert printed(game, "fr", piece=1) == "Coq (Nourrit.) Payez 2 Portez plus Bois Fer 2"
    assert printed(game, "de", piece=1) == "Cook (Feed one.) Zahle 2 Trage mehr Wood Ore 2"
    assert cutsheet.load(game, language="fr").title_of("crew") == "Équipage"
    assert cutsheet.load(game, language="de").title == "Das Duell"
