# Both tables come from the dice's own rows.
- {use: perilous-planet/reference-frame}
- in: safe
  padding: 2mm 2.4mm
  gap: 1.6mm
  valign: center
  column:
    - {use: perilous-planet/heading, with: {words: Eclipse}}
    - for: face in components['eclipse-die'].rows | rejectattr('id', 'eq', 'blank')
      gap: 1.1mm
      valign: center
      row:
        - {icon: "${face.id}", size: 4.6mm}
        - {text: "**${face.name}.** ${face.effect}", style: small, width: 1fr}
    - {use: perilous-planet/heading, with: {words: Hardship and intensity}}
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
                  style: small
                  bold: true
                  color: crimson
                  width: 7.4mm
                - {text: "${item.effect}", style: small, width: 1fr}
    - {text: "Blank: no effect. Losses round down.", style: note, align: center}
