"""The commands, from outside."""

import json
import os
import subprocess
import sys

import pytest
from support import ROOT, page_texts, require, run, write_game

import cutsheet

GAME = """
    title: <Duel> & (co)
    rules: {hand: 5}
    components:
      cards:
        kind: card
        data: [{id: a, count: 3, text: "Draw ${rules.hand}"}, {id: b, text: Pass}]
        front: [{text: $text, in: safe}]
        back: [{shape: rect, in: bleed, fill: navy}]
      coins: {kind: token, shape: circle, size: 20mm, count: 4, front: [{text: 1, at: center}]}
"""


@pytest.fixture
def game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return write_game(tmp_path / "components/duel", GAME)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_build_with_no_name_prints_the_workspace(game, tmp_path):
    result = run("build", "--paper", "letter", "--set", "rules.hand=6")
    assert (result.exit_code, result.stderr) == (0, "")
    assert result.stdout.startswith("<Duel> & (co): 8 pieces on 1 sheet of Letter\n")
    assert os.path.join("build", "duel", "duel-letter.pdf") in result.stdout  # noqa: PTH118
    front, back = page_texts(tmp_path / "build/duel/duel-letter.pdf")
    assert front.count("Draw 6") == 3 and "<Duel> & (co)" in front and "<Duel> & (co)" in back
    pieces = json.loads((tmp_path / "build/duel/manifest.json").read_text())["pieces"]
    assert {(p["component"], p["id"]): p["count"] for p in pieces} == {
        ("cards", "a"): 3,
        ("cards", "b"): 1,
        ("coins", "coins"): 4,
    }


def test_export_with_no_name_takes_the_game_at_hand_or_asks_which(game, tmp_path, monkeypatch):
    assert run("export", "--to", "svg").exit_code == 0 and (tmp_path / "build/duel/svg/order.txt").is_file()
    write_game(tmp_path / "components/race", GAME)
    unclear = run("export", "--to", "svg")
    assert unclear.exit_code == 2 and "Name the game: duel or race." in unclear.stderr
    monkeypatch.chdir(tmp_path / "components/race")
    assert run("export", "--to", "svg").exit_code == 0
    assert [path.name for path in (tmp_path / "components/race/build").iterdir()] == ["race"]


def test_the_default_paper_follows_the_locale_and_is_stated(game, tmp_path, monkeypatch):
    monkeypatch.setenv("LC_ALL", "en_US.UTF-8")
    assert "Letter (your locale's paper" in run("build", "duel", "--only", "coins").stdout
    assert "Draw" not in "".join(page_texts(tmp_path / "build/duel/duel-letter.pdf"))


def test_a_failed_build_leaves_earlier_output_whole(game, tmp_path):
    run("build")
    before = contents(tmp_path / "build/duel")
    game.write_text(game.read_text().replace("Pass", "Pass " * 900).replace("navy", "nvay"))
    result = run("build")
    assert result.exit_code == 1
    assert "game.yaml:7" in result.stderr and "cards/b" in result.stderr and "did you mean 'navy'" in result.stderr
    assert contents(tmp_path / "build/duel") == before


@pytest.mark.parametrize("room", [100, 30_000])
def test_a_disk_that_fills_leaves_earlier_output_whole(game, tmp_path, room):
    run("build")
    before = contents(tmp_path / "build/duel")
    command = [
        require("prlimit"),
        f"--fsize={room}",
        sys.executable,
        "-B",
        "-m",
        "cutsheet",
        "build",
        "--set",
        "rules.hand=6",
    ]
    result = subprocess.run(command, capture_output=True, text=True)
    assert (result.returncode, result.stderr.count("\n")) == (1, 2) and "Earlier output is unchanged" in result.stderr
    assert contents(tmp_path / "build/duel") == before


def test_a_linked_output_folder_is_not_followed(game, tmp_path):
    require(file="/dev/null")  # links need no privilege here
    for name in ("build", "elsewhere"):
        (tmp_path / name).mkdir()
    (tmp_path / "build/duel").symlink_to(tmp_path / "elsewhere")
    assert (run("build").exit_code, contents(tmp_path / "elsewhere")) == (1, {})


def test_one_bad_game_does_not_stop_the_next(game, tmp_path):
    write_game(tmp_path / "components/bad", "components: {c: {kind: crad}}")
    assert run("build").exit_code == 1
    assert [folder.name for folder in (tmp_path / "build").iterdir()] == ["duel"]


def test_check_as_json(game):
    assert (run("check").stdout, run("check").exit_code) == ("duel: 8 pieces, no problems\n", 0)
    game.write_text(game.read_text().replace("$text", "$txet"))
    result = run("check", "--json")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["ok"]) == (1, False)
    assert [(p["line"], p["piece"], p["remedy"]) for p in report["problems"]] == [
        (7, f"cards/{name}", "did you mean 'text'?") for name in "ab"
    ]


@pytest.mark.parametrize(
    "wrong",
    [
        "--paper a9",
        "--bleed 3",
        "--bleed -1mm",
        "--flip up",
        "--offset 1mm",
        "--set hand",
        "--margin 1m",
        "--copies 0",
        "--nope",
    ],
)
def test_wrong_usage_exits_with_2(game, tmp_path, wrong):
    assert run("build", *wrong.split()).exit_code == 2
    assert not (tmp_path / "build").exists()


@pytest.mark.parametrize(
    ("wrong", "told"), [("dule", "'duel'"), ("--only card", "'cards'"), ("--set rules.hnd=1", "'hand'")]
)
def test_a_wrong_name_gets_the_nearest(game, wrong, told):
    result = run("build", *wrong.split())
    assert result.exit_code == 1 and f"did you mean {told}" in result.stderr


def test_warnings_fail_only_a_strict_check(game):
    game.write_text(game.read_text().replace("in: safe", "y: -2mm"))
    assert "runs over the cut line" in run("check").stderr
    assert (run("check").exit_code, run("check", "--strict").exit_code) == (0, 1)


def test_list_and_version(game, tmp_path, monkeypatch):
    assert run("list").stdout.split("\n")[1].split() == ["cards", "card", "4"]
    assert run("--version").stdout == f"cutsheet {cutsheet.__version__}\n"
    monkeypatch.chdir(tmp_path.parent)
    assert "perilous-planet: Mission: Perilous Planet" in run("list").stdout


@pytest.mark.parametrize("words", [["--help"], ["build", "--help"]])
def test_help_imports_no_stage(words):
    code = f"import sys; from cutsheet.cli import main; main({words}, standalone_mode=False); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split(
        "\n"
    )[-2]
    ours = {name.removeprefix("cutsheet.") for name in modules.split() if name.startswith("cutsheet.")}
    light = {
        "core",
        "core.version",
        "core.diagnostics",
        "core.progress",
        "core.questions",
        "core.shell",
        "core.units",
        "impose",
        "impose.options",
        "impose.option_types",
    }
    assert {name for name in ours if not name.startswith("cli")} == light


def test_separate_processes_write_the_same_bytes(tmp_path):
    for seed in "12":
        environment = {
            **os.environ,
            "PYTHONHASHSEED": seed,
            "TZ": f"UTC+{seed}",
            "CUTSHEET_CACHE_DIR": str(tmp_path / "cache"),
        }
        command = [
            sys.executable,
            "-m",
            "cutsheet",
            "build",
            "perilous-planet",
            "--paper",
            "a4",
            "--out",
            tmp_path / seed,
        ]
        assert subprocess.run(command, env=environment, cwd=ROOT, check=True, capture_output=True).stderr == b""
    assert contents(tmp_path / "1/perilous-planet") == contents(tmp_path / "2/perilous-planet")


def test_long_work_shows_progress_on_a_terminal_only(game):
    require(file="/dev/ptmx")
    code = "from cutsheet.cli import common, main; common.PATIENCE = 0; main(['build'])"
    screen, terminal = os.openpty()
    subprocess.run([sys.executable, "-c", code], stderr=terminal, stdout=subprocess.DEVNULL, check=True)
    assert b"Building [####" in os.read(screen, 10_000)
    os.close(screen), os.close(terminal)
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stderr == b""
