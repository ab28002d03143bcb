# Dice in a row, for the rulebook. Each of `dice` is a die, its side and its words.
- gap: 1mm
  row:
    - for: die in dice
      width: 1fr
      align: center
      gap: 1mm
      column:
        - {piece: "${die[0]}-die", side: "${die[1]}", width: 10.5mm, stroke: ink, stroke-width: 0.15mm}
        - {text: "${die[2]}", style: note, size: 9.5pt}
