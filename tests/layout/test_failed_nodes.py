"""A node that fails has one error. Those that name it add none."""

import pytest
from support import run, write_game

NAMING = "{id: key, text: A, below: chart}, {text: B, in: key}, {text: C, avoid: [chart]}"


def errors(tmp_path, nodes):
    files = {"templates/part.yaml": "- {id: chart, text: A}\n"}
    game = write_game(tmp_path / "g", f"components: {{cards: {{kind: card, front: [{nodes}]}}}}", files)
    result = run("check", game)
    assert result.exit_code
    return [line for line in result.stderr.splitlines() if ": error: " in line]


@pytest.mark.parametrize(
    "broken",
    [
        "{id: chart, text: $nope}",
        "{id: \"${'chart'}\", text: $nope}",
        "{id: chart, text: A, in: nope}",
        "{column: [{id: chart, text: A}], gap: $nope}",
        "{use: part, x: $nope}",
    ],
)
@pytest.mark.parametrize("order", ["{0}, {1}", "{1}, {0}"])
def test_only_the_cause_is_told(tmp_path, broken, order):
    (line,) = errors(tmp_path, order.format(broken, NAMING))
    assert "nope" in line


def test_a_name_that_no_node_has_is_still_told(tmp_path):
    assert "called 'chrat'" in errors(tmp_path, "{id: chart, text: $nope}, {text: A, below: chrat}")[-1]


def test_nodes_that_wait_for_each_other_are_still_told(tmp_path):
    assert errors(tmp_path, "{id: a, text: A, below: b}, {id: b, text: B, below: a}")
