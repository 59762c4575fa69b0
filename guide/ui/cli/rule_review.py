"""`guide place review` for written rules: those carried from a sister place, or on amended wording."""

import click

from guide.authoring.towns.reports.carried import rule_report
from guide.authoring.towns.sister import reviewing
from guide.authoring.towns.sister.comparing import Comparison
from guide.authoring.towns.writing import is_editable
from guide.errors import Refusal
from guide.law.wording.statements import Statement
from guide.ui.cli.common import say


def settle_one(
    name: str, rule: str, swaps: tuple[tuple[str, str], ...], settings: tuple[str, ...], choice: str | None
) -> None:
    comparison = Comparison.of(name)
    if section := comparison.text.extra.get(rule):
        say(f"{section.label} is new:\n{section.wording}")
        if choice == "accept":
            reviewing.accept_section(comparison, rule)
            say(f"Accepted {rule}. Answers no longer warn of it.")
        return
    if settings or swaps:
        changes = dict(map(reviewing.read_setting, settings))
        reviewing.edit(comparison.law.pack, comparison.find(rule), changes, dict(swaps))
    _settle(*_shown(name, rule), choice)


def go_through(name: str, topic: str | None, only_list: bool) -> None:
    comparison = Comparison.of(name)
    if only_list:
        for one in comparison.waiting(topic):
            say("\n  ".join([one.key, *comparison.obstacles(one)]))
    else:
        _interview(name, [one.key for one in comparison.waiting(topic)])
    comparison = Comparison.of(name)
    for section in dict.fromkeys(one.section for one in comparison.text.bearings):
        say(
            f'Answers warn of a new section. To read it: guide place review {name} "{section}"', err=only_list
        )
    left = len(comparison.waiting())
    say(
        f"{left} to review in {name}." if left else f"Nothing awaits review. Next: guide check {name}",
        err=only_list,
    )


def _shown(name: str, rule: str) -> tuple[Comparison, Statement]:
    comparison = Comparison.of(name)
    statement = comparison.find(rule)
    say("\n".join(rule_report(comparison, statement)))
    return comparison, statement


def _settle(comparison: Comparison, statement: Statement, choice: str | None) -> None:
    if choice == "accept":
        reviewing.accept(comparison, statement)
        say(f"Accepted {statement.key}.")
    elif choice == "drop":
        reviewing.drop(comparison.law.pack, statement)
        say(f"Dropped {statement.key}.")


def _interview(name: str, keys: list[str]) -> None:
    """Each decision is saved at once, so stopping loses nothing."""
    try:
        for count, key in enumerate(keys, 1):
            say(f"\n[{count} of {len(keys)}]")
            if not _decide(name, key):
                return
    except click.Abort:
        say("")


def _decide(name: str, key: str) -> bool:
    """False if the person wants to stop."""
    comparison, statement = _shown(name, key)
    editing = ("edit", "drop") if is_editable(comparison.law.pack) else ()
    while True:
        choice = _asked_choice(["accept", *editing, "skip", "quit"])
        try:
            if choice != "edit":
                _settle(comparison, statement, choice)
                return choice != "quit"
            reviewing.edit(comparison.law.pack, statement, *_asked_edit())
            comparison, statement = _shown(name, key)
        except Refusal as refusal:
            say(str(refusal))


def _asked_choice(choices: list[str]) -> str:
    while True:
        reply = click.prompt(", ".join(choices).capitalize(), default="skip").strip().lower()
        if choice := next((one for one in choices if reply in (one, one[0])), None):
            return choice
        say("Type one of those words, or its first letter.")


def _asked_edit() -> tuple[dict[str, str], dict[str, str]]:
    typed = click.prompt("Words to change (such as 30 days), or KEY=VALUE (such as cite=12-3)")
    key = typed.partition("=")[0].strip()
    if "=" in typed and " " not in key:
        return dict([reviewing.read_setting(typed)]), {}
    return {}, {typed.strip(): click.prompt("Change them to").strip()}
