# A challenge at a glance: the core, a cable, and the systems that it must reach.
inputs:
  feed: ${sources[source]}
  faults: ${components.systems.rows | selectattr('id', 'in', systems.split()) | list}
nodes:
  - {shape: rect, radius: 2mm, fill: {radial: ["#1d4059", "#10222f"]}, stroke: etch}

  - at: top-right
    x: -2mm
    y: 2mm
    width: 34mm
    height: 13.7mm
    layers:
      - image: all-systems-down/schematic.svg
      - for: fault in faults
        anchor: center
        x: ${fault.across}
        y: ${fault.down}
        width: 4.4mm
        height: 4.4mm
        layers:
          - {shape: star, sides: 8, hole: 55%, fill: "${fault.id}", stroke: void, stroke-width: 0.25mm}

  # One branch of cable to each system: first every casing, then every conductor, so that the branches join.
  - for: pen in [['void', 2.6], ['power', 1.7], ['spark', 0.4]]
    y: 12mm
    height: 17mm
    padding: 0 1.6mm
    layers:
      - for: fault in faults
        shape: line
        points: [12.5% 0%, 12.5% 9.4mm, "${(loop.index - 0.5) * 100 / loop.length}% 9.4mm", "${(loop.index - 0.5) * 100 / loop.length}% 100%"]
        stroke: ${pen[0]}
        stroke-width: ${pen[1]}mm
        join: round
  - {use: badge, with: $feed, x: 1.3mm, y: 2.2mm, width: 14.1mm, height: 12.2mm}
  - {text: "${feed.label}", style: label, size: 8pt, color: "${feed.tint}", x: 11mm, y: 16.2mm}

  - y: 24mm
    padding: 0 1.6mm
    row:
      - for: fault in faults
        width: 1fr
        gap: 0.9mm
        align: center
        column:
          - {use: badge, with: {emblem: "${fault.id}", tint: "${fault.id}"}, height: "${11.2 if loop.length > 3 else 13.6}mm"}
          - {text: "${fault.name}", style: label, tracking: 0.02, color: bone}
