# A dark screen under a `title`, for the rulebook's quick reference.
- {shape: rect, radius: 2mm, fill: panel, stroke: etch}
- {text: $title, style: stencil, size: 11pt, color: power, x: 3.5mm, y: 3mm}
