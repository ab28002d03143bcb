"""Reading a rulebook: its problems, the rules that it uses, and its digest."""

import pytest
from support import page_texts, run

from cutsheet.changes.hashing import scene_hash
from cutsheet.commands.prepare import load, prepare
from cutsheet.documents.rulebook import make_rulebook, read_rulebook

BEFORE = "# Rules\n\nDraw ${rules.hand\n  + 1} cards.\n\n"  # so what follows starts on line 6
TEXT = "# Rules\n\nDraw ${rules.hand} {fire} cards and play.\n\n![One](piece:spells/ember) ![](square.svg)\n"


def problems_of(game):
    prepared = prepare(game)
    make_rulebook(prepared.layout, prepared.game.components["rulebook"], (210, 297))
    return prepared.report.problems


def manuscript(game, **overrides):
    prepared = prepare(load(game, overrides=overrides))
    read = read_rulebook(prepared.layout, prepared.game.components["rulebook"])
    assert prepared.report.problems == ()
    return read


@pytest.mark.parametrize(
    ("markdown", "line", "said"),
    [
        ("one\n**two\nthree {fier}**", 8, "error: unknown icon 'fier'\n  fix: did you mean 'fire'?"),
        ("- a\n- ${rules.hnad}", 7, "did you mean 'hand'?"),
        ("a ${rules.hand", 6, "has no closing brace"),
        ("| a |\n|---|\n| b |\n| ${1 +} |", 9, "error:"),
        ("> a | b\n> -|-\n> | c \\| d | e | |\n> f | g | h", 9, "more cells than the table's header"),
        ("![](piece:spells/embr)", 6, "there is no piece 'spells/embr'\n  fix: did you mean 'ember'?"),
        ("![](square.svg)\n![](piece:spels)", 7, "unknown component 'spels'"),
        ("![](piece:hexes){side=back}", 6, "has no side 'back'"),
        ("![](piece:fate){side=7}", 6, "has no side '7'"),
        ("![](square.svg){side=back}", 6, "an image file has no `side`"),
        ("![](square.svg){widht=3mm}", 6, "did you mean 'width'?"),
        ("![](square.svg){width=30}", 6, "'30' has no unit"),
        ("![](square.svg){width = 3mm}", 6, "write options without spaces"),
        ("![](square.svg){width=0mm}", 6, "has no size"),
        ("a ![](square.svg){float=left}", 6, "cannot float here"),
        ("![](sqare.svg)", 6, "did you mean 'square.svg'?"),
        ("![](https://example.org/a.png)", 6, "never uses the network"),
        ("![](../outside.svg)", 6, "leads outside the workspace"),
        ("a\n火", 7, "no font has the character '火' (U+706B"),
        ("## Scoring\n\n[a](#scorng)", 8, "no heading is called '#scorng'\n  fix: did you mean 'scoring'?"),
        ("[a](other.md)", 6, "warning: the link to 'other.md' leads nowhere"),
        ("<script>", 6, "warning: the HTML '<script>' is printed as it stands"),
        ("[[content]]", 6, "did you mean 'contents'?"),
        ("text\n[[pagebreak]]", 6, "in the middle of a paragraph"),
        ("> [[pagebreak]]", 6, "cannot be inside a list or a quote"),
        ("> " * 30 + "deep", 6, "nested too deeply"),
        ("```diagramm\nx\n```", 6, "warning: this 'diagramm' block is printed as it stands"),
        ("```diagram\nnodes: []\n```", 7, "a diagram has no `size`"),
        ("```diagram\nsize: 9mm\nnodes:\n  - {shape: rect, fil: red}\n```", 9, "did you mean 'fill'?"),
        ("```diagram\nsize: 9mm\nnodes: []\ncaption: a {fier}\n```", 9, "unknown icon"),
        ("```diagram\nsize: 900mm\nnodes: []\n```", 7, "warning: this diagram is too large for the page"),
        ("```components\nspells: a\nhexs: b\n```", 8, "did you mean 'hexes'?"),
        ("```table\nfor: 2\ncolumns: {a: b}\nalign: left left\n```", 9, "one word in `align` for each"),
        ("|Unbreakable" * 30 + "\n" + "|-" * 30, 6, "error: this table needs"),
    ],
)
def test_a_mistake_is_told_once_with_its_line(game_with, markdown, line, said):
    (problem,) = problems_of(game_with(BEFORE + markdown))
    assert (problem.pos.file.name, problem.pos.line) == ("rules.md", line)
    assert said in str(problem)
    assert problem.remedy


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ("styles: {headng: loud}", "did you mean 'heading'?"),
        ("styles: {heading: lood}", "did you mean 'loud'?"),
        ("styles: {body: faint}", "too pale for a white page"),
        ("margin: 100mm", "leaves no room"),
        ("size: 30mm, columns: 3", "leaves no room"),
    ],
)
def test_a_mistake_in_the_component_is_told(game_with, keys, said):
    (problem,) = problems_of(game_with("text", keys))
    assert problem.pos.file.name == "game.yaml"
    assert said in str(problem)


def test_check_tells_every_mistake_and_build_writes_nothing(game_with, tmp_path):
    game = game_with("{a} ${rules.b}\n\n![](c.png)")
    for command in (["check"], ["build", "--out", tmp_path / "build"]):
        result = run(*command, game)
        assert result.exit_code == 1
        assert result.output.count("rules.md:") == 3
    assert not (tmp_path / "build").exists()


def test_a_book_that_grows_without_end_is_stopped(game_with):
    result = run("check", game_with(BEFORE + "```table\nfor: 9999\ncolumns: {a: \"${'x' * 9000}\"}\n```"))
    assert result.exit_code == 1
    assert "rules.md:8: error: this takes more than" in result.output


def test_html_stays_text(game_with):
    prepared = prepare(game_with("a <b>bold</b>\n\n<div>\nblock\n</div>"))
    made = make_rulebook(prepared.layout, prepared.game.components["rulebook"], (210, 297))
    assert page_texts(made.pdf)[0].split()[:5] == ["a", "<b>bold</b>", "<div>", "block", "</div>"]


def test_it_knows_the_pieces_that_it_shows_and_the_rules_that_it_and_they_read(game_with):
    diagram = "```diagram\nsize: 30mm\nnodes: [{text: '${rules.unused}'}]\n```"
    assert manuscript(game_with(TEXT)).rules == {"rules.hand", "rules.damage.fire", "piece spells/ember"}
    assert manuscript(game_with(diagram)).rules == {"rules.unused"}


def test_the_digest_ignores_what_does_not_show(game_with):
    before = manuscript(game_with(TEXT)).digest(scene_hash)
    square = (game_with(TEXT).parent / "square.svg").read_bytes()
    same = [
        TEXT.replace(" and ", "\nand  ") + "\n<!-- a note -->\n",
        f"---\ntags: [draft]\n---\n{TEXT}",
        TEXT.replace("${rules.hand}", "5").replace("square.svg", "renamed.svg"),
        TEXT.replace("\n", "\r\n").encode("utf-16"),
    ]
    for text in same:
        assert manuscript(game_with(text, files={"renamed.svg": square})).digest(scene_hash) == before
    assert manuscript(game_with(TEXT), **{"rules.unused": 2}).digest(scene_hash) == before


def test_the_digest_follows_all_that_shows(game_with):
    square = (game_with(TEXT).parent / "square.svg").read_text()
    books = [
        manuscript(game_with(TEXT)),
        manuscript(game_with(TEXT), **{"rules.hand": 6}),
        manuscript(game_with(TEXT.replace("play", "*play*"))),
        manuscript(game_with(TEXT.replace("ember", "tide"))),
        manuscript(game_with(TEXT, "columns: 2")),
        manuscript(game_with(TEXT, "styles: {title: loud}")),
        manuscript(game_with(TEXT, "cover: [{text: a}]")),
        manuscript(game_with(TEXT, "cover: [{text: b}]")),
        manuscript(game_with(TEXT, files={"square.svg": square.replace("#ffff00", "red")})),
    ]
    assert len({book.digest(scene_hash) for book in books}) == len(books)


def test_the_digest_is_the_same_in_every_release(game_with):
    """Print records hold it. If this fails, every user's rulebook would seem to have changed."""
    assert manuscript(game_with(TEXT)).digest(scene_hash) == "f81bb5793bc27ec5ea37"
