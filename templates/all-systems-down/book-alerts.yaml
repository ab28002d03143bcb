# The time for each alert, for the back of the rulebook.
- {use: book-panel, with: {title: Seconds on the clock}}
- padding: 10mm 4mm 4mm
  gap: 2mm
  row:
    - for: alert in rules.seconds
      width: 1fr
      height: 100%
      fill: $alert
      radius: 1.2mm
      align: center
      valign: center
      gap: 1mm
      color: void
      column:
        - {text: "${'{alert}' * loop.index}", size: 11pt}
        - {text: "${rules.seconds[alert]}", style: stencil, size: 22pt}
        - {text: $alert, style: label, size: 8.5pt}
