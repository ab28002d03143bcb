# How many, times their worth, makes points.
- {use: perilous-planet/cartouche}
- padding: 3mm 2.6mm
  gap: 1mm
  column:
    - {text: Reckoning, style: title, size: 11pt, align: center}
    - for:
        - {rule: shelter, words: "{shelter} Complete shelters"}
        - {rule: plant, words: "{plant} Complete plants"}
        - {rule: refined, words: "{processed}{refined} Processed, refined"}
        - {rule: unfinished, words: "{unfinished} Unfinished projects"}
        - {rule: raw, words: "{food}{resource} Raw goods"}
      height: 1fr
      gap: 1.8mm
      column:
        - {shape: line, style: hairline}
        - {text: "${item.words}", style: body, size: 9pt, shrink-to: 8pt, max-lines: 1}
        - height: 8.5mm
          valign: center
          row:
            - {shape: rect, style: hairline, width: 8.5mm, height: 100%, fill: white}
            - text: × ${rules.scoring[item.rule] | signed} =
              style: numeral
              width: 1fr
              size: 12pt
              shrink-to: 8pt
              max-lines: 1
              color: "${'crimson' if rules.scoring[item.rule] < 0 else 'night'}"
            - {shape: rect, style: hairline, width: 10mm, height: 100%, fill: white}
    - height: 12mm
      valign: center
      row:
        - {text: Total, style: title, size: 11pt, width: 1fr}
        - {shape: rect, width: 16mm, height: 100%, fill: white, stroke: night, stroke-width: 0.5mm}
