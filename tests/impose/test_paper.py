"""Papers and options."""

import json
import math

import pytest
from support import run

from cutsheet.core.diagnostics import GameError
from cutsheet.impose.options import PrintOptions
from cutsheet.impose.paper import default_paper, parse_paper


@pytest.mark.parametrize(
    ("text", "name", "size"),
    [
        (" A4 ", "a4", (210, 297)),
        ("a6", "a6", (105, 148)),
        ("Half Letter", "half-letter", (139.7, 215.9)),
        ("US Letter", "letter", (215.9, 279.4)),
        ("a4-letter", "a4-letter", (210, 279.4)),
        ("200mm x 300mm", "200x300mm", (200, 300)),
        ("30 x 20cm", "200x300mm", (200, 300)),
        ("8.5in x 13in", "215.9x330.2mm", (215.9, 330.2)),
    ],
)
def test_a_paper_is_portrait_and_its_name_reads_back(text, name, size):
    paper = parse_paper(text)
    assert (paper.name, (paper.width, paper.height)) == (name, size)
    assert parse_paper(name) == paper


@pytest.mark.parametrize(
    ("text", "words"),
    [("leter", "did you mean 'letter'"), ("", "200mm x 300mm"), ("../x", "unknown"), ("2mm x 3mm", "too small")],
)
def test_a_bad_paper(text, words):
    with pytest.raises(GameError, match=words):
        parse_paper(text)


@pytest.mark.parametrize(
    ("settings", "name"),
    [
        ({"LANG": "en_US.UTF-8"}, "letter"),
        ({"LANG": "fr_CA"}, "letter"),
        ({"LANG": "de_DE.UTF-8@euro"}, "a4"),
        ({"LANG": "C.UTF-8"}, "a4"),
        ({"LANG": "en_US.UTF-8", "LC_PAPER": "en_GB.UTF-8"}, "a4"),
        ({"LC_ALL": "es_MX.UTF-8", "LC_PAPER": "en_GB.UTF-8"}, "letter"),
    ],
)
def test_the_default_paper_follows_the_locale(monkeypatch, settings, name):
    for variable in ("LC_ALL", "LC_PAPER", "LANG"):
        monkeypatch.setenv(variable, settings.get(variable, ""))
    assert default_paper().name == name


@pytest.mark.parametrize(
    "bad",
    [{"layout": "duplx"}, {"bleed": -1}, {"bleed": math.nan}, {"margin": 120}, {"copies": 0}, {"offset": (0, 99)}],
    ids=str,
)
def test_bad_options_are_refused_with_a_remedy(bad):
    with pytest.raises(GameError) as refusal:
        PrintOptions(**bad)
    assert refusal.value.problems[0].remedy


def test_options_for_the_manifest():
    stored = json.loads(json.dumps(PrintOptions(paper=parse_paper("a3"), offset=(1, 2)).as_json()))
    assert (stored["paper"], stored["offset"], stored["bleed"]) == ("a3", [1, 2], None)


@pytest.mark.parametrize("command", ["build", "preview"])
def test_a_second_paper_is_wrong_usage(command):
    result = run(command, "perilous-planet", "--paper", "a4", "--paper", "letter")
    assert result.exit_code == 2 and "papers: [a4, letter]" in result.output and "cutsheet release" in result.output
