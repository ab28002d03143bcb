"""The guide's steps for cutting, its languages, and its form for players."""

import itertools
import math
import re
from dataclasses import replace

import pytest
from impose.samples import CIRCLE, CROSS, FOLD, HEX, POKER, piece, plan_of
from support import page_texts, write_game

import cutsheet
from cutsheet.commands.summary import advice
from cutsheet.core.geometry import Rect, polyline, rectangle
from cutsheet.core.messages import ENGLISH, LANGUAGES, Messages
from cutsheet.core.outline import Circle, Outline, Rectangle
from cutsheet.core.scene import Shape, Text
from cutsheet.core.visitor import leaves
from cutsheet.documents.guide.checklist import Discard
from cutsheet.documents.guide.compose import make_guide
from cutsheet.documents.guide.cutting import STEPS, badge_centers, cutting, step_lines
from cutsheet.documents.guide.print_job import GuideWriter, PrintJob
from cutsheet.documents.tree import Figures, Items
from cutsheet.impose.pages import print_files

FRAME = Outline(rectangle(Rect(0, 0, 40, 50)) + rectangle(Rect(10, 10, 20, 20)))
MIXED = (
    piece(POKER, 11, "cards", kind="card"),
    piece(HEX, 3, "tiles", stock="cardboard"),
    piece(CIRCLE, 2, "coins"),
    piece(FRAME, 1, "frames", backed=False),
    piece(CROSS, 1, "screens", backed=False, folds=FOLD),
    piece(Rectangle(420, 90), 1, "road", kind="board", backed=False),
)


@pytest.fixture
def guide(tmp_path):
    game = cutsheet.load(write_game(tmp_path, "title: Duel\ncomponents: {cards: {kind: card, front: []}}"))

    def text(plan, language="en", **more):
        files = {f"duel{file.suffix}.pdf": file for file in print_files(plan, "Duel")}
        pdf = make_guide(replace(game, messages=Messages(language)), plan, files, **more).pdf
        return " ".join(" ".join(page_texts(pdf)).replace("\ufffe", "-").split())

    return text


@pytest.mark.parametrize("options", [{}, {"pack": "tight"}, {"layout": "fold"}, {"marks_on": "backs"}], ids=str)
def test_each_badge_has_the_number_and_the_colour_of_its_step(options):
    blocks = cutting(PrintJob(plan_of(*MIXED, **options)), (), GuideWriter(ENGLISH))
    (steps,), (figures,) = ([block for block in blocks if isinstance(block, sort)] for sort in (Items, Figures))
    colors = [item[0].line[0].drawing.scene.items[0].stroke.color for item in steps.items]
    shown = set()
    for figure in figures.figures:
        drawn = [leaf for leaf, _ in leaves(figure.drawing.scene)]
        badges = {int(b.text): a.fill for a, b in itertools.pairwise(drawn) if isinstance(b, Text)}
        lines = {leaf.stroke.color for leaf in drawn if isinstance(leaf, Shape) and not leaf.fill}
        assert all(colors[number - 1] == color for number, color in badges.items())
        assert lines == set(badges.values())
        shown |= set(badges)
    assert sorted(shown) == list(range(steps.start, len(colors) + 1))


@pytest.mark.parametrize(
    "lines",
    [
        {step: [polyline([(9, 9), (10, 9)])] for step in STEPS},
        step_lines(plan_of(piece(Rectangle(9, 9)), piece(Circle(9), name="b"), piece(FRAME, name="c")).sheets[0].forme),
    ],
    ids=["all in one place", "tiny pieces"],
)
def test_no_badge_covers_another_or_leaves_the_sheet(lines):
    page = Rect(0, 0, 210, 297)
    centers = badge_centers(lines, page, 10.5)
    assert set(centers) == set(lines)
    assert all(math.dist(*pair) > 21 for pair in itertools.combinations(centers.values(), 2))
    assert all(page.contains(Rect(*center, 0, 0).grown(10.5)) for center in centers.values())


def test_the_summary_and_the_guide_count_the_work_and_name_the_one_sided_pages(guide):
    plan = plan_of(piece(POKER, 18, "aids", backed=False), piece(POKER, 9), piece(CIRCLE, 5, "coins", backed=False))
    summary, text = " ".join(advice(plan)), guide(plan)
    assert "36 ruler cuts, and 5 pieces for scissors" in summary and "36 ruler cuts and 5 pieces for scissors" in text
    assert "Only pages 1-2 need both sides: pages 3, 5, 7 can be printed one-sided" in summary
    assert "duel.pdf 1-2 cardstock two" in text and "duel.pdf 3, 5, 7 cardstock one" in text


def test_a_hole_is_not_called_a_ring(guide):
    text = guide(plan_of(piece(FRAME, name="frames")))
    assert "Cut out each hole" in text and not re.search(r"\bring", text, re.IGNORECASE)


AWKWARD = [
    {"layout": "manual", "paper": "letter", "bleed": 0, "offset": (1, 0)},
    {"layout": "fronts"},
    {"layout": "glue", "flip": "short", "marks": "lines", "marks_on": "both"},
    {"layout": "fold", "marks": "none", "copies": 2},
]
OLD = [Discard("cards", f"old-{number}", 1, "removed", name=f"Card {number}") for number in range(401)]


@pytest.mark.parametrize("options", AWKWARD[:2], ids=str)
def test_a_player_is_never_told_to_run_anything(guide, options):
    plan = plan_of(*MIXED, *(piece(Circle(9), id=str(n), name="cards") for n in range(130)), **options)
    assert len(re.findall(r"cutsheet|--\w|manifest", guide(plan, discard=OLD))) >= 3
    text = guide(plan, discard=OLD, version="1.2")
    assert not re.findall(r"cutsheet|--\w|manifest|build", text, re.IGNORECASE)
    assert text.startswith("Duel v1.2") and "Card 400" in text and "old-" not in text


@pytest.mark.parametrize(("language", "options"), list(zip(LANGUAGES[1:], AWKWARD, strict=True)), ids=str)
def test_no_english_is_left_in_a_translated_guide(guide, language, options):
    text = guide(plan_of(*MIXED, **options), language, discard=OLD[:2], rulebooks={"r.pdf": 3}, cut_files=["c.svg"])
    assert not re.findall(r"\b(?:the|and|of|sheets?|front|back|cardstock|removed|guide\.\w+)\b|[{}*]", text)
