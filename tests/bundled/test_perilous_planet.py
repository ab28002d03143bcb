"""Mission: Perilous Planet, against its designer's post and in simulated play.

`PYTHONPATH=tests python tests/bundled/test_perilous_planet.py` prints the figures in docs/perilous-planet.md.
"""

import random
from collections import Counter
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise, product

import numpy as np
import pytest
from support import ROOT, face_pdf, page_texts, render

from cutsheet.changes.snapshot import take_snapshot
from cutsheet.commands.export import preflight
from cutsheet.commands.prepare import load, prepare
from cutsheet.core.diagnostics import GameError
from cutsheet.core.scene import Art, Page, Text
from cutsheet.core.units import PT
from cutsheet.core.visitor import leaves
from cutsheet.documents.rulebook import make_rulebook
from cutsheet.render.pdf.writer import write_pdf

# The post's tables, restated here so that the game's own data is not the judge of itself.
ECLIPSE = ["blank", "blank", "solar-partial", "lunar-partial", "solar-full", "lunar-full"]
HARDSHIP = ["blank", "blank", "blank", "bug", "fire", "skull"]
ECLIPSE_TABLE = [
    "Partial solar No collecting resources this turn",
    "Partial lunar Lose your last food or resource collection",
    "Full solar No building this turn and no collecting or refining resources",
    "Full lunar Lose all unfinished projects",
]
HARDSHIP_TABLE = [
    "1 3 5 Lose your last food collection 2 4 6 Lose half your food",
    "1 3 5 Lose your last resource collection 2 4 6 Lose half your resources",
    "1 2 3 4 5 Lose half your food and half your resources 6 Lose all your food and your most advanced plant",
]
GRAVITY_TABLE = (
    "1 1 backward – 2 2 forward 1 forward 3 3 backward – 4 4 forward 2 forward 5 5 backward – 6 6 forward 3 forward"
)
SCORING = {"shelter": "+2", "plant": "+4", "refined resource": "+3", "unfinished project": "−2", "raw resource": "−1"}
DICE = {"gravity": "black", "eclipse": "white", "resource": "green", "project": "blue"}
DICE |= {"hardship": "red", "intensity": "red"}
GOODS = ("food", "resources")


@cache
def prepared(*settings):
    overrides = dict(setting.split("=") for setting in settings)
    made = prepare(load(ROOT / "components" / "perilous-planet", overrides=overrides))
    assert not made.report.problems
    return made


def piece(component, *settings):
    return next(piece for piece in prepared(*settings).pieces if piece.component == component)


def words(*pdfs):
    """The text of PDFs as one line, without punctuation."""
    text = " ".join(page for pdf in pdfs for page in page_texts(pdf))
    return " ".join(text.translate(str.maketrans(".,:", "   ")).split())


@cache
def rulebook(*settings):
    made = prepared(*settings)
    book = make_rulebook(made.layout, made.game.components["rulebook"], (210, 297))
    assert not made.report.problems
    return words(book.pdf)


def face_pdfs(die):
    return [write_pdf([Page(face.outline.width, face.outline.height, face.scene)]) for face in piece(die).faces]


def pictures(face):
    return [item.picture.name.split("/")[-1] for item, _ in leaves(face.scene) if isinstance(item, Art)]


def color_name(pixel):
    red, green, blue = map(int, pixel)
    if max(red, green, blue) < 50 or min(red, green, blue) > 235:
        return "black" if red < 50 else "white"
    if min(red, green) > 170 and blue < 80:
        return "yellow"
    return ("red", "green", "blue")[int(np.argmax(pixel))]


def test_the_box_holds_what_the_post_lists():
    counts = Counter()
    for each in prepared().pieces:
        counts[each.component] += each.count
    listed = {"eclipse-bar": 1, "timeline": 1, "phase-markers": 2, "habitus-orb": 1, "gravity-rings": 4}
    listed |= {"biospheres": 5, "status-cards": 2} | {f"{die}-die": 2 for die in DICE}
    assert counts == listed | {"biosphere-cards": 5, "reference-cards": 2, "counters": 28}


@pytest.mark.parametrize(
    ("name", "terrain", "resources", "instability"),
    [
        ("aquater", "water", "fishing and algae", "high tides"),
        ("hydralus", "water", "fishing and algae", "high tides"),
        ("nomadian", "desert", "mining and stone", "wind storms"),
        ("orelian", "desert", "mining and stone", "wind storms"),
        ("taiga", "forest", "hunting and lumber", "plant eradication"),
    ],
)
def test_biosphere_cards_agree_with_the_post(name, terrain, resources, instability):
    card = next(each for each in prepared().pieces if each.name == f"biosphere-cards/{name}")
    text = words(face_pdf(card)).lower()
    assert all(fact in text for fact in (name, terrain, resources, instability))


@pytest.mark.parametrize("die", DICE)
def test_dice_have_the_posts_colors(die):
    assert {color_name(render(pdf)[0][2, 2]) for pdf in face_pdfs(f"{die}-die")} == {DICE[die]}


def test_numbered_dice_count_to_six_and_differ_by_more_than_color():
    dice = ("gravity-die", "resource-die", "project-die", "intensity-die")
    for die in dice:
        assert [words(pdf) for pdf in face_pdfs(die)] == list("123456")
    assert len({pictures(piece(die).faces[0])[0] for die in dice}) == len(dice)


def test_odd_gravity_faces_point_backward():
    assert [pictures(face)[-1] for face in piece("gravity-die").faces] == ["backward.svg", "forward.svg"] * 3


def test_eclipse_faces_are_half_and_whole_discs_of_yellow_and_black():
    images = [render(pdf)[0] for pdf in face_pdfs("eclipse-die")]
    halves = [f"{color_name(image[32, 25])} {color_name(image[32, 39])}" for image in images]
    assert halves == ["white white", "white white", "yellow white", "black white", "yellow yellow", "black black"]


def test_hardship_faces_are_three_blanks_a_bug_a_fire_and_a_skull():
    shown = [pictures(face) for face in piece("hardship-die").faces]
    assert shown == [[] if face == "blank" else [f"{face}.svg"] for face in HARDSHIP]


def test_the_rulebooks_tables_agree_with_the_post():
    for entry in [GRAVITY_TABLE, "Blank No effect", *ECLIPSE_TABLE, *HARDSHIP_TABLE]:
        assert entry in rulebook()
    for name, entry in zip(("Blight", "Natural disaster", "Desolation"), HARDSHIP_TABLE, strict=True):
        assert f"{name} {entry}" in rulebook()
    for thing, points in SCORING.items():
        assert f"{thing} {points}" in rulebook()


def test_the_reference_cards_tables_agree_with_the_post():
    text = words(face_pdf(piece("reference-cards"), "back")).replace("1–5", "1 2 3 4 5")
    assert " ".join(ECLIPSE_TABLE) in text
    assert " ".join(HARDSHIP_TABLE) in text


def test_the_status_card_scores_as_the_post_does():
    text = words(face_pdf(piece("status-cards")))
    for thing, points in zip(("shelters", "plants", "refined", "projects", "goods"), SCORING.values(), strict=True):
        assert f"{thing} × {points}" in text


@pytest.mark.parametrize(
    ("setting", "component", "on_piece", "in_rulebook"),
    [
        ("rules.weeks=11", "timeline", "11", "11 weeks"),
        ("rules.scoring.plant=7", "status-cards", "plants × +7", "plant +7"),
        ("rules.bar.spaces=15", "eclipse-bar", "follows space 15", "follows space 15"),
    ],
)
def test_a_number_changes_one_component_and_the_rulebook(setting, component, on_piece, in_rulebook):
    before, after = (take_snapshot(made.layout, made.pieces) for made in (prepared(), prepared(setting)))
    changes = after.since(before.inventory)
    assert {change.component for change in changes.changed} == {component}
    assert not changes.added and not changes.removed
    assert on_piece not in words(face_pdf(piece(component)))
    assert on_piece in words(face_pdf(piece(component, setting)))
    assert in_rulebook not in rulebook()
    assert in_rulebook in rulebook(setting)


@pytest.mark.parametrize(("spaces", "weeks"), [(9, 2), (14, 12), (21, 20)])
def test_every_space_holds_its_piece_and_boards_split_only_between_spaces(spaces, weeks):
    settings = (f"rules.bar.spaces={spaces}", f"rules.weeks={weeks}")
    for board, count, token in (("eclipse-bar", spaces, "gravity-rings"), ("timeline", weeks, "habitus-orb")):
        breaks = piece(board, *settings).breaks[0]
        assert len(breaks) == count - 1
        assert all(right - left > piece(token).outline.width for left, right in pairwise(breaks))


def test_the_optional_board_back_passes_the_game_crafters_preflight():
    boards = ("timeline", "status-cards")
    backs = {f"components.{board}.back": "perilous-planet/board-back" for board in boards}
    made = prepare(load(ROOT / "components" / "perilous-planet", overrides=backs), boards)
    preflight(made, "gamecrafter")
    assert not made.report.problems
    assert ["Perilous Planet" in words(face_pdf(each, "back")) for each in made.pieces] == [True] * 3


@pytest.mark.parametrize("paper", [(210, 297), (215.9, 279.4)])
def test_the_rulebook_is_eight_pages(paper):
    made = prepared()
    assert make_rulebook(made.layout, made.game.components["rulebook"], paper).pages == 8


def test_each_small_ring_fits_inside_a_large_one():
    rings = {each.id: each.outline for each in prepared().pieces if each.component == "gravity-rings"}
    assert all(rings[f"{side}-small"].width < rings[f"{side}-large"].hole for side in ("gold", "silver"))


def test_no_type_is_under_seven_points():
    scenes = [
        scene for each in prepared().pieces if each.kind.name != "die" for scene in (each.front, each.back) if scene
    ]
    texts = [(item, matrix) for scene in scenes for item, matrix in leaves(scene) if isinstance(item, Text)]
    assert min(item.size * np.hypot(matrix.a, matrix.b) for item, matrix in texts) > 6.99 * PT


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("rules.bar.spaces=7", "do not all lie on a bar of 7"),
        ("rules.bar.cups=[3, 5, 7, 9, 14]", "do not all lie on a bar of 13"),
        ("rules.bar.cups=[3, 3, 7, 9, 11]", "one cup for each"),
        ("rules.rings.small.size=26", "does not fit inside"),
        ("rules.rings.large.size=40", "taller than its lane"),
        ("rules.weeks=1", "at least two weeks"),
        ("rules.stores=20", "smaller than its counters"),
        ("rules.phases=3", "worked turn would not fit"),
    ],
)
def test_constraints_refuse_a_game_that_would_not_work(setting, message):
    with pytest.raises(GameError, match=message):
        prepared(setting)


@dataclass
class Player:
    cup: int
    careful: bool
    raw: Counter = field(default_factory=Counter)
    finished: Counter = field(default_factory=Counter)
    last: Counter = field(default_factory=Counter)
    plants: list = field(default_factory=list)  # the phase of each; a shelter is never worth more
    fluxes: int = 0
    most_goods: int = 0
    most_projects: int = 0

    def lose_last(self, good):
        self.raw[good] -= min(self.raw[good], self.last.pop(good, 0))

    def lose_half(self, good):
        for store in (self.raw, self.finished):
            store[good] -= store[good] // 2


class Table:
    """One game by the rulebook. Careless players choose at random; careful ones look one turn ahead."""

    def __init__(self, rules, seed, careful=(True, True)):
        self.rules, self.random = rules, random.Random(seed)
        cups = self.random.sample(rules["bar"]["cups"], 2)
        self.players = [Player(cup, care) for cup, care in zip(cups, careful, strict=True)]
        self.rings = tuple((cup, cup) for cup in cups)  # each player's large and small
        for week, seat in product(range(1, rules["weeks"] + 1), (0, 1)):
            self.turn(week, seat)

    def turn(self, week, seat):
        player, roll = self.players[seat], lambda: self.random.randint(1, 6)
        eclipse = self.random.choice(ECLIPSE) if week > 1 and self.in_flux(self.rings, seat) else None
        gravity, hardship, intensity, work, build = roll(), self.random.choice(HARDSHIP), roll(), roll(), roll()
        self.eclipse(player, eclipse)
        self.gravity(seat, gravity)
        self.hardship(player, hardship, intensity)
        self.work(player, work, eclipse, self.rules["weeks"] - week)
        if eclipse != "solar-full":
            self.build(player, build, self.rules["weeks"] - week)
        player.most_goods = max(player.most_goods, *player.raw.values(), *player.finished.values())
        player.most_projects = max(player.most_projects, len(player.plants))

    def in_flux(self, rings, seat):
        return all(self.players[seat].cup in places for places in zip(*rings, strict=True))

    def moves(self, rings, seat, roll):
        choices = [(seat, -1, roll)] if roll % 2 else [(seat, 1, roll), (1 - seat, 1, roll // 2)]
        for owner, way, steps in choices:
            for shares in ((share, steps - share) for share in range(steps + 1)):
                places = zip(rings[owner], shares, strict=True)
                moved = tuple((at + way * share - 1) % self.rules["bar"]["spaces"] + 1 for at, share in places)
                yield (rings[0], moved) if owner else (moved, rings[1])

    def gravity(self, seat, roll):
        def worth(rings):
            replies = (self.moves(rings, 1 - seat, reply) for reply in range(1, 7))
            risk = sum(any(self.in_flux(after, seat) for after in reply) for reply in replies) / 6
            return self.in_flux(rings, 1 - seat) - risk

        moves = list(self.moves(self.rings, seat, roll))
        self.random.shuffle(moves)
        self.rings = max(moves, key=worth) if self.players[seat].careful else moves[0]

    def eclipse(self, player, face):
        player.fluxes += face is not None
        if face == "lunar-partial":
            costs = {good: min(player.raw[good], player.last[good]) for good in GOODS}
            player.lose_last(min(GOODS, key=lambda good: (not costs[good], costs[good])))
        elif face == "lunar-full":
            player.plants = [phase for phase in player.plants if phase == self.rules["phases"]]

    def hardship(self, player, face, intensity):
        if face == "skull" and intensity == 6:
            player.raw["food"] = player.finished["food"] = 0
            player.plants = sorted(player.plants)[:-1]
            return
        for good in {"blank": (), "bug": GOODS[:1], "fire": GOODS[1:], "skull": GOODS}[face]:
            (player.lose_last if intensity % 2 and face != "skull" else player.lose_half)(good)

    def work(self, player, points, eclipse, weeks_left):
        open_to_collect = GOODS[:1] if eclipse in ("solar-partial", "solar-full") else GOODS
        open_to_finish = GOODS[:1] if eclipse == "solar-full" else GOODS
        collected = Counter()
        for _ in range(points):
            actions = [("finish", good) for good in open_to_finish if player.raw[good]]
            if not player.careful or (not actions and collected.total() + player.raw.total() < 5 * weeks_left):
                actions += [("collect", good) for good in open_to_collect]
            action, good = self.random.choice(actions) if actions else (None, None)
            if action == "finish":
                player.raw[good] -= 1
                player.finished[good] += 1
            elif action:
                collected[good] += 1
        player.raw.update(collected)
        player.last = Counter({**player.last, **collected})

    def build(self, player, roll, weeks_left):
        top, plants = self.rules["phases"], player.plants
        under_way = [index for index, phase in enumerate(plants) if phase < top]
        if not player.careful:
            index = self.random.choice([*under_way, len(plants)])
        elif under_way and roll < top:
            index = min(under_way, key=lambda index: (plants[index] + roll < top, abs(plants[index] + roll - top)))
        elif weeks_left or roll >= top:
            index = len(plants)
        else:
            return
        plants[index : index + 1] = [min(top, roll + sum(plants[index : index + 1]))]

    def score(self, player):
        worth, complete = self.rules["scoring"], player.plants.count(self.rules["phases"])
        projects = complete * worth["plant"] + (len(player.plants) - complete) * worth["unfinished"]
        return projects + player.finished.total() * worth["refined"] + player.raw.total() * worth["raw"]


def survey(rules, games, careful):
    tables = [Table(rules, seed, careful) for seed in range(games)]
    players = [player for table in tables for player in table.players]
    scores = [[table.score(player) for player in table.players] for table in tables]
    return {
        "mean score": sum(map(sum, scores)) / len(players),
        "first player wins": sum(first > second for first, second in scores) / games,
        "level on points": sum(first == second for first, second in scores) / games,
        "Flux Events a game": sum(player.fluxes for player in players) / games,
        "games with one": sum(any(player.fluxes for player in table.players) for table in tables) / games,
        "turned a counter": sum(player.most_goods > rules["stores"] for player in players) / len(players),
        "most on a track": max(player.most_goods for player in players),
        "most projects": max(player.most_projects for player in players),
    }


@pytest.mark.parametrize("careful", [True, False])
def test_flux_happens_and_the_status_card_holds_a_whole_game(careful):
    game = prepared().game
    found = survey(game.rules, 40, (careful, careful))
    projects = next(row.count for row in game.components["counters"].rows if row.id == "project")
    assert 0.3 < found["Flux Events a game"] < 2
    assert found["most on a track"] <= 2 * game.rules["stores"]
    assert found["most projects"] <= projects / 2


def test_care_beats_chance():
    assert survey(prepared().game.rules, 40, (False, True))["first player wins"] < 0.3


if __name__ == "__main__":
    for styles in ((True, True), (False, False), (True, False)):
        print("careful:", styles, survey(prepared().game.rules, 2000, styles))
