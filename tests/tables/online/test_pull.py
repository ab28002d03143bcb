"""`cutsheet pull`, against a server that the test starts."""

import hashlib
import io
import json

import openpyxl
import pytest
import yaml
from support import page_texts, pieces_of, run, write_game

import cutsheet
from cutsheet import GameError
from cutsheet.commands.pull import pull
from cutsheet.commands.scaffold.from_link import start_from
from cutsheet.core.output import replace_files
from cutsheet.tables.online import fetch, update
from cutsheet.tables.online.update import LocalEditError

EXPORT = "/spreadsheets/d/KEY/export"
ROWS = b"name,cost,text\r\nOwl,1,Look ahead.\r\nFox,2,Steal one.\r\nElk,3,Charge.\r\n"
HERE = ["127.0.0.1"]


def xlsx(**sheets):
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(out)
    return out.getvalue()


@pytest.fixture
def game(tmp_path, server):
    def game(file="cards.csv", url=f"{server.url}/spreadsheets/d/KEY/edit?gid=7#gid=7", more=""):
        return write_game(tmp_path, f"components:\n  cards: {{kind: card, data: {{file: {file}, url: {url}}}}}\n{more}")

    server.replies[EXPORT] = ROWS
    return game


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_pulled_sheet_builds_with_no_network(game, server, tmp_path, looked_up):
    server.replies = {EXPORT: (307, {"Location": "/content"}, b""), "/content": ROWS}
    assert "run `cutsheet pull`" in run("check", game()).stderr
    assert not looked_up
    result = run("pull", game(), "--allow-host", "127.0.0.1")
    assert (result.exit_code, result.stdout.split("\n")[1]) == (0, "  added 3 rows")
    assert server.asked == [f"{EXPORT}?format=csv&gid=7", "/content"]
    looked_up.clear()
    assert run("build", game(), "--paper", "a4", "--out", tmp_path / "out").stderr == ""
    assert "Steal one." in page_texts(next(tmp_path.glob("out/*/*-a4.pdf")))[0]
    assert not looked_up


@pytest.mark.parametrize(
    ("rows", "lines"),
    [
        (ROWS.replace(b"Fox,2", b"Fox,4"), ["changed row 3, 'Fox': cost '2' -> '4'"]),
        (ROWS.replace(b"Fox", b"Vixen"), ["changed row 3, 'Vixen': name 'Fox' -> 'Vixen'"]),
        (ROWS.replace(b"Owl", b"Bat,9,Hang.\r\nOwl"), ["added row 2, 'Bat'"]),
        (ROWS.replace(b"Owl,1,Look ahead.\r\n", b""), ["removed 'Owl', which was row 2"]),
        (ROWS.replace(b"text", b"text,hp").replace(b"one.", b"one.,5"), ["added the column 'hp'"]),
        (
            ROWS.replace(b"text\r\n", b"text\r\n\r\n"),
            ["no row changed, only their order or what lies outside the table"],
        ),
        (ROWS.replace(b"\r", b""), []),
    ],
)
def test_it_says_which_rows_changed(game, server, rows, lines):
    pull(game(), allow_hosts=HERE)
    server.replies[EXPORT] = rows
    (pulled,) = pull(game(), allow_hosts=HERE)
    assert (list(pulled.lines), pulled.path.read_bytes()) == (lines, rows if lines else ROWS)


def test_a_workbook_that_two_components_share_is_fetched_once(game, server):
    link = f"{server.url}/spreadsheets/d/KEY/edit#gid=9"
    path = game("game.xlsx", more=f"  items: {{kind: card, data: {{file: game.xlsx, url: '{link}'}}}}")
    for ring in ("Ring", "Rope"):
        server.replies[EXPORT] = xlsx(Cards=[["name"], ["Owl"]], Items=[["id", "name"], ["a", ring]])
        (pulled,) = pull(path, allow_hosts=HERE)
    assert pulled.lines == ("Items: changed row 2, 'Rope': name 'Ring' -> 'Rope'",)
    assert server.asked == [f"{EXPORT}?format=xlsx"] * 2


def stall(handler):
    handler.server.done.wait(20)


def drip(handler):
    handler.answer(200, {"Content-Length": None}, ROWS)
    while not handler.server.done.wait(0.02):
        handler.wfile.write(b"x")


FAILURES = {
    "sign-in page": ((200, {}, b"\n<!DOCTYPE html><title>Sign in</title>"), "is a web page", "Anyone with the link"),
    "sign-in redirect": ((302, {"Location": "/ServiceLogin?x=1"}, b""), "asks for a sign-in", "Anyone with the link"),
    "401": ((401, {}, b""), "not shared", "Anyone with the link"),
    "404": ((404, {}, ROWS), "no sheet at this link", "check the link"),
    "429": ((429, {"Retry-After": 30}, b""), "too many requests", "wait 30 seconds"),
    "500": ((500, {}, ROWS), "answered 500", "try again later"),
    "empty": (b"", "the reply is empty", "has rows"),
    "header alone": (b"name,cost", "no rows but 'name, cost'", "the tab"),
    "json": ((200, {"Content-Type": "application/json"}, b'{\n"error": 1\n}'), "not a sheet", "check the link"),
    "no answer": (stall, "timed out", "--timeout"),
    "endless": (drip, "timed out", "--timeout"),
    "hung up": (lambda handler: None, "cut off", "try again"),
    "cut off": ((200, {"Content-Length": 900}, ROWS), "cut off", "try again"),
    "cut chunk": (
        (200, {"Content-Length": None, "Transfer-Encoding": "chunked"}, b"99\r\n" + ROWS),
        "cut off",
        "again",
    ),
    "half a workbook": (xlsx(A=[["name"], ["Owl"]])[:900], "not a whole sheet", "try again"),
    "another kind": (xlsx(A=[["name"], ["Owl"]]), "is a workbook", "ends in .xlsx"),
    "declared too large": ((200, {"Content-Length": 10**10}, b""), "larger than", "pictures"),
    "too large": ((200, {"Content-Length": None}, ROWS * 20_000), "larger than", "pictures"),
    "loop": ((302, {"Location": EXPORT}, b""), "redirected more than", "check the link"),
    "other host": ((302, {"Location": "https://other.invalid/"}, b""), "redirected to", "--allow-host other.invalid"),
    "other scheme": ((302, {"Location": "file:///cards.csv"}, b""), "not a link to the web", "copy the link"),
}


@pytest.mark.parametrize("case", FAILURES)
def test_a_failure_leaves_the_saved_file_whole(game, server, tmp_path, monkeypatch, looked_up, case):
    monkeypatch.setattr(fetch, "MAX_BYTES", 1_000_000)
    pull(game(), allow_hosts=HERE)
    before = files_in(tmp_path)
    server.replies[EXPORT], cause, remedy = FAILURES[case]
    result = run("pull", game(), "--allow-host", "127.0.0.1", "--force", "--timeout", 0.3 if "time" in cause else 60)
    message, _, fix = result.stderr.partition("fix:")
    assert (result.exit_code, "game.yaml:2:" in message, cause in message, remedy in fix) == (1, True, True, True)
    assert files_in(tmp_path) == before
    assert set(looked_up) == set(HERE)


def test_a_host_that_is_not_allowed_is_not_asked(game, server, looked_up):
    result = run("pull", game())
    assert (result.exit_code, looked_up, server.asked) == (1, [], [])
    assert "--allow-host 127.0.0.1" in result.stderr


def test_every_failure_is_listed_and_nothing_is_written(game, server, tmp_path):
    server.replies["/busy"] = (429, {}, b"")
    more = "".join(
        f"  {n}: {{kind: card, data: {{file: {n}.csv, url: '{server.url}/{n}'}}}}\n" for n in ("lost", "busy")
    )
    with pytest.raises(GameError, match=r"(?s)game.yaml:3.*404.*game.yaml:4.*429"):
        pull(game(more=more), allow_hosts=HERE)
    assert [path.name for path in files_in(tmp_path)] == ["game.yaml"]
    assert [pulled.path.name for pulled in pull(tmp_path, only=["cards"], allow_hosts=HERE)] == ["cards.csv"]


def test_a_local_edit_is_overwritten_only_when_asked(game, server, tmp_path):
    pull(game(), allow_hosts=HERE)
    (saved := tmp_path / "cards.csv").write_bytes(edited := ROWS.replace(b"Owl,1", b"Owl,5"))
    with pytest.raises(LocalEditError, match=r"(?s)edited since it was pulled.*cost '5' -> '1'.*--force"):
        pull(game(), allow_hosts=HERE)
    assert saved.read_bytes() == edited
    assert run("pull", game(), "--allow-host", "127.0.0.1", "--force").exit_code == 0
    assert saved.read_bytes() == ROWS


@pytest.mark.parametrize("steps", [(1,), (2,), (2, 1)])
def test_a_pull_that_was_stopped_between_its_files_is_no_local_edit(game, server, tmp_path, monkeypatch, steps):
    pull(game(), allow_hosts=HERE)
    for run_number, allowed in enumerate(steps):

        def stopping(files, left=iter(range(allowed))):  # noqa: B008 - one count for all calls of a pull
            for path, content in files.items():
                next(left)
                replace_files({path: content})

        server.replies[EXPORT] = ROWS + b"Bat,%d,Hang." % run_number
        with monkeypatch.context() as patch, pytest.raises(StopIteration):
            patch.setattr(update, "replace_files", stopping)
            pull(game(), allow_hosts=HERE)
    server.replies[EXPORT] = latest = ROWS + b"Eel,1,Slip."
    pull(game(), allow_hosts=HERE)
    assert (tmp_path / "cards.csv").read_bytes() == latest


def test_a_file_that_is_locked_keeps_every_file_as_it_was(game, server, tmp_path, monkeypatch):
    two = game(more=f"  more: {{kind: card, data: {{file: more.csv, url: {server.url}/spreadsheets/d/KEY/edit}}}}")
    pull(two, allow_hosts=HERE)
    before, replace = files_in(tmp_path), type(tmp_path).replace

    def locked(source, target):
        if target.name == "more.csv":
            raise PermissionError(13, "Permission denied", str(target))
        return replace(source, target)

    monkeypatch.setattr(type(tmp_path), "replace", locked)
    server.replies[EXPORT] = ROWS + b"Eel,1,Slip."
    with pytest.raises(GameError, match=r"more\.csv: it is open in another program"):
        pull(two, allow_hosts=HERE)
    assert files_in(tmp_path) == before


def test_a_file_that_was_never_pulled_counts_as_edited_until_it_matches(game, server, tmp_path):
    (saved := tmp_path / "cards.csv").write_bytes(b"name\nMine\n")
    with pytest.raises(LocalEditError, match="was not written by `pull`"):
        pull(game(), allow_hosts=HERE)
    saved.write_bytes(ROWS)
    assert not pull(game(), allow_hosts=HERE)[0].changed
    saved.write_bytes(ROWS.replace(b"\r", b""))  # as git may check it out
    server.replies[EXPORT] = ROWS + b"Bat,1,Hang."
    assert pull(cutsheet.load(game()), allow_hosts=HERE)[0].lines == ("added row 5, 'Bat'",)


@pytest.mark.parametrize(
    ("file", "message"), [("../out.csv", "outside"), ("game.yaml", "cannot be saved as"), (".git/a.csv", "hidden")]
)
def test_only_a_spreadsheet_in_the_workspace_is_written(game, server, file, message):
    with pytest.raises(GameError, match=message):
        pull(game(file), allow_hosts=HERE, force=True)
    assert not server.asked


def test_a_game_with_no_link_says_how_to_add_one(tmp_path):
    result = run("pull", write_game(tmp_path, "components: {cards: {kind: card, data: [{name: Owl}]}}"))
    assert (result.exit_code, "url: LINK" in result.stderr) == (1, True)


def test_a_game_starts_from_a_link_and_can_be_pulled_again(server, tmp_path):
    server.replies[EXPORT] = xlsx(
        Notes=[["Ask Sam"]], Beasts=[["name"], ["Owl"]], Words=[["front", "back"], ["a", "b"]]
    )
    start = start_from(f"{server.url}/spreadsheets/d/KEY/edit", HERE)
    game = write_game(tmp_path, yaml.safe_dump({"components": start.components}), start.files)
    assert (list((loaded := cutsheet.load(game)).components), loaded.warnings) == (["beasts", "words"], ())
    server.replies[EXPORT] = xlsx(Beasts=[["name"], ["Owl"]], Words=[["front", "back"], ["a", "b"]])
    assert pull(game, allow_hosts=HERE)[0].lines == ("removed the sheet 'Notes'",)


def test_a_stored_ledger_still_vouches_for_its_file(game, tmp_path):
    (tmp_path / "cards.csv").write_bytes(old := b"name\nOwl\n")
    ledger = {"format": 1, "files": {"cards.csv": hashlib.sha256(old).hexdigest()}}
    (tmp_path / ".cutsheet-pulled.json").write_text(json.dumps(ledger))
    assert cutsheet.pull(game(), allow_hosts=HERE)[0].path.read_bytes() == ROWS


@pytest.mark.parametrize("reply", [b"Sign in required.\nPlease log in.\n", b"name,cost,text\n#REF!,,\n"])
def test_a_message_in_place_of_the_rows_leaves_the_saved_file(game, server, tmp_path, reply):
    pull(game(), allow_hosts=HERE)
    server.replies[EXPORT] = reply
    with pytest.raises(GameError, match="the reply has no"):
        pull(game(), allow_hosts=HERE)
    assert next(tmp_path.rglob("cards.csv")).read_bytes() == ROWS


LONG = "Creatures of the deep and of the shore"


def pulled_decks(tmp_path, server, asked, tabs):
    """A game with a component for each name that is asked for. Each tab has one row, whose id is the tab's number."""
    link = f"{server.url}/spreadsheets/d/KEY/edit"
    data = (f"{{file: game.xlsx, url: '{link}', sheet: '{name}'}}" for name in asked)
    decks = "".join(f"  deck{number}: {{kind: card, data: {keys}}}\n" for number, keys in enumerate(data))
    server.replies[EXPORT] = xlsx(**{tab: [["id", "name"], [f"tab{n}", "Owl"]] for n, tab in enumerate(tabs)})
    pull(path := write_game(tmp_path, f"components:\n{decks}"), allow_hosts=HERE)
    return path


@pytest.mark.parametrize(
    ("asked", "tab", "other"),
    [
        (LONG, LONG[:31], "Creatures"),
        ("Spells/Traps", "SpellsTraps", "SpellsTraps 2"),
        ("Who? [v2]: spells/traps of the first age", "Who v2 spellstraps of the first", "Who"),
        ("Who? [v2]: spells/traps of the first age", "Who_ _v2__ spells_traps of the ", "Who"),
        ("🐙🐙 Creatures of the deep and of", "🐙🐙 Creatures of the deep and ", "Notes"),
        ("Creatures of the deep, volume 2 of 3", "Creatures of the deep, volume 2", "Creatures of the deep, volume 1"),
    ],
)
def test_a_tab_is_found_by_the_name_that_it_has_online(tmp_path, server, asked, tab, other):
    assert [piece.id for piece in pieces_of(pulled_decks(tmp_path, server, [asked], [other, tab]))] == ["tab1"]


@pytest.mark.parametrize(
    ("asked", "tabs", "words"),
    [
        ([LONG], [LONG[:31], LONG[:30] + "1"], "could be the sheet"),
        ([LONG], [LONG[:27] + " (1)", LONG[:31]], "could be the sheet"),
        (["A/B"], ["A-B", "A B"], "could be the sheet"),
        ([LONG, LONG.replace("shore", "sky")], [LONG[:31], "Sheet2"], "are both"),
        ([LONG], ["Creatures of the deep", "Notes"], "has no sheet called"),
    ],
)
def test_a_name_that_may_mean_another_tab_stops_the_build(tmp_path, server, asked, tabs, words):
    result = run("check", pulled_decks(tmp_path, server, asked, tabs))
    assert result.exit_code == 1 and words in result.output
