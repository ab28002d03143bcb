"""An expansion that names its base game's `game.yaml`. The editor leaves that game as it is."""

import pytest
from editing import serving
from support import write_game

import cutsheet
from cutsheet.changes.hashing import piece_hash
from cutsheet.commands.prepare import prepare

BASE = """\
title: Base
theme: palette.yaml
rules: {hand: 5}
colors: {ink: "#112233"}
styles: {heading: {size: 12pt, color: ink}}
keywords: {Guard: {style: bold, reminder: Blocks.}}
components:
  cards: {kind: card, front: face}
"""
BESIDE = {
    "palette.yaml": "colors: {sea: blue}\n",
    "face.yaml": "- {text: 'Guard ${rules.hand}', style: heading, in: safe}\n- {image: dot.svg, y: 5cm, height: 9mm}\n",
    "dot.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><path d="M0 0H2V2Z"/></svg>',
}
MORE = """\
theme: ../base/game.yaml
rules: ../base/game.yaml
components:
  cards: {kind: card, front: ../base/face}
"""


@pytest.fixture(params=["components", "anywhere"])
def more(tmp_path, request):
    base = write_game(tmp_path / request.param / "base", BASE, BESIDE).parent
    before = {path: path.read_bytes() for path in base.iterdir()}
    yield write_game(base.parent / "more", MORE, {})
    assert {path: path.read_bytes() for path in base.iterdir()} == before


def style(client):
    return {key: value["text"] for key, value in client.look()["game"]["styles"]["heading"].items()}


def test_changes_are_laid_over_the_base_and_undone(more):
    with serving(more) as client:
        assert list(client.look()["game"]["colors"]) == ["sea", "ink"]
        for path, value in [
            ("title", "More"),
            ("colors sea", "#00ff00"),
            ("styles heading bold", "true"),
            ("keywords Guard reminder", "Waits."),
            ("rules hand", "7"),
        ]:
            client.edit("SetValue", path=path.split(), value=value)
        client.edit("SetValue", path=["rules", "bonus"], value="1", new=True)
        game = cutsheet.load(more)
        assert (game.title, game.theme.colors["sea"].hex, game.rules) == ("More", "#00ff00", {"hand": 7, "bonus": 1})
        assert style(client) == {"size": "12pt", "color": "ink", "bold": "true"}
        client.undo_all()
    assert more.read_text() == MORE


def test_what_the_base_defines_is_only_renamed_or_deleted_there(more):
    with serving(more) as client:
        assert "builds on" in client.refused("RenameRule", path=["hand"], name="held")
        for path in ("colors ink", "styles heading", "keywords Guard", "rules hand"):
            assert "builds on" in client.refused("SetValue", path=path.split(), value=None)
        client.edit("SetValue", path=["styles", "heading", "size"], value=None)
        assert style(client) == {"color": "ink"}
        assert "again" in client.edit("SetValue", path=["styles", "heading"], value=None)["note"]
        assert style(client) == {"size": "12pt", "color": "ink"}


def test_a_template_of_the_base_is_copied_with_its_pictures(more):
    with serving(more) as client:
        client.edit("SetKeys", layers=[client.layer(0)["id"]], values={"size": "8pt"}, reach="component")
        assert client.layer(0)["values"]["size"]["text"] == "8pt"
        assert client.layer(1)["values"]["image"]["isDrawn"]
        assert not client.design()["problems"]


@pytest.mark.parametrize("folder", ["components", "anywhere"])
@pytest.mark.parametrize(
    ("node", "names"),
    [
        ("{image: $art}", ["dot.svg", "own.svg", ""]),
        ("{image: '${art}.svg'}", ["dot", "own"]),
        ("{image: 'pics/$art.svg'}", ["deep"]),
        ("{for: [dot], image: '${item}.svg'}", ["any"]),
        ("{shape: rect, mask: $art}", ["dot.svg"]),
        ("{use: $art}", ["badge"]),
    ],
)
def test_a_copied_template_finds_the_files_that_rows_name(tmp_path, folder, node, names):
    def looks():
        (prepared := prepare(more)).report.raise_errors()
        return list(map(piece_hash, prepared.pieces))

    dot, face = BESIDE["dot.svg"], f"- {{shape: rect, width: 5mm, height: 5mm}}\n- {node}\n"
    files = {"face.yaml": face, "pics/deep.svg": dot, "badge.yaml": "- {image: dot.svg}\n"}
    base = write_game(tmp_path / folder / "base", BASE, BESIDE | files).parent
    rows = "name,art\n" + "".join(f"card {number},{name}\n" for number, name in enumerate(names))
    own = {"cards.csv": rows, "own.svg": dot.replace("H2", "H1")}
    more = write_game(base.parent / "more", MORE.replace("card,", "card, data: cards.csv,"), own)
    before, listed = looks(), sorted(base.rglob("*"))
    with serving(more) as client:
        client.edit("SetKeys", layers=[client.layer(0)["id"]], values={"x": "0mm"}, reach="component")
    assert looks() == before and sorted(base.rglob("*")) == listed
    assert "x: 0mm" in more.with_name("cards-front.yaml").read_text()


def test_a_new_key_of_a_style_in_the_games_own_theme_keeps_the_others(tmp_path):
    theme = {"look.yaml": "styles: {heading: {size: 12pt}}\n"}
    with serving(
        write_game(tmp_path / "g", "theme: look.yaml\ncomponents: {cards: {kind: card, front: []}}\n", theme)
    ) as client:
        client.edit("SetValue", path=["styles", "heading", "bold"], value="true")
        assert style(client) == {"size": "12pt", "bold": "true"}


def test_a_table_is_added_beside_those_of_the_base(tmp_path):
    write_game(tmp_path / "base", f"tables: {{towns: [{{id: rye}}]}}\n{BASE}", BESIDE)
    more = write_game(tmp_path / "more", "tables: ../base/game.yaml\n" + MORE.replace("../base/face", "[]"), {})
    with serving(more) as client:
        client.edit("AddNode", kind="places", new="newlayermap")
    assert list(cutsheet.load(more).tables) == ["towns", "places", "routes"]
    assert list(cutsheet.load(tmp_path / "base").tables) == ["towns"]
