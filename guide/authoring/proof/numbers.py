"""Proves that every number in a rule stands in the wording that the rule cites, or is marked as derived."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from guide.law.wording.numbers import Number, numbers_in
from guide.law.wording.statements import Statement, statements
from knowledge.packs import Pack

_numbers_in = lru_cache(maxsize=1024)(numbers_in)


def stated_in(provisions: Iterable[str], wording: Mapping[str, str]) -> list[Number]:
    return list(dict.fromkeys(number for name in provisions for number in _numbers_in(wording.get(name, ""))))


def unproved(statement: Statement, pack: Pack, wording: Mapping[str, str]) -> list[Number]:
    """A number that it only speaks of may also come from the state or federal law that it cites."""
    cited, sources = (*statement.cite, *statement.also), pack.layers.sources
    stated = [*stated_in(cited, wording), *statement.derived]
    outside = stated_in(cited, {name: sources[name].summary for name in cited if name in sources})
    lacking = [number for number in statement.spoken() if not number.is_among(stated + outside)]
    operative = [number for number in statement.operative() if not number.is_among(stated)]
    if statement.kind == "finding" and operative:
        operative = [
            number for number in operative if not number.is_among(outside + _in_rules(statement, pack))
        ]
    return list(dict.fromkeys(operative + lacking))


def _in_rules(finding: Statement, pack: Pack) -> list[Number]:
    """A finding may pick its cases by a threshold of its topic's rules, which is proved with those rules."""
    topics = set(pack.files[finding.path].topics)
    rules = (one for one in statements(pack) if one.kind == "rule" and one.source.reviewed)
    return [
        number for one in rules if topics & set(pack.files[one.path].topics) for number in one.operative()
    ]
