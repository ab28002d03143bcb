# Round tokens, with a design for each side.
kind: token
shape: circle
size: 25mm
data:
  - {name: Coin, value: 1, count: 10, color: "#b9770e"}
  - {name: Gem, value: 5, count: 4, color: "#6c3483"}
front:
  - {shape: rect, in: bleed, fill: $color}
  - {shape: outline, inset: 2.5mm, fill: white}
  - {text: $value, at: center, y: -2mm, width: 13mm, height: 11mm, size: 26pt, shrink-to: 5pt, bold: true, align: center, valign: center}
  - {text: $name, at: center, y: 5mm, width: 13mm, height: 4mm, size: 8pt, shrink-to: 4pt, bold: true, align: center, valign: center}
back:
  - {shape: rect, in: bleed, fill: $color}
  - {text: $value, at: center, width: 14mm, height: 13mm, size: 26pt, shrink-to: 5pt, bold: true, align: center, valign: center, color: white}
