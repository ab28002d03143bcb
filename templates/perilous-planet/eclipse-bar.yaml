# A collector's box: the phase markers above, two rods for the rings, and a row of glasses for the biospheres.
- {shape: rect, in: bleed, fill: {radial: [cream, parchment, "#e6d3a6"]}}
- {image: perilous-planet/chart.svg, fit: cover}

# The title and the key stay within the outer four spaces, clear of the joins of a home print.
- x: 18mm
  y: 17mm
  width: 122mm
  height: 35mm
  layers:
    - {use: perilous-planet/cartouche}
    - {padding: 0.9mm, color: bronze, layers: [{use: perilous-planet/corners, with: {across: 9mm}}]}
    - align: center
      valign: center
      gap: 1.2mm
      column:
        - {text: Mission, style: label, size: 14pt, tracking: 0.35}
        - {text: Perilous Planet, style: title, size: 31pt}
        - {text: "A chart of five worlds, and of the forces that trouble them", style: note, size: 11pt}
- at: top-right
  x: -18mm
  y: 17mm
  width: 122mm
  height: 35mm
  layers:
    - {use: perilous-planet/cartouche}
    - {padding: 0.9mm, color: bronze, layers: [{use: perilous-planet/corners, with: {across: 9mm}}]}
    - align: center
      valign: center
      gap: 1.2mm
      column:
        - {text: The Eclipse Event Bar, style: title, size: 17pt}
        - {text: "{backward} Odd: backward   ·   Even: forward {forward}", style: label, size: 11pt}
        - text: |-
            The ends join: space 1 follows space ${rules.bar.spaces}.
            {flux} A large and a small ring above your cup bring a **Flux Event**.
          style: body
          size: 11pt
          line-height: 1.2

# Where the phase markers start.
- at: top
  y: 12.5mm
  width: 88mm
  height: 44mm
  radius: 22mm
  fill: night
  stroke: gold
  stroke-width: 0.8mm
  layers:
    - {icon: star, at: center, height: 5mm, color: gold}
    - for: marker in components['phase-markers'].rows
      at: ${'left' if loop.first else 'right'}
      width: 44mm
      height: 44mm
      layers:
        - {shape: circle, at: center, width: 33.4mm, fill: dusk, stroke: gold, stroke-width: 0.5mm}
        - {image: "perilous-planet/${marker.id}.svg", at: center, width: 29mm}
        - {text: "${marker.name}", style: label, color: pale-gold, tracking: 0.2, arc: 19.1mm}

# Star charts fill the ends, where the cups leave room.
- for:
    - {sky: north, edge: left, name: Boreale}
    - {sky: south, edge: right, name: Australe}
  as: chart
  if: min(rules.bar.cups) > 2 and max(rules.bar.cups) < rules.bar.spaces - 1
  at: bottom-${chart.edge}
  x: ${11 if loop.first else -11}mm
  y: -9mm
  width: 60mm
  height: 72mm
  layers:
    - {image: "perilous-planet/chart-${chart.sky}.svg", at: center, width: 56mm}
    - {text: "Hemisphaerium ${chart.name}", style: label, color: sepia, tracking: 0.2, arc: -30.5mm}

- {id: band, y: 61mm, height: 80mm, fill: night, layers: [{image: perilous-planet/stars-wide.svg, fit: cover}]}
- track: ${rules.bar.spaces}
  as: space
  padding: 61mm 11.5mm 8mm
  each: [{use: perilous-planet/bar-space}]
- {shape: rect, in: band, stroke: gold, stroke-width: 0.8mm}
- {use: perilous-planet/box-frame}
