"""`check` is held against `build` and `release`: it finds what stops them, and each gives advice that it can take."""

import re
import shlex

import pytest
from support import run, write_game

import cutsheet

DECK = "cards: {kind: card, data: [{name: A}]}"
WIDE_TABLE = "# Rules\n\n" + "\n".join("|" + f"{cell}|" * 14 for cell in ("Incomprehensibilities", "-", "1"))
FILES = {"rules.md": "# Rules\n\nPlay.", "wide.md": WIDE_TABLE}
SHORT = "front: [{text: $name, width: 40mm, height: 6mm, size: 10pt}]"
LONG = "un nom bien trop long pour tenir sur une seule ligne de cette carte"
COVER = 'cover: [{text: Keep, size: 20pt, y: 10mm, width: 60mm, height: "${piece.height - 277}mm"}]'

# A component, the game's other keys, and which of `build --paper a4` and `release` they stop.
BAD = {
    "too large": ("mat: {kind: card, size: 250mm x 350mm, front: []}", "", "build release"),
    "too long for letter": ("mat: {kind: card, size: 150mm x 280mm, front: []}", "", "release"),
    "too large to fold": ("mat: {kind: card, size: 150mm, front: [], back: []}", "release: {layout: fold}", "release"),
    "a wide margin": ("mat: {kind: card, size: 190mm, front: []}", "release: {margin: 15mm}", "release"),
    "a margin for no paper": (DECK, "release: {margin: 60mm, papers: [a4, a6]}", "release"),
    "a die's net": ("die: {kind: die, size: 90mm}", "", "build release"),
    "a box beyond parts": ("box: {kind: box, size: 900 x 900 x 300mm}", "release: {papers: [a6]}", "release"),
    "a board of many parts": ("map: {kind: board, size: 2500mm, front: []}", "release: {papers: [a6]}", "release"),
    "seams far apart": ("map: {kind: board, size: 700mm x 100mm, seams: {x: 50%}, front: []}", "", "build release"),
    "a wide table": ("rules: {kind: rulebook, source: wide.md}", "", "build release"),
    "no room for text": ("rules: {kind: rulebook, source: rules.md, size: a5, margin: 70mm}", "", "build release"),
    "a cover on letter": (f"rules: {{kind: rulebook, source: rules.md, {COVER}}}", "", "release"),
    "a page on letter": (f"pad: {{kind: page, {COVER.replace('cover', 'front')}}}", "", "release"),
    "a translation": (
        f"cards: {{kind: card, data: [{{name: A, name_fr: {LONG}}}], {SHORT}}}",
        "release: {languages: [en, fr]}",
        "release",
    ),
    "a translated book": (
        "rules: {kind: rulebook, source: rules.md, source_fr: wide.md}",
        "release: {languages: [fr]}",
        "release",
    ),
    "no such language": (DECK, "release: {languages: [xx]}", "release"),
    "nothing for home": ("c: {kind: card, front: [], outputs: [table]}", "release: {version: '2'}", "release"),
    "a version": (DECK, "rules: {version: '...'}", "release"),
}


def game(folder, component, top=""):
    return write_game(folder, f"{top}\ncomponents:\n  {component}\n", FILES)


def errors(call, *args, **keywords):
    try:
        found = getattr(call(*args, **keywords), "problems", ())
    except cutsheet.GameError as failure:
        found = failure.problems
    return [problem for problem in found if problem.severity == "error"]


@pytest.fixture(autouse=True)
def on_a4(monkeypatch):
    monkeypatch.setenv("LC_ALL", "en_GB.UTF-8")


@pytest.mark.parametrize("name", BAD)
def test_check_finds_what_stops_a_build_or_a_release(tmp_path, name):
    component, top, stops = BAD[name]
    path, out = game(tmp_path / "game", component, top), tmp_path / "out"
    before = sorted(tmp_path.rglob("*"))
    found, on_a4 = errors(cutsheet.check, path), errors(cutsheet.check, path, paper="a4")
    assert sorted(tmp_path.rglob("*")) == before and all(problem.pos for problem in found)
    released = errors(cutsheet.release, path, out=out)
    assert released and all(any(each.message in told.message for told in found) for each in released)
    assert not re.search(r"--[a-z]", " ".join(problem.remedy for problem in released))  # it takes no print option
    if "build" in stops:
        built = errors(cutsheet.build, path, out=out, paper="a4")
        assert built and {each.message for each in built} <= {told.message for told in on_a4}
    elif not top:
        assert on_a4 == []


@pytest.mark.parametrize(
    "options",
    [
        {"layout": "fold"},
        {"layout": "fold", "registration": True},
        {"margin": "40mm"},
        {"slots": "fixed", "offset": "9,9", "bleed": 0},
        {"copies": 1000},
        {"paper": "a5"},
    ],
    ids=str,
)
def test_check_takes_the_options_of_a_build(tmp_path, options):
    mats = "mat: {kind: card, size: 195mm x 140mm, count: 300, front: [], back: [{shape: rect}]}"
    built = errors(cutsheet.build, path := game(tmp_path, mats), out=tmp_path / "out", **options)
    assert built and errors(cutsheet.check, path, **options) == built


def test_each_command_can_take_its_own_advice(tmp_path):
    mat = "mat: {kind: card, size: 200mm x 280mm, front: []}"
    (problem,) = errors(cutsheet.check, path := game(tmp_path, mat))
    flags = re.findall(r"--[a-z]+ [\w.]+", problem.remedy)
    assert len(flags) == 2 and all(run("check", path, *shlex.split(flag), "--strict").exit_code == 0 for flag in flags)
    (problem,) = errors(cutsheet.release, path, out=tmp_path / "out")
    key = re.search(r"set `([^`]+)` under `release`", problem.remedy)[1]
    path = game(tmp_path, mat, f"release: {{{key}, inks: [full]}}")
    assert errors(cutsheet.release, path, out=tmp_path / "out") == []
    (warning,) = cutsheet.check(path).problems
    assert warning.severity == "warning" and "stop a build with no options" in warning.message


def test_check_tries_the_paper_of_the_last_print(tmp_path):
    path = game(tmp_path, "mat: {kind: card, size: 250mm x 350mm, front: []}")
    cutsheet.build(path, out=tmp_path / "out", paper="a3")
    assert run("printed", path, "--out", tmp_path / "out").exit_code == 0
    assert cutsheet.check(path).ok
    (problem,) = errors(cutsheet.check, game(tmp_path, "mat: {kind: card, size: 350mm, front: []}"))
    assert "does not fit on A3" in problem.message


def test_what_is_not_printed_at_home_need_not_fit(tmp_path):
    mat = "mat: {kind: card, size: 250mm x 350mm, front: []"
    assert cutsheet.check(game(tmp_path, f"{mat}, outputs: [table]}}\n  {DECK}")).problems == ()
    assert cutsheet.check(game(tmp_path, mat + "}"), to="tts").ok
    assert cutsheet.check(game(tmp_path, f"{mat}}}\n  {DECK}"), only=["cards"]).ok
