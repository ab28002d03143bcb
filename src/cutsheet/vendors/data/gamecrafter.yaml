# Keys are those of `vendors` in a game. Of two products that fit a piece equally well, the first is chosen.
gamecrafter:
  title: The Game Crafter
  source: >-
    Pixels and inches: the vendor's product API of January 2024 (templative/templative, utility/products.json); the
    pixels agree with a list of March 2026 (khenn/thegamecrafter-mcp). Hex, ring, die and box geometry: one source,
    the copies of the vendor's templates in templative/templative-electron. The safe margin of chits, shards and rings
    is Cutsheet's own.
  files: bulk-png
  most: 2000
  steps:
    - Make a game on thegamecrafter.com, and add one component for each product listed above.
    - Drop each folder's images on its component's bulk upload. `[face,3]` in a name orders three copies.
    - Where a component has one back for all, that file lies beside its folder. Set it as the component's back.
    - Set the quantity of dice, boxes and booklets by hand, and check all quantities against this sheet.
    - Proof each image on the site, comparing it with proof.pdf.
  products:
    PokerDeck: {kind: card, size: 2.5in x 3.5in, pixels: 825x1125, radius: 0.125in}
    EuroPokerDeck: {kind: card, size: 2.48in x 3.465in, pixels: 825x1125}
    BridgeDeck: {kind: card, size: 2.25in x 3.5in, pixels: 750x1125}
    USGameDeck: {kind: card, size: 2.205in x 3.425in, pixels: 750x1125}
    MiniDeck: {kind: card, size: 1.75in x 2.5in, pixels: 600x825}
    MicroDeck: {kind: card, size: 1.25in x 1.75in, pixels: 450x600}
    TarotDeck: {kind: card, size: 2.75in x 4.75in, pixels: 900x1500}
    JumboDeck: {kind: card, size: 3.5in x 5.5in, pixels: 1125x1725}
    SquareDeck: {kind: card, size: 3.5in, pixels: 1125x1125}
    EuroSquareDeck: {kind: card, size: 2.756in, pixels: 900x900}
    SmallSquareDeck: {kind: card, size: 2.5in, pixels: 825x825}
    HexDeck: {kind: card, shape: hex, size: 82.45mm, pixels: 1200x1050}
    CircleDeck: {kind: card, shape: circle, size: 3.5in, pixels: 1125x1125}
    DominoDeck: {kind: card, size: 1.75in x 3.5in, pixels: 600x1125}
    BusinessDeck: {kind: card, size: 2in x 3.5in, pixels: 675x1125}
    DividerDeck: {kind: card, size: 3in x 3.5in, pixels: 975x1125}
    MintTinDeck: {kind: card, size: 2.047in x 3.425in, pixels: 750x1125}

    MiniHexTile: {kind: [tile, token], shape: hex, size: 27.5mm, pixels: 450x450}
    SmallHexTile: {kind: [tile, token], shape: hex, size: 44mm, pixels: 675x600}
    MediumHexTile: {kind: [tile, token], shape: hex, size: 55.8mm, pixels: 825x750}
    LargeHexTile: {kind: [tile, token], shape: hex, size: 82.5mm, pixels: 1200x1050}
    MiniCircleTile: {kind: [tile, token], shape: circle, size: 1.25in, pixels: 450x450}
    MiniSquareTile: {kind: [tile, token], size: 1.25in, pixels: 450x450}
    SmallSquareTile: {kind: [tile, token], size: 2in, pixels: 675x675}
    MediumSquareTile: {kind: [tile, token], size: 2.5in, pixels: 825x825}
    LargeSquareTile: {kind: [tile, token], size: 3.5in, pixels: 1125x1125}
    DominoTile: {kind: [tile, token], size: 2in x 4in, pixels: 675x1275}

    SmallCircleChit: {kind: [token, tile], shape: circle, size: 0.5in, pixels: 225x225, safe: 0.0625in}
    MediumCircleChit: {kind: [token, tile], shape: circle, size: 0.75in, pixels: 300x300, safe: 0.0625in}
    LargeCircleChit: {kind: [token, tile], shape: circle, size: 1in, pixels: 375x375, safe: 0.0625in}
    SmallSquareChit: {kind: [token, tile], size: 0.5in, pixels: 225x225, safe: 0.0625in}
    MediumSquareChit: {kind: [token, tile], size: 0.75in, pixels: 300x300, safe: 0.0625in}
    LargeSquareChit: {kind: [token, tile], size: 1in, pixels: 375x375, safe: 0.0625in}
    DominoChit: {kind: [token, tile], size: 1in x 2in, pixels: 375x675}
    StripChit: {kind: [token, tile], size: 1in x 3in, pixels: 375x975}
    SmallRing: {kind: [token, tile], shape: ring, size: 0.75in, hole: 0.5in, pixels: 300x300, safe: 0.03in}
    MediumRing: {kind: [token, tile], shape: ring, size: 1in, hole: 0.75in, pixels: 375x375, safe: 0.03in}
    LargeRing: {kind: [token, tile], shape: ring, size: 1.25in, hole: 1in, pixels: 450x450, safe: 0.03in}
    CircleShard: {kind: [token, tile], shape: circle, size: 0.75in, pixels: 300x300, safe: 0.0625in}
    HexShard: {kind: [token, tile], shape: hex, size: 16.5mm, pixels: 300x300, safe: 0.0625in}
    SquareShard: {kind: [token, tile], size: 0.75in, pixels: 300x300, safe: 0.0625in}

    SliverBoard: {kind: [board, tile], size: 2in x 8in, pixels: 675x2475}
    StripBoard: {kind: [board, tile], size: 2in x 10in, pixels: 675x3075}
    DominoBoard: {kind: [board, tile], size: 4in x 8in, pixels: 1275x2475}
    SkinnyBoard: {kind: [board, tile], size: 4in x 10in, pixels: 1275x3075}
    HalfBoard: {kind: [board, tile], size: 5in x 10in, pixels: 1575x3075}
    SmallSquareBoard: {kind: [board, tile], size: 4in, pixels: 1275x1275}
    QuarterBoard: {kind: [board, tile], size: 5in, pixels: 1575x1575}
    SquareBoard: {kind: [board, tile], size: 8in, pixels: 2475x2475}
    LargeSquareBoard: {kind: [board, tile], size: 10in, pixels: 3075x3075}
    AccordionBoard: {kind: [board, tile], size: 8in x 16in, pixels: 2475x4875}
    BiFoldBoard: {kind: [board, tile], size: 9in x 18in, pixels: 2775x5475, back: false}
    MediumSixFoldBoard: {kind: [board, tile], size: 16in, pixels: 4875x4875, back: false}
    QuadFoldBoard: {kind: [board, tile], size: 18in, pixels: 5475x5475, back: false}
    SixFoldBoard: {kind: [board, tile], size: 27in x 18in, pixels: 8175x5475, back: false}

    SliverMat: {kind: [board, card], size: 2in x 8in, pixels: 675x2475}
    StripMat: {kind: [board, card], size: 2in x 10in, pixels: 675x3075}
    DominoMat: {kind: [board, card], size: 4in x 8in, pixels: 1275x2475}
    SkinnyMat: {kind: [board, card], size: 4in x 10in, pixels: 1275x3075}
    HalfMat: {kind: [board, card], size: 5in x 10in, pixels: 1575x3075}
    PlacardMat: {kind: [board, card], size: 4in x 3in, pixels: 1275x975}
    USGameMat: {kind: [board, card], size: 3.25in x 4.5in, pixels: 1050x1425}
    InvaderMat: {kind: [board, card], size: 4in x 3.5in, pixels: 1275x1125}
    PostcardMat: {kind: [board, card], size: 6in x 4in, pixels: 1875x1275}
    SmallSquareMat: {kind: [board, card], size: 4in, pixels: 1275x1275}
    QuarterMat: {kind: [board, card], size: 5in, pixels: 1575x1575}
    SquareMat: {kind: [board, card], size: 8in, pixels: 2475x2475}
    LargeSquareMat: {kind: [board, card], size: 10in, pixels: 3075x3075}
    BigMat: {kind: [board, card], size: 10in x 16in, pixels: 3075x4875}
    HexMat: {kind: [board, card], shape: hex, size: 4.5in, pixels: 1650x1425}
    LargeHexMat: {kind: [board, card], shape: hex, size: 8.25in, pixels: 2925x2550}
    BiFoldMat: {kind: [board, card], size: 8in, pixels: 2475x2475}
    QuadFoldMat: {kind: [board, card], size: 11in x 17in, pixels: 3375x5175}

    TokenSticker: {kind: token, shape: circle, size: 1in, pixels: 338x338, safe: 0.0625in, back: false}

    # The die is 16mm, of which the image covers 0.6in.
    CustomColorD6: {kind: die, size: 0.6in, pixels: 180x180, safe: 0.05in}
    DiceSticker: {kind: die, size: 0.5in, pixels: 188x188, safe: 0.058in}

    # The size of a box is that of its cards.
    PokerTuckBox36:
      {kind: box, size: poker, most: 36, pixels: 2100x1800, panels: [37.5, 351.1, 758.3, 1058.3, 165]}
    PokerTuckBox54:
      {kind: box, size: poker, most: 54, pixels: 2325x1950, panels: [36.5, 429.5, 758.3, 1058.3, 243]}
    PokerTuckBox72:
      {kind: box, size: poker, most: 72, pixels: 2550x1950, panels: [37.5, 512.5, 758.3, 1058.3, 324], glued: true}
    PokerTuckBox90:
      {kind: box, size: poker, most: 90, pixels: 2775x2100, panels: [36.7, 595.8, 758.3, 1058.3, 405], glued: true}
    PokerTuckBox108:
      {kind: box, size: poker, most: 108, pixels: 3075x2250, panels: [75, 670.8, 758.3, 1058.3, 480], glued: true}
    BridgeTuckBox54:
      {kind: box, size: bridge, most: 54, pixels: 2175x1800, panels: [54.7, 447.9, 683.3, 1058.3, 243], glued: true}
    BridgeTuckBox108:
      {kind: box, size: bridge, most: 108, pixels: 2925x2250, panels: [65.2, 670.8, 683.3, 1058.3, 486], glued: true}
    TarotTuckBox40:
      {kind: box, size: tarot, most: 40, pixels: 2325x2025, panels: [74.2, 372.9, 833.3, 1433.3, 180], glued: true}
    TarotTuckBox90:
      {kind: box, size: tarot, most: 90, pixels: 3000x2475, panels: [74.2, 595.8, 833.3, 1433.3, 405], glued: true}
    SquareTuckBox48:
      {kind: box, size: square, most: 48, pixels: 2850x1800, panels: [57.7, 409, 1058.3, 1133.3, 216], glued: true}
    SquareTuckBox96:
      {kind: box, size: square, most: 96, pixels: 3525x2250, panels: [71.2, 633.8, 1058.3, 1133.3, 432], glued: true}
    JumboTuckBox90:
      {kind: box, size: jumbo, most: 90, pixels: 3450x2700, panels: [74.2, 598.2, 1058.3, 1658.3, 405], glued: true}

    LargeBooklet: {kind: rulebook, size: 5in x 8in, pixels: 1575x2475, most: 40}
    SmallBooklet: {kind: rulebook, size: 2.5in x 3.5in, pixels: 825x1125, most: 40}
    TarotBooklet: {kind: rulebook, size: 2.75in x 4.75in, pixels: 900x1500, most: 40}
    MediumBooklet: {kind: rulebook, size: 3.5in x 5in, pixels: 1125x1575, most: 40}
    TallBooklet: {kind: rulebook, size: 4.5in x 8in, pixels: 1425x2475, most: 40}
    JumboBooklet: {kind: rulebook, size: 8in x 10in, pixels: 2475x3075, most: 40}
