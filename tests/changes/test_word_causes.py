"""The causes of changes that come from keywords, titles and translations."""

import pytest
from support import write_game

from cutsheet import load
from cutsheet.changes.snapshot import take_snapshot
from cutsheet.commands.prepare import prepare

GAME = """
title: Tide
title_de: Flut
styles: {kw: {color: navy}}
tables: {ports: ports.csv}
keywords:
  Guard: {style: bold, forms: Guards, name_de: Wache}
  First Strike: {style: kw}
components:
  plain: {kind: card, data: cards.csv}
  own: {kind: card, data: own.csv, front: [{text: $text, reminders: true}]}
  cover: {kind: card, front: [{text: "${game.title}"}]}
  mat: {kind: card, front: [{column: [{for: p in tables.ports, text: "${p.name}"}]}]}
  book: {kind: rulebook, source: rules.md}
"""
FILES = {
    "cards.csv": "id,Name,Name (de),Text,Text (de)\nfox,Fox,Fuchs,Guard,Wache\nox,Ox,Ochse,Two Guards.,Zwei.\n",
    "own.csv": "id,text,text_de\nhit,First Strike,\nrun,Swift,Flink\n",
    "ports.csv": "id,name,name_de\nrye,Rye,Roggen\n",
    "rules.md": "# Rules\n\nFirst Strike wins.\n\n![Mat](piece:mat/mat)\n",
}
GUARD, STRIKE, TITLE = ["keyword Guard was edited"], ["keyword First Strike was removed"], "the game's title was edited"
RYE = {"mat": ["cell name_de of rye in ports was edited"], "book": ["it shows mat/mat, which has changed"]}


@pytest.mark.parametrize(
    ("language", "edits", "causes"),
    [
        ("", {"style: bold": "style: italic"}, {"fox": GUARD, "ox": GUARD}),
        ("", {"forms: Guards, ": ""}, {"ox": GUARD}),
        ("", {"forms: Guards, ": "", "Fox,": "Vixen,"}, {"ox": GUARD, "fox": ["cell name was edited"]}),
        ("", {"  First Strike: {style: kw}\n": ""}, {"hit": STRIKE, "book": STRIKE}),
        ("", {"keywords:\n": "keywords:\n  Swift: bold\n"}, {"run": ["keyword Swift was added"]}),
        ("", {"navy": "red"}, {"hit": ["style kw was edited"], "book": []}),
        ("", {"Fox,Fuchs": "Vixen,Fähe"}, {"fox": ["cell name was edited"]}),
        ("de", {"name_de: Wache": "name_de: Hut"}, {"fox": GUARD}),
        ("de", {"Flut": "Ebbe"}, {"cover": [TITLE], "book": [TITLE]}),
        ("de", {"Fuchs": "Fähe"}, {"fox": ["cell Name (de) was edited"]}),
        ("de", {"Flink": "Rasch"}, {"run": ["cell text_de was edited"]}),
        ("de", {"Flink": ""}, {"run": ["cell text_de was edited"]}),
        ("de", {"hit,First Strike": "hit,Last"}, {"hit": ["cell text was edited"]}),
        ("de", {"Roggen": "Korn"}, RYE),
        ("de", {"Roggen": ""}, RYE),
    ],
)
def test_what_was_typed_is_named(tmp_path, language, edits, causes):
    def snapshot(files):
        prepared = prepare(load(write_game(tmp_path, files.pop("game"), files), language=language))
        return take_snapshot(prepared.layout, prepared.pieces)

    files = {"game": GAME, **FILES}
    before = snapshot(dict(files)).inventory
    for old, new in edits.items():
        files = {name: text.replace(old, new) for name, text in files.items()}
    changes = snapshot(files).since(before)
    found = {change.id: change.causes for change in changes.listed} | dict(changes.rulebooks)
    assert {name: list(own) for name, own in found.items()} == causes


def test_a_list_of_components_names_the_piece_that_it_pictures(tmp_path):
    def snapshot(name):
        more = "  dice: {kind: die}\n  box: {kind: box, holds: [plain]}\n"
        more += "  tickets: {kind: card, count: 2, number-copies: true, front: [{text: '${piece.serial}'}]}\n"
        files = FILES | {"rules.md": "# Rules\n\n[[components]]\n", "ports.csv": f"id,name\nrye,{name}\n"}
        prepared = prepare(write_game(tmp_path, GAME + more, files))
        return take_snapshot(prepared.layout, prepared.pieces)

    before = snapshot("Rye").inventory
    assert snapshot("Lydd").since(before).rulebooks == {"book": ("it shows mat/mat, which has changed",)}


@pytest.mark.parametrize(
    ("source", "cause"),
    [("[[components]]", "cards: 9 -> 12"), ("```components\ncards/orc: orcs\n```", "cards/orc: 4 -> 7")],
)
def test_a_list_of_components_names_the_count_that_changed(tmp_path, source, cause):
    def snapshot(count):
        cards = f"cards: {{kind: card, data: [{{name: Orc, count: {count}}}, {{name: Elf, count: 5}}]}}"
        game = f"components: {{{cards}, book: {{kind: rulebook, source: rules.md}}}}"
        prepared = prepare(write_game(tmp_path, game, {"rules.md": source}))
        return take_snapshot(prepared.layout, prepared.pieces)

    before = snapshot(4).inventory
    assert snapshot(7).since(before).rulebooks == {"book": (f"the count of {cause}",)}


@pytest.mark.parametrize(
    ("old", "new", "name", "cause"),
    [
        ("Angriff", "Hieb", "orc", "the keyword Attack was edited"),
        ("Flut", "Ebbe", "box", TITLE),
        ("Karten", "Blätter", "book", "the title of cards was edited"),
    ],
)
def test_an_edited_translation_of_a_heading_or_title_is_named(tmp_path, old, new, name, cause):
    game = """
        title: Tide
        title_de: Flut
        keywords: {Attack: {name_de: Angriff}}
        components:
          cards: {kind: card, title_de: Karten, count: 30, data: [{name: Orc, attack: 2}]}
          box: {kind: box, holds: [cards]}
          book: {kind: rulebook, source: rules.md}
    """

    def snapshot(written):
        prepared = prepare(load(write_game(tmp_path, written, {"rules.md": "[[components]]"}), language="de"))
        return take_snapshot(prepared.layout, prepared.pieces)

    before = snapshot(game).inventory
    changes = snapshot(game.replace(old, new)).since(before)
    assert ({change.id: change.causes for change in changes.listed} | dict(changes.rulebooks))[name] == (cause,)


@pytest.mark.parametrize(
    ("cell", "text"), [("Guard", "$text"), ("[Guard]", "${text | join}"), ("Other", "${tables.ports.rye.trait}")]
)
@pytest.mark.parametrize(("old", "new"), [("Wache", "Hut"), ("Guard", "Hut"), ("Wache", "Guard")])
def test_a_cell_of_keywords_alone_is_not_blamed_for_their_translation(tmp_path, cell, text, old, new):
    def snapshot(name):
        game = f"""
            keywords: {{Guard: {{style: bold, name_de: {name}}}}}
            tables: {{ports: [{{id: rye, trait: Guard}}]}}
            components: {{cards: {{kind: card, data: [{{id: a, text: {cell}}}], front: [{{text: "{text}"}}]}}}}
        """
        prepared = prepare(load(write_game(tmp_path, game), language="de"))
        return take_snapshot(prepared.layout, prepared.pieces)

    before = snapshot(old).inventory
    assert [list(change.causes) for change in snapshot(new).since(before).listed] == [GUARD]
