# A starry ground that fills the bleed.
- {shape: rect, in: bleed, fill: night}
- {image: "perilous-planet/${'stars-wide' if piece.width > 120 else 'stars'}.svg", in: bleed}
