"""Reads the name of a topic."""

from grammar.values import Unreadable
from guide.language.limits import check_length
from knowledge.vocabulary import vocabulary


def read_topic(text: str) -> str:
    """A topic's name, from that name or its title."""
    topics = vocabulary().topics
    if text in topics:
        return text
    check_length(text)
    from grammar.spelling import nearest
    from grammar.words import spelled

    names = {spelled(words): name for name, topic in topics.items() for words in (name, topic.title)}
    plain = spelled(text)
    if found := plain if plain in names else nearest(plain, names):
        return names[found]
    raise Unreadable(f"There is no topic of that name. The topics are {', '.join(topics)}.")
