# The five worlds round the sun, in a graduated circle of night.
- {shape: circle, fill: gold, stroke: ink, stroke-width: 0.4mm}
- radius: 48.8%
  turn: true
  ring: [{for: 120, shape: rect, width: 0.2mm, height: "${2.2 if item % 5 == 1 else 1}%", fill: ink}]
- at: center
  width: 95%
  clip: circle
  fill: {radial: [dusk, night]}
  layers: [{image: perilous-planet/stars.svg, fit: cover}]
- {shape: circle, at: center, width: 66%, stroke: gold}
- {shape: circle, style: seat, at: center, width: 90%}
- {image: perilous-planet/sun.svg, at: center, width: 42%}
- radius: 33%
  ring:
    - {for: world in components.biospheres.rows, image: "perilous-planet/planets/${world.id}.svg", height: 18%}
