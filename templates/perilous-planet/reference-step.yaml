# A face of a `die`, beside the `words` that explain it.
inputs: {side: 1}
nodes:
  - gap: 1.6mm
    valign: center
    row:
      - {piece: $die, side: $side, width: 7.5mm, stroke: ink, stroke-width: 0.15mm}
      - {text: $words, style: body, width: 1fr}
