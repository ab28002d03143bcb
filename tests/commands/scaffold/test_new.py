"""`cutsheet new`, `schema` and `completion`."""

import json
import os
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest
import yaml
from support import ROOT, page_texts, require, run

from cutsheet.commands.prepare import check_the_rest, prepare
from cutsheet.game.locate import bundled_games


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def validators():
    schemas = {kind: json.loads(run("schema", kind).stdout) for kind in ("game", "component", "template", "theme")}
    return {kind: jsonschema.Draft7Validator(schema) for kind, schema in schemas.items()}


def test_a_new_workspace_builds_at_once(monkeypatch):
    assert run("new", "sky-garden").exit_code == 0
    monkeypatch.chdir("sky-garden")
    result = run("build", "--paper", "letter")
    assert (result.exit_code, result.stderr) == (0, "")
    front, back, *_ = page_texts(Path("build/sky-garden/sky-garden-letter.pdf"))
    assert "Draw until you hold 4 cards." in front
    assert "GARDEN" in back


@pytest.mark.parametrize("name", ["007", "Café: no #1", "${x} {y}", "花園", "a/b c"])
def test_any_name_gives_a_game_that_works(name):
    if os.name == "nt" and ":" in name:
        pytest.skip("not a folder's name on Windows")
    assert run("new", name).exit_code == 0
    assert prepare(name).report.problems == ()


@pytest.mark.parametrize("source", bundled_games())
def test_a_copy_of_a_bundled_game_has_its_own_files(source, tmp_path):
    assert run("new", "mine", "--from", source).exit_code == 0
    prepared = prepare("mine")
    check_the_rest(prepared)
    prepared.report.raise_errors()
    borrowed = [path for path in prepared.game.workspace.files_read if not path.is_relative_to(tmp_path)]
    assert [path for path in borrowed if source in path.parts] == []


def test_nothing_is_overwritten():
    Path("mine").mkdir()
    Path("mine/notes.txt").write_text("keep")
    for name in ("mine", "mine/notes.txt", "mine/notes.txt/below"):
        assert run("new", name).exit_code == 1
    assert [(path.name, path.read_text()) for path in Path("mine").iterdir()] == [("notes.txt", "keep")]


def test_a_fresh_repository_counts_as_empty():
    Path(".gitignore").write_text("*.tmp\n")
    assert run("new", ".").exit_code == 0
    assert Path(".gitignore").read_text() == "*.tmp\n"


def test_a_failure_leaves_nothing_behind(monkeypatch, tmp_path):
    def open_until_full(path, mode="r", *args, real=Path.open, **kwargs):
        if mode == "xb" and path.suffix == ".json":
            raise OSError(28, "No space left on device")
        return real(path, mode, *args, **kwargs)

    monkeypatch.setattr(Path, "open", open_until_full)
    assert "the disk is full" in run("new", "mine").stderr
    assert "did you mean 'perilous-planet'" in run("new", "mine", "--from", "perilous").stderr
    assert list(tmp_path.iterdir()) == []


def test_the_scaffold_points_to_a_schema_that_it_satisfies():
    run("new", "mine")
    game = Path("mine/components/mine/game.yaml")
    text = game.read_text("utf-8")
    schema = json.loads((game.parent / text.splitlines()[0].partition("$schema=")[2]).read_text("utf-8"))
    jsonschema.Draft7Validator.check_schema(schema)
    jsonschema.Draft7Validator(schema).validate(yaml.safe_load(text))


def test_every_bundled_file_satisfies_its_schema(validators):
    folders = ("components", "templates", "src/cutsheet/commands/scaffold")
    checked = set()
    for path in (path for folder in folders for path in sorted((ROOT / folder).rglob("*.yaml"))):
        tree = yaml.safe_load(path.read_text("utf-8"))
        if "templates" in path.relative_to(ROOT).parts:
            kind = "theme" if path.stem == "theme" else "template"
        elif path.stem == "game" or "kind" in tree:
            kind = "game" if path.stem == "game" else "component"
        else:
            continue  # rows
        failure = jsonschema.exceptions.best_match(validators[kind].iter_errors(tree))
        assert failure is None, f"{path}: {failure.json_path}: {failure.message[:300]}"
        checked.add(kind)
    assert checked == set(validators)


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("title", "titel"),
        ("kind: card", "kind: crad"),
        ("count: $n", "count: many"),
        ("file:", "fiel:"),
        ("column:", "colunm:"),
        ("align: center", "align: centr"),
        ("9pt", "9"),
        ("bold: $b", "blod: $b"),
        ("deals", "dealz"),
    ],
)
def test_a_typo_does_not_satisfy_the_schema(validators, right, wrong):
    game = """
        title: T
        components:
          cards:
            kind: card
            count: $n
            data: {file: a.csv}
            front: [{column: [{text: a, size: 9pt, align: center, bold: $b, padding: [1mm, $p]}]}]
        playable: {board: [[a]], turning: a, traces: $t, challenges: c, to: $x, deals: 5}
    """
    assert validators["game"].is_valid(yaml.safe_load(game))
    assert not validators["game"].is_valid(yaml.safe_load(game.replace(right, wrong)))


@pytest.mark.skipif(os.name == "nt", reason="needs a Unix shell")
@pytest.mark.parametrize(
    ("typed", "offer"), [("bu", "build"), ("build --pap", "--paper"), ("new x --from per", "perilous-planet")]
)
def test_bash_completes(typed, offer):
    script = f"""
        eval "$(cutsheet completion bash)"
        COMP_WORDS=(cutsheet {typed}); COMP_CWORD={len(typed.split())}
        _cutsheet_completion cutsheet; echo "${{COMPREPLY[@]}}"
    """
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    result = subprocess.run(
        [require("bash"), "-c", script], env=os.environ | {"PATH": path}, capture_output=True, text=True
    )
    assert result.stdout.split() == [offer]


def test_completion_follows_the_shell_in_use(monkeypatch):
    monkeypatch.setenv("SHELL", "/usr/bin/zsh")
    assert run("completion").stdout.startswith("#compdef cutsheet")
    monkeypatch.delenv("SHELL")
    assert run("completion").exit_code == 2
