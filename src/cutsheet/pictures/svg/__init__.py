"""A user's SVG, reduced to plain, self-contained geometry before any converter sees it.

`document.read_svg` runs the steps: tree, css, links (with validate), and text (with glyphs). `walk` gives the geometry
of the result. From that, `parts` crops to a part, and `culling` (with reach) takes out what does not show, after the
drawing has got its digest.
"""
