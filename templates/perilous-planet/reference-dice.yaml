# Both tables come from the dice's own rows.
- {use: perilous-planet/reference-frame}
- in: safe
  padding: 1.8mm 2mm 1.8mm 2.3mm
  gap: 1.3mm
  valign: center
  column:
    - {use: perilous-planet/heading, with: {words: Eclipse}}
    - for: face in components['eclipse-die'].rows | rejectattr('id', 'eq', 'blank')
      gap: 1.1mm
      valign: center
      row:
        - {icon: "${face.id}", size: 4.6mm}
        - {text: "**${face.name}.** ${face.effect}", style: body, width: 1fr}
    - {use: perilous-planet/heading, with: {words: Hardship}}
    - for: face in components['hardship-die'].rows | selectattr('effects')
      gap: 1.1mm
      valign: center
      row:
        - {icon: "${face.id}", size: 4.6mm, color: die-red}
        - width: 1fr
          column:
            - for: ${face.effects}
              row:
                - text: ${item.rolls | join(',') if len(item.rolls) < 4 else item.rolls[0] ~ '–' ~ item.rolls[-1]}
                  style: body
                  bold: true
                  color: crimson
                  width: 7.2mm
                - {text: "${item.effect}", style: body, width: 1fr}
    - {text: "Blank: no effect. Losses round down.", style: note, align: center}
