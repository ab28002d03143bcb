"""Text for pieces, labels, rulebooks and SVG: styled spans, font fallback, direction, shaping and line breaking."""
