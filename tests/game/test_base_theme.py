"""An expansion takes its theme and keywords from its base game's game.yaml."""

import pytest

from cutsheet.core.diagnostics import Report
from cutsheet.game.load import load_game

BASE = """
title: Base
theme: look.yaml
keywords: [words.csv, {Smuggle: bold}, game.yaml]
colors: {sea: "#0000ff"}
components: {cards: {kind: card, front: []}}
"""


@pytest.mark.parametrize(("key", "colors"), [("theme", {"sand", "sea"}), ("keywords", set())])
def test_a_base_game_gives_its_own_theme_keys(tmp_path, key, colors):
    files = {
        "base/game.yaml": BASE,
        "base/look.yaml": "colors: {sand: yellow}\nkeywords: {Dock: bold}",
        "base/words.csv": "keyword,reminder\nWreck,Lose a good.\n",
        "more/game.yaml": f"{key}: ../base/game.yaml\ncomponents: {{extra: {{kind: card, front: []}}}}",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    game = load_game(tmp_path / "more/game.yaml", report := Report())
    assert not report.problems
    assert [keyword.word for keyword in game.theme.glossary] == ["Dock", "Wreck", "Smuggle"]
    assert set(game.theme.colors) == colors
    assert list(game.components) == ["extra"]
