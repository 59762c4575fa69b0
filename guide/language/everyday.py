"""Reads a reply that is in a person's own words."""

from datetime import date

from grammar.amounts import Amount, as_money
from grammar.values import NONE, UNKNOWN, Unreadable, Value
from grammar.words import spelled, split
from grammar.yes_no import agreed
from guide.language.figures import NEEDED, ONLY_A_PART, is_constant, root, suits, traits, value_of
from guide.language.mixtures import mixture
from guide.language.replies import read_reply
from guide.language.sentence import Figure, Sentence, Statement, strongest, with_figures
from knowledge.lexicon import DOUBT, lexicon
from knowledge.vocabulary import Fact

_STANCES = ("yes", "no", "echo", "ignorance", "hedge", "no_stance")


def read_everyday(fact: Fact, text: str, today: date) -> Value:
    plain = spelled(text.replace("_", " "))
    for name, label in fact.options.items():
        if plain in (spelled(name.replace("_", " ")), spelled(label)):
            return name
    words = lexicon().speller.mend(split(text))
    sentence = Sentence(words)
    stances = {match.meaning.name for match in sentence.marked(*_STANCES)}
    if fact.kind == "text":
        ignorant = "ignorance" in stances and not sentence.unexplained(sentence.covered("ignorance"))
        return UNKNOWN if ignorant else text
    if "ignorance" in stances or text == "?":
        return UNKNOWN
    if fact.kind == "yes_no":
        return UNKNOWN if "hedge" in stances else _yes_or_no(fact, sentence)
    if "hedge" in stances and not sentence.unexplained(sentence.covered(*_STANCES)):
        return UNKNOWN
    value = _choice(fact, sentence) if fact.choices else _figure(fact, sentence, today)
    if "hedge" in stances:
        raise Unreadable(
            f"That sounds like a guess. If it is {fact.shown(value)}, say so; or say “don't know”."
        )
    return value


def _senses(fact: Fact, sentence: Sentence, statements: list[Statement]) -> list[str]:
    """Each plain yes or no outside the statements, or failing all else an echo: "it is", "we don't"."""
    stated = {position for one in statements for position in one.at}
    stances = [match for match in sentence.marked(*_STANCES) if match.at[0] not in stated]
    senses = [
        match.meaning.name
        for match in stances
        if match.meaning.name == "no" or (match.meaning.name == "yes" and sentence.denier(match.at) is None)
    ]
    if senses or statements:
        return senses
    denials = {at for at, one in enumerate(sentence.words) if one.text in lexicon().negation.deniers}
    if len(denials) > 1 or sentence.unexplained(denials | sentence.covered("echo", "yes"), fact.question):
        return []
    return ["no"] if denials else ["yes" for match in stances if match.meaning.name == "echo"]


def _yes_or_no(fact: Fact, sentence: Sentence) -> str:
    statements = sentence.statements(fact.name, reply=True)
    senses = _senses(fact, sentence, statements) + strongest(statements)
    if sentence.marked("partly") or DOUBT in senses:
        raise Unreadable(traits(fact).doubt or "That is neither a clear yes nor a clear no.")
    answer = agreed(senses)
    if answer == "yes" and traits(fact).licenses and not sentence.asserts(fact.name):
        raise Unreadable("I can only count that if it is already so. Is it, yes or no?")
    if answer:
        return answer
    raise Unreadable(
        "That sounds like both yes and no." if senses else "I couldn't tell if that is yes or no."
    )


def _choice(fact: Fact, sentence: Sentence) -> str:
    names = list(fact.choices)
    rest = sentence.unexplained(sentence.covered("numbering"))
    if len(rest) == 1 and rest[0].text.isascii() and rest[0].text.isdigit():
        if len(rest[0].text) > 3 or not 1 <= int(rest[0].text) <= len(names):
            raise Unreadable(f"The choices are numbered 1 to {len(names)}.")
        return names[int(rest[0].text) - 1]
    statements = sentence.statements(fact.name, reply=True)
    if not statements and (like := traits(fact).like):
        statements = [one for one in sentence.statements(like, reply=True) if one.value in (*names, DOUBT)]
    values = strongest(statements)
    if sentence.marked("alternative") or sentence.marked("addition"):
        values = strongest(one._replace(rank=0) for one in _apart(sentence, statements)) or values
    if not values and len(names) == 2:
        denied = {
            one.meaning.value
            for one in sentence.matches("fact", fact.name)
            if sentence.denier(one.at) is not None
        }
        values = [name for name in names if name not in denied] if len(denied & {*names}) == 1 else []
    if not values:
        sense = agreed(_senses(fact, sentence, []))
        values = [one.value for one in Sentence(split(sense or "")).statements(fact.name, reply=True)]
    if len(values) > 1 and DOUBT in values:
        values.remove(DOUBT)
    if values == [DOUBT]:
        raise Unreadable(traits(fact).doubt or "That fits more than one of the choices.")
    if len(values) > 1:
        first, second = (fact.shown(value) for value in values[:2])
        raise Unreadable(f"That could be “{first}” or “{second}”. Which is it?")
    if not values:
        raise Unreadable("I couldn't match that to one of the choices.")
    if mixed := mixture(fact, values[0], sentence, statements):
        raise Unreadable(mixed)
    return values[0]


def _apart(sentence: Sentence, statements: list[Statement]) -> list[Statement]:
    """The best statement on each side of an "or" or an "and": two answers, whatever their ranks."""
    inside = {position for one in statements for position in one.at}
    joint = min(sentence.covered("alternative", "addition") - inside, default=None)
    if joint is None:
        return []
    sides = (
        [one for one in statements if one.at[0] < joint],
        [one for one in statements if one.at[0] > joint],
    )
    return [one for side in sides for one in side if one.value in strongest(side)]


def _figure(fact: Fact, plain: Sentence, today: date) -> Value:
    is_date = fact.kind == "date"
    past, upcoming = traits(fact).past, traits(fact).upcoming
    sentence = with_figures(plain, today, dates=is_date, amounts=not is_date, past=past, upcoming=upcoming)
    figures = {
        at: as_money(figure) if fact.kind == "money" and isinstance(figure, Amount) else figure
        for at, figure in sentence.figures.items()
    }
    constants = [one for one in sentence.statements(fact.name, reply=True) if is_constant(fact, one.value)]
    for constant in constants:
        figures = {at: figure for at, figure in figures.items() if at not in constant.at}
    explained = {*figures, *(position for one in constants for position in one.at)}
    if any(not explained.issuperset(one.at) for one in sentence.marked("vague", *["vague_date"] * is_date)):
        raise Unreadable(f"That is not exact enough. I need {NEEDED[fact.kind]}.")
    if not is_date and figures.keys() & sentence.covered("partial", "summed"):
        raise Unreadable(ONLY_A_PART)
    figures = _without_asides(fact, sentence, figures)
    if not figures and (constant_value := agreed(one.value for one in constants)):
        if constant_value == DOUBT:
            raise Unreadable(traits(fact).doubt)
        return NONE if constant_value == NONE else read_reply(fact, constant_value, today)
    figures = {at: figure for at, figure in figures.items() if sentence.denier((at,)) is None}
    if not figures:
        raise Unreadable(f"I need {NEEDED[fact.kind]}.")
    values = {value_of(fact, figure) for figure in figures.values() if suits(fact, figure)}
    strays = [one for at, one in enumerate(sentence.words) if at not in explained and one.text[-1:].isdigit()]
    if len(values) > 1 or (values and (strays or any(one.value == DOUBT for one in constants))):
        raise Unreadable(
            f"That has more than one {'date or time' if is_date else 'number'}. I need just one."
        )
    return values.pop() if values else value_of(fact, next(iter(figures.values())))


def _without_asides(fact: Fact, sentence: Sentence, figures: dict[int, Figure]) -> dict[int, Figure]:
    """Refuses a date given for a count, and leaves out a due date given for an event's."""
    if fact.kind != "date" and figures.keys() & sentence.covered("calendar"):
        raise Unreadable(f"That has a date in it. I need just {NEEDED[fact.kind]}.")
    aside = sentence.set_aside(fact.name, reply=True) | sentence.set_aside(root(fact))
    kept = {at: figure for at, figure in figures.items() if at not in aside}
    if figures and not kept:
        raise Unreadable(traits(fact).doubt or f"That doesn't sound like {fact.noun}.")
    return kept
