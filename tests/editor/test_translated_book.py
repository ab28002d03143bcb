"""A rulebook's translation is started, written and seen in the editor."""

import pytest
from editing import saved
from playwright.sync_api import expect
from support import write_game

import cutsheet

GAME = """\
title: Duel
title_fr: Le Duel
rules: {phase: the battle, steps: [Draw, Fight], hand: 5, ranks: {low: Cook}, ranks_fr: {low: Coq}}
components:
  book: {kind: rulebook, source: rules.md, size: a6}
"""
TEXT = "# Duel\n\nFirst.\n"


@pytest.fixture
def game(tmp_path):
    return write_game(tmp_path / "components/duel", GAME, {"rules.md": TEXT})


def test_it_is_typed_over_a_copy_and_its_pages_follow(page, game):
    french, box = game.with_name("rules.fr.md"), page.locator("#document")
    languages = page.get_by_role("group", name="Language of the text")
    languages.get_by_role("button", name="French").click()
    expect(page.locator("#book-languages")).to_contain_text("Not translated yet")
    expect(box).to_have_value(TEXT)
    assert game.read_text() == GAME and not french.exists()

    box.fill(text := "# Le Duel\n\nD'abord œuvrer.\n\n[[pagebreak]]\n\nPuis.\n")
    expect(page.locator("#book-status")).to_have_text("2 pages")
    box.fill(text + "\n${rules.hnad}\n")
    expect(page.locator("#book-problem")).to_contain_text("Line 9")
    languages.get_by_role("button", name="English").click()
    expect(box).to_have_value(TEXT)
    expect(page.locator("#book-status")).to_have_text("1 page")
    expect(page.locator("#book-problem")).to_have_count(0)
    languages.get_by_role("button", name="French").click()
    expect(page.locator("#book-problem")).to_contain_text("Line 9")
    box.fill(text)
    expect(page.locator("#book-status")).to_have_text("2 pages")
    saved(page)
    assert (french.read_text(encoding="utf-8"), game.with_name("rules.md").read_text()) == (text, TEXT)
    assert cutsheet.check(cutsheet.load(game, language="fr")).problems == ()


@pytest.mark.parametrize(
    ("twin", "file"), [("", "rules.fr.md"), ("source_fr: '', ", "rules.fr.md"), ("source_fr: fr/r.md, ", "fr/r.md")]
)
def test_the_first_change_makes_the_file(client, game, twin, file):
    game.write_text(written := GAME.replace("size:", twin + "size:"))
    client.place = {"component": "book", "language": "fr"}
    client.edit("WriteDocument", was=TEXT, text="# Règles\n")
    assert (game.parent / file).read_text(encoding="utf-8") == "# Règles\n"
    assert cutsheet.load(game, language="fr").components["book"].settings.source == file
    client.edit("Undo")
    assert game.read_text() == written and not (game.parent / file).exists()
    assert game.with_name("rules.md").read_text() == TEXT


def test_text_for_a_language_that_has_gone_never_replaces_the_original(client, game):
    client.place = {"component": "book", "language": "de"}
    assert "that language" in client.refused("WriteDocument", was=TEXT, text="# Regeln\n")
    assert game.with_name("rules.md").read_text() == TEXT


@pytest.mark.parametrize("name", ["regles.md", "regles"])
def test_a_file_that_is_named_is_made_and_counts_as_untranslated(client, game, name):
    client.edit("SetValue", path=["components", "book", "source_fr"], value=name)
    assert game.with_name("regles.md").read_text() == TEXT
    [problem] = cutsheet.check(cutsheet.load(game, language="fr")).problems
    assert problem.severity == "warning" and "rulebook 'book'" in problem.message


def test_each_rule_with_words_has_a_box(page, game):
    pane = page.locator("#inspector")
    pane.get_by_role("tab", name="Game").click()
    expect(pane.get_by_role("textbox", name="ranks › low in French")).to_have_value("Coq")
    expect(pane.get_by_label("hand in French")).to_have_count(0)
    for rule, text in [("phase", "la lutte"), ("steps", "Piocher, Lutter"), ("phase", "")]:
        pane.get_by_role("textbox", name=f"{rule} in French").fill(text)
        page.keyboard.press("Enter")
        saved(page)
    rules = cutsheet.load(game, language="fr").rules
    assert (rules["phase"], rules["steps"]) == ("the battle", ["Piocher", "Lutter"])
    assert "phase_fr" not in game.read_text()
