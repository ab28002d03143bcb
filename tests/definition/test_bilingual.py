"""Translating a text changes what is printed, and never a condition, a number or a lookup."""

import json
import random

import pytest
from support import face_pdf, page_texts, pieces_of, write_game

import cutsheet
from cutsheet.definition.expressions import Scope, evaluate, parse_text
from cutsheet.definition.values import as_text

TWINS = {
    "Unit": "Einheit",
    "Poison": "Gift",
    "Gift": "Geschenk",
    "Human, Soldier": "Mensch, Soldat",
    "Sea Witch": "Meerhexe",
    "Zeal": "Eifer",
}
ROWS = [{"id": f"r{n}", "a": own, "a_de": twin} for n, (own, twin) in enumerate(TWINS.items())]
RULES = {
    "words": list(TWINS),
    "words_de": list(TWINS.values()),
    "costs": {word: n for n, word in enumerate(TWINS)},
    "tides": {"high": "Move twice", "low": "Stay"},
    "tides_de": {"Flut": "Ziehe zweimal", "Ebbe": "Bleib"},
}
FORMS = {
    "T": "a;row.a;rules.words[1];tables.t['r3'].a;tables.t[id].a;game.title;rules.tides.high;(T|lower);T.upper();"
    "T[1:];T[:N];(T ~ T);(T + ' x');(T|replace('i', ''));(L|join(' '));(T if B else T);(T[8:] or T);(T|reverse);"
    "(L|first|default('none'));('%s!'|format(T));(T|trim);((L + ['m'])|max)",
    "L": "rules.words;(rules.tides|list);T.split();T.split(', ');(L|unique|list);[T, T];(L|map('lower')|list);"
    "L[1:];(T|list);(tables.t|selectattr('a', 'ne', T)|map(attribute='a')|list);(L|reject('in', T)|list);"
    "(tables.t|map(attribute='id')|list)",
    "N": "2;(T|length);len(L);rules.costs.get(T, 9);rules.costs[a];(N + N);(N if B else N);(L|map('length')|sum)",
    "B": "(a == 'Gift');('Human' in T);(T == T);(T < T);(T in L);T.startswith('S');(not T[6:]);(B and B);(N > N);"
    "(T in rules.costs);(T is lower);(T|lower == 'unit')",
}


def load(folder, front, language, rows=ROWS, **keys):
    cards = {"kind": "card", "data": rows, "front": [{"in": "safe", "size": "5pt", "column": front}]}
    game = {"title": "Sea", "title_de": "Ozean", "rules": RULES, "tables": {"t": ROWS}, "components": {"cards": cards}}
    return cutsheet.load(write_game(folder, json.dumps(game | keys)), language=language)


def printed(game):
    return [" ".join(page_texts(face_pdf(piece))[0].split()) for piece in pieces_of(game)]


def formula(kind, chance, depth):
    forms = FORMS[kind].split(";")
    form = chance.choice(forms if depth > 0 else [form for form in forms if FORMS.keys().isdisjoint(form)])
    return "".join(formula(c, chance, depth - 1) if c in FORMS else c for c in form)


@pytest.mark.parametrize("seed", range(3))
def test_every_language_has_the_same_nodes_and_numbers(tmp_path, seed):
    chance, front = random.Random(seed), []
    for number in range(12):
        text = formula("T", chance, 3)
        front += [
            {"text": f"{number}: ${{{formula('N', chance, 4)}}}", "if": formula(chance.choice("BBTL"), chance, 4)},
            {"for": f"w in ${{[{text}]}}", "text": "${w|length} ${1 if 'e' in w else 0}"},
        ]
    assert printed(load(tmp_path, front, "de")) == printed(load(tmp_path, front, ""))


def test_many_formulas_give_the_same_in_both(tmp_path):
    games, chance = [load(tmp_path, [{"text": "$a"}], language) for language in ("", "de")], random.Random(1)
    for _ in range(400):
        source, at = formula(chance.choice("NB"), chance, 4), chance.randrange(len(ROWS))
        rows = ((game, game.components["cards"].rows[at].cells) for game in games)
        own, other = (evaluate(parse_text(f"${{{source}}}"), Scope(g.shared, r, {"row": r})) for g, r in rows)
        assert as_text(own) == as_text(other), source


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("a | upper", "EINHEIT"),
        ("a[:3] ~ '.'", "Ein."),
        ("a if 'Un' in a else 'none'", "Einheit"),
        ("tables.t.r3.a.split(', ') | reverse | join('/')", "Soldat/Mensch"),
        ("rules.words | select('in', ['Zeal', 'Gift']) | sort | join('/')", "Eifer/Geschenk"),
        ("(tables.t | selectattr('a', 'eq', 'Gift') | first).a", "Geschenk"),
        ("tables.t.r4.a.split() | join('/')", "Meerhexe"),
        ("rules.tides.high", "Ziehe zweimal"),
        ("rules.tides | join('/')", "Flut/Ebbe"),
        ("rules.tides[rules.tides | list | last]", "Bleib"),
        ("a == 'Einheit' and a in ['Einheit'] and a in {'Einheit': 1}", "yes"),
        ("{'Unit': 'Fighter', 'Einheit': 'Kämpfer'}[a]", "Kämpfer"),
        ("{'Einheit': 3}[a] + {'Einheit': 3}.get(a, 0)", "6"),
        ("'heit' in a_de", "yes"),
    ],
)
def test_what_is_printed_is_the_translation(tmp_path, source, expected):
    assert printed(load(tmp_path, [{"text": f"${{{source}}}"}], "de", ROWS[:1])) == [expected]


def test_a_translated_number_or_no_is_still_that(tmp_path):
    game = """
        components:
          cards:
            kind: card
            data: [{cost: 3, cost_de: drei, rare: no, rare_de: nein}]
            front: [{column: [{text: "$cost ${cost + 1} $rare"}, {text: x, if: rare}, {text: "${'y' if rare}"}]}]
    """
    assert printed(cutsheet.load(write_game(tmp_path, game), language="de")) == ["drei 4 nein"]


def test_a_cell_of_keywords_needs_no_twin(tmp_path):
    keywords = {word: {"style": "bold", "name_de": name} for word, name in [("Guard", "Wache"), ("Armor", "Panzer")]}
    rows = [{"k": "Guard"}, {"k": "Armor 2, Guard."}, {"k": "Guard me"}, {"k": "Armor", "k_de": "Schild"}]
    game = load(tmp_path, [{"text": "$k ${1 if 'Guard' in k else 0}"}], "de", rows, keywords=keywords)
    assert printed(game) == ["Wache 1", "Panzer 2, Wache. 1", "Guard me 1", "Schild 0"]


@pytest.mark.parametrize(
    ("node", "shown"),
    [
        ({"text": "Guard 2"}, "Wache 2"),
        ({"text": "Guard", "reminders": True}, "Wache (Blockt.)"),
        ({"text": "Guard me"}, "Guard me"),
        ({"text": "Guard", "text_de": "Hut"}, "Hut"),
        ({"text": "Guard", "translate": False}, "Guard"),
    ],
)
def test_a_text_of_keywords_needs_no_twin(tmp_path, node, shown):
    keywords = {"Guard": {"name_de": "Wache", "reminder": "Blocks.", "reminder_de": "Blockt."}}
    assert printed(load(tmp_path, [node], "de", [{"k": 1}], keywords=keywords)) == [shown]


def test_a_twin_that_names_a_picture_of_its_own_changes_no_condition(tmp_path):
    front = [{"text": "$a ${a | length}", "if": "a == 'exit.png'"}]
    assert printed(load(tmp_path, front, "de", [{"a": "exit.png", "a_de": "ausgang.png"}])) == ["ausgang.png 8"]
