drivethrucards:
  title: DriveThruCards
  source: >-
    File rules and USPoker: the vendor's help pages "Common Card Prep Issues & Solutions" and its card specifications
    (article 12780748203543). EuroPoker has one source, pull request 367 of chilli-axe/mpc-autofill. Mini has one
    source, the size table of mcdemarco/cardpen.
  files: pdfx
  back-first: true
  ink-limit: 240
  steps:
    - On the publisher site, set up a printed card title for each deck, at the size listed above.
    - Upload that deck's PDF. It has every copy of every card, back first, so enter the number of cards as listed.
    - Order a printed proof before you sell. proof.pdf shows where the cuts fall, but not the printed colours.
  products:
    USPoker: {kind: card, size: poker}
    EuroPoker: {kind: card, size: 63mm x 88mm}
    Mini: {kind: card, size: 1.625in x 2.5in}
