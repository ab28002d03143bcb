// Keeps figures with their steps, as far as the wishes of steps.py can be met.
//
// Within a column, each part is told to `hold`: not to break, and to stick to the next. A figure across all columns is
// a float, which nothing sticks to. So the parts of such a "spread" are marked, typeset.py looks whether they share a
// page, and if not it asks for a page break before them.
#import "words.typ": book, unit

#let breaks = sys.inputs.at("breaks", default: "").split()

// The pages of each spread's marks.
#let spreads() = {
  let pages = (:)
  for mark in query(<spread>) { pages.insert(mark.value, pages.at(mark.value, default: ()) + (mark.location().page(),)) }
  pages
}

#let is-wide(part) = part.block.at("wide", default: false)

#let least-zoom = 0.65 // of a figure that is made smaller, to fit with all its steps

#let zoomed(figures, by) = figures + (rows: figures.rows.map(row => row + (cells: row.cells.map(cell => {
  let (page, width, height, rim) = cell.drawing
  cell + (drawing: (page: page, width: width * by, height: height * by, rim: rim * by))
}))))

// The range, with all that `links` ties to it. A part's link is to the next one.
#let extended(links, start, stop) = {
  while start > 0 and links.at(start - 1) { start -= 1 }
  while links.at(stop - 1) { stop += 1 }
  (start, stop)
}

// `title` is the book's, if the passage comes straight after it, and so should not leave it alone on its page.
#let passage-of(it, blocks, title) = context {
  let parts = it.blocks.map(block => if block.kind == "items" {
    range(block.items.len()).map(step => (block: block, step: step))
  } else { (block: block, step: none) }).flatten()
  let shown(part, ..how) = blocks((part.block,), step: part.step, ..how)
  let height(width, body) = measure(block(width: width * 1mm, body)).height
  let across = book.page.width - 2 * book.page.margin
  let depth = book.page.depth * 1mm - if title == none { 0.01mm } else { height(across, title) + 1.9 * unit }
  // Columns never fill evenly, so a spread needs a few lines to spare.
  let needed(parts) = {
    let text = height(it.width, parts.filter(part => not is-wide(part)).map(shown).join())
    let wide = parts.filter(is-wide).map(part => height(across, blocks((part.block + (wide: false),))) + 1.5 * unit)
    if wide == () { text } else { wide.sum() + calc.min(text, text / book.page.columns + 3 * unit) }
  }

  let excess = needed(parts) - depth
  let figures = range(parts.len()).filter(at => parts.at(at).block.kind == "figures")
  if figures.len() == 1 and excess > 0mm {
    let own = parts.at(figures.first()).block
    let drawn = own.rows.map(row => calc.max(..row.cells.map(cell => cell.drawing.height))).sum() * 1mm
    let by = 1 - (excess + 0.5mm) / drawn
    if by >= least-zoom { parts.at(figures.first()).block = zoomed(own, by) }
  }

  let (whole, column, page) = (parts.map(_ => false),) * 3
  let wishes = if excess <= 0mm and not parts.any(is-wide) { ((0, parts.len(), 1),) } else { it.wishes }
  for (start, stop, share) in wishes {
    let is-spread = parts.slice(start, stop).any(is-wide)
    let (start, stop) = extended(if is-spread { page } else { column }, start, stop)
    if needed(parts.slice(start, stop)) > share * depth { continue }
    for at in range(start, stop) {
      if is-spread { page.at(at) = at + 1 < stop } else { (whole.at(at), column.at(at)) = (true, at + 1 < stop) }
    }
  }

  let mark = none
  for (at, part) in parts.enumerate() {
    if at == 0 or not page.at(at - 1) {
      let name = str(it.number) + "." + str(at)
      mark = if page.at(at) [#metadata(name)<spread>]
      if name in breaks { pagebreak(weak: true) }
    }
    let is-short-step = mark != none and part.step != none and needed((part,)) < depth / 6
    let sticky = column.at(at) or part.block.at("sticky", default: false)
    if not is-wide(part) { mark }
    shown(part, hold: if whole.at(at) or is-short-step { (breakable: false, sticky: sticky) } else { (:) }, mark: mark)
  }
}
