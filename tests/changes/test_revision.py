import hashlib
import io
import random

import pytest
from PIL import Image


def everything(root):
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in root.rglob("*") if path.is_file()}


def test_a_revision_is_compared_without_touching_the_tree_or_the_repository(fresh):
    (fresh.folder / ".gitattributes").write_text("*.csv export-ignore\n")
    fresh.commit()
    fresh.git("tag", "v1")
    fresh.edit("fire.svg", "#ff0000", "#ff8800")
    fresh.commit()
    fresh.edit("game.yaml", "hand: 5", "hand: 6")
    before = everything(fresh.root)
    assert fresh.diff("--since", "HEAD") == {"changed": {"insight": 1}}
    assert fresh.diff("--since", "v1") == fresh.diff("--since", "HEAD~1") == {"changed": {"fireball": 1, "insight": 1}}
    assert everything(fresh.root) == before


def test_since_implies_a_reprint_and_set_applies_only_to_now(fresh):
    fresh.commit()
    fresh.run("build", "--since", "HEAD", "--set", "rules.hand=7")
    assert "duel-a4-changed.pdf" in fresh.written()


def test_a_repository_that_is_the_games_own_folder_in_a_workspace(fresh):
    (fresh.root / "components").mkdir()
    (fresh.root / "templates").mkdir()
    (fresh.folder / "badge.yaml").rename(fresh.root / "templates/badge.yaml")
    for command in (["init", "-q"], ["add", "."], ["commit", "-qm", "A version"]):
        fresh.git("-C", "duel", *command)
    fresh.edit("game.yaml", "hand: 5", "hand: 6")
    assert fresh.diff("--since", "HEAD") == {"changed": {"insight": 1}}


def test_a_large_picture_kept_by_git_lfs_is_found_and_drawn(fresh):
    Image.frombytes("RGB", (750, 1050), random.Random(1).randbytes(750 * 1050 * 3)).save(file := io.BytesIO(), "PNG")
    name = hashlib.sha256(file.getvalue()).hexdigest()
    (fresh.folder / "back.png").write_text(f"version https://git-lfs.github.com/spec/v1\noid sha256:{name}\nsize 1\n")
    fresh.edit("game.yaml", "back.svg", "back.png")
    fresh.commit()
    stored = fresh.root / ".git/lfs/objects" / name[:2] / name[2:4] / name
    stored.parent.mkdir(parents=True)
    stored.write_bytes(file.getvalue())
    fresh.edit("game.yaml", "back.png", "back.svg")
    (fresh.folder / "spells.csv").write_text("id,name,effect\nshield,Shield,Block one.\n")
    fresh.run("diff", "--since", "HEAD")
    assert 'alt="spells/shield, Before: back"' in (fresh.out / "diff.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("words", ["nope", "--output=made", "HEAD; touch made", "HEAD:duel", "HEAD..HEAD", "", "a\nb"])
def test_a_revision_is_only_ever_a_name(fresh, words):
    fresh.commit()
    assert "neither a manifest nor a git revision" in fresh.fail("diff", f"--since={words}")
    assert not list(fresh.root.rglob("made"))


def test_a_revision_that_cannot_serve_is_explained(fresh, monkeypatch):
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(fresh.root.parent))
    assert "git finds no repository" in fresh.fail("diff", "--since", "HEAD")
    fresh.git("init", "-q")
    fresh.git("commit", "-qm", "Nothing", "--allow-empty")
    assert "is not in revision HEAD" in fresh.fail("diff", "--since", "HEAD")
    fresh.edit("badge.yaml", "size:", "sise:")
    fresh.commit()
    fresh.edit("badge.yaml", "sise:", "size:")
    said = fresh.fail("diff", "--since", "HEAD").replace("\\", "/")
    assert "\nduel/badge.yaml:1" in said
    assert "in revision HEAD, " in said
