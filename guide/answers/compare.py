"""The same facts, answered by each place's own law."""

from guide.answers.case import Case
from guide.answers.respond import respond
from guide.law.library import places
from guide.models import Answer


def in_every_place(case: Case) -> dict[str, Answer]:
    return {name: respond(case._replace(place=name), interview=False) for name in places()}
