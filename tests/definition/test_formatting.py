"""A formula keeps the formatting of each character that it takes from a cell. Here <these> are bold."""

import random
import re

import pytest

from cutsheet import GameError
from cutsheet.definition.expressions import Scope, evaluate, expand, parse_text
from cutsheet.definition.values import as_shown, as_text, translated, typed
from cutsheet.definition.yamltree import Scalar
from cutsheet.text.string_operations import styles_of
from cutsheet.text.styled import BOLD, PLAIN, Span, StyledText


def cell(marked):
    parts = re.split("[<>]", marked)
    return typed(StyledText(Span(part, BOLD if index % 2 else PLAIN) for index, part in enumerate(parts) if part))


def marked(value):
    text = as_shown(value)
    letters = (f"<{letter}>" if style.bold else letter for letter, style in zip(text, styles_of(text), strict=True))
    return "".join(letters).replace("><", "")


ROW = {"t": cell("go <go> go"), "u": cell(" <a>ßb "), "n": cell("<12>"), "yes": cell("<yes>"), "plain": "go go go"}


def value_of(source, row=ROW):
    return evaluate(parse_text(f"${{{source}}}"), Scope({}, row, facts={"row": row}))


@pytest.mark.parametrize(
    ("source", "printed"),
    [
        ("'go ' ~ t", "go go <go> go"),
        ("t ~ ' ' ~ t", "go <go> go go <go> go"),
        ("plain + t", "go go gogo <go> go"),
        ("t * 2", "go <go> gogo <go> go"),
        ("plain if t else t", "go go go"),
        ("plain | upper if t else t", "GO GO GO"),
        ("'' or t", "go <go> go"),
        ("t[3:]", "<go> go"),
        ("t[:-3]", "go <go>"),
        ("t[0] ~ t[3] ~ t[-1] ~ t[-4]", "g<g>o<o>"),
        ("t[::-3]", "o<o>o"),
        ("t | reverse", "og <og> og"),
        ("row.t | upper", "GO <GO> GO"),
        ("t | title", "Go <Go> Go"),
        ("t.upper().lower() | capitalize", "Go <go> go"),
        ("u | upper | trim", "<A>SSB"),
        ("t.strip('go')", " <go> "),
        ("t.split()[1] ~ t.split(' ', 1)[1]", "<gogo> go"),
        ("t.split() | map('upper') | join('-')", "GO-<GO>-GO"),
        ("'is ' ~ t.split() | string", "is go, <go>, go"),
        ("['a', 'b'] | join(n)", "a<12>b"),
        ("t | replace('go', 'stop')", "stop <stop> stop"),
        ("plain | replace(' ', n)", "go<12>go<12>go"),
        ("t | reject('eq', ' ') | join", "go<go>go"),
        ("t[3:] | first", "<g>"),
        ("n | list | join('.')", "<1>.<2>"),
        ("'12 %03d%% %-6.4s|%s' % (n, t, 12)", "12 <012>% go <g>  |12"),
        ("'%s go' | format(t)", "go <go> go go"),
        ("n ~ 12 ~ yes", "<12>12<yes>"),
        ("n | signed", "<+12>"),
        ("'' ~ (n + 0)", "12"),
    ],
)
def test_each_character_keeps_its_formatting(source, printed):
    assert marked(value_of(source)) == printed


@pytest.mark.parametrize(
    ("written", "printed"),
    [
        ("go ${'go'} <go> go", "go go <go> go"),
        ("<Draw ${1 + 1}> cards", "<Draw 2> cards"),
        ("$${a} <$${a}> ${'}'} <b>", "${a} <${a}> } <b>"),
        ("$${a} <$${a}>", "${a} <${a}>"),
        ("<${1 + 1}>", "<2>"),
    ],
)
def test_a_formula_in_a_cell_prints_as_it_looks_there(written, printed):
    assert marked(expand(Scalar(cell(written), None), Scope({}))) == printed


def test_a_bold_formula_still_gives_a_number():
    assert expand(Scalar(cell("<${1 / 3}>"), None), Scope({})) * 3 == 1


def test_a_translation_keeps_both_its_formatting_and_its_original():
    value = value_of("t | upper", {"t": translated(cell("va <va>"), "go go")})
    assert (marked(value), value.original) == ("VA <VA>", "GO GO")


STEPS = """X~X X+'a' 2*X X[1:] X[::-2] X[-1] X[9] X|upper X|lower X|title X|capitalize X|trim X|reverse X|first X|last
    X|sort|join X|unique|join(X) X|max X|list|string X.split()|join('-') X.split('a',1)[-1] X.strip('a') X.upper()
    X|replace('a','bb') X|replace('',X) '%5.2s%%'%X X|format(1) X|length X==X X|signed X[:'a'] X.split('')"""


def test_formatting_never_changes_the_words():
    chance = random.Random(4)

    def words(source, text):
        try:
            return as_text(value_of(source, {"t": text}))
        except GameError:
            return None

    for _ in range(300):
        source = chance.choice(STEPS.split()).replace("X", "(" + chance.choice(STEPS.split()).replace("X", "t") + ")")
        letters = chance.choices(["a", "a", " ", "ß", "İ", "Σ", "-", "%s"], k=chance.randint(1, 6))
        styled = StyledText(Span(letter, chance.choice([PLAIN, BOLD])) for letter in letters)
        assert words(source, styled) == words(source, "".join(letters)), (source, letters)


@pytest.mark.parametrize("source", ["t[0]", "t | first"])
def test_taking_one_letter_of_a_long_cell_counts_as_work(source):
    scope = Scope({}, {"t": cell("<a>" + "b" * 3000)})
    evaluate(parse_text(f"${{{source}}}"), scope)
    assert scope.trace.steps >= 100


@pytest.mark.parametrize("value", [cell("<a>"), cell("yes"), translated("a", "b"), translated(cell("<a>"), "b")])
def test_a_message_calls_every_sort_of_text_text(value):
    with pytest.raises(GameError, match="text in place of a number") as raised:
        value_of("t - 1", {"t": value})
    assert raised.value.problems[0].remedy.endswith(" (text)")
