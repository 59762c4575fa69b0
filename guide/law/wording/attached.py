"""Gives a place's attachment as laid over its law, from the cache wherever neither has changed."""

from pathlib import Path

from grammar.cache import cached
from guide.law.wording.official import Official
from guide.law.wording.store import attachment_path, read_attachment
from knowledge.files import CODE, DATA, is_there
from knowledge.packs import Pack

_SHAPED_BY = (Path(__file__).parent, DATA / "clauses", *CODE)


def official(pack: Pack) -> Official | None:
    """None where the user has attached nothing, and set no number by hand."""

    def build() -> Official:
        from guide.law.wording.overlay import lay_over  # It would add a tenth to every start-up.

        return lay_over(pack, read_attachment(pack.id))

    if not is_there(path := attachment_path(pack.id)):
        return None
    return cached(f"official-{pack.id}", [path, pack.folder, pack.folder / "rules", *_SHAPED_BY], build)
