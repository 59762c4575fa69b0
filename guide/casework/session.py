"""One session at the terminal: the states gone through, and the moves that touch the user's files."""

from collections.abc import Callable
from datetime import date

from grammar.values import spoken
from guide.answers.case import Case
from guide.casework import saved
from guide.casework.preferences import read_preferences, remember
from guide.conversation import hearing, steering
from guide.conversation.state import Option, State, Turn, View, refused, view
from guide.errors import Refusal
from guide.law.library import places
from guide.law.office import read_office
from guide.present.card import FactRow, fact_rows
from knowledge.files import DataError

_RESUME = "resume"


class Session:
    def __init__(self, today: date, place: str | None = None, case: Case | None = None) -> None:
        self._today = today
        self._fixed_place = place
        self._history: list[State] = []
        self._refused = ""
        self._draft = None if case else saved.find_draft(today)
        self.state = State(case or self._blank())
        self.view = self._view_of(self.state)

    @property
    def rows(self) -> list[FactRow]:
        """The answers and assumptions that can be changed."""
        return fact_rows(self.view.answer)

    def hear(self, text: str) -> Turn:
        options, word = self.view.options, text.strip().rstrip(".")
        if self.view.numbered and word in map(str, range(1, len(options) + 1)):
            option = options[int(word) - 1]
            turn = self.pick(option.value)
            return turn._replace(understood=turn.understood or option.label)
        return self._step(lambda: self._heard(text))

    def pick(self, value: str) -> Turn:
        if value == _RESUME and (draft := self._draft):
            return self._step(lambda: Turn(State(draft.case)))
        return self._step(lambda: hearing.pick(self.state, value))

    def change(self, name: str) -> Turn:
        return self._step(lambda: hearing.pick(self.state, f"change:{name}"))

    def do(self, move: str) -> Turn:
        return self._step(lambda: self._carried_out(steering.make(self.state, self.view, move)))

    def close(self) -> None:
        """A session that was ended on purpose leaves no draft of its own."""
        if not self._draft:
            saved.erase_draft()

    def _heard(self, text: str) -> Turn:
        if steered := steering.steer(self.state, self.view, text):
            return self._carried_out(steered)
        turn, unfinished = hearing.hear(self.state, text), self._refused
        # "24x30", refused for want of a unit, is completed by "feet".
        if turn.refused and unfinished and (asked := self.view.question) and text.replace(" ", "").isalpha():
            completed = hearing.hear(self.state, f"{unfinished} {text}")
            turn = completed if asked.fact in completed.state.case.facts else turn
        self._refused = text if turn.refused else ""
        if turn.supposed and not turn.remark:
            return turn._replace(remark="Say “back” to return to the case as it was.")
        return turn

    def _carried_out(self, turn: Turn) -> Turn:
        """Moves that only show something are left to the front end."""
        own = {
            "back": self._back,
            "new": self._new,
            "save": self._save,
            "print": self._print,
            "calendar": self._calendar,
        }
        return own[turn.move]() if turn.move in own else turn

    def _step(self, take: Callable[[], Turn]) -> Turn:
        """Whatever goes wrong, the conversation stays where it was, with all that was entered."""
        try:
            turn = take()
            seen = self._view_of(turn.state) if turn.state != self.state else None
        except (Refusal, DataError) as error:
            return refused(self.state, str(error))
        if seen is None:
            return turn
        asked, case = self.view.question, turn.state.case
        if asked and asked.fact == "place" and case.place and not turn.move:
            remember(place=case.place)
        if not turn.move:
            self._history.append(self.state)
        self.state, self.view, self._refused = turn.state, seen, ""
        if case.topic:
            self._draft = None
            saved.keep_draft(case)
        return turn

    def _view_of(self, state: State) -> View:
        seen = view(state)
        if self._draft and state == State(self._blank()):
            title, when = self._draft.case.title, spoken(self._draft.kept_at)
            return seen._replace(options=(*seen.options, Option(_RESUME, f"Resume “{title}”", when)))
        return seen

    def _blank(self) -> Case:
        office = read_office()
        usual = (self._fixed_place, office and office.place, read_preferences().place)
        return Case(
            next((place for place in usual if place and place in places()), None), None, {}, self._today
        )

    def _back(self) -> Turn:
        return (
            Turn(self._history.pop(), move="back")
            if self._history
            else refused(self.state, "There is nothing to undo.")
        )

    def _new(self) -> Turn:
        self._history.clear()
        self._draft = None
        saved.erase_draft()
        blank = State(self._blank())
        if self.state == blank:
            self.view = self._view_of(blank)
        return Turn(blank, move="new")

    def _save(self) -> Turn:
        name = saved.save_case(self.state.case).stem
        return Turn(self.state, remark=f"Saved. To reopen it, run: guide {name}")

    def _print(self) -> Turn:
        from guide.casework.desk import print_handout

        return Turn(self.state, remark=print_handout(self.state.case))

    def _calendar(self) -> Turn:
        from guide.casework.desk import write_calendar

        return Turn(self.state, remark=write_calendar(self.state.case))
