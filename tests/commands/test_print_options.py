"""Every road to a print option leads to its one declaration."""

import inspect
import json
import os
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from support import ROOT, page_texts, run, write_game

import cutsheet
from cutsheet.editor.printing.form import keywords_from
from cutsheet.impose.options import OPTIONS

GAME = """
components:
  cards:
    kind: card
    data: [{id: a, text: Draw}, {id: b, text: Pass}]
    front: [{text: $text, in: safe}]
    back: [{shape: rect, in: bleed, fill: navy}]
"""
WRONG = [
    ("paper", "a44", "unknown paper 'a44'"),
    ("layout", "duplx", "unknown layout 'duplx'"),
    ("ink", "grey", "unknown ink 'grey'"),
    ("marks_on", "edges", "unknown marked side 'edges'"),
    ("bleed", "5%", "cannot read the bleed: '5%' is relative, and has nothing to refer to here"),
    ("bleed", "26mm", "the bleed cannot be 26mm"),
    ("margin", "-1mm", "the margin cannot be -1mm"),
    ("offset", "1mm", "the offset cannot be '1mm'"),
    ("offset", "1mm,30mm", "the offset cannot be 30mm"),
    ("copies", "many", "the number of copies cannot be 'many'"),
    ("copies", "1001", "the number of copies cannot be 1001"),
    ("sticker_size", "50%", "cannot read the sticker size: '50%' is relative, and has nothing to refer to here"),
    ("printer", "attic", "there is no printer called 'attic'"),
]


@pytest.fixture
def game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CUTSHEET_CONFIG_DIR", str(tmp_path / "config"))
    return write_game(tmp_path / "duel", GAME)


def refusal(function, *args, **keywords):
    with pytest.raises(cutsheet.GameError) as failure:
        function(*args, **keywords)
    (problem,) = failure.value.problems
    return problem


def test_only_the_form_takes_a_bare_number_for_millimetres(game):
    assert keywords_from({}, {"bleed": "2,5"}) == keywords_from({}, {"bleed": "2.5mm"})
    assert refusal(cutsheet.build, game, bleed="3").message == "cannot read the bleed: '3' has no unit"


@pytest.mark.parametrize(("name", "value", "message"), WRONG)
def test_a_wrong_value_gets_the_same_message_by_each_road(game, name, value, message):
    problem = refusal(cutsheet.build, game, **{name: value})
    assert problem.message == message and problem.remedy
    assert refusal(lambda: cutsheet.build(game, **keywords_from({}, {name: value}))) == problem
    for command in ("build", "preview", "edit"):
        result = run(command, "duel", f"{OPTIONS[name].flag}={value}")
        assert (result.exit_code, result.stderr) == (2, f"{problem}\n")
    if OPTIONS[name].in_release or name in ("paper", "ink"):
        key = name.replace("_", "-") if OPTIONS[name].in_release else f"{name}s"
        in_release = refusal(cutsheet.release, cutsheet.load(game, overrides={"release": {key: value}}))
        assert (in_release.message, in_release.remedy) == (f"`{key}`: {message}", problem.remedy)
    assert not Path("build").exists()


def test_a_misspelt_keyword_is_named(game):
    with pytest.raises(TypeError, match=r"build\(\) got an unexpected keyword argument 'papr'"):
        cutsheet.build(game, papr="a4")
    assert set(OPTIONS) < set(inspect.signature(cutsheet.build).parameters)


def test_stored_options_keep_their_order_and_form(game):
    words = "--paper A4 --sticker-size 1cm --dice nets --margin 7mm --offset 1mm,0 --tray face-up --slots fixed"
    assert (
        run("build", "duel", *f"{words} --flip Short --printer none".split()).exit_code
        == run("printed", "duel").exit_code
        == 0
    )
    manifest, record = (
        json.loads(Path(file).read_text()) for file in ("build/duel/manifest.json", "duel/printed.json")
    )
    assert json.dumps(manifest["options"]) == (
        '{"paper": "a4", "layout": "duplex", "flip": "short", "bleed": null, "margin": 7.0, "unprintable": null, '
        '"offset": [1.0, 0.0], "rotation": 0.0, "copies": 1, "hexes": "straight", "dice": "nets", '
        '"sticker_size": 10.0, "tray": "face-up", "registration": false, "cut_files": false, "pack": "easy", '
        '"marks": "ends", "marks_on": "fronts", "mark_gap": null, "mark_length": null, "slots": "fixed", '
        '"ink": "full", "language": null, "printer": "none", "only": []}'
    )
    assert json.dumps(record["prints"]) == (
        '[{"paper": "a4", "slots": "fixed", "layout": "duplex", "ink": "full", "printer": "none", "flip": "short", '
        '"tray": "face-up", "offset": [1.0, 0.0], "margin": 7.0, "dice": "nets", "sticker_size": 10.0}]'
    )


def test_a_build_reads_the_record_the_printer_and_the_stock_once_each(game, monkeypatch):
    Path("stock.yaml").write_text("{paper: a4, size: poker, columns: 2}")
    run("calibrate", "--save", "office", "--readings", "20,20,20", "--unprintable", "4", "--flip", "long")
    build = ("build", "duel", "--printer", "office", "--slots", "stock.yaml")
    assert run(*build).exit_code == run("printed", "duel").exit_code == 0
    game.write_text(GAME.replace("Pass", "Fold"))
    opened, path_open = Counter(), Path.open

    def counted(path, *args, **keywords):
        opened[path.name] += 1
        return path_open(path, *args, **keywords)

    monkeypatch.setattr(Path, "open", counted)
    assert "1 new or changed piece" in run(*build, "--changed").stdout
    assert [opened[name] for name in ("printed.json", "office.json", "stock.yaml")] == [1, 1, 1]


def test_pre_cut_stock_does_not_hide_that_a_piece_is_too_large(game):
    Path("stock.yaml").write_text("{paper: a4, size: poker, columns: 2}")
    game.write_text(f"{GAME}  slab: {{kind: tile, size: 250mm, front: [{{text: Slab, at: center}}]}}\n")
    problem = refusal(cutsheet.build, game, slots="stock.yaml")
    assert "does not fit on A4" in problem.message and "--paper" not in problem.remedy


DECLARATION = """    stamp: OneOf[Literal["none", "draft"]] = OneOf(
        "Stamp each sheet's caption.", label="rubber stamp", kept="if given", in_file_names=True, in_release=True
    )
"""
SCRIPT = """
import cutsheet

cutsheet.build("duel", stamp="draft", bleed=2, offset=("1mm", 0), only=["cards"]).folder.exists()
cutsheet.build("duel", stmp="draft")
cutsheet.build("duel", copies="two")
"""
ROADS = """
import json, msgspec, cutsheet
from click.testing import CliRunner
from cutsheet.cli import main
from cutsheet.editor.printing.form import keywords_from, print_fields
from doctools.reference import pages

def run(words):
    return CliRunner().invoke(main, words.split()).output

run("build duel --paper a4 --stamp draft")
run("printed duel")
cutsheet.build("duel", out="python", paper="a4", **keywords_from({}, {"stamp": "draft"}))
print(json.dumps({
    "reprint": run("build duel --changed --set components.cards.size=tarot --out again"),
    "wrong": [run(f"{command} duel --stamp drat") for command in ("build", "preview", "edit")],
    "form": next(msgspec.to_builtins(field) for field in print_fields({}) if field.name == "stamp"),
    "release": str(cutsheet.release("duel").folder),
    "reference": pages(),
}))
"""


def test_a_new_option_is_one_declaration_and_the_code_that_obeys_it(game, tmp_path):
    copy = shutil.copytree(ROOT / "src/cutsheet", tmp_path / "src/cutsheet")
    (copy / "bundled/components").mkdir(parents=True, exist_ok=True)  # as in a wheel
    for file, before, added in (
        ("impose/options.py", "    registration: Switch", DECLARATION),
        ("impose/pages.py", '        if side == "both":\n', '        number += f" {plan.options.stamp.upper()}"\n'),
    ):
        text = (copy / file).read_text("utf-8")
        assert text.count(before) == 1
        (copy / file).write_text(text.replace(before, added + before), "utf-8")
    game.write_text(GAME + "release: {papers: [a4], inks: [full], stamp: draft}\n")

    def python(*words):
        paths = os.pathsep.join([str(copy.parent), str(ROOT / "docs")])
        return subprocess.run([sys.executable, *words], env=os.environ | {"PYTHONPATH": paths}, capture_output=True)

    ran = python("-c", ROADS)
    assert ran.returncode == 0, ran.stderr
    found = json.loads(ran.stdout)
    (released,) = Path(found["release"]).glob("**/duel*a4*.pdf")
    sheets = ["build/duel/duel-a4-draft.pdf", "again/duel/duel-a4-draft-changed.pdf", "python/duel/duel-a4-draft.pdf"]
    assert all("DRAFT" in page_texts(Path(file))[0] for file in (*sheets, released))
    assert json.loads(Path("build/duel/manifest.json").read_text())["options"]["stamp"] == "draft"
    assert "and --stamp draft." in found["reprint"]
    assert set(found["wrong"]) == {"error: unknown rubber stamp 'drat'\n  fix: did you mean 'draft'?\n"}
    assert (found["form"]["label"], found["form"]["kept"]) == ("Rubber stamp", True)
    assert [choice["label"] for choice in found["form"]["choices"]] == ["None", "Draft"]
    assert found["reference"]["commands.md"].count("Stamp each sheet's caption. [default: none]") == 4
    assert "    stamp: str | None = None,\n" in found["reference"]["api.md"]
    assert "| `stamp` | `none`, `draft` |" in found["reference"]["format.md"]

    pytest.importorskip("mypy")
    Path("script.py").write_text(SCRIPT)
    files = [
        copy / file for file in ("__init__.py", "commands/build.py", "impose/options.py", "impose/option_types.py")
    ]
    told = python("-m", "mypy", "--follow-imports=skip", "script.py", *files).stdout.decode().splitlines()
    misspelt, mistyped = (line for line in told if line.startswith("script.py") and "error" in line)
    assert '"stmp"' in misspelt and '"copies"' in mistyped
