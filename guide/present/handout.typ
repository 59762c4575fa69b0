// The handout and the project sheet. Every word of the answer comes in through `sheet`, as plain strings.
#let sheet = json(bytes(sys.inputs.sheet))
#let quiet = luma(70)
#let margin = (x: 0.8in, top: 0.65in, bottom: 0.75in)
#let room = (width: 8.5in - 2 * margin.x, height: 11in - margin.top - margin.bottom)

#set document(title: sheet.title + " · " + sheet.place, author: "Stormwater Guide")
#set text(font: ("Libertinus Serif", "DejaVu Sans Mono"), lang: "en", region: "US", hyphenate: false, ligatures: false)
#set par(leading: 0.5em, spacing: 0.8em)
#set list(marker: text(fill: quiet, "•"), spacing: 0.62em, body-indent: 0.55em)
#set page(paper: "us-letter", margin: margin, footer: context {
  let pages = counter(page).final().first()
  set text(8.5pt, fill: quiet)
  if pages > 1 [#sheet.title · #sheet.place · #sheet.answered #h(1fr) Page #counter(page).display() of #pages]
})
#show heading.where(level: 1): it => block(above: 0.7em, below: 0.75em, text(1.25em, it.body))
#show heading.where(level: 2): it => block(
  above: 1.15em, below: 0.6em, sticky: true, width: 100%, inset: (bottom: 0.28em),
  stroke: (bottom: 0.4pt + luma(140)), text(0.92em, it.body),
)

#let sources(line) = if line.sources != "" [ #text(0.88em, fill: quiet)[\[#line.sources\]]]

#let entry(line) = {
  if line.lead != "" [#strong(line.lead + ":") ]
  line.text
  if line.detail != "" [ \ #text(0.95em, line.detail)]
  sources(line)
}

#let bullets(lines, ..options) = list(..options, ..lines.map(entry))

#let tick-box = box(pdf.artifact(move(dy: -0.05em, square(size: 0.72em, stroke: 0.6pt))))

#let dot(number, filled: true) = circle(
  radius: 6pt, inset: 0pt, stroke: 0.8pt, fill: if filled { black } else { white },
  align(center + horizon, text(8pt, weight: "bold", fill: if filled { white } else { black }, str(number))),
)

// The rows below it say all that the scale shows, so a screen reader skips it.
#let time-scale(timeline) = pdf.artifact(block(width: 100%, height: 30pt, inset: (x: 14pt), sticky: true, {
  place(dy: 18pt, line(length: 100%, stroke: 0.8pt))
  for mark in timeline.scale {
    if mark.number == none {
      place(dx: mark.at * 100%, dy: 11pt, line(angle: 90deg, length: 14pt, stroke: 1.4pt))
      place(dx: mark.at * 100% - 11pt, dy: 2pt, text(9pt, "Today"))
    } else {
      let row = timeline.rows.find(row => row.number == mark.number)
      place(dx: mark.at * 100% - 6pt, dy: 12pt, dot(mark.number, filled: not row.planned))
    }
  }
}))

#let time-row(row) = block(breakable: false, spacing: 0pt, grid(
  columns: (9.6em, 1fr),
  block(width: 100%, inset: (right: 12pt, y: 0.45em), align(right, {
    if row.number == none { emph(row.lead) } else { strong(row.lead) }
  })),
  grid.vline(stroke: 0.8pt),
  block(inset: (left: 13pt, y: 0.45em), {
    place(dx: -19pt, dy: -2.5pt, pdf.artifact({
      if row.number == none { move(dx: 3.5pt, dy: 3.5pt, circle(radius: 2.5pt, fill: white, stroke: 0.8pt)) }
      else { dot(row.number, filled: not row.planned) }
    }))
    par({
      strong(row.text)
      if row.detail != "" [ \ #text(0.95em, row.detail)]
      sources(row)
    })
  }),
))

#let section(one) = {
  // A long timeline gets a page of its own, to pin up.
  if one.key == "timeline" and sheet.timeline.rows.len() > 5 { pagebreak(weak: true) }
  if one.title != "" { heading(level: 2, one.title) }
  if one.key == "reasons" {
    for line in one.lines { par(entry(line)) }
  } else if one.key == "figures" {
    block(above: 0.9em, below: 0.9em, inset: (left: 0.8em, y: 0.25em), stroke: (left: 2pt), {
      for line in one.lines {
        par({
          text(1.1em)[#line.lead: #strong(line.text)]
          if line.detail != "" [ \ #text(0.95em, fill: quiet, line.detail)]
        })
      }
    })
  } else if one.key == "checklist" {
    bullets(one.lines, marker: tick-box)
  } else if one.key == "given" {
    par(one.lines.map(line => [#line.lead: #strong(line.text)]).join[ #h(0.3em)·#h(0.3em) ])
  } else if one.key == "assumed" {
    par(one.lines.map(line => line.text).join(" "))
  } else if one.key == "law" {
    set text(0.93em)
    for line in one.lines { par(entry(line)) }
  } else if one.key == "timeline" {
    for line in one.lines { block(sticky: true, par(entry(line))) }
    if sheet.timeline.scale != () { time-scale(sheet.timeline) }
    for row in sheet.timeline.rows { time-row(row) }
  } else {
    bullets(one.lines)
  }
}

#let body = {
  par(text(0.92em, fill: quiet)[Stormwater Guide · #sheet.place #h(1fr) Answered #sheet.answered])
  heading(level: 1, sheet.title)
  if sheet.urgent != () {
    block(width: 100%, inset: 0.7em, stroke: 2pt, bullets(sheet.urgent, marker: strong("!")))
  }
  block(width: 100%, inset: (x: 0.8em, y: 0.8em), below: 0.95em, radius: 3pt, stroke: 0.8pt, fill: luma(243), {
    par(hanging-indent: 1.45em, {
      text(1.35em)[#text(font: "DejaVu Sans Mono", sheet.sign) #h(0.2em)#strong(sheet.headline)]
    })
  })
  for one in sheet.sections { section(one) }
  block(above: 1.2em, width: 100%, inset: (top: 0.55em), stroke: (top: 0.8pt), breakable: false, {
    par(text(0.88em, emph(sheet.notice)))
  })
}

// The largest type in which it all fits one page. What needs more pages anyway keeps a middle size.
#context {
  let fits(size) = measure(text(size, body), width: room.width).height <= room.height
  let size = if sheet.timeline == none { (11.5pt, 11pt, 10.5pt, 10pt, 9.5pt).find(fits) }
  set text(if size == none { 10.5pt } else { size })
  body
}
