import io
import shutil
import zipfile

import pytest
from support import page_texts, run, write_game

GAME = """
    title: Moth & Lantern
    title_fr: La Phalène
    description: A duel of light.
    description_fr: A duel of light.
    rules: {hand: 4, glow: 2}
    release:
      version: 1.10
      papers: [a4, letter]
      inks: [full, low]
      languages: [en, fr]
      notes: "Free for <b>home</b> use, #1 *only*."
      notes_fr: "Free for <b>home</b> use, #1 *only*."
    components:
      cards:
        kind: card
        title_fr: cartes
        data: cards.csv
        front:
          - {text: $name, in: safe, size: 14pt}
          - {text: $text, in: safe, y: 30mm}
          - {text: "edition ${rules.hand}", in: safe, at: bottom, stamp: true, translate: false}
        back: [{shape: rect, in: bleed, fill: navy}]
      wax: {kind: token, title_fr: cire, size: 20mm, count: 2, front: [{shape: rect, in: bleed, fill: gold}]}
      book: {kind: rulebook, source: rules.md, source_fr: regles.md}
"""
FILES = {
    "cards.csv": """
        id,name,name_fr,count,text,text_fr,secret
        moth,Moth,Phalène,3,Steal ${rules.glow} light.,Volez ${rules.glow} lumières.,nerf-next-time
        owl,Owl,Chouette,1,Eat one.,Mangez-en une.,
        wind,Wind,Vent,2,Blow it out.,Soufflez.,
    """,
    "rules.md": "# Rules\n\nDraw ${rules.hand} cards.\n",
    "regles.md": "# Règles\n\nPiochez ${rules.hand} cartes.\n",
}
SMALL = GAME.replace("[a4, letter]", "[a4]").replace("[full, low]", "[full]").replace("[en, fr]", "[en]")


class Publisher:
    """Works on the game `moth`, from the folder above it."""

    def __init__(self, root):
        self.root, self.out = root, root / "build/moth/release"

    def edit(self, name, old, new):
        path = self.root / "moth" / name
        text = path.read_text(encoding="utf-8")
        assert old in text
        path.write_text(text.replace(old, new), encoding="utf-8")

    def release(self, *args, code=0):
        result = run("release", self.root / "moth", "--out", self.root / "build", *args)
        assert result.exit_code == code, result.output
        return result

    def unzip(self, name):
        with zipfile.ZipFile(io.BytesIO((self.out / name).read_bytes())) as archive:
            return {name: archive.read(name) for name in archive.namelist()}

    @staticmethod
    def text(pdf):
        return " ".join(" ".join(page_texts(pdf)).split())


def _released(root, game):
    write_game(root / "moth", game, FILES)
    assert not Publisher(root).release().stderr
    return root


@pytest.fixture(scope="session")
def whole(tmp_path_factory):
    """Two papers, two inks and two languages, released. It is only to be read."""
    return Publisher(_released(tmp_path_factory.mktemp("whole"), GAME))


@pytest.fixture(scope="session")
def _small_once(tmp_path_factory):
    return _released(tmp_path_factory.mktemp("small"), SMALL)


@pytest.fixture
def small(_small_once, tmp_path, monkeypatch):
    """One edition, released as 1.10."""
    shutil.copytree(_small_once, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return Publisher(tmp_path)
