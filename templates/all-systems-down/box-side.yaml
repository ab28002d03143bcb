# The sides, the lid and the base.
- {shape: rect, in: bleed, fill: void}
- in: safe
  gap: 1.2mm
  align: center
  valign: center
  column:
    - {text: "${game.title}", style: stencil, size: 18pt, shrink-to: 9pt, max-lines: 1, color: power}
    - {use: emblems, size: 4mm}
