# The head of a track, in the colours of its counter.
- fill: $ground
  color: $color
  stroke: sepia
  stroke-width: 0.25mm
  padding: 0 1mm 0 1.5mm
  gap: 1.3mm
  valign: center
  row:
    - {icon: $icon, size: 7.5mm}
    - {text: $words, size: 10pt, bold: true, line-height: 1, width: 1fr}
