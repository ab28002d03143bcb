"""The guide, read as a user would and held against the files that it describes."""

import itertools
import re

import pytest
from support import page_texts, render, run, write_game

from cutsheet.commands.prepare import prepare
from cutsheet.core.messages import ENGLISH
from cutsheet.documents.guide.compose import make_guide
from cutsheet.documents.guide.print_job import page_ranges
from cutsheet.impose.options import PrintOptions
from cutsheet.impose.pages import print_files
from cutsheet.impose.paper import PAPERS
from cutsheet.impose.plan import impose

CARDS = """
title: Duel
rules: {power: 1}
components:
  spells:
    kind: card
    data: [{id: ember, count: 7, c: "#ff0000", n: "${rules.power}"}, {id: tide, count: 4, c: "#0000ff", n: 0}]
    front: [{shape: rect, in: bleed, fill: $c}, {text: "SPELL $n", at: center}]
    back: [{text: SPELLBACK, at: center}]
"""
EVERYTHING = (
    CARDS
    + """
  land:
    {kind: tile, shape: hex, size: 50mm, count: 20, stock: felt, front: [{text: LAND, at: center}],
     back: [{text: LANDBACK, at: center}]}
  halo: {kind: token, shape: ring, size: 30mm, stock: foil, front: [{text: HALO, size: 4pt, at: top, y: 3mm}]}
  fate: {kind: die, count: 2}
  road: {kind: board, size: 420mm x 90mm, front: [{track: 10}]}
  box: {kind: box, holds: spells}
"""
)


@pytest.fixture
def build(tmp_path):
    """Builds a game, and returns its guide's text and its folder."""

    def run_build(game, *options, files=None):
        path = write_game(tmp_path / "duel", game, files)
        paper = () if "--paper" in options else ("--paper", "a4")
        result = run("build", path, *paper, "--out", tmp_path / "build", *options)
        assert result.exit_code == 0, result.output
        folder = tmp_path / "build" / "duel"
        return text_of(folder / "guide.pdf"), folder

    return run_build


def text_of(pdf):
    """pdfium gives a hyphen at the end of a line as U+FFFE."""
    return " ".join(" ".join(page_texts(pdf)).replace("\ufffe", "-").split())


def numbers_in(text):
    spans = [[int(n) for n in span.split("-")] for span in text.split(", ")]
    return [number for span in spans for number in range(span[0], span[-1] + 1)]


def area_of(color, pdf):
    return sum((page == color).all(axis=2).sum() for page in render(pdf, 2)) / 4


@pytest.mark.parametrize(
    "options",
    ["duplex", "manual", "manual --tray face-up", "fold", "glue", "fronts"],
)
def test_following_the_table_prints_each_piece_on_its_stock_and_counts_the_sheets(build, options):
    guide, folder = build(EVERYTHING, "--layout", *options.split())
    rows = re.findall(r"(duel-\S+\.pdf) ([\d, -]+) (cardstock|felt|foil|the same sheets) (one|two)", guide)
    printed, sheets, stock = {}, {}, None
    for name, pages, on, sides in rows:
        texts = [page_texts(folder / name)[number - 1] for number in numbers_in(pages)]
        if on != "the same sheets":
            stock, sheets[on] = on, sheets.get(on, 0) + len(texts) // (2 if sides == "two" else 1)
        printed.setdefault(stock, []).extend(re.findall(r"\b(?:SPELL|LAND|HALO)\w*", " ".join(texts)))
    backs = options != "fronts"
    assert {stock: sorted(found) for stock, found in printed.items()} == {
        "cardstock": ["SPELL"] * 11 + ["SPELLBACK"] * 11 * backs,
        "felt": ["LAND"] * 20 + ["LANDBACK"] * 20 * backs,
        "foil": ["HALO"],
    }
    assert {stock: int(n) for n, stock in re.findall(r"(\d+) sheets? of A4 (\w+)", guide)} == sheets
    assert [sides for _, _, on, sides in rows if on == "foil"] == ["one"]


TOPICS = {
    "duplex": "flip on long edge",
    "refeed": "Feeding the sheets again",
    "fold": "Fold and glue",
    "glue": "Glue the backs on",
    "sleeves": "11 sleeves",
    "hexes": "slanting lines",
    "edges": "only as far as the line goes",
    "centre": "centred on the paper",
    "rings": "Cut out each hole",
    "nets": "Glue the tabs",
    "stickers": "2 blank 6-sided dice, of 16 mm",
    "box": "to make a tube",
    "board": "road: 2 parts make 420 × 90 mm",
    "mount": "to mount on",
}


@pytest.mark.parametrize(
    ("game", "options", "topics"),
    [
        (CARDS, "", "duplex"),
        (CARDS, "--layout manual", "refeed"),
        (CARDS, "--layout fold", "fold"),
        (CARDS, "--paper a4-letter", "duplex centre"),
        (CARDS, "--layout fronts", "sleeves"),
        (CARDS + "    stock: cardboard", "--layout glue", "glue mount"),
        (CARDS + "    stock: cardboard", "", "glue mount"),
        (CARDS.replace("    back:", "    #") + "    stock: cardboard", "--layout manual", "mount"),
        (EVERYTHING, "", "duplex hexes rings nets box board"),
        (EVERYTHING, "--dice stickers --hexes honeycomb", "duplex rings stickers box board"),
        (EVERYTHING, "--bleed 0mm", "duplex hexes rings nets box board"),
    ],
    ids=itertools.count(),
)
def test_it_tells_only_what_this_build_needs(build, game, options, topics):
    guide, _ = build(game, *options.split())
    assert {topic for topic, words in TOPICS.items() if words in guide} == set(topics.split())


@pytest.mark.parametrize(("tray", "on_top"), [("face-down", "lowest"), ("face-up", "highest")])
def test_the_sheet_that_it_puts_on_top_gets_the_first_back(build, tray, on_top):
    guide, folder = build(CARDS, "--layout", "manual", "--tray", tray, "--flip", "short", "--offset", "1mm,-0.5mm")
    backs = [int(re.search(r"Sheet (\d+) of", page)[1]) for page in page_texts(folder / "duel-a4-backs.pdf")]
    assert f"{on_top} sheet number on top" in guide
    assert backs[0] == {"lowest": min, "highest": max}[on_top](backs)
    assert f"Try page 1 of the fronts and page {backs.index(1) + 1} of the backs" in guide
    assert "end over end" in guide
    assert re.findall(r"--tray (\S+) next time", guide) == list({"face-down", "face-up"} - {tray})
    assert "moved 1 mm right and 0.5 mm up" in guide


def summary_of(folder, *options):
    result = run("build", folder.parents[1] / "duel", "--out", folder.parent, *options)
    assert result.exit_code == 0, result.output
    return result.output


@pytest.mark.parametrize(
    ("layout", "stock", "needs"),
    [
        ("glue", "cardstock", "4 sheets of cardstock"),
        ("glue", "cardboard", "4 sheets of paper and 2 sheets of cardboard to mount on"),
        ("fronts", "cardboard", "2 sheets of paper and 2 sheets of cardboard to mount on"),
        ("duplex", "cardboard", "4 sheets of paper and 2 sheets of cardboard to mount on"),
    ],
)
def test_the_summary_asks_for_the_same_sheets(build, layout, stock, needs):
    guide, folder = build(CARDS + f"    stock: {stock}", "--layout", layout)
    summary = summary_of(folder, "--paper", "a4", "--layout", layout)
    assert f"You need {needs}." in summary
    assert all(part in guide.replace("A4 ", "") for part in needs.split(" and "))


def test_shared_cuts_with_marks_only_in_the_margin_are_told_of_with_a_cure(build):
    tight = ("--paper", "letter", "--bleed", "0mm")
    guide, folder = build(CARDS, *tight)
    assert "On sheets 1-2, some cut marks lie within 6 mm" in guide
    (cure,) = re.findall(r"margin of sheets 1-2\. If they do not print, use (--margin \w+)", summary_of(folder, *tight))
    assert cure in guide
    assert "cut marks lie" not in build(CARDS, *tight, *cure.split())[0]


def test_a_mounted_board_with_a_back_loses_its_flaps(build):
    road = "components: {road: {kind: board, size: 420mm x 90mm, front: [{track: 9}], back: [{track: 3}], stock: %s}}"
    assert "Cut their flaps off" in build(road % "chipboard", "--layout", "glue")[0]
    assert "Cut their flaps off" not in build(road % "cardstock", "--layout", "glue")[0]


def test_stickers_do_not_claim_to_be_as_large_as_their_dice(build):
    guide, _ = build("components: {fate: {kind: die}}", "--dice", "stickers", "--sticker-size", "13mm")
    assert "of 13 mm or a little more" in guide


def test_a_split_board_is_joined_before_it_is_mounted(build):
    guide, _ = build("components: {road: {kind: board, size: 420mm x 90mm, stock: chipboard, front: [{track: 9}]}}")
    assert guide.index("Lay the parts out") < guide.index("to the chipboard")


def test_the_checklist_shows_and_counts_each_piece(build):
    guide, folder = build(CARDS, "--copies", "2")
    assert "22 pieces on 3 A4 sheets, for 2 copies" in guide
    assert "ember × 14" in guide
    assert "tide × 8" in guide
    for color in ((255, 0, 0), (0, 0, 255)):
        assert area_of(color, folder / "guide.pdf") == pytest.approx(13.6 * 19, rel=0.2)


def test_a_reprint_names_what_to_throw_away(build, tmp_path):
    game, files = CARDS + "  rules: {kind: rulebook, source: r.md}", {"r.md": "Power is ${rules.power}."}
    assert "Throw away" not in build(game, files=files)[0]
    assert run("printed", tmp_path / "duel", "--out", tmp_path / "build").exit_code == 0
    guide, _ = build(game.replace("count: 4", "count: 1"), "--changed", "--set", "rules.power=2")
    old, new = guide.split("What you need")
    assert "Take 10 old pieces out" in old
    assert "ember × 7 spells: changed" in old
    assert "tide × 3 spells: spare copies" in old
    assert "replace your copy of rulebook.pdf" in old
    assert "duel-a4-changed.pdf" in new
    assert "tide" not in new

    guide, _ = build(game.replace("count: 4", "count: 1"), "--changed")
    assert "Take 3 old pieces out" in guide
    assert "What you need" not in guide


def test_names_stay_text(build):
    odd = CARDS.replace("Duel", '"**{0}** #panic() <b> 火"').replace("id: ember", f"id: {'x' * 100}")
    guide, folder = build(odd.replace("spells:", '"a{b}":'))
    assert guide.startswith("**{0}** #panic() <b>")
    assert "a{b} (11, on sheets 1-2)" in guide
    assert all(page[:, -30:].min() == 255 for page in render(folder / "guide.pdf", 2))


def test_it_stays_small_for_a_huge_deck(tmp_path):
    def guide(cards):
        game = (
            f"components: {{deck: {{kind: card, data: {{for: {{n: 1..{cards}}}}}, front: [{{text: $n, in: safe}}]}}}}"
        )
        prepared = prepare(write_game(tmp_path, game))
        plan = impose(prepared.pieces, PrintOptions(paper=PAPERS["a4"]))
        return make_guide(prepared.game, plan, {"deck.pdf": print_files(plan, "")[0]}).pdf

    some, many = guide(200), guide(2700)
    assert len(many) < 1.05 * len(some)
    assert len(page_texts(many)) == len(page_texts(some))
    assert "deck.pdf 1-300 cardstock" in text_of(many)
    assert "And 2,580 more" in text_of(many)


@pytest.mark.parametrize(
    ("numbers", "said"),
    [([3], "3"), ([1, 2, 3, 7, 9, 10], "1-3, 7, 9-10"), (list(range(5, 100, 2)), "5-99 (odd pages only)")],
)
def test_page_ranges_are_as_a_print_dialogue_takes_them(numbers, said):
    assert page_ranges(numbers) == said


NAMED = """
title: Duel
release: {papers: [a4], inks: [full], languages: [en, fr]}
components:
  units:
    kind: card
    data: [{id: u1, name: Knight, name_fr: Chevalier}, {id: u2, name: King's Wall, name_fr: Mur d'or}]
    front: [{text: Unit, in: safe}, {text: $name, at: center}]
  box: {kind: box, title: Box, title_fr: Boîte, style: two-piece, size: 60mm x 60mm x 20mm}
"""


def test_the_checklist_has_the_names_that_are_printed(build, tmp_path):
    guides = {"en": [build(NAMED)[0]], "fr": [build(NAMED, "--language", "fr")[0]]}
    assert run("release", tmp_path / "duel", "--out", tmp_path / "out").exit_code == 0
    names = {"en": "Knight|King's Wall|Box (lid)|Box (base)", "fr": "Chevalier|Mur d'or|Boîte (couvercle)|Boîte (fond)"}
    for code, texts in guides.items():
        for text in (*texts, text_of(next((tmp_path / "out").rglob(f"guide-a4-{code}.pdf")))):
            assert [name for name in names[code].split("|") if f"☐ {name}" not in text.replace("’", "'")] == []


@pytest.mark.parametrize(
    ("keys", "told"),
    [
        ("folds: 50%", ["folded"]),
        ("folds: 50%, stock: 2mm greyboard", ["need-tape", "hinges-tape"]),
        ("folds: [33%, 67%], stock: 2mm greyboard", ["need-tape", "hinges-tape", "hinges-zigzag"]),
        (
            "folds: {x: 50%, y: 50%}, stock: 2mm greyboard",
            ["need-tape", "hinges-tape", "hinges-zigzag", "hinges-chain"],
        ),
    ],
)
def test_a_mounted_board_is_hinged_where_card_is_folded(build, keys, told):
    guide, _ = build(f"components: {{map: {{kind: board, size: 300mm x 180mm, {keys}, front: []}}}}")
    names = "folded", "need-tape", "hinges-tape", "hinges-zigzag", "hinges-chain"
    assert [name for name in names if ENGLISH(f"guide.{name}") in guide] == told


@pytest.mark.parametrize(
    ("keys", "x", "is_cut"),
    [
        ("folds: {x: 210mm}, stock: 2mm greyboard", 180, True),
        ("folds: {x: 210mm}, stock: 2mm greyboard, back: [{text: B}]", 180, True),
        ("folds: {x: 150mm}, stock: 2mm greyboard", 180, True),
        ("folds: {x: 155mm}, stock: 2mm greyboard", 40, False),
        ("folds: {x: 210mm}", 180, False),
    ],
)
def test_a_new_part_on_a_hinge_is_cut_there_and_taped_again(build, tmp_path, keys, x, is_cut):
    board = f"kind: board, size: 420mm x 180mm, seams: {{x: [150mm, 290mm]}}, {keys}"
    game = f"components: {{map: {{{board}, front: [{{text: Toll, x: {x}mm, y: 60mm, width: 30mm}}]}}}}"
    build(game)
    assert run("printed", tmp_path / "duel", "--out", tmp_path / "build").exit_code == 0
    guide, _ = build(game.replace("Toll", "Ford"), "--changed")
    assert ENGLISH("guide.replace-check") in guide
    for name in ("replace-hinge-cut", "replace-hinge-tape", "need-tape"):
        assert (ENGLISH(f"guide.{name}") in guide) == is_cut
    assert ENGLISH("guide.hinges-tape") not in guide


def test_the_only_card_of_a_reprint_is_named(build, tmp_path):
    build(CARDS)
    assert run("printed", tmp_path / "duel", "--out", tmp_path / "build").exit_code == 0
    guide, _ = build(CARDS.replace("count: 4", "count: 9"), "--changed")
    assert "tide · spells × 5" in guide


@pytest.mark.parametrize(
    ("sizes", "holes", "is_dial"), [((64, 44), (3, 3), True), ((25, 20), (4, 4), False), ((64, 44), (3, 20), False)]
)
def test_discs_with_pinholes_that_match_are_pinned_together(build, sizes, holes, is_dial):
    discs = [
        f"  {name}: {{kind: token, shape: ring, size: {size}mm, hole: {hole}mm, count: 2, front: []}}"
        for name, size, hole in zip(("dial", "cover"), sizes, holes, strict=True)
    ]
    guide, _ = build("\n".join(["components:", *discs]), "--copies", "2")
    assert ("4 split pins (paper fasteners), for holes of 3 mm" in guide) == ("split pin" in guide) == is_dial
    assert ("Stack the dial and cover face up" in guide) == is_dial


def test_a_board_is_joined_before_it_is_folded(build):
    guide, _ = build("components: {map: {kind: board, size: 420mm x 200mm, folds: 50%, front: []}}")
    assert guide.index(ENGLISH("guide.boards")) < guide.index(ENGLISH("guide.folded"))


@pytest.mark.parametrize("layout", ["manual", "fold", "glue"])
def test_a_page_with_a_back_can_be_printed_on_a_one_sided_printer(tmp_path, layout):
    pad = "{kind: page, data: [{n: A}, {n: B}], front: [{text: $n, in: safe}], back: [{text: '${n}2', in: safe}]}"
    game = write_game(tmp_path, f"components: {{pad: {pad}}}")
    output = run("build", game, "--layout", layout, "--out", tmp_path / "out").output
    assert "print the odd pages" in output and "two-sided" not in output
    assert [text.strip() for text in page_texts(next(tmp_path.rglob("pad.pdf")))] == ["A", "A2", "B", "B2"]
    assert "each even page is the back of the page before it" in text_of(next(tmp_path.rglob("guide.pdf")))
