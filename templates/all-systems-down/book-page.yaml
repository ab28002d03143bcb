# A page of the rulebook: a plate, bolted into the ship's panel, with a live cable down its outer edge.
# It is drawn as a right-hand page. Lengths follow the margins, so that it suits home paper and a booklet alike.
inputs:
  unit: ${page.margin / 18}
  top: ${page.top - 6.5 * unit}
  bottom: ${piece.height - page.bottom + 5.5 * unit}
  edge: ${piece.width - page.margin + 6 * unit}
  cable: ${edge + 4.4 * unit}
  corner: ${5 * unit}
  plate: M-30 $top H${edge - corner} l$corner $corner V${bottom - corner} l-$corner $corner H-30
nodes:
  - {shape: rect, in: bleed, fill: void, if: print.ink == 'full'}
  - mirror: ${'x' if page.side == 'left' else 'none'}
    layers:
      - {shape: path, d: $plate, stroke: etch, stroke-width: 0.3mm, if: print.ink == 'low'}
      - if: print.ink == 'full'
        layers:
          - {shape: path, d: $plate, stroke: etch, stroke-width: "${2.2 * unit}mm"}
          - {shape: path, d: $plate, stroke: void, stroke-width: "${1.5 * unit}mm"}
          - {shape: path, d: $plate Z, fill: paper}
          - for: [[0, 0], [0, 1], [0, 2], [1, 0.5], [1, 1.5], [2, 0], [3, 0.5]]
            shape: hex
            anchor: center
            x: ${edge - (15 + 20.8 * item[0]) * unit}mm
            y: ${bottom - (14 + 24 * item[1]) * unit}mm
            width: ${26 * unit}mm
            height: ${22.5 * unit}mm
            fill: bone 70%
          - for: [[power, 1.7], [spark, 0.45]]
            shape: path
            d: M${piece.width + 30} ${top + 18 * unit} H${cable + corner} l-$corner $corner V${bottom - 23 * unit} l$corner $corner H${piece.width + 30}
            stroke: ${item[0]}
            stroke-width: ${item[1] * unit}mm
            join: round
          - for: system in components.systems.rows
            anchor: center
            x: ${cable}mm
            y: ${top + (bottom - top) * (loop.index + 1.5) / (loop.length + 4)}mm
            width: ${6.4 * unit}mm
            height: ${6.4 * unit}mm
            layers:
              - {shape: circle, fill: "${system.id}", stroke: void, stroke-width: "${0.7 * unit}mm"}
              - {icon: "${system.id}", at: center, height: 64%, color: void}
          - {use: hazard, with: {tint: power}, x: "${page.margin}mm", y: "${page.top / 2 - 1.7 * unit}mm", width: 38%, height: "${3.4 * unit}mm"}
