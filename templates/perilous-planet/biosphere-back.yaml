- {shape: outline, in: bleed, fill: $terrain}
- {shape: circle, at: center, width: 17mm, fill: cream, stroke: gold, stroke-width: 0.5mm}
- {icon: $terrain, at: center, height: 10mm, color: $terrain}
- font: display
  size: 8pt
  color: cream
  case: upper
  tracking: 0.12
  layers:
    - {text: $name, arc: 11.2mm}
    - {text: $terrain, arc: -11.2mm}
