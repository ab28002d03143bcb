"""A translation says what its original says, or is named."""

import pytest
from game.untranslated.test_leftovers import pixels
from game.untranslated.test_twins import column, game_with, gaps, words_of
from support import face_pdf, page_texts, pieces_of, render, run, write_game

import cutsheet

BASE = """
prices: {Wood: 1, Stone: 2}
prices_fr: {Bois: 1, Pierre: 2}
labels: {fire: Flame, deep: {water: Wave, n: 4}}
labels_fr: {fire: Flamme, deep: {water: Vague, n: 4}}
word: Ore
word_fr: Fer
"""
SHOWN = column(
    "{text: 'x ${rules.prices}'}, {text: '${rules.labels.fire} ${rules.labels.deep.water} ${rules.labels.deep.n}'},"
    " {text: '${rules.word}'}"
)


@pytest.mark.parametrize(
    ("over", "printed", "named"),
    [
        ("{prices: {Wood: 3}}", "Wood: 3, Stone: 2 Flamme Vague 4 Fer", "prices"),
        ("{prices: {Gold: 3}}", "Wood: 1, Stone: 2, Gold: 3 Flamme Vague 4 Fer", "prices"),
        ("{prices: {Wood: 3}, prices_fr: {Bois: 3}}", "Bois: 3, Pierre: 2 Flamme Vague 4 Fer", ""),
        ("{prices: {Wood: 3}, prices_fr: {Pierre: 3}}", "Bois: 1, Pierre: 3 Flamme Vague 4 Fer", "other numbers"),
        ("{prices: {Wood: 1}, word: Ore}", "Bois: 1, Pierre: 2 Flamme Vague 4 Fer", ""),
        ("{labels: {fire: Inferno}}", "Bois: 1, Pierre: 2 Inferno Vague 4 Fer", "labels.fire"),
        ("{labels: {fire: Inferno, fire_fr: Enfer}}", "Bois: 1, Pierre: 2 Enfer Vague 4 Fer", ""),
        ("{labels: {fire_fr: Enfer}}", "Bois: 1, Pierre: 2 Enfer Vague 4 Fer", ""),
        ("{labels: {deep: {n: 5}}}", "Bois: 1, Pierre: 2 Flamme Vague 5 Fer", ""),
        ("{labels: {deep: {water: Tide}}}", "Bois: 1, Pierre: 2 Flamme Tide 4 Fer", "labels.deep.water"),
    ],
)
def test_an_expansion_never_prints_the_translation_of_an_old_value(tmp_path, over, printed, named):
    game = game_with(tmp_path, SHOWN, f"rules: [base.yaml, {over}]", files={"base.yaml": BASE})
    assert words_of(game, "fr") == f"x {printed}"
    assert {named in gap.message for gap in gaps(game)} == ({True} if named else set())


@pytest.mark.parametrize(
    ("given", "printed"),
    [
        ({"rules.prices.Wood": 9}, "Wood: 9, Stone: 2 Flamme Vague 4 Fer"),
        ({"rules.labels.deep.n": 9}, "Bois: 1, Pierre: 2 Flamme Vague 9 Fer"),
        ({"rules.word": "Gold"}, "Bois: 1, Pierre: 2 Flamme Vague 4 Gold"),
        ({"rules.word": "Gold", "rules.word_fr": "Or"}, "Bois: 1, Pierre: 2 Flamme Vague 4 Or"),
        ({"rules.word_fr": "Or", "rules.word": "Gold"}, "Bois: 1, Pierre: 2 Flamme Vague 4 Or"),
    ],
)
def test_nor_does_set(tmp_path, given, printed):
    game = cutsheet.load(
        game_with(tmp_path, SHOWN, "rules: base.yaml", files={"base.yaml": BASE}), overrides=given, language="fr"
    )
    assert " ".join(page_texts(face_pdf(pieces_of(game)[0]))[0].split()) == f"x {printed}"


@pytest.mark.parametrize(
    ("nodes", "top", "printed"),
    [
        ("&a {text: Wood, text_fr: Bois}, {<<: *a, text: Ore}, {<<: *a, size: 9pt}", "", "Bois Ore Bois"),
        (
            "{use: part}, {use: part, with: {a: Ore}}",
            "templates: {part: {inputs: {a: Wood, a_fr: Bois}, nodes: {text: $a, text_fr: $a_fr}}}",
            "Bois Ore",
        ),
    ],
)
def test_nor_does_a_merge_or_a_default(tmp_path, nodes, top, printed):
    game = game_with(tmp_path, column(nodes), top)
    assert words_of(game, "fr") == printed
    assert any(gap.message.endswith("is not translated into fr: 'Ore'") for gap in gaps(game))


def test_a_rare_language_loses_its_old_twin_too(tmp_path):
    files = {"base.yaml": "a: Wood\na_af: Hout\nb: Ore\nb_af: Erts"}
    game = game_with(tmp_path, column("{text: '${rules.a} ${rules.b}'}"), "rules: [base.yaml, {a: Gold}]", files=files)
    assert words_of(game, "af") == "Gold Erts"


@pytest.mark.parametrize(
    ("nodes", "top", "own", "sheet"),
    [
        ("{text: Deal @, text_fr: Infligez 3}", "", "", ""),
        ("{text: 'Deal ${rules.a}', text_fr: Infligez 3}", "rules: {a: @}", "", ""),
        ("{text: 'Deal ${n + @}', text_fr: 'Infligez ${n + 3}'}", "", "data: [{n: 1}]", ""),
        ("{text: Draw @ cards, text_fr: Piochez trois cartes}", "", "", ""),
        ("{table: [[Wood, @]], table_fr: 'Bois | 3'}", "", "", ""),
        ("{table: [[Wood, @]], table_fr: [[Bois, 3]]}", "", "", ""),
        ("{table: '${rules.a}'}", "rules: {a: {Wood: @, Ore: 4}, a_fr: {Bois: 3, Fer: 4}}", "", ""),
        ("{text: $rules.a.n}", "rules: {a: {n: @}, a_fr: {n: 3}}", "", ""),
        ("{text: Ko, text_fr: Ko}", "keywords: {Ko: {name_fr: Ko, reminder: Hit @., reminder_fr: Tape 3.}}", "", ""),
        ("{text: $a}", "", "data: [{a: Deal @, a_fr: Infligez 3}]", ""),
        ("{text: $a}", "", "data: a.csv", "Deal @,Infligez 3"),
        ("{text: $a}", "", "data: a.csv", "@,3"),
        ("{text: $a}", "", "data: a.csv", "@,3 pièces"),
        ("{text: $tables.t.x.a}", "tables: {t: a.csv}", "", "@,3"),
    ],
)
def test_a_twin_with_other_numbers_is_named(tmp_path, nodes, top, own, sheet):
    def found(number):
        *parts, cells = (part.replace("@", number) for part in (column(nodes), top, own, sheet))
        return gaps(game_with(tmp_path, *parts, {"a.csv": f"id,a,a_fr\nx,{cells}\n"}))

    assert not found("3")
    assert ["has other numbers than" in gap.message for gap in found("4")] == [True]


@pytest.mark.parametrize(
    ("original", "twin"),
    [
        ("Draw a card", "Piochez 1 carte"),
        ("Roll 2d6 twice", "Lancez 2 fois 2d6"),
        ("1,500 gold, 2.5 each", "2,5 chacun, 1 500 or"),
        ("On the 2nd turn", "Au deuxième tour"),
    ],
)
def test_a_number_may_be_written_in_the_way_of_its_language(tmp_path, original, twin):
    sheet = f'a,a_fr,s,s_fr\n"{original}","{twin}",9,8\n'
    assert not gaps(game_with(tmp_path, column("{text: $a, size: '${s}pt'}"), "", "data: a.csv", {"a.csv": sheet}))


GUARD = """keywords:
  Guard: {style: bold, name_fr: Garde, reminder: Ow., reminder_fr: Aïe.}
  Rage: {name_fr: Fureur, reminder: Has Guard., reminder_fr: %s}
"""
BOOK = "title: A\ntitle_fr: A\ncomponents: {rulebook: {kind: rulebook, source: en.md, source_fr: fr.md}}"


def test_a_rulebook_with_other_numbers_is_named_at_its_line(tmp_path):
    books = {
        "en.md": "# A\n\nTake 5 coins.\n\nDraw 4 cards.\n",
        "fr.md": "# A\n\nPrenez 5 sous.\n\nPiochez 5 cartes.\n",
    }
    (gap,) = gaps(write_game(tmp_path, BOOK, books))
    assert (gap.pos.line, gap.message) == (5, "this rulebook has 5 where 'en.md' has 4: 'Piochez 5 cartes.'")
    assert not gaps(write_game(tmp_path, BOOK, {"fr.md": "# A\n\nPrenez cinq sous et 4 cartes.\n"}))


def test_a_keyword_that_is_left_in_a_rulebook_keeps_its_look_and_is_named(tmp_path):
    def page(name, original, twin):
        game = write_game(tmp_path / name, GUARD % "A Garde." + BOOK, {"en.md": original, "fr.md": twin})
        assert run("build", game, "--language", "fr", "--out", tmp_path / name / "out").exit_code == 0
        return render(next((tmp_path / name / "out").rglob("*book*.pdf")))[0], gaps(game)

    left, (gap,) = page("a", "A Guard.", "Un.\n\nUne Guard.")
    typed, none = page("b", "A man.", "Un.\n\nUne **Guard**.")
    assert (left == typed).all()
    assert (gap.pos.line, gap.message, none) == (3, "the keyword 'Guard' is not translated into fr: 'Une Guard.'", ())


def test_a_keyword_that_is_left_in_a_reminder_keeps_its_look_and_is_named(tmp_path):
    nodes = column("{text: Rage, text_fr: Fureur, reminders: true}")
    left = game_with(tmp_path / "a", nodes, GUARD % "A Guard.")
    assert (pixels(left, "fr") == pixels(game_with(tmp_path / "b", column("{text: 'Fureur *(A **Guard**.)*'}")))).all()
    assert [gap.message for gap in gaps(left)] == ["the keyword 'Guard' is not translated into fr: 'A Guard.'"]


@pytest.mark.parametrize(
    ("nodes", "top", "own", "reminder"),
    [
        ("{text: 'Fly, Guard', text_fr: 'Vol, @'}", "", "", "Garde"),
        ("{text: '2 $a'}", "", "data: [{a: 'Fly, Guard', a_fr: 'Vol, @'}]", "Garde"),
        ("{text: $rules.a}", "rules: {a: 'Fly, Guard', a_fr: 'Vol, @'}", "", "Garde"),
        ("{text: Rage, text_fr: Fureur, reminders: true}", "", "", "A @"),
    ],
)
def test_a_keyword_that_a_twin_has_lost_is_named(tmp_path, nodes, top, own, reminder):
    def found(word):
        return gaps(game_with(tmp_path, *(p.replace("@", word) for p in (column(nodes), GUARD % reminder + top, own))))

    assert not found("Garde")
    assert ["lacks the keyword 'Guard'" in gap.message for gap in found("garde")] == [True]


@pytest.mark.parametrize(
    ("original", "twin", "lines"),
    [
        ("One.\n\nGuard cards go first.", "Un.\n\n\nLes cartes Sentinelle jouent.", [4]),
        ("A **Guard**, and a Guard.", "Un.\n\nUne Sentinelle.\n\n[[glossary]]", [0]),
        ("A Guard.", "Une Garde.", []),
        ("Guard your gates.", "GARDEZ vos portes.", []),
        ("A Guard.", "Les cartes gardées.", []),
        ("A Guard.", "Une ${game.glossary['Guard'].name}.", []),
        ("A guard, a Guardian.", "Une sentinelle.", []),
        ("One `Guard`.\n\n<!--\nA Guard.\n-->\n\n```\nGuard\n```\n\n[[glossary]]", "Un.", []),
    ],
)
def test_a_keyword_that_a_translated_rulebook_has_lost_is_named(tmp_path, original, twin, lines):
    game = write_game(tmp_path, GUARD % "A Garde." + BOOK, {"en.md": original, "fr.md": twin})
    lost = [gap.pos for gap in gaps(game) if "this rulebook lacks the keyword 'Guard'" in gap.message]
    assert [(pos.file.name, pos.line) for pos in lost] == [("fr.md", line) for line in lines]


def test_a_translated_rulebook_may_have_a_verb_for_a_keyword(tmp_path):
    files = {"en.md": "Deliver it.", "fr.md": "Livrez-le."}
    assert not gaps(write_game(tmp_path, "keywords: {Deliver: {name_fr: Livraison}}\n" + BOOK, files))


@pytest.mark.parametrize("data", ["rows: [@]", "rows: [@], columns: {type: 'A $type'}"])
def test_a_built_in_card_has_one_colour_in_every_language(tmp_path, data):
    rows = "{name: A, type: Beast, type_fr: Bête}, {name: B, type: Ship, type_fr: Navire}"
    game = game_with(
        tmp_path, "[{shape: rect, fill: '${piece.parts.color}'}]", "", f"data: {{{data.replace('@', rows)}}}"
    )
    own, french = (
        [render(face_pdf(p))[0][50, 50].tolist() for p in pieces_of(cutsheet.load(game, language=code))]
        for code in ("", "fr")
    )
    assert own == french
    assert "columns" in data or own == [[0x44, 0x51, 0x9E], [0xA2, 0x3B, 0x72]]


def test_a_translated_heading_is_in_no_glossary(tmp_path):
    top = "keywords: {Attack: {name_fr: Attaque}, Guard: {style: bold, name_fr: Garde}}"
    game = game_with(tmp_path, column("{for: game.glossary, text: $item.name}"), top)
    assert (words_of(game), words_of(game, "fr")) == ("Guard", "Garde")


def test_a_plural_ending_suits_only_some_languages(tmp_path):
    top = "rules: {unit: coin, unit_fr: pièce, unit_de: Münze}"
    game = game_with(tmp_path, column("{text: '2 ${rules.unit}s'}"), top, "title_de: Karten")
    assert (len(gaps(game)), ["Münzes" in gap.message for gap in gaps(game, "de")]) == (0, [True])


def test_a_cell_that_only_picks_a_label_needs_no_twin(tmp_path):
    top = "rules: {labels: {fire: Fire, water: Water}, labels_fr: {fire: Feu}}"
    (gap,) = gaps(game_with(tmp_path, column("{text: '${rules.labels[el]}'}"), top, "data: [{el: water}]"))
    assert gap.message == "the rule 'labels.water' is not translated into fr: 'Water'"
