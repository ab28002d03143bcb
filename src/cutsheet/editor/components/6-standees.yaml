# Figures that fold to stand up.
kind: standee
size: 25mm x 40mm
data:
  - {name: Red, color: "#a8432f"}
  - {name: Blue, color: "#2f6b9a"}
front:
  - {shape: rect, in: bleed, fill: $color}
  - {text: $name, in: safe, size: 11pt, shrink-to: 5pt, bold: true, align: center, valign: bottom, color: white}
