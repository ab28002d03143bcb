# A token with a coloured rim, showing its picture, value and name. It is the default front of a token.
let:
  color: ${piece.parts.color}
  # A rect, hex or circle has room round its middle. Any other shape has it in its safe box, wherever that lies.
  plain: ${not piece.safe_inside}
  size: ${min(piece.width, piece.height) if plain else min(piece.room.width, piece.room.height)}
  rim: ${max(piece.safe, 0.07 * size)}
  room: "${0.92 * size if not plain else (size - 2 * rim) * {'rect': 0.88, 'hex': 0.76}.get(piece.shape, 0.74)}"
nodes:
  - {shape: rect, in: bleed, fill: $color}
  - if: piece.shape != 'ring'
    layers:
      - {shape: outline, inset: "${rim}mm", fill: white}
      - {shape: outline, inset: "${rim}mm", fill: $color 8%}
      - use: builtin/emblem
        in: ${'trim' if plain else 'safe'}
        at: center
        width: ${room + (piece.width - size if piece.shape == 'rect' else 0 if plain else piece.room.width - size)}mm
        height: ${room}mm
        with: {room: $room, ink: "#1d232b", caption: ""}
  - {if: "piece.shape == 'ring'", use: builtin/ring, with: {caption: ""}}
