# Live traces that join the groups of edges in `traces`. Each is drawn whole, so a later one bridges an earlier.
- for: group in traces.split()
  layers:
    - {traces: $group, stroke: power, stroke-width: 5mm, casing: void, casing-width: 1.2mm}
    - {traces: $group, stroke: spark, stroke-width: 1.2mm}
    - for: edge in group.split('-')
      rotate: "${ {'n': 0, 'ne': 60, 'se': 120, 's': 180, 'sw': 240, 'nw': 300}[edge] }"
      layers:
        - {image: all-systems-down/clamp.svg, at: top, y: 1.9mm, width: 11mm}
