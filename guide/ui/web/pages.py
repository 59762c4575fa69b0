"""Each page, from the state that its address gives."""

from collections.abc import Iterable, Mapping
from http import HTTPStatus
from typing import Any, NamedTuple

from starlette.responses import RedirectResponse, Response

from guide.answers.questions import capitalized
from guide.answers.search import look_up, search
from guide.conversation.moves import read_move
from guide.conversation.state import State, Turn, View, view
from guide.errors import Refusal
from guide.law.library import open_law, places
from guide.present.about import outline
from guide.present.card import fact_rows
from guide.present.comparison import comparison as compared
from guide.ui.web.address import Address, link, query, read_address
from guide.ui.web.incoming import Rejected
from guide.ui.web.letters import letter_offer
from guide.ui.web.rendering import render
from guide.ui.web.replies import Elsewhere, blank, given_for, news, reply
from knowledge.script import script
from knowledge.vocabulary import vocabulary

REFUSED = 422


class Row(NamedTuple):
    """One of the answers so far."""

    name: str
    label: str
    value: str
    assumed: bool = False


def conversation(address: Address, form: Mapping[str, str] | None) -> Response:
    if form is None:
        return _turn_page(Turn(address.state), address.heard)
    state, picked, words = address.state, form.get("pick", ""), form.get("words", "")
    if "at" in form:
        state = read_address(form["at"].encode(), state.case.today).state
    turn = reply(state, picked, words)
    if isinstance(turn, Elsewhere):
        return RedirectResponse(turn.address, HTTPStatus.SEE_OTHER)
    if turn.move == "search":
        return reading(address, {"words": turn.words})
    if turn.refused:
        return _turn_page(turn, picked=picked, words=words)
    heard = news(state, turn.state) if words.strip() or turn.understood else []
    if not (turn.remark or turn.aside):
        return RedirectResponse(link(turn.state, heard=heard), HTTPStatus.SEE_OTHER)
    if "at" in form and state == address.state and query(turn.state) != query(state):
        # A remark may quote the person, so no address can carry it. The browser sends the form again to
        # the new address, and `at` says where it was filled in.
        return RedirectResponse(link(turn.state), HTTPStatus.TEMPORARY_REDIRECT)
    unanswered = turn.state == state and not turn.aside and not read_move(words)
    return _turn_page(turn, heard, words=words if unanswered else "")


def reading(address: Address, form: Mapping[str, str] | None) -> Response:
    state = address.state
    if not state.case.place:
        return RedirectResponse(link(state, "places"), HTTPStatus.SEE_OTHER)
    law, words = open_law(state.case.place), (form or {}).get("words", "").strip()
    try:
        found, error = search(law, words), ""
        if any(map(str.isdigit, words)):
            found = look_up(law, words) or found
    except Refusal as refusal:
        found, error = (), str(refusal)
    sections = [] if words else outline(law)
    context = {"words": words, "found": found, "error": error, "sections": sections}
    return _page("search.html", state, REFUSED if error else 200, **context)


def directory(address: Address, _form: Mapping[str, str] | None) -> Response:
    entries = [
        (
            place,
            blank(State(address.state.case._replace(place=name))),
            [topic.title for key, topic in vocabulary().topics.items() if open_law(name).answers(key)],
        )
        for name, place in places().items()
    ]
    return _page("places.html", address.state, entries=entries)


def comparison(address: Address, _form: Mapping[str, str] | None) -> Response:
    if not address.state.case.topic:
        raise Rejected("There is nothing to compare yet. Ask a question first.")
    return _page("compare.html", address.state, comparison=compared(address.state.case))


def _turn_page(turn: Turn, heard: Iterable[str] = (), picked: str = "", words: str = "") -> Response:
    state = turn.state
    seen = view(state)
    rows = {row.name: row for row in _rows(state, seen)}
    if not seen.question:
        template = "answer.html"
    else:
        template = "menu.html" if seen.question.fact == "topic" and not state.among else "question.html"
        picked = picked or str(given_for(state, seen.question.fact))
    return _page(
        template,
        state,
        REFUSED if turn.refused else 200,
        seen=seen,
        letter_offer="" if seen.question else letter_offer(state),
        turn=turn,
        rows=rows,
        understood=[rows[name] for name in heard if name in rows and not rows[name].assumed],
        error=turn.remark if turn.refused else "",
        picked=picked,
        words=words,
        welcome=script().welcome,
    )


def _rows(state: State, seen: View) -> list[Row]:
    case, facts = state.case, vocabulary().facts
    return [
        *([Row("place", "Place", places()[case.place].title)] if case.place else []),
        *([Row("topic", "Question", case.title)] if case.topic else []),
        *(Row(one.name, one.label, capitalized(one.value), one.assumed) for one in fact_rows(seen.answer)),
        *(Row(name, fact.label, "Not clear yet") for name, fact in facts.items() if name in case.doubted),
    ]


def _page(template: str, state: State, status: int = 200, **context: Any) -> Response:
    case = state.case
    return render(
        template,
        status,
        state=state,
        settled=State(case),
        blank=blank(state),
        place=places()[case.place] if case.place else None,
        changing=lambda name: State(case, changing=name),
        moved_to=lambda place: State(case._replace(place=place)),
        **context,
    )
