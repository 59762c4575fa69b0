"""Each page, from the state that its address gives."""

from collections.abc import Iterable, Mapping
from http import HTTPStatus
from typing import NamedTuple

from starlette.responses import RedirectResponse, Response

from grammar.prose import capitalized
from grammar.translation import ENGLISH, _, language
from guide.conversation.moves import set_place
from guide.conversation.prompts import fitted
from guide.conversation.speech import Speech
from guide.conversation.state import State, Turn, View, view
from guide.language.commands import read_command
from guide.law.library import open_law, places
from guide.law.office import office_place
from guide.present.card import fact_rows
from guide.present.comparison import comparison as compared
from guide.ui.web.address import Address, blank, link, query, read_address
from guide.ui.web.forms import Elsewhere, given_for, news, pending_field, read_pending, reply
from guide.ui.web.incoming import Rejected
from guide.ui.web.law_pages import MOST_FOUND, held, search
from guide.ui.web.letters import letter_offer
from guide.ui.web.rendering import REFUSED, page
from knowledge.catalogs import switch_to
from knowledge.script import script
from knowledge.vocabulary import vocabulary


class Row(NamedTuple):
    """One of the answers so far."""

    name: str
    label: str
    value: str
    assumed: bool = False


def conversation(address: Address, form: Mapping[str, str] | None) -> Response:
    if form is None:
        state = address.state
        if not query(state):
            state = State(state.case._replace(place=office_place()))
        found = tuple(held(state.case.place, name) for name in address.found)
        return _turn_page(Turn(state, reading=found), address.heard)
    state, picked, words = address.state, form.get("pick", ""), form.get("words", "")
    if "at" in form:
        state = read_address(form["at"].encode(), state.case.today).state
    switch_to(Speech(language(), chosen=language() != ENGLISH).after(words).language)
    turn = reply(state, picked, words, read_pending(form.get("pending", "")))
    if isinstance(turn, Elsewhere):
        return RedirectResponse(turn.address, HTTPStatus.SEE_OTHER)
    if turn.move == "search":
        return search(Address(turn.state), {"words": turn.words})
    if turn.refused:
        return _turn_page(turn, picked=picked, words=words)
    heard = news(state, turn.state) if words.strip() or turn.understood else []
    if not (turn.remark or turn.aside or turn.pending):
        names = [one.id for one in turn.reading[:MOST_FOUND]]
        return RedirectResponse(link(turn.state, heard=heard, found=names), HTTPStatus.SEE_OTHER)
    if "at" in form and state == address.state and query(turn.state) != query(state):
        # A remark may quote the person, so no address can carry it. The browser sends the form again to
        # the new address, and `at` says where it was filled in.
        return RedirectResponse(link(turn.state), HTTPStatus.TEMPORARY_REDIRECT)
    unanswered = turn.state == state and not (turn.aside or turn.reading) and not read_command(words)
    return _turn_page(turn, heard, words=words if unanswered else "", said=words)


def directory(address: Address, _form: Mapping[str, str] | None) -> Response:
    entries = [
        (
            place,
            blank(State(address.state.case._replace(place=name))),
            [_(topic.title) for key, topic in vocabulary().topics.items() if open_law(name).answers(key)],
        )
        for name, place in places().items()
    ]
    return page("places.html", address.state, entries=entries)


def comparison(address: Address, _form: Mapping[str, str] | None) -> Response:
    if not address.state.case.topic:
        raise Rejected(_("There is nothing to compare yet. Ask a question first."))
    return page(
        "compare.html",
        address.state,
        comparison=compared(address.state.case),
        moved_to=lambda place: set_place(address.state._replace(changing=None), place),
    )


def _turn_page(
    turn: Turn, heard: Iterable[str] = (), picked: str = "", words: str = "", said: str = ""
) -> Response:
    """`words` go back into the box. `said` are those just sent, which a remark may quote."""
    state = turn.state
    seen = view(state)
    turn = fitted(turn, seen)
    rows = {row.name: row for row in _rows(state, seen)}
    if not seen.question:
        template = "answer.html"
    else:
        template = "menu.html" if seen.question.fact == "topic" and not state.among else "question.html"
        picked = picked or str(given_for(state, seen.question.fact))
    return page(
        template,
        state,
        REFUSED if turn.refused else 200,
        seen=seen,
        letter_offer="" if seen.question else letter_offer(state),
        turn=turn,
        said=said,
        pending=pending_field(turn.pending),
        rows=rows,
        understood=[rows[name] for name in heard if name in rows and not rows[name].assumed],
        error=turn.remark if turn.refused else "",
        picked=picked,
        words=words,
        welcome=_(script().welcome),
    )


def _rows(state: State, seen: View) -> list[Row]:
    case, facts = state.case, vocabulary().facts
    return [
        *([Row("place", _("Place"), places()[case.place].title)] if case.place else []),
        *([Row("topic", _("Question"), case.title)] if case.topic else []),
        *(Row(one.name, one.label, capitalized(one.value), one.assumed) for one in fact_rows(seen.answer)),
        *(
            Row(name, _(fact.label), _("Not clear yet"))
            for name, fact in facts.items()
            if name in case.doubted
        ),
    ]
