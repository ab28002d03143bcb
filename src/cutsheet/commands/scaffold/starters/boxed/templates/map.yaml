- {shape: rect, in: bleed, fill: deep}
- {image: island.svg, fit: cover}
- {text: "${game.title}", at: bottom-right, x: -24mm, y: -21mm, width: 100mm, height: 14mm, font: heading, color: deep, size: 26pt, shrink-to: 10pt, align: right}

- {shape: rect, stroke: deep, stroke-width: 37mm}
- in: safe
  track: 0..${rules.track - 1}
  direction: around
  depth: 14mm
  gap: 1mm
  each:
    - {shape: rect, radius: 1.5mm, fill: "${'gold' if item % 5 == 0 else 'paper'}"}
    - {text: $item, at: center, style: title, size: 13pt}

- places: ${tables.towns}
  routes: ${tables.roads}
  place-size: 20mm
  route:
    - {stroke: paper, stroke-width: 3.4mm}
    - {stroke: road, stroke-width: 1.6mm}
  on-route:
    - {shape: circle, at: center, width: 7.5mm, fill: paper, stroke: road, stroke-width: 0.6mm}
    - {text: $item.actions, at: center, size: 12pt, bold: true, color: ink}
  each:
    - {shape: circle, fill: "${item.makes or 'road'}", stroke: paper, stroke-width: 1.2mm}
    - {icon: "${item.makes or 'cart'}", at: center, height: 58%, tint: paper}
    - {text: $item.name, at: bottom, anchor: top, y: 1mm, style: title, size: 12pt, stroke: paper, stroke-width: 0.7mm}
