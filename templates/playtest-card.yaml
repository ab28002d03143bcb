# A card that prints every column of its row, in little ink. It is the default front of a card.
let:
  card: ${piece.parts}
  # The box that the content keeps to, in millimetres, and a scale that is 1 on a poker card.
  fills: ${piece.shape == 'rect' or piece.safe_inside}
  across: ${piece.room.width if fills else 0.7 * (piece.height - 2 * piece.safe)}
  down: ${piece.room.height if fills else across}
  scale: ${(min(across, down * 0.9) / 57.15) ** 0.7}
  # A card with nothing but a name, such as a word or a number, shows it large.
  plain: ${not (card.text ~ card.flavor ~ card.image ~ card.icon)}
  head: ${card.type if plain else card.name}
nodes:
  - shape: rect
    in: bleed
    height: ${3.175 + (piece.room.y if piece.safe_inside else (piece.height - down) / 2) + 11 * scale}mm
    fill: ${card.color}
  - in: ${'safe' if piece.safe_inside else 'trim'}
    at: center
    width: ${across}mm
    height: ${down}mm
    gap: ${2.2 * scale}mm
    color: "#1d232b"
    column:
      - use: builtin/title
        height: ${11 * scale}mm
        padding: 0 ${scale}mm ${2 * scale}mm
        with: {words: $head, cost: "${card.cost}", ink: "${card.ink}", scale: $scale}
      - if: card.type != '' and not plain
        text: ${card.type}
        size: ${max(7.5 * scale, 5.5)}pt
        color: "#5b6470"
        bold: true
        case: upper
        tracking: 0.08
        align: center
      - {if: "card.image != ''", image: "${card.image}", height: 1.2fr}
      - {if: "card.icon != ''", icon: "${card.icon}", height: 0.6fr}
      - if: plain
        text: ${card.name}
        keywords: false
        height: 1fr
        size: ${(64 if len(card.name) < 4 else 24) * scale}pt
        shrink-to: 6pt
        bold: true
        align: center
        valign: center
      - if: card.text != '' or card.flavor != ''
        use: builtin/rules
        height: 1fr
        padding: 0 ${1.5 * scale}mm
        with: {text: "${card.text}", flavor: "${card.flavor}", size: "${11 * scale}"}
      - {if: card.stats, use: builtin/stats, with: {stats: "${card.stats}", color: "${card.color}", scale: $scale}}
      - {if: "card.id != ''", text: "${card.id}", size: 6pt, color: "#5b6470", align: right, padding: 0 1mm}
