import io
import json
import shutil
import threading
import zipfile

import pytest
from support import page_texts, run, write_game

import cutsheet
from cutsheet.core.files import user_folder
from cutsheet.editor.printing.jobs import Jobs
from cutsheet.game.locate import locate
from cutsheet.layout import face_cache

HAND = {"path": ["rules", "hand"], "value": "6"}
BOOK = "  rulebook: {kind: rulebook, source: rules.md}\n"


def sheets(client, pages=True, **choices):
    return client.call("sheets", choices=choices, pages=pages)["view"]


def make(client, **choices):
    return client.call("make_sheets", choices=choices)


def unzipped(client, made):
    archive = zipfile.ZipFile(io.BytesIO(client.file("download", id=made["id"], name=made["whole"])))
    return {name: archive.read(name) for name in archive.namelist()}


def states(client):
    """The oldest first."""
    return [each["standing"] + "*" * each["outOfDate"] for each in reversed(sheets(client)["prints"])]


def record(client, made, **more):
    return client.call("printed", id=made["id"], tab=client.tab, **more)


def recorded_prints(game):
    return json.loads(game.with_name("printed.json").read_text())["prints"]


def test_a_download_is_what_build_writes_with_its_cut_files(client, game):
    made = make(client, options={"paper": "letter", "registration": "yes", "bleed": "1,5", "copies": "2"})
    built = cutsheet.build(game, paper="letter", registration=True, bleed="1.5mm", copies=2)
    written = {path.relative_to(built.folder).as_posix(): path.read_bytes() for path in built.files}
    del written["manifest.json"]
    assert (made["whole"], unzipped(client, made)) == ("duel-letter.zip", written)
    assert any(name.endswith(".dxf") for name in written)
    assert {name: client.file("download", id=made["id"], name=name) for name in made["files"]} == written


def test_a_reprint_after_a_restart_is_made_as_the_recorded_print_was(editing, game):
    with editing(game, printing={}) as client:
        first = make(client, options={"paper": "letter", "layout": "fold", "ink": "low", "offset": "1,-2"})
        client.edit("SetValue", **HAND)
    with editing(game, printing={}) as client:
        record(client, first)
        assert recorded_prints(game) == [{"paper": "letter", "layout": "fold", "ink": "low", "offset": [1, -2]}]
        choices = {"changed": True, "options": {"paper": "a3", "ink": "full", "marks": "lines"}}
        (shown,) = sheets(client, **choices)["printouts"]
        assert shown["before"] == {"paper": "Letter", "layout": "Fold", "ink": "Low", "offset": "1mm,-2mm"}
        files = unzipped(client, make(client, **choices))
    assert list(files) == ["duel-letter-changed.pdf", "guide-changed.pdf"]
    built = cutsheet.build(game, changed=True, marks="lines")
    assert files["duel-letter-changed.pdf"] == (built.folder / "duel-letter-changed.pdf").read_bytes()
    text = " ".join(page_texts(files["duel-letter-changed.pdf"]))
    assert ("Draw 6" in text, "Hex" in text) == (True, False)
    assert "throw away" in " ".join(page_texts(files["guide-changed.pdf"])).lower()


def test_settings_are_remembered_for_each_game_and_a_flag_hides_one(editing, game, tmp_path):
    def remembered(client):
        return client.call("print_form")["choices"]["printing"]["options"]

    chosen = {"paper": "letter", "ink": "low"}
    with editing(game, printing={}) as client:
        client.call("remember", printing={"options": chosen}, export={})
    with editing(game, printing={"paper": "a3"}) as client:
        assert remembered(client) == {"ink": "low"}
        assert sheets(client, options=remembered(client))["printouts"][0]["how"] == ["A3", "Duplex", "Low ink"]
        client.call("remember", printing={"options": {"ink": "low", "pack": "tight"}}, export={})
    with editing(game, printing={}) as client:
        assert remembered(client) == chosen | {"pack": "tight"}
    with editing(shutil.copytree(game.parent, tmp_path / "components/other") / "game.yaml") as client:
        assert remembered(client) == {}


def test_states_come_from_the_files(editing, game):
    with editing(game) as client:
        first, letter = make(client), make(client, options={"paper": "letter"})
        record(client, first)
        assert states(client) == ["recorded", "open"]
        client.edit("SetValue", **HAND)
        reprint = make(client, changed=True)
        record(client, reprint)
        assert states(client) == ["superseded*", "superseded*", "recorded"]
        client.edit("Undo")
        assert states(client) == ["recorded*", "open*", "open"]
        client.edit("Redo")
    with editing(game) as client:
        assert states(client) == ["superseded*", "superseded*", "recorded"]
        before = game.with_name("printed.json").read_bytes()
        prompt = record(client, letter, expect=409)["prompt"]
        assert ("Download 2 is older" in prompt["text"], game.with_name("printed.json").read_bytes()) == (True, before)
        record(client, letter, answers={prompt["topic"]: "yes"})
        assert (states(client), recorded_prints(game)[0]["paper"]) == (["superseded*", "recorded*", "open"], "letter")
        client.edit("Undo")
        assert game.with_name("printed.json").read_bytes() == before


def test_of_two_like_downloads_the_one_that_was_marked_is_recorded(client):
    first, _ = make(client), make(client)
    record(client, first)
    make(client)
    assert states(client) == ["recorded", "open", "open"]
    client.edit("Undo")
    assert states(client) == ["open", "open", "open"]


def test_a_record_from_the_command_line_counts(client, game):
    make(client)
    assert "downloaded from the preview or the editor" in run("printed", game).stdout
    assert states(client) == ["recorded"]
    cutsheet.build(game, paper="letter")
    cutsheet.mark_printed(game)
    make(client, options={"ink": "low"})
    assert states(client) == ["superseded", "open"]


def test_old_downloads_go_but_the_recorded_one_stays(client, monkeypatch):
    monkeypatch.setattr("cutsheet.editor.printing.prints._KEPT", 2)
    record(client, make(client))
    made = [make(client, options={"paper": paper}) for paper in ("a3", "letter", "legal")]
    listed = [(each["download"]["number"], each["how"][0]) for each in sheets(client)["prints"]]
    assert listed == [(4, "Legal"), (3, "Letter"), (1, "A4")]
    shutil.rmtree(user_folder("cache") / "downloads")
    assert "no longer kept" in record(client, made[-1], expect=422)["problems"][0]["message"]


def test_a_bundled_game_that_was_copied_since_its_download_is_recorded(editing, tmp_path):
    with editing(locate("perilous-planet")) as client:
        made = make(client)
        client.edit("SetValue", path=["rules", "weeks"], value="10")
        record(client, made)
        assert states(client) == ["recorded*"]
    changes = cutsheet.diff(tmp_path / "components/perilous-planet")
    assert [(change.name, change.causes) for change in changes.listed] == [
        ("timeline/timeline", ("rules.weeks: 8 -> 10",))
    ]


@pytest.mark.parametrize(
    ("options", "field", "words"),
    [
        ({"offset": "-2"}, "offset", "the offset cannot be '-2'"),
        ({"copies": "many"}, "copies", "number of copies"),
        ({"slots": "wide.svg"}, "slots", "from the list"),
        ({"out": "elsewhere"}, "out", "no print option"),
        ({"marks": "lines", "mark_gap": "1", "ink": "low"}, "mark_gap", "“Marks: Lines”"),
        ({"registration": "yes", "layout": "fold"}, "layout", "another “Layout”"),
        ({"margin": "80"}, "margin", "“Margin: "),
    ],
)
def test_a_wrong_value_marks_its_field_and_the_sheets_stay(client, options, field, words):
    good, view = sheets(client), sheets(client, options=options)
    assert (list(view["wrong"]), view["printouts"]) == ([field], good["printouts"])
    assert words in " ".join(view["wrong"][field].values())
    assert client.file("picture", key=view["printouts"][0]["files"][0]["pages"][0]["picture"], width=50)
    refusal = client.call("make_sheets", expect=422, choices={"options": options})
    assert view["blocked"] and "--" not in json.dumps([view, refusal])


def test_a_piece_that_fits_no_sheet_is_told_without_the_pages(client, game):
    assert sheets(client, pages=False)["problems"] == []
    game.write_text(game.read_text().replace("kind: card", "kind: card\n    size: 250mm x 350mm"))
    (problem,) = sheets(client, pages=False)["problems"]
    assert ("does not fit on A4" in problem["message"], "“Paper: " in problem["remedy"]) == (True, True)
    assert (sheets(client)["problems"], sheets(client)["wrong"]) == ([problem], {})
    assert sheets(client, pages=False, options={"paper": "a3"})["problems"] == []


def test_a_change_of_the_rulebook_alone_is_said_so(client, game):
    game.with_name("rules.md").write_text("Draw.")
    game.write_text(game.read_text() + BOOK)
    record(client, make(client))
    assert "nothing to print" in json.dumps(client.call("make_sheets", expect=422, choices={"changed": True}))
    game.with_name("rules.md").write_text("Draw twice.")
    made = make(client, changed=True)
    assert "Draw twice" in " ".join(page_texts(unzipped(client, made)["rulebook.pdf"]))
    assert sheets(client)["prints"][0]["holds"] == "only the rulebook"
    record(client, made)
    assert (bool(cutsheet.diff(game)), states(client)) == (False, ["superseded*", "recorded"])


def test_a_job_lets_edits_through_tells_its_progress_and_is_not_started_twice(client, monkeypatch):
    advance, seen = Jobs.advance, []

    def meanwhile():
        seen.append(client.call("make_sheets", expect=422, choices={})["problems"][0]["message"])
        seen.append(client.call("job")["label"])
        client.edit("SetValue", **HAND)

    def slowly(jobs, done, total):
        if not seen:
            (other := threading.Thread(target=meanwhile)).start()
            while other.is_alive():
                advance(jobs, done, total)
                other.join(0.01)

    monkeypatch.setattr(Jobs, "advance", slowly)
    made = make(client)
    assert (seen, client.call("job")) == (["another download is still being made", "Making the sheets"], None)
    assert ("Draw 5" in " ".join(page_texts(unzipped(client, made)["duel-a4.pdf"])), states(client)) == (
        True,
        ["open*"],
    )


def test_jobs_lay_out_nothing_again_and_only_changes_are_sent(client, monkeypatch):
    first = client.call("sheets", choices={})
    with monkeypatch.context() as patch:
        for module in (face_cache.__name__, "cutsheet.game.layout"):
            patch.setattr(f"{module}.lay_out_face", None)
        record(client, make(client))
        assert client.call("export", target="svg")["files"]
    later = client.call("sheets", choices={}, have=first["token"])
    assert {patch["path"][0] for patch in later["patches"]} == {"hasRecord", "recalls", "prints"}


def test_a_reprint_has_only_the_part_of_a_board_that_changed(editing, tmp_path):
    game = """
    rules: {hand: 5}
    components:
      map: {kind: board, size: 420mm x 340mm, front: [{text: "Hand ${rules.hand}", x: 30mm, y: 30mm}]}
    """
    with editing(write_game(tmp_path / "components/marsh", game), printing={}) as client:
        client.edit("SetValue", path=["components", "map", "seams"], value="{x: 205mm, y: 50%}")
        record(client, make(client, options={"paper": "a4"}))
        client.edit("SetValue", **HAND)
        [printout] = sheets(client, changed=True)["printouts"]
        assert printout["notes"] == ["Of map, replace only part A1: the guide shows how."]
        made = make(client, changed=True)
        [sheet] = page_texts(unzipped(client, made)["marsh-a4-changed.pdf"])
        assert "Hand 6" in sheet
        record(client, made)
        assert sheets(client, changed=True)["printouts"][0]["holds"] == "nothing to print"


def test_a_language_reaches_the_sheets_the_warnings_and_the_record(editing, tmp_path):
    game = tmp_path / "words" / "game.yaml"
    game.parent.mkdir()
    front = "[{text: Wood, text_fr: Bois, at: top}, {text: Stone, at: bottom}]"
    game.write_text(f"title: T\ntitle_fr: T\ncomponents:\n  cards: {{kind: card, title_fr: C, front: {front}}}\n")
    french = {"language": "fr", "paper": "a4"}
    with editing(game, printing={}) as client:
        assert (sheets(client)["languages"], sheets(client)["problems"]) == (["en", "fr"], [])
        assert any("Stone" in each["message"] for each in sheets(client, options=french)["problems"])
        assert list(sheets(client, options={"language": "de"})["wrong"]) == ["language"]
        made = make(client, options=french)
        assert any("Bois" in page_texts(content)[0] for content in unzipped(client, made).values())
        record(client, made)
        assert states(client) == ["recorded"]
        changes = sheets(client, changed=True, options={"language": "en"})
        assert (changes["languages"], changes["printouts"][0]["names"]) == (["fr", "en"], [])
        assert sheets(client, changed=True, reprint={"language": "en"})["printouts"][0]["names"]
        assert cutsheet.build(game, changed=True, out=tmp_path / "out").pieces == 0
    game.write_text(game.read_text().replace("Bois", "Bûche"), encoding="utf-8")
    with editing(game, printing={}) as client:
        assert states(client) == ["recorded*"]
