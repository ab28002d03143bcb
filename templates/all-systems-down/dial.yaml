# A tile's `name` on its central ring, once for each side of the table.
inputs: {ink: bone}
nodes:
  - for: turn in [0, 180]
    rotate: $turn
    layers:
      - {text: $name, style: stencil, size: 12pt, tracking: 0.12, color: $ink, arc: 18.7mm}
      - {shape: circle, at: center, x: 18.7mm, width: 1.6mm, fill: $ink}
