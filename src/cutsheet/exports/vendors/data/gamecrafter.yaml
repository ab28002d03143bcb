# Keys are those of `vendors` in a game. Of two products that fit a piece equally well, the first is chosen.
gamecrafter:
  title: The Game Crafter
  source: >-
    Pixels and inches: the vendor's product API of January 2024 (templative/templative, utility/products.json); the
    pixels agree with a list of March 2026 (khenn/thegamecrafter-mcp). Hex, ring, die and box geometry: one source,
    the copies of the vendor's templates in templative/templative-electron. The same goes for standees, triangles and the lids of
    two-piece boxes. Cutsheet's own: the safe margin of rings, the inside size and base of a two-piece box, and
    the folds of boards and mats.
  files: bulk-png
  most: 2000
  currency: USD
  handling: 0.89
  price-source: >-
    Cutsheet's prices are those of June 2026. They are second-hand: someone else copied them from the vendor's pricing
    page.
  steps:
    - Make a game on thegamecrafter.com, and add one component for each product listed above.
    - Drop each folder's images on its component's bulk upload. `[face,3]` in a name orders three copies.
    - Where a component has one back for all, that file lies beside its folder. Set it as the component's back.
    - Set the quantity of dice, boxes, booklets and blanks by hand, and check all quantities against this sheet.
    - Proof each image on the site, comparing it with proof.pdf.
  products:
    PokerDeck:
      {kind: card, size: 2.5in x 3.5in, pixels: 825x1125, radius: 0.125in, per-sheet: 18, price: 2.99, bulk-price: 1.69}
    EuroPokerDeck: {kind: card, size: 2.48in x 3.465in, pixels: 825x1125, per-sheet: 18, price: 3.09, bulk-price: 1.78}
    BridgeDeck: {kind: card, size: 2.25in x 3.5in, pixels: 750x1125, per-sheet: 18, price: 3.09, bulk-price: 1.78}
    USGameDeck: {kind: card, size: 2.205in x 3.425in, pixels: 750x1125, per-sheet: 18, price: 3.09, bulk-price: 1.78}
    MiniDeck: {kind: card, size: 1.75in x 2.5in, pixels: 600x825, per-sheet: 32, price: 3.85, bulk-price: 2.20}
    MicroDeck: {kind: card, size: 1.25in x 1.75in, pixels: 450x600, per-sheet: 36, price: 3.09, bulk-price: 1.78}
    TarotDeck: {kind: card, size: 2.75in x 4.75in, pixels: 900x1500, per-sheet: 10, price: 2.84, bulk-price: 1.55}
    JumboDeck: {kind: card, size: 3.5in x 5.5in, pixels: 1125x1725, per-sheet: 6, price: 2.70, bulk-price: 1.43}
    SquareDeck: {kind: card, size: 3.5in, pixels: 1125x1125, per-sheet: 12, price: 3.00, bulk-price: 1.62}
    EuroSquareDeck: {kind: card, size: 2.756in, pixels: 900x900, per-sheet: 15, price: 3.55, bulk-price: 1.70}
    SmallSquareDeck: {kind: card, size: 2.5in, pixels: 825x825, per-sheet: 24, price: 3.55, bulk-price: 1.98}
    HexDeck: {kind: card, shape: hex, size: 82.45mm, pixels: 1200x1050, per-sheet: 12, price: 3.00, bulk-price: 1.62}
    CircleDeck:
      {kind: card, shape: circle, size: 3.5in, pixels: 1125x1125, per-sheet: 12, price: 3.00, bulk-price: 1.62}
    DominoDeck: {kind: card, size: 1.75in x 3.5in, pixels: 600x1125, per-sheet: 24, price: 3.55, bulk-price: 1.98}
    BusinessDeck: {kind: card, size: 2in x 3.5in, pixels: 675x1125, per-sheet: 21, price: 3.60, bulk-price: 1.90}
    DividerDeck: {kind: card, size: 3in x 3.5in, pixels: 975x1125, per-sheet: 15, price: 3.55, bulk-price: 1.70}
    MintTinDeck: {kind: card, size: 2.047in x 3.425in, pixels: 750x1125, per-sheet: 18, price: 3.09, bulk-price: 1.78}

    MiniHexTile: {kind: [tile, token], shape: hex, size: 27.5mm, pixels: 450x450}
    SmallHexTile: {kind: [tile, token], shape: hex, size: 44mm, pixels: 675x600}
    MediumHexTile: {kind: [tile, token], shape: hex, size: 55.8mm, pixels: 825x750}
    LargeHexTile: {kind: [tile, token], shape: hex, size: 82.5mm, pixels: 1200x1050}
    MiniCircleTile: {kind: [tile, token], shape: circle, size: 1.25in, pixels: 450x450}
    TriangleTile: {kind: [tile, token], shape: triangle, size: 2in, pixels: 675x600}
    MiniSquareTile: {kind: [tile, token], size: 1.25in, pixels: 450x450}
    SmallSquareTile: {kind: [tile, token], size: 2in, pixels: 675x675}
    MediumSquareTile: {kind: [tile, token], size: 2.5in, pixels: 825x825}
    LargeSquareTile: {kind: [tile, token], size: 3.5in, pixels: 1125x1125}
    DominoTile: {kind: [tile, token], size: 2in x 4in, pixels: 675x1275}

    SmallCircleChit: {kind: [token, tile], shape: circle, size: 0.5in, pixels: 225x225}
    MediumCircleChit: {kind: [token, tile], shape: circle, size: 0.75in, pixels: 300x300}
    LargeCircleChit: {kind: [token, tile], shape: circle, size: 1in, pixels: 375x375}
    SmallSquareChit: {kind: [token, tile], size: 0.5in, pixels: 225x225}
    MediumSquareChit: {kind: [token, tile], size: 0.75in, pixels: 300x300}
    LargeSquareChit: {kind: [token, tile], size: 1in, pixels: 375x375}
    MediumTriangleChit: {kind: [token, tile], shape: triangle, size: 0.8in, pixels: 300x300, center: [150, 145]}
    DominoChit: {kind: [token, tile], size: 1in x 2in, pixels: 375x675}
    StripChit: {kind: [token, tile], size: 1in x 3in, pixels: 375x975}
    SmallRing: {kind: [token, tile], shape: ring, size: 0.75in, hole: 0.5in, pixels: 300x300, safe: 0.03in}
    MediumRing: {kind: [token, tile], shape: ring, size: 1in, hole: 0.75in, pixels: 375x375, safe: 0.03in}
    LargeRing: {kind: [token, tile], shape: ring, size: 1.25in, hole: 1in, pixels: 450x450, safe: 0.03in}
    CircleShard: {kind: [token, tile], shape: circle, size: 0.75in, pixels: 300x300}
    HexShard: {kind: [token, tile], shape: hex, size: 16.5mm, pixels: 300x300}
    SquareShard: {kind: [token, tile], size: 0.75in, pixels: 300x300}

    SliverBoard: {kind: [board, tile], size: 2in x 8in, pixels: 675x2475}
    StripBoard: {kind: [board, tile], size: 2in x 10in, pixels: 675x3075}
    DominoBoard: {kind: [board, tile], size: 4in x 8in, pixels: 1275x2475}
    SkinnyBoard: {kind: [board, tile], size: 4in x 10in, pixels: 1275x3075}
    HalfBoard: {kind: [board, tile], size: 5in x 10in, pixels: 1575x3075}
    SmallSquareBoard: {kind: [board, tile], size: 4in, pixels: 1275x1275}
    QuarterBoard: {kind: [board, tile], size: 5in, pixels: 1575x1575}
    SquareBoard: {kind: [board, tile], size: 8in, pixels: 2475x2475}
    LargeSquareBoard: {kind: [board, tile], size: 10in, pixels: 3075x3075}
    AccordionBoard: {kind: [board, tile], size: 8in x 16in, pixels: 2475x4875, price: 10.50, bulk-price: 7.05}
    BiFoldBoard:
      {kind: [board, tile], size: 9in x 18in, pixels: 2775x5475, back: false, folds: 50%, price: 8.50, bulk-price: 6.24}
    MediumSixFoldBoard:
      {kind: [board, tile], size: 16in, pixels: 4875x4875, back: false, price: 12.80, bulk-price: 9.45}
    QuadFoldBoard:
      {kind: [board, tile], size: 18in, pixels: 5475x5475, back: false, folds: {x: 50%, y: 50%},
       price: 11.89, bulk-price: 8.70}
    SixFoldBoard:
      {kind: [board, tile], size: 27in x 18in, pixels: 8175x5475, back: false, folds: {x: [9in, 18in], y: 50%},
       price: 20.30, bulk-price: 16.30}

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
    QuadFoldMat: {kind: [board, card], size: 11in x 17in, pixels: 3375x5175, folds: {x: 50%, y: 50%}}

    TokenSticker: {kind: token, shape: circle, size: 1in, pixels: 338x338, safe: 0.0625in, back: false}

    # Each has a round top, and a slot for its base. The base is cut from the image below it.
    SmallStandee:
      {kind: standee, size: 0.5in x 1.125in, pixels: 225x525, center: [112.5, 206], safe: 0.0625in,
       path: M0 75 C0 34 34 0 75 0 C116 0 150 34 150 75 V337.5 H82 V300 H63 V337.5 H0 Z}
    MediumStandee:
      {kind: standee, size: 0.75in x 1.675in, pixels: 300x750, center: [150, 281],
       path: M0 112 C0 50 50 0 112.5 0 C175 0 225 50 225 112 V502.5 H122 V446 H103 V502.5 H0 Z}
    LargeStandee:
      {kind: standee, size: 0.994in x 2.237in, pixels: 375x975, center: [186.5, 375.6],
       path: M0 149 C0 67 67 0 149 0 C231 0 298 67 298 149 V671 H159 V597 H139 V671 H0 Z}

    # Blanks that are cut to the lines that you send, for shapes that the vendor does not stock.
    CustomSmallPunchout: &punchout
      kind: [token, tile, board, standee]
      punchout: true
      size: 3in x 5in
      pixels: 975x1575
      note: Add one custom component for each blank. It takes a face, a back, and the file that ends in -cut.svg.
    CustomMediumPunchout: {<<: *punchout, size: 7.75in x 4.25in, pixels: 2400x1350}
    CustomLargePunchout: {<<: *punchout, size: 8in x 10.25in, pixels: 2475x3150}
    CustomSmallCardstock: {<<: *punchout, kind: card}
    CustomMediumCardstock: {<<: *punchout, kind: card, size: 7.75in x 4.25in, pixels: 2400x1350}
    CustomLargeCardstock: {<<: *punchout, kind: card, size: 8in x 10.25in, pixels: 2475x3150}

    # The size is that of a face in the image. The D6 is 16mm, of which the image covers 0.6in.
    CustomColorD6: &die
      kind: die
      size: 0.6in
      pixels: 180x180
      safe: 0.05in
      note: >-
        White on a die needs a special process; without it, the die's own colour shows there. Choose white dice, or
        follow the vendor's page on printing with white ink.
    CustomColorD4: {<<: *die, sides: 4, shape: triangle, size: 0.733in, pixels: 300x300, center: [150.3, 151.2]}
    CustomColorD8: {<<: *die, sides: 8, shape: triangle, size: 0.517in, pixels: 300x300, center: [150, 135.7]}
    DiceSticker: {kind: die, size: 0.5in, pixels: 188x188, safe: 0.058in}

    # The size of a tuck box is that of its cards.
    PokerTuckBox36: &tuck
      {kind: box, score: 0.4in, size: poker, most: 36, pixels: 2100x1800, panels: [37.5, 351.1, 758.3, 1058.3, 165],
       price: 5.85, bulk-price: 3.65}
    PokerTuckBox54:
      {<<: *tuck, size: poker, most: 54, pixels: 2325x1950, panels: [36.5, 429.5, 758.3, 1058.3, 243]}
    PokerTuckBox72:
      {<<: *tuck, size: poker, most: 72, pixels: 2550x1950, panels: [37.5, 512.5, 758.3, 1058.3, 324], glued: true}
    PokerTuckBox90:
      {<<: *tuck, size: poker, most: 90, pixels: 2775x2100, panels: [36.7, 595.8, 758.3, 1058.3, 405], glued: true}
    PokerTuckBox108:
      {<<: *tuck, size: poker, most: 108, pixels: 3075x2250, panels: [75, 670.8, 758.3, 1058.3, 480], glued: true}
    BridgeTuckBox54:
      {<<: *tuck, size: bridge, most: 54, pixels: 2175x1800, panels: [54.7, 447.9, 683.3, 1058.3, 243], glued: true}
    BridgeTuckBox108:
      {<<: *tuck, size: bridge, most: 108, pixels: 2925x2250, panels: [65.2, 670.8, 683.3, 1058.3, 486], glued: true}
    TarotTuckBox40:
      {<<: *tuck, size: tarot, most: 40, pixels: 2325x2025, panels: [74.2, 372.9, 833.3, 1433.3, 180], glued: true}
    TarotTuckBox90:
      {<<: *tuck, size: tarot, most: 90, pixels: 3000x2475, panels: [74.2, 595.8, 833.3, 1433.3, 405], glued: true}
    SquareTuckBox48:
      {<<: *tuck, size: square, most: 48, pixels: 2850x1800, panels: [57.7, 409, 1058.3, 1133.3, 216], glued: true}
    SquareTuckBox96:
      {<<: *tuck, size: square, most: 96, pixels: 3525x2250, panels: [71.2, 633.8, 1058.3, 1133.3, 432], glued: true}
    JumboTuckBox90:
      {<<: *tuck, size: jumbo, most: 90, pixels: 3450x2700, panels: [74.2, 598.2, 1058.3, 1658.3, 405], glued: true}

    # Two-piece boxes, by their inside size.
    SmallStoutBox:
      <<: &two-piece
        kind: box
        safe: 0.25in
        note: A two-piece box has one image for its top and one for its bottom. Look at it in the vendor's 3D viewer.
      size: 144mm x 91mm
      depth: 51mm
      pixels: 3600x3000
      panels: [894, 906, 1812, 1188, 645]
      price: 13.00
      bulk-price: 9.50
    DeckBox:
      {<<: *two-piece, size: 95mm x 204mm, depth: 75mm, pixels: 3675x4950, panels: [1220, 1215, 1234, 2520, 930]}
    MediumStoutBox:
      {<<: *two-piece, size: 142mm x 219mm, depth: 51mm, pixels: 3675x4575, panels: [941, 940, 1793, 2696, 641],
       price: 15.50, bulk-price: 11.40}
    LargeStoutBox:
      {<<: *two-piece, size: 273mm, depth: 76mm, pixels: 5925x5925, panels: [1294, 1295, 3335, 3335, 941],
       price: 28.00, bulk-price: 25.00}

    Document: {kind: page, size: letter, pixels: 2550x3300, bleed: 0mm, safe: 0.25in, back: false,
               note: It is not printed to its edges.}

    LargeBooklet: {kind: rulebook, size: 5in x 8in, pixels: 1575x2475, most: 40, template-pages: 20}
    SmallBooklet: {kind: rulebook, size: 2.5in x 3.5in, pixels: 825x1125, most: 40, template-pages: 20}
    TarotBooklet: {kind: rulebook, size: 2.75in x 4.75in, pixels: 900x1500, most: 40, template-pages: 20}
    MediumBooklet: {kind: rulebook, size: 3.5in x 5in, pixels: 1125x1575, most: 40, template-pages: 20}
    TallBooklet: {kind: rulebook, size: 4.5in x 8in, pixels: 1425x2475, most: 40, template-pages: 20}
    JumboBooklet: {kind: rulebook, size: 8in x 10in, pixels: 2475x3075, most: 40, template-pages: 20}
