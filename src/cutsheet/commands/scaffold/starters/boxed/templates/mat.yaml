- {shape: rect, in: bleed, fill: $color}
- in: safe
  fill: paper
  radius: 3mm
  padding: 4mm 5mm
  gap: 3mm
  color: ink
  column:
    - {text: $name Carter, font: heading, size: 18pt, color: $color}
    - height: 25mm
      gap: 3mm
      row:
        - {for: $rules.hold, shape: rect, width: 25mm, radius: 2mm, fill: $color 12%, stroke: $color, dash: [1.5mm, 1mm]}
    - text: "**${rules.actions} actions a turn:** drive, load a good or deliver an order."
      size: 11pt
    - size: 10pt
      column:
        - {for: keyword in game.glossary, text: "${keyword.name}: ${keyword.reminder}"}
