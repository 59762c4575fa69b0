"""A question tree with its citations, as text or as a Mermaid flowchart, for an attorney to review."""

from collections import Counter
from collections.abc import Iterator
from datetime import date

from guide.answers.figures import Figures
from guide.answers.headlines import BADGES
from guide.answers.questions import fact_question
from guide.law.library import Law
from guide.present.card import short_label
from guide.rules.paths import Ask, Node, whole
from guide.rules.tree import Leaf
from knowledge.vocabulary import vocabulary


class Drawing:
    def __init__(self, law: Law, topic: str) -> None:
        self._law = law
        self._topic = topic
        self._tree = law.tree(topic)
        self._root = whole(self._tree)
        self._numbers: dict[Node, int] = {}
        self._parents: Counter[Node] = Counter()
        self._number(self._root)

    def text(self) -> str:
        title = f"{self._law.place.title}: {vocabulary().topics[self._topic].title}"
        return "\n".join([title, "", *self._lines(self._root, "", set()), *self._given()])

    def mermaid(self) -> str:
        def quoted(*lines: str) -> str:
            return (
                '"'
                + "<br>".join("".join(f"#{ord(c)};" if c in '"<>#&`' else c for c in one) for one in lines)
                + '"'
            )

        lines = ["flowchart TD"]
        for node, number in self._numbers.items():
            if isinstance(node, Leaf):
                lines.append(f"  n{number}[{quoted(*self._ruling(node))}]")
                continue
            lines.append(f"  n{number}([{quoted(self._question(node))}])")
            lines += [
                f"  n{number} -->|{quoted(self._reply(node, cells))}| n{self._numbers[then]}"
                for cells, then in node.replies
            ]
        return "\n".join(lines)

    def _given(self) -> Iterator[str]:
        """The rules that are never asked about, and so have no place in the tree."""
        book = self._tree.book
        if book.reach.givens:
            yield from ("", "Never asked, but in force once the facts already known show it:")
        for rule in (rule for rule in book.written.rules if rule.id in book.reach.givens):
            sources = "; ".join(short_label(self._law.citations.cite(name)) for name in rule.cite)
            yield f"  {rule.id}: {rule.say}" + (f" ({sources})" if sources else "")

    def _number(self, node: Node) -> None:
        self._parents[node] += 1
        if node not in self._numbers:
            self._numbers[node] = len(self._numbers) + 1
            for _, then in node.replies if isinstance(node, Ask) else ():
                self._number(then)

    def _lines(self, node: Node, indent: str, drawn: set[Node]) -> Iterator[str]:
        first, *rest = self._ruling(node) if isinstance(node, Leaf) else [self._question(node)]
        tag = f"[{self._numbers[node]}]"
        if node in drawn:
            yield f"{indent}as at {tag}: {first}"
            return
        drawn.add(node)
        yield indent + (f"{tag} " if self._parents[node] > 1 else "") + first
        yield from (f"{indent}  {line}" for line in rest)
        if isinstance(node, Ask):
            for index, (cells, then) in enumerate(node.replies, 1):
                last = index == len(node.replies)
                yield f"{indent}{'└' if last else '├'}─ {self._reply(node, cells)}"
                yield from self._lines(then, indent + ("   " if last else "│  "), drawn)

    def _question(self, node: Ask) -> str:
        return fact_question(node.fact, self._topic, {}).text

    def _reply(self, node: Ask, cells: tuple[int, ...]) -> str:
        return self._tree.book.space.cells[node.fact].label(cells) if cells else "any"

    def _ruling(self, leaf: Leaf) -> list[str]:
        ruling, words = leaf.ruling, vocabulary()
        sources = "; ".join(
            dict.fromkeys(short_label(self._law.citations.cite(name)) for name in ruling.deciding)
        )
        badge = BADGES[ruling.verdict]
        lines = [f"{badge.sign} {badge.words}" + (f" ({sources})" if sources else "")]
        figures = Figures(ruling.grants, {}, (), self._law.calendar, date.today())
        lines += [f"{figure.label}: {figure.text}" for figure in figures.shown]
        lines.append(f"rules: {', '.join(rule.id for rule in ruling.rules) or 'none'}")
        if leaf.assumed:
            lines.append(
                "assumed: " + ", ".join(f"{name} = {words.facts[name].usual}" for name in leaf.assumed)
            )
        return lines
