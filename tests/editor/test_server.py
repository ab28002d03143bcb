import base64
import io
import json
import os
import re
import shutil
import subprocess
import sys
import threading
import zipfile
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import pytest
from support import ROOT, page_texts, write_game

import cutsheet
from cutsheet.commands.scaffold.workspace import starters
from cutsheet.core.files import user_folder
from cutsheet.editor.server import KEY_HEADER
from cutsheet.game.locate import locate

HAND = {"path": ["rules", "hand"], "value": "6"}


@pytest.mark.parametrize("path", ["/edit", "/undo", "/new", "/print", "/printed", "/export", "/pull"])
def test_a_write_needs_the_key_the_origin_and_the_host(client, files, path):
    before, port = files(), client.server.server_port
    body = json.dumps({"edit": "set-value", **HAND, "place": {}, "seen": client.look()["seen"]})
    wrong = [{KEY_HEADER: None}, {KEY_HEADER: "guess"}, {"Origin": None}, {"Origin": "null"}]
    wrong += [{"Origin": f"http://127.0.0.1:{port}0"}, {"Host": "a.example", "Origin": "http://a.example"}]
    for change in wrong:
        headers = {name: value for name, value in (client.credentials | change).items() if value}
        assert client.send("POST", path, body, headers)[0] == 403
    assert (client.send("GET", path)[0], files()) == (404, before)
    assert client.server.key.encode() not in client.send("GET", "/")[1] + client.send("GET", "/schema")[1]


def test_malformed_requests_are_told_so(client):
    for body in (b"", b"[]", b'{"edit": 3}', b'{"edit": "place", "place": {}, "layer": "1", "box": [1, NaN, 1, 1]}'):
        assert client.send("POST", "/edit", body, client.credentials)[0] == 400
    assert client.send("POST", "/edit", b"", client.credentials | {"Content-Length": "99999999"})[0] == 413


def test_a_stale_page_overwrites_nothing(client, game):
    version = client.look()["version"]
    game.write_text(theirs := game.read_text().replace("hand: 5", "hand: 7"))
    assert "changed elsewhere" in client.refused("set-value", expect=409, **HAND)
    assert client.get("/news", version=version) != version
    client.seen = {"other": "0"}
    client.refused("set-value", expect=409, **HAND)
    assert (game.read_text(), client.look()["game"]["rules"][0]["value"]["text"]) == (theirs, "7")

    client.edit("set-value", **HAND)
    game.write_text(theirs := game.read_text() + "# more\n")
    client.post("/undo", expect=409)
    assert game.read_text() == theirs


def test_nothing_is_written_outside_the_workspace(editing, game, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside")
    (game.parents[2] / "art").symlink_to(outside)
    data = base64.b64encode(game.with_name("wide.svg").read_bytes()).decode()
    with editing(game) as client:
        assert "outside the workspace" in client.refused("upload", name="new.svg", data=data)
    assert list(outside.iterdir()) == []


def test_a_write_that_fails_leaves_every_file_as_it_was(client, files, monkeypatch):
    before, replace = files(), Path.replace

    def locked(draft, target):
        if target.name == "game.yaml":
            raise PermissionError(13, "Permission denied")
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", locked)
    assert "cannot write" in client.refused("add-component", starter="cards")
    assert files() == before


def test_a_built_in_template_is_copied_on_its_first_edit(editing, tmp_path, files):
    game = write_game(tmp_path / "components/g", "components: {cards: {kind: card, data: [{name: A, text: b}]}}")
    before, bundled = files(), (ROOT / "templates/builtin/title.yaml").read_bytes()
    with editing(game) as client:
        made = client.edit("set-key", layer="1.0.0", key="opacity", value="50%")["made"]
        assert sorted(made) == ["templates/builtin/title.yaml", "templates/playtest-card.yaml"]
        assert client.layer("1.0.0")["values"]["opacity"]["text"] == "50%"
        client.post("/undo")
    assert (files(), (ROOT / "templates/builtin/title.yaml").read_bytes()) == (before, bundled)


def test_a_bundled_game_is_copied_on_its_first_edit(editing, tmp_path, files):
    with editing(original := locate("perilous-planet")) as client:
        bundled = original.read_bytes()
        design = client.edit("set-value", path=["title"], value="Mild Planet")["design"]
        assert (design["title"], design["problems"], original.read_bytes()) == ("Mild Planet", [], bundled)
        assert cutsheet.load(tmp_path / "components/perilous-planet").title == "Mild Planet"
        assert client.post("/undo")["design"]["title"] != "Mild Planet"
    assert files() == {}


def test_every_starter_can_join_one_workspace(editing, files):
    with editing() as client:
        for starter in starters():
            before = files()
            name = client.post("/new", name=f"My {starter}", starter=starter)["game"]
            assert (client.get("/design", game=name)["problems"], before.items() <= files().items()) == ([], True)
        assert "already" in client.post("/new", expect=422, name=name, starter=starter)["problems"][0]["message"]


def test_printed_records_what_was_downloaded_even_after_an_edit_and_a_restart(editing, game):
    with editing(game) as client:
        made = client.post("/print", printing={"paper": "letter", "ink": "low"})
        assert made["files"] == ["duel-letter.pdf", "guide.pdf"]
        client.edit("set-value", **HAND)
    with editing(game) as client:
        client.post("/printed", name=client.get("/sheets")["prints"][0]["name"])
        assert client.get("/state")["changes"]["verdict"] == "Print 1 piece; throw away 1 old piece."
        reprint = client.post("/print", changed=True)
        text = " ".join(page_texts(client.get("/file", of=reprint["name"], name="duel-a4-changed.pdf")))
        assert ("Draw 6" in text, "Hex" in text) == (True, False)
        client.post("/undo")
        assert client.get("/state")["changes"] is None


def test_the_page_cannot_name_a_file_as_a_print_option(client):
    for printing in ({"slots": "wide.svg"}, {"out": "elsewhere"}, {"copies": "many"}):
        client.post("/print", expect=422, printing=printing)


def test_a_preflight_and_an_export(client):
    assert any("back" in problem["message"] for problem in client.post("/preflight", target="mpc")["problems"])
    made = client.post("/export", target="svg")
    archive = zipfile.ZipFile(io.BytesIO(client.get("/file", of=made["name"], name=made["zip"])))
    assert len([name for name in archive.namelist() if name.endswith(".svg")]) == 2
    assert client.send("GET", f"/file?of={made['name']}&name=../../delivery.json")[0] == 404


def test_a_saved_object_keeps_its_pictures_after_the_next_export_and_without_the_cache(client):
    made = client.post("/export", target="tts")
    archive = zipfile.ZipFile(io.BytesIO(client.get("/file", of=made["name"], name=made["zip"])))
    (saved,) = [archive.read(name).decode() for name in archive.namelist() if name.endswith(".json")]
    client.post("/export", target="tts", address="https://example.com/duel/")
    shutil.rmtree(user_folder("cache") / "downloads")
    pictures = re.findall('"file:///(.+?)"' if os.name == "nt" else '"file://(.+?)"', saved)
    assert pictures and all(Path(picture).read_bytes().startswith(b"\x89PNG") for picture in pictures)


def test_pull_asks_before_it_overwrites_and_can_be_undone(editing, tmp_path, tmp_path_factory, monkeypatch, files):
    online = tmp_path_factory.mktemp("online")
    (online / "a.csv").write_text("name,text\nNew,b\n")
    monkeypatch.setattr("urllib.request.getproxies", dict)
    with ThreadingHTTPServer(("127.0.0.1", 0), lambda *a: SimpleHTTPRequestHandler(*a, directory=online)) as host:
        threading.Thread(target=host.serve_forever, args=(0.01,), daemon=True).start()
        data = f"{{file: a.csv, url: 'http://127.0.0.1:{host.server_port}/a.csv'}}"
        game = write_game(tmp_path / "g", f"components: {{c: {{kind: card, data: {data}}}}}", {"a.csv": "name\nMine\n"})
        before = files()
        with editing(game, allow_hosts=["127.0.0.1"]) as client:
            assert (client.post("/pull")["question"]["topic"], files()) == ("overwrite", before)
            client.post("/pull", answers={"overwrite": "yes"})
            assert client.look()["table"]["rows"][0]["cells"] == ["New", "b"]
            client.post("/undo")
        host.shutdown()
    assert files() == before


def test_a_killed_editor_has_lost_nothing_that_it_called_saved(client, game):
    command = [sys.executable, "-m", "cutsheet", "edit", "--no-open", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            [(url, port, key)] = re.findall(r"(http://127.0.0.1:(\d+)/)\?key=(\S+)", process.stdout.readline())
            other = type(client)(SimpleNamespace(server_address=("127.0.0.1", int(port)), url=url, key=key))
            other.edit("set-value", **HAND)
        finally:
            process.kill()
    assert cutsheet.load(game).rules["hand"] == 6
    assert sorted(path.name for path in game.parent.iterdir()) == ["game.yaml", "spells.csv", "wide.svg"]


def test_a_control_suits_the_type_of_its_key_and_not_only_the_name(client):
    schema = json.loads(client.send("GET", "/schema")[1])
    box, text = (
        {field["name"]: field for field in of}
        for of in (schema["components"]["box"], schema["nodes"]["text"]["fields"])
    )
    assert (box["style"]["control"], box["style"]["options"]) == ("choice", ["tuck", "two-piece"])
    controls = [text[name]["control"] for name in ("style", "size", "font", "color", "rotate", "bold")]
    assert controls == ["style", "length", "font", "color", "number", "flag"]
