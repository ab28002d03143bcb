import errno
import hashlib
import itertools
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cutsheet.core.diagnostics import GameError, error
from cutsheet.core.output import LEDGER, Names, publish, replace_file, replace_files, safe_name

OLD = {"a.pdf": b"old a", "gone.pdf": b"old gone", "sub/b.png": b"old b"}
NEW = {"a.pdf": b"new a", "sub/b.png": b"new b", "other/c.png": b"new c"}


def tree(folder):
    """Every file's content and every folder, hidden ones too."""
    return {p.relative_to(folder).as_posix(): p.is_file() and p.read_bytes() for p in folder.rglob("*")}


def files(folder):
    return {name: content for name, content in tree(folder).items() if content and name != LEDGER}


def link(path, target):
    try:
        path.symlink_to(target)
    except OSError:
        pytest.skip("this user may not make links")


@pytest.fixture
def out(tmp_path):
    publish(tmp_path / "out", "g", OLD.items())
    return tmp_path / "out"


def test_a_group_is_replaced_whole(out):
    assert publish(out, "g", NEW.items()) == [out / name for name in NEW]
    assert files(out) == NEW
    publish(out, "g", [])
    assert list(tree(out)) == [LEDGER]


def test_other_groups_stay_unless_retired(out):
    publish(out, "h", [("h.pdf", b"h"), ("a.pdf", b"taken over")])
    publish(out, "g", [], keep=["gone.pdf"])
    assert files(out) == {"h.pdf": b"h", "a.pdf": b"taken over", "gone.pdf": b"old gone"}
    publish(out, "i", [], retire=lambda group: group == "h")
    assert files(out) == {"gone.pdf": b"old gone"}


def test_a_users_files_are_never_removed(out):
    (out / "sub/notes.txt").write_bytes(b"mine")
    (out / "gone.pdf").write_bytes(b"annotated")
    publish(out, "g", [])
    assert files(out) == {"sub/notes.txt": b"mine", "gone.pdf": b"annotated"}


@pytest.mark.parametrize("name", ["mine.pdf", "mine.pdf/inside.png", "sub"])
def test_nor_written_over(out, name):
    (out / "mine.pdf").write_bytes(b"mine")
    before = tree(out)
    with pytest.raises(GameError, match="move or delete it"):
        publish(out, "g", [("a.pdf", b"new"), (name, b"ours")])
    assert tree(out) == before


def test_a_file_that_is_already_right_is_not_touched(out):
    (out / LEDGER).unlink()
    os.utime(out / "a.pdf", (1000, 1000))
    publish(out, "g", OLD.items())
    assert (out / "a.pdf").stat().st_mtime == 1000
    publish(out, "g", [])
    assert files(out) == {}


@pytest.mark.parametrize("after", [False, True])
@pytest.mark.parametrize("step", range(7))
def test_ctrl_c_before_or_after_any_move_leaves_the_earlier_output(out, monkeypatch, step, after):
    before, real, steps = tree(out), Path.replace, iter(range(100))

    def interrupted(source, target):
        now = next(steps) == step
        if after or not now:
            real(source, target)
        if now:
            raise KeyboardInterrupt

    monkeypatch.setattr(Path, "replace", interrupted)
    with pytest.raises(KeyboardInterrupt):
        publish(out, "g", NEW.items())
    assert tree(out) == before


def test_a_file_held_open_is_named(out, monkeypatch):
    before, real = tree(out), Path.replace

    def as_on_windows(source, target):
        if source == out / "sub/b.png":
            raise PermissionError(errno.EACCES, "in use", str(source), None, str(target))
        real(source, target)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    with pytest.raises(GameError, match=r"b\.png: it is open in another program"):
        publish(out, "g", NEW.items())
    assert tree(out) == before


def test_a_full_disk(out, monkeypatch):
    before, real = tree(out), Path.open

    def filling(path, mode="r", *args, **kwargs):
        if mode != "xb":
            return real(path, mode, *args, **kwargs)
        with real(path, mode) as file:
            file.write(b"ne")
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "open", filling)
    for write in (lambda: publish(out, "g", NEW.items()), lambda: replace_file(out / "a.pdf", b"new")):
        with pytest.raises(GameError, match="the disk is full"):
            write()
        assert tree(out) == before


@pytest.mark.parametrize("step", range(3))
def test_files_in_several_folders_are_replaced_together_or_not_at_all(out, monkeypatch, step):
    (out / "mine.csv").write_bytes(b"mine")
    (out / "mine.csv").chmod(0o640)
    before, real, moves = tree(out), Path.replace, itertools.count()
    files = {out / "deep/er/new.svg": b"new", out / "mine.csv": b"edited", out / "a.pdf": None}

    def failing(source, target):
        if next(moves) == step:
            raise OSError(errno.EIO, "Input/output error")
        return real(source, target)

    monkeypatch.setattr(Path, "replace", failing)
    with pytest.raises(GameError, match=f"cannot write .*{list(files)[step].name}"):
        replace_files(files)
    assert tree(out) == before
    replace_files(files)
    assert {path: path.read_bytes() if path.exists() else None for path in files} == files
    assert (out / "mine.csv").stat().st_mode & 0o777 == 0o640


def test_a_failure_midway_leaves_no_new_folder(tmp_path):
    def made():
        yield "a.pdf", b"a"
        raise error("no room for the text")

    with pytest.raises(GameError, match="no room"):
        publish(tmp_path / "build/game", "g", made())
    assert tree(tmp_path) == {}


def test_the_next_run_clears_what_a_killed_run_left_but_not_what_a_live_one_holds(out):
    script = (
        "import pathlib, sys; from cutsheet.core.output.staging import staging\n"
        "with staging(pathlib.Path(sys.argv[1])) as stage: print(stage.path.name, flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", script, out], **pipes) as other:
        held = other.stdout.readline().strip()
        (out / ".cutsheet-stage-without-a-lock/new").mkdir(parents=True)
        publish(out, "g", NEW.items())
        assert [path.name for path in out.glob(".cutsheet-stage-*")] == [held]
        other.kill()
    publish(out, "g", NEW.items())
    assert not list(out.glob(".cutsheet-stage-*"))


def test_an_output_folder_that_is_a_file(out):
    with pytest.raises(GameError, match="cannot write"):
        publish(out / "a.pdf/game", "g", NEW.items())


@pytest.mark.parametrize("name", ["../x", "a/../../x", "a\\b", "c:x", "", "a//b", "nul.pdf", "x.", "A.PDF", LEDGER])
def test_odd_and_clashing_names_are_refused(out, name):
    before = tree(out.parent)
    with pytest.raises(GameError):
        publish(out, "g", [("a.pdf", b"x"), (name, b"x")])
    assert tree(out.parent) == before


def test_links_are_not_followed(out):
    outside = out.parent / "outside"
    outside.mkdir()
    (outside / "a.pdf").write_bytes(b"precious")
    (out / "a.pdf").unlink()
    link(out / "a.pdf", outside / "a.pdf")
    link(out / "other", outside)
    with pytest.raises(GameError, match="not a plain folder"):
        publish(out, "g", NEW.items())
    publish(out, "g", [("a.pdf", b"new")])
    assert (files(outside), (out / "a.pdf").read_bytes()) == ({"a.pdf": b"precious"}, b"new")


def test_a_forged_list_removes_nothing_outside(out):
    victim = out.parent / "victim"
    victim.write_bytes(b"precious")
    link(out / "up", out.parent)
    names = dict.fromkeys(["../victim", str(victim), "up/victim"], hashlib.sha256(b"precious").hexdigest())
    (out / LEDGER).write_text(json.dumps({"format": 1, "groups": {"g": names}}))
    publish(out, "g", [])
    assert victim.read_bytes() == b"precious"


@pytest.mark.parametrize("content", ["", "[]", '{"format": "x"}', '{"groups": {"g": 1}}', "[" * 5000], ids=len)
def test_a_damaged_list_owns_nothing(out, content):
    (out / LEDGER).write_text(content)
    publish(out, "g", [])
    assert files(out) == OLD


def test_a_newer_list_is_refused(out):
    (out / LEDGER).write_text('{"format": 2}')
    with pytest.raises(GameError, match="newer Cutsheet"):
        publish(out, "g", [])


def test_safe_names():
    texts = ["Fire ball", "../../etc", "CON", "aux.txt", "<?>", "Épée", "火球", "a" * 500]
    assert list(map(safe_name, texts)) == ["Fire-ball", "etc", "_CON", "_aux.txt", "piece", "Épée", "火球", "a" * 80]
    assert list(map(Names(["back"]).take, ["fire", "Fire", "fire-2", "Back"])) == [
        "fire",
        "Fire-2",
        "fire-2-2",
        "Back-2",
    ]


@given(st.lists(st.text() | st.sampled_from(["nul", "NUL", "é", "e\u0301", "com1.", ".", "ß", "SS"]), max_size=8))
def test_any_texts_become_distinct_files(tmp_path_factory, texts):
    folder, names = tmp_path_factory.mktemp("names"), Names()
    publish(folder, "g", [(f"{names.take(text)}.png", b"x") for text in texts])
    assert len(list(folder.glob("*.png"))) == len(texts)
