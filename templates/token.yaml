# A token with a coloured rim, showing its picture, value and name. It is the default front of a token.
let:
  color: ${piece.parts.color}
  size: ${min(piece.width, piece.height)}
  rim: ${max(piece.safe, 0.07 * size)}
  room: "${(size - 2 * rim) * {'rect': 0.88, 'hex': 0.76}.get(piece.shape, 0.74)}"
nodes:
  - {shape: rect, in: bleed, fill: $color}
  - if: piece.shape != 'ring'
    layers:
      - {shape: outline, inset: "${rim}mm", fill: white}
      - {shape: outline, inset: "${rim}mm", fill: $color 8%}
      - use: builtin/emblem
        at: center
        width: ${room + (piece.width - size if piece.shape == 'rect' else 0)}mm
        height: ${room}mm
        with: {room: $room, ink: "#1d232b", caption: ""}
  - {if: "piece.shape == 'ring'", use: builtin/ring, with: {caption: ""}}
