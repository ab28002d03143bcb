# An `emblem` on a small hex in its `tint`, like the tile that it stands for.
inputs: {number: ""}
nodes:
  - {shape: hex, fill: $tint}
  - {shape: hex, inset: 0.7mm, stroke: void, stroke-width: 0.2mm}
  - {icon: $emblem, if: not number, at: center, height: 68%, color: void}
  - if: $number
    color: void
    layers:
      - {icon: $emblem, at: center, x: -18%, height: 48%}
      - {text: $number, at: center, x: 14%, style: stencil, tracking: 0, size: 21pt}
