"""Finds the cards in a PDF.

`sketch` and `page_image` give the lines and boxes of a page, from its paths and from its pixels. `grids` proposes
cards that would explain them, and `detect` picks the best proposal. `survey` reconciles the pages, `backs` pairs
them, and `deck` names the result. Lengths are millimetres on the page, with y down.
"""
