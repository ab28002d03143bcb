# An `emblem` on a small hex in its `tint`, like the tile that it stands for.
inputs:
  number: ""   # of one core
  choice: []   # between two cores, by their numbers
nodes:
  - {shape: hex, fill: $tint}
  - {shape: hex, inset: 0.7mm, stroke: void, stroke-width: 0.2mm}
  - {icon: $emblem, if: not (number or choice), at: center, height: 68%, color: void}
  - if: $number
    color: void
    layers:
      - {icon: $emblem, at: center, x: -18%, height: 48%}
      - {text: $number, at: center, x: 14%, style: stencil, tracking: 0, size: 21pt}
  - if: $choice
    color: void
    layers:
      - {icon: $emblem, at: center, y: -25%, height: 28%}
      - at: center
        y: 7%
        gap: 0.3mm
        valign: center
        font: display
        size: 14pt
        row: [{text: "${choice[0]}"}, {text: or, size: 7pt}, {text: "${choice[1]}"}]
