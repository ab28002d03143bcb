# Tractor-feed paper, torn along its top.
- {shape: rect, y: 1mm, fill: bone}
- for: tooth in range(32)
  shape: polygon
  x: ${tooth * 100 / 32}%
  width: ${100 / 32}%
  height: 1.1mm
  fill: bone
  points: [0% 100%, 50% 0%, 100% 100%]
- for: side in [8, 92]
  shape: line
  points: ["${side}% 4mm", "${side}% 100%"]
  stroke: worn
  stroke-width: 1.5mm
  dash: 0.01mm 4.2mm   # round dashes this short are sprocket holes
  cap: round
