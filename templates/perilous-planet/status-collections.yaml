- column:
    - {use: perilous-planet/heading, height: 6mm, with: {words: Last collection}}
    - for:
        - {icon: food, tint: forest}
        - {icon: resource, tint: desert}
      as: store
      height: 13.4mm
      row:
        - width: 13.2mm
          style: status-box
          color: ${store.tint}
          column:
            - {icon: "${store.icon}", size: 7mm}
            - {text: none, size: 9pt, bold: true}
        - track: 6
          as: value
          each: [{use: perilous-planet/status-space, with: {tint: "${store.tint}", emblem: "${store.icon}"}}]
    - {text: "{basket} How many you took, the last time that you took any.", style: footnote}
