"""Every printed word can have a twin, and whatever has none is named."""

import pytest
from support import face_pdf, page_texts, pieces_of, run, write_game

import cutsheet

SIGN = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 90 20">\n<text y="15">%s</text></svg>'
FILES = {"sign.svg": SIGN % "Exit", "sortie.svg": SIGN % "Sortie", "dot.svg": SIGN % "12"}


def game_with(folder, front, top="", own="", files=None):
    written = (
        f"icons: {{coin: dot.svg}}\n{top}\ncomponents:\n  cards:\n    kind: card\n    title_fr: Cartes\n    {own}\n"
    )
    return write_game(folder, f"{written}    front: {front}\n", FILES | (files or {}))


def column(nodes):
    return f"[{{in: safe, column: [{nodes}]}}]"


def words_of(game, language=""):
    pieces = pieces_of(cutsheet.load(game, language=language))
    return " ".join(" ".join(page_texts(face_pdf(piece))[0] for piece in pieces).split())


def gaps(game, language="fr"):
    return cutsheet.check(cutsheet.load(game, language=language)).problems


PART = "templates: {part: {inputs: {label: None}, nodes: {text: $label}}}"
# In each, what stands between « and » is the twin that turns Wood into Bois.
CASES = [
    ("{text: Wood«, text_fr: Bois»}", "", ""),
    ("{text: '${1 + 1} Wood'«, text_fr: '${1 + 1} Bois'»}", "", ""),
    ("""{text: "${'Wood' if 1 else 'Ore'}"«, text_fr: "${'Bois' if 1 else 'Fer'}"»}""", "", ""),
    ("{table: [[Wood, 2]], header: true«, table_fr: [[Bois, 2]]»}", "", ""),
    ("{table: [[{text: Wood«, text_fr: Bois»}, 2]]}", "", ""),
    ("{table: 'Wood | 2'«, table_fr: 'Bois | 2'»}", "", ""),
    ("{table: [[1, 2]], data: [{name: Wood«, name_fr: Bois», cost: 2}]}", "", ""),
    ("{table: '${rules.costs}'}", "rules: {costs: {Wood: 2}«, costs_fr: {Bois: 2}»}", ""),
    ("{table: '${rules.costs}'}", "rules: {costs: [{name: Wood«, name_fr: Bois», cost: 2}]}", ""),
    ("{track: [Wood, 2]«, track_fr: [Bois, 2]», height: 9mm, each: {text: $item}}", "", ""),
    ("{for: [Wood, 2]«, for_fr: [Bois, 2]», text: $item}", "", ""),
    ("{for: [{name: Wood«, name_fr: Bois»}], text: $item.name}", "", ""),
    ("{use: part, with: {label: Wood«, label_fr: Bois»}}", PART, ""),
    ("{use: part}", "templates: {part: {inputs: {label: Wood«, label_fr: Bois»}, nodes: {text: $label}}}", ""),
    ("{use: part}", "templates: {part: {let: {label: Wood«, label_fr: Bois»}, nodes: {text: $label}}}", ""),
    ("{text: $label}", "", "with: {label: Wood«, label_fr: Bois»}"),
    ("{text: '${rules.a}'}", "rules: {a: Wood«, a_fr: Bois», a_max: 3, hand_min: Ore}", ""),
    ("{text: '${rules.b}'}", "rules: {a: Wood, b: '2 ${rules.a}'«, a_fr: Bois»}", ""),
    ("{text: '${rules.a.b | title}'}", "rules: {a: {b: Wood«, b_fr: Bois»}}", ""),
    ("{text: '${rules.a.b} ${rules.a.c}'}", "rules: {a: {b: Wood, c: 2}«, a_fr: {b: Bois}»}", ""),
    ("{for: rules.a, text: $item}", "rules: {a: [Wood, 2]«, a_fr: [Bois, 2]»}", ""),
    ("{for: '${rules.a.values()}', text: $item}", "rules: {a: {b: Wood«, b_fr: Bois»}}", ""),
    ("{text: $name}", "", "data: [{name: Wood«, name_fr: Bois», kind: Wood}]"),
    ("{text: $name}", "rules: {a: Wood«, a_fr: Bois»}", "data: [{name: '${rules.a}'}]"),
    ("{text: $both}", "", "data: {rows: [{name: Wood«, name_fr: Bois»}], columns: {both: 2 $name}}"),
    ("{text: $suit}", "", "data: {for: {suit: [Wood]«, suit_fr: [Bois]»}}"),
    ("{for: tables.t, text: $item.name}", "tables: {t: [{id: wood, name: Wood«, name_fr: Bois»}]}", ""),
    ("{table: '${tables.t}'}", "tables: {t: [{name: Wood«, name_fr: Bois», cost: 2}]}", ""),
    ("{for: game.glossary, text: $item.name}", "keywords: {Wood: {style: bold«, name_fr: Bois»}}", ""),
    ("{text: '${game.title}'}", "title: Wood«\ntitle_fr: Bois»", ""),
    (
        "{text: Ko, text_fr: Ko, reminders: true}",
        "rules: {a: Wood«, a_fr: Bois»}\n"
        "keywords: {Ko: {name_fr: Ko, reminder: '1 ${rules.a}', reminder_fr: '1 ${rules.a}'}}",
        "",
    ),
]


@pytest.mark.parametrize("case", CASES, ids=" ".join)
def test_a_twin_prints_and_without_it_the_text_is_named_once(tmp_path, case):
    nodes, top, own = (part.replace("«", "").replace("»", "") for part in case)
    game = game_with(tmp_path, column(nodes), top, own)
    english = words_of(game)
    assert english.count("Wood") == 1
    assert "Bois" not in english
    assert words_of(game, "fr") == english.replace("Wood", "Bois")
    assert not gaps(game)
    assert not gaps(game, "")
    in_both = [[piece.id for piece in pieces_of(cutsheet.load(game, language=code))] for code in ("", "fr")]
    assert in_both[0] == in_both[1]

    nodes, top, own = (part.partition("«")[0] + part.partition("»")[2] for part in case)
    game = game_with(tmp_path, column(nodes), top, own)
    (gap,) = gaps(game)
    assert (gap.severity, words_of(game)) == ("warning", english)
    assert "is not translated into fr" in gap.message
    assert "Wood" in gap.message
    assert "_fr" in gap.remedy
    assert "Wood" in game.read_text(encoding="utf-8").splitlines()[gap.pos.line - 1]


@pytest.mark.parametrize(
    "nodes",
    [
        "{text: '12 + 3 {coin} 2d6 x2 v1.2 IV K AB-012 www.example.com'}",
        "{text: Hidden, hidden: true}, {column: [{text: Within}], hidden: true}, {text: Never, if: false}",
        "{text: Ninja, text_fr: Ninja}",
        "{column: [{text: $artist}], translate: false}",
        "{text: $name, color: $ink, if: kind == 'Action'}",
        "{text: \"${name if kind == 'Action' else 1}\"}",
        "{text: '${name.split()[0] | upper}'}",
        "{text: \"${'Oui' if game.language == 'fr' else 'Yes'}\"}",
        "{if: game.language == 'fr', use: part, with: {label: Oui}}",
        "{text: '${rules.words[game.language].yes}'}",
        "{text: \"${rules.no_fr if game.language == 'fr' else rules.no}\"}",
        "{image: sign.svg, image_fr: sortie.svg, height: 9mm}, {image: dot.svg, height: 9mm}",
    ],
)
def test_what_needs_no_twin_is_not_named(tmp_path, nodes):
    top = PART + "\nrules: {unused: Words, no: Never, no_fr: Jamais, words: {en: {yes: Sure}, fr: {yes: Oui}}}"
    rows = "data: [{id: bolt, name: Do it, name_fr: Une action, kind: Action, ink: red, artist: Ann Lee}]"
    assert not gaps(game_with(tmp_path, column(nodes), top, rows))


def test_a_column_is_named_once_with_its_rows(tmp_path):
    sheet = "name,name_fr,text,cost,count\nAx,Hache,Chop,1,1\nBow,,Shoot,2,1\nCap,,,3,1\nOld,,Gone,4,0\n"
    game = game_with(
        tmp_path, column("{text: $name}, {text: $text}, {text: $cost}"), "", "data: a.csv", {"a.csv": sheet}
    )
    assert [(gap.pos.file.name, gap.pos.line, gap.message) for gap in gaps(game)] == [
        ("a.csv", 2, "the column 'text' is not translated into fr: 'Chop' and 1 more cell (in 'ax' and 'bow')"),
        ("a.csv", 3, "the column 'name' is not translated into fr: 'Bow' and 1 more cell (in 'bow' and 'cap')"),
    ]
    assert [gap.remedy.partition(".")[0] for gap in gaps(game)] == ["add a column 'text_fr'", "fill in 'name_fr'"]


def test_a_heading_of_the_built_in_card_is_named_and_a_keyword_translates_it(tmp_path):
    rows = "data: [{name: Ax, name_fr: Hache, attack: 3}]"
    (gap,) = gaps(game_with(tmp_path, "playtest-card", "", rows))
    assert gap.message == "the column's heading is not translated into fr: 'Attack'"
    game = game_with(tmp_path, "playtest-card", "keywords: {Attack: {name_fr: Attaque}}", rows)
    assert (words_of(game), words_of(game, "fr"), gaps(game)) == ("Ax 3 Attack", "Hache 3 Attaque", ())


def test_words_in_a_drawing_are_named_at_their_line(tmp_path):
    (gap,) = gaps(game_with(tmp_path, "[{image: sign.svg}]"))
    assert (gap.pos.file.name, gap.pos.line, gap.message.rpartition(": ")[2]) == ("sign.svg", 2, "'Exit'")


@pytest.mark.parametrize(
    ("nodes", "top", "own", "remedy"),
    [
        ("{text: '1', txet_fr: b}", "", "", "did you mean 'text_fr'?"),
        ("{text_fr: b}", "", "", "add the `text` that it translates"),
        ("{text: '1', text_max: b}", "", "", "the keys here are"),
        ("{text: '1', shrink_to: 5pt}", "", "", "did you mean 'shrink-to'?"),
        ("{text: '1', color_fr: red}", "", "", "`color` is the same in every language"),
        ("{text: '1'}", "rules: {haul: a, hual_fr: b}", "", "did you mean 'haul_fr'?"),
        ("{text: '1'}", "rules: {hand: 5, hand_fr: 6}", "", "remove it"),
        ("{text: '1'}", "", "data: [{text: a, txet_fr: b}]", "did you mean 'text_fr'?"),
        ("{text: '1'}", "", "titel_de: a", "did you mean 'title_de'?"),
        ("{use: part, with: {label: '1', lable_fr: b}}", PART, "", "write it as 'label_fr'"),
    ],
)
def test_a_twin_of_nothing_is_reported(tmp_path, nodes, top, own, remedy):
    result = run("check", game_with(tmp_path, column(nodes), top, own), "--language", "fr", "--strict")
    assert result.exit_code == 1
    assert remedy in result.output


BOXED = """
    title: Duel
    title_fr: Le Duel
    rules: {haul: Carry more}
    release: {version: "1", languages: [en, fr], papers: [a4], inks: [full]}
    components:
      crew: {kind: card, title: Crew cards, title_fr: Cartes d'équipage, stock: linen, stock_fr: toilé,
             front: {text: "1"}}
      foes: {kind: card, stock: linen, front: {text: Discard after use}}
      rules: {kind: rulebook, source: en.md, source_fr: fr.md}
      lore: {kind: rulebook, source: en.md}
"""
BOOKS = {"en.md": "# Rules\n\n[[components]]\n", "fr.md": "# Règles\n\n${rules.haul}\n\n[[components]]\n"}


def test_titles_and_stocks_print_in_the_language(tmp_path):
    game = write_game(tmp_path, BOXED, BOOKS)
    for code, title, stock in (("", "Crew cards", "linen"), ("fr", "Cartes d'équipage", "toilé")):
        cutsheet.build(cutsheet.load(game, language=code), out=tmp_path / "out", paper="a4")
        texts = {file.stem: " ".join(page_texts(file)) for file in (tmp_path / "out").rglob("*.pdf")}
        (sheets,) = (text for name, text in texts.items() if name not in ("guide", "rulebook", "lore"))
        assert all(title in texts[name] and "crew" not in texts[name] for name in ("guide", "rulebook"))
        assert stock in texts["guide"]
        assert sheets.count(stock) == 1  # the two components still share their sheet


@pytest.mark.parametrize(
    "command", [("check", "--language", "fr"), ("build", "--language", "fr"), ("release",), ("check",)]
)
def test_no_command_is_silent(tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    result = run(command[0], write_game(tmp_path, BOXED, BOOKS), *command[1:])
    assert result.exit_code == 0
    for lacking in ("'Discard after use'", "'foes'", "'Carry more'", "the rulebook 'lore'"):
        assert result.output.count(lacking) == 1
    assert result.output.count("is not translated") == 4


@pytest.mark.parametrize(
    "book",
    [
        "${components.cards.rows[0].name}",
        'Voir ${tables.goods["wood"].name | upper}.',
        "```table\nfor: g in tables.goods\ncolumns:\n  Nom: ${g.name}\n```",
    ],
)
def test_a_cell_that_a_translated_rulebook_prints_is_named(tmp_path, book):
    written = """
        tables: {goods: [{id: wood, name: Wood%s, note: Voir}]}
        components:
          cards: {kind: card, title_fr: C, data: [{name: Wood%s, note: Nom}], front: []}
          book: {kind: rulebook, source: en.md, source_fr: fr.md}
    """
    files = {"en.md": "# Hi", "fr.md": f"# Salut\n\n{book}\n"}
    (gap,) = gaps(write_game(tmp_path, written % ("", ""), files))
    assert gap.message == "the column 'name' is not translated into fr: 'Wood'"
    assert not gaps(write_game(tmp_path, written % ((", name_fr: Bois",) * 2), files))


def test_a_rule_within_a_translated_title_is_named(tmp_path):
    (gap,) = gaps(game_with(tmp_path, "[]", "rules: {a: Wood}\ntitle: Duel\ntitle_fr: Le ${rules.a}"))
    assert gap.message == "the rule 'a' is not translated into fr: 'Wood'"


@pytest.mark.parametrize(
    ("nodes", "top", "message"),
    [
        ("{text: '1'}", "rules: {a: [1, 2, 3], a_fr: [1, 2]}", "`a_fr` has 2 items, and `a` has 3"),
        ("{text: '1'}", "rules: {a: {Wood: 1, Ore: 2}, a_fr: {Bois: 1}}", "`a_fr` has 1 item, and `a` has 2"),
        ("{for: [1], for_fr: [1, 2], text: $item}", "", "`for_fr` has 2 items, and `for` has 1"),
        ("{table: [[1, 2]], table_fr: [[1]]}", "", "`table_fr` has 1 item here, and `table` has 2"),
        ("{use: part.yaml}", "", "`for_fr` has 1 item, and `for` has 2"),
        ("{text: '1'}", "keywords: {Ox: {style: bold, name_fr: Os, forms: [Oxen], forms_fr: [Oss, Osse]}}", ""),
    ],
)
def test_a_list_and_its_twin_must_be_as_long(tmp_path, nodes, top, message):
    files = {"part.yaml": "- {column: [{for: [1, 2], for_fr: [1], text: $item}]}"}
    found = gaps(game_with(tmp_path, column(nodes), top, files=files))
    assert [gap.message for gap in found] == ([message] if message else [])


def test_an_expansion_that_rewords_a_rule_loses_its_old_translation(tmp_path):
    base = {"base.yaml": "a: Wood\na_fr: Bois\nb: Ore\nb_fr: Fer\n"}
    game = game_with(tmp_path, column("{text: '${rules.a} ${rules.b}'}"), "rules: [base.yaml, {b: Gold}]", files=base)
    assert words_of(game, "fr") == "Bois Gold"
    assert [gap.message for gap in gaps(game)] == ["the rule 'b' is not translated into fr: 'Gold'"]


def test_a_game_with_no_language_counts_as_english_and_keeps_its_straight_quotes(tmp_path):
    game = game_with(tmp_path, column("""{text: '"${game.language}"'}"""), "title_fr: a")
    assert (words_of(game), words_of(game, "fr")) == ('"en"', "« fr »")
