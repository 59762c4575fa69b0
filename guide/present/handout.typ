// The handout and the project sheet. Every word of the answer comes in through `sheet`, as plain strings.
#let sheets = json(bytes(sys.inputs.sheet)).sheets
#set document(title: sheets.first().title + " · " + sheets.first().place, author: "Stormwater Guide")
#set text(lang: sheets.first().lang, region: "US")

#for sheet in sheets [
  #let quiet = luma(70)
  #let margin = if sheet.timeline == none { (x: 0.8in, top: 0.65in, bottom: 0.75in) } else { (x: 0.6in, top: 0.5in, bottom: 0.65in) }
  #let room = (width: 8.5in - 2 * margin.x, height: 11in - margin.top - margin.bottom)

  #set text(font: ("Libertinus Serif", "DejaVu Sans Mono"), lang: sheet.lang, region: "US", hyphenate: false, ligatures: false)
  #set par(leading: 0.5em, spacing: 0.8em)
  #set list(marker: text(fill: quiet, "•"), spacing: 0.62em, body-indent: 0.55em)
  #set page(paper: "us-letter", margin: margin, footer: context {
    let pages = counter(page).final().first()
    set text(8.5pt, fill: quiet)
    let folio = sheet.words.page.replace("{number}", str(counter(page).get().first())).replace("{count}", str(pages))
    if pages > 1 [#sheet.title · #sheet.place · #sheet.answered #h(1fr) #folio]
  })
  #show heading.where(level: 1): it => block(above: 0.7em, below: 0.75em, text(1.25em, it.body))
  #show heading.where(level: 2): it => block(
    above: 1.05em, below: 0.5em, sticky: true, width: 100%, inset: (bottom: 0.28em),
    stroke: (bottom: 0.4pt + luma(140)), text(0.92em, it.body),
  )

  // A word too long for any line may break anywhere.
  #show regex("[^\\s\\u{200B}]{30,}"): word => word.text.clusters().join(sym.zws)

  #let sources(line) = if line.sources != "" [ #text(0.88em, fill: quiet)[\[#line.sources\]]]

  #let figures-table(rows) = block(breakable: false, above: 0.5em, below: 0.8em, text(0.95em, table(
    columns: rows.first().len(), inset: (x: 0.6em, y: 0.38em), stroke: (x, y) => (bottom: 0.4pt + luma(170)),
    fill: (x, y) => if y == 0 { luma(240) },
    table.header(..rows.first().map(strong)), ..rows.slice(1).flatten(),
  )))

  #let entry(line) = if line.table != none {
    block(sticky: true, line.text + ":")
    figures-table(line.table)
  } else {
    if line.lead != "" [#strong(line.lead + ":") ]
    line.text
    if line.detail != "" [ \ #text(0.95em, line.detail)]
    sources(line)
  }

  #let bullets(lines, ..options) = list(..options, ..lines.map(entry))

  #let tick-box = box(pdf.artifact(move(dy: -0.05em, square(size: 0.72em, stroke: 0.6pt))))

  #let dot(number, filled: true) = circle(
    radius: 0.54em, inset: 0pt, stroke: 0.8pt, fill: if filled { black } else { white },
    align(center + horizon, text(0.78em, weight: "bold", fill: if filled { white } else { black }, str(number))),
  )

  // The rows below it say all that the scale shows, so a screen reader skips it.
  #let time-scale(timeline) = pdf.artifact(block(width: 100%, height: 20pt, spacing: 0.45em, inset: (x: 14pt), sticky: true, {
    place(dy: 14pt, line(length: 100%, stroke: 0.8pt))
    for mark in timeline.scale {
      if mark.number == none {
        place(dx: mark.at * 100%, dy: 9pt, line(angle: 90deg, length: 10pt, stroke: 1.4pt))
        place(dx: mark.at * 100% - 10pt, dy: 0pt, text(8pt, sheet.words.today))
      } else {
        let row = timeline.rows.find(row => row.number == mark.number)
        place(dx: mark.at * 100% - 0.54em, dy: 14pt - 0.54em, dot(mark.number, filled: not row.planned))
      }
    }
  }))

  // The summary's lines stand in columns: what it is, what holds, and where the law says so.
  #let ledger(lines, lead: line => strong(line.lead)) = block(spacing: 0.2em, table(
    columns: (10.6em, 1fr, 11.6em), stroke: (x, y) => if y > 0 { (top: 0.3pt + luma(205)) },
    inset: (x, y) => (y: 0.3em, right: if x < 2 { 0.7em } else { 0pt }, left: 0pt),
    ..lines.map(line => if line.lead == "" { (table.cell(colspan: 3, text(0.93em, line.text)),) } else {
      let detail = if line.detail != "" [ \ #strong(line.detail)]
      (lead(line), line.text + detail, text(0.8em, fill: quiet, line.sources))
    }).flatten(),
  ))

  #let time-lead(row) = if row.number == none { h(1.5em) + emph(row.lead) } else {
    box(width: 1.5em, pdf.artifact(place(bottom, dy: 0.22em, dot(row.number, filled: not row.planned))))
    strong(row.lead)
  }

  #let section(one, brief: false) = {
    if brief and one.key in ("unchecked", "assumed", "next") {
      let said = one.lines.map(line => (line.lead + if line.lead != "" { ": " }, line.text, " ", line.detail).join().trim())
      return par(text(0.93em)[#strong(one.title + ".") #said.join(" ")])
    }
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
      if sheet.timeline.rows != () { ledger(sheet.timeline.rows, lead: time-lead) }
    } else if brief {
      ledger(one.lines)
    } else {
      bullets(one.lines)
    }
    if brief and one.key == "standards" { v(0.7em) }
  }

  #let first-page = {
    par(text(0.92em, fill: quiet)[Stormwater Guide · #sheet.place #h(1fr) #sheet.answered])
    heading(level: 1, sheet.title)
    if sheet.urgent != () {
      block(width: 100%, inset: 0.7em, stroke: 2pt, bullets(sheet.urgent, marker: strong("!")))
    }
    block(width: 100%, inset: (x: 0.8em, y: 0.8em), below: 0.95em, radius: 3pt, stroke: 0.8pt, fill: luma(243), {
      par(hanging-indent: 1.45em, {
        text(1.35em)[#text(font: "DejaVu Sans Mono", sheet.sign) #h(0.2em)#strong(sheet.headline)]
      })
    })
    for one in sheet.first { section(one, brief: sheet.timeline != none) }
    block(above: 1.2em, width: 100%, inset: (top: 0.55em), stroke: (top: 0.8pt), breakable: false, {
      par(text(0.88em, emph(sheet.notice)))
    })
  }

  // The largest type in which the first page fits. What needs more pages anyway keeps a middle size.
  #context {
    let fits(size) = measure(text(size, first-page), width: room.width).height <= room.height
    let smaller = if sheet.timeline == none { () } else { (9pt, 8.5pt, 8pt) }
    let size = (11.5pt, 11pt, 10.5pt, 10pt, 9.5pt, ..smaller).find(fits)
    let middle = if sheet.timeline == none { 10.5pt } else { 9.5pt }
    text(if size == none { middle } else { size }, first-page)
  }

  #if sheet.rest != () {
    pagebreak()
    set text(9.5pt)
    heading(level: 1, sheet.words.rest)
    for one in sheet.rest { section(one) }
  }
]
