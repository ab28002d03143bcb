"""Questions without a terminal, at a real one, and from Python."""

import errno
import json
import os
import select
import shlex
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import asking
import pytest
from asking import BLUE, CARDS, RED, png
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from support import page_texts, require, run, write_game

import cutsheet
from cutsheet.cli import common, main
from cutsheet.core.progress import report_reading
from cutsheet.core.shell import command_line
from cutsheet.game import load

TWICE = CARDS + "twice,Again\n"


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    asking.install(monkeypatch)
    Path("my cards.csv").write_text(CARDS)


def commands(result):
    lines = [line for line in result.output.splitlines() if "--set" in line]
    assert all(line.strip().startswith("cutsheet ") for line in lines)
    return [shlex.split(line)[1:] for line in lines]


def files():
    return {path.as_posix(): path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def colour(path):
    with Image.open(path) as image:
        return image.getpixel((0, 0))


def test_each_answer_is_a_command_that_works():
    asked = run("build", "--paper", "a4", "my cards.csv", "--out=o", "--set", "title=It's $5")
    assert asked.exit_code == 1 and "Leave them out" in asked.stderr and "found.png" in asked.stderr
    assert [name for name in files() if name.endswith((".pdf", ".png", ".yaml"))] == ["o/my cards/found.png"]
    for command, has_bow in zip(commands(asked), (False, True), strict=True):
        built = run(*command)
        assert built.exit_code == 0 and "It's $5" in built.output and "found.png" not in built.output
        assert ("Shoot" in page_texts(Path("o/my cards/my-cards-a4.pdf"))[0]) == has_bow
        assert not Path("o/my cards/found.png").exists()

    before = {name: content for name, content in files().items() if ".cutsheet" not in name}
    assert run("build", "my cards.csv", "--out", "o").exit_code == 1
    assert before.items() <= files().items()


def test_a_second_question_keeps_the_first_answer_and_has_its_own_picture():
    Path("my cards.csv").write_text(TWICE)
    first = run("export", "my cards.csv", "--to", "svg")
    assert colour("build/my cards/found.png") == RED
    second = run(*commands(first)[0])
    assert colour("build/my cards/found.png") == BLUE
    assert "4 pieces" in run("check", "my cards.csv", *commands(second)[0][4:]).output


def test_two_questions_in_one_run_have_a_picture_each(tmp_path):
    game = "components: {a: {kind: card, data: a.csv}, b: {kind: card, data: b.csv}}"
    write_game(tmp_path / "g", game, {"a.csv": CARDS, "b.csv": "name\ntwice\n"})
    asked = run("build", "g").stderr
    assert asked.index("Bow") < asked.index("found.png") < asked.index("how many") < asked.index("found-2.png")
    assert (colour("build/g/found.png"), colour("build/g/found-2.png")) == (RED, BLUE)


@pytest.mark.parametrize("command", ["check", "list", "release", "diff", "printed"])
def test_every_command_asks_and_names_only_the_game_in_doubt(command):
    Path("clean.csv").write_text("name\nAxe\n")
    asked = run(command, *["clean.csv"] * (command in ("check", "list")), "--allow", ".", "--", "my cards.csv")
    assert asked.exit_code == 1
    assert [words[:5] for words in commands(asked)] == [[command, "my cards.csv", "--allow", ".", "--set"]] * 2
    assert Path("build").exists() == (command not in ("check", "list"))


def test_json_has_the_answers():
    [problem] = json.loads(run("check", "my cards.csv", "--json").stdout)["problems"]
    assert json.loads(run(*shlex.split(problem["answers"][0]["command"])[1:]).stdout)["ok"]


def test_the_picture_is_no_card_and_replaces_no_file_of_the_users(tmp_path, monkeypatch):
    (deck := tmp_path / "deck").mkdir()
    monkeypatch.chdir(deck)
    Path("twice.png").write_bytes(png(RED, (750, 1050), dpi=(300, 300)))
    assert "2 pieces" in run(*commands(run("build", ".", "--out", "sheets"))[0]).output
    Path("sheets/deck/found.png").write_bytes(b"mine")
    assert len(commands(run("build", ".", "--out", "sheets"))) == 2
    assert Path("sheets/deck/found.png").read_bytes() == b"mine"
    run("build", ".", "--out", "..")
    assert not Path("found.png").exists()


def test_python_gets_a_game_error():
    with pytest.raises(cutsheet.GameError, match=r"(?s)1\. Leave them out.*data\.where") as failure:
        cutsheet.build("my cards.csv")
    [question] = failure.value.problems
    assert isinstance(question, cutsheet.Question) and not Path("build").exists()
    assert cutsheet.check(cutsheet.load("my cards.csv", overrides=question.answers[0].overrides)).pieces == 1


WORDS = st.lists(st.text("a é'\"$`\\%&|;,*!#(\u202f\u201c", max_size=6), min_size=1, max_size=4)


def test_a_posix_shell_reads_the_words_back():
    words = ["my cards.csv", "a='b' $HOME `c` \\", "", "é\u202f*"]
    script = 'cutsheet() { printf "%s\\n" "$@"; }; ' + command_line(words, windows=False)
    assert subprocess.check_output([require("sh"), "-c", script], encoding="utf-8").split("\n")[:-1] == words


@given(WORDS)
def test_windows_reads_the_words_back(words):
    """By the rules of Microsoft's C runtime, while nothing that cmd or PowerShell acts on is left in their reach."""
    line, read, quoted, at = command_line(words, windows=True), [""], False, 0
    while at < len(line):
        slashes = len(line[at:]) - len(line[at:].lstrip("\\"))
        if line[at + slashes : at + slashes + 1] != '"':
            assert quoted or line[at] not in "&|;,'(#$`!"
            if line[at] == " " and not quoted:
                read.append("")
            else:
                read[-1] += line[at]
        else:
            assert slashes % 2 == 0
            read[-1] += "\\" * (slashes // 2)
            at += slashes
            if quoted and line[at + 1 : at + 2] == '"':
                read[-1], at = read[-1] + '"', at + 1
            else:
                quoted = not quoted
        at += 1
    is_verbatim = any(not word or set(word) & set('$`"\u201c') for word in words)
    assert read == ["cutsheet", *["--%"] * is_verbatim, *words]


def test_the_word_for_powershell_is_passed_over():
    assert commands(run("--%", "check", "my cards.csv"))[0][:2] == ["check", "my cards.csv"]


def test_a_slow_reader_draws_a_bar(monkeypatch, capsys):
    monkeypatch.setattr(load, "with_finished_cards", lambda name, node, *rest: report_reading(1, 2) or (node, ""))
    monkeypatch.setattr(common, "PATIENCE", -1)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    common.Loader({}, "", ())("my cards.csv")
    assert "Reading [###############---------------]  50%" in capsys.readouterr().err


def at_terminal(arguments, *replies):
    """Gives each reply at the next prompt: keys to type, or something to do. Returns the exit code and the screen."""
    ours, theirs = pytest.importorskip("pty").openpty()
    command = [sys.executable, asking.__file__, *arguments]
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs) as process:
        os.close(theirs)
        screen, sent = b"", 0
        try:
            with suppress(OSError):  # the terminal closes with the process
                while select.select([ours], [], [], 120)[0] and (more := os.read(ours, 4096)):
                    screen += more
                    if screen.count(b"q to stop: ") > sent:
                        reply, sent = replies[sent], sent + 1
                        os.write(ours, ((reply(process) or "") if callable(reply) else reply).encode())
            return process.wait(60), screen.decode()
        finally:
            process.kill()
            os.close(ours)


def interrupt(process):
    """Python handles a signal that comes just before it begins to read only once the read ends, so a key follows.
    Enter alone would be asked again."""
    process.send_signal(signal.SIGINT)
    return "\n"


def test_a_terminal_asks_saves_and_loses_nothing_when_it_is_stopped():
    Path("my cards.csv").write_text(TWICE)
    arguments = ["build", "my cards.csv", "--paper", "a4"]
    code, screen = at_terminal(arguments, "\n", "7\n", "1\n", interrupt)
    assert code == 130 and "Saved in my cards.csv.yaml" in screen and "cutsheet build" not in screen
    code, screen = at_terminal(arguments, "\x04")
    assert code == 1 and "Bow" not in screen and colour("build/my cards/found.png") == BLUE
    assert not list(Path().rglob("*.pdf"))

    code, screen = at_terminal(arguments, "2\n")
    assert code == 0 and "6 pieces" in screen and "Leave them out; Three of each." in screen
    assert not Path("build/my cards/found.png").exists()
    assert "6 pieces" in run("check", "my cards.csv").output


def test_a_game_that_another_process_builds_is_asked_about_too():
    Path("clean.csv").write_text("name\nAxe\n")
    Path("bets.csv").write_text(asking.HEADLESS)
    code, screen = at_terminal(["build", "clean.csv", "bets.csv"], "1\n")
    assert code == 0 and screen.count("clean: 1 piece") == 1 and "As you answered in bets.csv.yaml" in screen


def test_an_answer_that_cannot_be_saved_is_used_and_one_for_a_file_that_has_changed_is_not():
    Path("my cards.csv.yaml").write_text("mine: yes\n")

    def edit_first(process):
        Path("my cards.csv").write_text(CARDS.replace("? Bow", "? Axe"))
        return "2\n"

    code, screen = at_terminal(["export", "my cards.csv", "--to", "svg"], edit_first, "1\n")
    assert code == 0 and "with Axe" in screen and "not saved: my cards.csv.yaml is another file" in screen
    assert Path("my cards.csv.yaml").read_text() == "mine: yes\n"
    assert [name for name in files() if "bow" in name] and not [name for name in files() if "axe" in name]


def test_a_folder_that_cannot_be_written_still_builds(monkeypatch):
    def mkdir(path, *args, real=Path.mkdir, **options):
        if path.parent == Path.cwd() and path.name != "build":
            raise OSError(errno.EROFS, "Read-only file system")
        return real(path, *args, **options)

    monkeypatch.setattr(Path, "mkdir", mkdir)
    monkeypatch.setattr(common, "at_terminal", lambda: True)
    built = CliRunner().invoke(main, ["build", "my cards.csv"], input="1\n", catch_exceptions=False)
    assert built.exit_code == 0 and "1 piece on" in built.output
    assert "not saved: cannot write my cards.csv.yaml: read-only file system." in built.output
