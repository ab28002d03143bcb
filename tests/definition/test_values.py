"""Lengths and expressions."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cutsheet import GameError
from cutsheet.core.units import format_mm, parse_length, parse_size
from cutsheet.definition.expressions import Scope, evaluate, parse_text
from cutsheet.definition.values import as_text, typed

RULES = {"hand": typed("5"), "items": typed("3"), "damage": {"1": "low"}, "cups": [2, 4]}
ROW = {"cost": typed("007"), "name": "Imp", "rare": typed("no"), "range": typed("2"), "rules": "Flies.", "big": "1,000"}


def value_of(text, columns=True):
    return as_text(evaluate(parse_text(text, columns), Scope({"rules": RULES}, ROW)))


@pytest.mark.parametrize(
    ("text", "mm"),
    [("3mm", 3), ("1.5cm", 15), ("0.125in", 3.175), ("72pt", 25.4), ("0", 0), ("-2 MM", -2), ("1,5mm", 1.5)],
)
def test_lengths(text, mm):
    assert parse_length(text) == (pytest.approx(mm), "mm")


@pytest.mark.parametrize("text", ["63mm x 88mm", "63x88mm", "6.3cm × 88 mm"])
def test_sizes(text):
    assert parse_size(text) == pytest.approx((63, 88))


@pytest.mark.parametrize("text", ["3", "3em", "mm", "nanmm", "1e99mm", "--1mm", ""])
def test_bad_lengths_say_what_to_write(text):
    with pytest.raises(GameError) as caught:
        parse_length(text)
    assert caught.value.problems[0].remedy


@given(st.text("0123456789.,-+e mcinptfr%x×", max_size=14) | st.text(max_size=8))
def test_any_length_is_finite_or_an_error(text):
    for parse in (parse_length, parse_size):
        try:
            assert abs(parse(text)[0]) <= 10_000
        except GameError as failure:
            assert failure.problems[0].remedy


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("$name costs $cost", "Imp costs 007"),
        ("${cost + 1}", "8"),
        ("${rules.hand / 2} ${rules.hand * 2 / 2}", "2.5 5"),
        ("${rules.items} ${rules.damage[1]}", "3 low"),
        ("$5, $$name, $${x} and 100$", "$5, $name, ${x} and 100$"),
        ("${'rare' if rare else 'common'}", "common"),
        ("${cost == 7} ${cost == '007'}", "yes yes"),
        ("${name | upper ~ '}'}", "IMP}"),
        ("${range + 1} ${range(2) | join('-')}", "3 0-1"),
        ("$rules ${rules.hand}", "Flies. 5"),
        ("${-2 | signed} ${2.5 | round} ${'%02d' | format(rules.hand)}", "−2 3 05"),
        ("${missing | default('none')}", "none"),
    ],
)
def test_expressions(text, printed):
    assert value_of(text) == printed


def test_data_expands_only_expressions():
    assert value_of("$name $$ ${rules.hand}", columns=False) == "$name $$ 5"


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("$nmae", "did you mean 'name'"),
        ("${nmae | upper}", "did you mean 'name'"),
        ("${[nmae]}", "did you mean 'name'"),
        ("${rules.hnad}", "did you mean 'hand'"),
        ("${name | uper}", "did you mean 'upper'"),
        ("${name + 1}", "name is 'Imp'"),
        ("${1 / 0}", "division by zero"),
        ("${big * 2}", "thousands or decimals"),
        ("${rules.hand", "no closing brace"),
        ("${max}", "unknown column"),
    ],
)
def test_mistakes_are_explained(text, told):
    with pytest.raises(GameError, match=told):
        value_of(text)


@pytest.mark.parametrize(
    "source",
    [
        "name.__class__",
        "name['__class__']",
        "range.__globals__",
        "len.__self__",
        "name | attr('format')",
        "name.format(1)",
        "[name] | map(attribute='__class__') | list",
        "rules.cups.append(1)",
        "name.ljust(10**9)",
        "self",
        "'x' * 10**9",
        "[[0] * 9999] * 9999",
        "9 ** 9 ** 9",
        "range(10**9)",
        "'%999999999d' % 1",
        "('x' * 9999) | replace('x', 'y' * 9999)",
        "range(9999) | join('x' * 9999)",
        "(" * 500 + "1" + ")" * 500,
        "1 + " * 600 + "1",
    ],
    ids=lambda source: source[:30],
)
def test_expressions_can_neither_escape_nor_grow(source):
    with pytest.raises(GameError):
        value_of(f"${{{source}}}")


_WORDS = [
    "name",
    "cost",
    "rules",
    ".",
    "cups",
    "|",
    "join",
    "(",
    ")",
    "[",
    "]",
    "'",
    "1",
    "+",
    "*",
    "-",
    "~",
    " if ",
    ",",
    "}",
]


@given(st.lists(st.sampled_from([*_WORDS, "range", "sum", "first", "%", " ", "{", ":"]), max_size=9))
def test_any_expression_gives_text_or_an_error(words):
    try:
        assert " at 0x" not in value_of(f"${{{''.join(words)}}}")
    except GameError as failure:
        assert failure.problems[0].message


@pytest.mark.parametrize(("mm", "text"), [(25.4 / 8, "3.175mm"), (10 / 3, "3.33mm"), (63.5, "63.5mm"), (-1e-5, "0mm")])
def test_a_length_prints_as_it_would_be_typed(mm, text):
    assert format_mm(mm) == text
