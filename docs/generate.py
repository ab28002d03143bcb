"""Rewrites the reference: `python docs/generate.py`.

`--pictures` redraws the pictures of the examples too, and `--pictures NAME ...` only those.
"""

import sys
import tempfile
from pathlib import Path

from doctools.examples import DOCS, examples, picture
from doctools.reference import pages

if __name__ == "__main__":
    for name, text in pages().items():
        (DOCS / "reference" / name).write_bytes(text.encode())
    chosen = sys.argv[2:]
    for example in examples() if "--pictures" in sys.argv else ():
        if (name := example.option("picture")) and (name in chosen or not chosen):
            with tempfile.TemporaryDirectory() as folder:
                picture(example.lay_out(Path(folder)).pieces).save(DOCS / "images" / f"{name}.png", optimize=True)
