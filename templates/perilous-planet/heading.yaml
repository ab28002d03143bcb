# `words` between two rules.
- valign: center
  gap: 1.5mm
  row:
    - {shape: line, style: hairline, width: 1fr}
    - {text: $words, style: label}
    - {shape: line, style: hairline, width: 1fr}
