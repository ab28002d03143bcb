"""add_photos.py DIR: give each card of the deck in DIR its own 12-megapixel JPEG, with grain like a photograph's."""

import csv
import random
import sys
from pathlib import Path

from PIL import Image

SIZE = (4000, 3000)


def noise(size: tuple[int, int], rng: random.Random) -> Image.Image:
    return Image.frombytes("RGB", size, rng.randbytes(3 * size[0] * size[1]))


def main(folder: Path) -> None:
    rng = random.Random(1)
    grain = noise(SIZE, rng)
    with (folder / "cards.csv").open(newline="", encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    for index, row in enumerate(rows):
        row["art"] = f"photo{index}.jpg"
        scene = noise((40, 30), rng).resize(SIZE, Image.Resampling.BILINEAR)
        Image.blend(scene, grain, 0.1).save(folder / row["art"], quality=90)
    with (folder / "cards.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
