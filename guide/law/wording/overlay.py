"""Lays an attached text over a place's outline and rules."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection
from itertools import groupby

from grammar.outline import subsection
from guide.law.wording.amendments import Edit, doubts, edits_in
from guide.law.wording.bearings import bearings
from guide.law.wording.fingerprints import fingerprint, read_fingerprints
from guide.law.wording.locating import Located, Piece
from guide.law.wording.normal_form import digest, opening_words
from guide.law.wording.official import DoubtedNote, DoubtedRule, Official
from guide.law.wording.outlining import Paragraph, unfolded
from guide.law.wording.section_numbers import as_printed, as_set_by_hand
from guide.law.wording.sentences import Sentence, sentences_of
from guide.law.wording.statements import statements
from guide.law.wording.store import Attachment
from guide.models import Citation
from knowledge.packs import Pack
from knowledge.rules import Rule
from knowledge.schema import section_id

_NO_SUMMARY = "This is in the attached text only. No rule in this guide was written from it."


def lay_over(pack: Pack, attachment: Attachment) -> Official:
    found = _with_text(pack, attachment) if attachment.text else Official(pack.outline)
    found.outline = as_set_by_hand(found.outline, pack.outline, attachment.numbers)
    return found


def _with_text(pack: Pack, attachment: Attachment) -> Official:
    known = read_fingerprints(pack.folder).provision
    prints = {name: known[name] for name in pack.outline.provision if known.get(name)}
    located = Located(unfolded(attachment.text), prints)
    wording = {
        name: located.wording(pieces[0].start, pieces[-1].end)
        for name, pieces in located.pieces.items()
        if pieces
    }
    edits = [edit for name, ours in prints.items() for edit in edits_in(located, name, ours)]
    extra, insertions, added = _additions(pack, located)
    every = list(statements(pack))
    touched = doubts(every, edits + insertions, prints)
    states = {key: doubt.state for key, doubt in touched.items()}
    states |= {name: digest(one.wording or "") for name, one in extra.items()}
    unread = {one: name for one, name in added.items() if attachment.reviewed.get(name) != states[name]}
    doubted = {}
    for one in every:
        if one.source.reviewed and states.get(one.key) != attachment.reviewed.get(one.key):
            # An untouched rule is here if it was reviewed against a change that has since been undone.
            doubt = touched.get(one.key)
            doubted[one.key] = doubt.provisions if doubt else tuple(filter(prints.get, one.cite or one.also))
    return Official(
        outline=as_printed(pack.outline, located),
        has_text=True,
        wording=wording,
        changed=list(dict.fromkeys(edit.provision for edit in edits if edit.provision in wording)),
        gone=[name for name in prints if name not in wording],
        extra=extra,
        states=states,
        doubted=doubted,
        bearings=bearings(unread) if unread else [],
        doubted_rules=[
            DoubtedRule(one.source, doubted[one.key])
            for one in every
            if one.key in doubted and isinstance(one.source, Rule)
        ],
        doubted_notes=[
            DoubtedNote(one.id, one.cite) for one in every if one.key in doubted and one.kind != "rule"
        ],
    )


def _additions(pack: Pack, located: Located) -> tuple[dict[str, Citation], list[Edit], dict[Sentence, str]]:
    """A whole new section is one entry, as is each run of new paragraphs among ours."""
    ours = sorted(
        piece.start for pieces in located.pieces.values() for piece in pieces if piece.sentence is not None
    )
    shared = {pieces[0].paragraph.section for pieces in located.pieces.values() if pieces}

    def run(piece: Piece) -> object:
        return piece.paragraph.section, bisect_left(ours, piece.start)

    extra: dict[str, Citation] = {}
    insertions, runs = [], []
    for _, members in groupby(located.added, run):
        pieces = list(members)
        citation = _citation(pack, located, pieces, shared, taken=extra)
        extra[citation.id] = citation
        runs.append((pieces[0].start, pieces[-1].end, citation.id))
        beside = next(filter(None, map(located.inserted_beside.get, pieces)), None)
        if beside and not pack.outline.provision[beside].defines:
            words = " ".join(located.text[piece.start : piece.end] for piece in pieces)
            insertions.append(Edit(citation.id, (), (fingerprint(words),), section_id(beside)))
    return extra, insertions, _sentences_in(located, runs) if runs else {}


def _sentences_in(located: Located, runs: list[tuple[int, int, str]]) -> dict[Sentence, str]:
    """Each sentence that begins within one of these runs of new text, with the run's name."""
    starts, found = [start for start, _, _ in runs], {}
    for one in sentences_of(located.text, located.paragraphs):
        start, end, name = runs[bisect_right(starts, one.start) - 1]
        if start <= one.start < end:
            found[one] = name
    return found


def _citation(
    pack: Pack,
    located: Located,
    pieces: list[Piece],
    shared: Collection[Paragraph | None],
    taken: Collection[str],
) -> Citation:
    """`shared` are the headings under which some provision of ours stands."""
    first = pieces[0]
    paragraph, heading = first.paragraph, first.paragraph.section
    whole = heading is not None and heading not in shared
    labels = subsection(paragraph.path) if paragraph.labels and not whole else ""
    ref = heading.number + labels if heading else None
    title = located.wording(heading.body, heading.end).rstrip(".") if heading and whole else ""
    title = title or opening_words(located.wording(first.start, first.end))
    return Citation(
        id=f"attached/{ref}" if ref and f"attached/{ref}" not in taken else f"attached/part-{len(taken) + 1}",
        ref=ref,
        label=f"§ {ref}" if ref else f"{pack.place.chapter}, “{title}”",
        basis="confirmed" if ref else "unnumbered",
        title=title,
        summary=_NO_SUMMARY,
        wording=located.wording(paragraph.start if paragraph.labels else first.start, pieces[-1].end),
    )
