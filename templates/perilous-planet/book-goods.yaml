# Counters in a row, for the rulebook. Each of `goods` is a counter and its words, or an empty list for an arrow.
- valign: top
  row:
    - for: good in goods
      width: ${'1fr' if good else '5mm'}
      align: center
      gap: 1mm
      column:
        - {if: good, piece: "counters/${good[0]}", width: 10.5mm, stroke: ink, stroke-width: 0.15mm}
        - {if: good, text: "${good[1]}", style: note, size: 9.5pt}
        - {if: not good, icon: forward, y: 3mm, size: 4.5mm, color: crimson}
