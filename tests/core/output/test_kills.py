"""A run is killed at each step that changes the disk, with no chance to tidy up."""

import itertools
import json
import os
import shutil
import subprocess
import sys

import pytest
from support import page_texts, run, write_game

from cutsheet.core.output import LEDGER, publish, read_ledger, recover

OLD = {"a.pdf": b"old a", "gone.pdf": b"old gone", "same.pdf": b"same", "sub/b.png": b"old b"}
NEW = {"a.pdf": b"new a", "same.pdf": b"same", "sub/b.png": b"new b", "other/c.png": b"new c"}

# Copies the output folder just before each step. That is what a kill at that step would leave, with its lock free.
WATCHED = """
import os, pathlib, shutil, sys
folder, copies = map(pathlib.Path, sys.argv[1:3])
steps, copying = 0, False

def watch(event, args):
    global steps, copying
    if copying or event not in ("os.rename", "os.mkdir", "os.remove", "os.rmdir") or not folder.exists():
        return
    if os.path.isabs(args[0]) and not str(args[0]).startswith(str(folder)):
        return
    steps, copying = steps + 1, True
    shutil.copytree(folder, copies / str(steps), ignore=shutil.ignore_patterns("lock"))
    copying = False

sys.addaudithook(watch)
exec(sys.argv[3])
"""


def left_by_kills(folder, code):
    copies = folder.parents[1] / "kills"
    subprocess.run([sys.executable, "-c", WATCHED, folder, copies, code], check=True, capture_output=True)
    return sorted(copies.iterdir(), key=lambda path: int(path.name))


def visible(folder):
    found = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*") if path.is_file()}
    return {name: path.read_bytes() for name, path in found.items() if not name.startswith(".")}


PUBLISH = f"from cutsheet.core.output import publish; publish(folder, 'g', {NEW!r}.items())"
INTERRUPTED = f"""
real = pathlib.Path.replace
def replace(source, target):
    if target == folder / "other/c.png":
        raise KeyboardInterrupt
    real(source, target)
pathlib.Path.replace = replace
try:
    {PUBLISH}
except KeyboardInterrupt:
    pass
"""


@pytest.fixture(params=[PUBLISH, INTERRUPTED], ids=["swapping", "undoing"])
def kills(tmp_path, request):
    publish(folder := tmp_path / "build/out", "g", OLD.items())
    return left_by_kills(folder, request.param)


def test_old_and_new_are_never_mixed_and_the_next_run_makes_one_of_them_whole(kills):
    outcomes = []
    for folder in kills:
        there = visible(folder).items()
        assert there <= OLD.items() or there <= NEW.items()
        recover(folder)
        outcomes.append(visible(folder))
        assert outcomes[-1] in (OLD, NEW)
        assert read_ledger(folder).names == outcomes[-1].keys()
    assert OLD in outcomes and NEW in outcomes


@pytest.mark.parametrize("stage_is_lost", [False, True])
def test_the_next_run_takes_the_folder(kills, stage_is_lost):
    third = dict.fromkeys(OLD | NEW, b"third")
    for folder in kills:
        for stage in folder.glob(".cutsheet-stage-*"):
            if stage_is_lost:
                shutil.rmtree(stage)
            else:
                os.utime(stage, (1000, 1000))
        publish(folder, "g", third.items())
        assert visible(folder) == third
        publish(folder, "g", [])
        assert [path.name for path in folder.rglob("*")] == [LEDGER]


def test_a_file_that_the_user_put_there_since_is_kept(kills):
    for folder in kills:
        (folder / "a.pdf").write_bytes(b"mine")
        recover(folder)
        assert (folder / "a.pdf").read_bytes() == b"mine"


def test_a_new_game_is_there_whole_or_not_at_all(tmp_path):
    (folder := tmp_path / "documents/games").mkdir(parents=True)
    kills = left_by_kills(folder, "from cutsheet.cli import main; main(['new', str(folder / 'duel')])")
    outcomes = {tuple(sorted(visible(left))) for left in kills}
    assert outcomes == {(), tuple(sorted(visible(folder)))}
    assert run("new", kills[len(kills) // 2] / "duel").exit_code == 0


GAME = """
    release: {papers: [a4], inks: [full]}
    rules: {word: Before}
    components: {c: {kind: card, front: [{text: "${rules.word}", in: safe}]}}
"""


def killed_commands(tmp_path, monkeypatch, *words):
    """Puts what each kill left of the second of two runs in place, in turn."""
    monkeypatch.chdir(tmp_path)
    write_game(tmp_path / "g", GAME)
    assert run(*words).exit_code == 0
    folder = tmp_path / "build/g"
    code = f"from cutsheet.cli import main; main({[*words, '--set', 'rules.word=After']!r})"
    kills = left_by_kills(folder, code)
    for _, (left, *_) in itertools.groupby(kills, lambda left: (visible(left), read_ledger(left))):
        shutil.rmtree(folder)
        shutil.copytree(left, folder)
        yield folder


def test_printed_records_the_sheets_that_are_in_the_folder(tmp_path, monkeypatch):
    seen = set()
    for folder in killed_commands(tmp_path, monkeypatch, "build", "g", "--paper", "a4"):
        assert run("printed", "g").exit_code == 0
        is_after = "After" in page_texts(folder / "g-a4.pdf")[0]
        assert bool(json.loads(run("diff", "g", "--json").stdout)["changed"]) == is_after
        assert run("build", "g", "--paper", "a4").exit_code == 0
        seen.add(is_after)
    assert seen == {False, True}


def test_a_release_that_was_being_replaced_is_still_guarded(tmp_path, monkeypatch):
    seen = set()
    for folder in killed_commands(tmp_path, monkeypatch, "release", "g", "--replace"):
        assert "--replace" in run("release", "g", "--set", "rules.word=Other").stderr
        seen.add((folder / "release/g-1.0.zip").read_bytes())
    assert len(seen) == 2
