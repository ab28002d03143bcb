"""Dice and boxes, folded up from their cut and fold lines alone."""

import itertools

import numpy as np
import pytest
import shapely
from game.kinds.folding import corners, fold, regions
from support import face_pdf, page_texts, pieces_of, render, write_game

# The angle between neighbouring faces, in degrees. A d10's differ, so it is folded by `close_up` from a first guess.
DIHEDRAL = {4: 70.53, 6: 90, 8: 109.47, 10: 120, 12: 116.57, 20: 138.19}
PER_MM = 6


def bends_of(faces, sides):
    if sides != 10:
        return [np.radians(180 - DIHEDRAL[sides])] * sides
    # At a belt vertex meet two short edges and a long one; the spherical law of cosines gives both dihedrals.
    kite = corners(faces[0])
    arms = [
        (np.roll(kite, s, axis=0) - kite) / np.linalg.norm(np.roll(kite, s, axis=0) - kite, axis=1)[:, None]
        for s in (1, -1)
    ]
    angles = np.arccos((arms[0] * arms[1]).sum(axis=1))
    apex = angles.argmin()
    side, tip = angles[(apex + 1) % 4], angles[(apex + 2) % 4]
    long = np.arccos((np.cos(tip) - np.cos(side) ** 2) / np.sin(side) ** 2)
    short = np.arccos((np.cos(side) - np.cos(side) * np.cos(tip)) / (np.sin(side) * np.sin(tip)))
    met, order = {0}, []
    while len(met) < sides:
        for parent, child in itertools.product(
            sorted(met, key=lambda i: ([0, *(c for c, _ in order)]).index(i)), range(sides)
        ):
            if child not in met and (length := faces[parent].intersection(faces[child]).length) > 1:
                met.add(child)
                order.append((child, np.pi - (long if length > 19 else short)))
    return [bend for _, bend in order]


@pytest.mark.parametrize("sides", DIHEDRAL)
def test_a_die_folds_into_its_solid(tmp_path, sides):
    front = "[{shape: rect, in: bleed, fill: 'rgb(${piece.number * 10}, 0, 255)'}]"
    (die,) = pieces_of(
        write_game(tmp_path, f"components: {{d: {{kind: die, sides: {sides}, size: 20mm, front: {front}}}}}")
    )
    assert shapely.Polygon(die.outline.corners).is_valid  # no tab overlaps a face or another tab
    parts = sorted(regions(die), key=lambda region: -region.area)
    faces, tabs = parts[:sides], parts[sides:]
    solid = fold(faces, bends_of(faces, sides))

    # Closed: every edge meets exactly one other. Each seam has one tab, and the tabs are numbered.
    middles = np.concatenate([(face + np.roll(face, 1, axis=0)) / 2 for face in solid])
    assert ((np.linalg.norm(middles[:, None] - middles, axis=2) < 0.05).sum(axis=1) == 2).all()
    flat_middles = np.concatenate([(c + np.roll(c, 1, axis=0)) / 2 for c in map(corners, faces)])
    tabbed = middles[[any(tab.distance(shapely.Point(m)) < 1e-3 for tab in tabs) for m in flat_middles]]
    assert len(tabs) == len(tabbed) == len(middles) // 2 - (sides - 1)
    assert ((np.linalg.norm(tabbed[:, None] - tabbed, axis=2) < 0.05).sum(axis=1) == 1).all()
    assert sorted("".join("".join(page_texts(face_pdf(die))).split())) == sorted(
        "".join(map(str, range(1, len(tabs) + 1)))
    )
    assert max(np.linalg.norm(face - np.roll(face, 1, axis=0), axis=1).max() for face in solid) == pytest.approx(
        20, abs=0.01
    )

    # Each face is printed to its corners with its own number's colour, and opposite numbers add up.
    page, numbers = render(face_pdf(die), PER_MM)[0], []
    for face in faces:
        (red,) = {page[int(y * PER_MM), int(x * PER_MM), 0] for x, y in corners(face.buffer(-0.5, join_style="mitre"))}
        numbers.append(int(red) // 10)
    assert sorted(numbers) == list(range(1, sides + 1))
    centres = np.array([face.mean(axis=0) for face in solid])
    opposite = np.linalg.norm(centres[:, None] - centres, axis=2).argmax(axis=1)
    assert sides == 4 or {numbers[i] + numbers[j] for i, j in enumerate(opposite)} == {sides + 1}


@pytest.mark.parametrize(
    ("keys", "inside"),
    [
        ("", (54 * 0.33, 63.5, 88.9)),
        ("sleeves: true,", (54 * 0.53, 66.5, 91.9)),
        ("thickness: 0.2mm,", (10.8, 63.5, 88.9)),
    ],
)
def test_a_box_folds_round_its_cards(tmp_path, keys, inside):
    game = f"components: {{cards: {{kind: card, count: 54, front: []}}, box: {{kind: box, {keys} holds: cards}}}}"
    box = pieces_of(write_game(tmp_path, game))[1]
    assert shapely.Polygon(box.outline.corners).is_valid
    parts = regions(box)
    assert len(parts) == 6 + 2 + 4 + 1  # panels, tuck flaps, dust flaps, glue flap
    points = np.concatenate(fold(parts, [np.pi / 2] * len(parts)))
    clearance = np.sort(np.ptp(points, axis=0)) - inside  # so no flap sticks out either
    assert clearance == pytest.approx([1.5] * 3, abs=0.01)
