# Whichever of a picture, pips, a value, a label and a caption a small piece has, stacked. `room` is in millimetres.
inputs: {room: 10, caption: "", ink: "#1d232b"}
let:
  label: ${piece.parts.label}
  pips: ${piece.parts.pips}
  value: ${piece.parts.value}
  pictured: ${piece.parts.image ~ piece.parts.icon ~ pips != ''}
  alone: ${not pictured and value == '' and caption == ''}
  symbol: ${len(label) < 3 or (label.startswith('{') and ' ' not in label)}
nodes:
  - color: $ink
    align: center
    line-height: 1
    gap: ${0.03 * room}mm
    column:
      - {if: "piece.parts.image != ''", image: "${piece.parts.image}", height: 2.6fr}
      - {if: "piece.parts.icon != ''", icon: "${piece.parts.icon}", height: 2.6fr}
      - {if: "pips != ''", use: pips, height: 2.6fr, with: {pips: $pips, pip_color: $ink}}
      - if: value != ''
        text: $value
        height: ${1.3 if pictured or caption != '' else 2.2}fr
        size: ${0.8 * room}mm
        shrink-to: 4pt
        bold: true
        valign: center
      - if: label != ''
        text: $label
        keywords: false
        height: 1fr
        size: ${max(room * (0.8 if alone and symbol else 0.3 if alone else 0.19), 1.8)}mm
        shrink-to: 3.5pt
        bold: true
        valign: center
      - if: caption != ''
        text: $caption
        height: 1.4fr
        size: ${max(0.09 * room, 2)}mm
        shrink-to: 4.5pt
        line-height: 1.1
