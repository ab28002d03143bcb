"""Every problem leads to its side, layer and cell, and the pages ask the readers' questions."""

import json
import re

import asking
import pytest
from browsers import watched_page
from editing import saved
from playwright.sync_api import expect
from support import write_game

import cutsheet

GAME = """\
components:
  coins: {kind: token, size: 20mm, front: [{shape: rect, in: bleed, fill: gold}]}
  cards:
    kind: card
    data: cards.csv
    front:
      - {text: $name}
    back:
      - {shape: rect, in: bleed, fill: white}
      - {shape: rect, fill: $tint}
      - {text: Tiny, size: 3pt}
  book: {kind: rulebook, source: rules.md}
"""
ROWS = 'name,Tint,count\n"Axe\nof old",red,1\nBow,red,1\nCap,red,1\nDart,red,1\n'


@pytest.fixture
def game(tmp_path):
    return write_game(tmp_path / "components/duel", GAME, {"cards.csv": ROWS, "rules.md": "# Duel\n\nPlay.\n"})


def spoil(game, name, old, new):
    path = game.with_name(name)
    path.write_text(path.read_text().replace(old, new))


def located(client, problem, index=0):
    spot = client.call(
        "locate", spot=problem["spots"][index], **{key: problem[key] for key in ("file", "line", "column")}
    )
    return {key: value for key, value in spot.items() if value}


def only_problem(client):
    [problem] = [each for each in client.call("whole")["view"]["problems"] if each["severity"] == "error"]
    return problem


@pytest.mark.parametrize(
    ("old", "new", "column", "side", "layer", "key"),
    [
        ("Bow,red", "Bow,rde", "tint", "back", 1, "fill"),
        ("Bow,red,1", "Bow,red,many", "count", None, None, None),
        ("Bow,", "Bow \U000f0000,", "name", "front", 0, "text"),
        ("Bow,", "Bow" + " word" * 900 + ",", "name", "front", 0, "text"),
    ],
)
def test_a_bad_cell_is_named_by_its_row_and_column(client, game, old, new, column, side, layer, key):
    spoil(game, "cards.csv", old, new)
    client.look(component="cards", **({"side": side} if side else {}))
    problem = only_problem(client)
    [spot], found = problem["spots"], located(client, problem)
    assert (spot["component"], spot["row"], spot["number"], spot["column"]) == ("cards", client.row_ids()[1], 2, column)
    assert spot["name"].startswith("Bow") and "in column" not in problem["message"]
    if side:
        assert (found["side"], found["layer"], found["key"]) == (side, client.layer(layer)["id"], key)


@pytest.mark.parametrize("row", ["Bow,${rules.zz}", "Bow ${1 + 1},${rules.zz}", "Bow,${1 +}"])
def test_a_mistake_in_a_formula_of_a_cell_leads_to_that_cell(client, game, row):
    spoil(game, "cards.csv", "Bow,red", row)
    spots = client.design(component="cards")["problems"][0]["spots"]
    assert [(spot["number"], spot["column"]) for spot in spots] == [(2, "tint")]


def test_a_row_has_the_number_that_the_table_shows(client, game):
    spoil(game, "game.yaml", "cards.csv", "{file: cards.csv, where: name != 'Bow'}")
    spoil(game, "cards.csv", "Cap,red", "Cap,rde")
    client.look(component="cards")
    [spot] = only_problem(client)["spots"]
    assert (spot["number"], spot["row"]) == (3, client.row_ids()[2])
    spoil(game, "cards.csv", "Cap,rde", "Cap,red")
    spoil(game, "cards.csv", "Bow,red", "Bow,${1 +}")
    [spot] = only_problem(client)["spots"]
    assert (spot["number"], spot["name"], spot["row"]) == (2, "Bow", client.row_ids()[1])


def test_every_row_is_marked_though_not_all_are_listed(client, game):
    game.with_name("cards.csv").write_text("name,tint\n" + "".join(f"Card {n},tint{n}\n" for n in range(60)))
    problems = client.call("whole")["view"]["problems"]
    assert problems[-1]["message"] == "10 more mistakes"
    assert [spot["number"] for problem in problems for spot in problem["spots"]] == list(range(1, 61))


def test_a_cell_in_yaml_and_a_numbered_copy(client, game):
    rows = "[{name: A, tint: red, count: 2}, {name: B, tint: rde, count: 2}, {name: '${rules.x}', tint: red}]"
    spoil(game, "game.yaml", "cards.csv", f"{rows}\n    number-copies: true")
    problems = client.call("whole")["view"]["problems"]
    found = [[(spot["number"], spot["column"]) for spot in problem["spots"]] for problem in problems]
    assert found == [[(3, "name")], [(2, "tint"), (2, "tint")]]


@pytest.mark.parametrize(
    ("name", "old", "new", "spot"),
    [
        ("game.yaml", "20mm", "wide", {"component": "coins", "setting": ["components", "coins", "size"]}),
        ("game.yaml", "components:", "rules: {a: '${1 +}'}\ncomponents:", {"setting": ["rules", "a"]}),
        ("rules.md", "Play.", "${rules.x}", {"component": "book", "line": 3}),
    ],
)
def test_a_setting_and_a_line_of_a_rulebook(client, game, name, old, new, spot):
    spoil(game, name, old, new)
    assert [{key: value for key, value in each.items() if value} for each in only_problem(client)["spots"]] == [spot]


def test_a_mistake_in_a_partial_leads_to_its_layer(client, game):
    game.with_name("part.yaml").write_text("- {text: A}\n- {text: B, size: huge}\n")
    spoil(game, "game.yaml", "{text: Tiny, size: 3pt}", "{use: part}")
    found = located(client, only_problem(client))
    client.look(component="cards", side="back")
    assert (found["side"], found["layer"], found["key"]) == ("back", client.layer(2, 1)["id"], "size")


def test_a_preflight_finding_selects_its_layer(page, client):
    page.click("[data-view=export]")
    page.get_by_role("button", name="Run the preflight").click()
    finding = page.locator(".problem", has_text="too small to print")
    finding.get_by_role("button", name="and 3 others").click()
    finding.get_by_role("button", name="row 3 (Cap), back").click()
    client.look(component="cards", side="back")
    expect(page.locator("#inspector :focus")).to_have_count(1)
    assert open_place(page) == ["cards", "back", client.row_ids()[2], [client.layer(2)["id"]]]


def open_place(page):
    return page.evaluate("""async () => {
      const { design, here } = await import("/static/core/design.js");
      return [here().component, here().side, here().row, design.selection];
    }""")


def test_a_link_opens_the_back_and_the_cell_and_the_panel_holds_still(page, client, game):
    spoil(game, "cards.csv", ",red", ",rde")
    page.get_by_role("button", name="and 3 others").click()
    page.get_by_role("button", name="row 3 (Cap)").click()
    expect(page.locator("#rows :focus")).to_have_count(1)
    client.look(component="cards", side="back")
    assert open_place(page) == ["cards", "back", client.row_ids()[2], [client.layer(1)["id"]]]
    assert page.locator("#rows").bounding_box()["height"] > 200
    page.evaluate("""() => {
      window.counts = new Set();
      const note = () => counts.add(document.querySelectorAll("#problems .spot").length);
      new MutationObserver(note).observe(document.body, { childList: true, subtree: true });
    }""")
    page.keyboard.type("blue\n")
    expect(page.locator("#problems .spot")).to_have_count(3)
    assert "Cap,blue" in game.with_name("cards.csv").read_text() and page.evaluate("[...counts]") == [4, 3]
    page.click("#problems-fold")
    expect(page.locator("#problems .problem")).to_have_count(0)


def test_a_game_that_cannot_be_read(page, game):
    game.write_text("components: [\n")
    expect(page.locator("#problems")).to_contain_text("this is the last version")
    page.reload()
    expect(page.locator("#problems.alone")).to_contain_text("components/duel/game.yaml:")
    game.write_text(GAME)
    saved(page)
    expect(page.locator("#problems")).to_have_count(0)


def test_the_preview_gives_the_line_and_goes_to_the_tile(browser, editing, game):
    with editing(game, editing=False) as client, watched_page(browser, client.server, 1300, 900) as page:
        page.goto(client.server.url)
        expect(page.locator("#status")).to_have_text("Watching for changes")
        spoil(game, "cards.csv", "Cap,red", "Cap,rde")
        expect(page.locator("#problems")).to_contain_text("This is the last version that worked.")
        expect(page.locator("#problems code")).to_have_text("components/duel/game.yaml:10")
        page.locator("#problems .spot").click()
        expect(page.locator("#view :focus")).to_have_accessible_name(re.compile("cap", re.IGNORECASE))


@pytest.fixture
def doubtful(tmp_path, monkeypatch):
    asking.install(monkeypatch)
    (tmp_path / "cards.csv").write_text(asking.CARDS)
    return tmp_path / "cards.csv"


@pytest.mark.parametrize("name", ["cards.csv", "game.yaml"])
def test_the_editor_asks_and_undoes(browser, editing, tmp_path, doubtful, files, name):
    write_game(tmp_path, "components:\n  cards: {kind: card, data: cards.csv}\n")
    before = files()
    with editing(tmp_path / name) as client, watched_page(browser, client.server, 1300, 900) as page:
        page.goto(client.server.link)
        page.wait_for_function("() => document.querySelector('.question img')?.naturalWidth === 900")
        page.get_by_role("button", name="Print them <all>").click()
        expect(page.locator(".question")).to_have_count(0)
        expect(page.locator("#rows")).to_contain_text("Shoot")
        assert cutsheet.check(name).pieces == 3
        page.click("#undo")
        expect(page.locator(".question")).to_contain_text("Are the rows with Bow cards?")
        assert files() == before


def test_the_preview_asks_and_takes_an_answer_only_from_its_own_page(browser, editing, doubtful):
    with editing(doubtful, editing=False) as client, watched_page(browser, client.server, 1300, 900) as page:
        page.goto(client.server.url)
        button, answers = page.get_by_role("button", name="Leave them out"), doubtful.with_name("cards.csv.yaml")
        other = {"question": button.get_attribute("data-question"), "answer": 1}
        assert client.send("POST", "/api/answer", json.dumps(other))[0] == 403 and not answers.exists()
        button.click()
        expect(page.locator("#status")).to_have_text("Watching for changes")
        assert cutsheet.check("cards.csv").pieces == 1
        client.call("answer", expect=422, **other)
        answers.unlink()
        expect(button).to_be_visible()
