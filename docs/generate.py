"""Rewrites the reference: `python docs/generate.py`. With `--pictures`, the pictures of the examples too."""

import sys
import tempfile
from pathlib import Path

from doctools.examples import DOCS, examples, picture
from doctools.reference import pages

if __name__ == "__main__":
    for name, text in pages().items():
        (DOCS / "reference" / name).write_bytes(text.encode())
    for example in examples() if "--pictures" in sys.argv else ():
        if name := example.option("picture"):
            with tempfile.TemporaryDirectory() as folder:
                picture(example.lay_out(Path(folder)).pieces).save(DOCS / "images" / f"{name}.png", optimize=True)
