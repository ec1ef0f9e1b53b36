// The look of sheets and keys: A4, in black only, with no fill that a photocopier would blot.
#set text(font: ("Libertinus Serif", "New Computer Modern Math", "DejaVu Sans Mono"))
#set text(hyphenate: false)
#set par(spacing: 0.9em, leading: 0.55em)
#set list(indent: 4mm)
#set super(typographic: false, size: 0.72em)
#set sub(typographic: false, size: 0.72em)
#show heading.where(level: 1): set text(size: 17pt)
#show heading.where(level: 2): set text(size: 12pt)
// The text font's × and + are small, and look alike once photocopied.
#show regex("[×+‖]| > "): set text(font: "New Computer Modern Math")

#let full = 174mm
#let gap = 5mm
#let prompt(body) = block(sticky: true, above: 1.3em, par(body))
#let choices(..items) = block(breakable: false, list(marker: [], ..items))
#let formula(body) = align(center, text(size: 1.05em, body))
#let blank(n) = box(width: 100%, height: 6.4mm, align(left + top, text(size: 8pt)[(#n)]))
#let inline-blank(n) = box(
  width: 14mm, height: 6.5mm, baseline: 2mm, stroke: 0.5pt, inset: 1.5pt,
  place(left + top, text(size: 8pt)[(#n)]),
) + h(1.5mm)
#let ruled(count, label) = block(breakable: count > 15, for i in range(count) {
  let dots = box(width: 1fr, stroke: (bottom: (thickness: 0.5pt, dash: "dotted")))
  block(height: 7mm, spacing: 0pt, width: 100%, align(bottom, (if i == 0 { label + " " }) + dots))
})
// A booklet that ends on the front of a piece of paper gets a back, or the next would start there.
#let back(note) = [#metadata(none)<end>] + context if calc.odd(locate(<end>).page()) {
  pagebreak()
  align(center, emph(note))
}
#let page-number() = {
  let ends = query(<end>).map(end => end.location().page())
  (..counter(page).get(), ..ends.map(n => n + calc.rem(n, 2))).map(str).join(" / ")
}
#let picture(svg, width, description) = align(center, image(
  bytes(svg), format: "svg", width: width, alt: description,
))

#let small = 0.92em
#let inset = (x: 4.5pt, y: 0.36em)
#let one-line = 0.66em + 2 * inset.y

// Typst lays each cell out three times to size a table. Giving it the sizes takes half the time,
// so each column is measured here, as one text. A column of blanks needs only its name.
#let measured(t) = {
  let rows = (t.header.map(strong), ..t.cells.chunks(t.columns.len()))
  let widths = t.columns.enumerate().map(((j, column)) => {
    let cells = if column == auto { rows } else { rows.slice(0, 1) }.map(row => row.at(j))
    measure(text(size: small, cells.dedup().join(linebreak()))).width + 2 * inset.x + 0.01pt
  })
  let caption = if t.caption != none { text(size: small, strong(t.caption)) }
  t + (widths: widths, least: measure(caption).width)
}

// Blanks share one width: the `room` to write in, or that of the longest name above them.
#let widths(t, room) = {
  let pairs = t.columns.zip(t.widths)
  let blank = calc.max(room, ..pairs.filter(((column, _)) => column != auto).map(array.last))
  pairs.map(((column, width)) => if column == auto { width } else { blank })
}
#let wanted(t, room) = calc.max(t.least, widths(t, room).sum())
#let fit(tables, room) = tables.map(t => wanted(t, room)).sum() + gap * (tables.len() - 1) <= full

#let framed(t, columns, rows) = block(breakable: t.cells.len() > 16 * t.columns.len(), {
  set align(left)
  set text(size: small)
  if t.caption != none { block(sticky: true, below: 0.6em, strong(t.caption)) }
  table(
    columns: columns,
    rows: rows,
    align: t.sides.map(side => side + horizon),
    stroke: 0.45pt,
    inset: inset,
    table.header(..t.header.map(strong)),
    table.hline(stroke: 1pt),
    ..t.cells,
  )
  if t.note != none { block(above: 0.6em, text(size: 0.9em, emph(t.note))) }
})

// A table that is too wide is shrunk, unless it has long lines to wrap.
#let placed(t, room) = {
  let width = wanted(t, room)
  if width > full and t.wraps { return framed(t, t.columns, auto) }
  let rows = if 1fr in t.columns { auto } else { one-line }
  let body = block(width: width, framed(t, widths(t, room), rows))
  if width > full { scale(full / width * 100%, reflow: true, body) } else { body }
}

// Each row takes as many tables as fit, with the roomiest blanks that it can.
#let beside(..tables) = context {
  let rows = ()
  for t in tables.pos().map(measured) {
    if rows.len() > 0 and fit(rows.last() + (t,), 19mm) {
      rows.last().push(t)
    } else {
      rows.push((t,))
    }
  }
  for row in rows {
    let widest = if tables.pos().len() == 1 { 62mm } else { 30mm }
    let room = (widest, 30mm).filter(room => fit(row, room)).at(0, default: 19mm)
    let columns = row.map(t => calc.min(full, wanted(t, room)))
    let cells = row.map(t => placed(t, room))
    align(center, grid(columns: columns, column-gutter: gap, align: top, ..cells))
  }
}

#let handout(title, identity, footer, size, body) = page(
  paper: "a4",
  margin: (x: 18mm, top: 16mm, bottom: 18mm),
  footer: context text(size: 9pt, footer + h(1fr) + page-number()),
  {
    counter(page).update(1)
    set text(size: size)
    if identity.len() > 0 { block(below: 1em, identity.join(h(1fr))) }
    heading(level: 1, title)
    block(above: 0.7em, line(length: 100%, stroke: 0.8pt))
    body
  },
)
