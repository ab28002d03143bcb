kind: rulebook
source: rulebook.md
columns: 2
margin: 19mm
margin-top: 25mm
margin-bottom: 21mm
cover: perilous-planet/book-cover
background: perilous-planet/book-page
header: "{star} ${section} {star}"
header-left: "{star} ${game.title} {star}"
footer: ${page}
heading-band: perilous-planet/book-band
heading-ornament: perilous-planet/flourish.svg
subheading-band: perilous-planet/book-rule
step-badge: crimson
styles:
  body: book-body
  title: book-title
  heading: book-heading
  subheading: book-subheading
  caption: book-caption
  callout: book-callout
  step: book-step
  table-heading: book-table-heading
  header: book-margin
  footer: book-margin
