# The sides, the lid and the base.
- {shape: rect, in: bleed, fill: void}
- in: safe
  gap: 1.5mm
  align: center
  valign: center
  column:
    - {text: "${game.title}", style: stencil, size: 24pt, shrink-to: 9pt, max-lines: 1, color: bone, height: 1fr, valign: center}
    - {use: hazard, with: {tint: power}, height: 1.6mm}
