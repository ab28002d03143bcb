# Hex tiles. Their shape can be changed to any other.
kind: tile
shape: hex
size: 50mm
data:
  - {name: Forest, count: 4, color: "#3d7d62"}
  - {name: Lake, count: 3, color: "#2f6b9a"}
front:
  - {shape: rect, in: bleed, fill: $color}
  - {text: $name, at: center, width: 38mm, size: 14pt, shrink-to: 6pt, bold: true, align: center, color: white}
