"""A rulebook's text is saved without loss, and its pages follow."""

import io

import pytest
from browsers import until
from editing import saved, saves_held
from PIL import Image
from playwright.sync_api import expect
from support import write_game

import cutsheet

GAME = """\
markup: rich
rules: {hand: 5, hit points: {start: [1, 2]}}
icons: {coin: coin.svg}
styles: {burn: {color: crimson}}
keywords: {Guard: burn}
components:
  book: {kind: rulebook, source: rules.md, size: a6}
  big-spells: {kind: card, data: [{name: "Ember [*]", count: 2}], back: card-back}
  dice: {kind: die}
"""
TEXT = "# Duel\n\nFirst.\n\nSecond.\n\nThird.\n"
COIN = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></svg>'


@pytest.fixture
def game(tmp_path):
    return write_game(tmp_path / "components/duel", GAME, {"rules.md": TEXT, "coin.svg": COIN})


@pytest.fixture
def book(game):
    return game.with_name("rules.md")


def test_line_ends_and_the_encoding_stay(client, book):
    book.write_bytes("# Café crème\r\n\r\nUne règle très simple.\nDeux\r\n".encode("cp1252"))
    was = client.look()["document"].replace("\r", "")
    client.edit("WriteDocument", was=was, text=was.replace("Deux", "Trois\nété"))
    assert book.read_bytes() == "# Café crème\r\n\r\nUne règle très simple.\nTrois\r\nété\r\n".encode("cp1252")


@pytest.mark.parametrize(("choice", "lines"), [("mine", "Mine."), ("both", "Mine.\nTheirs.")])
def test_only_the_words_that_clash_are_asked_about(client, book, choice, lines):
    book.write_text(theirs := TEXT.replace("First.", "Theirs.").replace("Third.", "3rd."))
    mine = {"was": TEXT, "text": TEXT.replace("First.", "Mine.")}
    topic = client.prompt("WriteDocument", **mine)["topic"]
    assert "same words" in client.refused("WriteDocument", answers={topic: "theirs"}, **mine)
    assert book.read_text() == theirs
    book.write_text(newer := theirs + "More.\n")
    assert client.prompt("WriteDocument", answers={topic: choice}, **mine)["topic"] != topic
    client.answering([choice], "WriteDocument", **mine)
    assert book.read_text() == newer.replace("Theirs.", lines)
    client.edit("Undo")
    assert book.read_text() == newer


def test_all_that_the_menu_offers_can_be_printed(client, game, book):
    groups = {group["label"]: group["items"] for group in client.call("book_inserts")}
    assert list(groups) == ["Rules", "Icons", "Pieces", "Counts", "Styles", "Tables", "More"]
    texts = [item["text"].replace("picture.png", "coin.svg") for items in groups.values() for item in items]
    assert "[[glossary]]" in texts
    book.write_text("\n\n".join([TEXT, *texts]))
    assert cutsheet.check(game).problems == ()
    pages = client.call("book_pages", component="book")
    picture = Image.open(io.BytesIO(client.file("book_page", book=pages["book"], index=0, width=210)))
    assert pages["pages"] > 1 and picture.size == (210, 296) and picture.convert("L").getextrema()[0] < 100
    client.file("book_page", expect=404, book=pages["book"], index=pages["pages"], width=210)


def type_at(page, words, text):
    """After those words."""
    script = """(box, words) => {
      box.focus();
      box.selectionStart = box.selectionEnd = box.value.indexOf(words) + words.length;
    }"""
    page.locator("#document").evaluate(script, words)
    page.keyboard.type(text)


def open_component(page, name):
    page.evaluate("async (component) => (await import('/static/core/design.js')).go({ component })", name)


def test_the_lines_are_numbered(page):
    lines = page.locator("#book-lines .line")
    expect(lines).to_have_text(TEXT.split("\n"))
    expect(lines.last).to_have_css("counter-increment", "line 1")
    assert lines.last.evaluate("(line) => getComputedStyle(line, '::before').content") == "counter(line)"


def test_the_pages_follow_and_outlast_a_mistake(page, book):
    expect(page.locator("#book-status")).to_have_text("1 page")
    type_at(page, "First.", "\n\n[[pagebreak]]")
    expect(page.locator("#book-status")).to_have_text("2 pages")
    page.locator("#book-pages").evaluate("(pages) => (pages.scrollTop = 120)")
    type_at(page, "Third.", " ${rules.hnad}")
    expect(page.locator("#book-problem")).to_contain_text("Line 9")
    expect(page.locator("#book-lines .error")).to_have_text("Third. ${rules.hnad}")
    expect(page.locator("#book-status")).to_have_text("The last pages that worked")
    assert page.locator("#book-pages").evaluate("(pages) => [pages.children.length, pages.scrollTop]") == [2, 120]
    type_at(page, "Duel", "")
    page.locator("#problems").get_by_role("button", name="book, line 9").click()
    expect(page.locator("#document")).to_have_js_property("selectionStart", book.read_text().index("Third"))


def test_the_buttons_and_the_menu_work_at_the_caret(page, book):
    type_at(page, "Fir", "")
    page.keyboard.press("Control+b")
    type_at(page, "Second.", "")
    page.get_by_role("button", name="Numbered list").click()
    page.keyboard.type("\nDraw ")
    page.click("#insert")
    page.keyboard.type("hand")
    page.get_by_role("button", name="hand 5").click()
    page.keyboard.type(" cards")
    page.keyboard.press("Control+k")
    page.keyboard.type("callout")
    expect(page.locator(".found button")).to_have_count(1)
    page.keyboard.press("Enter")
    page.keyboard.type("So.")
    saved(page)
    middle = "1. Second.\n2. Draw ${rules.hand} cards\n\n> **Example.** So."
    text = TEXT.replace("First", "**First**").replace("Second.", middle)
    assert book.read_text() == text
    page.get_by_role("button", name="Subheading").click()
    page.keyboard.press("Control+z")
    saved(page)
    expect(page.locator("#document")).to_have_value(text)
    assert book.read_text() == text


def test_another_programs_save_is_merged_around_the_caret(page, book):
    with saves_held(page):
        type_at(page, "Second.", " Mine")
        book.write_text(theirs := TEXT.replace("First.", "First of\nall.").replace("Third", "Last"))
    saved(page)
    page.keyboard.type(" too.")
    saved(page)
    assert book.read_text() == theirs.replace("Second.", "Second. Mine too.")


def test_a_clash_loses_neither_text(page, book):
    with saves_held(page):
        type_at(page, "Second", "ly")
        book.write_text(theirs := TEXT.replace("Second.", "Theirs."))
    expect(page.get_by_role("dialog")).to_be_visible()
    page.keyboard.type(" ")
    page.get_by_role("button", name="Show that version").click()
    expect(page.locator("#document")).to_have_value(theirs)
    expect(page.locator("#status")).to_have_text("Not saved")
    page.get_by_role("button", name="Yours").click()
    expect(page.locator("#document")).to_have_value(TEXT.replace("Second.", "Secondly."))
    page.get_by_role("button", name="Discard mine").click()
    saved(page)
    expect(page.locator("#document")).to_have_value(theirs)
    assert book.read_text() == theirs


def test_typing_goes_on_at_the_caret_after_a_question_is_answered_with_a_click(page, book):
    with saves_held(page):
        type_at(page, "Second", "l")
        book.write_text(TEXT.replace("Second.", "Theirs."))
    page.get_by_role("button", name="Keep my words").click()
    expect(page.locator("#document")).to_be_focused()
    page.keyboard.type("y so")
    until(lambda: book.read_text() == TEXT.replace("Second.", "Secondly so."), "the typed words to be saved")


def test_a_failed_save_is_kept_and_tried_again(page, book):
    page.route("**/api/edit*", lambda route: route.fulfill(status=503, body="the disk is full"))
    type_at(page, "Second.", " Mine")
    open_component(page, "dice")
    expect(page.locator("#unsaved")).to_contain_text("The text of book")
    open_component(page, "book")
    expect(page.locator("#document")).to_have_value(mine := TEXT.replace("Second.", "Second. Mine"))
    assert book.read_text() == TEXT
    page.unroute_all(behavior="wait")  # a retry may be being refused just now
    saved(page)
    assert book.read_text() == mine


def test_a_slow_save_goes_to_its_own_rulebook(page, book):
    with saves_held(page):
        type_at(page, "Second.", " Mine")
        open_component(page, "dice")
        expect(page.locator("#status")).to_have_text("Saving…")
    saved(page)
    assert book.read_text() == TEXT.replace("Second.", "Second. Mine")


def test_the_inspector_sets_the_background_and_the_header_and_the_pages_follow(page, client, game):
    expect(page.locator("#book-status")).to_have_text("1 page")
    for label, text in (("Header", "{coin} ${game.title}: ${section}"), ("Page background", "#ffdddd")):
        page.get_by_label(label, exact=True).fill(text)
        page.keyboard.press("Enter")
        saved(page)
    assert cutsheet.check(game).problems == ()

    def shown():
        return Image.open(io.BytesIO(page.locator("#book-pages").screenshot())).convert("RGB")

    until(lambda: shown().getpixel((60, 30)) == (255, 221, 221), "the page is pink")
    assert shown().crop((250, 30, 470, 70)).convert("L").getextrema()[0] < 130
