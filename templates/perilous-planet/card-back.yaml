- {use: perilous-planet/sky}
- in: safe
  color: gold
  stroke: gold
  layers:
    - {use: perilous-planet/corners, with: {across: 10mm}}
    - {image: perilous-planet/sun.svg, at: center, width: 46mm}
    - {shape: circle, style: seat, at: center, width: 48mm}
    - {text: Mission, style: title sky-text, at: top, y: 9mm, size: 12pt, tracking: 0.2}
    - {text: Perilous Planet, style: title sky-text, at: bottom, y: -9.5mm, size: 12pt}
