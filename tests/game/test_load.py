"""Whole definitions: what loads, what is refused, and where the messages point."""

import copy
import os
import random
import subprocess
import sys

import pytest
import yaml
from support import ROOT, face_pdf, page_texts, pieces_of, require, write_game

import cutsheet
from cutsheet import GameError

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 14"><rect width="10" height="14" fill="red"/></svg>'
DUEL = """
    format: 1
    title: Duel
    rules: {hand: 5, damage: {fire: 3}}
    icons: {fire: fire.svg}
    components:
      spells:
        kind: card
        size: poker
        data:
          - id: fireball
            count: 3
            name: Fireball
            effect: Deal ${rules.damage.fire} {fire} to **one** foe.
        front:
          - {shape: rect, in: bleed, fill: "#b03a2e"}
          - in: safe
            gap: 2mm
            column:
              - {text: $name, size: 13pt, bold: true, align: center}
              - {text: $effect, size: 9pt, shrink-to: 7pt, height: 1fr}
        back: back.svg
      terrain: {kind: tile, shape: hex, size: 50mm, data: terrain.csv, front: $picture, back: back.svg}
      fate: {kind: die, size: 20mm, count: 2, data: faces.csv, front: die-face}
      road: {kind: board, size: 420mm x 90mm, front: road.svg}
"""
DUEL_FILES = {
    **dict.fromkeys(("fire.svg", "back.svg", "road.svg"), SVG),
    "terrain.csv": "picture,count\nfire.svg,2\n",
    "faces.csv": "label\n" + "\n".join("ABCDEF"),
}


def test_a_game_in_one_file(tmp_path):
    pieces = pieces_of(cutsheet.load(write_game(tmp_path, DUEL, DUEL_FILES), overrides={"rules.damage.fire": "12"}))
    assert [(p.component, p.count) for p in pieces] == [("spells", 3), ("terrain", 2), ("fate", 2), ("road", 1)]
    assert page_texts(face_pdf(pieces[0]))[0].split() == ["Fireball", "Deal", "12", "to", "one", "foe."]
    assert pieces[0].rules == {"rules.damage.fire"}


@pytest.mark.parametrize(
    ("overrides", "told"),
    [
        ({"rules.hnad": 6}, "did you mean 'hand'"),
        ({"rules.hand": "six"}, "not a number"),
        ({"rules.damage": 1}, "mapping"),
    ],
)
def test_a_wrong_override_is_an_error(tmp_path, overrides, told):
    with pytest.raises(GameError, match=told):
        cutsheet.load(write_game(tmp_path, DUEL, DUEL_FILES), overrides=overrides)


def test_one_run_tells_of_every_problem(tmp_path):
    game = """
        icons: {fire: fire.svg}
        components:
          cards:
            kind: card
            bakc: fire.svg
            data: cards.csv
            front:
              - {text: $text, height: 10mm, shrink-to: 8pt}
              - {text: $nmae}
              - {image: $art, colour: red}
    """
    rows = f"name,text,art\nlong,{'word ' * 90},\nicon,{{fier}},\nglyph,龍,\nart,,fier.svg\n"
    problems = cutsheet.check(write_game(tmp_path, game, {"fire.svg": SVG, "cards.csv": rows})).problems

    def found(cause):
        problem = next(p for p in problems if cause in p.message)
        return problem.pos.file.name, problem.pos.line, problem.piece, problem.row and problem.row.line, problem.remedy

    assert found("'bakc'") == ("game.yaml", 5, "", None, "did you mean 'back'?")
    assert found("'colour'") == ("game.yaml", 10, "", None, "did you mean 'color'?")
    assert found("does not fit")[:4] == ("game.yaml", 8, "cards/long", 2)
    assert found("unknown icon")[:4] == ("cards.csv", 3, "cards/icon", 3)
    assert found("U+9F8D")[:4] == ("cards.csv", 4, "cards/glyph", 4)
    assert found("fier.svg") == ("cards.csv", 5, "cards/art", 5, "did you mean 'fire.svg'?")
    assert found("unknown column")[:2] == ("game.yaml", 9)


def test_constraints_are_enforced(tmp_path):
    game = """
        rules: {cells: 3}
        constraints:
          - {check: components.tiles.count == rules.cells, message: "the board has ${rules.cells} cells"}
        components:
          tiles: {kind: tile, size: 20mm, count: 3, front: []}
    """
    path = write_game(tmp_path, game)
    assert cutsheet.check(path).ok
    with pytest.raises(GameError, match=r"game.yaml:3:\d+: error: the board has 4 cells"):
        cutsheet.load(path, overrides={"rules.cells": 4})


def test_size_may_come_from_a_column(tmp_path):
    game = """
        components:
          rings: {kind: token, shape: ring, size: $size, hole: $hole, front: [],
                  data: [{size: 30mm, hole: 20mm}, {size: 1cm}]}
    """
    assert [(p.outline.width, p.outline.hole) for p in pieces_of(write_game(tmp_path, game))] == [(30, 20), (10, 6)]


def test_files_are_found_beside_then_in_the_workspace(tmp_path):
    files = {
        "components/g/game.yaml": "components: {c: {kind: card, front: [{use: a}, {use: b, y: 9mm}]}}",
        "components/g/a.yaml": "- text: beside",
        "templates/a.yaml": "- text: hidden",
        "templates/b.yaml": "- text: shared",
    }
    write_game(tmp_path, "", files)
    assert page_texts(face_pdf(pieces_of(tmp_path / "components/g")[0]))[0].split() == ["beside", "shared"]


@pytest.mark.parametrize("name", ["../outside/a.svg", "link.svg", "{outside}/a.svg"])
def test_a_file_outside_the_workspace_needs_a_flag(tmp_path, name):
    outside = write_game(tmp_path / "outside", "", {"a.svg": SVG}).parent
    path = write_game(tmp_path / "game", f"components: {{c: {{kind: card, front: '{name.format(outside=outside)}'}}}}")
    try:
        (path.parent / "link.svg").symlink_to(outside / "a.svg")
    except OSError:
        require(file=path.parent / "link.svg")
    (problem,) = cutsheet.check(path).problems
    assert "outside the workspace" in problem.message and "--allow" in problem.remedy
    assert cutsheet.check(cutsheet.load(path, allow=[outside])).ok


@pytest.mark.parametrize(
    ("game", "told"),
    [
        ("format: 2\ncomponents: {}", "format 2"),
        ("components: {c: {kind: card, count: 99999999, front: []}}", "10,000"),
        ("components: {c: {kind: card, count: 9999, data: {for: {n: 9}}, front: []}}", "more than 50,000 pieces"),
        ("components: {c: {kind: card, data: {for: {a: 999, b: 999}}, front: []}}", "too many"),
        ("components: {c: {kind: card, front: [{for: 999, layers: [{for: 999, shape: rect}]}]}}", "20,000 nodes"),
        ("components: {c: {kind: card, front: [{for: 99999999, shape: rect}]}}", "too long"),
        ("templates: {t: [{use: t}, {use: t}]}\ncomponents: {c: {kind: card, front: t}}", "uses itself"),
        (
            "components: {c: {kind: card, data: {for: {n: 9999}}, front: [{for: 9000, shape: rect, if: n}]}}",
            "1,000,000",
        ),
        (
            "templates:\n" + "".join(f"  t{n}: [{{use: t{n + 1}}}]\n" for n in range(900)) + "components: {}",
            "too deeply",
        ),
        ("components: {c: {kind: card, front: [{piece: c}]}}", "picture of itself"),
        ("components: {c: {kind: die, data: [{a: 1}, {a: 2}]}}", "2 faces"),
        ("components: {c: {kind: card, data: [{id: a}, {id: a}], front: []}}", "used at"),
        ("components: {c: {kind: card, data: [{count: two}], front: []}}", "not a number"),
        ("components: {c: {kind: card, front: 'http://localhost/a.png'}}", "never uses the network"),
        (
            "rules:\n  a0: [x, x]\n"
            + "".join(f"  a{n + 1}: ['${{rules.a{n}}}', '${{rules.a{n}}}']\n" for n in range(60)),
            "too large",
        ),
        (
            "components: {c: {kind: card, front: [{use: t, with: {v: 1}}]}}\n"
            "templates:\n  t: [{use: t, with: {v: [$v, $v, $v]}}, {text: a$v}]",
            "too large",
        ),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_past_a_limit_is_refused(tmp_path, game, told):
    result = cutsheet.check(write_game(tmp_path, game))
    assert not result.ok and told in "\n".join(map(str, result.problems))


_ODD = [
    "",
    "0",
    "-1",
    "0mm",
    "-5mm",
    "900%",
    "0fr",
    "9999mm",
    "$x",
    "${1/0}",
    "x",
    "yes",
    [],
    {},
    [[]],
    {"a": "b"},
    ["1"],
]


def _places(tree):
    for key, value in tree.items() if isinstance(tree, dict) else enumerate(tree):
        yield tree, key
        if isinstance(value, dict | list):
            yield from _places(value)


@pytest.mark.parametrize("seed", range(4))
def test_any_damage_to_a_game_gives_pieces_or_located_errors(tmp_path, seed):
    sound = yaml.safe_load((ROOT / "tests/game/every-node.yaml").read_text(encoding="utf-8"))
    assert cutsheet.check(write_game(tmp_path, yaml.dump(sound, sort_keys=False), {"a.svg": SVG})).ok
    rng = random.Random(seed)
    for _ in range(40):
        game = copy.deepcopy(sound)
        for _ in range(3):
            parent, key = rng.choice(list(_places(game)))
            if rng.random() < 0.2:
                del parent[key]
            else:
                parent[key] = copy.deepcopy(rng.choice(_ODD))
        path = write_game(tmp_path, yaml.dump(game, sort_keys=False))
        result = cutsheet.check(path)
        assert all(problem.pos and problem.remedy for problem in result.problems), result.problems
        if result.ok:
            assert all(face_pdf(piece).startswith(b"%PDF") for piece in pieces_of(path))


def test_accented_names_work_under_a_locale_that_has_no_accents(tmp_path):
    game = "icons: icônes\ncomponents: {épées: {kind: card, data: données.csv, front: [{image: $art}, {icon: écu}]}}"
    files = {"données.csv": "name,art\nÉpée,Épée.svg\n", "Épée.svg": SVG, "icônes/écu.svg": SVG}
    write_game(tmp_path / "jeu é", game, files)
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-m", "cutsheet", "export", "jeu é", "--to", "png", "--only", "épées"]
    result = subprocess.run(command, cwd=tmp_path, env=ascii_only, capture_output=True, check=False)
    assert (result.returncode, result.stderr) == (0, b"")
    assert list(tmp_path.glob("build/jeu é/png/**/*épée*.png"))
