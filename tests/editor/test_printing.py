import json
import re
import zipfile

import pytest
from browsers import watched_page
from editing import saved
from playwright.sync_api import expect
from support import page_texts

HAND = {"path": ["rules", "hand"], "value": "6"}


@pytest.fixture
def client(editing, game):
    with editing(game, printing={}) as client:
        yield client


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def field(page, label):
    return page.get_by_label(label, exact=True)


def downloaded(page, start):
    with page.expect_download() as download:
        start()
    expect(page.locator(".job")).to_have_count(0)
    return download.value


def test_one_click_gives_one_download_and_the_focus_stays(page):
    started = []
    page.on("download", lambda download: started.append(download.suggested_filename))
    button(page, "Print").click()
    field(page, "Paper").select_option("letter")
    page.get_by_text("More options").click()
    field(page, "Registration").check()
    names = zipfile.ZipFile(downloaded(page, page.locator("#make").dblclick).path()).namelist()
    expect(page.locator("#make")).to_be_focused()
    assert {"duel-letter.pdf", "guide.pdf"} < set(names) and any(name.endswith(".svg") for name in names)

    field(page, "Ink").select_option("low")
    downloaded(page, page.locator("#make").click)
    field(page, "Number of copies").fill("3")  # and no Enter
    downloaded(page, page.locator("#make").click)
    expect(page.locator(".download")).to_have_text(
        [
            re.compile(words)
            for words in ("3.*3 copies of 2 pieces.*Low ink", "2.*2 pieces.*Low ink", "1.*Letter.*Full ink")
        ]
    )
    assert started == ["duel-letter.zip"] * 3
    sheets = downloaded(page, page.get_by_role("link", name="duel-letter.pdf").first.click)
    assert " ".join(page_texts(sheets.path())).count("Draw 5") == 3


def test_a_wrong_offset_is_marked_and_the_sheets_stay(page):
    button(page, "Print").click()
    page.get_by_text("More options").click()
    field(page, "Offset").fill("-2")
    page.keyboard.press("Enter")
    expect(field(page, "Offset")).to_have_attribute("aria-invalid", "true")
    expect(page.locator(".field-mistake")).to_contain_text("The offset cannot be")
    expect(page.locator(".field-mistake")).to_be_in_viewport()
    expect(page.locator("#sheets .tile")).to_have_count(1)
    expect(page.locator("#make")).to_be_disabled()
    field(page, "Offset").fill("-2,0")
    downloaded(page, lambda: page.locator("#make").click(force=True))
    expect(page.locator(".download")).to_contain_text("Offset -2mm,0mm")


def test_a_print_is_recorded_and_its_changes_are_printed_alike_after_a_restart(browser, editing, game):
    def opened(client):
        return watched_page(browser, client.server, 1280, 800)

    with editing(game, printing={}) as client, opened(client) as page:
        page.goto(client.server.link)
        button(page, "Print").click()
        for label, value in {"Paper": "letter", "Layout": "fold", "Ink": "low"}.items():
            field(page, label).select_option(value)
        downloaded(page, page.locator("#make").click)
        button(page, "I printed this").click()
        expect(button(page, "Recorded ✓")).to_be_focused()
        expect(page.locator("#verdict")).to_have_text("Nothing has changed since the last print.")

    with editing(game, printing={}) as client, opened(client) as page:
        page.goto(client.server.link)
        button(page, "Print").click()
        expect(page.locator("#sheets h2")).to_contain_text("Letter · Fold · Low ink")
        button(page, "Changes").click()
        expect(page.locator("#blocked")).to_have_text("There is nothing to print.")
        client.edit("SetValue", **HAND)
        expect(page.locator("#changes")).to_contain_text("rules.hand: 5 -> 6")
        page.reload()
        expect(page.locator("#sheets h2")).to_have_text(re.compile("duel-letter-changed.pdf.*Fold · Low ink"))
        expect(field(page, "Layout").locator("option:checked")).to_have_text("Fold (as before)")
        field(page, "Ink").select_option("full")
        expect(page.locator("#holds")).to_have_text("2 pieces on 1 sheet.")  # the other lacks its colour
        assert "guide-changed.pdf" in zipfile.ZipFile(downloaded(page, page.locator("#make").click).path()).namelist()

        newer, older = page.locator(".download").all()
        newer.get_by_role("button").click()
        expect(older).to_contain_text("Superseded")
        page.reload()
        older.get_by_role("button").click()
        button(page, "Cancel").click()
        expect(newer).to_have_attribute("data-standing", "recorded")
        assert [each["ink"] for each in json.loads(game.with_name("printed.json").read_text())["prints"]] == ["full"]
        page.locator("#undo").click()
        expect(older).to_have_attribute("data-standing", "recorded")
        expect(newer).to_have_attribute("data-standing", "open")


def test_an_export_outlasts_a_reload_and_tells_when_it_is_out_of_date(page, client):
    findings, address = page.locator("#findings"), field(page, "Web address of the pictures")
    button(page, "Export").click()
    button(page, "Tabletop Simulator").click()
    address.fill("my site")
    button(page, "Download the export").click()
    expect(page.locator("#refusal")).to_contain_text("The export was not made")
    expect(address).to_have_attribute("aria-invalid", "true")
    expect(findings).to_have_count(0)

    address.fill("https://example.com/duel/")
    downloaded(page, button(page, "Download the export").click)
    page.reload()
    expect(address).to_have_value("https://example.com/duel/")
    expect(findings).to_contain_text("The preflight passed")
    archive = zipfile.ZipFile(downloaded(page, page.get_by_role("link", name="duel-tts.zip").click).path())
    assert b"https://example.com/duel/" in archive.read("upload/duel.object.json")
    client.edit("SetValue", **HAND)
    expect(findings).to_contain_text("Out of date")
    expect(findings).not_to_contain_text("passed")

    button(page, "The Game Crafter").click()
    button(page, "Run the preflight").click()
    expect(findings).to_contain_text("back")


def test_a_mistake_under_vendors_can_be_removed_where_it_is_told(page, game):
    before = game.read_text()
    products = "      PokerDeck: {price: cheap, bulk-price: 1}\n      PokerDek:\n        price: 3\n"
    game.write_text(f"{before}vendors:\n  gamecrafter:\n    products:\n{products}  Bad Name: {{dpi: 300}}\n")
    button(page, "Export").click()
    expect(button(page, "The Game Crafter")).to_have_count(0)
    button(page, "Run the preflight").click()
    button(page, "Remove “Bad Name”").click()
    button(page, "The Game Crafter").click()
    button(page, "Run the preflight").click()
    button(page, "Remove “price” from PokerDeck").click()
    expect(button(page, "Remove “price” from PokerDeck")).to_have_count(0)
    button(page, "Remove “PokerDek” from gamecrafter").click()
    expect(field(page, "From 100 of PokerDeck")).to_have_value("1")
    assert game.read_text() == before + "vendors:\n  gamecrafter:\n    products:\n      PokerDeck: {bulk-price: 1}\n"


def test_a_price_typed_into_the_estimate_is_saved_and_the_total_follows(page, game):
    before, total = game.read_text(), page.locator("#estimate tfoot td").first
    button(page, "Export").click()
    button(page, "The Game Crafter").click()
    button(page, "Run the preflight").click()
    expect(total).to_have_text("3.88")
    price = field(page, "Price of PokerDeck")
    price.fill("4,50")
    price.press("Enter")
    expect(total).to_have_text("5.39")
    assert "price: 4.5" in game.read_text()
    price.fill("")
    price.press("Enter")
    expect(total).to_have_text("3.88")
    assert game.read_text() == before


def test_edit_opens_the_piece_and_back_returns_to_it(page):
    button(page, "Pieces").click()
    page.click('.tile[data-key="hex"]')
    button(page, "Edit").click()
    expect(page.locator("#rows .current").first).to_contain_text("Hex")
    page.go_back()
    expect(page.locator("#viewer h2")).to_have_text("spells / hex")


def test_a_piece_that_fits_no_sheet_is_told_in_every_view(page, game):
    game.write_text(game.read_text().replace("kind: card", "kind: card\n    size: 250mm x 350mm"))
    for view in ("Design", "Pieces", "Print"):
        button(page, view).click()
        expect(page.locator("#problems")).to_contain_text("does not fit")
    field(page, "Paper").select_option("a3")
    expect(page.locator("#sheets .tile")).to_have_count(2)
    expect(page.get_by_text("does not fit")).to_have_count(0)


def test_every_view_fits_700_pixels(page):
    page.set_viewport_size({"width": 700, "height": 600})
    for view, control in {"Pieces": "#zoom", "Print": "#make", "Export": "#export .primary"}.items():
        button(page, view).click()
        expect(page.locator(control)).to_be_in_viewport(ratio=0.99)
        assert page.evaluate("document.documentElement.scrollWidth") <= 700
    saved(page)


def test_a_translated_game_starts_on_its_paper_and_prints_in_either_language(client, page, game):
    client.edit("SetValue", path=["title_fr"], value="Le Duel", new=True)
    game.write_text(game.read_text() + "release: {papers: [a3]}\n")
    page.reload()
    button(page, "Print").click()
    expect(field(page, "Paper")).to_have_value("a3")
    field(page, "Language").select_option(label="French")
    archive = zipfile.ZipFile(downloaded(page, page.locator("#make").click).path())
    assert "Le Duel" in page_texts(archive.read("guide.pdf"))[0]
