"""Builds a map of 500 places and 1,000 routes, and one of ten times as many: `python benchmarks/board.py`."""

import math
import random
import sys
import tempfile
from pathlib import Path

from timing import measure

PITCH = 26  # millimetres between neighbours
GAME = """\
tables: {places: places.csv, routes: routes.csv}
components:
  map:
    kind: board
    size: WIDTHmm x WIDTHmm
    front:
      - {shape: rect, in: bleed, fill: "#dfe8c8"}
      - places: ${tables.places}
        routes: ${tables.routes}
        route: {stroke: brown, stroke-width: 0.8mm}
        on-route: [{shape: circle, width: 3mm, fill: white}, {text: "${item.toll}", size: 6pt}]
        each: [{shape: circle, width: 5mm, fill: gold}, {text: "${item.name}", size: 6pt, at: bottom}]
"""


def write_map(folder: Path, places: int) -> None:
    """The places are as dense whatever their number, so the board grows with them."""
    rng, across = random.Random(places), math.ceil(math.sqrt(places))
    sites, routes = ["id,name,x,y"], ["from,to,bend,toll"]
    for number in range(places):
        x, y = (PITCH * (step + 1) + rng.uniform(-3, 3) for step in divmod(number, across))
        sites.append(f"p{number},Town {number},{x:.1f},{y:.1f}")
        beside = number - 1 if number % across == across - 1 or number == places - 1 else number + 1
        for other in (beside, number + across if number + across < places else number - across):
            routes.append(f"p{number},p{other},{rng.choice(['', 2, -2])},{rng.randint(1, 9)}")
    (folder / "game.yaml").write_text(GAME.replace("WIDTH", str(PITCH * (across + 1))), "utf-8")
    for name, lines in (("places", sites), ("routes", routes)):
        (folder / f"{name}.csv").write_text("\n".join(lines) + "\n", "utf-8")


if __name__ == "__main__":
    for count in map(int, sys.argv[1:] or (500, 5000)):
        with tempfile.TemporaryDirectory() as scratch:
            write_map(Path(scratch), count)
            command = [sys.executable, "-m", "cutsheet", "build", ".", "--paper", "a4"]
            print(f"{count:5} places: {measure(command, Path(scratch), 'build/*/*.pdf', {})}")
