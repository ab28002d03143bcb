"""Words of the game's own language that print in spite of a twin."""

import pytest
from game.untranslated.test_twins import PART, SIGN, column, game_with, gaps, words_of
from support import face_pdf, pieces_of, render, write_game

import cutsheet

FREE = "\"${'%s' if 1 else 'Ore'}\""
# In each, @ stands for the original's formula, and § for the twin's.
PLACES = [
    ("{text: @, text_fr: §}", "", ""),
    ("{table: [[@, 1]], table_fr: [[§, 1]]}", "", ""),
    ("{table: [[{text: @, text_fr: §}, 1]]}", "", ""),
    ("{for: [@], for_fr: [§], text: $item}", "", ""),
    ("{use: part, with: {label: @, label_fr: §}}", PART, ""),
    ("{use: part}", "templates: {part: {let: {a: @, a_fr: §}, nodes: {text: $a}}}", ""),
    ("{text: $a}", "", "with: {a: @, a_fr: §}"),
    ("{text: $rules.a}", "rules: {a: @, a_fr: §}", ""),
    ("{text: $rules.a}", "rules: [{b: 1}, {a: @, a_fr: §}]", ""),
    ("{text: $a}", "", "data: [{a: @, a_fr: §}]"),
    ("{text: $a}", "", "data: {rows: [{b: 1}], columns: {a: @, a_fr: §}}"),
    ("{for: tables.t, text: $item.a}", "tables: {t: [{id: x, a: @, a_fr: §}]}", ""),
    ("{text: '1'}", "title: @\ntitle_fr: §", ""),
    ("{text: Ko, text_fr: Ko, reminders: true}", "keywords: {Ko: {name_fr: Ko, reminder: @, reminder_fr: §}}", ""),
]


@pytest.mark.parametrize("case", PLACES, ids=" ".join)
def test_a_string_that_a_twin_has_from_its_original_is_named(tmp_path, case):
    def game(word):
        nodes, top, own = (part.replace("@", FREE % "Free").replace("§", FREE % word) for part in case)
        return game_with(tmp_path, column(nodes), top, own)

    assert not gaps(game("Gratuit"))
    (gap,) = gaps(path := game("Free"))
    assert gap.message.endswith("is not translated into fr: 'Free'")
    assert "_fr" in path.read_text(encoding="utf-8").splitlines()[gap.pos.line - 1]


def test_a_formula_that_was_pasted_into_a_rulebook_is_named_at_its_line(tmp_path):
    written = "rules: {n: 2}\ncomponents: {book: {kind: rulebook, source: en.md, source_fr: fr.md}}"
    book = "# A\n\nX ${'card' if rules.n == 1 else '%s'}.\n"
    (gap,) = gaps(write_game(tmp_path, written, {"en.md": book % "cards", "fr.md": book % "cards" + "Fin."}))
    assert (gap.pos.file.name, gap.pos.line, gap.message.endswith("'cards'")) == ("fr.md", 3, True)
    assert not gaps(write_game(tmp_path, written, {"fr.md": book % "cartes"}))


def test_a_formula_in_a_spreadsheet_is_named_at_its_row(tmp_path):
    cell = "${'Free' if rules.cost == %d else 'Dear'}"
    sheet = f"a,a_fr\n{cell % 1},{cell.replace('Dear', 'Cher') % 1}\n{cell % 0},{cell % 0}\n"
    (gap,) = gaps(game_with(tmp_path, column("{text: $a}"), "rules: {cost: 0}", "data: a.csv", {"a.csv": sheet}))
    assert (gap.pos.line, gap.message) == (3, "a string in the formulas of 'a_fr' is not translated into fr: 'Free'")


@pytest.mark.parametrize(
    ("nodes", "word"),
    [
        ("{text: \"${'Oui' if game.language == 'fr' else 'Yes'} $kind\"}", "Wood"),
        ("{text: \"Draw ${'une' if game.language == 'fr' else 'one'}\"}", "Draw"),
        ("{text: \"${'Ja' if game.language == 'de' else 'Yes'}\"}", "Yes"),
        ("{text: Yes please, if: game.language != 'de'}", "Yes please"),
        ("{text: '2 ${kind}s', text_fr: 'Deux ${kind}s'}", "Wood"),
        ("{text: $kind, text_fr: Le $kind}", "Wood"),
        ("{text: '{coin New}'}", "New"),
    ],
)
def test_what_a_formula_leaves_in_english_is_named(tmp_path, nodes, word):
    rows = "data: [{kind: Wood}]"
    game = game_with(tmp_path, column(nodes), "", rows)
    assert word in words_of(game, "fr")
    (gap,) = (each for each in gaps(game) if "not translated" in each.message)
    assert word in gap.message


@pytest.mark.parametrize(
    "nodes",
    [
        "{text: \"${'points' if 1 else 'x'}\", text_fr: \"${'points' if 1 else 'x'}\"}, {text: a, text_fr: Des points}",
        "{text: 2 points, text_fr: \"2 ${'points' if 1 else 'point'}\"}",
        "{text: \"${'Free' if 0 else 1} coins\", text_fr: \"${'Free' if 0 else 1} pièces\"}",
        "{text: \"${'Yes' if game.language == 'en' else 'Oui'} ${game.language}\"}",
        "{text: \"${'{coin}' * 2} gold\", text_fr: \"${'{coin}' * 2} or\"}",
    ],
)
def test_what_the_translator_wrote_or_never_prints_is_not_named(tmp_path, nodes):
    assert not gaps(game_with(tmp_path, column(nodes)))


KEYWORD = "keywords: {Pain: {style: bold, name_fr: Mal, reminder: Ow., reminder_fr: Aïe., forms: Pains%s}}"


def pixels(game, language=""):
    return render(face_pdf(pieces_of(cutsheet.load(game, language=language))[0]))[0]


@pytest.mark.parametrize(
    ("nodes", "own"),
    [("{text: $a, reminders: true}", "data: [{a: %s, a_fr: %s}]"), ("{text: %s, text_fr: %s, reminders: true}", "")],
)
def test_a_keyword_that_is_left_in_a_twin_keeps_its_look_and_is_named(tmp_path, nodes, own):
    def game(original, twin, more=""):
        filled = (part % (original, twin) if "%" in part else part for part in (column(nodes), own))
        return game_with(tmp_path / "a", next(filled), KEYWORD % more, next(filled))

    left = game("Two Pains", "Deux Pains")
    typed = game_with(tmp_path / "b", column("{text: 'Deux **Pains** *(Aïe.)*'}"))
    assert (pixels(left, "fr") == pixels(typed)).all()
    (gap,) = gaps(left)
    assert gap.message == "the keyword 'Pains' is not translated into fr: 'Deux Pains'"
    assert gap.remedy.startswith("write 'Mal'")
    assert not gaps(game("Two Pains", "Deux Pains", ", forms_fr: Pains"))

    bread = game("Two loaves", "Deux Pains")
    assert (pixels(bread, "fr") == pixels(game_with(tmp_path / "b", column("{text: Deux Pains}")))).all()
    assert not gaps(bread)


@pytest.mark.parametrize(("original", "printed"), [("Two Pains", "Deux Pains (Aïe.)"), ("Two loaves", "Deux Pains")])
def test_the_built_in_card_tells_a_keyword_from_a_word_like_it(tmp_path, original, printed):
    game = game_with(
        tmp_path, "playtest-card", KEYWORD % "", f"data: [{{name: A, text: {original}, text_fr: Deux Pains}}]"
    )
    assert (words_of(game, "fr"), len(gaps(game))) == (f"A {printed}", int("Pains" in original))


def signs(folder):
    """PDFs that say Exit and Sortie."""
    for word in ("Exit", "Sortie"):
        game = write_game(folder / word, f"components: {{a: {{kind: card, front: {{text: {word}, in: safe}}}}}}")
        (folder / f"{word}.pdf").write_bytes(face_pdf(pieces_of(cutsheet.load(game))[0]))


@pytest.mark.parametrize(
    ("front", "own"),
    [
        ("[{image: Exit.pdf«, image_fr: Sortie.pdf»}]", ""),
        ("[{image: $art}]", "data: [{art: Exit.pdf#1«, art_fr: Sortie.pdf#1»}]"),
        ("$art", "data: [{art: Exit.pdf«, art_fr: Sortie.pdf»}]"),
    ],
)
def test_the_text_of_a_pdf_is_named_with_its_file(tmp_path, front, own):
    signs(tmp_path)
    (gap,) = gaps(game_with(tmp_path, *(p.partition("«")[0] + p.partition("»")[2] for p in (front, "", own))))
    assert (gap.pos.file.name, gap.message) == ("Exit.pdf", "the picture 'Exit.pdf' is not translated into fr: 'Exit'")
    game = game_with(tmp_path, *(part.replace("«", "").replace("»", "") for part in (front, "", own)))
    assert (words_of(game), words_of(game, "fr"), gaps(game)) == ("Exit", "Sortie", ())


def test_a_part_of_a_pdf_with_no_text_is_not_named(tmp_path):
    signs(tmp_path)
    assert not gaps(game_with(tmp_path, "[{image: 'Exit.pdf#1@30,70,50,20,0,0,0'}]"))


def test_the_text_of_an_icon_is_named(tmp_path):
    files = {"vp.svg": SIGN % "VP", "vp-en.svg": SIGN % "VP", "vp-fr.svg": SIGN % "PV"}
    written = "icons: {vp: '%s'}\ncomponents: {a: {kind: card, title_fr: A, front: {text: '2 {vp}', in: safe}}}"
    (gap,) = gaps(write_game(tmp_path, written % "vp.svg", files))
    assert gap.message == "the icon 'vp.svg' is not translated into fr: 'VP'"
    assert not gaps(write_game(tmp_path, written % "vp-${game.language}.svg", files))


def test_a_slice_is_named_only_if_its_column_has_no_twin(tmp_path):
    front = column("{text: '${name[:3]}'}")
    assert not gaps(game_with(tmp_path, front, own="data: [{name: Knight, name_fr: Chevalier}]"))
    (gap,) = gaps(game_with(tmp_path, front, own="data: [{name: Knight, name_fr: ''}]"))
    assert "the column 'name'" in gap.message


def test_a_sentence_that_a_translated_rulebook_has_kept_is_named(tmp_path):
    same = "\n\n[[components]]\n\nAnna van Dijk, Bo Li\n\nCount all your gold.\n"
    game = game_with(
        tmp_path,
        "[{text: '1'}]\n  book: {kind: rulebook, source: r.md, source_fr: fr.md}",
        files={"r.md": f"Deal the cards.{same}", "fr.md": f"Donnez les cartes.{same}"},
    )
    (gap,) = gaps(game)
    assert gap.message == "this rulebook's text is not translated into fr: 'Count all your gold.'"
    assert (gap.pos.file.name, gap.pos.line) == ("fr.md", 7)


def test_a_form_of_a_keyword_may_open_a_sentence(tmp_path):
    top = "keywords: {Poison: {reminder: Ow, name_fr: Venin, forms_fr: empoisonné, reminder_fr: Aïe}}"
    game = game_with(tmp_path, column("{text: Poison, text_fr: Empoisonné, reminders: true}"), top)
    assert words_of(game, "fr") == "Empoisonné (Aïe)"
    assert not gaps(game)
