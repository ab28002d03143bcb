# The walnut walls of a collector's box, 8 mm thick, with a brass lip and brass pins.
- for: side in ['left', 'right']
  in: bleed
  at: $side
  width: 11.2mm
  height: 100%
  fill: walnut
  layers: [{image: perilous-planet/grain-upright.svg, fit: stretch}]
- for: side in ['top', 'bottom']
  in: bleed
  at: $side
  width: 100%
  height: 11.2mm
  fill: walnut
  layers: [{image: perilous-planet/grain.svg, fit: stretch}]
- {shape: rect, inset: 8mm, stroke: ink, stroke-width: 1.6mm}
- {shape: rect, inset: 8mm, stroke: gold, stroke-width: 0.9mm}
- for: corner in ['top-left', 'top-right', 'bottom-right', 'bottom-left']
  at: $corner
  width: 16mm
  height: 16mm
  layers:
    - {shape: circle, at: center, width: 7mm, fill: {radial: [pale-gold, gold]}, stroke: ink}
    - {icon: star, at: center, height: 5mm, color: walnut}
