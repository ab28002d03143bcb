- {shape: rect, in: bleed, fill: ink}
- {image: awning.svg, in: bleed, at: top, width: 100%, height: 14mm, fit: cover, focus: 50% 100%, tint: cream}
- in: safe
  align: center
  valign: center
  gap: 4mm
  column:
    - {text: "${game.title}", size: 24pt, shrink-to: 8pt, max-lines: 3, bold: true, line-height: 1, color: cream}
    - {symbols: "{grain}{milk}{apple}{honey}", size: 8mm, gap: 2mm}
