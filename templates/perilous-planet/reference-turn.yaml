- {use: perilous-planet/reference-frame}
- in: safe
  padding: 2mm 2.6mm
  gap: 1.5mm
  valign: center
  column:
    - {use: perilous-planet/heading, with: {words: Your turn}}
    - use: perilous-planet/reference-step
      with:
        die: eclipse-die
        side: 5
        words: "**1. Flux.** A large and a small ring above your cup? Roll the white die. Not in week 1."
    - {text: Roll your other five dice., style: note, align: center}
    - use: perilous-planet/reference-step
      with:
        die: gravity-die
        side: 4
        words: >-
          **2. Gravity.** Share the roll between your rings: odd goes back, even forward.
          Or, if even, move your rival’s rings half as far.
    - use: perilous-planet/reference-step
      with: {die: hardship-die, side: 6, words: "**3. Hardship.** Read the two red dice together (see over)."}
    - use: perilous-planet/reference-step
      with:
        die: resource-die
        side: 3
        words: >-
          **4. Work.** For each point, collect a food or a resource, or process or refine one from an earlier turn.
          Mark {basket} what you collect.
    - use: perilous-planet/reference-step
      with:
        die: project-die
        side: 2
        words: >-
          **5. Build.** You may start or advance one shelter or plant by the roll.
          Phase ${rules.phases} completes it.
    - {shape: line, style: hairline}
    - {text: "When both have played, move the orb.", style: note, align: center}
