import json

import pytest
from support import write_game

import cutsheet

GAME = """
    rules: {urgent: 30, late: 20, bonus: 1}
    colors: {ink: "#222222", unused: red}
    styles:
      body: {size: 9pt, color: ink}
    components:
      tasks:
        kind: card
        size: poker
        data:
          file: tasks.csv
          columns: {loud: "${name | upper}", is_late: "${seconds <= rules.late}"}
        front:
          - {text: $loud, in: safe}
          - {text: $text, in: safe, y: 20mm, style: body}
          - {text: Hurry, in: safe, y: 40mm, if: seconds <= rules.urgent}
          - {text: Late, in: safe, y: 50mm, if: $is_late}
          - {text: "No. ${piece.number}", in: safe, y: 60mm}
      fate:
        kind: die
        size: 20mm
        data: [{n: A}, {n: B}, {n: C}, {n: D}, {n: E}, {n: F}]
        front: [{text: $n, at: center}]
"""
TASKS = """
    id,name,seconds,text,notes
    quick,Dash,40,Run now,
    slow,Walk,60,Take ${rules.bonus} step,draft
"""


@pytest.fixture
def causes(tmp_path):
    """A function that makes edits to a printed game, and gives the causes of each changed piece."""
    game = write_game(tmp_path, GAME, {"tasks.csv": TASKS})
    cutsheet.build(game, out=tmp_path / "build", paper="a4")
    cutsheet.mark_printed(game, out=tmp_path / "build")

    def after(*edits):
        for old, new in edits:
            [file] = [file for file in (game, tmp_path / "tasks.csv") if old in file.read_text()]
            file.write_text(file.read_text().replace(old, new))
        return {change.id: list(change.causes) for change in cutsheet.diff(game).changed}

    return after


RULE = "rules.urgent: 30 -> 45"


@pytest.mark.parametrize(
    ("edits", "expected"),
    [
        ([("Run now", "Run fast")], {"quick": ["cell text was edited"]}),
        ([("Walk", "Stroll"), ("draft", "final")], {"slow": ["cell name was edited"]}),
        ([("bonus: 1", "bonus: 2")], {"slow": ["rules.bonus: 1 -> 2"]}),
        ([("urgent: 30", "urgent: 45"), ("step", "hop")], {"quick": [RULE], "slow": ["cell text was edited"]}),
        ([("urgent: 30", "urgent: 45"), ("Run now", "Go")], {"quick": [RULE, "cell text was edited"]}),
        (
            [("late: 20", "late: 45"), ("Walk", "Go")],
            {"quick": ["rules.late: 20 -> 45"], "slow": ["cell name was edited"]},
        ),
        ([("urgent: 30", "urgent: 45"), ("late: 20", "late: 25")], {"quick": [RULE]}),
        ([("{n: C}", "{n: X}")], {"fate": ["cell n was edited"]}),
    ],
)
def test_each_piece_is_blamed_on_what_it_shows(causes, edits, expected):
    assert causes(*edits) == expected


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (("y: 60mm", "y: 62mm"), "front template was edited"),
        (("size: 9pt", "size: 10pt"), "style body was edited"),
        (("#222222", "#003366"), "colour ink was edited"),
        (("size: poker", "size: bridge"), "`size` was edited"),
        (("size: poker", "size: poker\n    safe: 6mm"), "`safe` was added"),
    ],
)
def test_the_design_is_a_cause_and_its_place_in_the_file_is_not(causes, edit, cause):
    moved = ("styles:", "# A comment\n\nstyles:"), ("unused: red", "unused: blue")
    assert causes(edit, *moved) == {"quick": [cause], "slow": [cause]}


def test_a_record_without_cells_does_not_blame_a_rule_that_does_not_show(causes, tmp_path):
    record = json.loads((tmp_path / "printed.json").read_text())
    del record["cells"]
    (tmp_path / "printed.json").write_text(json.dumps(record))
    assert causes(("urgent: 30", "urgent: 45"), ("step", "hop")) == {"quick": [RULE], "slow": []}


def test_an_edited_outline_is_named_and_a_resized_one_is_not(tmp_path):
    drawing = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10"><path d="M0 0H10V10L{} 8Z"/></svg>'
    text = "components: {pawn: {kind: token, shape: pawn.svg, size: 30mm, front: []}}"
    game = write_game(tmp_path, text, {"pawn.svg": drawing.format(2)})
    built = cutsheet.build(game, out=tmp_path / "build", paper="a4")
    larger = cutsheet.load(game, overrides={"components.pawn.size": "40mm"})
    assert cutsheet.diff(larger, built.folder).changed[0].causes == ("`size` was edited",)
    (tmp_path / "pawn.svg").write_text(drawing.format(3))
    assert cutsheet.diff(game, built.folder).changed[0].causes == ("shape pawn.svg was edited",)


SHIELD = {"id": "shield", "level": 2, "count": 1, "text": "Block"}
FLAG = {"rank": "${level <= rules.n}"}


@pytest.mark.parametrize(
    ("before", "after", "keys", "is_blamed"),
    [
        ([SHIELD], [], {}, False),
        ([SHIELD], [], {"data": {"where": "level < 5", "columns": FLAG}}, False),
        ([SHIELD], [], {"safe": "${rules.n + 3}mm"}, False),
        ([SHIELD], [SHIELD | {"count": 0}], {}, False),
        ([SHIELD], None, {"data": {"where": "level <= rules.n"}}, True),
        ([SHIELD], None, {"data": {"where": "$rank", "columns": FLAG}}, True),
        ([SHIELD | {"count": "${rules.n - 1}"}], None, {}, True),
        ([SHIELD | {"count": "${rules.n}"}], None, {"number-copies": True}, True),
    ],
)
def test_a_removed_row_is_blamed_only_on_a_rule_that_can_remove_it(tmp_path, before, after, keys, is_blamed):
    def game(rows, n):
        data = {"rows": [{"id": "draw", "level": 1, "count": 1, "text": "Draw ${rules.n}"}, *rows]}
        text = "$text ${piece.copy}" if "number-copies" in keys else "$text"
        cards = {"kind": "card", "front": [{"text": text}], **keys, "data": data | keys.get("data", {})}
        return write_game(tmp_path, json.dumps({"rules": {"n": n}, "components": {"cards": cards}}))

    built = cutsheet.build(game(before, 2), out=tmp_path / "build", paper="a4")
    [removed] = cutsheet.diff(game(before if after is None else after, 1), built.folder).removed
    assert removed.causes == (("rules.n: 2 -> 1",) if is_blamed else ())


def test_a_recoloured_icon_is_blamed_on_the_colour_and_an_edited_one_on_its_file(tmp_path):
    drawing = (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 0H9V{}Z" fill="currentColor"/></svg>'
    )
    text = """
        markup: rich
        icons: {shield: shield.svg}
        colors: {blood: red}
        styles: {hurt: {color: blood}}
        components: {c: {kind: card, data: [{text: "{hurt: 2 {shield}}"}], front: [{text: $text, in: safe}]}}
    """
    game = write_game(tmp_path, text, {"shield.svg": drawing.format(9)})
    built = cutsheet.build(game, out=tmp_path / "build", paper="a4")
    green = cutsheet.load(game, overrides={"colors.blood": "green"})
    assert cutsheet.diff(green, built.folder).changed[0].causes == ("colour blood was edited",)
    (tmp_path / "shield.svg").write_text(drawing.format(8))
    assert cutsheet.diff(game, built.folder).changed[0].causes == ("picture shield.svg was edited",)


def test_another_version_may_be_the_cause_of_a_changed_rulebook(tmp_path):
    text = "components: {c: {kind: card, front: []}, book: {kind: rulebook, source: rules.md}}"
    game, record = write_game(tmp_path, text, {"rules.md": "Draw."}), tmp_path / "printed.json"
    cutsheet.build(game, out=tmp_path / "build", paper="a4")
    cutsheet.mark_printed(game, out=tmp_path / "build")
    (tmp_path / "rules.md").write_text("Pass.")
    assert cutsheet.diff(game).rulebooks == {"book": ()}
    record.write_text(json.dumps(json.loads(record.read_text()) | {"inputs": {"book": {}}}))  # as 0.2.0 wrote it
    [cause] = cutsheet.diff(game).rulebooks["book"]
    assert "another version of Cutsheet" in cause
