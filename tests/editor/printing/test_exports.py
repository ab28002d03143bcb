import io
import os
import re
import shutil
import zipfile
from pathlib import Path

from PIL import Image

import cutsheet
from cutsheet.core.files import user_folder
from cutsheet.editor.printing.jobs import Jobs

HAND = {"path": ["rules", "hand"], "value": "6"}


def target(client, name):
    return next(each for each in client.call("exports")["view"]["targets"] if each["name"] == name)


def unzipped(client, made):
    archive = zipfile.ZipFile(io.BytesIO(client.file("download", id=made["id"], name=made["whole"], isExport=True)))
    return {name: archive.read(name) for name in archive.namelist()}


def test_an_export_is_what_the_command_writes_and_outlasts_a_restart(editing, game):
    with editing(game) as client:
        client.call("export", target="svg")
    with editing(game) as client:
        client.call("preflight", target="svg")  # which does not take the files away
        shown = target(client, "svg")
        files = unzipped(client, made := shown["result"]["download"])
        client.file("download", expect=404, id=made["id"], name="../download.json", isExport=True)
    written = cutsheet.export(game, "svg")
    assert files == {path.relative_to(written.folder).as_posix(): path.read_bytes() for path in written.files}
    assert (made["whole"], shown["outOfDate"]) == ("duel-svg.zip", False)


def test_the_preflight_finds_what_check_finds(client, game):
    client.call("preflight", target="mpc")
    findings = target(client, "mpc")["result"]["findings"]
    assert {each["message"] for each in findings} == {each.message for each in cutsheet.check(game, to="mpc").problems}
    assert any("back" in each["message"] for each in findings)
    assert client.call("whole")["view"]["problems"] == [], "they are no problems of the game"


def test_a_mistake_for_the_vendor_is_a_finding_and_a_refusal_is_not(client, game):
    game.write_text(game.read_text().replace("kind: card", "kind: card\n    size: 190mm x 250mm"))
    assert client.call("export", target="mpc")["files"] == []
    assert "error" in {each["severity"] for each in target(client, "mpc")["result"]["findings"]}
    client.call("export", expect=422, target="tts", address="my site")
    client.call("export", expect=422, target="../elsewhere")
    game.write_text(game.read_text() + "oops: 1\n")
    client.call("preflight", expect=422, target="tts")
    assert (target(client, "tts")["result"], target(client, "mpc")["outOfDate"]) == (None, True)


def test_a_result_is_out_of_date_while_the_game_differs(client, game):
    client.call("preflight", target="mpc")
    client.edit("SetValue", **HAND)
    assert target(client, "mpc")["outOfDate"]
    client.edit("Undo")
    game.write_text(same := game.read_text() + "# a comment\n")
    assert not target(client, "mpc")["outOfDate"]
    for other in (same.replace("in: bleed", "in: trim, inset: -1mm"), same + "vendors: {mpc: {dpi: 600}}\n"):
        game.write_text(other)
        assert (target(client, "mpc")["outOfDate"], client.call("whole")["view"]["problems"]) == (True, [])


def test_a_change_during_an_export_marks_it(client, game, monkeypatch):
    monkeypatch.setattr(Jobs, "advance", lambda *_: game.write_text(game.read_text().replace("hand: 5", "hand: 6")))
    assert client.call("export", target="svg")["files"]
    assert target(client, "svg")["outOfDate"]


def test_a_saved_object_keeps_its_pictures_after_the_next_export_and_without_the_cache(client):
    first, again = (unzipped(client, client.call("export", target="tts"))["upload/duel.object.json"] for _ in range(2))
    hosted = unzipped(client, client.call("export", target="tts", address="https://example.com/duel/"))
    assert (first, b"https://example.com/duel/" in hosted["upload/duel.object.json"]) == (again, True)
    shutil.rmtree(user_folder("cache") / "downloads")
    pictures = re.findall('"file:///(.+?)"' if os.name == "nt" else '"file://(.+?)"', first.decode())
    assert pictures and all(Path(picture).read_bytes().startswith(b"\x89PNG") for picture in pictures)


def test_a_finding_has_its_side_layer_and_cell(client, game):
    Image.new("RGB", (40, 20), "red").save(game.with_name("tiny.png"))
    rows = game.with_name("spells.csv")
    rows.write_bytes(rows.read_bytes().replace(b"white;wide.svg", b"white;tiny.png"))
    client.call("preflight", target="mpc")
    finding = next(each for each in target(client, "mpc")["result"]["findings"] if "dpi" in each["message"])
    spot = client.call("locate", spot=finding["spots"][0], **{key: finding[key] for key in ("file", "line", "column")})
    found = [spot[key] for key in ("side", "row", "column", "layer")]
    assert found == ["front", client.row_ids()[1], "art", client.layer(2)["id"]]
