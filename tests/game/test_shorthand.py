"""`cutsheet build` on a spreadsheet, or on a folder of finished images."""

import json

import openpyxl
import pytest
from PIL import Image
from support import face_pdf, page_texts, render, run

from cutsheet import GameError, load
from cutsheet.jobs.prepare import prepare

RED, GREEN, BLUE, BLACK = (255, 0, 0), (0, 255, 0), (0, 0, 255), (0, 0, 0)


@pytest.fixture
def deck(tmp_path):
    """A folder of plain images, given as name and colour."""

    def deck(images, size=(75, 105), **options):
        for name, color in images.items():
            (path := tmp_path / "deck" / name).parent.mkdir(parents=True, exist_ok=True)
            Image.new("RGB", size, color).save(path, **options)
        return tmp_path / "deck"

    return deck


def color_of(piece, side):
    return getattr(piece, side) and tuple(render(face_pdf(piece, side), 0.5)[0][20, 15])


def cards(folder):
    prepared = prepare(folder)
    prepared.report.raise_errors()
    return [(p.name, p.count, color_of(p, "front"), color_of(p, "back")) for p in prepared.pieces]


def problems(game):
    return "\n".join(map(str, prepare(game).report.problems))


def test_a_spreadsheet_is_enough(tmp_path):
    (tmp_path / "my ${deck}.csv").write_text("\ufeffName;Qty;Text\n007;2;If a < b, pay $5 & go.\nNo;1;1:30\n", "utf-8")
    result = run("build", tmp_path / "my ${deck}.csv", "--paper", "a4", "--out", tmp_path / "out")
    assert (result.exit_code, result.stderr) == (0, "")
    (text,) = page_texts(next(tmp_path.glob("out/*/*-a4.pdf")))
    assert [text.count(words) for words in ("007", "If a < b, pay $5 & go.", "1:30")] == [2, 2, 1]


def test_set_reaches_the_implied_keys(tmp_path):
    (tmp_path / "cards.csv").write_text("name,text\nElf,Hide.\n")
    overrides = {"components.cards.size": "tarot", "components.cards.back": "card-back", "title": "Woods"}
    (card,) = prepare(load(tmp_path / "cards.csv", overrides=overrides)).pieces
    assert (round(card.outline.height, 2), page_texts(face_pdf(card, "back"))) == (120.65, ["WOODS"])


def test_a_spreadsheet_names_faces_and_icons(deck):
    folder = deck({"elf.png": RED, "b.png": BLUE, "icons/fire.png": GREEN})
    (folder / "cards.csv").write_text("name,text,front,back\nElf,,elf.png,b.png\nOrc,Deal {fire},,\n")
    assert cards(folder / "cards.csv")[0] == ("cards/elf", 1, RED, BLUE)
    orc = prepare(folder / "cards.csv").pieces[1]
    assert orc.back is None
    assert (render(face_pdf(orc))[0] == GREEN).all(axis=2).any()


def test_text_in_front_and_back_makes_flash_cards(tmp_path):
    (tmp_path / "cards.csv").write_text("Front,Back\nDog,Chien\n")
    (card,) = prepare(tmp_path / "cards.csv").pieces
    assert [page_texts(face_pdf(card, side)) for side in ("front", "back")] == [["Dog"], ["Chien"]]


def test_each_table_of_a_workbook_is_a_deck(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes for the printer"])
    for title in ("Spells", "Magic Items"):
        sheet = book.create_sheet(title)
        sheet.append(["name"])
        sheet.append(["One"])
    book.save(tmp_path / "game.xlsx")
    assert list(load(tmp_path / "game.xlsx").components) == ["spells", "magic-items"]
    assert "the sheet 'Sheet' is left out" in problems(tmp_path / "game.xlsx")


def test_a_folder_builds_in_natural_order_with_quantities(deck, tmp_path):
    folder = deck({"card10.png": RED, "Card2[face,3].png": RED, "card1 [2].jpg": RED, "Back.png": BLUE, "._x.png": RED})
    assert run("build", folder, "--paper", "a4", "--out", tmp_path / "out").exit_code == 0
    manifest = json.loads((tmp_path / "out/deck/manifest.json").read_text())
    assert [(piece["id"], piece["count"]) for piece in manifest["pieces"]] == [
        ("card1", 2),
        ("Card2", 3),
        ("card10", 1),
    ]
    front, back = render(tmp_path / "out/deck/deck-a4.pdf", 1)
    assert (back == BLUE).all(axis=2).sum() > 6 * 63 * 88
    assert not (front == BLUE).all(axis=2).any()


@pytest.mark.parametrize(
    ("front", "back"),
    [
        ("elf[face].png", "elf[back].png"),
        ("elf.png", "Elf-Back.png"),
        ("elf_front.png", "elf_back.png"),
        ("front-elf.png", "back-elf.png"),
        ("fronts/elf.png", "backs/elf.png"),
    ],
)
def test_a_paired_back_wins_over_the_common_one(deck, front, back):
    folder = deck({front: RED, back: GREEN, "orc.png": BLACK, "card back.png": BLUE})
    assert cards(folder) == [("cards/elf", 1, RED, GREEN), ("cards/orc", 1, BLACK, BLUE)]


def test_folders_within_are_decks(deck):
    images = {"back.png": BLUE, "Items/a.png": RED, "foes/a.png": BLACK, "foes/back.png": GREEN, "build/a.png": RED}
    assert cards(deck(images)) == [("foes/a", 1, BLACK, GREEN), ("items/a", 1, RED, BLUE)]


def test_file_names_stay_text(deck):
    names = ["$name", "$${a}", "${1 + 1}", "007", "{fire}"]
    assert sorted(card[0] for card in cards(deck({f"{n}.png": RED for n in names}))) == sorted(
        f"cards/{n}" for n in names
    )


@pytest.mark.parametrize(
    ("pixels", "dpi", "trim", "bleed"),
    [
        ((750, 1050), 72, (63.5, 88.9), 0),
        ((825, 1125), 72, (63.5, 88.9), 37),
        ((822, 1122), 300, (63.5, 88.9), 36),
        ((1125, 825), 300, (88.9, 63.5), 37),
        ((900, 1500), 300, (69.85, 120.65), 37),
        ((744, 1039), 300, (63, 88), 0),
        ((550, 550), 200, (63.5, 63.5), 25),
        ((550, 750), 72, (63.5, 88.9), 25),
    ],
)
def test_size_and_bleed_are_recognised_and_bleed_stays_outside_the_cut(tmp_path, pixels, dpi, trim, bleed):
    image = Image.new("RGB", pixels, RED)
    image.paste(BLUE, (bleed, bleed, pixels[0] - bleed, pixels[1] - bleed))
    image.paste(GREEN, (bleed + 12, bleed + 12, pixels[0] - bleed - 12, pixels[1] - bleed - 12))
    image.save(tmp_path / "a.png", dpi=(dpi, dpi))
    prepared = prepare(tmp_path)
    (card,) = prepared.pieces
    assert (card.outline.width, card.outline.height) == pytest.approx(trim)
    assert "aspect" not in problems(tmp_path)
    row = render(face_pdf(card), 10)[0][200]
    assert [tuple(row[x]) for x in (4, 25, -25, -5)] == [BLUE, GREEN, GREEN, BLUE]


def test_bleed_can_be_declared(tmp_path):
    image = Image.new("RGB", (695, 949), RED)
    image.paste(BLUE, (30, 30, 665, 919))
    image.save(tmp_path / "a.png")
    overrides = {"components.cards.size": "poker", "components.cards.art-bleed": "3mm"}
    (card,) = prepare(load(tmp_path, overrides=overrides)).pieces
    assert (render(face_pdf(card))[0][1:-1, 1:-1] == BLUE).all()


def test_a_wrong_aspect_is_reported(deck):
    deck({"a.png": RED}, (750, 1050))
    assert "odd.png has the wrong aspect" in problems(deck({"odd.png": RED}, (800, 900)))


def test_an_unusual_size_is_reported(deck):
    assert "is taken to be 50.8mm x 67.73mm" in problems(deck({"a.png": RED}, (600, 800), dpi=(300, 300)))


@pytest.mark.parametrize(
    ("images", "warning"),
    [
        (["Fall Back.png"], "Fall Back.png: warning: this is printed as a front"),
        (["a.png", "a[back].png", "b.png"], "b.png: warning: this card has no back"),
        (["a.png", "b.pdf"], "b.pdf: warning: this file is left out"),
    ],
)
def test_doubtful_files_are_reported(deck, images, warning):
    assert warning in problems(deck(dict.fromkeys(images, RED)))


@pytest.mark.parametrize(
    ("images", "message"),
    [
        (["a.png", "a.jpg"], "are both the front of 'a'"),
        (["a[face,many].png"], "'many' is not a number of copies"),
        (["elf.png", "back.png", "elv[back].png"], r"elv\[back\].png: error: this back has no front"),
        (["back.png"], "no card images"),
    ],
)
def test_an_ambiguous_folder_is_refused(deck, images, message):
    with pytest.raises(GameError, match=message):
        load(deck(dict.fromkeys(images, RED)))


def test_a_damaged_image_and_an_unknown_file_are_plain_errors(tmp_path):
    for name, message in (("a.png", "a.png"), ("notes.docx", "this kind of file cannot be a game")):
        (tmp_path / name).write_text("?")
        result = run("build", tmp_path / name, "--out", tmp_path / "out")
        assert result.exit_code == 1
        assert message in result.stderr
