"""The manual's recipes for card numbers, as they stand there."""

import re
import zipfile

import pytest
from support import ROOT, face_pdf, page_texts, pieces_of, run, write_game

import cutsheet

MANUAL = (ROOT / "docs" / "effects.md").read_text(encoding="utf-8")
DESIGNS, COPIES = (
    re.search(rf"picture=effects-{name}\n(.*?)```", MANUAL, re.DOTALL)[1] for name in ("stamp", "serial")
)
SIXTHS = [f"{number}/6" for number in range(1, 7)]
WITH_GAPS = """data:
      rows: [{name: Old, count: 0}, {name: Spark, count: 3}, {name: Cut, count: 2}, {name: Flood, count: 3},
        {name: Idea, count: 0}]
      where: name != 'Cut'"""


def numbers_in(*pdfs):
    return sorted(re.findall(r"\d+/\d+", " ".join(text for pdf in pdfs for text in page_texts(pdf))))


def sheets(game, **options):
    return next(cutsheet.build(game, out=game.parent / "out", paper="a4", **options).folder.glob("*a4*.pdf"))


@pytest.mark.parametrize("data", [None, WITH_GAPS], ids=["as it stands", "with rows that are not printed"])
@pytest.mark.parametrize(
    ("recipe", "numbers"), [(DESIGNS, ["1/2"] * 3 + ["2/2"] * 3), (COPIES, SIXTHS)], ids=["2", "6"]
)
def test_the_recipes_number_a_deck_with_copies(tmp_path, recipe, numbers, data):
    assert numbers_in(sheets(write_game(tmp_path, re.sub("data: .*", data, recipe) if data else recipe))) == numbers


@pytest.mark.parametrize("kind", ["card", "standee"])
def test_a_back_has_its_own_copys_numbers_and_the_older_names_keep_their_meaning(tmp_path, kind):
    words = "${piece.serial} ${piece.copy}of${piece.count} ${piece.number}of${len(components.spells.rows)}"
    game = re.sub("data: .*", WITH_GAPS, COPIES).replace("card", kind) + f"    back: [{{text: '{words}'}}]"
    pieces = pieces_of(write_game(tmp_path, game))
    for serial, piece in enumerate(pieces, 1):
        text = " ".join(page_texts(face_pdf(piece, side))[0] for side in piece.sides)
        assert f"{serial}/6" in text and f"{serial} {(serial - 1) % 3 + 1}of3 {2 + (serial > 3)}of4" in text
    assert len(pieces) == 6


def test_a_copy_never_takes_the_id_of_a_row(tmp_path):
    game = re.sub("data: .*", "data: [{id: a, name: A, count: 2}, {id: a-copy-2, name: B}]", COPIES)
    assert len({piece.id for piece in pieces_of(write_game(tmp_path, game))}) == 3


@pytest.mark.parametrize(
    ("stamp", "reprinted"), [("", [f"{n}/7" for n in range(1, 8)]), ("stamp: true, ", ["7/7"])], ids=["plain", "stamp"]
)
def test_one_more_copy_reprints_what_it_renumbers(tmp_path, stamp, reprinted):
    recipe = COPIES.replace("in: safe", f"{stamp}in: safe")
    game = write_game(tmp_path, recipe)
    assert numbers_in(sheets(game)) == SIXTHS
    assert run("printed", game, "--out", tmp_path / "out").exit_code == 0
    write_game(tmp_path, recipe.replace("Flood, count: 3", "Flood, count: 4"))
    assert run("build", game, "--changed", "--out", tmp_path / "out").exit_code == 0
    assert numbers_in(*(tmp_path / "out").rglob("*-changed*.pdf")) == reprinted


@pytest.mark.parametrize("stamp", ["", "stamp: true, "], ids=["plain", "stamp"])
@pytest.mark.parametrize("target", ["png", "gamecrafter"])
def test_an_export_has_a_picture_of_each_copy(tmp_path, target, stamp):
    recipe = COPIES.replace("in: safe", f"{stamp}in: safe").replace("mini-american", "poker")
    game = write_game(tmp_path, recipe + "    back: [{text: B, at: center}]")
    assert run("export", game, "--to", target, "--out", tmp_path / "out").exit_code == 0
    fronts = [file for file in (tmp_path / "out").rglob("*.png") if "back" not in file.name]
    assert len({file.read_bytes() for file in fronts}) == len(fronts) == 6


def test_a_release_has_each_copy_once(tmp_path):
    assert run("release", write_game(tmp_path, COPIES), "--version", "1", "--out", tmp_path / "out").exit_code == 0
    with zipfile.ZipFile(next((tmp_path / "out").rglob("*.zip"))) as archive:
        pdfs = [
            archive.read(name) for name in archive.namelist() if re.search(r"a4.*\.pdf", name) and "guide" not in name
        ]
    assert pdfs and all(numbers_in(pdf) == SIXTHS for pdf in pdfs)


@pytest.mark.parametrize("name", ["${piece.serial}", "$piece.copy"])
def test_a_copys_number_without_the_key_is_an_error_that_names_it(tmp_path, name):
    game = COPIES.replace("number-copies: true", "").replace("${piece.serial}", name)
    result = run("check", write_game(tmp_path, game))
    assert result.exit_code == 1 and "`number-copies: true`" in result.output


def test_a_rows_number_over_the_copies_gets_advice_that_gives_the_recipe(tmp_path):
    recipe = "${piece.design}/${components.spells.designs}"
    game = DESIGNS.replace(recipe, "${piece.number}/${components.spells.count}")
    (problem,) = cutsheet.check(write_game(tmp_path, game)).problems
    assert problem.severity == "warning" and recipe in problem.remedy
    assert not cutsheet.check(write_game(tmp_path, game.replace("count: 3", "count: 1"))).problems
