# One `space` of the bar: a place on each player's rod, its number, and its cup if it has one.
- id: lanes
  height: 80mm
  layers:
    - {if: space in rules.bar.cups, shape: rect, fill: dusk 75%}
    - {shape: rect, stroke: gold, stroke-width: 0.25mm}
    - for: player in components['status-cards'].rows
      at: ${'top' if loop.first else 'bottom'}
      width: 100%
      height: 35mm
      layers:
        - {shape: rect, at: center, width: 100%, height: 1.8mm, fill: {linear: [cream, "${player.id}", sepia]}}
        - {shape: circle, style: seat, at: center, width: "${rules.rings.large.size - 3}mm", stroke: "${player.id}"}
        - {shape: circle, at: center, width: 7mm, fill: night, stroke: "${player.id}", stroke-width: 0.4mm}
        - {icon: "${'flux' if space in rules.bar.cups else 'star'}", at: center, height: 4.6mm, color: "${player.id}"}
    - at: center
      width: 100%
      height: 10mm
      fill: "${'pale-gold' if space in rules.bar.cups else 'cream'}"
      stroke: ink
      layers:
        - at: bottom # a row, not a track, which would let a home print split the space
          width: 100%
          height: 1.2mm
          row: [{for: 10, shape: rect, fill: "${'ink' if item is odd else 'none'}", stroke: ink, stroke-width: 0.15mm}]
        - {text: $space, style: numeral, y: -0.6mm, height: 100%, size: 20pt, color: ink}
- if: space in rules.bar.cups
  at: bottom
  width: 44mm
  height: 78mm
  layers:
    - {image: perilous-planet/cup.svg}
    - {shape: polygon, at: top, y: -1.6mm, width: 8mm, height: 4.5mm, points: [0 0, 100% 0, 50% 100%], fill: gold, stroke: ink}
    - at: top
      y: 4.5mm
      width: 33mm
      height: 33mm
      layers:
        - {shape: circle, fill: {radial: [white, cream, pale-gold], stops: [0%, 60%, 100%]}, stroke: ink}
        - {shape: circle, style: hairline, inset: 0.9mm}
        - {shape: circle, style: seat, inset: 7mm, stroke: bronze, stroke-width: 0.4mm}
        - {text: Orbital cup, style: label, tracking: 0.2, arc: 12.4mm}
        - {text: "{star} {star} {star}", size: 8pt, color: bronze, arc: -12.4mm}
        - {text: $space, style: numeral, size: 24pt, color: night}
