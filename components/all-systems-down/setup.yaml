# The ship of `rules.board`. Each ring is six sides, and each side is one row of tiles, turned.
# Each `mark` is a step of "Setting up" in the rulebook.
size: ${115 * len(rules.board) + 300}mm x ${115 * len(rules.board) - 30}mm
hands: ${min(rules.players, 10)}
pieces:
  - x: 50%
    y: 50%
    pieces:
      - {piece: "${rules.board[0][0]}", x: 0, y: 0, mark: 1}
      - for: ring in 1..${len(rules.board) - 1}
        mark: ${min(ring, 3) + 1}
        label: ${['First', 'Second', 'Third'][min(ring, 3) - 1]} ring
        pieces:
          - for: sixth in 0..5
            rotate: ${60 * sixth}
            pieces:
              - for: step in 0..${ring - 1}
                piece: ${rules.board[ring][(sixth * ring + step) % len(rules.board[ring])]}
                count: 1
                shuffle: true
                side: front
                x: ${step * 49.8}mm
                y: ${(step / 2 - ring) * 57.5}mm
                rotate: ${-60 * sixth}
  - {piece: actions/patch, count: "${rules.hand.patch}", hand: each, mark: 5, label: Each hand}
  - {piece: actions/not-so-bad, count: "${rules.hand.not_so_bad}", hand: each, mark: 5, label: Each hand}
  - {piece: challenges, x: 79%, y: 87%, mark: 6, label: Challenges}
