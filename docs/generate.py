"""Rewrites the reference: `python docs/generate.py`.

`--pictures` redraws every picture in the manual too, and `--pictures NAME ...` only those.
"""

import sys

from doctools.examples import DOCS
from doctools.pictures import makers
from doctools.reference import pages

if __name__ == "__main__":
    for name, text in pages().items():
        (DOCS / "reference" / name).write_bytes(text.encode())
    if "--pictures" in sys.argv:
        pictures = makers()
        for name in sys.argv[2:] or pictures:
            pictures[name]().save(DOCS / "images" / f"{name}.png", optimize=True)
