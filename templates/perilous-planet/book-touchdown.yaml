# A lander comes down on the new world, for the rulebook's last rules.
- fill: {linear: [night, dusk]}
  radius: 1mm
  clip: rect
  layers:
    - {image: perilous-planet/stars.svg, fit: cover}
    - {image: perilous-planet/sun.svg, x: 5mm, y: 4mm, width: 21mm, height: 21mm}
    - {image: perilous-planet/moon.svg, at: top-right, x: -7mm, y: 7mm, width: 11mm, height: 11mm}
    - {image: perilous-planet/planets/taiga.svg, at: top, y: 64%, width: 120mm, height: 120mm}
    - {image: perilous-planet/lander.svg, at: top, x: 3mm, y: 17%, width: 22mm, height: 26mm}
- {shape: rect, stroke: gold, stroke-width: 0.5mm, radius: 1mm}
