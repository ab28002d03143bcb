"""`markup` chooses the syntax alone."""

import json
import random

import pytest
from support import pieces_of

from cutsheet.changes.hashing import piece_hash

# Everything here means the same under basic and rich markup.
WORDS = [
    *("Draw", "two", "cards", "incomprehensible", "office", "Guard", "**bold words**", "*slanted*", "{coin}", "2 * 3"),
    *('"quoted words"', "it's", '6"', "♥", "Drachen\xadfeuer\xadzauber", "бгдпт", "\n", "\n\n", "\n\n\n"),
]
HEAD = 'icons: {coin: coin.svg, "♥": red.svg}\nkeywords: {Guard: bold red}\n'
NODE = "{%s, in: safe, width: $width, size: 9pt, shrink-to: 5pt, align: $align, hyphenate: $hyphens, language: $tongue}"


def rows(seed):
    pick = random.Random(seed)
    return [
        {
            "words": "Go " + " ".join(pick.choices(WORDS, k=pick.randint(1, 25))),
            "width": f"{pick.randint(25, 55)}mm",
            "align": pick.choice(["left", "center", "justify"]),
            "hyphens": pick.random() < 0.3,
            "tongue": pick.choice(["", "en", "de", "fr", "sr"]),
        }
        for _ in range(40)
    ]


@pytest.mark.parametrize("content", ["text: $words", "table: [[$words]]"])
def test_the_same_words_are_set_alike_under_basic_and_rich_markup(card, content):
    keys = f"kind: card, size: 63mm x 150mm, data: {json.dumps(rows(content), ensure_ascii=False)}"
    basic, rich = (
        list(map(piece_hash, pieces_of(card.game(NODE % content, f"markup: {markup}", keys=keys, base=HEAD))))
        for markup in ("basic", "rich")
    )
    assert basic == rich and len(set(basic)) > 35


def test_basic_markup_prints_the_marks_of_rich_markup(card):
    node = r"{text: '- {red: a} {coin 3} ~~b~~ <br> \n \-}', size: 8pt}"
    printed = card(node, base="", warnings=1)
    assert printed.lines == [r"-{red:a}{coin3}~~b~~<br>\n\-}"]


def test_a_blank_line_is_half_an_em_under_any_markup(card):
    for markup in ("none", "basic", "rich"):
        a, b, c = card('{text: "A\\nB\\n\\nC", size: 10mm}', base=f"markup: {markup}\n").letters
        assert (b.baseline - a.baseline, c.baseline - b.baseline) == pytest.approx((12, 17), abs=0.01)


def test_local_forms_of_letters_are_the_same_under_any_markup(card):
    def hashed(markup, language):
        return piece_hash(card(f"{{text: бгдпт, language: {language}, markup: {markup}}}", base="").piece)

    assert hashed("none", "sr") == hashed("basic", "sr") == hashed("rich", "sr") != hashed("none", "ru")


@pytest.mark.parametrize("markup", ["basic", "rich"])
@pytest.mark.parametrize("words", ['"A" "B"', "♥ ♥ ♥ ♥"])
def test_quotes_and_icons_that_do_not_fit_are_an_error(card, markup, words):
    nodes = f"{{text: '{words}', width: 13mm, max-lines: 1}}"
    assert not card.problems(nodes, base="")
    [problem] = card.problems(nodes, f"markup: {markup}\nlanguage: fr", base=HEAD)
    assert problem.severity == "error" and "does not fit" in problem.message
