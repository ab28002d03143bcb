"""Identities, the order of edits, and what is sent."""

import json
import os
import random

import pytest
from browsers import until
from editing import Client
from support import write_game

import cutsheet
from cutsheet.editor import draft
from cutsheet.editor.messages import Place
from cutsheet.editor.session import Session

NAMES = ["Fox", "Owl", "Stag", "Moth", "Whale"]
DECK = "components:\n  cards: {kind: card, data: cards.csv, front: [{text: $name, in: safe}]}\n"


def csv(rows):
    return "".join(",".join(map(str, row)) + "\n" for row in [["name", "count", "type"], *rows])


@pytest.fixture
def deck(tmp_path):
    return write_game(tmp_path / "g", DECK, {"cards.csv": csv([name, 1, "beast"] for name in NAMES)})


def counts(deck):
    return {row.cells["name"]: row.count for row in cutsheet.load(deck).components["cards"].rows}


def count_of(row, text, was=None):
    return {"cells": [{"row": row, "column": "count", "text": text, "was": was}]}


@pytest.mark.parametrize("seed", range(12))
def test_an_edit_finds_its_row_after_any_outside_save_or_is_refused(editing, deck, seed):
    rng, rows = random.Random(seed), [[name, 1, "beast"] for name in NAMES]
    with editing(deck) as client:
        ids = dict(zip(NAMES, client.row_ids(), strict=True))
        rows.pop(rng.randrange(len(rows)))
        rng.choice(rows)[2] = "bird"
        rows.insert(rng.randrange(len(rows)), ["Newt", 1, "fish"])
        if seed % 2:
            rng.shuffle(rows)
        deck.with_name("cards.csv").write_text(csv(rows))
        expected = {row[0]: 1 for row in rows}
        for count, name in enumerate(NAMES, 2):
            if name in expected:
                client.edit("SetCells", **count_of(ids[name], str(count)))
                expected[name] = count
            else:
                assert "no longer there" in client.refused("SetCells", **count_of(ids[name], str(count)))
    assert counts(deck) == expected


def test_identities_outlast_undo_and_a_restart(editing, deck):
    with editing(deck) as client:
        ids, layer = client.row_ids(), client.layer(0)["id"]
        for _ in range(2):
            cells = [{"row": ids[1], "column": name, "text": "7"} for name in ("name", "count", "type")]
            client.edit("SetCells", cells=cells)
            client.edit("Undo")
        assert client.row_ids() == ids
    with editing(deck) as client:
        assert (client.row_ids(), client.layer(0)["id"]) == (ids, layer)


def test_identities_outlast_an_editor_that_is_ended_without_notice(editing, deck):
    def row_ids_after_a_start():
        with editing(deck) as client:
            session = client.server.games.named(None)
            session.identities.put_away = lambda: None
            return client.row_ids()

    with editing(deck) as client:
        client.edit("SetCells", **count_of(client.row_ids()[0], "2"))
        until(lambda: row_ids_after_a_start() == client.row_ids(), "the identities to be stored")


def test_a_node_is_found_after_an_outside_save_and_its_neighbour_is_not_taken_for_it(client, game):
    badge, picture, effect = client.layer(1)["id"], client.layer(2)["id"], client.layer(3, 1)["id"]
    lines = game.read_text().replace("$effect, height: 10mm", "$effect, height: 12mm").splitlines(True)
    game.write_text("".join(line for line in lines if "# red" not in line))
    assert "no longer there" in client.refused("SetKeys", layers=[badge], values={"x": "1mm"})
    client.edit("SetKeys", layers=[picture, effect], values={"rotate": "5"})
    assert [line.split()[1] for line in game.read_text().splitlines() if "rotate: 5" in line] == ["{image:", "{text:"]


def test_a_cell_that_was_changed_elsewhere_is_asked_about(editing, deck):
    with editing(deck) as client:
        fox = client.row_ids()[0]
        Client(client.server).edit("SetCells", **count_of(fox, "4"))
        assert "'4'" in client.prompt("SetCells", **count_of(fox, "2", was="1"))["text"]
        client.answering(["mine"], "SetCells", **count_of(fox, "2", was="1"))
    assert counts(deck)["Fox"] == 2


def test_an_edit_that_is_sent_again_is_made_once(client, game):
    for _ in range(2):
        client.edit("AddComponent", number=7, starter="die")
    assert list(cutsheet.load(game).components) == ["spells", "die"]


def test_undo_names_the_edit_of_another_tab_and_stops_at_an_outside_save(client, game):
    before = game.read_text()
    Client(client.server).edit("SetValue", path=["rules", "hand"], value="6")
    assert "another tab" in client.prompt("Undo")["text"]
    client.answering(["yes"], "Undo")
    assert game.read_text() == before
    client.edit("SetValue", path=["rules", "hand"], value="7")
    game.write_text(theirs := game.read_text() + "# more\n")
    assert ("changed elsewhere" in client.refused("Undo"), game.read_text()) == (True, theirs)


def test_only_what_changed_is_sent(editing, deck):
    deck.with_name("cards.csv").write_text(csv([f"Card {n}", 1, "beast"] for n in range(900)))
    with editing(deck) as client:
        first = client.call("design", tab="a", place={})
        look, row = {"tab": "a", "place": {}, "have": first["token"]}, first["view"]["shown"]["table"]["rows"][500]
        receipt = client.call(
            "edit", number=1, place={}, look=look, edit={"edit": "SetCells", **count_of(row["id"], "3")}
        )
    assert len(json.dumps(receipt)) < 1500 < len(json.dumps(first)) / 20


def test_one_load_serves_the_canvas_the_gallery_and_the_sheets(client, monkeypatch):
    loads, load_game = [], draft.load_game
    monkeypatch.setattr(draft, "load_game", lambda *given, **named: loads.append(1) or load_game(*given, **named))
    client.look()
    assert client.call("whole")["view"]["components"]
    client.call("make_sheets", choices={})
    client.call("export", target="svg")
    assert len(loads) == 1


def test_a_save_that_ends_while_its_file_is_being_loaded_is_noticed(deck, monkeypatch):
    session, load_game = Session(deck, draft.LoadOptions(), {}), draft.load_game
    table, rows = deck.with_name("cards.csv"), csv([["Newt", 1, "fish"]])
    table.write_text(rows[:-6])
    begun = table.stat()

    def load_and_end_the_save(*given, **named):
        loaded = load_game(*given, **named)
        table.write_text(rows)
        os.utime(table, ns=(begun.st_atime_ns, begun.st_mtime_ns))  # a disk's clock moves in steps
        session.notice({table.resolve()})
        return loaded

    with monkeypatch.context() as patch:
        patch.setattr(draft, "load_game", load_and_end_the_save)
        half = session.draft().version
    session.notice(set())
    assert not session.is_current(half)
    whole = session.draft().version
    session.notice(set())
    assert session.is_current(whole)


def test_an_edit_can_measure_its_own_changes_before_they_are_saved(client, game, files):
    session, before = client.server.games.named(None), files()
    badge, opened = client.layer(1)["id"], session.open(Place())
    for key in ("x", "y"):
        file, steps = opened.files.find(opened.layer(badge).written.source)
        file.set((*steps, key), "3.25mm")
        opened.reload()
    assert (opened.layer(badge).boxes[0].box[:2], files()) == ((3.25, 3.25), before)
    session.save(opened, "the move", client.tab)
    assert client.layer(1)["id"] == badge and "x: 3.25mm, y: 3.25mm" in game.read_text()
    client.edit("Undo")
    assert files() == before
