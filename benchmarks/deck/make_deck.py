"""make_deck.py N DIR: write a deck of N distinct cards, for Cutsheet and for protograf.

In DIR, run `cutsheet build game.yaml --paper a4` or `python protograf_deck.py`
(protograf 0.5.2, with the DejaVu fonts installed; MODE=png writes PNGs too).
"""

import csv
import math
import random
import shutil
import sys
from pathlib import Path

COLOURS = ["#b03a2e", "#1f618d", "#1e8449", "#b9770e", "#6c3483", "#34495e"]
SYSTEMS = ["Engines", "Shields", "Life Support", "Sensors", "Weapons", "Navigation"]
CLAUSES = [
    "If you fail, flip one circuit tile to its dead side.",
    "Backup cores may not be used this turn.",
    "The player on your left chooses which tile burns out.",
    "You may discard a Patch card to bridge one gap.",
]
BOLT = '<circle cx="12" cy="12" r="12" fill="#222"/><path d="M14 2 6 14h5l-1 8 8-12h-5z" fill="#fc0"/>'
BACK = (
    '<polygon points="100,5 182,52 182,148 100,195 18,148 18,52" fill="none" stroke="#fc0" stroke-width="8"/>'
    '<path d="M115 35 65 110h32l-8 55 48-78h-32z" fill="#fc0"/>'
)


def svg(width: int, height: int, body: str) -> str:
    size = f'width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{body}</svg>'


def picture(rays: int, colour: str, rng: random.Random) -> str:
    sky = (
        '<defs><linearGradient id="g" x2="0" y2="1"><stop offset="0" stop-color="#001"/>'
        f'<stop offset="1" stop-color="{colour}"/></linearGradient></defs>'
        '<rect width="400" height="260" fill="url(#g)"/>'
    )
    stars = "".join(
        f'<circle cx="{rng.randint(5, 395)}" cy="{rng.randint(5, 255)}" r="{rng.randint(1, 3)}" fill="#fff"/>'
        for _ in range(30)
    )
    corners = [(90 if k % 2 else 55, k * math.pi / rays) for k in range(2 * rays)]
    points = " ".join(f"{200 + r * math.cos(a):.1f},{130 + r * math.sin(a):.1f}" for r, a in corners)
    return svg(400, 260, f'{sky}{stars}<polygon points="{points}" fill="#eee" stroke="{colour}" stroke-width="6"/>')


def main(cards: int, folder: Path) -> None:
    rng = random.Random(1)
    folder.mkdir(parents=True, exist_ok=True)
    for index, colour in enumerate(COLOURS):
        (folder / f"art{index}.svg").write_text(picture(index + 4, colour, rng))
    (folder / "bolt.svg").write_text(svg(24, 24, BOLT))
    (folder / "back.svg").write_text(svg(200, 200, BACK))
    with (folder / "cards.csv").open("w", newline="", encoding="utf-8") as file:
        rows = csv.writer(file)
        rows.writerow(["title", "effect", "art", "colour"])
        for index in range(cards):
            first, second = rng.sample(SYSTEMS, 2)
            effect = (
                f"Route {rng.randint(1, 3)} {{bolt}} from a core to {first} and {second} "
                f"within {rng.randint(10, 90)} seconds. " + " ".join(rng.sample(CLAUSES, 2))
            )
            rows.writerow([f"{first} {index + 1}", effect, f"art{index % 6}.svg", COLOURS[index % 6]])
    for name in ("game.yaml", "protograf_deck.py"):
        shutil.copyfile(Path(__file__).with_name(name), folder / name)


if __name__ == "__main__":
    main(int(sys.argv[1]), Path(sys.argv[2]))
