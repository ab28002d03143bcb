"""What people write out of habit either means what they meant, or gets a message that says so."""

import pytest
from support import face_pdf, page_texts, pieces_of, run, write_game

ORC = "[{name: Orc, cost: 2, loss: −3, code: '3', empty: ''}]"
BADGE = "templates: {badge: {inputs: {label: x}, nodes: [{text: $label, in: safe}]}}"


def game_of(tmp_path, front="playtest-card", data=ORC, keys="", head="", files=None):
    lines = ["kind: card", f"data: {data}", f"front: {front}", keys]
    body = "".join(f"    {line}\n" for line in lines)
    return write_game(tmp_path, f"rules: {{hand: 5, top-up: 1}}\n{head}\ncomponents:\n  c:\n{body}", files)


def printed(game):
    return [page_texts(face_pdf(piece))[0] for piece in pieces_of(game)]


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("${cost} > 5", False),
        ("${cost} < 5", True),
        ("${cost > 5} and ${cost < 3}", False),
        ("${cost + 1} * 2 == 6", True),
        ("not ${cost}", False),
        ("'$name' == 'Orc'", True),
        ("'${name}' == 'Elf'", False),
        ("$cost < $rules.hand", True),
        (" $empty ", False),
        ("No", False),
    ],
)
def test_a_condition_is_one_expression(tmp_path, condition, holds):
    assert printed(game_of(tmp_path, f'[{{text: A, if: "{condition}"}}]')) == ["A" * holds]


def test_so_are_filters_and_constraints(tmp_path):
    rows = '{rows: [{n: 1}, {n: 9}], where: "${n} > 5"}'
    assert printed(game_of(tmp_path, "[{text: $n}]", rows)) == ["9"]
    assert "does not hold" in run("check", game_of(tmp_path, head='constraints: ["${rules.hand} > 5"]')).output


@pytest.mark.parametrize(
    ("front", "text"),
    [
        ("[{text: $rules.hand cards}]", "5 cards"),
        ("[{text: $name.png $rules.hand.Then}]", "Orc.png 5.Then"),
        ("[{row: [{for: cost, text: $loop.index}]}]", "12"),
        ("[{text: '${loss * 2} $loss'}]", "-6 −3"),
        ("[{text: $name, at: bottom center}]", "Orc"),
        ("[{use: token, with: {name: Gold, value: 7}}]", "7Gold"),
    ],
)
def test_what_was_meant_is_printed(tmp_path, front, text):
    assert "".join(printed(game_of(tmp_path, front))[0].split()) == text.replace(" ", "")


def test_a_rule_read_with_a_dot_is_recorded(tmp_path):
    assert "rules.hand" in pieces_of(game_of(tmp_path, "[{text: $rules.hand}]"))[0].rules


def test_the_settings_of_a_back_are_not_printed_on_the_front(tmp_path):
    game = game_of(tmp_path, data="[{name: Orc}]", keys="with: {back_color: crimson, back_title: Horde}")
    assert printed(game) == ["Orc"]


@pytest.mark.parametrize("size", ['2" x 3"', "[2in, 3in]", "2x3”"])
def test_sizes(tmp_path, size):
    outline = pieces_of(game_of(tmp_path, keys=f"size: {size}"))[0].outline
    assert (outline.width, outline.height) == pytest.approx((50.8, 76.2))


@pytest.mark.parametrize("back", ["none", "null", "~"])
def test_no_back(tmp_path, back):
    assert pieces_of(game_of(tmp_path, keys=f"back: {back}"))[0].back is None


@pytest.mark.parametrize(
    ("game", "status", "message"),
    [
        ({"front": "[{shape: circle, radius: 5mm}]"}, 1, "the shape 'circle' has no `radius`"),
        ({"front": "[{shape: circle, size: 5mm}]"}, 1, "did you mean 'width'?"),
        ({"front": "[{shape: rect, color: red}]"}, 1, "did you mean 'fill'?"),
        ({"front": "[{track: {count: 10}}]"}, 1, "`track` takes its spaces"),
        ({"front": "[{track: [{text: a}]}]"}, 1, "`track` takes its spaces"),
        ({"front": "[{text: a, style: {size: 9pt}}]"}, 1, "is a mapping"),
        ({"front": "[{text: '${code * 2}'}]"}, 1, "'3' is text"),
        ({"front": "[{text: '${code + code}'}]"}, 1, "'3' is text"),
        ({"front": "[{text: '${rules.top-up}'}]"}, 1, "write ['top-up']"),
        ({"front": "[{text: a, if: cost = 2}]"}, 1, "compare with =="),
        ({"front": "[{text: a, if: name == Elf}]"}, 1, "write 'Elf' with its quotes"),
        ({"front": "[{text: a, if: empty > 2}]"}, 1, "write (empty or 0)"),
        ({"data": "\n      - text: Draw the # of cards shown"}, 1, '"Draw the # of cards shown"'),
        ({"data": "[{text: Draw $rules.hand}]"}, 0, "write ${rules.hand}"),
        ({"data": "[{text: a}, {text: b}, {txet: c}]"}, 0, "only this row has 'txet'"),
        ({"front": "[{use: badge, with: {lable: a}}]", "head": BADGE}, 0, "did you mean 'label'?"),
        ({"front": "badge", "keys": "with: {lable: a}", "head": BADGE}, 0, "did you mean 'label'?"),
        ({"front": "[{text: $name, in: safe}, {text: Cost, in: safe}]"}, 0, "'Cost' is printed over 'Orc'"),
        ({"front": "[{text: $name, in: safe}, {shape: rect, in: bleed}]"}, 0, "painted over the text 'Orc'"),
    ],
)
def test_mistakes_are_named(tmp_path, game, status, message):
    result = run("check", game_of(tmp_path, **game))
    assert (result.exit_code, message in result.output) == (status, True), result.output


@pytest.mark.parametrize(
    "game",
    [
        {"front": "[{text: $name, in: safe, x: 0.3mm, color: gray}, {text: $name, in: safe}]"},
        {"front": "[{text: $cost, at: center, size: 90pt, color: silver}, {text: $name, at: center}]"},
        {"front": "[{text: $name, in: safe}, {shape: rect, in: bleed, fill: red 20%}]"},
        {"front": "[{text: $name, in: safe}, {shape: rect, in: bleed, opacity: 0.2}]"},
        {"front": "[{text: $name, in: safe}, {shape: rect, in: safe, stroke: red}]"},
        {"front": '[{text: "a\\nb", in: safe, line-height: 0.8}]'},
        {"head": "description: 4 # of players"},
        {"data": "[{name: Größe, text: '“Ação” à l’été: ¿qué? 3 m³, Šárka'}]"},
    ],
)
def test_what_is_meant_gets_no_warning(tmp_path, game):
    assert "no problems" in run("check", game_of(tmp_path, **game)).output


@pytest.mark.parametrize("cell", ["Привет".encode("cp1251"), "Café".encode("mac_roman"), "Miłość".encode("cp1250")])
def test_another_encoding_is_refused(tmp_path, cell):
    result = run("check", game_of(tmp_path, data="rows.csv", files={"rows.csv": b"name\n" + cell}))
    assert result.exit_code == 1
    assert "rows.csv:2: error" in result.output and "another encoding" in result.output


def test_a_cell_that_was_garbled_before_it_was_saved_is_noticed(tmp_path):
    game = game_of(tmp_path, data="rows.csv", files={"rows.csv": "name\nCafÃ©".encode()})
    assert "rows.csv:2: warning" in (output := run("check", game).output)
    assert "another encoding" in output
