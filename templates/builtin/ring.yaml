# A ring has no middle, so its label runs over the top, its value under, and its picture at each side.
inputs: {caption: ""}
let:
  band: ${(piece.width - piece.hole) / 2 - 2 * piece.safe}
  radius: ${(piece.width + piece.hole) / 4}
  below: ${piece.parts.value} ${caption}
  letters: ${max(len(piece.parts.label), len(below))}
nodes:
  - color: ${piece.parts.ink}
    bold: true
    size: ${min(0.7 * band, 4 * radius / letters)}mm
    layers:
      - {text: "${piece.parts.label}", arc: "${radius}mm", keywords: false}
      - {text: $below, arc: "${-radius}mm"}
      - radius: ${radius}mm
        start: 90
        ring:
          - for: 2
            width: ${0.9 * band}mm
            height: ${0.9 * band}mm
            layers:
              - image: ${piece.parts.image}
              - icon: ${piece.parts.icon}
              - {if: "piece.parts.pips != ''", use: pips, with: {pip_color: "${piece.parts.ink}"}}
