# A paper die, with a row for each of its six faces.
kind: die
size: 20mm
data:
  - {face: 1}
  - {face: 2}
  - {face: 3}
  - {face: 4}
  - {face: 5}
  - {face: 6}
front:
  - {shape: rect, in: bleed, fill: "#fdf8ec"}
  - {text: $face, in: safe, size: 24pt, shrink-to: 5pt, bold: true, align: center, valign: center}
