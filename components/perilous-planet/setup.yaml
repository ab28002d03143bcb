# Each `mark` is a step of "Setting up" in the rulebook. Players choose their worlds and cups: these are examples.
size: ${max(components['eclipse-bar'].width + 170, components.timeline.width + 20)}mm x 480mm
hands: 2
pieces:
  - x: 50%
    y: 184.3mm
    mark: 1
    label: Bar, sun and moon
    pieces:
      - {piece: eclipse-bar, x: 0, y: 0}
      - {piece: phase-markers, x: 0, y: -79.8mm, gap: 12.25mm}
  - x: 50%
    y: 35.4mm
    mark: 2
    label: Timeline and orb
    pieces:
      - {piece: timeline, x: 0, y: 0}
      - piece: habitus-orb
        x: ${5.5 + (components.timeline.width - 38) / rules.weeks / 2 - components.timeline.width / 2}mm
        y: -10.4mm

  - for:
      - {side: gold, world: aquater, cup: "${rules.bar.cups[1]}", rod: 148.5, way: -1}
      - {side: silver, world: orelian, cup: "${rules.bar.cups[3]}", rod: 193.5, way: 1}
    as: player
    x: 50%
    pieces:
      - x: ${player.way * 177}mm
        y: 375mm
        mark: 3
        label: "Status card, dice"
        pieces:
          - {piece: "status-cards/${player.side}", x: 0, y: 0}
          - for: [gravity, eclipse, resource, project, hardship, intensity]
            piece: ${item}-die
            count: 1
            side: 5
            x: ${loop.index * 22 - 77}mm
            y: 80mm
          - mark: 4
            label: Counters
            pieces:
              - for: ${components.counters.rows | selectattr('tint') | list}
                piece: counters/${item.id}
                count: 1
                x: ${171.6 / (rules.stores + 1) / 2 - 92.9}mm
                y: ${loop.index0 * 13.4 - 30.9}mm
              - {for: 2, piece: counters/last-collection, count: 1, x: -113.9mm, y: "${17.2 + item * 13.4}mm"}
      - x: ${player.way * (components['eclipse-bar'].width / 2 + 43)}mm
        pieces:
          - {piece: reference-cards, count: 1, shuffle: false, x: 0, y: 252mm, mark: 3, label: reference card}
          - {piece: "biosphere-cards/${player.world}", x: 0, y: 150mm, mark: 6, label: Biosphere and card}
      - x: ${(components['eclipse-bar'].width - 23) * ((player.cup - 0.5) / rules.bar.spaces - 0.5)}mm
        pieces:
          - {piece: "biospheres/${player.world}", x: 0, y: 233.6mm, mark: 6, label: Biosphere and card}
          - {for: [large, small], piece: "gravity-rings/${player.side}-$item", x: 0, y: "${player.rod}mm", mark: 7, label: Rings}

  - {piece: counters/project, x: 50%, y: 375mm, mark: 4, label: Counters}
