# Part of the ship in the rulebook's worked turn: at `step` 0 as it is found, at 1 when it is mended, and at 2 after
# the burn-out.
inputs:
  tiles:
    - {piece: circuits/bend, side: "${'front' if step == 1 else 'back'}", rotate: "${60 if step == 1 else 0}"}
    - {piece: circuits/spur-left, side: "${'back' if step == 2 else 'front'}", rotate: "${300 if step == 1 else 0}"}
    - {piece: power-cores/core-1}
    - {piece: circuits/straight, rotate: 120}
    - {piece: systems/engines}
    - {piece: dead-core}
    - {piece: systems/helm}
nodes:
  - gap: 6mm
    padding: 0 0 0 4mm
    valign: center
    height: 40mm
    row:
      - {use: excerpt, width: 40mm, height: 40mm}
      - piece: ${['challenges/slight-drift', 'actions/patch', 'challenges/slight-drift'][step]}
        side: ${'back' if step == 2 else 'front'}
        width: 22mm
        rotate: 5
        stroke: panel
        stroke-width: 0.2mm
