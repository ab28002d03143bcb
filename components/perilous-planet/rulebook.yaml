kind: rulebook
source: rulebook.md
columns: 2
margin: 13mm
cover: perilous-planet/book-cover
styles:
  body: book-body
  title: book-title
  heading: book-heading
  subheading: book-subheading
  caption: book-caption
  callout: book-callout
