# A ring has no middle, so its label runs over the top, its value under, and its picture at each side.
let:
  band: ${(piece.width - piece.hole) / 2 - 2 * piece.safe}
  radius: ${(piece.width + piece.hole) / 4}
nodes:
  - color: ${piece.parts.ink}
    bold: true
    size: ${0.7 * band}mm
    layers:
      - {text: "${piece.parts.label}", arc: "${radius}mm"}
      - {text: "${piece.parts.value} ${piece.parts.caption}", arc: "${-radius}mm"}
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
