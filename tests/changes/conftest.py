import json
import shutil
import subprocess

import pytest
from support import require, run, write_game

from cutsheet.text.fonts import TYPEFACES

GAME = """
format: 1
title: Duel
rules: {hand: 5, damage: {fire: 3}, tokens: 2, unused: 1}
icons: {fire: fire.svg}
components:
  spells:
    kind: card
    size: poker
    data: spells.csv
    front:
      - {shape: rect, in: bleed, fill: "#ffeecc"}
      - in: safe
        column:
          - {text: $name, size: 14pt}
          - {text: $effect, size: 9pt}
    back: back.svg
  markers:
    kind: token
    shape: circle
    size: 25mm
    count: ${rules.tokens}
    front: [{use: badge}]
"""
SPELLS = """
id,name,count,effect
fireball,Fireball,1,Deal ${rules.damage.fire} {fire}.
shield,Shield,2,Block one.
insight,Insight,1,Draw to ${rules.hand} cards.
"""
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 250 350"><rect width="250" height="350" fill="{}"/></svg>'
FILES = {
    "spells.csv": SPELLS,
    "fire.svg": SVG.format("#ff0000"),
    "back.svg": SVG.format("#000080"),
    "badge.yaml": "- {text: X, size: 12pt, at: center}\n",
    "face.ttf": (TYPEFACES / "SourceSans3-Regular.ttf").read_bytes(),
}


class Designer:
    """Works on the game `duel`, from the folder above it."""

    def __init__(self, root):
        self.root, self.folder, self.out = root, root / "duel", root / "build/duel"

    def edit(self, name, old, new):
        text = (self.folder / name).read_text(encoding="utf-8")
        assert old in text
        (self.folder / name).write_text(text.replace(old, new), encoding="utf-8")

    def run(self, command, *args):
        result = run(
            command, "duel", *(("--paper", "a4") if command == "build" and "--paper" not in args else ()), *args
        )
        assert result.exit_code == 0, result.output
        return result.stdout

    def fail(self, command, *args):
        result = run(command, "duel", *args)
        assert result.exit_code == 1, result.output
        return result.stderr

    def print(self, *args):
        self.run("build", *args)
        return self.run("printed")

    def diff(self, *args):
        found = json.loads(self.run("diff", "--json", *args))
        return {kind: {c["id"]: c["count"] for c in changes} for kind, changes in found.items() if changes}

    def written(self):
        return {path.name: path.read_bytes() for path in self.out.iterdir() if not path.name.startswith(".")}

    def git(self, *args):
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
        return subprocess.run([require("git"), *identity, *args], check=True, capture_output=True).stdout

    def commit(self):
        self.git("init", "-q")
        self.git("add", "duel")
        self.git("commit", "-qm", "A version")


def _designer(root, patch):
    patch.chdir(root)
    patch.setenv("CUTSHEET_DATA_DIR", str(root / "data"))
    return Designer(root)


@pytest.fixture
def fresh(tmp_path, monkeypatch):
    """A game that has never been built."""
    write_game(tmp_path / "duel", GAME, FILES)
    return _designer(tmp_path, monkeypatch)


@pytest.fixture(scope="session")
def _printed_once(tmp_path_factory):
    root = tmp_path_factory.mktemp("printed")
    write_game(root / "duel", GAME, FILES)
    with pytest.MonkeyPatch.context() as patch:
        _designer(root, patch).print()
    return root


@pytest.fixture
def duel(_printed_once, tmp_path, monkeypatch):
    """A game that is built, printed and recorded."""
    shutil.copytree(_printed_once, tmp_path, dirs_exist_ok=True)
    return _designer(tmp_path, monkeypatch)
