"""The question tree, derived from the rules and built only as far as people walk it."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import combinations
from typing import Literal, NamedTuple, TypeAlias

from grammar.values import UNKNOWN, Value
from guide.rules.outcomes import strictness
from guide.rules.rulebook import Rulebook
from guide.rules.rulings import Ruling, rule_on
from guide.rules.space import Worlds
from knowledge.vocabulary import ceilings, vocabulary


class Slot(NamedTuple):
    """What is known of one fact. A `doubted` one is open, and may not be assumed."""

    status: Literal["given", "unknown", "open", "doubted"]
    cells: Sequence[int]


Position: TypeAlias = tuple[Slot, ...]


@cache
def given(cell: int) -> Slot:
    return Slot("given", (cell,))


@dataclass(frozen=True, eq=False)
class Leaf:
    worlds: Worlds
    ruling: Ruling
    assumed: tuple[str, ...]
    """The facts taken as usual, where that changes the verdict, a value or a deciding citation."""
    risky: tuple[str, ...]
    """Those of them that may hide a stricter answer. An interview leaves none."""
    strict: tuple[str, ...]
    """The risky ones that took the strict value: a milder one leaves the case undecided, at worst."""
    missing: tuple[str, ...]
    """The facts that are not known and would change the answer."""


class Tree:
    def __init__(self, book: Rulebook) -> None:
        self.book = book
        self.node = lru_cache(maxsize=4096)(self._node)
        self._narrowed: dict[frozenset[str], Tree] = {frozenset(): self}

    def narrowed(self, facts: Mapping[str, Value]) -> "Tree":
        """The tree with those rules in force whose `given` these facts already show."""
        return self.with_rules(self.book.reach.shown_by(facts))

    def with_rules(self, shown: frozenset[str]) -> "Tree":
        if shown not in self._narrowed:
            self._narrowed[shown] = Tree(Rulebook(self.book.topic, self.book.written, shown))
        return self._narrowed[shown]

    def walk(self, facts: Mapping[str, Value], interview: bool, doubted: Collection[str] = ()) -> str | Leaf:
        """The fact to ask for next, or the leaf that these facts reach."""
        return self.node(tuple(self._slot(name, facts, doubted) for name in self.book.order), interview)

    def _slot(self, name: str, facts: Mapping[str, Value], doubted: Collection[str]) -> Slot:
        space, value = self.book.space, facts.get(name)
        cells = space.left_by(facts, name) if name in space.cells else (0,)
        if value is None:
            return Slot("doubted" if name in doubted else "open", cells)
        is_whole = value != UNKNOWN and value not in vocabulary().facts[name].partial
        return Slot("given" if is_whole else "unknown", cells)

    def _node(self, position: Position, interview: bool) -> str | Leaf:
        book = self.book
        slots = dict(zip(book.order, position, strict=True))
        known = book.space.possible
        for name in book.space.cells:
            known &= book.space.where(name, slots[name].cells)

        assumed = self._assumable(slots, known, interview)
        worlds = self._assuming(known, assumed)
        unsettled = [name for name, slot in slots.items() if slot.status != "given" and name not in assumed]
        missing = tuple(name for name in unsettled if book.matters(name, worlds))
        if interview:
            # The size of the lot may settle what someone could not say of the ground disturbed,
            # and the date on a notice is the earliest that it can have been delivered.
            unknown = [name for name in missing if slots[name].status == "unknown"]
            bounds = {
                bound for name in unknown for bound in (*ceilings(name), vocabulary().follows.get(name))
            }
            wanted = {*missing, *bounds, vocabulary().topics[book.topic].subject}
            for name in unsettled:
                if name in wanted and slots[name].status != "unknown":
                    return name
        shown, risky = self._weigh(assumed, known, worlds)
        strict = tuple(name for name in risky if self._is_strict(name, worlds))
        return Leaf(worlds, rule_on(book, worlds), shown, risky, strict, missing)

    def _is_strict(self, name: str, worlds: Worlds) -> bool:
        if not (milder := vocabulary().facts[name].usual_outranks):
            return False
        space = self.book.space
        chosen = space.where(name, map(space.cells[name].locate, milder))
        others = self.book.outcomes_in(space.varied(worlds, name) & chosen)
        return all(strictness(other.verdict) <= strictness("not_covered") for other in others)

    def _assuming(self, worlds: Worlds, names: Iterable[str]) -> Worlds:
        space = self.book.space
        for name in names:
            if name in space.cells:
                worlds &= space.where(name, [space.cells[name].locate(vocabulary().usual[name])])
        return worlds

    def _assumable(self, slots: Mapping[str, Slot], known: Worlds, interview: bool) -> list[str]:
        """Without an interview, every usual value. In one, only those that hide nothing stricter."""
        words = vocabulary()
        candidates = [
            name
            for name, slot in slots.items()
            if slot.status == "open"
            and (
                name in words.usual
                or (name in words.follows and slots[words.follows[name]].status == "given")
            )
        ]
        if not interview:
            return candidates
        # One safe assumption can make another safe: with no state permit, a hose cannot make paint worse.
        safe: list[str] = []
        while more := next(
            (n for n in candidates if n not in safe and not self._hides_stricter(n, known)), None
        ):
            safe.append(more)
            known = self._assuming(known, [more])
        return safe

    def _hides_stricter(self, name: str, worlds: Worlds) -> bool:
        """A usual date is the earliest that it can be, which `guide check` proves to be the strictest."""
        usual = self._assuming(worlds, [name])
        if vocabulary().facts[name].kind != "date" and self.book.feeds_value(name, usual):
            return True
        return name in self.book.space.cells and self.book.can_tighten(name, usual, worlds)

    def _weigh(
        self, assumed: list[str], known: Worlds, worlds: Worlds
    ) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """Which assumptions count, and which of those may hide a stricter answer."""

        def counts(name: str, freed: Worlds) -> bool:
            book = self.book
            return (
                book.feeds_value(name, worlds)
                or book.changes_outcome(name, freed)
                or book.changes_citation(name, freed)
            )

        alone = {name: self._assuming(known, set(assumed) - {name}) for name in assumed}
        freed = {name: scope for name, scope in alone.items() if counts(name, scope)}
        # Two assumptions may count only together, as a state permit and a written approval do.
        for pair in combinations([name for name in assumed if name not in freed], 2):
            together = self._assuming(known, set(assumed) - set(pair))
            freed |= {name: together for name in pair if counts(name, together)}
        shown = tuple(name for name in self.book.order if name in freed)
        return shown, tuple(name for name in shown if self._hides_stricter(name, freed[name]))
