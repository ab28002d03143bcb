# Each numbered die has its own `frame`, so that colour is not all that tells them apart.
inputs: {drop: 0%, scale: 0.58} # of the numeral
nodes:
  - {shape: rect, in: bleed, fill: $ground}
  - {image: perilous-planet/dice/$frame.svg, at: center, width: 80%, color: pale-gold}
  - {text: $number, style: numeral, at: center, y: $drop, size: "${piece.width * scale}mm", color: cream}
