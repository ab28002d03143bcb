import http.client
import io
import json
import re
import signal
import subprocess
import sys
from urllib.parse import urlencode

import pytest
from PIL import Image
from support import page_texts, run

import cutsheet
from cutsheet.editor.preview import live


def get(server, path, **headers):
    connection = http.client.HTTPConnection(*server.server_address, timeout=60)
    try:
        connection.request("GET", path, headers={name.replace("_", "-"): value for name, value in headers.items()})
        response = connection.getresponse()
        return response.status, response.read()
    finally:
        connection.close()


def ask(server, path, **query):
    status, body = get(server, f"{path}?{urlencode(query)}")
    assert status == 200, body
    return json.loads(body)


def state_when(server, holds):
    """The first state of which `holds` is true. Only the watcher can bring on another."""
    while not holds(state := ask(server, "/state")):
        assert ask(server, "/wait", version=state["version"]), "the save went unnoticed"
    return state


def pictures(state, side="front"):
    return {piece["id"]: piece[side] for component in state["components"] for piece in component["pieces"]}


def picture(server, key, width=100):
    status, png = get(server, f"/picture/{key}/{width}.png")
    assert status == 200
    return Image.open(io.BytesIO(png)).convert("RGB")


def test_it_answers_only_on_loopback_and_under_its_own_name(server):
    port = server.server_port
    assert server.socket.getsockname()[0] == "127.0.0.1"
    assert get(server, "/", Host=f"localhost:{port}")[0] == 200
    for host in ("rebound.example", f"rebound.example:{port}", f"localhost.example:{port}", "127.0.0.1", ""):
        assert get(server, "/state", Host=host)[0] == 403
    assert get(server, "/state", Sec_Fetch_Site="cross-site")[0] == 403


def test_it_serves_nothing_but_what_it_made(server):
    ask(server, "/state")
    paths = [
        "/game.yaml",
        "/duel/game.yaml",
        "/../server.py",
        "/static/../server.py",
        "/%2e%2e/live.py",
        "/state?game=x",
    ]
    paths += [f"/picture/{'0' * 24}/100.png", "/download?file=../duel/game.yaml", "/download?file=manifest.json"]
    assert {path: get(server, path)[0] for path in paths} == dict.fromkeys(paths, 404)


@pytest.mark.parametrize(
    ("name", "old", "new", "side", "count"),
    [
        ("game.yaml", "hand: 5", "hand: 6", "front", 1),
        ("spells.csv", "Spell 27", "Hex", "front", 1),
        ("face.yaml", "#ffeecc", "#ccffee", "front", 30),
        ("art/back.svg", "#000080", "#008000", "back", 30),
    ],
)
def test_a_save_renews_just_the_pictures_that_it_changes(server, save, name, old, new, side, count):
    before = pictures(ask(server, "/state"), side)
    save(name, old, new)
    after = pictures(state_when(server, lambda state: pictures(state, side) != before), side)
    assert sum(before[name] != after[name] for name in before) == count


def test_an_edit_that_shows_only_in_the_bleed_is_drawn(server, save):
    before = pictures(ask(server, "/state"))["insight"]
    assert picture(server, before).getpixel((1, 1)) == (255, 238, 204)
    save("face.yaml", "in: bleed", "in: trim, inset: -0.5mm")
    after = pictures(state_when(server, lambda state: pictures(state)["insight"] != before))["insight"]
    assert picture(server, after).getpixel((1, 1)) == (255, 255, 255)


def test_components_on_screen_come_first(server, save):
    state = ask(server, "/state")
    save("game.yaml", "text: X", "text: Y")
    save("game.yaml", "hand: 5", "hand: 6")
    server.games[0].notice([])
    part = ask(server, "/state", first="markers")
    whole = ask(server, "/state")
    changed = [{name for name, key in pictures(s).items() if key != pictures(state)[name]} for s in (part, whole)]
    assert changed == [{"markers"}, {"markers", "insight"}]
    assert (part["partial"], whole["partial"]) == (True, False)


def test_a_game_that_starts_broken_recovers_when_the_missing_file_appears(server, game, save):
    save("game.yaml", "art/back.svg", "art/new/back.svg")
    state = ask(server, "/state")
    assert (state["components"], "art/new/back.svg" in state["problems"][0]["message"]) == ([], True)
    (game.parent / "art/new").mkdir()
    (game.parent / "art/back.svg").rename(game.parent / "art/new/back.svg")
    assert len(pictures(state_when(server, lambda state: not state["problems"]))) == 31


def test_a_fault_of_our_own_is_survived(server, save, monkeypatch, capsys):
    with monkeypatch.context() as patch:
        patch.setattr(live, "prepare", lambda *args, **options: 1 / 0)
        assert "ZeroDivisionError" in ask(server, "/state")["problems"][0]["message"]
    save("game.yaml", "hand: 5", "hand: 6")
    assert state_when(server, lambda state: not state["problems"])["components"]


def test_downloads_are_the_files_that_build_writes(server, game, save):
    built = cutsheet.build(game, paper="a4")
    cutsheet.mark_printed(game)
    ask(server, "/state")
    sheets = ask(server, "/sheets")
    assert sheets["downloads"] == ["duel-a4.pdf", "guide.pdf"]
    for name in sheets["downloads"]:
        assert get(server, f"/download?file={name}") == (200, (built.folder / name).read_bytes())
    pages = [page["picture"] for page in sheets["files"][0]["pages"]]
    assert len(pages) == len(page_texts(built.folder / "duel-a4.pdf"))

    save("game.yaml", "hand: 5", "hand: 6")
    state_when(server, lambda state: state["changes"]["verdict"].startswith("Print 1 piece"))
    renewed = [page["picture"] for page in ask(server, "/sheets")["files"][0]["pages"]]
    assert 0 < len(set(renewed) - set(pages)) <= 2
    reprint = " ".join(page_texts(get(server, "/download?file=duel-a4-changed.pdf")[1]))
    assert ("Draw 6" in reprint, "Spell 1" in reprint) == (True, False)


def test_printed_records_a_download_unless_there_is_a_later_build(server, game, save):
    cutsheet.build(game, paper="a4")
    save("game.yaml", "hand: 5", "hand: 6")
    assert "Draw 6" in " ".join(page_texts(get(server, "/download?file=duel-a4.pdf")[1]))
    assert "downloaded from the preview" in run("printed", game).stdout
    assert not cutsheet.diff(game)
    cutsheet.build(cutsheet.load(game, overrides={"rules.hand": 7}), paper="a4")
    cutsheet.mark_printed(game)
    assert cutsheet.diff(game).changed[0].causes == ("rules.hand: 7 -> 6",)


def test_a_port_that_is_taken(server, game):
    result = run("preview", game, "--no-open", "--port", server.server_port)
    assert (result.exit_code, "choose another with --port" in result.stderr) == (1, True)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
def test_the_command_opens_the_page_and_stops_cleanly(game):
    start = "import signal, webbrowser; signal.signal(signal.SIGINT, signal.default_int_handler)"
    code = f"{start}; webbrowser.open = lambda url: print(url, flush=True); from cutsheet.cli import main; main()"
    command = [sys.executable, "-c", code, "preview", str(game), "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            [(url, port)] = re.findall(r"(http://127.0.0.1:(\d+)/)", process.stdout.readline())
            assert process.stdout.readline().strip() == url
            connection = http.client.HTTPConnection("127.0.0.1", int(port))
            connection.request("GET", "/games")
            assert json.load(connection.getresponse()) == ["duel"]
            connection.close()
            process.send_signal(signal.SIGINT)
            assert (process.wait(30), process.stderr.read()) == (0, "")
        finally:
            process.kill()


def test_it_recovers_when_a_file_appears_in_a_new_folder_outside_the_games_own(server, game, save):
    (game.parents[1] / "components").mkdir()  # which makes the folder above the game its workspace
    save("game.yaml", "art/back.svg", "../pics/deep/a.svg")
    assert "a.svg" in ask(server, "/state")["problems"][0]["message"]
    version = ask(server, "/state")["version"]
    (game.parents[1] / "pics/deep").mkdir(parents=True)
    (game.parents[1] / "pics/deep/a.svg").write_bytes((game.parent / "art/back.svg").read_bytes())
    assert ask(server, "/wait", version=version)
    assert len(pictures(state_when(server, lambda state: not state["problems"]))) == 31


def test_a_download_is_refused_with_the_reason_while_the_game_has_a_mistake(server, game):
    ask(server, "/state")
    (game.parent / "art/back.svg").unlink()
    status, body = get(server, "/download?file=duel-a4.pdf")
    assert (status, b"the game has a mistake" in body) == (409, True)
