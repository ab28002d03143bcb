inputs: {number: ""}
nodes:
  - {shape: rect, in: bleed, fill: void}
  - {image: all-systems-down/core-plate.svg, style: plate, color: $tint}
  - use: terminal
  - {image: "all-systems-down/${heart}.svg", at: center, width: 31.6mm}
  - at: center
    valign: center
    color: void
    row:
      - {icon: $emblem, size: "${13 if number else 18}mm"}
      - {text: $number, if: $number, style: stencil, size: 42pt, tracking: 0, x: -1.6mm}
