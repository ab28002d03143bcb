import io
import json
import re
import signal
import subprocess
import sys
import zipfile
from functools import partial
from types import SimpleNamespace

import pytest
from editing import Client
from PIL import Image
from previewing import save_in, write_duel, write_other
from support import page_texts, run

import cutsheet
from cutsheet.editor import whole


@pytest.fixture
def game(tmp_path):
    return write_duel(tmp_path)


@pytest.fixture
def save(game):
    return partial(save_in, game)


@pytest.fixture
def client(editing, game, tmp_path):
    with editing(game, write_other(tmp_path), editing=False) as client:
        yield client


def state(client, **look):
    return client.call("whole", **look)["view"]


def state_when(client, holds):
    """The first state of which `holds` is true. Only the watcher can bring on another."""
    while not holds(now := state(client)):
        assert client.call("news", version=now["version"]), "the save went unnoticed"
    return now


def pictures(state, side="front"):
    return {piece["id"]: piece[side] for component in state["components"] for piece in component["pieces"]}


def picture(client, key):
    return Image.open(io.BytesIO(client.file("picture", key=key, width=100))).convert("RGB")


def printouts(client):
    return client.call("sheets", choices={})["view"]["printouts"]


def download(client, name="", changed=False):
    made = client.call("make_sheets", choices={"changed": changed}, only=name)
    return client.file("download", id=made["id"], name=made["whole"])


def test_it_serves_nothing_but_what_it_made(client):
    made = client.call("make_sheets", choices={})
    client.file("picture", expect=404, key="0" * 24, width=100)
    for name in ("../download.json", "manifest.json", "../../../duel/game.yaml"):
        client.file("download", expect=404, id=made["id"], name=name)
        client.call("make_sheets", expect=422, choices={}, only=name)
    client.file("download", expect=422, id="..", name="guide.pdf")


@pytest.mark.parametrize(
    ("name", "old", "new", "side", "count"),
    [
        ("game.yaml", "hand: 5", "hand: 6", "front", 1),
        ("spells.csv", "Spell 27", "Hex", "front", 1),
        ("face.yaml", "#ffeecc", "#ccffee", "front", 30),
        ("art/back.svg", "#000080", "#008000", "back", 30),
    ],
)
def test_a_save_renews_just_the_pictures_that_it_changes(client, save, name, old, new, side, count):
    before = pictures(state(client), side)
    save(name, old, new)
    after = pictures(state_when(client, lambda state: pictures(state, side) != before), side)
    assert sum(before[name] != after[name] for name in before) == count


def test_an_edit_that_shows_only_in_the_bleed_is_drawn(client, save):
    before = pictures(state(client))["insight"]
    assert picture(client, before).getpixel((1, 1)) == (255, 238, 204)
    save("face.yaml", "in: bleed", "in: trim, inset: -0.5mm")
    after = pictures(state_when(client, lambda state: pictures(state)["insight"] != before))["insight"]
    assert picture(client, after).getpixel((1, 1)) == (255, 255, 255)


def test_components_on_screen_come_first(client, save):
    before = state(client)
    save("game.yaml", "text: X", "text: Y")
    save("game.yaml", "hand: 5", "hand: 6")
    part = state(client, first=["markers"])
    rest = state(client)
    changed = [{name for name, key in pictures(s).items() if key != pictures(before)[name]} for s in (part, rest)]
    assert changed == [{"markers"}, {"markers", "insight"}]
    assert (part["partial"], rest["partial"]) == (True, False)


def test_a_game_that_starts_broken_recovers_when_the_missing_file_appears(client, game, save):
    save("game.yaml", "art/back.svg", "art/new/back.svg")
    broken = state(client)
    assert (broken["components"], "art/new/back.svg" in broken["problems"][0]["message"]) == ([], True)
    (game.parent / "art/new").mkdir()
    (game.parent / "art/back.svg").rename(game.parent / "art/new/back.svg")
    assert len(pictures(state_when(client, lambda state: not state["problems"]))) == 31


def test_a_fault_of_our_own_is_survived(client, save, monkeypatch, capsys):
    with monkeypatch.context() as patch:
        patch.setattr(whole, "prepare", lambda *args, **options: 1 / 0)
        assert "ZeroDivisionError" in state(client)["problems"][0]["message"]
    save("game.yaml", "hand: 5", "hand: 6")
    assert state_when(client, lambda state: not state["problems"])["components"]


def test_downloads_are_the_files_that_build_writes(client, game, save):
    built = cutsheet.build(game, paper="a4")
    cutsheet.mark_printed(game)
    (sheets,) = printouts(client)
    assert sheets["names"] == ["duel-a4.pdf", "guide.pdf"]
    archive = zipfile.ZipFile(io.BytesIO(download(client)))
    for name in sheets["names"]:
        assert download(client, name) == archive.read(name) == (built.folder / name).read_bytes()
    pages = [page["picture"] for page in sheets["files"][0]["pages"]]
    assert len(pages) == len(page_texts(built.folder / "duel-a4.pdf"))

    save("game.yaml", "hand: 5", "hand: 6")
    state_when(client, lambda state: state["changes"]["verdict"].startswith("Print 1 piece"))
    renewed = [page["picture"] for page in printouts(client)[0]["files"][0]["pages"]]
    assert 0 < len(set(renewed) - set(pages)) <= 2
    reprint = " ".join(page_texts(download(client, "duel-a4-changed.pdf", changed=True)))
    assert ("Draw 6" in reprint, "Spell 1" in reprint) == (True, False)


def test_printed_records_a_download_unless_there_is_a_later_build(client, game, save):
    cutsheet.build(game, paper="a4")
    save("game.yaml", "hand: 5", "hand: 6")
    assert "Draw 6" in " ".join(page_texts(download(client, "duel-a4.pdf")))
    assert "downloaded from the preview" in run("printed", game).stdout
    assert not cutsheet.diff(game)
    cutsheet.build(cutsheet.load(game, overrides={"rules.hand": 7}), paper="a4")
    cutsheet.mark_printed(game)
    assert cutsheet.diff(game).changed[0].causes == ("rules.hand: 7 -> 6",)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
def test_the_command_opens_the_page_and_stops_cleanly(game):
    start = "import signal, webbrowser; signal.signal(signal.SIGINT, signal.default_int_handler)"
    code = f"{start}; webbrowser.open = lambda url: print(url, flush=True); from cutsheet.cli import main; main()"
    command = [sys.executable, "-c", code, "preview", str(game), "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            [(url, port)] = re.findall(r"(http://127.0.0.1:(\d+)/)", process.stdout.readline())
            assert process.stdout.readline().strip() == url
            server = SimpleNamespace(port=int(port), url=url, games=SimpleNamespace(key=""))
            assert Client(server).call("start")["game"]["name"] == "duel"
            process.send_signal(signal.SIGINT)
            assert (process.wait(30), process.stderr.read()) == (0, "")
        finally:
            process.kill()


def test_it_recovers_when_a_file_appears_in_a_new_folder_outside_the_games_own(client, game, save):
    (game.parents[1] / "components").mkdir()  # which makes the folder above the game its workspace
    save("game.yaml", "art/back.svg", "../pics/deep/a.svg")
    assert "a.svg" in state(client)["problems"][0]["message"]
    version = state(client)["version"]
    (game.parents[1] / "pics/deep").mkdir(parents=True)
    (game.parents[1] / "pics/deep/a.svg").write_bytes((game.parent / "art/back.svg").read_bytes())
    assert client.call("news", version=version)
    assert len(pictures(state_when(client, lambda state: not state["problems"]))) == 31


def test_a_download_is_refused_with_the_reason_while_the_game_has_a_mistake(client, game):
    state(client)
    (game.parent / "art/back.svg").unlink()
    assert "the game has a mistake" in json.dumps(client.call("make_sheets", expect=422, choices={}))


def test_it_uses_no_setting_that_the_editor_remembers_and_changes_no_file(editing, game, files):
    with editing(game, printing={}) as client:
        client.call("remember", printing={"options": {"paper": "a3"}}, export={})
    before = files()
    with editing(game, editing=False, printing={"paper": "letter"}) as client:
        assert printouts(client)[0]["names"][0] == "duel-letter.pdf"
        download(client)
    assert files() == before
