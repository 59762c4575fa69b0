"""Reads a reply that is in a person's own words."""

from datetime import date

from grammar.amounts import Amount, as_money
from grammar.translation import _
from grammar.values import NONE, UNKNOWN, Unreadable, Value
from grammar.words import BREAKS, spelled, split
from grammar.yes_no import agreed
from guide.language.certainty import STANCES, is_plain_figure, is_safe, left_in_reply
from guide.language.doubts import Ambiguous, OnlyAPart, Unsure
from guide.language.figures import ONLY_A_PART, constant, is_constant, needed, root, suits, traits, value_of
from guide.language.languages import in_english
from guide.language.mixtures import mixture
from guide.language.passage import Figure, Passage, Statement, strongest, with_figures
from knowledge.lexicon import DOUBT, SAYS, STATED, lexicon
from knowledge.vocabulary import Fact, vocabulary


def read_worded(fact: Fact, text: str, today: date) -> Value:
    plain = spelled(text.replace("_", " "))
    for name, label in fact.options.items():
        if plain in (spelled(name.replace("_", " ")), spelled(label), spelled(_(label))):
            return name
    passage = Passage(lexicon().speller.mend(in_english(text).words))
    stances = {match.meaning.name for match in passage.marked(*STANCES)}
    if fact.kind == "text":
        ignorant = "ignorance" in stances and not passage.unexplained(passage.covered("ignorance"))
        return UNKNOWN if ignorant else text
    if "ignorance" in stances or text == "?":
        return UNKNOWN
    if fact.kind == "yes_no":
        timed = with_figures(passage, today, dates=True, amounts=True)
        return UNKNOWN if "hedge" in stances else _yes_or_no(fact, timed)
    if "hedge" in stances and not passage.unexplained(passage.covered(*STANCES)):
        return UNKNOWN
    value = _choice(fact, passage) if fact.choices else _figure(fact, passage, today)
    if "hedge" in stances:
        guess = _("That sounds like a guess. Is it {value}? Say yes, or “don't know”.")
        raise Unsure(guess.format(value=fact.shown(value)), value)
    return value


def _unsure(fact: Fact, value: Value) -> Unsure:
    if fact.kind == "yes_no":
        return Unsure(_("There is more in that than I can be sure of. Please give a plain yes or no."), value)
    asked = _("I am not sure that I read that right. Is it {value}? Say yes, or give the answer alone.")
    return Unsure(asked.format(value=fact.shown(value)), value)


def _senses(fact: Fact, passage: Passage, statements: list[Statement]) -> list[str]:
    """Each plain yes or no outside the statements, or failing all else an echo: "it is", "we don't"."""
    stated = {position for one in statements for position in one.at}
    stances = [match for match in passage.marked(*STANCES) if match.at[0] not in stated]
    senses = [
        match.meaning.name
        for match in stances
        if match.meaning.name == "no" or (match.meaning.name == "yes" and passage.denier(match.at) is None)
    ]
    if senses or statements:
        return senses
    denials = {at for at, one in enumerate(passage.words) if one.text in lexicon().negation.deniers}
    if len(denials) > 1 or passage.unexplained(denials | passage.covered("echo", "yes"), fact.question):
        return []
    return ["no"] if denials else ["yes" for match in stances if match.meaning.name == "echo"]


def _yes_or_no(fact: Fact, passage: Passage) -> str:
    statements = passage.statements(fact.name, reply=True)
    senses = _senses(fact, passage, statements) + strongest(statements)
    if passage.marked("partly") or DOUBT in senses:
        raise Unreadable(_(traits(fact).doubt) or _("That is neither a clear yes nor a clear no."))
    answer = agreed(senses)
    if not answer:
        raise Unreadable(
            _("That sounds like both yes and no.") if senses else _("I couldn't tell if that is yes or no.")
        )
    agreeing = [one for one in statements if one.value == answer]
    doubly_said = bool(agreeing) and len(senses) > 1
    if answer == "no" and not agreeing:
        deniers = lexicon().negation.deniers
        agreeing = [Statement("no", 0, (at,)) for at, one in enumerate(passage.words) if one.text in deniers]
    left = left_in_reply(fact, passage, agreeing)
    if is_safe(fact, answer):
        sure = not left or (not passage.marked("reservation") and (doubly_said or left <= 2))
    else:
        # Where no word is known to take it back, a yes or no that stands alone may be followed by its reason.
        explained = not traits(fact).about and _stands_alone(passage) and not passage.marked("reservation")
        sure = (explained or not left) and passage.words[-1].text != "?"
    if not sure:
        raise _unsure(fact, answer)
    return answer


def _stands_alone(passage: Passage) -> bool:
    opens = 0 in passage.covered("yes", "no")
    return opens and len(passage.words) > 1 and passage.words[1].text in BREAKS


def _choice(fact: Fact, passage: Passage) -> str:
    names = list(fact.choices)
    rest = passage.unexplained(passage.covered("numbering"))
    if len(rest) == 1 and rest[0].text.isascii() and rest[0].text.isdigit():
        if len(rest[0].text) > 3 or not 1 <= int(rest[0].text) <= len(names):
            raise Unreadable(_("The choices are numbered 1 to {last}.").format(last=len(names)))
        return names[int(rest[0].text) - 1]
    statements = passage.statements(fact.name, reply=True)
    if not statements and (like := traits(fact).like):
        statements = [one for one in passage.statements(like, reply=True) if one.value in (*names, DOUBT)]
    values = _choices_named(fact, passage, statements)
    if len(values) > 1 and DOUBT in values:
        values.remove(DOUBT)
    if values == [DOUBT]:
        reason = _(traits(fact).doubt) or _("That fits more than one of the choices.")
        raise Ambiguous(reason, *traits(fact).doubtful)
    if len(values) > 1:
        first, second = (fact.shown(value) for value in values[:2])
        which = _("That could be “{first}” or “{second}”. Which is it?")
        raise Ambiguous(which.format(first=first, second=second), *values[:3])
    if not values:
        raise Unreadable(_("I couldn't match that to one of the choices."))
    if mixed := mixture(fact, values[0], passage, statements):
        raise Ambiguous(mixed.reason, *mixed.likely)
    if _may_be_taken_back(fact, passage, values[0]):
        raise _unsure(fact, values[0])
    return values[0]


def _choices_named(fact: Fact, passage: Passage, statements: list[Statement]) -> list[str]:
    values = strongest(statements)
    if passage.marked("alternative") or passage.marked("addition"):
        values = strongest(one._replace(rank=0) for one in _apart(passage, statements)) or values
    if not values and len(fact.choices) == 2:
        matches = passage.matches("fact", fact.name)
        denied = {one.meaning.value for one in matches if passage.denier(one.at) is not None}
        values = (
            [name for name in fact.choices if name not in denied]
            if len(denied & {*fact.choices}) == 1
            else []
        )
    if not values:
        sense = agreed(_senses(fact, passage, []))
        values = [one.value for one in Passage(split(sense or "")).statements(fact.name, reply=True)]
    return values


def _may_be_taken_back(fact: Fact, passage: Passage, value: str) -> bool:
    """A word that is not known can hide a denial's reach, or stand in a phrase that would have said more."""
    # "Repaving but not widening" takes nothing back.
    excepted = any(
        passage.words[min(one.at[-1] + 1, len(passage.words) - 1)].text != "not"
        for one in passage.marked("reservation")
    )
    strange = [one for one in passage.words if one.text.isalpha() and not lexicon().speller.knows(one.text)]
    reserved = any(one.text in lexicon().negation.deniers for one in passage.words) or passage.marked(
        "qualifier"
    )
    return excepted or (bool(strange) and (bool(reserved) or value in traits(fact).mildest))


def _apart(passage: Passage, statements: list[Statement]) -> list[Statement]:
    """The best statement on each side of an "or" or an "and": two answers, whatever their ranks."""
    inside = {position for one in statements for position in one.at}
    joint = min(passage.covered("alternative", "addition") - inside, default=None)
    if joint is None:
        return []
    sides = (
        [one for one in statements if one.at[0] < joint],
        [one for one in statements if one.at[0] > joint],
    )
    return [one for side in sides for one in side if one.value in strongest(side)]


def _figure(fact: Fact, plain: Passage, today: date) -> Value:
    is_date = fact.kind == "date"
    past, upcoming = traits(fact).past, traits(fact).upcoming
    passage = with_figures(plain, today, dates=is_date, amounts=not is_date, past=past, upcoming=upcoming)
    figures = {
        at: as_money(figure) if fact.kind == "money" and isinstance(figure, Amount) else figure
        for at, figure in passage.figures.items()
    }
    constants = [one for one in passage.statements(fact.name, reply=True) if is_constant(fact, one.value)]
    for one in constants:
        figures = {at: figure for at, figure in figures.items() if at not in one.at}
    explained = {*figures, *(position for one in constants for position in one.at)}
    if any(not explained.issuperset(one.at) for one in passage.marked("vague", *["vague_date"] * is_date)):
        raise Unreadable(_("That is not exact enough. I need {needed}.").format(needed=needed(fact)))
    if not is_date and figures.keys() & passage.covered("partial", "summed"):
        raise OnlyAPart(_(ONLY_A_PART))
    figures = _without_asides(fact, passage, figures)
    if not figures and (constant_value := agreed(one.value for one in constants)):
        if constant_value == DOUBT:
            raise Unreadable(_(traits(fact).doubt))
        return NONE if constant_value == NONE else constant(fact, constant_value)
    figures = {at: figure for at, figure in figures.items() if passage.denier((at,)) is None}
    if not figures:
        raise Unreadable(_("I need {needed}.").format(needed=needed(fact)))
    values = {value_of(fact, figure): at for at, figure in figures.items() if suits(fact, figure)}
    strays = [one for at, one in enumerate(passage.words) if at not in explained and one.text[-1:].isdigit()]
    if len(values) > 1 or (values and (strays or any(one.value == DOUBT for one in constants))):
        raise Unreadable(
            _("That has more than one date or time. I need just one.")
            if is_date
            else _("That has more than one number. I need just one.")
        )
    value, position = values.popitem() if values else (value_of(fact, next(iter(figures.values()))), 0)
    if not is_plain_figure(fact, passage, position, passage.figures.keys() - figures.keys()):
        raise _unsure(fact, value)
    return value


def _without_asides(fact: Fact, passage: Passage, figures: dict[int, Figure]) -> dict[int, Figure]:
    """Refuses a date given for a count, and leaves out a due date, or a figure that another fact claims."""
    if fact.kind != "date" and figures.keys() & passage.covered("calendar"):
        raise Unreadable(_("That has a date in it. I need just {needed}.").format(needed=needed(fact)))
    aside = passage.set_aside(fact.name, reply=True) | passage.set_aside(root(fact))
    kept = {at: figure for at, figure in figures.items() if at not in aside}
    if len(kept) > 1:
        kept = {at: figure for at, figure in kept.items() if _owner(fact, passage, at) in (None, fact.name)}
    if figures and not kept:
        raise Unreadable(
            _(traits(fact).doubt) or _("That doesn't sound like {noun}.").format(noun=_(fact.noun))
        )
    return kept


def _owner(fact: Fact, passage: Passage, position: int) -> str | None:
    """The fact of the same kind whose phrase holds the figure most firmly and closely."""
    claims = [
        (-one.rank, one.at[-1] - one.at[0], name != fact.name, name)
        for name in passage.names("fact")
        if vocabulary().facts[name].kind == fact.kind
        for one in passage.statements(name)
        if one.value == STATED and one.rank >= SAYS and position in one.at
    ]
    return min(claims)[-1] if claims else None
