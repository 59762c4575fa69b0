"""Accounts for every provision: it is cited, or defines a term, or is marked as deciding nothing."""

from typing import NamedTuple

from knowledge.packs import Pack


class Coverage(NamedTuple):
    cited: list[str]
    definitions: list[str]
    idle: list[str]
    unaccounted: list[str]


def coverage(pack: Pack) -> Coverage:
    rules = [rule for file in pack.files.values() for rule in file.rule]
    findings = [finding for file in pack.files.values() for finding in file.finding]
    items = [item for rule in rules for name in rule.checklist for item in pack.checklists[name].items]
    cited = {name for rule in rules for name in (*rule.cite, *rule.also)}
    cited |= {name for finding in findings for name in finding.cite} | {
        name for item in items for name in item.cite
    }
    found = Coverage([], [], [], [])
    for name, provision in pack.outline.provision.items():
        if name in cited:
            found.cited.append(name)
        elif provision.idle:
            found.idle.append(name)
        elif provision.defines:
            found.definitions.append(name)
        else:
            found.unaccounted.append(name)
    return found
