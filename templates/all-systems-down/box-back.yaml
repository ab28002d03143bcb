# The thumb notch is cut from the top of this panel, so nothing stands there.
- {shape: rect, in: bleed, fill: {linear: [void, deep]}}
- in: safe
  padding: 5.5mm 1mm 0.5mm
  gap: 2mm
  align: center
  color: bone
  column:
    - {text: "The core is dead.\nThe clock is running.", style: stencil, size: 13pt, color: power}
    - height: 1fr
      use: excerpt
      with:
        tiles:
          - {piece: circuits/spur-right, rotate: 180}
          - {piece: circuits/bend, rotate: 120}
          - {piece: power-cores/core-1}
          - {piece: circuits/flyover}
          - {piece: systems/engines}
          - {piece: circuits, side: back}
          - {piece: systems/helm}
    - text: >-
        Turn the circuits and bring the ship’s systems back before your time is up.
        Then burn one out, and let the next engineer cope.
      size: 8.5pt
    - {text: "{helm}  {engines}  {shields}  {life-support}  {comms}  {gravity}", size: 13pt, color: coolant}
    - {text: Holds the cards. Play with the tiles and a timer., size: 7pt}
