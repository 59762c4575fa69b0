"""One session at the terminal: the states gone through, and the moves that touch the user's files."""

from collections.abc import Callable
from datetime import date

from grammar.translation import ENGLISH, _
from grammar.values import Unreadable, spoken
from guide.answers.case import Case
from guide.casework.counter import Counter
from guide.casework.drafts import Draft, LeftOver, discard, find_left_over
from guide.casework.history import DEADLINE, SPILL
from guide.casework.letters.drafting import residents_letter
from guide.casework.preferences import read_preferences, remember
from guide.casework.printing import print_handout, write_calendar
from guide.casework.saved import SavedCase, find_case
from guide.conversation.commands import run_command
from guide.conversation.prompts import fitted
from guide.conversation.speech import Speech
from guide.conversation.state import Option, Pending, State, Turn, View, refused, view
from guide.conversation.turns import context_of, pick, take_turn
from guide.errors import Refusal
from guide.language.limits import LONGEST_MESSAGE
from guide.language.messages import read_message
from guide.law.library import places
from guide.law.office import office_place
from guide.present.card import FactRow, fact_rows
from knowledge.catalogs import switch_to
from knowledge.files import DataError

_RESUME = "resume"


class Session:
    def __init__(
        self,
        today: date,
        place: str | None = None,
        case: Case | None = None,
        saved: SavedCase | None = None,
        lang: str | None = None,
    ) -> None:
        self._speech = Speech(lang or ENGLISH, chosen=lang is not None)
        switch_to(self._speech.language)
        self._today = today
        self._fixed_place = place
        self._history: list[State] = []
        self._pending: Pending | None = None
        self._draft = Draft()
        self._left_over = None if case else find_left_over(today)
        self.counter = Counter(today, saved)
        waiting = saved.stored.reopened(saved.path, today).waiting if saved else ()
        self.state = State(case or self._blank(), waiting=waiting)
        self.view = self._view_of(self.state)

    @property
    def rows(self) -> list[FactRow]:
        """The answers and assumptions that can be changed."""
        return fact_rows(self.view.answer)

    @property
    def has_letter(self) -> bool:
        """Whether the answer on show has a letter that the person who asked might send."""
        if self.view.question or self.state.case.topic not in (DEADLINE, SPILL):
            return False
        return residents_letter(self.state) is not None

    def hear(self, text: str) -> Turn:
        self._speak(self._speech.after(text))
        offered = [option.value for option in self.view.options]
        if _RESUME in offered and text.strip() == str(offered.index(_RESUME) + 1):
            return self.pick(_RESUME)
        return self._step(lambda: self._taken(text))

    def pick(self, value: str) -> Turn:
        if value == _RESUME and (left := self._left_over):
            return self._step(lambda: self._resume(left))
        return self._step(lambda: self._carried_out(pick(self.state, value, self._pending)))

    def change(self, name: str) -> Turn:
        return self._step(lambda: pick(self.state, f"change:{name}"))

    def do(self, move: str, words: str = "") -> Turn:
        return self._step(lambda: self._carried_out(run_command(self.state, self.view, move, words)))

    def open(self, name: str) -> Turn:
        """Takes up a saved case."""
        return self._step(lambda: self.counter.open(name))

    def close(self) -> None:
        """A session that was ended on purpose leaves no draft of its own."""
        self._draft.erase()

    def _speak(self, speech: Speech) -> None:
        before, self._speech = self._speech, speech
        if speech.language != before.language:
            switch_to(speech.language)
            self.view = self._view_of(self.state)

    def _taken(self, text: str) -> Turn:
        try:
            turn = self.counter.hear(self.state, self.view, text)
        except (Refusal, Unreadable, DataError) as error:
            turn = refused(self.state, str(error))
        if turn:
            # A note can tell of an emergency as well as a question can.
            reading = read_message(text[:LONGEST_MESSAGE], self._today, context_of(self.state, self.view))
            case = turn.state.case._replace(danger=reading.danger, calm=False)
            return turn._replace(state=turn.state._replace(case=case)) if reading.danger else turn
        turn = self._heard(text)
        return turn._replace(remark=self.counter.explain(text) or turn.remark) if turn.refused else turn

    def _heard(self, text: str) -> Turn:
        turn = self._carried_out(take_turn(self.state, text, self._pending, self.view))
        if turn.supposed and not turn.remark:
            return turn._replace(remark=_("Say “back” to return to the case as it was."))
        return turn

    def _carried_out(self, turn: Turn) -> Turn:
        """Moves that only show something are left to the front end."""
        own = {
            "back": self._back,
            "new": self._new,
            "print": self._print,
            "print_both": lambda: self._print(both=True),
            "language": lambda: self._switch(turn.words),
            "calendar": self._calendar,
        }
        if turn.move in own:
            return own[turn.move]()
        return self.counter.make(self.state, turn.move, turn.words) or turn

    def _step(self, take: Callable[[], Turn]) -> Turn:
        """Whatever goes wrong, the conversation stays where it was, with all that was entered."""
        try:
            turn = take()
            seen = self._view_of(turn.state) if turn.state != self.state else None
        except (Refusal, Unreadable, DataError) as error:
            return refused(self.state, str(error))
        self._pending = turn.pending
        if seen is None:
            self._keep_draft()
            return turn
        asked, case = self.view.question, turn.state.case
        if asked and asked.fact == "place" and case.place and not turn.move:
            remember(place=case.place)
        if not turn.move:
            self._history.append(self.state)
        elif turn.move == "open":
            # Going back must not bring another case's facts under this one's label.
            self._history.clear()
        self.state, self.view = turn.state, seen
        self._keep_draft()
        return fitted(turn, seen)

    def _keep_draft(self) -> None:
        if self.state.case.topic:
            self._left_over = None
            self._draft.keep(self.state, self.counter.saved.name if self.counter.saved else None)

    def _view_of(self, state: State) -> View:
        seen = view(state)
        if (left := self._left_over) and state == State(self._blank()):
            offer = Option(
                _RESUME, _("Resume “{title}”").format(title=left.state.case.title), spoken(left.kept_at)
            )
            return seen._replace(options=(*seen.options, offer))
        return seen

    def _blank(self) -> Case:
        usual = (self._fixed_place, office_place(), read_preferences().place)
        return Case(
            next((place for place in usual if place and place in places()), None), None, {}, self._today
        )

    def _back(self) -> Turn:
        return (
            Turn(self._history.pop(), move="back")
            if self._history
            else refused(self.state, _("There is nothing to undo."))
        )

    def _new(self) -> Turn:
        self._history.clear()
        self._draft.erase()
        if self._left_over:
            discard(self._left_over)
        self._left_over = self.counter.saved = None
        blank = State(self._blank())
        if self.state == blank:
            self.view = self._view_of(blank)
        return Turn(blank, move="new")

    def _resume(self, left: LeftOver) -> Turn:
        self._draft.take_over(left)
        self.counter.saved = find_case(left.saved_as) if left.saved_as else None
        return Turn(left.state)

    def _switch(self, language: str) -> Turn:
        self._speak(Speech(language, chosen=True))
        return Turn(self.state, move="language", pending=self._pending)

    def _print(self, both: bool = False) -> Turn:
        return Turn(self.state, remark=print_handout(self.state.case, both))

    def _calendar(self) -> Turn:
        return Turn(self.state, remark=write_calendar(self.state.case))
