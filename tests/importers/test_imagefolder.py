"""`cutsheet build` on a folder of finished images."""

import gzip
import json

import numpy as np
import pytest
from PIL import Image, ImageDraw
from support import face_pdf, render, run, write_game

from cutsheet import GameError, Question, load
from cutsheet.commands.prepare import prepare

RED, GREEN, BLUE, BLACK = (255, 0, 0), (0, 255, 0), (0, 0, 255), (0, 0, 0)


@pytest.fixture
def deck(tmp_path):
    """A folder of plain images, given as name and colour."""

    def deck(images, size=(750, 1050), **options):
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


def question_of(folder, overrides=None):
    with pytest.raises(GameError) as failure:
        load(folder, overrides=overrides)
    (question,) = failure.value.problems
    assert isinstance(question, Question), question
    return question


def answered(folder, words):
    """The game, with the answer that has these words."""
    return load(folder, overrides=next(a for a in question_of(folder).answers if words in a.words).overrides)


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
        ("front/elf.png", "double_sided/elf.png"),
        ("elf_front.png", "elf_rear.png"),
        ("elfFront.png", "elfBack.png"),
        ("elf (recto).png", "elf (verso).png"),
        ("elf_f.png", "elf_b.png"),
        ("Card Faces/elf.png", "Card Reverses/elf.png"),
        ("Vorderseite/elf.png", "Rückseite/elf.png"),
    ],
)
def test_a_paired_back_wins_over_the_common_one(deck, front, back):
    folder = deck({front: RED, back: GREEN, "orc.png": BLACK, "card back.png": BLUE})
    assert cards(folder) == [("cards/elf", 1, RED, GREEN), ("cards/orc", 1, BLACK, BLUE)]


def test_folders_within_are_decks(deck):
    images = {"back.png": BLUE, "Items/a.png": RED, "foes/a.png": BLACK, "foes/back.png": GREEN, "build/a.png": RED}
    assert cards(deck(images)) == [("foes/a", 1, BLACK, GREEN), ("items/a", 1, RED, BLUE)]


@pytest.mark.parametrize("name", ["elf x3", "3x elf", "elf (3 copies)", "elf_X3"])
def test_numbers_that_may_be_copies_are_asked_about(deck, name):
    folder = deck({f"items/{name}.png": RED, "foes/orc.png": GREEN})
    assert cards(answered(folder, "3 copies of")) == [("foes/orc", 1, GREEN, None), ("items/elf", 3, RED, None)]
    assert [card[1] for card in cards(answered(folder, "one of each"))] == [1, 1]


def test_names_that_only_resemble_copies_or_versions_get_no_question(deck):
    names = ["gold x2", "gold x5", "hex3", "map 2x3", "elf", "elf king", "1", "items/1"]
    assert [card[1] for card in cards(deck({f"{name}.png": RED for name in names}))] == [1] * len(names)


def test_a_folder_that_repeats_names_is_asked_about(deck):
    folder = deck({"elf.png": RED, "orc.png": RED, "old/elf.png": GREEN, "old/witch.png": BLUE})
    printed = [[card[2] for card in cards(answered(folder, words))] for words in ("the folder", "too", "only")]
    assert printed == [[RED, RED], [RED, RED, GREEN, BLUE], [RED, RED, BLUE]]


def test_versions_of_a_card_are_asked_about(deck):
    folder = deck({"elf.png": RED, "elf_v2.png": GREEN, "orc.png": BLUE})
    printed = [[card[2] for card in cards(load(folder, overrides=a.overrides))] for a in question_of(folder).answers]
    assert printed == [[GREEN, BLUE], [RED, BLUE], [RED, GREEN, BLUE]]


def test_the_back_that_was_not_chosen_is_likeliest_left_out(deck):
    folder = deck({"elf.png": BLACK, "orc.png": GREEN, "red-back.png": RED, "blue-back.png": BLUE})
    keys = {f"components.cards.data.{key}": "red-back.png" for key in ("common-back", "leave-out")}
    first = question_of(folder, keys).answers[0]
    assert first.words == "Leave blue-back.png out"
    assert [card[3] for card in cards(load(folder, overrides=keys | first.overrides))] == [RED, RED]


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


def sizes(game):
    return {piece.id: (round(piece.outline.width, 1), round(piece.outline.height, 1)) for piece in prepare(game).pieces}


def test_an_image_of_another_shape_is_asked_about(deck):
    deck({"a.png": RED, "b.png": RED})
    folder = deck({"odd.png": RED}, (800, 900))
    assert sizes(answered(folder, "Keep"))["odd"] == (67.7, 76.2)
    assert list(sizes(answered(folder, "Leave"))) == ["a", "b"]
    assert "odd.png has the wrong aspect" in problems(answered(folder, "crop"))


@pytest.mark.parametrize(("pixels", "size"), [((600, 800), (50.8, 67.7)), ((762, 1041), (64.5, 88.1))])
def test_an_unusual_size_that_the_file_states_is_used(deck, pixels, size):
    folder = deck({"a.png": RED}, pixels, dpi=(300, 300))
    assert (sizes(folder), problems(folder)) == ({"a": size}, "")


@pytest.mark.parametrize(
    ("pixels", "dpi", "offered"),
    [
        ((1500, 2100), 300, [(127.0, 177.8), (63.5, 88.9)]),
        ((591, 827), 300, [(50.0, 70.0), (44.5, 63.5)]),
        ((780, 1134), 300, [(66.0, 96.0), (60.0, 90.0)]),
        ((375, 525), 72, [(63.5, 88.9), (31.8, 44.5)]),
    ],
)
def test_rival_sizes_are_asked_about(deck, pixels, dpi, offered):
    folder = deck({"a.png": RED}, pixels, dpi=(dpi, dpi))
    for each, size in zip(question_of(folder).answers, offered, strict=False):
        game = load(folder, overrides=each.overrides)
        assert (sizes(game)["a"], problems(game)) == (pytest.approx(size, abs=0.11), "")


def test_decks_with_the_same_doubt_get_one_question(deck):
    folder = deck({"elves/a.png": RED, "orcs/b.png": RED}, (700, 1020))
    assert sizes(answered(folder, "at 300 dpi")) == dict.fromkeys("ab", (59.3, 86.4))


@pytest.mark.parametrize(
    ("images", "about"),
    [
        (["elf.png", "Fall Back.png"], "Fall Back.png"),
        (["a.png", "a[back].png", "back.png"], "back.png"),
        (["goblin.png", "orc.png", "gobiln[back].png"], "gobiln[back].png"),
        (["elf.png", "back.png", "elv[back].png"], "elv[back].png"),
        (["elf.png", "reverse.png"], "reverse.png"),
        (["a.png", "b.psd"], "b.psd"),
        (["a.png", "a[2].png"], "a[2].png"),
        (["car.png", "car-retro.png"], "car-retro.png"),
        (["red.png", "red-reverse.png", "wild.png"], "red-reverse.png"),
        (["guard.png", "guard-rear.png", "rear-guard.png"], "guard-rear.png"),
    ],
)
def test_a_doubtful_file_is_asked_about_and_each_answer_settles_it(deck, images, about):
    folder = deck(dict.fromkeys(images, RED), format="PNG")
    question = question_of(folder)
    assert question.pos.file.name == about
    assert len({tuple(cards(load(folder, overrides=each.overrides))) for each in question.answers}) > (
        "psd" not in about
    )


def test_a_card_with_no_back_among_others_is_named(deck):
    assert "b.png: warning: this card has no back" in problems(deck({"a.png": RED, "a[back].png": RED, "b.png": RED}))


def test_a_back_serves_the_cards_that_are_named_like_it(deck):
    images = {"foe-1.png": RED, "foe-2.png": RED, "foe-back.png": BLUE, "item 1.png": RED, "item 2.png": RED}
    assert [card[3] for card in cards(deck(images | {"item back.png": GREEN}))] == [BLUE, BLUE, GREEN, GREEN]


def test_a_back_serves_the_folder_that_it_is_named_for(deck):
    images = {"foes/a.png": RED, "items/b.png": RED, "backs/foes.png": BLUE, "items-back.png": GREEN}
    assert [card[3] for card in cards(deck(images))] == [BLUE, GREEN]


def test_a_deep_folder_is_a_deck(deck):
    assert [card[0] for card in cards(deck({"a.png": RED, "sets/two/b.png": RED}))] == ["cards/a", "sets-two/b"]


@pytest.mark.parametrize(
    ("images", "message"),
    [
        (["a[face,many].png"], "'many' is not a number of copies"),
        (["a[face,2].png", "a[back,3].png"], "this back asks for 3 copies and its front for 2"),
        (["back.png"], "no card images"),
    ],
)
def test_a_wrong_folder_is_refused(deck, images, message):
    with pytest.raises(GameError, match=message):
        load(deck(dict.fromkeys(images, RED)))


def test_a_damaged_image_and_an_unknown_file_are_plain_errors(tmp_path):
    for name, message in (("a.png", "a.png"), ("notes.docx", "this kind of file cannot be a game")):
        (tmp_path / name).write_text("?")
        result = run("build", tmp_path / name, "--out", tmp_path / "out")
        assert result.exit_code == 1
        assert message in result.stderr


def settled(folder, **keys):
    return load(folder, overrides={f"components.cards.{key.replace('_', '.', 1)}": v for key, v in keys.items()})


@pytest.mark.parametrize(
    ("fronts", "backs"),
    [
        ("deck-front/{}.png", "deck-back/{}.png"),
        ("elves/{}.png", "elves backs/{}.png"),
        ("front/elves/{}.png", "back/elves/{}.png"),
        ("card_front_{}.png", "card_back_{}.png"),
        ("0{}f.png", "0{}b.png"),
        ("side-a/{}.png", "side-b/{}.png"),
    ],
)
def test_sides_are_paired_without_a_word(deck, fronts, backs):
    folder = deck({fronts.format(1): RED, backs.format(1): GREEN, fronts.format(2): BLACK, backs.format(2): BLUE})
    assert [card[2:] for card in cards(folder)] == [(RED, GREEN), (BLACK, BLUE)]
    assert problems(folder) == ""


@pytest.mark.parametrize(
    "names",
    [
        ["red-skip", "red-reverse", "blue-2"],
        [f"tile-{n}" for n in "abcdef"],
        ["Fall Back/a", "spring/b"],
        [f"{suit}{gap}{rank}" for suit in ("hearts", "spades") for gap in "-" for rank in (1, 2)],
        [f"{folder}/{rank}" for folder in ("heroes", "items") for rank in (1, 2, 3)],
    ],
)
def test_a_word_that_pairs_nothing_is_part_of_the_name(deck, names):
    folder = deck({f"{name}.png": (30 * index, 0, 0) for index, name in enumerate(names)})
    assert [card[3] for card in cards(folder)] == [None] * len(names)
    assert problems(folder) == ""


@pytest.mark.parametrize(("fronts", "backs"), [("*a", "*b"), ("*", "*-flip"), ("A/*", "B/*"), ("*_fr", "*_bk")])
def test_other_pairs_are_asked_about_and_keys_settle_them(deck, fronts, backs):
    colors = {(fronts, "1"): RED, (backs, "1"): GREEN, (fronts, "2"): BLACK, (backs, "2"): BLUE}
    folder = deck({pattern.replace("*", n) + ".png": color for (pattern, n), color in colors.items()})
    question = question_of(folder)
    assert question.picture.startswith(b"\x89PNG")
    for paired in (
        load(folder, overrides=question.answers[0].overrides),
        settled(folder, data_fronts=fronts, data_backs=backs),
    ):
        assert [card[2:] for card in cards(paired)] == [(RED, GREEN), (BLACK, BLUE)]
    for apart in (answered(folder, "all fronts"), settled(folder, data_backs="none")):
        assert ([card[3] for card in cards(apart)], problems(apart)) == ([None] * 4, "")


def test_backs_that_are_all_the_same_need_no_known_word(deck):
    fronts = {f"{name} zz.png": color for name, color in zip("xyz", (RED, GREEN, BLACK), strict=True)}
    folder = deck(fronts | {f"{name} aa.png": BLUE for name in "xyz"})
    assert [card[2:] for card in cards(folder)] == [(RED, BLUE), (GREEN, BLUE), (BLACK, BLUE)]


def test_a_key_names_the_common_back(deck):
    folder = deck({"elf.png": RED, "blue back.png": BLUE})
    for game in (
        load(folder, overrides={"components.cards.data.common-back": "blue back.png"}),
        answered(folder, "every"),
    ):
        assert (cards(game), problems(game)) == ([("cards/elf", 1, RED, BLUE)], "")


def test_a_stated_size_is_not_doubted(deck):
    folder = deck({"a.png": RED}, (700, 1020))
    assert "what size" in question_of(folder).message
    assert problems(settled(folder, size="59mm x 86mm")) == ""


@pytest.mark.parametrize("dpi", [{}, {"dpi": (300, 300)}])
def test_other_sizes_keep_their_own(deck, dpi):
    deck({"a.png": RED, "b.png": RED}, **dpi)
    deck({"fine.png": RED}, (1500, 2100))
    folder = deck({"tarot.png": RED}, (825, 1425), **dpi)
    assert {name: size[1] for name, size in sizes(folder).items()} == {
        "a": 88.9,
        "b": 88.9,
        "fine": 88.9,
        "tarot": 120.6,
    }
    assert problems(folder) == ""


def test_an_image_that_states_another_size_is_not_scaled_unasked(deck):
    deck({"a.png": RED, "b.png": RED})
    folder = deck({"big.png": RED}, (1000, 1400), dpi=(300, 300))
    assert [sizes(answered(folder, words))["big"] for words in ("Scale", "Keep")] == [(63.5, 88.9), (84.7, 118.5)]


def test_a_card_on_its_side_is_turned_and_its_back_turns_with_it(deck):
    folder = deck({"a.png": RED, "b.png": RED, "back.png": RED})
    image = Image.new("RGB", (1050, 750), GREEN)
    image.paste(BLUE, (0, 0, 1050, 100))
    image.paste(BLACK, (0, 0, 40, 750))
    for name in ("wide.png", "wide-back.png"):
        image.save(folder / name)
    wide = prepare(folder).pieces[2]
    front, back = (render(face_pdf(wide, side, bleed=3))[0] for side in ("front", "back"))
    # The top edge is one edge of the card, so it is on the left from the front and on the right from behind.
    assert [tuple(front[180, x]) for x in (2, -3)] == [tuple(back[180, x]) for x in (-3, 2)] == [BLUE, GREEN]
    assert tuple(front[-17, 140]) == BLACK
    assert problems(folder) == ""


@pytest.mark.parametrize(("size", "warns"), [((200, 280), True), ((400, 560), False)])
def test_a_coarse_image_is_reported(deck, size, warns):
    assert ("a.png has only 80 dpi" in problems(deck({"a.png": RED}, size))) == warns


@pytest.mark.parametrize("name", ["clear.png", "white.jpg", "drawn.svg"])
@pytest.mark.parametrize("radius", [18, 37, 70])
def test_a_border_runs_on_through_rounded_corners(tmp_path, name, radius):
    image = Image.new("RGBA", (750, 1050), (255, 255, 255, 0))
    ImageDraw.Draw(image).rounded_rectangle((0, 0, 749, 1049), radius, (20, 20, 90))
    if name.endswith(".svg"):
        root = 'xmlns="http://www.w3.org/2000/svg" width="63.5mm" height="88.9mm" viewBox="0 0 750 1050"'
        (tmp_path / name).write_text(
            f'<svg {root}><rect width="750" height="1050" rx="{radius}" fill="#14145a"/></svg>'
        )
    else:
        (image.convert("RGB") if name.endswith(".jpg") else image).save(tmp_path / name)
    (card,) = prepare(tmp_path).pieces
    assert np.abs(render(face_pdf(card, bleed=5), 10)[0][1:-1, 1:-1].astype(int) - (20, 20, 90)).max() < 45


def test_square_white_corners_are_left_alone(tmp_path):
    image = Image.new("RGB", (750, 1050), "white")
    image.paste(BLUE, (40, 0, 710, 1050))
    image.paste(BLUE, (0, 40, 750, 1010))
    image.save(tmp_path / "a.png")
    assert (render(face_pdf(prepare(tmp_path).pieces[0]))[0][:12, :12] == 255).all()


def test_the_pdf_that_an_image_was_exported_from_is_no_second_card(deck):
    deck({"a.pdf": RED}, resolution=300)
    folder = deck({"a.png": RED, "a.psd": RED}, format="PNG")
    assert ([card[2] for card in cards(folder)], problems(folder)) == ([RED], "")
    deck({"a.png": GREEN})
    assert [card[2] for card in cards(answered(folder, "Only a.png"))] == [GREEN]


def test_a_compressed_svg_is_a_face(tmp_path):
    svg = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 5 7"><path d="M0 0h5v7H0z" fill="red"/></svg>'
    game = write_game(
        tmp_path / "game", "components: {cards: {kind: card, front: a.svgz}}", {"a.svgz": gzip.compress(svg)}
    )
    assert cards(game)[0][2] == cards(game.with_name("a.svgz"))[0][2] == RED


def test_a_common_back_is_found_in_the_folder_of_its_deck(deck):
    folder = deck({"a/1.png": RED, "a/zz.png": BLUE})
    assert cards(load(folder, overrides={"components.cards.data.common-back": "zz.png"})) == [("cards/1", 1, RED, BLUE)]


@pytest.mark.parametrize("key", ["backs", "fronts", "leave-out", "as-fronts"])
def test_a_pattern_that_matches_nothing_is_refused(deck, key):
    with pytest.raises(GameError, match=r"no file is named like '\*z'"):
        load(deck({"1.png": RED}), overrides={f"components.cards.data.{key}": "*z"})


def test_an_image_by_itself_is_a_front(deck):
    assert cards(deck({"fall-back.png": RED}) / "fall-back.png") == [("cards/fall-back", 1, RED, None)]


def lettered(path, text, zoom=1):
    image = Image.new("RGB", (750, 1050), (200, 140, 230))
    ImageDraw.Draw(image).ellipse((100, 200, 600, 600), RED)
    ImageDraw.Draw(image).text((80, 900), text, BLACK, font_size=28)
    image.resize((750 * zoom, 1050 * zoom), Image.Resampling.LANCZOS).save(path)


@pytest.mark.parametrize(("twin", "zoom"), [("wolf.jpg", 1), ("wolf@2x.png", 2)])
def test_a_second_export_is_passed_over_only_if_no_digit_differs(tmp_path, twin, zoom):
    lettered(tmp_path / "wolf.png", "Deal 3 damage")
    lettered(tmp_path / twin, "Deal 3 damage", zoom)
    assert len(cards(tmp_path)) == 1
    lettered(tmp_path / twin, "Deal 8 damage", zoom)
    assert [len(cards(load(tmp_path, overrides=a.overrides))) for a in question_of(tmp_path).answers] == [1, 1, 2]


def test_a_finer_export_of_a_back_is_a_back(deck):
    folder = deck({"a@2x.png": RED, "a-back@2x.png": GREEN, "b.png": RED, "back.png": BLUE, "back@2x.png": BLUE})
    assert cards(folder) == [("cards/a@2x", 1, RED, GREEN), ("cards/b", 1, RED, BLUE)]


def test_a_deck_that_was_exported_twice_is_printed_once(deck):
    colors = {"elf": RED, "orc": GREEN, "imp": BLUE}
    deck({f"300dpi/{name}.png": color for name, color in colors.items()})
    folder = deck({f"600dpi/{name}.png": color for name, color in colors.items()}, (1500, 2100))
    for words in ("Only 300dpi", "Only 600dpi"):
        assert [card[2:] for card in cards(answered(folder, words))] == [(RED, None), (BLUE, None), (GREEN, None)]


def test_an_answer_gives_each_deck_its_back(deck):
    folder = deck({"heroes/a.png": RED, "items/b.png": RED, "backs/item.png": GREEN, "backs/hero.png": BLUE})
    found = [[card[3] for card in cards(load(folder, overrides=a.overrides))] for a in question_of(folder).answers[:3]]
    assert found == [[BLUE, GREEN], [GREEN, BLUE], [None, None]]


def test_either_of_two_backs_can_be_chosen(deck):
    folder = deck({"2C.png": BLACK, "BLUE_BACK.png": BLUE, "RED_BACK.png": RED})
    found = [cards(load(folder, overrides=each.overrides)) for each in question_of(folder).answers[:2]]
    assert found == [[("cards/2C", 1, BLACK, BLUE)], [("cards/2C", 1, BLACK, RED)]]


def test_two_series_beside_a_back_are_fronts(deck):
    images = {f"{letter}{n}.png": (70 * n, 90 * (letter == "a"), 0) for letter in "ab" for n in (1, 2, 3)}
    assert [card[3] for card in cards(deck(images | {"_back.png": BLUE}))] == [BLUE] * 6


def test_an_icon_is_not_enlarged_to_the_size_that_is_answered(deck):
    deck({"a.png": RED, "b.png": RED}, (700, 1020))
    size = question_of(folder := deck({"icon.png": RED}, (30, 31)))
    assert "Most are 700 x 1020" in size.message
    leave = question_of(folder, size.answers[0].overrides).answers[0]
    assert list(sizes(load(folder, overrides=size.answers[0].overrides | leave.overrides))) == ["a", "b"]


@pytest.mark.parametrize(("pixels", "dpi"), [((375, 525), 150), ((1500, 2100), 300)])
def test_a_back_keeps_its_own_bleed(deck, pixels, dpi):
    folder = deck({"a.png": RED}, pixels, dpi=(dpi, dpi))
    back = Image.new("RGB", (825, 1125), RED)
    back.paste(BLUE, (35, 35, 790, 1090))
    back.save(folder / "back.png")
    game = answered(folder, "Poker") if dpi == 300 else folder
    assert (render(face_pdf(prepare(game).pieces[0], "back"))[0][1:-1, 1:-1] == BLUE).all()


def test_a_crop_that_was_chosen_is_no_warning_and_a_coarse_back_is_one(deck):
    deck({"a.png": RED, "b.png": RED}, (700, 1020))
    folder = deck({"back.png": BLUE}, (157, 238))
    result = run("check", folder, "--set", "components.cards.size=poker", "--set", "components.cards.art-bleed=0mm")
    assert (result.stderr.count("warning:"), "back.png has only 63 dpi" in result.stderr) == (1, True)
