"""`cutsheet new NAME --from LINK`."""

import io
import shlex
from pathlib import Path

import openpyxl
import pytest
from support import page_texts, run


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_game_from_a_link_builds_and_can_be_pulled_again(server, monkeypatch):
    server.replies["/cards.csv"] = b"name,text\nSpark,Deal 1.\nWard,Block 2.\n"
    assert run("new", "duel", "--from", f"{server.url}/cards.csv", "--allow-host", "127.0.0.1").exit_code == 0
    monkeypatch.chdir("duel")
    server.replies["/cards.csv"] = b"name,text\nSpark,Deal 3.\nWard,Block 2.\n"
    assert run("pull", "--allow-host", "127.0.0.1").exit_code == 0
    built = run("build", "--paper", "a4")
    assert (built.exit_code, built.stderr) == (0, "")
    assert "Deal 3." in page_texts(Path("build/duel/duel-a4.pdf"))[0]


def test_a_sheet_in_doubt_is_asked_about(server, tmp_path):
    book = openpyxl.Workbook()
    for sheet, name in ((book.active, "Owl"), (book.create_sheet("Ideas"), "Elk")):
        sheet.append(["name", "text"])
        sheet.append([name, "Look."])
    book.save(file := io.BytesIO())
    server.replies["/cards.xlsx"] = file.getvalue()
    asked = run("new", "duel", "--from", f"{server.url}/cards.xlsx", "--allow-host", "127.0.0.1")
    assert asked.exit_code == 1 and "'Ideas'" in asked.stderr and list(tmp_path.iterdir()) == []
    commands = [shlex.split(line)[1:] for line in asked.stderr.splitlines() if "--set" in line]
    assert run(*commands[1]).exit_code == 0
    assert "2 pieces" in run("check", "duel/components/duel").output


def test_a_failed_fetch_makes_no_folder(server, tmp_path):
    assert run("new", "duel", "--from", f"{server.url}/gone.csv", "--allow-host", "127.0.0.1").exit_code == 1
    assert list(tmp_path.iterdir()) == []


def test_nothing_is_fetched_for_a_name_that_is_taken_or_a_host_that_is_not_allowed(server):
    assert "--allow-host" in run("new", "duel", "--from", f"{server.url}/cards.csv").stderr
    Path("duel").write_text("")
    assert "exists already" in run("new", "duel", "--from", f"{server.url}/a.csv", "--allow-host", "127.0.0.1").stderr
    assert server.asked == []
