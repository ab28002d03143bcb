"""Keys that do nothing are reported, and only those."""

import re

import pytest
from PIL import Image
from support import face_pdf, pieces_of, render, run, write_game

import cutsheet

GAME = """
    icons: {{dot: dot.png}}
    styles: {{loud: {{bold: true}}, edged: {{stroke: red}}, boxed: {{size: 20pt{style}}}}}
    templates:
      label: {{inputs: {{words: none}}, nodes: {{text: $words}}}}
      outer: {{use: label}}
    components:
      c: {{kind: card, data: {data}, front: {front}{component}}}
"""
DEFAULTS = {"style": "", "data": "[{name: Owl}]", "front": "{text: $name}", "component": ""}


@pytest.fixture
def made(tmp_path):
    """The keys that are reported, and how the card looks. What stands between « and » can be left out."""
    Image.new("RGB", (900, 900), "blue").save(tmp_path / "dot.png")

    def made(parts, keep=True):
        text = re.sub("«(.*?)»", r"\1" if keep else "", GAME.format(**DEFAULTS | parts))
        game = cutsheet.load(write_game(tmp_path, text, {"a.csv": "name\nOwl\n"}))
        keys = [re.match("`(.*?)` does nothing", warning.message)[1] for warning in game.warnings]
        return keys, render(face_pdf(pieces_of(game)[0]), 2)[0].tobytes()

    return made


IDLE = [
    {"front": "{shape: rect, fill: red«, stroke-width: 2mm»}"},
    {"front": "{shape: circle, fill: red«, dash: 1mm»}"},
    {"front": "{text: a«, stroke-width: 1mm»}"},
    {"front": "{shape: line, stroke: blue«, fill: red»}"},
    {"front": "{shape: outline, stroke: blue«, width: 9mm»}"},
    {"front": "{table: [[a, b], [c, d]]«, line-color: red»}"},
    {"front": "{text: a, arc: 9mm«, max-lines: 2»}"},
    {"front": "{track: 3«, size: 20pt»}"},
    {"front": "{text: a«, as: word»}"},
    {"front": "{text: a, size: 8pt«, shrink-to: 12pt»}"},
    {"front": "{layers: [{shape: rect}]«, radius: 9mm»}"},
    {"front": "{layers: [{shape: rect}], clip: circle«, radius: 9mm»}"},
    {"front": "{shape: polygon, points: [0 0, 9mm 0, 0 9mm]«, sides: 6»}"},
    {"front": "{icon: dot, width: 9mm«, size: 30pt»}"},
    {"front": "{image: dot.png«, rasterize: true»}"},
    {"front": "{row: [{layers: [{shape: rect}]}]«, color: red»}"},
    {"front": "{column: [{text: a, size: 9pt}]«, size: 30pt»}"},
    {"front": "{column: [{id: a, text: a}, {text: b}, {text: c«, below: a»}]}"},
    {"front": "{shape: rect«, style: loud»}"},
    {"front": "{text: a, style: boxed}", "style": "«, fill: red»"},
    {"front": "{use: outer, with: {words: a«, tone: red»}}"},
    {"component": ", with: {«tone: red»}"},
    {"component": ", with: {«name: Fox»}"},
    {"data": "{rows: [{name: Owl}]«, sheet: Beasts»}"},
    {"data": "{rows: [{name: Owl}]«, header: 2»}"},
    {"data": "{file: a.csv«, hidden: skip»}"},
]
ACTING = [
    {"front": "{shape: line«, stroke-width: 2mm»}"},
    {"front": "{shape: circle, style: edged«, stroke-width: 2mm»}"},
    {"front": "{shape: circle, style: $look«, stroke-width: 2mm»}", "data": "[{look: edged}]"},
    {"front": "{column: [{shape: outline, stroke: red«, height: 9mm»}, {text: a}]}"},
    {"front": "{track: 3«, stroke-width: 2mm»}"},
    {"front": "{layers: [{shape: rect}], clip: rect«, radius: 9mm»}"},
    {"front": "{row: [{layers: [{use: label}]}]«, color: red»}"},
    {"front": "{column: [{shape: rect, width: 9mm}]«, align: right»}"},
    {"front": "{column: [{id: a, text: a}, {text: c, in: trim«, below: a»}]}"},
    {"front": "[{text: a, style: boxed}, {shape: circle, style: boxed}]", "style": "«, fill: red»"},
    {"front": "outer", "component": ", with: {«words: a»}"},
    {"front": "$look", "data": "[{look: label}]", "component": ", with: {«words: a»}"},
    {"front": "playtest-card", "component": ", with: {«color: red»}"},
    {"front": '{text: "${row | length}"}', "component": ", with: {«tone: red»}"},
]


@pytest.mark.parametrize("parts", IDLE, ids=str)
def test_a_key_that_changes_nothing_is_reported(made, parts):
    (key,) = re.findall(r"«(?:, )?([\w-]+)", str(parts))
    (reported, look), without = made(parts), made(parts, keep=False)
    assert (reported, without[0], look == without[1]) == ([key], [], True)


@pytest.mark.parametrize("parts", ACTING, ids=str)
def test_a_key_that_changes_the_card_is_not(made, parts):
    reported, look = made(parts)
    assert (reported, look == made(parts, keep=False)[1]) == ([], False)


def test_a_value_whose_twin_a_translation_reads_is_not_idle(tmp_path):
    card = "{kind: card, with: {a: Hello, a_fr: Bonjour}, front: [{text: $a, text_fr: $a_fr}]}"
    game = write_game(tmp_path, f"components: {{cards: {card}}}")
    assert [
        each.message for each in cutsheet.load(game, language="fr").warnings if "does nothing" in each.message
    ] == []


def test_a_long_chain_of_partials_is_an_error_with_no_traceback(tmp_path):
    chain = ", ".join(f"t{n + 1}: [{{use: t{n}}}]" for n in range(600))
    game = f"templates: {{t0: [], {chain}}}\ncomponents: {{c: {{kind: card, front: t600}}}}"
    result = run("check", write_game(tmp_path, game))
    assert result.exit_code == 1 and "check that no partial uses itself" in result.output


@pytest.mark.parametrize("front", ["face", "[{use: face}]", "[{use: outer}]"])
def test_a_misspelt_key_in_a_template_of_its_own_is_an_error(tmp_path, front):
    files = {"face.yaml": "- {text: A, inn: safe}", "outer.yaml": "- {use: face}"}
    result = run("check", write_game(tmp_path, f"components: {{c: {{kind: card, front: {front}}}}}", files))
    assert result.exit_code == 1 and "face.yaml:1:13: error: unknown key 'inn'" in result.output
