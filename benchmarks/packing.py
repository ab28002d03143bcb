"""CPU time to pack 2,000 mixed tokens on A4, and the sheets that they take: `python benchmarks/packing.py`."""

import random
import sys
import time

from cutsheet.core.outline import Circle, Hexagon, Rectangle, Ring
from cutsheet.core.piece import Piece
from cutsheet.core.scene import Group
from cutsheet.game.kinds import KINDS
from cutsheet.impose.options import PrintOptions
from cutsheet.impose.paper import PAPERS
from cutsheet.impose.plan import impose

TOKENS = 2000


def tokens(sorts: int) -> list[Piece]:
    """Squares, oblongs, circles, hexes and rings of 12 to 40 mm. Two sorts in three have a back."""
    rng, face = random.Random(sorts), Group(())
    pieces = []
    for number in range(sorts):
        size, other = (round(rng.uniform(12, 40), 1) for _ in range(2))
        shapes = Rectangle(size, size), Rectangle(size, other), Circle(size), Hexagon(size), Ring(size, size / 2)
        back = face if number % 3 else None
        pieces.append(Piece(f"set-{number}", "a", TOKENS // sorts, KINDS["token"], rng.choice(shapes), face, back))
    return pieces


if __name__ == "__main__":
    for sorts in (10, 40, 200, TOKENS):
        for pack in sys.argv[1:] or ("easy", "tight"):
            pieces, start = tokens(sorts), time.process_time()
            plan = impose(pieces, PrintOptions(paper=PAPERS["a4"], pack=pack))
            print(f"{sorts:4} sorts, {pack:5}: {time.process_time() - start:5.2f} s, {len(plan.sheets)} sheets")
