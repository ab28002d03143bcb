"""Who can reach the server, and what it will write."""

import json
import re
import signal
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from editing import Client
from support import run

import cutsheet
from cutsheet.editor.calls import CALLS
from cutsheet.editor.guards import KEY_HEADER
from cutsheet.game.locate import locate

HAND = {"path": ["rules", "hand"], "value": "6"}
EDIT = {"number": 1, "place": {}, "edit": {"edit": "SetValue", **HAND}, "look": {"tab": "a", "place": {}}}


def test_a_write_needs_the_key_the_origin_and_the_host(client, files):
    before, port = files(), client.server.port
    wrong = [{KEY_HEADER: None}, {KEY_HEADER: "guess"}, {"Origin": None}, {"Origin": "null"}]
    wrong += [{"Origin": f"http://127.0.0.1:{port}0"}, {"Host": "a.example", "Origin": "http://a.example"}]
    writing = [name for name, call in CALLS.items() if call.access != "reads"]
    assert {"edit", "answer", "new_game", "pull", "printed"} <= set(writing)
    for name in writing:
        for change in wrong:
            headers = {name: value for name, value in (client.credentials | change).items() if value}
            assert client.send("POST", f"/api/{name}", json.dumps(EDIT), headers)[0] == 403
        assert client.send("GET", f"/api/{name}")[0] == 405
    assert files() == before
    assert client.server.games.key not in f"{client.send('GET', '/')}{client.call('start')}"


def test_the_preview_takes_no_edit(editing, game, files):
    with editing(game, editing=False) as client:
        before, origin = files(), {"Origin": client.credentials["Origin"]}
        assert client.send("POST", "/api/edit", json.dumps(EDIT), origin)[0] == 403
        assert (client.server.link, files()) == (client.server.url, before)


def test_it_answers_only_under_its_own_name_and_to_its_own_pages(client):
    port = client.server.port
    for host, status in {f"localhost:{port}": 200, f"a.example:{port}": 403, "127.0.0.1": 403}.items():
        assert client.send("GET", "/", headers={"Host": host})[0] == status
    assert client.send("GET", "/static/main.js", headers={"Sec-Fetch-Site": "cross-site"})[0] == 403
    assert client.send("GET", "/", headers={"Sec-Fetch-Site": "cross-site"})[0] == 200
    assert client.send("POST", "/api/start", "{}", {"Origin": "http://a.example"})[0] == 403


def test_it_serves_no_file_but_its_own(client, game):
    for path in ("/game.yaml", "/static/../server.py", "/static/%2e%2e/server.py", f"/static/{game}", f"/{game}"):
        assert client.send("GET", path)[0] == 404
    client.file("picture", 404, key="0" * 24, width=100)
    client.file("picture", 400, key="0" * 24, width=100_000)


def test_malformed_requests_are_told_so(client):
    texts = [json.dumps(EDIT | {"edit": EDIT["edit"] | {"value": text}}).encode() for text in ("\0", "\ud800")]
    for body in (b"", b"[]", b"[" * 100_000, b'{"edit": 3}', b'{"\xff": 1}', *texts):
        assert client.send("POST", "/api/edit", body, client.credentials)[0] == 400
    assert client.send("POST", "/api/edit", b"", client.credentials | {"Content-Length": "99999999"})[0] == 413
    client.edit("SetValue", path=["rules", "path"], new=True, value="\\u0000")


def test_nothing_is_written_outside_the_workspace(client, game, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside") / "game.yaml"
    client.look()
    outside.write_bytes(before := game.read_bytes())
    game.unlink()
    game.symlink_to(outside)
    assert "outside the workspace" in client.refused("SetValue", **HAND)
    assert outside.read_bytes() == before


def test_a_write_that_fails_leaves_every_file_as_it_was(client, files, monkeypatch):
    before, replace = files(), Path.replace

    def locked(draft, target):
        if target.name == "game.yaml":
            raise PermissionError(13, "Permission denied")
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", locked)
    assert "cannot write" in client.refused("AddComponent", expect=503, starter="cards")
    assert files() == before


def test_a_bundled_game_is_copied_on_its_first_edit(editing, tmp_path, files):
    with editing(original := locate("perilous-planet")) as client:
        bundled, layer = original.read_bytes(), client.layer(0)["id"]
        design = client.edit("SetValue", path=["title"], value="Mild Planet")["design"]["view"]
        assert (design["shown"]["title"], design["problems"], original.read_bytes()) == ("Mild Planet", [], bundled)
        assert (cutsheet.load(tmp_path / "components/perilous-planet").title, client.layer(0)["id"]) == (
            "Mild Planet",
            layer,
        )
        client.edit("Undo")
        assert client.look()["title"] != "Mild Planet"
    assert files() == {}


def test_a_port_that_is_taken(client, game):
    refused = run("preview", str(game), "--no-open", "--port", str(client.server.port))
    assert refused.exit_code == 1 and "choose another with --port" in refused.output


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGINT])
def test_an_editor_that_is_stopped_has_lost_nothing_that_it_called_saved(editing, game, ending):
    start = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler); from cutsheet.cli import main"
    command = [sys.executable, "-c", f"{start}; main()", "edit", "--no-open", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            [(url, port, key)] = re.findall(r"(http://127.0.0.1:(\d+)/)\?key=(\S+)", process.stdout.readline())
            Client(SimpleNamespace(port=int(port), url=url, games=SimpleNamespace(key=key))).edit("SetValue", **HAND)
        finally:
            process.send_signal(ending)
        assert (process.communicate()[1], process.returncode) == ("", 0 if ending == signal.SIGINT else -ending)
    assert cutsheet.load(game).rules["hand"] == 6
    assert sorted(path.name for path in game.parent.iterdir()) == ["game.yaml", "spells.csv", "wide.svg"]
