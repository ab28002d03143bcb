"""The readers of basic and rich markup."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cutsheet.text.conventions import with_keywords, with_quotes
from cutsheet.text.markup import LineKind, plain_words, read_markup
from cutsheet.text.styled import ICON, Icon, Span, Style, StyledText

SEEDED = settings(derandomize=True, max_examples=300, deadline=None)
STATISTICS = [
    "*/*",
    "It is */* until dusk, and */* after.",
    "+*/+*",
    "1+*/1+*",
    "*+1/*+1",
    "-*/-* and */4 and 5/*",
    "(*/*)",
    "Power (*) and health (*)",
    "*-*",
    "*/*/*",
    "X/* or */X",
    "**/**",
    "ATK:*|*",
    "*²/*²",
]


def read(text, markup="rich"):
    return read_markup(text, markup)


def marked(text, test, markup="rich"):
    return "".join(span.text for span in read(text, markup).spans if test(span))


@pytest.mark.parametrize("markup", ["basic", "rich"])
@pytest.mark.parametrize("text", STATISTICS)
def test_stars_that_stand_for_numbers_are_printed(text, markup):
    assert marked(text, lambda span: not (span.style.emphasis or span.style.bold), markup) == text
    assert not read(text, markup).mistakes


@pytest.mark.parametrize(
    ("text", "italic"),
    [
        ("*a*/*b*", "ab"),
        ("*+1/+1*", "+1/+1"),
        ("a *+1/+1 counter*", "+1/+1 counter"),
        ("*gets 2/3*", "gets 2/3"),
        ("*2+*", "2+"),
        ("*It is */* now*", "It is */* now"),
        ("*(reminder)*", "(reminder)"),
        ("*/roll*", "/roll"),
    ],
)
def test_emphasis_round_numbers_is_still_emphasis(text, italic):
    assert marked(text, lambda span: span.style.emphasis, "basic") == italic


def test_spans_nest_and_hold_icons():
    spans = read("{a: x {b rgb(1, 2, 3) teal 50%: y{coin 3}} z}!").spans
    inner = ("a", "b", "rgb(1, 2, 3)", "teal 50%")
    assert [(p.text, p.names, p.icon) for p in spans] == [
        ("x ", ("a",), None),
        ("y", inner, None),
        (ICON, inner, Icon("coin", "3")),
        (" z", ("a",), None),
        ("!", (), None),
    ]


def test_a_pasted_no_break_space_serves_in_markup():
    assert read("-\xa0{red:\xa0a} {coin\xa03}") == read("- {red: a} {coin 3}")


def test_lines_become_items_rules_and_continuations():
    assert list(read("a\n- b<br>c\n  - d\n12. e\\n- f\n---\n-1 life\n1.5 coins\n\\- g").lines) == [
        LineKind(),
        LineKind("•", 1),
        LineKind("", 1),
        LineKind("–", 2),
        LineKind("12.", 1),
        LineKind("•", 1),
        LineKind(rule=True),
        *[LineKind()] * 3,
    ]


@pytest.mark.parametrize(
    ("text", "told", "serious"),
    [
        ("{burn: 3 damage", "never closed", True),
        ("burn: 3}", "closes nothing", True),
        ("a { b }", "neither an icon nor a span", True),
        ("{a: " * 30 + "}" * 30, "within 20 others", True),
        ("**bold", "never closed", False),
        ("~~old", "never closed", False),
    ],
)
def test_mistakes(text, told, serious):
    [mistake] = read(text).mistakes
    assert told in mistake.message and mistake.serious == serious and mistake.excerpt in text


def test_basic_markup_leaves_rich_markup_as_typed():
    text = "{burn: 3} {coin 3} ~~old~~ <br> \\n\n- item\n---"
    assert plain_words(text, "basic") == text
    assert plain_words("**a** {b}", "none") == "**a** {b}"


def test_plain_words():
    assert plain_words("{red: Take} **1**{bloom} {coin 3}.<br>- ~~no~~") == "Take 1 bloom 3 coin.\n• no"


def test_a_cells_formatting_lies_over_its_markup():
    cell = StyledText([Span("a<br>{co"), Span("in} 3", Style(strike=True)), Span("2", Style(script="super"))])
    assert marked(cell, lambda span: span.style.strike) == " 3"
    assert marked(cell, lambda span: span.style.script) == "2"
    assert [span.icon for span in read(cell).spans if span.icon] == [Icon("coin")]


def test_keywords_are_whole_words_in_any_script():
    keywords = {"Guard": ("k",), "First Strike": ("k",), "First": ("other",), "守護": ("k",), "+1": ("k",)}
    spans = with_keywords(
        read("Guard, Guardian, guard, **Gu**ard. First  Strike 守護を +1 +12 First Strikes").spans, keywords
    )
    assert "".join(span.text for span in spans if span.names == ("k",)) == "GuardGuardFirst  Strike守護+1"
    assert [span.text for span in spans if span.names == ("other",)] == ["First"]


def test_keywords_are_found_however_they_were_typed():
    typed = ["E\u0301lan", "King’s\xa0Guard", "Un\xadblock\xadable"]
    spans = with_keywords(read(", ".join(typed)).spans, dict.fromkeys(["Élan", "King's Guard", "Unblockable"], ("k",)))
    assert [span.text for span in spans if span.names] == ["Élan", *typed[1:]]


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en", '“Go,” it’s ‘on’. 6" "x"'),
        ("de_AT", '„Go,“ it’s ‚on‘. 6" "x"'),
        ("fr", '«\xa0Go,\xa0» it’s “on”. 6" "x"'),
    ],
)
def test_quotes_follow_the_language(language, expected):
    spans = with_quotes(read('"Go," it\'s \'on\'. 6" \\"x\\"').spans, language)
    assert "".join(span.text for span in spans) == expected


NOISE = st.lists(st.sampled_from([*"éж *{}:~\\\n\r-./", "**", "~~", "{a: ", "{b}", "<br>", "\\n", "- ", "1. ", "---"]))


@SEEDED
@given(NOISE.map("".join))
def test_any_text_is_read_and_keeps_its_letters(text):
    spans, blocks, mistakes = read(text)
    assert len(blocks) == 1 + sum(span.text.count("\n") for span in spans)
    assert all(mistake.excerpt in text and mistake.remedy for mistake in mistakes)
    if not any(span.names for span in spans) and not re.search("{[^{}]*:", text):
        assert re.findall(
            "[éж]", "".join(p.icon.name + p.icon.label if p.icon else p.text for p in spans)
        ) == re.findall("[éж]", text)


@SEEDED
@given(st.text(st.characters(codec="utf-8", exclude_categories=["Cc", "Zl", "Zp", "Zs"]), min_size=1))
def test_escaped_text_is_printed_as_it_stands(text):
    spans, _, mistakes = read(re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", text))
    assert "".join(span.text for span in spans) == text and not mistakes


def trees(depth):
    word = st.sampled_from(["ab", "c d", "é"])
    if not depth:
        return word
    return word | st.tuples(st.sampled_from(["x", "y", "**", "~~"]), st.lists(trees(depth - 1), min_size=1, max_size=3))


def written(tree, within=()):
    """The markup for a tree, and each word with the marks that it lies in."""
    if isinstance(tree, str):
        return tree, [(word, within) for word in tree.split()]
    mark = "x" if tree[0] in within else tree[0]
    parts = [written(child, (*within, mark)) for child in ["q", *tree[1], "q"]]
    inside = " ".join(text for text, _ in parts)
    return f"{{{mark}: {inside}}}" if mark.isalpha() else mark + inside + mark, [w for _, words in parts for w in words]


@SEEDED
@given(trees(4))
def test_each_word_takes_just_the_marks_that_it_lies_in(tree):
    text, words = written(tree)
    spans, _, mistakes = read(text)
    found = [(word, p.names, bool(p.style.bold), bool(p.style.strike)) for p in spans for word in p.text.split()]
    assert found == [(word, tuple(filter(str.isalpha, marks)), "**" in marks, "~~" in marks) for word, marks in words]
    assert not mistakes
