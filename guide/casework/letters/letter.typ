// A letter. Every word of it comes in through `letter`, as plain strings.
#let letter = json(bytes(sys.inputs.sheet))
#let quiet = luma(70)
#let mark(words) = align(center, text(9.5pt, weight: "bold", words))

#set document(title: letter.title)
#set text(11pt, font: ("Libertinus Serif", "DejaVu Sans Mono"), lang: "en", region: "US", hyphenate: false, ligatures: false)
#set par(leading: 0.6em, spacing: 1.3em)
#set page(paper: "us-letter", margin: (x: 1in, top: 1in, bottom: 0.8in), header: mark(letter.draft_mark))
#set page(footer: text(9pt, fill: quiet, letter.footnote))
#show heading: it => block(above: 1.4em, below: 0.6em, sticky: true, text(11pt, it.body))
// A word that is longer than the line may break anywhere.
#show regex("\S{60,}"): it => it.text.clusters().map(box).join()

// A blank has its words, and then a line to write on.
#let rule(width) = box(width: width, height: 1.05em, stroke: (bottom: 0.5pt))
#let blank(run, ends-line) = {
  highlight(fill: rgb("#fff3b0"), text(0.9em, "[" + run.text + "]"))
  [ ]
  rule(if run.room > 0 { 1fr } else if ends-line { 2.2in } else { 0.9in })
  for _ in range(run.room) { linebreak(); rule(100%) }
}

#let line-of(runs) = for (at, run) in runs.enumerate() {
  if run.blank { blank(run, at == runs.len() - 1) } else { run.text }
}
#let lines-of(lines) = lines.map(line-of).join(linebreak())

#let tick-box(ticked) = box(baseline: 0.05em, square(size: 0.75em, stroke: 0.6pt, inset: 0pt, if ticked {
  align(center + horizon, text(0.75em, weight: "bold", "X"))
}))
#let item(marker, body) = block(above: 0.75em, below: 1.1em, list(marker: marker, body))

#for (at, one) in letter.blocks.enumerate() {
  if one.style == "heading" {
    heading(line-of(one.lines.first()))
    if one.lines.len() > 1 { par(lines-of(one.lines.slice(1))) }
  } else if one.style == "text" {
    let closing = at == letter.blocks.len() - 2
    block(above: if one.signed { 2em } else { auto }, sticky: closing, breakable: not one.signed, par(lines-of(one.lines)))
  } else {
    item(if one.style == "bullet" { "•" } else { tick-box(one.style == "ticked") }, lines-of(one.lines))
  }
}

#if letter.reminders.len() > 0 {
  set page(header: mark(letter.reminders_mark), footer: none)
  heading(letter.reminders_title)
  list(spacing: 0.9em, ..letter.reminders)
}
