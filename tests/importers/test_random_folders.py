"""Random folders whose truth is known come out right, or raise a question that has an answer which leads there."""

import random
from typing import NamedTuple

import pytest
from PIL import Image, ImageDraw

from cutsheet import GameError, Question, load

NAMES = ["goblin", "Orc Chief", "elf_2", "dragon", "Épée", "mage", "ring", "crab", "cobra", "it's, a trap"]
PLAIN = [
    ("{}", "{}-back"),
    ("{}[face]", "{}[back]"),
    ("fronts/{}", "backs/{}"),
    ("{}", "backs/{}"),
    ("{}_recto", "{}_verso"),
    ("Front {}", "Back {}"),
    ("deck-front/{}", "deck-back/{}"),
    ("fronts/{}-front", "backs/{}-back"),
]
UNKNOWN = [("{}-a", "{}-b"), ("{}_avant", "{}_arriere"), ("A/{}", "B/{}"), ("{}", "{} retro"), ("{}", "{}-flip")]
DECOYS = ["Fall Back", "red-reverse", "retro", "plan-b", "rear guard", "back stab"]
SIZES = [((250, 350), 72, (63.5, 88.9)), ((394, 591), 200, (50.0, 75.1)), ((413, 713), 150, (69.85, 120.65))]


class Truth(NamedTuple):
    cards: set  # each front's file, its back's and its copies
    size: tuple
    is_plain: bool


def draw(path, design, pixels, dpi):
    rng = random.Random(design)
    image = Image.new("RGB", pixels, tuple(rng.randrange(256) for _ in "rgb"))
    for _ in range(4):
        x, y = rng.randrange(pixels[0]), rng.randrange(pixels[1])
        ImageDraw.Draw(image).ellipse((x, y, x + 90, y + 90), tuple(rng.randrange(256) for _ in "rgb"))
    path.parent.mkdir(parents=True, exist_ok=True)
    image.save(path, dpi=(dpi, dpi))


def make_folder(folder, rng):
    pixels, dpi, size = rng.choice(SIZES)
    style = rng.choice(["none", "common", "plain", "plain", "unknown", "unknown", "turns"])
    front, back = rng.choice(PLAIN if style == "plain" else UNKNOWN) if style in ("plain", "unknown") else ("{}", "")
    count, is_one_back = rng.randint(4, 7), rng.random() < 0.5 or style == "turns"
    names = rng.sample(NAMES, count) if rng.random() < 0.6 else [f"{number:02}" for number in range(1, count + 1)]
    suffix, designs, cards = rng.choice([".png", ".png", ".jpg"]), {}, set()
    common = rng.choice(["back", "Card Back", "backs/blue", "blue[back]"]) + suffix if style == "common" else None
    for index, name in enumerate(names):
        copies = rng.choice([1, 1, 3]) if style in ("none", "common") else 1
        sides = [front.format(name) + "[3]" * (copies > 1) + suffix, back.format(name) + suffix if back else common]
        if style == "turns":
            sides = [f"page-{2 * index + side}{suffix}" for side in (1, 2)]
        designs |= {sides[0]: sides[0], sides[1]: "back" if is_one_back or common else sides[1]}
        cards.add((*sides, copies))
    decoys = rng.sample(DECOYS, rng.choice([0, 0, 1])) if style != "turns" else []
    for decoy in decoys:
        designs[decoy + suffix] = decoy
        cards.add((decoy + suffix, common, 1))
    for file, design in designs.items():
        if file:
            draw(folder / file, design, pixels, dpi)
    return Truth(cards, size, style in ("none", "common", "plain") and not decoys)


def is_right(game, folder, truth):
    def file(row, side):
        return (
            (row.pos.file.parent / name).resolve().relative_to(folder).as_posix() if (name := row.cells[side]) else None
        )

    rows = [row for component in game.components.values() for row in component.rows]
    sizes = [component.settings.size for component in game.components.values()]
    cards = {(file(row, "front"), file(row, "back"), row.count) for row in rows}
    return cards == truth.cards and all(size == pytest.approx(truth.size, abs=0.2) for size in sizes)


def fewest_answers(folder, truth, overrides, asked=()):
    """That lead to the truth, or None. Every answer is followed, and none may fail or bring its question back."""
    try:
        return 0 if is_right(load(folder, overrides=overrides), folder, truth) else None
    except GameError as failure:
        (question,) = failure.problems
    assert isinstance(question, Question) and 2 <= len(question.answers) <= 4, question
    assert question.message not in asked and len(asked) < 4
    counts = [
        fewest_answers(folder, truth, overrides | a.overrides, (*asked, question.message)) for a in question.answers
    ]
    return min((count + 1 for count in counts if count is not None), default=None)


@pytest.mark.parametrize("seed", range(40))
def test_a_random_folder_is_right_or_asked_about(tmp_path, seed):
    truth = make_folder(folder := tmp_path.resolve(), random.Random(seed))
    assert fewest_answers(folder, truth, {}) in ((0,) if truth.is_plain else (0, 1, 2)), sorted(map(str, truth.cards))
