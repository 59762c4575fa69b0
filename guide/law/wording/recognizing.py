"""Finds the sentences that the clause patterns recognize, and reads their blanks."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from string import ascii_lowercase, ascii_uppercase
from typing import NamedTuple

from guide.law.wording.numbers import Number, numbers_in
from guide.law.wording.sentences import Sentence
from knowledge.clauses import Clause, Finder, expression, patterns

Span = tuple[int, int]

_PLAIN = str.maketrans(ascii_uppercase + "«»¶’‘“”\u2010\u2011–—\t", ascii_lowercase + "   ''\"\"---- ")
_BEFORE, _AFTER = 1500, 600
_MOST_HITS = 8
_LONGEST_MARK = 90
_KINDS = {"period": ("day", "business day", "hour"), "years": ("year",), "money": ("money",)}
_DAYS_IN_A_WEEK = 7


class Match(NamedTuple):
    clause: str
    item: str | None
    sentence: Sentence
    figure: Number | None
    choices: dict[str, str]
    marks: tuple[Span, ...]
    """The words of the sentence that it was recognized by."""


@lru_cache(maxsize=16_384)
def plain(words: str) -> str:
    """As the patterns read it. Every character keeps its position."""
    return words.translate(_PLAIN)


def mentions(source: str, words: str) -> bool:
    return bool(expression(source).search(plain(words)))


def recognize(sentences: Sequence[Sentence]) -> Iterator[Match]:
    """Clause by clause, and within a clause in the order of the text."""
    sections: defaultdict[int, list[str]] = defaultdict(list)
    for one in sentences:
        sections[one.section] += [plain(one.setting[0]), plain(one.words)]
    whole = {section: " ".join(parts) for section, parts in sections.items()}
    for name, clause in patterns().clauses.items():
        fitting = {section for section, words in whole.items() if expression(clause.context).search(words)}
        for one in sentences:
            if one.section in fitting:
                yield from _matches(name, clause, one, whole[one.section])


def read_as(name: str, item: str | None, sentence: Sentence) -> Match | None:
    """One sentence as one clause, wherever it stands."""
    found = _matches(name, patterns().clauses[name], sentence, plain(sentence.words))
    return next((one for one in found if one.item == item), None)


def read_figure(words: str, kind: str) -> Number | None:
    """None unless it states one figure of this kind: "ten (15) days" states two."""
    stated = figures_of_kind(words, kind)
    repeated = [one for part in re.findall(r"\((.*?)\)", words) for one in numbers_in(part)]
    if len(stated) != 1 or not stated[0].amount or (kind != "money" and stated[0].amount.denominator != 1):
        return None
    in_words = numbers_in(words)[0]
    return stated[0] if all(one.amount == in_words.amount for one in repeated) else None


def figures_of_kind(words: str, kind: str) -> list[Number]:
    """Weeks are given in days, which is what rules count in."""
    stated = numbers_in(words)
    in_days = (Number("day", one.amount * _DAYS_IN_A_WEEK) if one.kind == "week" else one for one in stated)
    return [one for one in in_days if one.kind in _KINDS[kind]]


def figure_marks(words: str, figure: Number) -> tuple[Span, ...]:
    hits = (hit for source in ("<span>", "<money>") for hit in expression(source).finditer(plain(words)))
    return tuple(hit.span() for hit in hits if figure in numbers_in(hit[0]))


def loose_ends(sentence: Sentence, bans: bool) -> tuple[Span, ...]:
    """Where it has a period or a sum, or bans something. A purpose or a definition has none."""
    words = plain(sentence.words)
    if expression("<aside>|^[^¶]*definitions").search(_framed(sentence, words, 0, 0)):
        return ()
    bans = bans and not expression("<blanket_ban>").search(words)
    hits = expression("<time_limit>|<banning>" if bans else "<time_limit>").finditer(words)
    return tuple(hit.span() for hit in hits)


def _framed(sentence: Sentence, words: str, start: int, end: int) -> str:
    setting = "".join(f"{plain(lead)} ¶ " for lead in sentence.setting)
    return f"{setting}{words[max(0, start - _BEFORE) : start]}«{words[start:end]}»{words[end : end + _AFTER]}"


def _matches(name: str, clause: Clause, sentence: Sentence, section: str) -> Iterator[Match]:
    words = plain(sentence.words)
    finders: list[tuple[str | None, Finder]] = [*clause.item.items()] or [(None, clause)]
    for item, finder in finders:
        for start, end in _focuses(finder, words):
            framed = _framed(sentence, words, start, end)
            if not _fits(clause, framed) or (finder is not clause and not _fits(finder, framed)):
                continue
            figure = read_figure(words[start:end], clause.figure) if clause.figure else None
            if clause.figure and not figure:
                continue
            choices, reach = _choices(clause, framed, section)
            yield Match(name, item, sentence, figure, choices, _marks(words, start, end + reach))


def _focuses(finder: Finder, words: str) -> list[Span]:
    hits = (hit for source in finder.find for hit in islice(expression(source).finditer(words), _MOST_HITS))
    return sorted({hit.span("it") if "it" in hit.re.groupindex else hit.span() for hit in hits})


def _fits(finder: Finder, framed: str) -> bool:
    needed = all(expression(source).search(framed) for source in finder.needs)
    return needed and not any(expression(source).search(framed) for source in finder.unless)


def _choices(clause: Clause, framed: str, section: str) -> tuple[dict[str, str], int]:
    """Also how far past a figure the words run that say what it is counted from."""
    chosen = {}
    for name, blank in clause.blank.items():
        found = (
            key
            for key, choice in blank.choice.items()
            if any(expression(source).search(framed) for source in choice.find)
            and expression(choice.context).search(section)
        )
        chosen[name] = next(found, None) or next(key for key, one in blank.choice.items() if not one.find)
    start = expression(r"»<from>( [\w/'-]+){1,8}").search(framed) if clause.figure else None
    return chosen, len(start[0]) - 1 if start else 0


def _marks(words: str, start: int, end: int) -> tuple[Span, ...]:
    """Whole words. Of a long match, only the two ends."""
    start = words.rfind(" ", 0, start + 1) + 1
    end += len(re.split(r"\W", words[end : end + 20], maxsplit=1)[0])
    if end - start <= _LONGEST_MARK:
        return ((start, end),)
    third = _LONGEST_MARK // 3
    return (start, words.rfind(" ", start, start + third)), (
        words.find(" ", end - third, end) + 1 or end,
        end,
    )
