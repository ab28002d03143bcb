- {shape: rect, in: bleed, fill: void}
- {shape: rect, in: bleed, height: 19.2mm, fill: $alert}
- {use: hazard, with: {tint: $alert}, in: bleed, y: 19.1mm, height: 2mm}

- in: safe
  height: 11.4mm
  padding: 0 0.6mm
  gap: 1.5mm
  color: void
  row:
    - width: 1fr
      gap: 1mm
      valign: center
      column:
        - {text: "${'{alert}' * {'caution': 1, 'warning': 2, 'critical': 3}[alert]} $alert", style: label, size: 7.5pt}
        - {text: $name, style: stencil, tracking: 0, size: 14pt, shrink-to: 11pt, max-lines: 1}
    - width: 13.5mm
      fill: void
      radius: 1.2mm
      align: center
      valign: center
      color: bone
      column:
        - {text: $seconds, style: stencil, size: 21pt, shrink-to: 12pt, max-lines: 1, line-height: 0.9}
        - {text: "{timer} sec", style: label}

- {use: damage-screen, in: safe, y: 16.4mm, height: 43mm}

# The line to read aloud, on paper that feeds out of the foot of the card.
- {use: printout, in: bleed, at: bottom, width: 100%, height: 26.6mm}
- in: safe
  at: bottom
  width: 100%
  height: 17.4mm
  padding: 0 2.6mm
  gap: 1mm
  column:
    - {text: $speaker, style: label, color: alarm}
    - {text: "“$line”", font: teletype, size: 8.5pt, shrink-to: 7.5pt, line-height: 1.25, color: void, height: 1fr}
