"""A drafted town in the user's folder. Every change to its draft is saved at once, with the rules."""

from pathlib import Path
from typing import Any

from guide.authoring.towns import outlines
from guide.authoring.towns.drafts.proposals import FILE, Draft, Source
from guide.authoring.towns.drafts.rule_files import rule_files
from guide.authoring.towns.sister import reviewing
from guide.authoring.towns.writing import change_files, file_text
from guide.errors import Refusal
from guide.law.library import Law, open_law
from guide.law.wording import fingerprints
from guide.law.wording.statements import statements
from guide.law.wording.store import read_attachment, read_json
from knowledge.files import read_toml
from knowledge.packs import Pack
from knowledge.schema import Outline

_OUTLINE = Path("outline.toml")


def is_drafted(pack: Pack) -> bool:
    return (pack.folder / FILE).exists()


def read_draft(pack: Pack) -> Draft:
    return read_json(Draft, pack.folder / FILE)


def draft_files(draft: Draft) -> dict[Path, str]:
    return rule_files(draft) | {Path(FILE): draft.model_dump_json(indent=1)}


class Town:
    def __init__(self, place: str) -> None:
        self.id = place
        self._text = read_attachment(place).text
        if not self._text:
            raise Refusal(f"A review needs the wording. Attach it first: guide text add {place} FILE")
        self.draft = read_draft(self.law.pack)
        self.source = Source(self._text, self.law.pack.outline)
        self.amended = self.source.digest != self.draft.text
        if self.amended:
            self._draft_again()

    @property
    def law(self) -> Law:
        return open_law(self.id)

    def save(self, draft: Draft) -> None:
        pack = self.law.pack
        if read_draft(pack) != self.draft:
            self.draft = read_draft(pack)
            raise Refusal("Someone else has just changed this review. Look again, and then answer.")
        change_files(pack.folder, draft_files(draft))
        self.draft = draft
        if draft.finished:
            self._account_for_the_rest()

    def _account_for_the_rest(self) -> None:
        """The clerk has seen what no pattern took, so the proof need not ask after it."""
        pack = self.law.pack
        cited = {name for one in statements(pack) for name in (*one.cite, *one.also)}
        outline = read_toml(pack.folder / _OUTLINE)
        rest = [
            entry
            for name, entry in outline["provision"].items()
            if name not in cited and not entry.get("idle") and not entry.get("defines")
        ]
        for entry in rest:
            entry["idle"] = "search-only"
        if rest:
            change_files(pack.folder, {_OUTLINE: file_text(outline, "schemas/outline.json")})

    def _draft_again(self) -> None:
        """The attached text becomes the copy that the outline counts."""
        law, drafted = self.law, outlines.draft_outline(self._text)
        self._keep_what_was_written(drafted["provision"])
        provisions = Outline.model_validate(drafted)
        self.source = Source(self._text, provisions)
        draft = self.source.propose_again(self.draft)
        doubted = law.citations.official.doubted if law.citations.official else {}
        for one in statements(law.pack):
            if one.key in doubted and not one.is_generated:
                reviewing.edit(law.pack, one, {}, {})
        prints = fingerprints.take_fingerprints(self._text, provisions, law.place.name)
        files = {
            _OUTLINE: file_text(drafted, "schemas/outline.json"),
            Path(fingerprints.FILE): prints.as_file().decode(),
        }
        change_files(law.pack.folder, files | draft_files(draft))
        self.draft = draft

    def _keep_what_was_written(self, provisions: dict[str, Any]) -> None:
        """A summary stays with a provision that has neither changed nor moved."""
        pack, text = self.law.pack, self.law.citations.official
        for name, earlier in pack.outline.provision.items():
            same = text and name in text.wording and name not in text.changed
            if same and name in provisions and text and text.outline.provision[name].ref == earlier.ref:
                provisions[name] |= earlier.model_dump(
                    include={"title", "summary", "words"}, exclude_defaults=True
                )
