- {shape: rect, in: bleed, fill: void}
- {image: all-systems-down/circuit-board.svg, style: plate}
- use: cable
- if: traces.split()[0].split('-') | length > 2
  layers:
    - {shape: ring, at: center, width: 14.4mm, hole: 12mm, fill: void}
    - {image: all-systems-down/junction.svg, at: center, width: 14mm}
