"""The counter's moves in a conversation: each does what a command does, to the saved case that is open."""

from collections.abc import Callable
from datetime import date
from functools import partial

from grammar.translation import ENGLISH, _, language
from grammar.values import Unreadable
from guide.answers.case import Case
from guide.casework import listings
from guide.casework.counter_phrases import event_and_rest, is_a_date, opening_move, read_event, read_numbers
from guide.casework.due import Docket, docket
from guide.casework.history import SPILL, about_enforcement
from guide.casework.letters.drafting import RESIDENTS_KINDS
from guide.casework.letters.from_office import checklist_items
from guide.casework.letters.grounds import LetterCase
from guide.casework.printing import write_letter
from guide.casework.recording import Change, read_day, record, replace_facts
from guide.casework.records import Stored, particulars, unsaved
from guide.casework.saved import (
    LONGEST_LABEL,
    SavedCase,
    find_case,
    read_case,
    read_shelf,
    reopen,
    save_case,
)
from guide.casework.tally import tally_of
from guide.conversation.state import State, Turn, View
from guide.errors import Refusal
from guide.present.text import paragraphs
from knowledge.casework import casework, event_kinds
from knowledge.catalogs import speaking
from knowledge.vocabulary import vocabulary

_MOST_LISTED = 8
_NONE_OPEN = "No saved case is open. Say “save as” with a label, or “open” with one."


class Counter:
    def __init__(self, today: date, saved: SavedCase | None = None) -> None:
        self._today = today
        self.saved = saved
        """The saved case that notes, events and letters are for."""
        self.docket = Docket([], [], [])
        self.checklist: list[tuple[str, str]] = []
        """These two are what the moves `due` and `missing_items` last found, for a front end to lay out."""

    @speaking(ENGLISH)
    def hear(self, state: State, seen: View, text: str) -> Turn | None:
        """None where the words are not for the counter: “open ditch” and “saved rainwater” are questions."""
        move, rest = opening_move(text) or ("", "")
        if move == "note" and self.saved:
            return self.make(state, move, rest)
        if "?" in text or (move != "save" and len(rest or text) > LONGEST_LABEL):
            return None
        if move == "open":
            return self._opened(found) if (found := find_case(rest)) else None
        if move == "saved" and " " in rest and not listings.matching(read_shelf().cases, rest):
            return None
        if move in ("tally", "missing_items") and not rest[0].isdecimal():
            return None
        if move in ("save", "saved", "tally", "missing_items") or (move and self.saved):
            return self.make(state, move, rest)
        replying = seen.question and seen.question.fact in ("event", "event_date", "served_date")
        if self.saved and not replying and (event := self._event_in(text)):
            return Turn(state, remark=self._record(event))
        return None

    def explain(self, text: str) -> str:
        """Why words that opened like a move were not one, for when they turn out to be nothing else."""
        move, rest = opening_move(text) or ("", "")
        if move in ("open", "saved"):
            return f"No saved case matches “{rest:.60}”. Say “saved” to list them."
        return _NONE_OPEN if move in ("note", "record", "strike") and not self.saved else ""

    def make(self, state: State, move: str, words: str = "") -> Turn | None:
        """The office's own moves are in English. What is said of a visitor's letter is for the visitor."""
        for_visitor = move == "letter" or casework().letters.get(move) in RESIDENTS_KINDS
        with speaking(language() if for_visitor else ENGLISH):
            return self._made(state, move, words)

    def _made(self, state: State, move: str, words: str) -> Turn | None:
        if move == "missing_items" and not words:
            return self._checklist(state)
        doings: dict[str, Callable[[], str]] = {
            "save": lambda: self._save(state, words),
            "saved": lambda: self._list(words),
            "case": lambda: listings.case_text(self._open(), self._today),
            "note": lambda: self._note(words),
            "record": lambda: self._record(self._event_in(words)),
            "strike": lambda: self._strike(words),
            "close": lambda: listings.closed_text(self._change(Change(closed=True))),
            "reopen": lambda: f"{self._change(Change(closed=False)).title} is open again.",
            "tally": lambda: self._tally(words),
            "letter": lambda: self._letter(state, None),
            **{name: partial(self._letter, state, kind, words) for name, kind in casework().letters.items()},
        }
        if move == "due":
            self.docket = docket(self._today)
        return Turn(state, remark=doings[move]()) if move in doings else None

    def open(self, name: str) -> Turn:
        if not (saved := find_case(name)):
            raise Refusal(f"{name} is no longer among the saved cases.")
        return self._opened(saved)

    def _opened(self, saved: SavedCase) -> Turn:
        reopened = reopen(saved, self._today)
        self.saved = saved
        return Turn(reopened.state, remark=listings.opened_text(reopened), move="open")

    def _open(self) -> SavedCase:
        """As it is now, since another clerk may have added to it."""
        if not self.saved:
            raise Refusal(_NONE_OPEN)
        return read_case(self.saved.path)

    def _change(self, change: Change) -> SavedCase:
        self.saved = record(self._open(), change, self._today)
        return self.saved

    def _holds(self, case: Case) -> bool:
        """Whether the open saved case is this one, unchanged."""
        unflagged = case._replace(danger=None, calm=False)
        held = self.saved and self.saved.stored.as_case(case.today)._replace(danger=None, calm=False)
        return held == unflagged

    def _save(self, state: State, label: str) -> str:
        """A saved case's facts are replaced only when it is named, so the next visitor's never are its."""
        if not (case := state.case).topic:
            raise Refusal(_("Ask a question first."))
        old = self._open().stored.label if self.saved else ""
        if self._holds(case) and not (old and label and old.casefold() != label.casefold()):
            saved = self._change(Change(label=label)) if label else self._open()
        elif old and old.casefold().split() == label.casefold().split():
            saved = replace_facts(self._open(), case, _beside(state))
        elif old and not label:
            raise Refusal(
                f"{old} is open, with other facts. Say “save as {old}” to replace them, "
                "or “save as” with another label for a new case."
            )
        else:
            saved = save_case(case, label, _beside(state))
        self.saved = saved
        said = _("Saved as a complaint. To reopen it, run: guide {name}")
        said = said if saved.stored.is_complaint else _("Saved. To reopen it, run: guide {name}")
        return said.format(name=saved.name)

    def _list(self, words: str) -> str:
        shelf = read_shelf()
        found = listings.matching(shelf.cases, words)
        more = f"{len(found) - _MOST_LISTED:,} more: add words to narrow it. " * (len(found) > _MOST_LISTED)
        closing = f"{more}To take one up, say “open” with its label or name."
        if not found:
            closing = "No saved case holds all those words." if shelf.cases else "No case is saved."
        listed = "\n".join(map(listings.saved_text, found[:_MOST_LISTED]))
        return paragraphs(
            listed, *shelf.faults[:_MOST_LISTED], closing if shelf.cases or not shelf.faults else ""
        )

    def _note(self, text: str) -> str:
        if not text:
            raise Refusal("Say “note” and then the note, as in “note called the owner”.")
        return f"Noted on {self._change(Change(notes=(text,))).title}. A note does not change the answer."

    def _event_in(self, text: str) -> tuple[str, date] | None:
        for name, rest in event_and_rest(text):
            if not rest:
                raise Refusal(f"Add its date, as in “{text.strip(' .')} on March 9”.")
            if is_a_date(rest, self._today):
                return name, read_day(rest, self._today)
        return None

    def _record(self, event: tuple[str, date] | None) -> str:
        if not event:
            names = ", ".join(name.replace("_", " ") for name in event_kinds())
            raise Refusal(
                f"Say what happened and when, as in “appeal filed on March 9”. The events: {names}."
            )
        return listings.recorded_text(self._change(Change(event=event)), event, self._today)

    def _strike(self, words: str) -> str:
        saved = self._change(Change(strike=read_event(words)))
        return f"{saved.title}: {saved.stored.notes[-1].text}"

    def _tally(self, words: str) -> str:
        if words and not (words.isdecimal() and len(words) == 4):
            raise Unreadable("Say “tally” alone for this year, or with a year, as in “tally 2027”.")
        tally = tally_of(int(words or self._today.year), self._today)
        return paragraphs(listings.tally_text(tally), *tally.faults[:_MOST_LISTED])

    def _subject(self, state: State) -> Stored:
        """What a letter is drafted from: the open saved case, unless the talk has left it."""
        if self.saved and not _is_another_matter(state.case, self.saved.stored):
            return self._open().stored
        if not state.case.topic:
            raise Refusal(_("Ask a question first."))
        return unsaved(state)

    def _checklist(self, state: State) -> Turn:
        self.checklist = checklist_items(LetterCase.of(self._subject(state), self._today))
        return Turn(state, move="missing_items")

    def _letter(self, state: State, kind: str | None, ticks: str = "") -> str:
        return write_letter(self._subject(state), kind, self._today, read_numbers(ticks))


def _beside(state: State) -> tuple[Case, ...]:
    """The questions that wait, and a spill that the case in hand follows from, since its dates run on."""
    case, last = state.case, state.earlier[-1] if state.earlier else None
    if last and last.topic == SPILL and last.place == case.place and about_enforcement(case.topic):
        return (*state.waiting, last)
    return state.waiting


def _is_another_matter(case: Case, stored: Stored) -> bool:
    """A follow-up, such as on the fine, is not. Another place, subject or value of a saved fact is."""
    facts: dict[str, str] = particulars(case)["facts"]
    subject = vocabulary().topics[case.topic].subject if case.topic else None
    telling = facts.keys() & {*stored.facts, subject}
    added = case.matter == stored.topic and facts != stored.facts
    return case.place != stored.place or added or any(facts[one] != stored.facts.get(one) for one in telling)
