"""A warning of an untranslated text leads to a box for its translation, and what it advises works."""

import re

import pytest
from browsers import watched_page
from editing import Client, saved
from playwright.sync_api import expect
from support import page_texts, write_game

import cutsheet
from cutsheet.editor.starters import add_game
from cutsheet.editor.views.schema import schema_view

STARTERS = ["boxed", "framed", "full-art", "garden", "icons", "playtest"]
LOOPS = """
    title: T
    title_fr: T
    components:
      pad:
        kind: page
        title_fr: P
        front:
          - in: safe
            table:
              - [Round, {for: [First, Last], text: $item}]
              - for: line in ['Track', 'Goods']
                row: [$line, {for: 2, text: ""}]
    setup:
      pieces: [{x: 200, y: 200, label: Paper, pieces: [{piece: pad, x: 0, y: 0, label: The pad}]}]
"""


def french(text):
    """Each word that is printed gets a mark. Formulas and icons stay."""
    return re.sub(
        r"\$\{.*?\}|\$[\w.]+|\{.*?\}|\[\[.*?]]|]\(.*?\)|^\w+ in |([a-z]{2,})\b", lambda m: m[0] + "é" * bool(m[1]), text
    )


def warnings(client):
    return client.call("sheets", choices={"options": {"language": "fr"}})["view"]["problems"]


def layers_in(layers):
    return (each for layer in layers for each in (layer, *layers_in(layer["children"])))


def twin_label(fields, twin):
    """As the inspector makes a box for a twin."""
    (label,) = (field.label for field in fields if field.translatable and f"{field.name}_fr" == twin)
    return f"{label} in French"


def in_setup(client, problem):
    view, at = client.call("setup")["view"], [problem["line"], problem["column"]]
    entry = [each for each in view["entries"] if each["start"] <= at < each["end"]][-1]
    (key,) = (key for key in view["entryKeys"] if key["translatable"])
    value = french(entry["values"][key["name"]])
    return f"{key['label']} in French", ("SetSetupKey", {"entry": entry["id"], "key": "label_fr", "value": value})


def in_settings(shown, path):
    *holder, twin = path
    name, schema = twin.removesuffix("_fr"), schema_view()
    if path[0] == "rules":
        (text,) = (rule["value"]["text"] for rule in shown["game"]["rules"] if rule["path"] == [*holder[1:], name])
        return f"{name} in French", ("SetValue", {"path": path, "value": french(text)})
    if path[0] == "keywords":
        (values,) = (each["values"] for each in shown["game"]["keywords"] if each["word"] == path[1])
        fields = schema.keyword
    elif path[0] == "components":
        values, fields = shown["component"]["values"], schema.components[shown["component"]["kind"]].fields
    else:
        values, fields = shown["game"]["values"], schema.game
    text = values[name]["text"] if name in values else path[1]
    return twin_label(fields, twin), ("SetValue", {"path": path, "value": french(text)})


def in_layer(shown, spot):
    (layer,) = (each for each in layers_in(shown["face"]["layers"]) if each["id"] == spot["layer"])
    for loop in (loop for loop in layer["loops"] if spot["key"] == f"{loop['name']} for_fr"):
        typed = {"place": loop["place"], "key": "for_fr", "text": french(loop["values"]["for"]), "was": ""}
        return "Repeat for in French", ("SetTableLoop", {"layer": layer["id"], **typed})
    if spot["key"] == "table_fr":
        label, text = "Rows in French", "\n".join(" | ".join(c["text"] for c in row) for row in layer["cells"])
        text = "\n".join("|" if line.startswith(" |") else line.rstrip(" |") for line in text.splitlines())
    else:
        label = twin_label(schema_view().nodes[layer["kind"]].fields, spot["key"])
        text = layer["values"][spot["key"].removesuffix("_fr")]["text"]
    return label, ("SetKeys", {"layers": [layer["id"]], "values": {spot["key"]: french(text)}})


def in_table(shown, spot):
    table, column = shown["gameTable" if spot["table"] else "table"], spot["column"]
    at = [each["name"] for each in table["columns"]].index(column)
    cells = [{"row": row["id"], "column": f"{column}_fr", "text": french(row["cells"][at])} for row in table["rows"]]
    return f"{column}_fr", ("SetCells", {"table": spot["table"], "cells": cells, "newColumns": [f"{column}_fr"]})


def follow(client: Client, problem):
    """Goes where its link does. Gives the name of the box there, and the edit that fills that in."""
    spot = problem["spots"][0]
    if spot["setting"][:1] == ["setup"]:
        return in_setup(client, problem)
    if not (spot["table"] or spot["line"] or spot["setting"]):
        spot = client.call("locate", spot=spot, **{name: problem[name] for name in ("file", "line", "column")})
    shown = client.look(**{name: spot[name] for name in ("component", "side", "table", "language") if spot[name]})
    if spot["line"]:
        assert shown["place"]["language"] == "fr"
        was = shown["document"]
        text = french(was)
        return "open it in that language", ("WriteDocument", {"text": text, "was": was})
    if spot["setting"]:
        return in_settings(shown, spot["setting"])
    return in_table(shown, spot) if spot["column"] else in_layer(shown, spot)


def translate_all(client):
    """All the links are followed first, as an edit moves the places that they name."""
    listed = [problem for problem in warnings(client) if problem["spots"]]
    assert listed
    made = []
    for problem in listed:
        box, (name, details) = follow(client, problem)
        assert box in problem["remedy"], problem["message"]
        made.append((client.place, name, details))
    for at, (place, name, details) in enumerate(made):
        if made[at] not in made[:at]:
            client.place = place
            client.edit(name, **details)


@pytest.mark.parametrize("name", STARTERS)
def test_a_starter_is_translated_by_following_its_warnings(editing, tmp_path, name):
    (tmp_path / "components").mkdir()
    with editing(add_game(tmp_path, name, name)) as client:
        client.edit("SetValue", path=["title_fr"], value="", new=True)
        translate_all(client)
        assert [problem["message"] for problem in warnings(client)] == []


def test_so_are_the_loops_of_a_table_and_the_labels_in_a_group(editing, tmp_path):
    game = write_game(tmp_path / "components/duel", LOOPS)
    with editing(game) as client:
        client.edit("SetKeys", layers=[client.layer(0)["id"]], values={"table_fr": "Manche\n|"})
        assert len(warnings(client)) == 4
        translate_all(client)
        assert warnings(client) == []
        loop = {"layer": client.layer(0)["id"], "place": [0, 1], "key": "for", "was": "[First, Last]"}
        client.edit("SetTableLoop", text="[Last, First]", **loop)
    cutsheet.build(cutsheet.load(game, language="fr"), paper="a4", out=tmp_path / "out")
    (pad,) = (tmp_path / "out").rglob("pad*.pdf")
    assert "Manche Lasté Firsté Tracké Goodsé" in " ".join(page_texts(pad.read_bytes())[0].split())


def test_on_the_page_a_link_opens_a_keyword_a_pile_and_a_tables_loop(editing, browser, tmp_path):
    text = LOOPS.replace("[Round,", "[Rush,") + "    keywords: {Rush: {style: bold}}\n"
    game = write_game(tmp_path / "components/duel", text)
    with editing(game, printing={"paper": "a4"}) as client, watched_page(browser, client.server, 1300, 900) as page:
        client.call("remember", printing={"options": {"language": "fr"}}, export={})
        page.goto(client.server.link)
        page.get_by_role("button", name="Print", exact=True).click()
        page.locator("#problems-fold").click()
        for said, box, typed in (
            ("The pad", "Label in French", "Le bloc"),
            ("The keyword", "Name in French", "Urgent"),
            ("Track", "Row 2: Repeat for in French", "line in ['Piste', 'Biens']"),
        ):
            page.get_by_role("button", name="Print", exact=True).click()
            page.locator(".problem:visible", has_text=said).locator(".spot").click()
            expect(page.get_by_label(box, exact=True)).to_be_focused()
            page.get_by_label(box, exact=True).fill(typed)
            page.keyboard.press("Enter")
            saved(page)
            assert typed in game.read_text()


def test_on_the_page_a_link_leads_to_the_cell_of_the_translation(editing, browser, tmp_path):
    text = """
        title: T
        title_fr: T
        tables: {towns: towns.csv}
        components:
          cards: {kind: card, title_fr: C, data: cards.csv, front: [{text: "$name ${tables.towns['a'].name}"}]}
    """
    game = write_game(tmp_path / "components/duel", text)
    files = {"Wood": game.with_name("cards.csv"), "Ford": game.with_name("towns.csv")}
    files["Wood"].write_text("id,name\na,Wood\n")
    files["Ford"].write_text("id,name,name_fr\na,Ford,\n")
    with editing(game, printing={"paper": "a4"}) as client, watched_page(browser, client.server, 1300, 900) as page:
        client.call("remember", printing={"options": {"language": "fr"}}, export={})
        page.goto(client.server.link)
        page.get_by_role("button", name="Print", exact=True).click()
        page.locator("#problems-fold").click()
        for said, typed in (("Ford", "Gue"), ("Wood", "Bois")):
            page.get_by_role("button", name="Print", exact=True).click()
            page.locator(".problem:visible", has_text=said).get_by_role("button", name="column name_fr").click()
            expect(page.locator("#cell-editor")).to_be_focused()
            page.keyboard.type(f"{typed}\n")
            saved(page)
            assert files[said].read_text() == f"id,name,name_fr\na,{said},{typed}\n"
