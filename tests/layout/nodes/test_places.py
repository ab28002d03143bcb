"""Maps, tracks round the edge and tables that stretch, as they are printed."""

import math
import random
import re

import numpy as np
import pytest
from support import face_pdf, page_texts, pieces_of, render, run, write_game

import cutsheet
from cutsheet.changes.hashing import piece_hash
from cutsheet.commands.prepare import prepare
from cutsheet.core.diagnostics import GameError
from cutsheet.core.outline.contours import area, path_area

PER_MM = 4
RED, BLUE, WHITE = (255, 0, 0), (0, 0, 255), (255, 255, 255)
PLACES = "id,name,x,y\nrye,Rye,20,50\nevry,Évry-sur-Mer,120,50\n"
DOTS = "route: {stroke: blue, stroke-width: 1mm}, each: [{shape: circle, width: 4mm, fill: red}]"


def board(tmp_path, node, files=None, size="150mm x 100mm"):
    tables = ", ".join(f"{name.partition('.')[0]}: {name}" for name in files or {})
    game = f"tables: {{{tables}}}\ncomponents:\n  map:\n    kind: board\n    size: {size}\n    front:\n      - {node}\n"
    return write_game(tmp_path / "g", game, files)


def map_of(tmp_path, places=PLACES, routes="from,to\nrye,evry\n", keys=DOTS, chosen="tables.places"):
    node = f'{{places: "${{{chosen}}}", routes: "${{tables.routes}}", {keys}}}'
    return board(tmp_path, node, {"places.csv": places, "routes.csv": routes})


def picture(game):
    return render(face_pdf(pieces_of(game)[0]), PER_MM)[0]


def color_at(image, x, y):
    return tuple(image[round(y * PER_MM), round(x * PER_MM)])


def spots(image, color):
    """The x and y of its pixels of that colour, in millimetres."""
    ys, xs = np.nonzero((image == color).all(axis=2))
    return (xs + 0.5) / PER_MM, (ys + 0.5) / PER_MM


def errors(game):
    try:
        problems = prepare(game).report.problems
    except GameError as failure:
        problems = failure.problems
    return [problem for problem in problems if problem.severity == "error"]


@pytest.mark.parametrize(
    ("x", "y", "at"),
    [
        ("40", "30,5", (40, 30.5)),
        ("４０", "1.5″", (40, 38.1)),
        ("40mm", "1.5in", (40, 38.1)),
        ("50%", "25\u202f%", (75, 25)),
        ("4,5 cm", '2"', (45, 50.8)),
        ("300px", "60,250", (25.4, 60.25)),
    ],
)
def test_a_place_is_centred_where_its_cells_say(tmp_path, x, y, at):
    y = '"' + y.replace('"', '""') + '"'
    xs, ys = spots(picture(map_of(tmp_path, f"id;x;y\na;{x};{y}\n", "from,to\n")), RED)
    assert (xs.mean(), ys.mean()) == pytest.approx(at, abs=0.2)


@pytest.mark.parametrize("ends", ["rye,evry", "RYE,Évry-sur-Mer", " Rye ,evry sur mer"])
def test_a_route_names_places_as_people_do_and_lies_beneath_them(tmp_path, ends):
    image = picture(map_of(tmp_path, routes=f"from,to\n{ends}\n"))
    assert [color_at(image, x, 50) for x in (15, 20, 70, 120, 125)] == [WHITE, RED, BLUE, RED, WHITE]


@pytest.mark.parametrize(("row", "y"), [("rye,evry,20", 30), ("evry,rye,20", 70), ("rye,evry,-10%", 60)])
def test_a_bend_swings_the_middle_to_the_left_and_takes_its_label_along(tmp_path, row, y):
    keys = f"{DOTS}, on-route: [{{shape: rect, width: 2mm, height: 2mm, fill: lime}}]"
    image = picture(map_of(tmp_path, routes=f"from,to,bend\n{row}\n", keys=keys))
    xs, ys = spots(image, (0, 255, 0))
    assert (xs.mean(), ys.mean()) == pytest.approx((70, y), abs=0.2)
    assert color_at(image, 67, y) == BLUE and color_at(image, 70, 50) == WHITE


def test_routes_between_the_same_places_all_show(tmp_path):
    routes = "from,to,color\nrye,evry,blue\nevry,rye,lime\nrye,evry,black\n"
    image = picture(map_of(tmp_path, routes=routes, keys='route: {stroke: "${item.color}", stroke-width: 2mm}'))
    assert {color_at(image, 70, y) for y in (44, 50, 56)} == {BLUE, (0, 255, 0), (0, 0, 0)}


def test_spaces_follow_a_bent_route(tmp_path):
    track = "{track: 5, direction: route, depth: 4mm, gap: 2mm, each: [{shape: rect, fill: lime}]}"
    image = picture(map_of(tmp_path, routes="from,to,bend\nrye,evry,25\n", keys=f"{DOTS}, on-route: [{track}]"))
    xs, ys = spots(image, (0, 255, 0))
    assert np.abs(np.hypot(xs - 70, ys - 87.5) - 62.5).max() < 3  # from the circle that the route is part of
    assert len(xs) / PER_MM**2 == pytest.approx(4 * (115.9 - 10 - 4 * 2), rel=0.12)


def test_a_label_knows_its_route(tmp_path):
    text = "${route.from.name} ${route.length | round} ${route.angle | round} ${route.upright | round}"
    game = map_of(tmp_path, routes="from,to\nevry,rye\n", keys=f'on-route: [{{text: "{text}"}}], each: []')
    assert page_texts(face_pdf(pieces_of(game)[0])) == ["Évry-sur-Mer 100 180 0"]


def test_without_each_or_route_it_has_lines_and_whole_names(tmp_path):
    game = map_of(tmp_path, keys="size: 14pt")
    assert not prepare(game).report.problems
    assert page_texts(face_pdf(pieces_of(game)[0]))[0].split() == ["Rye", "Évry-sur-Mer"]
    assert max(color_at(picture(game), 70, 50)) < 150


def test_a_place_that_a_filter_leaves_out_takes_its_routes_along(tmp_path):
    places, routes = PLACES + "lydd,Lydd,20,90\n", "from,to\nrye,evry\nrye,lydd\n"
    image = picture(map_of(tmp_path, places, routes, chosen="tables.places | selectattr('y', 'lt', 60)"))
    assert (color_at(image, 70, 50), color_at(image, 20, 70), color_at(image, 20, 90)) == (BLUE, WHITE, WHITE)


@pytest.mark.parametrize(
    ("more", "route", "place", "words"),
    [
        ("", "rye,evyr", "routes.csv:2", ["there is no place 'evyr'", "column B", "did you mean 'evry'?"]),
        ("", "rye,Rye", "routes.csv:2", ["to itself"]),
        ("b,Bath,,9\n", "rye,b", "places.csv:4", ["'Bath' has no x", "column C"]),
        ("b,Bath,9,far\n", "rye,b", "places.csv:4", ["'far' is not a length", "column D"]),
        ("b,Bath,9,101\n", "rye,b", "places.csv:4", ["off the board", "column D"]),
        ("rye,Bath,9,9\n", "rye,evry", "places.csv:4", ["the id 'rye'"]),
        ("b,Bath,9,9\nc,Bath,30,9\n", "rye,bath", "routes.csv:2", ["fits 2 places", "'b' or 'c'"]),
        ("b,Bath,20,50\n", "rye,b", "routes.csv:2", ["same spot"]),
    ],
)
def test_a_mistake_is_told_once_at_its_cell(tmp_path, more, route, place, words):
    (problem,) = errors(map_of(tmp_path, PLACES + more, f"from,to\n{route}\n"))
    assert all(word in str(problem) for word in [place, *words]), problem


def test_a_list_in_the_node_has_its_mistakes_at_their_values(tmp_path):
    game = board(tmp_path, "places:\n          - {id: a, x: 9, y: 9}\n          - {id: a, x: 20, y: 9}")
    assert [(problem.pos.line, "two places" in problem.message) for problem in errors(game)] == [(9, True)]
    assert run("check", game).exit_code == 1


def test_a_map_may_have_more_nodes_than_a_face_but_loops_in_it_may_not(tmp_path):
    places = "id,x,y\n" + "".join(f"p{n},{5 + n % 70 * 2},{5 + n // 70 * 2}\n" for n in range(2100))
    assert not errors(map_of(tmp_path, places, "from,to\n", "each: [{for: 9, if: false, shape: rect}]"))
    result = run("check", map_of(tmp_path, PLACES, keys="each: [{for: 200, layers: [{for: 200, shape: rect}]}]"))
    assert result.exit_code == 1 and "nodes or loop steps" in result.output


def test_the_sheets_of_a_crowded_map_have_every_place(tmp_path):
    places = "id,x,y\n" + "".join(f"p{n},{15 + n % 20 * 20},{15 + n // 20 * 20}\n" for n in range(400))
    node = '{places: "${tables.places}", each: [{text: "${item.id}", size: 7pt}]}'
    game = board(tmp_path, node, {"places.csv": places}, "410mm x 410mm")
    assert run("build", game, "--paper", "a4", "--out", tmp_path / "out").exit_code == 0
    sheets = page_texts(next((tmp_path / "out").rglob("*-a4.pdf")))
    assert len(sheets) > 3
    assert set(re.findall(r"\bp\d+\b", " ".join(sheets))) >= {f"p{n}" for n in range(400)}
    assert max(len(re.findall(r"\bp\d+\b", sheet)) for sheet in sheets) < 160  # and no sheet has the others'


def spaces(tmp_path, count, width, height, keys):
    """The box of each space of a track round the edge, measured from its colour."""
    each = '[{shape: rect, fill: "rgb(${item}, 0, 200)"}]'
    node = f"{{track: {count}, direction: around, each: {each}{keys}}}"
    image = picture(board(tmp_path, node, size=f"{width}mm x {height}mm"))
    found = [spots(image, (number, 0, 200)) for number in range(1, count + 1)]
    return [(xs.min(), ys.min(), np.ptp(xs), np.ptp(ys)) for xs, ys in found]


@pytest.mark.parametrize("seed", range(6))
def test_a_track_runs_clockwise_with_square_corners_and_even_spaces(tmp_path, seed):
    rng = random.Random(seed)
    count, width, height = rng.randrange(10, 20) * 2 + seed % 2, rng.randrange(80, 150), rng.randrange(80, 150)
    boxes = spaces(tmp_path, count, width, height, ", depth: 10mm, gap: 0.5mm")
    centres = [(x + wide / 2 - width / 2, y + tall / 2 - height / 2) for x, y, wide, tall in boxes]
    turned = [(math.atan2(y, x) - math.atan2(*centres[0][::-1])) % math.tau for x, y in centres]
    assert turned == sorted(turned) and boxes[0][:2] == pytest.approx((0, 0), abs=0.4)
    is_corner = [abs(x) > width / 2 - 6 and abs(y) > height / 2 - 6 for x, y in centres]
    assert np.array(boxes)[is_corner, 2:] == pytest.approx(np.full((4, 2), 10), abs=0.7)
    lengths = [box[2 if abs(y) > height / 2 - 6 else 3] + 0.9 for box, (_, y) in zip(boxes, centres, strict=True)]
    others = np.array(lengths)[~np.array(is_corner)]

    def unevenness(top, right, bottom):
        counts = top, right, bottom, count - 4 - top - right - bottom
        own = [(side - 20.5) / n for side, n in zip((width, height) * 2, counts, strict=True) if n > 0]
        return max(own) / min(own) if len(own) == 4 and abs(top - bottom) + abs(right - counts[3]) < 2 else math.inf

    best = min(unevenness(a, b, c) for a in range(count) for b in range(count) for c in (a - 1, a, a + 1))
    assert others.max() / others.min() == pytest.approx(best, abs=0.06)


@pytest.mark.parametrize("count", [1, 3, 4, 5, 7, 8, 9])
def test_a_short_track_has_all_its_spaces(tmp_path, count):
    assert len({box[:2] for box in spaces(tmp_path, count, 90, 60, "")}) == count


@pytest.mark.parametrize(
    ("shape", "count", "keys"),
    [
        ("circle", 40, ""),
        ("hex", 1, ""),
        ("hex", 25, ", in: safe"),
        ("pointy-hex", 18, ", in: safe, gap: 1mm"),
        ("triangle", 21, ", in: safe, mirror: x"),
        ("octagon", 5, ""),
    ],
)
def test_a_track_follows_the_edge_of_any_board(tmp_path, shape, count, keys):
    """Its spaces are of about one size, and together they cover a band within the cut, and nothing else."""
    each = '[{shape: rect, fill: "rgb(${item * 5}, 0, 200)"}]'
    node = f"{{track: {count}, direction: around, depth: 10mm, each: {each}{keys}}}"
    game = board(tmp_path, node, size=f"140mm\n    safe: 4mm\n    shape: {shape}")
    image, outline, margin = picture(game), prepare(game).pieces[0].outline, 4 * ("safe" in keys)
    found = [np.argwhere((image == (5 * number, 0, 200)).all(axis=2))[:, ::-1] for number in range(1, count + 1)]
    found = [(pixels + 0.5) / PER_MM for pixels in found]
    for point in map(tuple, np.concatenate(found)[::37]):
        assert outline.contains(point, 0.5 - margin) and not outline.contains(point, -10.5 - margin)
    areas = [len(points) / PER_MM**2 for points in found]
    band = path_area(outline.path(-margin)) - path_area(outline.path(-10 - margin))
    assert 0.88 < sum(areas) / band < 1.01 and max(areas) < 1.6 * min(areas)
    if count > 1:
        centres = [points.mean(axis=0) for points in found]
        assert (area(centres) > 0) != ("mirror" in keys) and centres[0][1] < min(y for _, y in centres) + 3


@pytest.mark.parametrize(
    ("size", "keys", "told"),
    [
        ("140mm\n    shape: ring\n    hole: 120mm", "", "no room for a track that is 12mm deep round this ring"),
        ("140mm\n    shape: circle", ", gap: 30mm", "no room"),
        ("140mm x 100mm", ", x: -20mm, width: 100mm", "the cut runs through"),
    ],
)
def test_no_space_is_cut_off_in_silence(tmp_path, size, keys, told):
    game = board(tmp_path, f"{{track: 20, direction: around, depth: 12mm{keys}}}", size=size)
    assert [told in problem.message for problem in prepare(game).report.problems] == [True]


@pytest.mark.parametrize("radius", [20, 45])
def test_a_track_follows_rounded_corners_from_the_top_left(tmp_path, radius):
    each = "[{shape: rect, fill: \"${'red' if item == 1 else 'blue'}\"}]"
    node = f"{{track: 36, direction: around, depth: 12mm, in: safe, each: {each}}}"
    game = board(tmp_path, node, size=f"150mm x 100mm\n    safe: 4mm\n    radius: {radius}mm")
    image, outline = picture(game), prepare(game).pieces[0].outline
    assert all(outline.contains(point, -3.5) for point in np.transpose(spots(image, BLUE))[::37])
    assert np.mean(spots(image, RED), axis=1).max() < radius


@pytest.mark.parametrize(("place", "is_off"), [("6,6", True), ("75,0", False), ("13,13", False)])
def test_a_place_in_a_corner_that_is_rounded_off_is_an_error(tmp_path, place, is_off):
    node = '{places: "${tables.places}", each: [{shape: circle, width: 2mm, fill: red}]}'
    game = board(tmp_path, node, {"places.csv": f"id,x,y\nrye,{place}\n"}, "150mm x 100mm\n    radius: 40mm")
    remedies = [problem.remedy for problem in cutsheet.check(game).problems if "off the board" in problem.message]
    assert remedies == ["move it onto the board: its shape cuts off that part of the map"] * is_off


def test_a_small_loop_on_a_round_board_is_a_rectangle(tmp_path):
    node = "{track: 8, direction: around, at: center, width: 60mm, height: 40mm, each: [{shape: rect, fill: red}]}"
    xs, ys = spots(picture(board(tmp_path, node, size="140mm\n    shape: circle")), RED)
    assert (xs + ys).min() == pytest.approx(40 + 50, abs=0.6)


def rules_of(tmp_path, keys, first="[Name, A]"):
    """The y of each line across a table that is 80 mm high."""
    rows = f'[{first}, [Gold, ""], ["Two\\nlines", ""], [Sum, ""]]'
    node = f"{{table: {rows}, y: 10mm, height: 80mm, lines: rows, line-color: red, line-width: 0.6mm, {keys}}}"
    xs, ys = spots(picture(board(tmp_path, node)), RED)
    return sorted({round(y) for y in ys[np.abs(xs - 75) < 0.2]})


def test_rows_stretch_evenly_within_a_border(tmp_path):
    assert rules_of(tmp_path, "stretch: true, border: true") == [10, 30, 50, 70, 90]
    assert rules_of(tmp_path, "stretch: true", "{row: [Name, A], height: 5mm}") == [15, 40, 65]


def test_a_border_lies_round_the_rows_that_do_not_stretch(tmp_path):
    lines = rules_of(tmp_path, "border: true")
    assert lines[0] == 10 and 30 < lines[-1] < 40


def test_the_order_of_rows_is_no_part_of_a_map(tmp_path):
    places = ["rye,Rye,20,50", "evry,Evry,120,50", "deal,Deal,24,52", "ash,Ash,70,20", "oak,Oak,70,20"]
    routes = ["rye,evry,red", "evry,rye,blue", "rye,evry,green", "ash,deal,gold", "ash,evry,red"]
    keys, chance, hashes = 'route: {stroke: "${item.tint}", stroke-width: 2mm}', random.Random(1), set()
    for number in range(6):
        tables = (
            "\n".join([head, *chance.sample(rows, 5)])
            for head, rows in (("id,name,x,y", places), ("from,to,tint", routes))
        )
        hashes.add(piece_hash(pieces_of(map_of(tmp_path / str(number), *tables, keys))[0]))
    assert len(hashes) == 1


def test_the_spaces_of_a_double_route_lie_side_by_side(tmp_path):
    track = '{track: 5, direction: route, depth: 7mm, as: space, each: [{shape: rect, fill: "${item.tint}"}]}'
    routes = "from,to,tint\nrye,evry,red\nevry,rye,blue\n"
    image = picture(map_of(tmp_path, routes=routes, keys=f"each: [], route: [], on-route: [{track}]"))
    (_, red), (_, blue) = spots(image, RED), spots(image, BLUE)
    assert sorted([red.mean(), blue.mean()]) == pytest.approx([46, 54], abs=0.2)
    assert [np.ptp(red), np.ptp(blue)] == pytest.approx([7, 7], abs=0.5)


def test_a_build_tells_of_a_seam_that_must_cross_a_place(tmp_path):
    def said(rows):
        files = {"places.csv": "id,x,y\n" + "".join(f"p{y},{20 + y % 7 * 20},{y}\n" for y in rows)}
        game = board(
            tmp_path, '{places: "${tables.places}", each: [{shape: circle, fill: red}]}', files, "180mm x 400mm"
        )
        return run("build", game, "--paper", "a4", "--out", tmp_path / "out").stdout

    told = re.search(r"map is joined through p(\d+)(?: and p\d+)? at y = ([\d.]+)mm", said(range(10, 390, 8)))
    assert abs(int(told[1]) - float(told[2])) < 5
    assert "joined through" not in said(range(10, 390, 40))


def test_the_hint_for_an_unknown_place_lists_the_names(tmp_path):
    files = {"places.csv": "id,name,x,y\np0,Verdun,20,20\np1,Metz,60,60\n"}
    node = '{places: "${tables.places}", routes: [{from: Metz, to: Sedan}]}'
    assert "the places here are Metz, Verdun" in run("check", board(tmp_path, node, files, "180mm x 400mm")).stderr
