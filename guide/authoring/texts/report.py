"""Tells a clerk what is attached, and what attaching it has confirmed, corrected and changed."""

from collections.abc import Iterator
from difflib import SequenceMatcher

from guide.law.citations import label_of
from guide.law.library import open_law
from guide.law.wording.normal_form import Stream
from guide.law.wording.official import Official
from guide.law.wording.statements import statements
from guide.law.wording.store import attachment_path, read_attachment
from guide.models import Citation
from knowledge.packs import Pack
from knowledge.schema import Outline

_CONTEXT = 6
_NONE_TO_REVIEW = "  No rule needs review for this."


def attachment_report(pack: Pack, before: Official, after: Official) -> Iterator[str]:
    """Against the text attached before, or else against the copy that the rules were written from."""
    yield f"Found {len(after.wording)} of {len(after.wording) + len(after.gone)} provisions."
    yield from number_report(before.outline, after.outline)
    changed, gone = after.changed, [name for name in after.gone if name not in before.gone]
    if before.has_text:
        changed = [name for name, now in after.wording.items() if _differ(before.wording.get(name, ""), now)]
    old_extra = {Stream(one.wording or "").letters: one for one in before.extra.values()}
    new_extra = {Stream(one.wording or "").letters: one for one in after.extra.values()}
    added = [one for letters, one in new_extra.items() if letters not in old_extra]
    dropped = [
        one for letters, one in old_extra.items() if letters not in new_extra and one.id not in after.extra
    ]
    if not (changed or gone or added or dropped):
        earlier = "the text attached before" if before.has_text else "our copy"
        yield f"The wording is the same as in {earlier}."
    for name in changed:
        yield f"\nChanged: {_named(pack, after, name)}"
        if before.has_text:
            yield f"  {word_diff(before.wording.get(name, ''), after.wording[name])}"
        else:
            yield f"  It now reads: {after.wording[name]}"
        yield from _to_review(pack, after, name) or [_NONE_TO_REVIEW]
    for name in gone:
        yield f"\nGone: {_named(pack, after, name)}"
        yield from _to_review(pack, after, name) or [_NONE_TO_REVIEW]
    yield from (f"\nGone: {_titled(one)}" for one in dropped)
    for one in added:
        if older := before.extra.get(one.id):
            yield f"\nChanged: {_titled(one)}"
            yield f"  {word_diff(older.wording or '', one.wording or '')}"
        else:
            yield f"\nAdded: {_titled(one)} [{one.id}]"
        yield from _to_review(pack, after, one.id)
    if added:
        yield "\nNo rule covers what was added. Read it: it may change an answer."
        yield f"To read it: guide show {pack.id} {added[0].id}"
    if after.doubted:
        yield f"\n{len(after.doubted)} to review. Answers that rest on them say so until then."
        yield f"Next: guide place review {pack.id}"


def status_report(place: str) -> Iterator[str]:
    attachment, found = read_attachment(place), open_law(place).citations.official
    if found and found.has_text:
        yield f"{place}: {attachment.source}, attached {attachment.attached}"
        yield f"  Kept in {attachment_path(place)}"
        yield (
            f"  {len(found.wording)} provisions found, {len(found.changed)} of them changed; "
            f"{len(found.gone)} gone; {len(found.extra)} added"
        )
        if found.doubted:
            yield f"  To review: {', '.join(found.doubted)}"
    else:
        yield f"{place}: no text attached"
    for section, number in attachment.numbers.items():
        yield f"  Set by hand: {section} is § {number}"


def number_report(before: Outline, after: Outline) -> Iterator[str]:
    for name, now in after.section.items():
        was = before.section[name]
        if now.number != was.number:
            yield _renumbered(now.heading, was.number, now.number)
        elif now.basis != was.basis:
            verb = "Confirmed" if now.basis == "confirmed" else "No longer confirmed"
            yield f"{verb}: § {now.number}, “{now.heading}”."
    for name, provision in after.provision.items():
        old, new = before.provision[name].ref or "", provision.ref or ""
        old_labels = old.removeprefix(before.section_of(name).number or "")
        if old != new and old_labels != new.removeprefix(after.section_of(name).number or ""):
            yield _renumbered(provision.title, old, new)


def _renumbered(title: str, old: str | None, new: str | None) -> str:
    was, now = (f"§ {number}" if number else "unnumbered" for number in (old, new))
    return f"Renumbered: “{title}” was {was}, and is {now}."


def word_diff(old: str, new: str) -> str:
    """[-removed-] and {+added+}, with a few words on each side."""
    before, after = old.split(), new.split()
    was, now = ([Stream(word).letters for word in words] for words in (before, after))
    passages: list[str] = []
    for group in SequenceMatcher(None, was, now, autojunk=len(after) > 5000).get_grouped_opcodes(_CONTEXT):
        words = ["..."] * (group[0][3] > 0 and not passages)
        for action, old_start, old_end, new_start, new_end in group:
            removed, added = " ".join(before[old_start:old_end]), " ".join(after[new_start:new_end])
            if action == "equal":
                words.append(added)
            else:
                words += [f"[-{removed}-]"] * bool(removed) + [f"{{+{added}+}}"] * bool(added)
        passages.append(" ".join(words + ["..."] * (group[-1][4] < len(after))))
    return " ".join(passages)


def _differ(old: str, new: str) -> bool:
    return Stream(old).letters != Stream(new).letters


def _named(pack: Pack, text: Official, name: str) -> str:
    return f"{label_of(pack.place, text.outline, name)}: {text.outline.provision[name].title}"


def _titled(citation: Citation) -> str:
    """An unnumbered passage's label holds its title already."""
    return f"{citation.label}: {citation.title}" if citation.ref else citation.label


def _to_review(pack: Pack, text: Official, name: str) -> list[str]:
    resting = [one for one in statements(pack) if name in text.doubted.get(one.key, ())]
    return [
        f"  {heading} to review: {', '.join(keys)}"
        for kind, heading in (("rule", "Rules"), ("finding", "Notes"), ("checklist", "Checklists"))
        if (keys := [one.key for one in resting if one.kind == kind])
    ]
