"""add_pictures.py DIR COUNT WIDTH HEIGHT SUFFIX: share COUNT grainy pictures among the cards of a deck."""

import csv
import random
import sys
from pathlib import Path

from PIL import Image


def noise(size: tuple[int, int], rng: random.Random) -> Image.Image:
    return Image.frombytes("RGB", size, rng.randbytes(3 * size[0] * size[1]))


def main(folder: Path, count: int, size: tuple[int, int], suffix: str) -> None:
    rng = random.Random(1)
    grain = noise(size, rng)
    for index in range(count):
        scene = noise((40, 30), rng).resize(size, Image.Resampling.BILINEAR)
        Image.blend(scene, grain, 0.1).save(folder / f"photo{index}.{suffix}", quality=90, compress_level=1)
    with (folder / "cards.csv").open(newline="", encoding="utf-8") as file:
        rows = [row | {"art": f"photo{index % count}.{suffix}"} for index, row in enumerate(csv.DictReader(file))]
    with (folder / "cards.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]), (int(sys.argv[3]), int(sys.argv[4])), sys.argv[5])
