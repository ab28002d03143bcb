# Five spaces of the bar round Gold's cup, for the rulebook's examples. Each of `rings` is a side, a size, and a place
# counted from the cup; and perhaps the place that it came from.
inputs:
  cup: ${rules.bar.cups[1]}
  rods: {gold: 7.6, silver: 26.4}
  rings: []
nodes:
  - {shape: rect, height: 34mm, fill: night, radius: 1mm}
  - {shape: rect, at: top, width: 20%, height: 34mm, fill: dusk}
  - {for: rod in rods.values(), shape: line, points: ["0 ${rod}mm", "100% ${rod}mm"], stroke: gold, stroke-width: 0.3mm}
  - y: 15mm
    height: 4mm
    row:
      - for: -2..2
        width: 1fr
        height: 100%
        fill: ${'pale-gold' if item == 0 else 'parchment'}
        stroke: ink
        stroke-width: 0.15mm
        layers: [{text: "${(cup + item - 1) % rules.bar.spaces + 1}", style: numeral, size: 9pt, color: ink}]
  - for: ring in rings
    layers:
      - if: len(ring) > 3
        layers:
          - {shape: circle, style: seat, at: top, anchor: center, x: "${20 * ring[3]}%", y: "${rods[ring[0]]}mm", width: "${rules.rings[ring[1]].size * 0.38}mm"}
          - {icon: "${'backward' if ring[2] < ring[3] else 'forward'}", at: top, anchor: center, x: "${10 * (ring[2] + ring[3])}%", y: "${rods[ring[0]]}mm", size: 5.5mm, color: cream}
      - {piece: "gravity-rings/${ring[0]}-${ring[1]}", at: top, anchor: center, x: "${20 * ring[2]}%", y: "${rods[ring[0]]}mm", width: "${rules.rings[ring[1]].size * 0.42}mm"}
  - {piece: biospheres/aquater, at: top, y: 35mm, width: 9mm}
