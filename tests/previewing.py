"""The game that the tests of the preview watch."""

from support import write_game

GAME = """
format: 1
title: Duel <b>
rules: {hand: 5}
components:
  spells:
    kind: card
    size: poker
    data: spells.csv
    front: face
    back: art/back.svg
  markers: {kind: token, shape: circle, size: 25mm, front: [{text: X, at: center}]}
"""
FILES = {
    "spells.csv": "id,effect\n<script>alert(1)</script>,<img src=x onerror=alert(2)>\ninsight,Draw ${rules.hand}\n"
    + "".join(f"spell-{n},Spell {n}\n" for n in range(28)),
    "face.yaml": '- {shape: rect, in: bleed, fill: "#ffeecc"}\n- {text: $effect, in: safe}\n',
    "art/back.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 5 7">'
    '<rect width="5" height="7" fill="#000080"/></svg>',
}


def write_duel(folder):
    return write_game(folder / "duel", GAME, FILES)


def write_other(folder):
    return write_game(folder / "other", "components: {coins: {kind: token, size: 20mm, front: [{text: C}]}}")


def save_in(game, name, old, new):
    """Replaces text in one of the game's files as editors do: by writing a new file and renaming it."""
    path, draft = game.parent / name, game.parent / ".draft"
    assert old in path.read_text()
    draft.write_text(path.read_text().replace(old, new))
    draft.replace(path)
