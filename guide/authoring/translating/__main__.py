"""The translators' commands. Each takes the names of some catalogs, or else works on all."""

import sys
from collections.abc import Sequence

import click

from grammar.translation import ENGLISH
from guide.authoring.translating import upkeep
from guide.authoring.translating.sources import sentences
from knowledge.catalogs import FOLDER, forms, others

_language = click.option(
    "--lang", type=click.Choice(list(others(ENGLISH))), default=next(iter(others(ENGLISH)))
)
_names = click.argument("names", nargs=-1)


@click.group()
def translating() -> None:
    """Keep the catalogs in knowledge/translations in step with the English."""


@translating.command()
@_names
@_language
def update(names: tuple[str, ...], lang: str) -> None:
    """Add the new sentences, and drop those that are gone or changed."""
    wanted = sentences()
    (FOLDER / lang).mkdir(exist_ok=True)
    upkeep.update(FOLDER / lang, wanted, _chosen(names, list(wanted)))


@translating.command()
@_names
@_language
def check(names: tuple[str, ...], lang: str) -> None:
    """Count what is left to translate, and compare numbers and placeholders. Exits 1 unless all is done."""
    wanted, done = sentences(), True
    for name in _chosen(names, list(wanted)):
        held = upkeep.messages(FOLDER / lang / f"{name}.po")
        left = [forms(one.id)[0] for one in held if not upkeep.is_translated(one)]
        faults = [fault for one in held for fault in upkeep.faults(one)]
        if stray := upkeep.out_of_step(held, wanted[name]):
            faults.append(f"{len(stray)} sentences are new or gone: run update")
        words = sum(len(one.split()) for one in left)
        click.echo(f"{name}: {len(left)} of {len(held)} sentences left to translate ({words:,} words)")
        for fault in faults:
            click.echo(f"  {fault}")
        done = done and not (left or faults)
    sys.exit(not done)


def _chosen(names: Sequence[str], known: Sequence[str]) -> Sequence[str]:
    if strange := [name for name in names if name not in known]:
        raise click.UsageError(f"There is no catalog {strange[0]!r}, only {', '.join(known)}.")
    return names or known


if __name__ == "__main__":
    translating(prog_name="python -m guide.authoring.translating")
