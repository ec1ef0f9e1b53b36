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
  (here().page(), ..ends.map(n => n + calc.rem(n, 2))).map(str).join(" / ")
}
#let picture(svg, width, description) = align(center, image(
  bytes(svg), format: "svg", width: width, alt: description,
))

#let framed(t) = block(breakable: t.cells.len() > 16 * t.columns.len(), {
  set text(size: 0.92em)
  if t.caption != none { block(sticky: true, below: 0.6em, strong(t.caption)) }
  table(
    columns: t.columns,
    align: t.sides.map(side => side + horizon),
    stroke: 0.45pt,
    inset: (x: 4.5pt, y: 0.36em),
    table.header(..t.header.map(strong)),
    table.hline(stroke: 1pt),
    ..t.cells,
  )
  if t.note != none { block(above: 0.6em, text(size: 0.9em, emph(t.note))) }
})

// A blank is wide enough to write in, and for the name above it.
#let wanted(t, room) = {
  // A table of long lines takes a row to itself, since measuring it would double the work.
  if t.wraps { return full }
  if 1fr not in t.columns { return measure(framed(t + (note: none))).width }
  let names = t.header.map(name => measure(text(size: 0.92em, strong(name))).width + 10pt)
  let blanks = range(t.columns.len()).filter(j => t.columns.at(j) == 1fr)
  let others = range(t.columns.len()).filter(j => j not in blanks).map(j => calc.max(
    names.at(j),
    ..t.cells.chunks(t.columns.len()).map(row => measure(text(size: 0.92em, row.at(j))).width + 10pt),
  ))
  others.sum(default: 0pt) + blanks.len() * calc.max(room, ..blanks.map(j => names.at(j)))
}

#let fit(tables, room) = tables.map(t => wanted(t, room)).sum() + gap * (tables.len() - 1) <= full

// A table that is too wide is shrunk, unless it has long lines to wrap.
#let placed(t, room) = {
  if t.wraps { return block(align(left, framed(t))) }
  let width = wanted(t, room)
  let body = block(width: width, align(left, framed(t)))
  if width > full { scale(full / width * 100%, reflow: true, body) } else { body }
}

// Each row takes as many tables as fit, with the roomiest blanks that it can.
#let beside(..tables) = context {
  let rows = ()
  for t in tables.pos() {
    if rows.len() > 0 and fit(rows.last() + (t,), 19mm) {
      rows.last().push(t)
    } else {
      rows.push((t,))
    }
  }
  for row in rows {
    let widest = if tables.pos().len() == 1 { 62mm } else { 30mm }
    let room = (widest, 30mm).find(room => fit(row, room))
    let cells = row.map(t => placed(t, if room == none { 19mm } else { room }))
    align(center, grid(columns: row.len(), column-gutter: gap, align: top, ..cells))
  }
}

#let handout(title, identity, footer, size, body) = page(
  paper: "a4",
  margin: (x: 18mm, top: 16mm, bottom: 18mm),
  footer: context text(size: 9pt, footer + h(1fr) + page-number()),
  {
    set text(size: size)
    if identity.len() > 0 { block(below: 1em, identity.join(h(1fr))) }
    heading(level: 1, title)
    block(above: 0.7em, line(length: 100%, stroke: 0.8pt))
    body
  },
)
