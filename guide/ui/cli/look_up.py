"""`guide places`, `guide topics`, `guide show` and `guide search`"""

import json
from collections.abc import Sequence

import click

from guide.answers import search as finder
from guide.errors import Refusal
from guide.law import library
from guide.models import Citation
from guide.present.about import about_place, about_topic, outline_text, topics_text
from guide.present.text import citations_text
from guide.ui.cli.common import PLACE, TOPIC, json_option, say
from knowledge.packs import place_ids
from knowledge.vocabulary import vocabulary


@click.command()
@json_option
def places(as_json: bool) -> None:
    """List the places held, what each one's text can answer, and what it lacks."""
    laws = [library.open_law(place) for place in library.places()]
    if as_json:
        keys = {
            "name",
            "government",
            "state",
            "chapter",
            "covers",
            "text_date",
            "address",
            "office",
            "limits",
        }
        rows = [
            {
                "id": law.pack.id,
                **law.place.model_dump(mode="json", include=keys),
                "topics": list(filter(law.answers, vocabulary().topics)),
            }
            for law in laws
        ]
        click.echo(json.dumps(rows, ensure_ascii=False))
    else:
        say("\n\n".join(map(about_place, laws)))
    for broken in sorted(set(place_ids()) - library.places().keys()):
        say(f"{broken} cannot be loaded. `guide check {broken}` says why.", err=True)


@click.command()
@click.argument("topic", type=TOPIC, required=False)
def topics(topic: str | None) -> None:
    """List the topics; or, for one topic, the facts that `--fact` and a spreadsheet's columns can give."""
    say(about_topic(topic) if topic else topics_text())


@click.command()
@click.argument("place", type=PLACE)
@click.argument("ref", nargs=-1)
@json_option
def show(place: str, ref: tuple[str, ...], as_json: bool) -> None:
    """Show a provision or a whole section, by number or id. With no REF, list the outline."""
    law, wanted = library.open_law(place), " ".join(ref)
    if not wanted and not as_json:
        say(outline_text(law))
        return
    found = (
        finder.look_up(law, wanted) if wanted else list(map(law.citations.cite, law.pack.outline.provision))
    )
    if not found:
        raise Refusal(
            f"Our copy of {law.place.chapter} has no {wanted!r}. `guide show {place}` lists what it has."
        )
    _print(found, as_json)


@click.command()
@click.argument("place", type=PLACE)
@click.argument("words", nargs=-1, required=True)
@json_option
def search(place: str, words: tuple[str, ...], as_json: bool) -> None:
    """Find provisions by everyday words or by number. They are reading, not an answer."""
    found = finder.find(library.open_law(place), " ".join(words))
    if found.remark:
        say(f"{found.remark}\n" if found.provisions else found.remark, err=True)
    if found.provisions or as_json:
        _print(found.provisions, as_json)


def _print(citations: Sequence[Citation], as_json: bool) -> None:
    if as_json:
        click.echo(
            json.dumps([citation.model_dump(mode="json") for citation in citations], ensure_ascii=False)
        )
    else:
        say(citations_text(citations, in_full=True))
