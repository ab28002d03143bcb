- {shape: rect, in: bleed, fill: bone}
- {image: "all-systems-down/${id}.svg", in: bleed, y: 12mm, width: 100%, height: 53mm}
- {shape: rect, in: bleed, height: 15.5mm, fill: void}
- {use: hazard, with: {tint: coolant}, in: bleed, y: 64mm, height: 2mm}

- {text: "{$emblem} $name", in: safe, height: 8.4mm, style: stencil, size: 16pt, shrink-to: 12pt, max-lines: 1, color: bone, align: center, valign: center}

- in: safe
  y: 61.6mm
  padding: 0 1.5mm 0.8mm
  align: center
  color: void
  column:
    - {text: Play while your timer runs, style: label, color: deep}
    - {text: $effect, size: 10.5pt, shrink-to: 8pt, height: 1fr, valign: center}
    - {text: “$quip”, font: teletype, size: 7pt, color: deep}
