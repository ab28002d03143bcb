"""What each component is for: `outputs`, pages, a bleed of its own, and decks on sheets of their own."""

import json
import zipfile

import numpy as np
import pytest
from editing import serving
from support import page_texts, render, run, write_game

import cutsheet

BLUE = "{shape: rect, in: bleed, fill: '#0000ff'}"
OUTPUTS = """
    release: {papers: [a4], inks: [full]}
    components:
      cards: {kind: card, count: 2, front: [{text: Card, in: safe}, {piece: art, width: 20mm, at: center}]}
      promo: {kind: card, outputs: [vendor], front: [{text: Promo, in: safe}]}
      art: {kind: token, size: 20mm, outputs: [], front: [{text: Art, at: center}]}
      rules: {kind: rulebook, source: rules.md}
"""


@pytest.fixture(autouse=True)
def in_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def game_of(tmp_path, text):
    return write_game(tmp_path / "g", text, {"rules.md": "# Rules\n\n[[components]]\n"})


def text_of(pdf):
    return " ".join(page_texts(pdf))


def placements(built):
    return json.loads((built.folder / "manifest.json").read_text())["placements"]


def sizes(pdf):
    return [page.shape[1::-1] for page in render(pdf, 1)]


def edit(path, old, new):
    path.write_text(path.read_text().replace(old, new))


def test_home_has_only_what_is_for_it_and_says_so(tmp_path):
    path = game_of(tmp_path, OUTPUTS)
    built = cutsheet.build(path, paper="a4")
    assert {place["component"] for place in placements(built)} == {"cards"}
    assert "Art" in text_of(built.folder / "g-a4.pdf")
    assert "Left out promo and art: `outputs`" in built.summary
    released = cutsheet.release(path)
    for file in (*built.files, *released.files):
        if file.suffix == ".pdf":
            assert "promo" not in text_of(file).lower(), file
    assert "Left out promo" in released.summary


def test_exports_follow_outputs_and_plain_formats_take_everything(tmp_path):
    path = game_of(tmp_path, OUTPUTS)
    assert set(cutsheet.export(path, "tts").left_out) == {"promo", "art"}
    assert set(cutsheet.check(path, to="gamecrafter").left_out) == {"art"}
    assert not cutsheet.check(path, to="gamecrafter", only=["promo"]).left_out
    assert not cutsheet.check(path, to="tts", only=["promo"]).left_out
    plain = cutsheet.export(path, "pdf")
    assert {"promo", "art"} <= {file.stem for file in plain.files}
    assert "Promo" in text_of(next(file for file in plain.files if file.stem == "rules"))


def test_the_record_passes_over_what_is_not_for_home(tmp_path):
    path = game_of(tmp_path, OUTPUTS.replace("rules: {kind: rulebook, source: rules.md}", ""))
    cutsheet.build(path, paper="a4")
    cutsheet.mark_printed(path)
    edit(path, "Promo", "Bonus")
    assert not cutsheet.diff(path)
    assert "Bonus" in text_of(cutsheet.build(path, paper="a4", only=["promo"]).folder / "g-a4.pdf")
    assert cutsheet.mark_printed(path).current
    edit(path, "Bonus", "Extra")
    assert not cutsheet.diff(path)
    edit(path, "[vendor]", "[home]")
    assert [change.component for change in cutsheet.diff(path).changed] == ["promo"]


PAD = f"""
    release: {{papers: [a4, letter], inks: [full]}}
    components:
      cards: {{kind: card, front: [{{text: Card, in: safe}}]}}
      scores:
        kind: page
        count: 3
        front: [{{text: "Scores ${{piece.width | round}}", in: safe}}]
        back: [{BLUE}]
"""


@pytest.mark.parametrize(("paper", "size"), [("a4", (210, 297)), ("letter", (216, 279))])
def test_a_page_is_laid_out_for_the_paper_in_its_own_file(tmp_path, paper, size):
    built = cutsheet.build(game_of(tmp_path, PAD), paper=paper, copies=2)
    pad = built.folder / "scores.pdf"
    assert sizes(pad) == [size] * 12
    assert [text.strip() for text in page_texts(pad)] == [f"Scores {size[0]}", ""] * 6
    assert (render(pad, 1, [1])[0][1:-1, 1:-1] == (0, 0, 255)).all()
    assert built.sheets == 1
    assert "scores.pdf" in text_of(built.folder / "guide.pdf")


def test_a_page_is_reprinted_only_when_it_changes(tmp_path):
    path = game_of(tmp_path, PAD)
    cutsheet.build(path, paper="letter")
    cutsheet.mark_printed(path)
    assert not cutsheet.diff(path)
    assert "nothing has changed" in cutsheet.build(path, changed=True, paper="a4").summary
    edit(path, "Scores", "Points")
    built = cutsheet.build(path, changed=True)
    assert [file.name for file in built.files if file.suffix == ".pdf"] == ["scores-changed.pdf", "guide.pdf"]
    assert page_texts(built.folder / "scores-changed.pdf")[0].strip() == "Points 216"
    assert cutsheet.mark_printed(path).current


def test_a_release_and_its_update_have_the_page_for_each_paper(tmp_path):
    path = game_of(tmp_path, PAD.replace("count: 3", "data: [{name: secret}]"))
    first = cutsheet.release(path, version="1")
    assert sizes(first.folder / "g-scores-letter.pdf") == [(216, 279)] * 2
    assert "g-scores-a4.pdf" in text_of(first.folder / "start-here.pdf")
    edit(path, "Scores", "Points")
    second = cutsheet.release(path, version="2", since="1")
    with zipfile.ZipFile(second.update) as pack:
        assert "Points 216" in text_of(pack.read("g-update-scores-letter.pdf"))
        assert "g-update-a4.pdf" not in pack.namelist()
    assert not second.warnings


@pytest.mark.parametrize(
    ("keys", "options", "pages"),
    [
        ("size: a6", {}, [(210, 297)] * 2),
        ("size: a5", {"layout": "fronts"}, [(210, 297)] * 2),
        ("size: a5", {"paper": "letter", "layout": "fronts"}, [(216, 279)] * 4),
        ("size: a4", {"paper": "letter", "layout": "fronts"}, [(210, 297)] * 4),
        ("landscape: true", {"layout": "fold", "ink": "low"}, [(297, 210)] * 8),
        ("size: 297 x 420mm", {"layout": "fronts"}, [(297, 420)] * 4),
    ],
)
def test_small_pages_share_a_sheet_and_large_ones_keep_their_size(tmp_path, keys, options, pages):
    built = cutsheet.build(
        game_of(tmp_path, PAD.replace("count: 3", f"count: 4\n        {keys}")), **{"paper": "a4"} | options
    )
    assert sizes(built.folder / "scores.pdf") == pages
    assert text_of(built.folder / "scores.pdf").count("Scores") == 4
    assert not built.warnings


@pytest.mark.parametrize("size", ["a5", "80mm x 60mm", "a6 landscape"])
@pytest.mark.parametrize("flip", ["long", "short"])
def test_the_back_of_a_small_page_lies_behind_it(tmp_path, size, flip):
    dot = "[{shape: rect, at: top-%s, width: 20mm, height: 10mm, fill: '#0000ff'}]"
    game = f"components: {{pad: {{kind: page, count: 2, size: {size}, front: {dot % 'left'}, back: {dot % 'right'}}}}}"
    built = cutsheet.build(game_of(tmp_path, game), paper="a4", flip=flip)
    front, back = ((page == (0, 0, 255)).all(axis=2) for page in render(built.folder / "pad.pdf", 2))
    turned = np.flip(back, 1 if flip == "long" else 0)
    assert front.sum() > 1200
    assert (front & turned).sum() > 0.9 * front.sum()


def test_words_that_a_printer_would_lose_are_named(tmp_path):
    built = cutsheet.build(game_of(tmp_path, PAD.replace('", in: safe}', '", x: 1mm, y: 20mm}')), paper="a4")
    assert any("paper's edge" in warning.message for warning in built.warnings)


def test_pages_do_not_take_the_names_of_other_files(tmp_path):
    pages = "".join(
        f"  {name}: {{kind: page, front: [{{text: Mine, in: safe}}]}}\n" for name in ("Guide", "rulebook", "g-a4")
    )
    game = (
        f"components:\n{pages}  rules: {{kind: rulebook, source: rules.md}}\n  cards: {{kind: card, front: [{BLUE}]}}\n"
    )
    names = {file.name for file in cutsheet.build(game_of(tmp_path, game), paper="a4").files}
    assert names >= {"Guide-2.pdf", "rulebook-2.pdf", "g-a4-2.pdf", "guide.pdf", "rulebook.pdf", "g-a4.pdf"}


def test_a_vendor_takes_a_page_that_fits_and_says_why_not_another(tmp_path):
    front = 'front: [{text: "W ${piece.width | round}", in: safe}]'
    game = f"components:\n  sell: {{kind: page, {front}}}\n  pad: {{kind: page, size: a6, {front}}}\n"
    made = cutsheet.export(game_of(tmp_path, game), "gamecrafter")
    assert "no product" in made.left_out["pad"]
    assert "W 216" in text_of(made.folder / "proof.pdf")
    assert not cutsheet.export(tmp_path / "g", "tts").left_out


def test_the_editor_adds_a_page_and_shows_what_is_not_printed(tmp_path):
    path = game_of(tmp_path, OUTPUTS)
    with serving(path) as client:
        client.edit("AddComponent", starter="page")
        client.edit("SetValue", path=["components", "page", "outputs"], value="[home, table]")
        client.edit("SetValue", path=["components", "page", "bleed"], value="0")
    assert cutsheet.load(path).components["page"].outputs == {"home", "table"}
    assert run("check", path, "--strict").exit_code == 0


COUNTERS = """
    components:
      cards: {kind: card, count: 2, front: [%s], back: [%s]}
      counters:
        kind: token
        size: 16mm
        bleed: 0mm
        count: 6
        data: [{c: '#ff0000'}, {c: '#00ff00'}]
        front: [{shape: rect, in: bleed, fill: $c}]
        back: [{shape: rect, in: bleed, fill: $c}]
      others: {kind: token, size: 16mm, count: 2, front: [{text: A, in: bleed, size: 60pt, color: blue}]}
""".replace("%s", BLUE)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"pack": "tight"},
        {"bleed": 2},
        {"layout": "fold"},
        {"layout": "glue"},
        {"slots": "fixed"},
        {"cut_files": True},
    ],
)
def test_counters_are_butted_while_cards_keep_their_bleed(tmp_path, options):
    built = cutsheet.build(game_of(tmp_path, COUNTERS), paper="a4", marks="none", **options)
    pages, places = render(built.folder / "g-a4.pdf", 4), placements(built)
    assert min(place["bleed"] for place in places if place["component"] != "counters") >= 1.5
    counters = [place for place in places if place["component"] == "counters"]
    for place in counters:
        assert any(abs(abs(place["x"] - o["x"]) + abs(place["y"] - o["y"]) - 16) < 0.01 for o in counters)
        for at, page in ((place, place["front"]["page"]), (place["back"], place["back"]["page"])):
            x, y = round(at["x"] * 4), round(at["y"] * 4)
            assert len(np.unique(pages[page - 1][y + 1 : y + 63, x + 1 : x + 63].reshape(-1, 3), axis=0)) == 1
    red_or_green = sum(((page[..., 2] < 128) & (page[..., :2].max(axis=2) > 200)).sum() for page in pages)
    assert red_or_green == pytest.approx(2 * 12 * 64 * 64, rel=0.03)


def test_another_bleed_needs_no_reprint_and_vendors_keep_theirs(tmp_path):
    path = game_of(tmp_path, COUNTERS)
    cutsheet.build(path, paper="a4")
    cutsheet.mark_printed(path)
    butted = [file.read_bytes() for file in cutsheet.export(path, "png", dpi=30).files if file.suffix == ".png"]
    edit(path, "bleed: 0mm", "bleed: 2mm")
    assert not cutsheet.diff(path)
    assert [file.read_bytes() for file in cutsheet.export(path, "png", dpi=30).files if file.suffix == ".png"] == butted


@pytest.mark.parametrize(("decks", "sheets"), [([11], 2), ([20, 11], 5), ([10] * 5, 6)])
def test_a_deck_is_not_spread_among_other_pieces(tmp_path, decks, sheets):
    game = "components:\n" + "".join(
        f"  d{n}: {{kind: card, count: {count}, front: [{BLUE}]}}\n" for n, count in enumerate(decks)
    )
    game += f"  map: {{kind: board, size: 300mm x 200mm, front: [{BLUE}]}}\n"
    game += f"  mats: {{kind: board, size: 180mm x 130mm, count: 3, front: [{BLUE}]}}\n"
    places = placements(cutsheet.build(game_of(tmp_path, game), paper="a4"))
    with_cards = {place["sheet"] for place in places if place["component"].startswith("d")}
    assert len(with_cards) == sheets
    assert all(place["component"].startswith("d") for place in places if place["sheet"] in with_cards)
