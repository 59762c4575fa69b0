"""Keeps a prompt about one fact from standing above the choices for another."""

from grammar.translation import _
from guide.conversation.remarks import sentences
from guide.conversation.state import Turn, View
from knowledge.vocabulary import vocabulary


def fitted(turn: Turn, seen: View) -> Turn:
    """`seen` is the view of the turn's state. A doubt that is not asked about next is only named."""
    remark, put_off = turn.remark, []
    asked = turn.doubts.get(seen.question.fact) if seen.question else None
    for name, doubt in turn.doubts.items():
        if seen.question and doubt.reason in turn.remark and not (asked and asked.reason == doubt.reason):
            remark = sentences(*map(str.strip, remark.split(doubt.reason)))
            later = _("I am not sure of “{fact}” yet, and will ask if it matters.")
            put_off.append(later.format(fact=_(vocabulary().facts[name].label)))
    return turn._replace(remark=sentences(remark, *put_off))
