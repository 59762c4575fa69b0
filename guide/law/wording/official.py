"""What an attachment means for a place: the wording, the numbers, the new sections and the rules in doubt."""

from dataclasses import dataclass, field
from pathlib import Path

from grammar.cache import cached
from guide.law.wording.store import attachment_path, read_attachment
from guide.models import Citation
from knowledge.files import CODE
from knowledge.packs import Pack
from knowledge.schema import Outline


@dataclass
class Official:
    outline: Outline
    """Ours, with the numbers that are confirmed."""
    has_text: bool = False
    wording: dict[str, str] = field(default_factory=dict)
    changed: list[str] = field(default_factory=list)
    gone: list[str] = field(default_factory=list)
    extra: dict[str, Citation] = field(default_factory=dict)
    states: dict[str, str] = field(default_factory=dict)
    """For each rule that a change touches, reviewed or not, a hash of those changes."""
    doubted: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """For each rule that awaits review, the provisions that have changed under it."""


def official(pack: Pack) -> Official:
    def build() -> Official:
        from guide.law.wording.overlay import lay_over

        return lay_over(pack, read_attachment(pack.id))

    sources = [attachment_path(pack.id), pack.folder, pack.folder / "rules", Path(__file__).parent, *CODE]
    return cached(f"official-{pack.id}", sources, build)
