"""The questions: for a place, for a topic, or for a fact."""

from collections.abc import Mapping, Sequence

from grammar.prose import capitalized
from grammar.translation import N_, _
from grammar.values import Value, written
from guide.law.library import open_law, places
from guide.models import Question
from knowledge.vocabulary import vocabulary

MOST_PLACES_WEIGHED = 12
NOT_HELD = N_("not in the text held")


def place_question(topic: str | None = None) -> Question:
    held = places()

    def hint(name: str) -> str:
        if topic and len(held) <= MOST_PLACES_WEIGHED:
            return _("its text answers this") if open_law(name).answers(topic) else _(NOT_HELD)
        return _(held[name].covers)

    return Question(
        fact="place",
        text=_("Which place is it in?"),
        why=_("Each place has its own ordinance, and one place's rules never answer for another."),
        choices=tuple(held),
        labels=tuple(place.title for place in held.values()),
        hints=tuple(map(hint, held)),
    )


def topic_question(place: str | None, among: Sequence[str] = ()) -> Question:
    topics = vocabulary().topics
    names = tuple(among or topics)
    law = open_law(place) if place else None
    return Question(
        fact="topic",
        text=_("Which of these do you mean?") if among else _("What would you like to know?"),
        why=_("Each subject has its own rules. You can also ask in your own words."),
        choices=names,
        labels=tuple(_(topics[name].title) for name in names),
        hints=tuple("" if not law or law.answers(name) else _(NOT_HELD) for name in names),
    )


def fact_question(name: str, topic: str | None, facts: Mapping[str, Value]) -> Question:
    words = vocabulary()
    fact = words.facts[name]
    subject = facts.get(words.topics[topic].subject or "") if topic else None
    usual = facts.get(words.follows[name]) if name in words.follows else words.usual.get(name)
    return Question(
        fact=name,
        text=_(fact.asked_as.get(topic or "") or fact.asked_as.get(str(subject)) or fact.question),
        why=_(fact.why),
        choices=tuple(fact.options),
        labels=tuple(capitalized(_(label)) for label in fact.options.values()),
        hints=tuple(_(fact.hints[choice]) if choice in fact.hints else "" for choice in fact.options),
        usual=None if usual is None else written(usual),
        example=_(fact.example) if fact.example else None,
    )
