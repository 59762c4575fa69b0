"""Holds the figures of a person's own design against the standards that an answer gives."""

from collections.abc import Mapping
from datetime import date, datetime
from fractions import Fraction

from grammar.translation import _, ngettext
from grammar.values import FOOT, Quantity, Value, moment, quantity, spoken
from guide.models import Answer, Figure, Finding, Values
from guide.rules.formulas import day_part
from knowledge.vocabulary import ValueKind, vocabulary


class ProposalNote(Finding):
    """It says what was or was not compared."""


def held_against(answer: Answer, proposed: Mapping[str, Value]) -> Answer:
    """The answer with each proposal judged, and a word on any for which it has no figure."""
    if not proposed or not answer.verdict:
        return answer
    figures = _all_judged(answer.figures, answer.values, proposed)
    branches = tuple(
        branch.model_copy(update={"figures": _all_judged(branch.figures, branch.values, proposed)})
        for branch in answer.branches
    )
    answer = answer.model_copy(update={"figures": figures, "branches": branches})
    checked = {one.name for one in _every_figure(answer) if one.proposed}
    said = [_unchecked(name, value) for name, value in proposed.items() if name not in checked]
    if checked:
        caution = _("Only the figures that you gave are compared. The office judges the design as a whole.")
        said.append(ProposalNote(text=caution, kind="guide"))
    headline = [answer.headline or ""]
    if short := sum(one.meets is False for one in figures):
        sentence = ngettext("One of your figures falls short.", "{count} of your figures fall short.", short)
        headline.append(sentence.format(count=short))
    return answer.model_copy(update={"headline": " ".join(headline), "findings": (*answer.findings, *said)})


def _every_figure(answer: Answer) -> list[Figure]:
    return [*answer.figures, *(one for branch in answer.branches for one in branch.figures)]


def _all_judged(
    figures: tuple[Figure, ...], values: Values, proposed: Mapping[str, Value]
) -> tuple[Figure, ...]:
    standards = {one.name: one.strictest for one in figures if one.strictest is not None} | values
    both = proposed.keys() & standards.keys()
    return tuple(
        _judged(one, standards[one.name], proposed[one.name]) if one.name in both else one for one in figures
    )


def _unchecked(name: str, value: Value) -> Finding:
    declared = vocabulary().values[name]
    text = _("Your {figure} is not checked, because this answer has no figure for “{label}”.")
    return ProposalNote(
        text=text.format(figure=_shown(declared, value), label=_(declared.label)), kind="guide"
    )


def _judged(figure: Figure, standard: float | str, own: Value) -> Figure:
    declared = vocabulary().values[figure.name]
    excess = _excess(declared, standard, own)
    meets = excess >= 0 if declared.stricter == "higher" else excess <= 0
    sentence = _("your {figure} meets it") if meets else _shortfall(declared, own, abs(excess))
    status = sentence.format(figure=_shown(declared, own), gap=_gap(declared, own, abs(excess)))
    if figure.strictest is not None and not figure.status and not meets:
        status = _("in the strictest case, {shortfall}").format(shortfall=status)
    return figure.model_copy(
        update={
            "proposed": _shown(declared, own),
            "meets": meets,
            "status": "; ".join(filter(None, (figure.status, status))),
        }
    )


def _excess(declared: ValueKind, standard: float | str, own: Value) -> Fraction:
    """How far the proposal lies above the standard: in its own unit, in days, or in ranks of a word."""
    if isinstance(own, Quantity):
        return own.amount - Fraction(str(standard)) * (FOOT if own.kind == "length" else 1)
    if isinstance(own, date):
        due = moment(str(standard))
        if isinstance(own, datetime) and isinstance(due, datetime):
            return Fraction(int((own - due).total_seconds()), 24 * 60 * 60)
        days = Fraction((day_part(own) - day_part(due)).days)
        # With no hour given, the day of a deadline in hours may already be too late.
        return days or Fraction(isinstance(due, datetime), 2)
    ranks = list(declared.words)
    return Fraction(ranks.index(own) - ranks.index(str(standard)))


def _shortfall(declared: ValueKind, own: Value, gap: Fraction) -> str:
    if declared.if_short:
        return _(declared.if_short)
    if isinstance(own, date):
        if gap < 1:
            return (
                _("your {figure} is too late")
                if isinstance(own, datetime)
                else _("your {figure} may be too late")
            )
        return ngettext("your {figure} is {gap} day late", "your {figure} is {gap} days late", int(gap))
    if declared.kind == "word":
        return _("your “{figure}” does not meet it")
    if declared.kind == "percent":
        return _("your {figure} fails by 1 point") if gap == 1 else _("your {figure} fails by {gap} points")
    return (
        _("your {figure} is {gap} short")
        if declared.stricter == "higher"
        else _("your {figure} is {gap} over")
    )


def _gap(declared: ValueKind, own: Value, gap: Fraction) -> str:
    if not isinstance(own, Quantity):
        return f"{int(gap):,}"
    return _shown(declared, quantity(gap) if own.kind == "percent" else own._replace(amount=gap))


def _shown(declared: ValueKind, value: Value) -> str:
    if isinstance(value, str):
        return _(declared.words[value])
    return f"{spoken(value)} {declared.unit}".rstrip()
