"""The Pull button, against a server of the test's own."""

import re
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
from browsers import watched_page
from editing import saved
from playwright.sync_api import expect
from support import write_game


@pytest.fixture
def online(tmp_path_factory, monkeypatch):
    """It answers only while `ready` is set."""
    sheet, ready = tmp_path_factory.mktemp("online") / "a.csv", threading.Event()
    sheet.write_text("name,text\nNew,b\n")
    ready.set()
    monkeypatch.setattr("urllib.request.getproxies", dict)

    def handler(*request):
        ready.wait(60)
        return SimpleHTTPRequestHandler(*request, directory=sheet.parent)

    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as host:
        threading.Thread(target=host.serve_forever, args=(0.01,), daemon=True).start()
        yield SimpleNamespace(sheet=sheet, ready=ready, url=f"http://127.0.0.1:{host.server_port}/a.csv")
        ready.set()
        host.shutdown()


@pytest.fixture
def game(tmp_path, online):
    text = f"rules: {{hand: 5}}\ncomponents: {{c: {{kind: card, data: {{file: a.csv, url: '{online.url}'}}}}}}"
    return write_game(tmp_path / "g", text, {})


def pull(client, **more):
    return client.call("pull", tab=client.tab, component="c", **more)


def test_it_asks_before_it_overwrites_and_can_be_undone(editing, game, files):
    game.with_name("a.csv").write_text("name\nMine\n")
    before = files()
    with editing(game, allow_hosts=["127.0.0.1"]) as client:
        prompt = pull(client, expect=409)["prompt"]
        assert (prompt["topic"], files()) == ("overwrite", before) and "`" not in prompt["text"]
        pull(client, answers={"overwrite": "yes"})
        assert client.look()["table"]["rows"][0]["cells"] == ["New", "b"]
        client.edit("Undo")
    assert files() == before


def test_new_updated_and_unchanged_files_are_told_apart(editing, game, online):
    with editing(game, allow_hosts=["127.0.0.1"]) as client:
        states = [pull(client)[0]["state"], pull(client)[0]["state"]]
        online.sheet.write_text("name,text\nNew,c\n")
        [updated] = pull(client)
        assert [*states, updated["state"]] == ["new", "unchanged", "updated"] and len(updated["lines"]) == 1
        online.sheet.write_text("Sorry\nTry later\n")
        assert "none of" in pull(client, expect=409)["prompt"]["text"]


def test_a_host_that_is_not_allowed_needs_a_restart(editing, game):
    with editing(game) as client:
        [problem] = pull(client, expect=422)["problems"]
    assert "stop the editor and start it again" in problem["remedy"] and not game.with_name("a.csv").exists()


def test_it_shows_its_time_while_edits_go_on(browser, editing, game, online):
    online.ready.clear()
    with editing(game, allow_hosts=["127.0.0.1"]) as client, watched_page(browser, client.server, 1300, 900) as page:
        page.goto(client.server.link)
        page.locator("#problems").get_by_role("button", name="Pull").click()
        expect(page.locator("#problems .pull")).to_contain_text(re.compile(r"Pulling… [1-9]\d* s"))
        client.edit("RenameRule", path=["hand"], name="held")
        online.ready.set()
        expect(page.locator("#toast")).to_have_text("g/a.csv is new.")
        expect(page.locator("#problems")).to_have_count(0)
        saved(page)
        assert "held" in game.read_text() and client.design()["undo"] == "the pull"
