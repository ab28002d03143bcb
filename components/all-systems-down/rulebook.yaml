kind: rulebook
source: rulebook.md
columns: 2
margin: 18mm
margin-top: 25mm
margin-bottom: 21mm
cover: all-systems-down/poster
background: all-systems-down/book-page
header: ${section}
header-left: ${game.title}
footer: Engineer’s manual
heading-band: all-systems-down/book-band
step-badge: [{shape: hex, fill: power}]
styles:
  body: book-body
  title: book-title
  heading: book-heading
  subheading: book-subheading
  caption: book-caption
  callout: book-callout
  step: book-step
  table-heading: book-table-heading
  header: book-header
  footer: book-footer
