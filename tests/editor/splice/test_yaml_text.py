import json
import re
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from cutsheet.core.diagnostics import GameError
from cutsheet.editor.splice.yaml_text import YamlText, shifted

SAMPLE = """\
# The top.
title: 'It''s é'   # one
empty:
rules: {hand: 5, "goal": 007, list: [a, b]}  # two
note: |  # three
  first
  second

folded: >-
  some
  words
flat:
- one
-   two: 2   # four
    three: "3"
front:
    # five
    - {text: 😀 $name, size: 9pt}
    - column:
        - text: a
          bold: yes

      gap: 1mm
    - [
        x,
        y
      ]
last: end"""
TEXTS = st.text("ab é😀:#,[]{}'\"\\\n\t-?&*!|>%@$0.\xa0\x85\u2028", max_size=8)


def edited(text, change):
    change(file := YamlText(text, Path("game.yaml")))
    return file.text


def loaded(text):
    """By another reader than the one that checks each splice."""
    return yaml.load(text, Loader=yaml.BaseLoader)


def walk(data, steps=()):
    yield steps, data
    for step, item in data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ():
        yield from walk(item, (*steps, step))


@pytest.mark.parametrize(
    ("before", "steps", "value", "after"),
    [
        ("a: 'x'  # c\r\nb: 1\r\n", ("a",), "it's", "a: 'it''s'  # c\r\nb: 1\r\n"),
        ('a: "x"', ("a",), "y", 'a: "y"'),
        ("a: x", ("a",), "#fff", 'a: "#fff"'),
        ("- {a: x}", (0, "a"), "${rules.hand}", '- {a: "${rules.hand}"}'),
        ("- { a: x }", (0, "b"), "2mm", "- { a: x, b: 2mm }"),
        ("a:\nb: 1", ("a",), "x", "a: x\nb: 1"),
        ("a: &n 3\nb: *n", ("a",), "4", "a: &n 4\nb: *n"),
        ("a: &n 3\nb: *n", ("b",), "4", "a: &n 3\nb: 4"),
        ("a: |\n  x\n\nb: 1", ("a",), "y\nz\n", "a: |\n  y\n  z\n\nb: 1"),
        ("- gap: 1  # c\r\n  row:\r\n  - a\r\n", (0, "x"), "2", "- gap: 1  # c\r\n  x: 2\r\n  row:\r\n  - a\r\n"),
        ("a: 1 # c", ("b",), [{"x": "1"}], "a: 1 # c\nb:\n  - {x: 1}"),
    ],
)
def test_a_value_keeps_the_spelling_around_it(before, steps, value, after):
    assert edited(before, lambda file: file.set(steps, value)) == after


def test_a_node_moves_with_its_comments():
    before = "# top\n- a\n# about b\n- {b: 1}  # b\n- row:\n    - c\n"
    after = "# top\n- a\n- row:\n    - c\n    # about b\n    - {b: 1}  # b\n"
    assert edited(before, lambda file: file.move((1,), (2, "row", 1))) == after


def test_json_stays_json():
    file = YamlText('[{"name": "a", "cost": 1}]', Path("rows.json"))
    file.set((0, "cost"), "2")
    file.set((0, "text"), "b")
    file.insert((1,), file.copy((0,)))
    assert json.loads(file.text) == 2 * [{"name": "a", "cost": 2, "text": "b"}]


def test_an_anchor_that_is_in_use_is_not_removed():
    with pytest.raises(GameError, match="nothing was changed"):
        edited("- &a {x: 1}\n- *a\n", lambda file: file.remove((0,)))


@settings(max_examples=300)
@given(st.data(), st.sampled_from(["\n", "\r\n"]))
def test_any_value_can_be_set_and_nothing_else_changes(data, line_end):
    text = SAMPLE.replace("\n", line_end)
    file, expected = YamlText(text, Path("game.yaml")), loaded(text)
    steps = data.draw(st.sampled_from([steps for steps, value in walk(expected) if isinstance(value, str)]))
    old, value = file.at(steps), data.draw(TEXTS)
    file.set(steps, value)
    dict(walk(expected))[steps[:-1]][steps[-1]] = value
    assert loaded(file.text) == expected
    assert file.text.startswith(text[: old.start]) and file.text.endswith(text[old.end :])
    assert re.findall(r"# \w\w\w+", file.text) == re.findall(r"# \w\w\w+", text)


@settings(max_examples=150)
@given(st.data(), st.sampled_from(["\n", "\r\n"]))
def test_any_changes_of_structure_read_back(data, line_end):
    file, model = YamlText(SAMPLE.replace("\n", line_end), Path("game.yaml")), loaded(SAMPLE)
    for _ in range(4):
        found = dict(walk(model))
        lists = [steps for steps, value in found.items() if isinstance(value, list)]
        steps = data.draw(st.sampled_from([steps for steps in found if steps]))
        action, holder = data.draw(st.sampled_from(["remove", "add", "insert", "move"])), found[steps[:-1]]
        if action == "remove":
            file.remove(steps)
            del holder[steps[-1]]
        elif action == "add" and isinstance(holder, dict):
            holder["new"] = data.draw(TEXTS)
            file.set((*steps[:-1], "new"), holder["new"])
        elif lists := [target for target in lists if action == "insert" or target[: len(steps)] != steps]:
            target = data.draw(st.sampled_from(lists))
            index = data.draw(st.integers(0, len(found[target])))
            if action == "insert":
                found[target].insert(index, {"text": data.draw(TEXTS)})
                file.insert((*target, index), dict(found[target][index]))
            elif isinstance(holder, list) and not file.at(target).flow:
                file.move(steps, (*target, index))
                found[target].insert(index, found[steps])
                del holder[shifted(steps, target, index, 1)[-1]]
        assert loaded(file.text) == model
        assert file.text.startswith("# The top.")
        assert set(re.findall(r"\r?\n", file.text)) == {line_end}
