"""YAML prints as typed, and its traps get a message that shows the fix."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import face_pdf, page_texts, pieces_of, write_game

from cutsheet import GameError
from cutsheet.definition.yamltree import parse_yaml

FILE = Path("game.yaml")


@pytest.mark.parametrize(
    "typed", ["no", "NO", "on", "1:30", "007", "1.10", "+1", "010", "1e3", "null", "~", "2,50", "="]
)
def test_values_print_as_typed(tmp_path, typed):
    game = f"""
        rules:
          value: {typed}
        components:
          c:
            kind: card
            data:
              - cell: {typed}
            front:
              - text: $cell|${{cell}}|${{rules.value}}
    """
    assert page_texts(face_pdf(pieces_of(write_game(tmp_path, game))[0])) == ["|".join([typed] * 3)]


@pytest.mark.parametrize(
    ("text", "line", "cause", "fix"),
    [
        ("a: 1\nfill: #ff0000\n", 2, "comment", '"#ff0000"'),
        ("a: 1\ntext: Deal 2 #1\n", 2, "comment", '"Deal 2 #1"'),
        ("a:\n\tb: 1\n", 2, "tab", "spaces"),
        ("a: 1\nb: 2\na: 3\n", 3, "duplicate key 'a': line 1", "rename"),
        ("a: 1\ntext: {fire} burns\n", 2, "YAML", 'text: "{fire} burns"'),
        ("text: {fire}\n", 1, "no value", 'text: "{fire}"'),
        ("text: Attack: 2\n", 1, "not valid YAML", 'text: "Attack: 2"'),
        ("text: *bold* move\n", 1, "YAML", "quotes"),
        ("text: &co are here\n", 1, "anchor", '"&co are here"'),
        ("text: !danger\n", 1, "tag", "quotes"),
        ("text: [fire] burns\n", 1, "not valid YAML", 'text: "[fire] burns"'),
        ("- {text: Draw, then discard}\n", 1, "'then discard' as a key", "comma in quotes"),
        ("- {text: ${rules.hand}}\n", 1, "YAML", "quotes"),
        ('a: 1\nb: "open\nc: 2\n', 2, "never closes", "close it"),
        ('image: "art\\dog.png"\n', 1, "escape", "single quotes"),
        ("a: 1\n---\nb: 2\n", 2, "second YAML document", "remove"),
        ("a: 1\nb: \x07\n", 2, "character", "retype"),
        ("a: &x [1, *x]\n", 1, "no finished anchor", "quotes"),
        ("[" * 50_000, 1, "nested more than", "flatten"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_traps_are_located_and_explained(text, line, cause, fix):
    with pytest.raises(GameError) as caught:
        parse_yaml(text, FILE)
    (problem,) = caught.value.problems
    assert (problem.pos.line, cause in problem.message, fix in problem.remedy) == (line, True, True), problem


def test_an_alias_bomb_is_refused():
    text = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 12))
    with pytest.raises(GameError, match="aliases here expand"):
        parse_yaml(text, FILE)


def test_merge_keys_and_comments():
    tree = parse_yaml("base: &b {x: 1, y: 2}  # a note\nmore: {<<: *b, y: 3}\n", FILE)
    assert {key: node.text for key, node in tree.entries["more"].entries.items()} == {"x": "1", "y": "3"}


@given(st.text(" \n\t:-{}[],#&*!|>'\"%@?<\\a1é\0\ud7ff", max_size=40) | st.text(max_size=40))
def test_any_text_parses_or_gives_a_located_error(text):
    try:
        assert parse_yaml(text, FILE).pos.line >= 1
    except GameError as failure:
        assert all(problem.pos.line >= 1 and problem.remedy for problem in failure.problems)
