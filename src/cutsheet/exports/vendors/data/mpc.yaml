mpc:
  title: MakePlayingCards
  source: >-
    The vendor's editor in January 2025, as listed in North101/mpc_api (src/data/unit.json). The pixels of Poker and
    the height of Game63x88 agree with a second source; the rest has that one. The order file follows the parser of
    chilli-axe/mpc-autofill.
  files: autofill
  bleed: 0.12in
  safe: 0.12in
  steps:
    - By hand, start a deck of each product above on makeplayingcards.com, and upload that component's folder.
    - Place each image as many times as this sheet says. `-x3` in a name means three copies.
    - Compare the site's preview with proof.pdf.
  products:
    Poker: {kind: card, size: poker, pixels: 822x1122, most: 612}
    Game63x88: {kind: card, size: 63mm x 88mm, pixels: 816x1110, most: 612}
    Bridge: {kind: card, size: bridge, pixels: 747x1122, most: 612}
    USGame: {kind: card, size: 2.2in x 3.43in, pixels: 732x1101, most: 300}
    Mini: {kind: card, size: mini, pixels: 597x822, most: 252}
    MiniAmerican: {kind: card, size: 41mm x 63mm, pixels: 555x816, most: 270}
    MiniEuropean: {kind: card, size: 44mm x 67mm, pixels: 591x864, most: 252}
    Micro: {kind: card, size: micro, pixels: 447x597, most: 360}
    Tarot: {kind: card, size: tarot, pixels: 897x1497, most: 160}
    Domino: {kind: card, size: domino, pixels: 597x1122, most: 288}
    Square2: {kind: card, size: 2in, pixels: 672x672, most: 480}
    Square2.5: {kind: card, size: 2.5in, pixels: 822x822, most: 240}
    Square2.75: {kind: card, size: 2.75in, pixels: 897x897, most: 612}
    Square3.5: {kind: card, size: 3.5in, pixels: 1122x1122, most: 156}
    Jumbo: {kind: card, size: 3.5in x 5in, pixels: 1122x1572, most: 105}
    Big: {kind: card, size: 3.5in x 5.75in, pixels: 1122x1797, most: 92}
    # The 3in x 2.6in hex is missing: the source gives two pixel sizes for it.
    Hex2.2: {kind: card, shape: hex, size: 2.2in, pixels: 846x732, most: 560}
    Hex3.25: {kind: card, shape: hex, size: 3.25in, pixels: 1182x1047, most: 156}
