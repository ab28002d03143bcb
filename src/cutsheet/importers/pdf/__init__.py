"""Finds the cards in a PDF: propose, then verify.

`sketch` and `page_image` say what a page holds, from its paths and from its pixels. `grids` and `spacing` propose
cards, `check` judges every proposal in the same way, and `choice` says whether the best one is sure. `survey` carries
that over all pages, `backs` and `pairs` do the like for backs, and `deck` names the result. Whatever is not sure is
raised as a question, by `asking`. Lengths are millimetres on the page, with y down.
"""
