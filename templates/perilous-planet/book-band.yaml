# Behind a heading of the rulebook: a ribbon of night, with swallow tails and gold edges.
inputs:
  notch: 3
nodes:
  - shape: polygon
    fill: night
    points: [0 0, 100% 0, "${piece.width - notch}mm 50%", 100% 100%, 0 100%, "${notch}mm 50%"]
  - for: y in [0.8, piece.height - 0.8]
    shape: line
    points: ["2mm ${y}mm", "${piece.width - 2}mm ${y}mm"]
    stroke: gold
    stroke-width: 0.2mm
