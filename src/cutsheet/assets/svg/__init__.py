"""A user's SVG, reduced to plain, self-contained geometry before any converter sees it.

parse > css > links (with vet) > cost > text > write; `document.read_svg` runs them in that order.
"""
