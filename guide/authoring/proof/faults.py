"""A fault in a place's rules, with a case that shows it."""

from collections.abc import Mapping
from typing import NamedTuple

from grammar.values import Value, written


class Fault(NamedTuple):
    kind: str
    message: str
    topic: str | None = None
    facts: Mapping[str, Value] | None = None
    caution: bool = False
    """Only a reader of the ordinance can settle it. It counts as a fault where the place is `strict`."""

    def replay(self, place: str) -> str | None:
        """The `guide ask` command that shows the fault, quoted for any shell."""
        if self.topic is None or self.facts is None:
            return None
        pairs = [f"{name}={written(value)}" for name, value in self.facts.items()]
        quoted = [f"'{pair}'" if "$" in pair else f'"{pair}"' if " " in pair else pair for pair in pairs]
        return " ".join(
            [f"guide ask --place {place} --topic {self.topic}", *(f"--fact {pair}" for pair in quoted)]
        )
