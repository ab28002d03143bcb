"""`[[glossary]]`, and the names in `[[components]]`."""

import numpy as np
from support import page_texts, render, run

from cutsheet.commands.prepare import prepare
from cutsheet.documents.rulebook import read_rulebook

KEYWORDS = """keywords:
  Ward: {reminder: "Block **${rules.hand}** {fire}.", name_fr: Écran, reminder_fr: "Bloque {fire}."}
  armour: {style: loud, reminder: "Ignore ${n} damage.", name_fr: Protection, reminder_fr: "Ignorez ${n}."}
  Haste: {style: bold, name_fr: Célérité}
"""


def words(pdf):
    return " ".join(page_texts(pdf)[0].replace("\u2060", "").split())


def test_keywords_are_sorted_and_have_their_styles_reminders_and_icons(book):
    made = book("[[glossary]]", more=KEYWORDS)
    assert words(made.pdf) == "ARMOUR Ignore X damage. Haste Ward Block 5 . Duel 1"
    [page] = render(made.pdf)
    assert all(np.all(page == color, axis=2).sum() > 40 for color in ([255, 0, 0], [255, 255, 0]))


def test_a_translated_glossary_is_sorted_again(game_with, tmp_path):
    path = game_with("[[glossary]]", "source_fr: rules.md", more=KEYWORDS)
    assert run("build", path, "--only", "rulebook", "--language", "fr", "--out", tmp_path / "out").exit_code == 0
    text = words(next((tmp_path / "out").rglob("rulebook*.pdf")))
    assert text.startswith("Célérité Écran Bloque . PROTECTION Ignorez X.")


def test_the_book_depends_on_the_rules_that_a_reminder_reads(game_with):
    prepared = prepare(game_with("[[glossary]]", more=KEYWORDS))
    assert "rules.hand" in read_rulebook(prepared.layout, prepared.game.components["rulebook"]).rules


def test_a_glossary_of_nothing_is_an_error_at_its_line(game_with):
    result = run("check", game_with("Words.\n\n[[glossary]]"))
    assert result.exit_code == 1
    assert "rules.md:3: error: the game has no keywords" in result.stderr


def test_components_are_listed_by_their_titles(book):
    made = book(
        "[[components]]",
        more="  coin-stack: {kind: token, size: 20mm, title: Gold coins, count: 9, front: square.svg}\n",
    )
    assert "7 × spells" in words(made.pdf)
    assert "9 × Gold coins" in words(made.pdf)
