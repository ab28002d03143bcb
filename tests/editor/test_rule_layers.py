"""An expansion's rules in the editor, which leaves the base game as it is."""

import pytest
from editing import serving
from support import write_game

import cutsheet

BASE = "hand: 5\ndeck: ${rules.hand * 4}\ndamage:\n  fire: 2\n  ice: 3\n"
CARDS = "components:\n  cards: {kind: card, front: [{text: 'Deck of ${rules.deck}', in: safe}]}\n"
LISTS = [
    "rules: [../base/rules.yaml]\n",
    "rules: [../base/rules.yaml, {version: '1.1'}]\n",
    "rules:\n  - ../base/rules.yaml\n  - version: '1.1'\n",
    "rules:\n  - ../base/rules.yaml\n",
    "rules: [../base/rules.yaml, own.yaml]\n",
]


def games(folder, listed):
    base = write_game(folder / "base", "rules: rules.yaml\n" + CARDS, {"rules.yaml": BASE})
    return base, write_game(folder / "more", listed + CARDS, {"own.yaml": "version: '1.1'\n"})


@pytest.mark.parametrize("listed", LISTS)
@pytest.mark.parametrize("folder", ["components", "anywhere"])
def test_a_change_is_laid_over_the_base_and_can_be_taken_back(tmp_path, listed, folder):
    base, more = games(tmp_path / folder, listed)
    with serving(more) as client:
        client.edit("SetValue", path=["rules", "damage", "ice"], value="9")
        client.edit("SetValue", path=["rules", "hand"], value="6")
        client.edit("SetValue", path=["rules", "hand"], value="7")
        client.edit("SetValue", path=["rules", "bonus"], value="1", new=True)
        client.edit("RenameRule", path=["bonus"], name="extra")
        rules = cutsheet.load(more).rules
        assert (rules["deck"], rules["damage"], rules["extra"]) == (28, {"fire": 2, "ice": 9}, 1)
        assert "builds on" in client.refused("RenameRule", path=["hand"], name="held")
        assert "builds on" in client.refused("SetValue", path=["rules", "deck"], value=None)
        for path in (["damage", "ice"], ["hand"], ["extra"]):
            client.edit("SetValue", path=["rules", *path], value=None)
    assert (base.parent / "rules.yaml").read_text() == BASE
    rules = cutsheet.load(more).rules
    assert (rules["deck"], rules["damage"]) == (20, {"fire": 2, "ice": 3})


def test_the_base_does_not_rename_a_rule_from_under_an_expansion(tmp_path):
    base, more = games(tmp_path / "components", "rules: [../base/rules.yaml, {hand: 6}]\n")
    with serving(base) as client:
        assert "a value of its own" in client.refused("RenameRule", path=["hand"], name="held")
    assert cutsheet.load(more).rules["deck"] == 24


def test_renaming_a_rule_follows_it_into_tables(tmp_path):
    game = """
        rules: {least: 1}
        tables:
          towns: {file: towns.csv, where: size > rules.least}
        components:
          cards: {kind: card, data: "${tables.towns}", front: [{text: "$name $size", in: safe}]}
    """
    path = write_game(tmp_path, game, {"towns.csv": "name,size\nRye,1\nEly,${rules.least + 4}\n"})
    with serving(path) as client:
        assert "in that table" in str(client.look()["table"])
        client.edit("RenameRule", path=["least"], name="floor")
    assert [row.cells["size"] for row in cutsheet.load(path).tables["towns"]] == [5]
