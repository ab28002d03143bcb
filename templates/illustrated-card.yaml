# A card with a coloured frame, a picture and a panel of text. It takes the same columns as playtest-card.
let:
  card: ${piece.parts}
  fills: ${piece.shape == 'rect' or piece.safe_inside}
  across: ${piece.room.width if fills else 0.7 * (piece.height - 2 * piece.safe)}
  down: ${piece.room.height if fills else across}
  scale: ${(min(across, down * 0.9) / 57.15) ** 0.7}
nodes:
  - {shape: rect, in: bleed, fill: "${card.color}"}
  - in: ${'safe' if piece.safe_inside else 'trim'}
    at: center
    width: ${across}mm
    height: ${down}mm
    color: "#1d232b"
    column:
      - use: builtin/title
        height: ${10.5 * scale}mm
        padding: 0 ${0.5 * scale}mm ${1.8 * scale}mm
        with: {words: "${card.name}", cost: "${card.cost}", ink: "${card.ink}", scale: $scale}
      - height: 1fr
        fill: "#fbf7ee"
        radius: ${2 * scale}mm
        clip: rect
        column:
          - if: card.image != '' or card.icon != ''
            height: ${1 if len(card.text ~ card.flavor) < 120 else 0.7 if len(card.text ~ card.flavor) < 240 else 0.45}fr
            fill: ${card.color} 22%
            layers:
              - {image: "${card.image}", fit: cover}
              - if: card.icon != ''
                icon: ${card.icon}
                at: ${'bottom-right' if card.image else 'center'}
                height: ${25 if card.image else 60}%
          - if: card.type != ''
            fill: "#1d232b"
            padding: ${0.7 * scale}mm ${2 * scale}mm
            column:
              - text: ${card.type}
                size: ${max(7 * scale, 5.5)}pt
                color: white
                bold: true
                case: upper
                tracking: 0.1
                align: center
          - height: 1.1fr
            padding: ${2 * scale}mm ${2.5 * scale}mm
            gap: ${1.2 * scale}mm
            column:
              - use: builtin/rules
                height: 1fr
                with: {text: "${card.text}", flavor: "${card.flavor}", size: "${9.5 * scale}"}
              - if: card.stats
                use: builtin/stats
                with: {stats: "${card.stats}", color: "${card.color}", scale: "${0.85 * scale}"}
              - {if: "card.id != ''", text: "${card.id}", size: 6pt, color: "#5b6470", align: right}
