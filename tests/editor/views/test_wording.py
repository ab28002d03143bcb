"""Problems on the page name controls, and never keys, YAML or flags."""

import re

import pytest
from editing import serving
from support import write_game

import cutsheet
from cutsheet.core.diagnostics import GameError, Problem, quoted
from cutsheet.editor.views.wording import for_designers

FILES = {
    "rows.csv": "name,count\nFox,2\n",
    "dot.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8"><path d="M0 0H8V8Z" fill="#00f"/></svg>',
}
NOT_FOR_DESIGNERS = re.compile(
    r"`|--[a-z]|YAML|\bnodes?\b|\{\W?\w+\W?: |\b(?:as|add|write) [a-z-]+: |cutsheet |templates/"
)
LONG = "word " * 60


def told(problems):
    """What the page says of each, in one line."""
    lines = [f"{each.message}. {each.remedy}" for each in map(for_designers, problems)]
    assert lines
    assert not [line for line in lines if NOT_FOR_DESIGNERS.search(line)]
    return "\n".join(lines)


def game_with(folder, front="{text: Hi, in: safe}", keys="kind: card", top=""):
    return write_game(folder, f"{top}\ncomponents:\n  cards: {{{keys}, data: rows.csv, front: [{front}]}}\n", FILES)


@pytest.mark.parametrize(
    ("front", "words"),
    [
        (f"{{text: {LONG}, in: safe, height: 5mm}}", "or set “Shrink to fit”"),
        (f"{{text: {LONG}, in: safe, max-lines: 1}}", "“Most lines” is 1"),
        ("{text: Hi, in: safe, size: 8pt, shrink-to: 12pt}", "it is larger than “Font size”"),
        ("{text: Hi, in: safe, size: huge}", "“Font size”: 'huge' is not a length"),
        ("{text: Hi, in: safe, stroke-width: 1mm}", "the layer has no “Outline colour”"),
        ("{shape: rect, stroke-width: 1mm}", "the layer has no “Line colour”"),
        ("{text: Hi, in: safe, color: blu}", "unknown colour 'blu'. did you mean 'blue'?"),
        ("{shape: rect, fill: zzzzz}", "choose one from the swatches"),
        ("{shape: rect, fill: {a: b}}", "choose “Gradient”"),
        ("{shape: rect, shadow: maybe}", "“Shadow”"),
        ("{shape: rect, sides: 5}", "“Sides or points”"),
        ("{shape: rect, width: 2mm, inset: 5mm}", "its “Inset” smaller"),
        ("{shape: rect, below: nothing}", "no box or layer called 'nothing'"),
        ("{image: fox.png}", "choose another"),
        ("{image: dot.svg, color: red}", "“Tint”"),
        ("{icon: sun}", "unknown icon 'sun'"),
        ("{text: $nmae, in: safe}", "unknown column 'nmae'"),
        ("{text: '${rules.hand}', in: safe}", "add it to the game's “Rules”"),
        ("{text: Edge, x: -2mm}", "“Inside: Safe zone”"),
        ("{text: 龍, in: safe}", "choose that as the “Font”"),
        ("{text: 𓀀♨, in: safe}", "or use an icon"),
        ("{text: Hi, in: safe, font: comic}", "“Add a font”"),
        ("{text: '{2}', in: safe}", "“Icon for numbers"),
        ("{text: '{red: hot}', in: safe}", "“Formatting marks: Rich”"),
        ("{text: Hi, in: safe, shrink: together}", "“Shrink texts: Together”"),
        ("{qr: hello, width: 20mm, color: yellow}", "use a dark “Colour” on a light “Fill”"),
        ("{column: [{text: Hi, anchor: top}], in: safe}", "the “Column” places its layers"),
        ("{layers: [{shape: rect}], radius: 2mm}", "“Crop to: Rectangle”"),
        ("{layers: [{shape: rect}], bold: true}", "no layer within this “Group”"),
        ("{grid: [{shape: rect}, {shape: rect}], rows: 1, columns: 1}", "change “Rows” or “Columns”"),
        ("{table: [[a]], in: safe, line-width: 1mm}", "“Grid lines: Rows”"),
        ("{text: '${piece.serial}', in: safe}", "“Number the copies” ticked"),
        ("{text: A, in: safe}, {text: B, in: safe}", "put them in a “Column”"),
    ],
)
def test_a_layers_mistake_names_its_control(tmp_path, front, words):
    assert words in told(cutsheet.check(game_with(tmp_path, front)).problems)


@pytest.mark.parametrize(
    ("keys", "to", "words"),
    [
        ("kind: card, size: pokr", None, "“Size”: unknown size 'pokr'"),
        ("kind: card, safe: 50mm", None, "“Safe margin”"),
        ("kind: token, size: 20mm, shape: circle, hole: 3mm", None, "“Hole size”"),
        ("kind: token, size: 20mm, shape: polyomino", None, "“Squares”"),
        ("kind: card, size: 61mm x 99mm", "gamecrafter", "“Vendors' products: BridgeDeck”"),
        ("kind: card, back: [{text: Hi, x: 1mm, y: 1mm}, {shape: rect, y: 20mm}]", "gamecrafter", "“Inside: Bleed”"),
    ],
)
def test_a_components_mistake_or_a_vendors_finding_names_its_control(tmp_path, keys, to, words):
    assert words in told(cutsheet.check(game_with(tmp_path, keys=keys), to=to).problems)


@pytest.mark.parametrize(
    ("keys", "options", "words"),
    [
        ("kind: tile, size: 205mm", {}, "“Paper: "),
        ("kind: card, size: 150mm x 200mm, back: [{shape: rect}]", {"layout": "fold"}, "“Layout: Glue”"),
        ("kind: card", {"marks": "lines", "mark_gap": "1mm"}, "leave out “Mark gap” and “Mark length”"),
        ("kind: card", {"layout": "fold", "registration": True}, "“Layout”"),
        ("kind: card, count: 400", {"copies": 1000}, "“Number of copies”"),
    ],
)
def test_print_options_are_named_as_the_form_names_them(tmp_path, keys, options, words):
    with pytest.raises(GameError) as failure:
        cutsheet.build(game_with(tmp_path, keys=keys), out=tmp_path / "out", **{"paper": "a4", **options})
    assert words in told(failure.value.problems)


def test_a_sheet_that_was_never_pulled_names_the_button(tmp_path):
    data = "{file: cards.xlsx, url: 'https://docs.google.com/spreadsheets/d/abcdefghijklmnopqrstuvwxyz/edit'}"
    game = write_game(tmp_path, f"components: {{cards: {{kind: card, data: {data}}}}}")
    assert "click “Pull”" in told(cutsheet.check(game).problems)


@pytest.mark.parametrize(
    "text", ["`size`", "use --paper a4", "Don't set `size`", "the dogs' `size`", "say 'hi' to the node", "'tis `bold`"]
)
def test_what_the_user_wrote_is_never_reworded(text):
    problem = for_designers(Problem(f"the font's `bold` makes {quoted(text)} too wide; set `shrink-to`"))
    assert problem.message == f"the font's “Bold” makes {quoted(text)} too wide; set “Shrink to fit”"


def test_the_authors_own_message_is_shown_as_it_is(tmp_path):
    top = "constraints: [{check: 1 == 2, message: the node needs `size`, fix: try --paper a4}]"
    assert [
        (each.message, each.remedy)
        for each in map(for_designers, cutsheet.check(game_with(tmp_path, top=top)).problems)
    ] == [("the node needs `size`", "try --paper a4")]


@pytest.mark.parametrize(("editing", "words"), [(True, "“Shrink to fit”"), (False, "`shrink-to`")])
def test_the_editor_names_controls_and_the_preview_keys(tmp_path, editing, words):
    with serving(game_with(tmp_path, f"{{text: {LONG}, in: safe, height: 5mm}}"), editing=editing) as client:
        assert words in client.design()["problems"][0]["remedy"]
