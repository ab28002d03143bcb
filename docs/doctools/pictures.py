"""Every picture in the manual, by name, with the function that draws it."""

import importlib
from functools import partial
from pathlib import Path

from doctools.drawing import scratch
from doctools.examples import examples, picture


def makers():
    """Those of the examples marked `picture=NAME`, and the `PICTURES` of each `pictures_*.py` here."""
    found = {name: partial(_of_example, block) for block in examples() if (name := block.option("picture"))}
    for module in sorted(Path(__file__).parent.glob("pictures_*.py")):
        found |= importlib.import_module(f"doctools.{module.stem}").PICTURES
    return found


def _of_example(block):
    with scratch() as folder:
        return picture(block.lay_out(folder).pieces)
