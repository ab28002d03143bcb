# The way from Earth to the five worlds, for the first page of the rulebook.
- fill: {radial: [dusk, night]}
  radius: 1mm
  clip: rect
  layers:
    - {image: perilous-planet/stars.svg, fit: cover}
    - {image: perilous-planet/planets/earth.svg, x: -9mm, y: 20mm, width: 40mm, height: 40mm}
    - {shape: path, style: seat, d: M29 28 C38 24 44 20 64 17, stroke-width: 0.45mm}
    - {image: perilous-planet/lander.svg, x: 37mm, y: 13mm, width: 15mm, height: 18mm, rotate: 72}
    - for: world in components.biospheres.rows
      image: perilous-planet/planets/${world.id}.svg
      anchor: center
      x: ${[57, 72, 78, 70, 55][loop.index0 % 5]}mm
      y: ${[7, 9, 22, 35, 38][loop.index0 % 5]}mm
      width: ${[8, 11, 10, 13, 9][loop.index0 % 5]}mm
- {shape: rect, stroke: gold, stroke-width: 0.5mm, radius: 1mm}
