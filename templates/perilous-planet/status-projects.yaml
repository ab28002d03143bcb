- column:
    - {use: perilous-planet/heading, height: 6mm, with: {words: Project phases}}
    - for: project in ['shelter', 'plant']
      height: 13.4mm
      row:
        - use: perilous-planet/status-label
          width: 24mm
          with: {icon: $project, words: "${project | title}", ground: water, color: cream}
        - track: ${rules.phases}
          as: value
          each:
            - {if: not loop.last, use: perilous-planet/status-space, with: {tint: water, done: "${value / rules.phases}"}}
            - if: loop.last
              style: status-box
              fill: pale-gold
              color: night
              column:
                - {text: $value, style: numeral, size: 15pt}
                - {text: complete, size: 8pt, bold: true}
    - {text: "{unfinished} One counter for each project. Stack the complete ones.", style: footnote}
