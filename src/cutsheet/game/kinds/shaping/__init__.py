"""From the keys `shape`, `size`, `cells` and `folds` to the lines that a flat piece is cut and scored along.

An SVG file goes through `figures` (what shows in it) and `silhouette` (the line round that, and its size).
"""
