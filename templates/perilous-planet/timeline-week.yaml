# One `week`, `drop` millimetres down its space, with a dotted course to the `next`.
- shape: line
  style: seat
  stroke-width: 0.7mm
  dash: 0.01mm 1.5mm
  points: ["50% ${9.5 + drop}mm", "150% ${9.5 + next}mm"]
- at: top
  y: ${drop}mm
  width: 19mm
  height: 19mm
  layers:
    - {shape: circle, fill: cream, stroke: gold, stroke-width: 0.5mm}
    - {shape: circle, style: hairline, inset: 0.9mm}
    - {text: Week, style: label, size: 7pt, arc: 6.3mm}
    - {text: $week, style: numeral, y: 0.4mm, height: 100%, size: 24pt, color: night}
    - {if: week > 1, icon: star, at: bottom, y: -1.8mm, height: 2.6mm, color: bronze}
    - {if: week == 1, text: no Flux, style: body, size: 7.5pt, arc: -6.2mm}
