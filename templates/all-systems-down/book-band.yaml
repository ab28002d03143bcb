# Behind a heading of the rulebook: a bar with one corner cut off, on a live trace that ends in warning stripes.
- {shape: polygon, fill: panel, points: [0 0, "${piece.width - 3}mm 0", 100% 3mm, 100% 100%, 0 100%]}
- {shape: polygon, at: bottom-left, width: "${piece.width - 18}mm", height: 1mm, fill: power, points: [0 0, 100% 0, "${piece.width - 19}mm 100%", 0 100%]}
- for: stripe in range(6)
  shape: polygon
  at: bottom-right
  x: ${-3 * stripe}mm
  width: 2.6mm
  height: 1mm
  fill: power
  points: [0 100%, 62% 100%, 100% 0, 38% 0]
