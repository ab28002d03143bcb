import os

import pytest
from PIL import Image
from support import run, write_game

from cutsheet.core import cache
from cutsheet.pictures import bitmap, convert
from cutsheet.pictures.ink import line_art, redraw

GAME = """
    components:
      cards:
        kind: card
        size: 20mm x 20mm
        front: photo.jpg
        back: [{image: blur.svg, height: 10mm}, {image: logo.png, y: 10mm, height: 10mm}]
"""
BLUR = '<image href="logo.png" width="90" height="90" filter="blur(2)"/>'


@pytest.fixture
def build(easel, tmp_path, monkeypatch):
    write_game(easel.folder, GAME, {"blur.svg": easel.svg(BLUR)})
    easel.save("photo.jpg", Image.radial_gradient("L").resize((900, 900)).convert("RGB"))
    easel.save("logo.png", Image.new("RGBA", (300, 300), (200, 0, 0, 99)))

    def sheets(folder, *options):
        monkeypatch.setenv("CUTSHEET_CACHE_DIR", str(folder))
        for memory in (redraw._face, line_art.low_ink_picture, line_art.thumbnail):
            memory.cache_clear()
        result = run("build", easel.folder, "--paper", "a4", "--out", tmp_path / "out", *options)
        assert result.exit_code == 0, result.output
        return (tmp_path / "out/workspace/workspace-a4.pdf").read_bytes()

    return sheets


@pytest.mark.parametrize("ink", ["full", "low"])
def test_no_state_of_the_cache_changes_the_output(build, tmp_path, ink):
    folder = tmp_path / "cache"
    cold = build(folder, "--ink", ink)
    assert build(folder, "--ink", ink) == cold

    entries = sorted(folder.iterdir())
    assert len(entries) > 5
    contents = [entry.read_bytes() for entry in entries]
    for index, (entry, own) in enumerate(zip(entries, contents, strict=True)):
        entry.write_bytes([own[:-1], own[:-1] + bytes([own[-1] ^ 1]), b"", contents[index - 1]][index % 4])
    assert build(folder, "--ink", ink) == cold

    (tmp_path / "file").touch()
    assert build(tmp_path / "file" / "unwritable", "--ink", ink) == cold


def test_a_second_build_converts_nothing(build, tmp_path, monkeypatch):
    first = build(tmp_path / "cache")
    monkeypatch.delattr(bitmap, "_decode")
    monkeypatch.delattr(convert, "convert_apart")
    assert build(tmp_path / "cache") == first


def test_an_edit_shows_even_if_the_date_stays(build, easel, tmp_path):
    before, stat = build(tmp_path / "cache"), (easel.folder / "logo.png").stat()
    path = easel.save("logo.png", Image.new("RGBA", (300, 300), (0, 200, 0, 99)))
    os.utime(path, ns=(stat.st_atime_ns, stat.st_mtime_ns))
    assert before != build(tmp_path / "cache") == build(tmp_path / "fresh")


def test_the_cache_is_bounded_and_deletes_only_its_own(tmp_path, monkeypatch):
    monkeypatch.setenv("CUTSHEET_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(cache, "MAX_BYTES", 200_000)
    (tmp_path / "notes.txt").write_text("mine")
    for number in range(60):
        cache.cached("", (number,), lambda: bytes(10_000))
        assert sum(file.stat().st_size for file in tmp_path.iterdir()) <= 200_000
    assert cache.cached("", (59,), lambda: b"made again") == bytes(10_000)
    assert (tmp_path / "notes.txt").read_text() == "mine"
