# A parchment panel with a double rule.
- {shape: rect, fill: cream, stroke: ink, stroke-width: 0.35mm, radius: 1mm}
- {shape: rect, style: hairline, inset: 0.9mm, radius: 0.4mm}
