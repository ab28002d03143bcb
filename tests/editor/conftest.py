import pytest
from browsers import chromium, watched_page
from editing import pictured, saved, serving
from support import write_game

GAME = """\
# A duel.
title: Duel <b>
rules: {hand: 5}   # cards
colors: {night: "#202040"}
styles:
  heading: {size: 14pt, bold: true}
components:
  spells:
    kind: card
    data: spells.csv
    front:
      - {shape: rect, in: bleed, fill: $tint}
      # The badge.
      - {shape: rect, x: 10mm, y: 10mm, width: 20mm, height: 10mm, fill: '#ff0000'}  # red
      - {image: $art, x: 10mm, y: 25mm, width: 40mm, height: 20mm, fit: cover}
      - y: 50mm
        color: night
        column:
          - {text: $name, style: heading, height: 10mm}
          - {text: $effect, height: 10mm}
"""
FILES = {
    "spells.csv": "name;effect;tint;art\r\nInsight;Draw ${rules.hand};#ffeecc;wide.svg\r\n"
    '"Hex";<img src=x>;white;wide.svg\r\n',
    "wide.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 2">'
    '<path d="M0 0H4V2H0Z" fill="#0000ff"/><path d="M4 0H8V2H4Z" fill="#00ff00"/></svg>',
}


@pytest.fixture
def editing(tmp_path, monkeypatch):
    """Opens games, with an empty folder as the working one."""
    monkeypatch.chdir(tmp_path)
    return serving


@pytest.fixture
def game(tmp_path):
    path = write_game(tmp_path / "components/duel", GAME, {})
    for name, text in FILES.items():
        path.with_name(name).write_bytes(text.encode())
    return path


@pytest.fixture
def client(editing, game):
    with editing(game) as client:
        yield client


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser, client):
    with watched_page(browser, client.server, 1300, 900) as page:
        page.goto(client.server.link)
        saved(page)
        yield page


@pytest.fixture
def files(tmp_path):
    """Gives the content of every file in the workspace."""
    return lambda: {path: path.read_bytes() for path in sorted(tmp_path.rglob("*")) if path.is_file()}


@pytest.fixture
def ids(page, client):
    """Of the layers of the game that is on the page, by name."""
    pictured(page)
    ground, badge, art, column = client.look()["face"]["layers"]
    title, effect = column["children"]
    layers = {"ground": ground, "badge": badge, "art": art, "column": column, "title": title, "effect": effect}
    return {name: layer["id"] for name, layer in layers.items()}
