# The real pieces, at 30% of their size.
inputs:
  bar: ${137 / components['eclipse-bar'].width} # the bar's scale, which falls as it grows
nodes:
  - at: top
    height: 15.2mm
    width: ${components.timeline.width * 0.3}mm
    layers:
      - {piece: timeline}
      - track: ${rules.weeks}
        padding: 1.65mm 9.75mm 0 1.65mm
        each: [{if: loop.first, piece: habitus-orb, at: top, width: 5.7mm}]
      - {use: perilous-planet/step, style: step, x: -5mm, y: 2mm, with: {step: 2}}

  - at: top
    y: 18mm
    width: 137mm
    height: ${228.6 * bar}mm
    layers:
      - {piece: eclipse-bar}
      - for: marker in components['phase-markers'].rows
        piece: phase-markers/${marker.id}
        at: top
        x: ${(-22 if loop.first else 22) * bar}mm
        y: ${18.6 * bar}mm
        width: ${31.75 * bar}mm
      - {use: perilous-planet/step, style: step, at: top, x: -17mm, y: 7mm, with: {step: 1}}
      - track: ${rules.bar.spaces}
        as: space
        padding: 0 ${11.5 * bar}mm
        each:
          - for:
              - {side: gold, world: aquater, cup: "${rules.bar.cups[1]}", rod: 78.5}
              - {side: silver, world: orelian, cup: "${rules.bar.cups[3]}", rod: 123.5}
            as: player
            if: space == player.cup
            layers:
              - for: ring in ['large', 'small']
                piece: gravity-rings/${player.side}-${ring}
                at: top
                anchor: center
                y: ${player.rod * bar}mm
                width: ${rules.rings[ring].size * bar}mm
              - {piece: "biospheres/${player.world}", at: top, y: "${147.7 * bar}mm", width: "${31.75 * bar}mm"}
              - {use: perilous-planet/step, style: step, at: top, x: 9mm, y: "${player.rod * bar - 3}mm", with: {step: 7}}
              - {use: perilous-planet/step, style: step, at: top, x: 9mm, y: "${170 * bar}mm", with: {step: 6}}

  - {use: perilous-planet/setup-player, with: {side: gold, world: aquater, edge: left}}
  - {use: perilous-planet/setup-player, with: {side: silver, world: orelian, edge: right}}
  - {piece: counters/project, for: 5, at: top, x: "${item * 1.6 - 4.8}mm", y: "${102 + item * 1.6}mm", width: 3.8mm, stroke: white}
