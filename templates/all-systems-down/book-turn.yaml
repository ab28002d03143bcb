# A turn at a glance, for the back of the rulebook.
- {use: book-panel, with: {title: Your turn}}
- padding: 10mm 4mm 3mm
  column:
    - for:
        - [Read, "Turn over a challenge, and read it aloud."]
        - [Reroute, "Start the timer, and rotate live circuits."]
        - [Report, "Trace a route to each system, or you are out."]
        - [Burn out, "Flip one live circuit to its dead side."]
      height: 1fr
      gap: 3mm
      valign: center
      row:
        - {use: book-number, with: {number: "${loop.index}"}, width: 9mm, height: 7.8mm}
        - width: 1fr
          gap: 0.8mm
          color: bone
          column: [{text: "${item[0]}", style: stencil, size: 11pt}, {text: "${item[1]}", size: 9.5pt}]
