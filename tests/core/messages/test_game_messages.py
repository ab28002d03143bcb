"""A game's language, and its own messages, as they reach the paper."""

import pytest
from support import page_texts, run, write_game

GAME = "title: Duel\ncomponents: {cards: {kind: card, front: [{text: A, in: safe}], back: [{text: B, in: safe}]}}\n"


def build(tmp_path, more, *options, files=None):
    path = write_game(tmp_path / "duel", GAME + more, files)
    return run("build", path, "--paper", "a4", "--out", tmp_path, *options)


def printed(tmp_path, *arguments, **files):
    result = build(tmp_path / "work", *arguments, **files)
    assert result.exit_code == 0, result.output
    folder = next((tmp_path / "work").rglob("guide.pdf")).parent
    return [" ".join(page_texts(folder / name)[0].split()) for name in ("duel-a4.pdf", "guide.pdf")]


@pytest.mark.parametrize(
    ("more", "options", "label", "heading"),
    [
        ("", (), "Sheet 1 of 1", "What you need"),
        ("language: de-AT", (), "Bogen 1/1", "Was du brauchst"),
        ("language: de", ("--language", "es"), "Hoja 1 de 1", "Qué necesitas"),
        ("language: ja", (), "Sheet 1 of 1", "What you need"),
    ],
)
def test_the_option_comes_before_the_key_and_english_is_last(tmp_path, more, options, label, heading):
    sheet, guide = printed(tmp_path, more, *options)
    assert label in sheet and heading in guide


def test_a_game_corrects_one_message_and_keeps_the_rest(tmp_path):
    sheet, _ = printed(tmp_path, 'language: fr-CA\nmessages: {fr: {sheet.number: "Planche {number}"}}')
    assert "Planche 1 · recto" in sheet


def test_a_game_adds_a_language_from_a_file(tmp_path):
    dutch = 'guide: {need: Wat heb je nodig}\ncommon:\n  pieces: {one: één stuk, other: "{count} stukken"}'
    _, guide = printed(tmp_path, "language: nl\nmessages: {nl: nl.yaml}", files={"nl.yaml": dutch})
    assert all(words in guide for words in ("Wat heb je nodig", "één stuk", "Printer settings"))


def test_an_empty_message_stays_ours_and_letters_without_a_font_are_named(tmp_path):
    assert "Sheet 1 of 1" in printed(tmp_path, "messages: {en: {sheet.number: }}")[0]
    result = build(tmp_path, "language: ja\nmessages: {ja: {sheet.front: 表}}")
    assert result.exit_code == 0 and "no font has these letters" in result.output and "表" in result.output
    assert "Blatt 1 · front" in printed(tmp_path, "messages: {en: {sheet.front: 表, sheet.number: Blatt 1}}")[0]


@pytest.mark.parametrize(
    ("messages", "words"),
    [
        ("{fr: {sheet.numbre: x}}", "did you mean 'sheet.number'?"),
        ('{fr: {sheet.number: "{numero}"}}', "it can use {number} and {total}"),
        ('{fr: {sheet.number: "{number.__class__}"}}', "has no value"),
        ('{fr: {guide.need: "**a"}}', "does not end it"),
        ("{fr: {sheet.front: {one: a, other: b}}}", "must be text"),
        ("{fr: {common.sheets: {one: a}}}", "the forms `one` and `other`"),
        ("{sheet.front: a}", "is a message, not a language"),
        ("{fr: [a]}", "must be a mapping"),
        ("{fr: lost.yaml}", "cannot find"),
    ],
)
def test_a_wrong_message_is_an_error_in_any_language(tmp_path, messages, words):
    result = build(tmp_path, f"messages: {messages}")
    assert result.exit_code == 1 and "game.yaml:3" in result.output and words in result.output
