"""The names that formulas and templates read."""

import random

import pytest
from support import write_game

import cutsheet
from cutsheet.definition.expressions import Scope, evaluate, lone_name, parse_text, references_in


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("Pay $cost gold, $$price or $5", ["cost"]),
        ("cost ${rules.hand} name", ["rules/hand"]),
        ("${'rules.hand and cost' ~ name}", ["name"]),
        ("${name | title | replace('a', length)}", ["length", "name"]),
        ("${a if b is not none else true}", ["a", "b"]),
        ("${row['a b']} ${row.get('cost', spare)}", ["row/a b", "row/cost", "spare"]),
        ("${rules.damage['fire'].most} ${rules . cups[1]}", ["rules/cups/1", "rules/damage/fire/most"]),
        ("${rules.rings[ring].size}", ["ring", "rules/rings"]),
        ("${rules.names.keys() | sort(reverse=order)}", ["order", "rules/names"]),
        ("${max(low, 2)} ${min ~ 'min (of two)'}", ["low", "min"]),
        ("${name[:end].upper()} ${{'cost': n}.cost}", ["end", "n", "name"]),
        ("${größe + 1}", ["größe"]),
        ("${name |", []),
    ],
)
def test_a_formula_reads_its_names_and_no_other_words(text, read):
    assert sorted("/".join(reference) for reference in references_in(text)) == read


@pytest.mark.parametrize(
    ("text", "name"),
    [("$art", "art"), ("${ art }", "art"), ("$art.png", ""), ("${a + 1}", ""), ("art", ""), ("${", "")],
)
def test_a_value_that_is_one_name(text, name):
    assert lone_name(text) == name


def test_a_rule_that_is_not_among_those_read_never_changes_the_result():
    chance = random.Random(1)
    terms = ["rules.a", "rules['b']", "rules.get('c')", "rules.d.e", "rules.d['f']", "'rules.a'", "(rules.d | length)"]
    for _ in range(40):
        formula = parse_text("${" + " ~ ".join(chance.sample(terms, 2)) + "}")
        rules = {"a": 1, "b": 1, "c": 1, "d": {"e": 1, "f": 1}}
        scope = Scope({"rules": rules})
        before = evaluate(formula, scope)
        for name in "abc":
            after = evaluate(formula, Scope({"rules": rules | {name: 2}}))
            assert (after != before) == (f"rules.{name}" in scope.trace.rules)


@pytest.mark.parametrize(
    ("front", "is_read"),
    [
        ("{text: $tone}", True),
        ("{text: '${Tone}'}", True),
        ("{text: \"${row['tone']}\"}", True),
        ("{text: a, if: tone}", True),
        ("{text: a, style: toned}", True),
        ("{text: $x, for: x in tone}", True),
        ("{text: $tone, for: tone in tone}", True),
        ("{text: '${row.tone}', for: tone in 1..2}", True),
        ("{use: label}", True),
        ("{use: label, with: {tone: $tone}}", True),
        ("[{use: label, with: {tone: a}}, {use: label}]", True),
        ("{use: louder}", True),
        ("{text: 'tone ${1 + 1}'}", False),
        ("{text: \"${'tone'}\"}", False),
        ("{text: \"${row['name']}\"}", False),
        ("{text: $tone, for: tone in 1..2}", False),
        ("{track: 2, as: tone, each: {text: $tone}}", False),
        ("{use: label, with: {tone: a}}", False),
        ("{use: own}", False),
    ],
)
def test_a_value_in_with_is_idle_unless_a_template_reads_it_from_outside(tmp_path, front, is_read):
    game = f"""
        styles: {{toned: {{color: $tone}}}}
        templates:
          label: {{text: $tone}}
          own: {{let: {{tone: a}}, nodes: {{text: $tone}}}}
          louder: {{let: {{tone: '${{tone | upper}}'}}, nodes: {{text: $tone}}}}
        components: {{c: {{kind: card, data: [{{name: Owl}}], with: {{tone: red}}, front: {front}}}}}
    """
    warnings = [warning.message for warning in cutsheet.load(write_game(tmp_path, game)).warnings]
    assert warnings == ([] if is_read else ["`tone` does nothing here, as no template here uses it"])
