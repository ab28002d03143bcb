import openpyxl
import pytest
from balance.decks import GAME, deck, edit
from browsers import watched_page
from playwright.sync_api import expect
from support import page_texts

import cutsheet


@pytest.fixture
def game(tmp_path):
    return deck(tmp_path / "components", game=GAME + "  coins: {kind: token, size: 20mm, front: token}\n")


def bars(view, title):
    return [bar["label"] for chart in view["charts"] if chart["title"] == title for bar in chart["bars"]]


def test_the_charts_follow_every_sort_of_save(client, game):
    first = client.call("stats")
    assert bars(first, "Keywords in print") == ["Guard: 7", "First strike: 3", "Flying: 1"]
    edit(game, "Flying. Breathes", "Guard. Breathes")
    second = client.call("stats")
    assert bars(second, "Keywords in print") == ["Guard: 8", "First strike: 3"]
    same = [one["picture"] == other["picture"] for one, other in zip(first["charts"], second["charts"], strict=True)]
    assert same == [True, True, True, False, True]
    edit(game, "Flying: bold", "Deal: bold", "game.yaml")
    assert "Deal: 2" in bars(client.call("stats"), "Keywords in print")
    edit(game, "{text: $text}", "{text: Deal}", "game.yaml")
    assert bars(client.call("stats"), "Keywords in print") == ["Deal: 10"]
    edit(game, "kind: card", "kind: crad", "game.yaml")
    assert "mistake" in client.call("stats")["obstacle"]


def test_every_value_on_offer_makes_a_condition_that_counts_its_bar(client, game):
    cards = """\
name,cost,type,text,2nd kind,in,rare
A,1,"It's ""$gold"" \\ ${'{'}",Guard,"x, y",é,Yes
B,2,Unit,{fire},x,é,no
C,2,Unit,Guard,y,,true
"""
    game.with_name("cards.csv").write_text(cards, "utf-8")
    view = client.call("stats")
    charts = {chart["title"].lower(): chart["bars"] for chart in view["charts"]}
    fields = [field for field in view["fields"] if field["sort"] != "number"]
    assert len(fields) == 7
    for field in fields:
        for value, bar in zip(field["values"], charts[field["label"]], strict=True):
            where = "{1} in {0}" if field["sort"] == "list" else "{0} == {1}"
            asked = client.call("stats", where=where.format(field["formula"], value["formula"]), chart="odds", bar="1")
            assert asked["picked"]["copies"] == int(bar["label"].rpartition(": ")[2]), (value, asked["oddsProblem"])


def test_a_page_can_compare_only_with_what_it_was_offered(client, game):
    built = cutsheet.build(game, out="build", paper="a4")
    view = client.call("stats", since=str(built.folder / "manifest.json"))
    assert view["comparisons"] == [] and "no longer there" in view["sinceProblem"] and bars(view, "Type")
    client.file("stats_file", expect=422, since=built.folder / "manifest.json")


def test_from_a_bar_to_its_cards_and_their_rows(page, game):
    asked = []
    page.on("request", lambda sent: "/api/stats" in sent.url and asked.append(sent))
    edit(game, "Bolt", "Blast")
    expect(page.get_by_text("Blast").first).to_be_visible()
    assert not asked

    page.click("[data-view=stats]")
    page.get_by_role("button", name="1: 4", exact=True).focus()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page.locator("#bar-cards li")).to_have_text(["Knight ×3", "Blast ×2"])
    expect(page.locator("#bar-cards img")).to_have_count(2)
    edit(game, "Squire,4,1", "Squire,4,2")
    expect(page.locator("#bar-cards li")).to_have_text(["Squire ×4", "Knight ×3", "Blast ×2"])

    page.locator("#bar-cards").get_by_text("Knight").click()
    expect(page.locator("[data-view=design]")).to_have_attribute("aria-pressed", "true")
    expect(page.get_by_label("cost of Knight: 2")).to_be_focused()
    page.keyboard.type("5\n")
    page.click("[data-view=stats]")
    expect(page.get_by_role("button", name="5: 3", exact=True)).to_be_visible()
    assert "Knight,3,5," in game.with_name("cards.csv").read_text("utf-8")


def test_odds_a_comparison_and_the_download(page, game):
    cutsheet.build(game, out="build", paper="a4")
    cutsheet.mark_printed(game)
    edit(game, "Knight,3,2", "Knight,3,4")
    page.click("[data-view=stats]")
    page.get_by_label("Compare with").select_option(label="The last print")
    expect(page.get_by_role("button", name="2: 2, was 5")).to_be_visible()

    page.get_by_label("Hand size").fill("2")
    page.get_by_text("Add a condition").click()
    page.get_by_label("Number", exact=True).fill("2")
    expect(page.get_by_role("button", name="at least 2: 33.3%, was 80%")).to_be_visible()
    page.get_by_text("Add a condition").click()
    page.get_by_label("Column").last.select_option(label="keywords in print")
    expect(page.get_by_role("button", name="at least 2: 13.3%, was 46.7%")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_text("Download stats.pdf").click()
    written = cutsheet.stats(game, "print", hand=2, where="cost <= 2 and 'Guard' in piece.keywords", out="build").pdf
    assert download.value.path().read_bytes() == written.read_bytes() and "13.3%" in page_texts(written)[0]

    page.get_by_text("Draw from part of the deck").click()
    page.locator("#among").get_by_label("Number", exact=True).fill("0")
    expect(page.locator("#odds")).to_contain_text("no deck to draw from")
    page.locator("#among").get_by_label("Number", exact=True).fill("1")
    expect(page.get_by_role("button", name="at least 2: 100%")).to_be_visible()

    page.get_by_text("Type a formula").click()
    expect(page.get_by_label("Formula")).to_have_value("cost <= 2 and 'Guard' in piece.keywords")
    page.get_by_label("Formula").fill("cots < 3")
    expect(page.locator("#odds")).to_contain_text("Did you mean 'cost'?")


def test_the_preview_has_it_too(editing, browser, game):
    with editing(game, editing=False) as client, watched_page(browser, client.server, 700, 700) as page:
        page.goto(client.server.link)
        page.click("[data-view=stats]")
        edit(game, "Drake,1", "Drake,6")
        page.get_by_role("button", name="Flying: 6").click()
        expect(page.locator("#bar-cards li")).to_have_text(["Drake ×6"])


def test_a_workbook_s_percentages_are_asked_about_as_they_show(page, game):
    book = openpyxl.Workbook()
    book.active.append(["Name", "Risk"])
    for row, risk in enumerate([0.1, 0.25, 0.5, 0.75], 2):
        book.active.append([f"Card {row}", risk])
        book.active.cell(row, 2).number_format = "0%"
    book.save(game.with_name("risks.xlsx"))
    game.write_text("components: {cards: {kind: card, data: risks.xlsx, front: [{text: Risk $risk}]}}")
    expect(page.get_by_text("75%").first).to_be_visible()
    page.click("[data-view=stats]")
    page.get_by_label("Hand size").fill("1")
    page.get_by_text("Add a condition").click()
    page.get_by_label("Number", exact=True).fill("50")
    expect(page.get_by_role("button", name="at least 1: 75%")).to_be_visible()
