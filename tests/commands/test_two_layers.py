"""A box is the same in every layout, so a print says when cards of two layers may not go in."""

import pytest
from support import page_texts

import cutsheet

CARDS = "count: 54, front: [{text: A, in: safe}], back: [{text: B, in: safe}]"


def game_with(tmp_path, box="", cards=CARDS, top=""):
    path = tmp_path / "deck" / "game.yaml"
    path.parent.mkdir(exist_ok=True)
    path.write_text(
        f"{top}\ncomponents:\n  cards: {{kind: card, {cards}}}\n  box: {{kind: box, holds: [cards], {box}}}\n"
    )
    return path


def guide_of(built):
    return " ".join(" ".join(page_texts((built.folder / "guide.pdf").read_bytes())).split())


@pytest.mark.parametrize("layout", ["fold", "glue"])
def test_a_doubtful_box_is_named_everywhere_and_its_remedy_works(tmp_path, layout):
    built = cutsheet.build(game_with(tmp_path), layout=layout, out=tmp_path / "out")
    (warning,) = built.warnings
    assert "`thickness: 0.45mm`" in warning.remedy and "`thickness`" in built.summary
    assert "the cards may not go into the box" in guide_of(built)
    mended = cutsheet.build(game_with(tmp_path, "thickness: 0.45mm"), layout=layout, out=tmp_path / "out")
    assert not mended.warnings and "may not go" not in guide_of(mended)


@pytest.mark.parametrize(
    ("layout", "box", "cards"),
    [("duplex", "", CARDS), ("glue", "size: 66 x 91 x 27mm", CARDS), ("glue", "", "count: 54, front: [{text: A}]")],
)
def test_nothing_is_said_where_they_go_in(tmp_path, layout, box, cards):
    assert not cutsheet.build(game_with(tmp_path, box, cards), layout=layout, out=tmp_path / "out").warnings


@pytest.mark.parametrize("command", [cutsheet.release, lambda game, out: cutsheet.build(game, out=out, layout="glue")])
def test_two_layers_of_a_known_stock_stop_the_print(tmp_path, command):
    game = game_with(tmp_path, cards=f"stock: 0.3mm card, {CARDS}", top="release: {layout: glue}")
    with pytest.raises(cutsheet.GameError, match="is too small") as failure:
        command(game, out=tmp_path / "out")
    assert "`thickness: 0.6mm`" in failure.value.problems[0].remedy


@pytest.mark.parametrize(("code", "word"), [("es", "pegar"), ("fr", "colle"), ("de", "kleben"), ("it", "colla")])
def test_the_guide_calls_the_flap_what_is_printed_on_it(tmp_path, code, word):
    game = game_with(tmp_path, cards="front: [{text: A}]", top=f"language: {code}")
    step = cutsheet.load(game).messages("assembly.tuck-step-2")
    assert word in step and "glue" not in step


def test_the_guide_lists_the_paper_for_a_pad_and_for_one_page_of_rules(tmp_path):
    game = game_with(tmp_path, cards="front: [{text: A}]")
    game.with_name("rules.md").write_text("Play.")
    more = "  scores: {kind: page, count: 2, front: [{text: A}]}\n  rules: {kind: rulebook, source: rules.md}\n"
    game.write_text(game.read_text() + more)
    needs = guide_of(cutsheet.build(game, paper="a4", out=tmp_path / "out")).partition("craft knife")[0]
    assert "2 sheets of A4 paper for the scores." in needs and "1 sheet of plain paper for the rules." in needs


def test_a_release_counts_the_sheets_of_each_language(tmp_path):
    game = game_with(tmp_path, top="release: {languages: [en, fr], papers: [a4], inks: [full]}")
    count = "\"${10 if game.language == 'fr' else 1}\""
    game.write_text(game.read_text().split("  box")[0].replace("54", count))
    assert "A4 (1 sheet in en, 2 sheets in fr)" in cutsheet.release(game, out=tmp_path / "out").summary


def test_a_box_that_follows_its_deck_says_so(tmp_path):
    out, top = tmp_path / "out", "release: {papers: [a4], inks: [full]}"
    game = game_with(tmp_path, top=top)
    cutsheet.build(game, out=out)
    cutsheet.mark_printed(game, out=out)
    cutsheet.release(game, out=out, version="1")
    game_with(tmp_path, cards=CARDS.replace("54", "60"), top=top)
    said = " ".join(cause for change in cutsheet.diff(game).changed for cause in change.causes)
    assert "21.3mm, and was" in said and "`size`" in said
    (changes,) = (f for f in cutsheet.release(game, out=out, version="2", since="1").files if f.name == "changes.txt")
    assert "Its size has changed" in changes.read_text("utf-8")


def test_a_tile_keeps_its_name_when_its_price_changes(tmp_path):
    out, top = tmp_path / "out", "release: {papers: [a4], inks: [full]}"
    cards = "data: [{id: a, nombre: Pan, cost: 1}, {id: b, nombre: Vino, cost: %d}], front: [{text: $nombre $cost}]"
    game = game_with(tmp_path, cards=cards % 12, top=top)
    assert "Vino" in guide_of(cutsheet.build(game, out=out))
    cutsheet.release(game, out=out, version="1")
    game_with(tmp_path, cards=cards % 13, top=top)
    (changes,) = (f for f in cutsheet.release(game, out=out, version="2", since="1").files if f.name == "changes.txt")
    assert "Changed" in changes.read_text("utf-8") and "Removed" not in changes.read_text("utf-8")


def test_the_guide_draws_more_than_eight_kinds_of_sheet(tmp_path):
    tiles = "".join(f"  t{n}: {{kind: tile, size: {170 + n}mm, front: [{{text: A}}]}}\n" for n in range(10))
    (game := tmp_path / "game.yaml").write_text(f"components:\n{tiles}")
    guide = guide_of(cutsheet.build(game, paper="a4", out=tmp_path / "out"))
    assert all(f"Sheet {number} t" in guide for number in range(1, 11))
