# A standing figure, showing its picture and value above its name. It is the default front of a standee.
let:
  color: ${piece.parts.color}
  label: ${piece.parts.label}
  value: ${piece.parts.value}
  pictured: ${piece.parts.image ~ piece.parts.icon ~ piece.parts.pips != ''}
  size: ${min(piece.width, piece.height)}
nodes:
  - {shape: rect, in: bleed, fill: $color}
  - in: safe
    gap: ${0.04 * size}mm
    align: center
    bold: true
    line-height: 1
    column:
      - height: 1fr
        fill: white
        radius: ${0.06 * size}mm
        padding: ${0.04 * size}mm
        color: $color
        column:
          - {if: "piece.parts.image != ''", image: "${piece.parts.image}", height: 3fr}
          - {if: "piece.parts.icon != ''", icon: "${piece.parts.icon}", height: 3fr, color: "#1d232b"}
          - {if: "piece.parts.pips != ''", use: pips, height: 3fr, with: {pips: "${piece.parts.pips}"}}
          # With nothing else to show, its initial tells it apart from across the table.
          - if: value != '' or not pictured
            text: ${value if value != '' else label[:1] if label[:1] not in '{*\\' else ''}
            height: 1fr
            size: ${0.6 * size}mm
            shrink-to: 4pt
            color: "#1d232b"
            valign: center
      - if: label != ''
        text: $label
        keywords: false
        height: ${0.24 * size}mm
        size: ${0.17 * size}mm
        shrink-to: 3.5pt
        color: ${piece.parts.ink}
        valign: center
