"""A user's SVG, reduced to plain, self-contained geometry before any converter sees it.

`document.read_svg` runs the steps: tree, css, links (with validate), cost, and text (with faces and characters).
`culling` (with reach) then takes out what does not show, after the drawing has got its digest.
"""
