# Live traces that join the groups of edges in `traces`. Each is drawn whole, so a later one bridges an earlier.
inputs:
  bearings: {n: 0, ne: 60, se: 120, s: 180, sw: 240, nw: 300}
nodes:
  - for: group in traces.split()
    layers:
      - for: edge in group.split('-')
        rotate: ${bearings[edge]}
        layers:
          - {image: all-systems-down/clamp.svg, at: top, y: 1.9mm, width: 12mm}
      - {shape: circle, if: group.split('-') | length > 2, at: center, width: 14.2mm, fill: void}
      - {traces: $group, stroke: power, stroke-width: 5mm, casing: void, casing-width: 1.1mm}
      - {traces: $group, stroke: spark, stroke-width: 1.2mm}
      - {image: all-systems-down/junction.svg, if: group.split('-') | length > 2, at: center, width: 12mm}
