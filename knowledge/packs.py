"""Finds the places that are installed, and loads one with the layers that it shares."""

import os
import re
import zlib
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from grammar.cache import cached
from grammar.expressions import Comparison, tests_in
from grammar.rule_language import parse_condition
from grammar.translation import N_
from grammar.words import spelled
from knowledge.files import DATA, DataError, files_in, home, load
from knowledge.rules import Finding, Rule, RuleFile, Scope, read_rule_file
from knowledge.schema import Checklist, Checklists, Holiday, Layer, Outline, Place, Source
from knowledge.vocabulary import vocabulary, vocabulary_sources

PLACE_ID = re.compile(r"[a-z0-9][a-z0-9-]{0,59}")
DRAFTED = "drafted-"
"""How the name begins of each rule file that is written from a place's own clauses."""
_NO_RULE = N_("This was added to the guide on this computer, and this place has no rule for it.")


@dataclass
class TopicRules:
    """All that a place and its layers say on one topic."""

    rules: list[Rule] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    scopes: list[Scope] = field(default_factory=list)
    ignores: dict[str, str] = field(default_factory=dict)
    order: tuple[str, ...] = ()
    office: str | None = None


@dataclass
class Layers:
    files: dict[Path, RuleFile] = field(default_factory=dict)
    sources: dict[str, Source] = field(default_factory=dict)
    holidays: list[Holiday] = field(default_factory=list)
    zones: dict[str, tuple[str, ...]] = field(default_factory=dict)


@dataclass(eq=False)
class Pack:
    id: str
    folder: Path
    place: Place
    outline: Outline
    checklists: dict[str, Checklist]
    files: dict[Path, RuleFile]
    layers: Layers

    def on(self, topic: str) -> TopicRules:
        found = TopicRules()
        for file in (self.files | self.layers.files).values():
            if topic in file.topics:
                found.rules += file.rule
                found.findings += file.finding
                found.scopes += [one for one in file.scope if topic in (one.topics or file.topics)]
                found.ignores |= file.ignores
                found.order += file.order
                found.office = found.office or file.office
        found.rules += _for_added_names(topic, found.rules)
        return found

    def as_draft(self) -> "Pack":
        """With the proposals from its own clauses taken as confirmed."""

        def confirmed(file: RuleFile) -> RuleFile:
            rules = tuple(rule.model_copy(update={"reviewed": True}) for rule in file.rule)
            findings = tuple(one.model_copy(update={"reviewed": True}) for one in file.finding)
            return file.model_copy(update={"rule": rules, "finding": findings})

        return replace(
            self, files=self.files | {path: confirmed(file) for path, file in self._drafted().items()}
        )

    def unconfirmed_topics(self) -> set[str]:
        return {
            topic
            for file in self._drafted().values()
            if not all(one.reviewed for one in (*file.rule, *file.finding))
            for topic in file.topics
        }

    def _drafted(self) -> dict[Path, RuleFile]:
        return {path: file for path, file in self.files.items() if path.name.startswith(DRAFTED)}


def _for_added_names(topic: str, rules: list[Rule]) -> list[Rule]:
    """Rules written without a user's topic or choice in mind must not decide it by accident."""
    words = vocabulary()
    unmet = ["always"] if topic in words.added_topics and not rules else []
    for fact, added in words.added_choices.items():
        tests = [test for rule in rules for test in tests_in(rule.when) if test.fact == fact]
        named = {choice for test in tests if not isinstance(test, Comparison) for choice in test.choices}
        unmet += [f"{fact} is {choice}" for choice in added if tests and choice not in named]
    if not unmet:
        return []
    when = parse_condition(" or ".join(unmet), {})
    overrides = tuple(rule.id for rule in rules)
    return [
        Rule.model_construct(
            id="added-here",
            when=when,
            overrides=overrides,
            verdict="not_covered",
            gap="missing",
            say=_NO_RULE,
        )
    ]


def _roots() -> list[Path]:
    """A data folder that cannot be read must not cost the built-in places."""
    return [root for root in (DATA / "places", home() / "places") if os.access(root, os.R_OK | os.X_OK)]


@cache
def _built_in() -> dict[str, Path]:
    return {path.parent.name: path.parent for path in (DATA / "places").glob("*/place.toml")}


def place_folder(place: str) -> Path | None:
    if folder := _built_in().get(place):
        return folder
    if not PLACE_ID.fullmatch(place):
        return None
    return next((root / place for root in _roots() if os.access(root / place / "place.toml", os.F_OK)), None)


def place_ids() -> list[str]:
    names = {entry.name for root in _roots() if root.is_dir() for entry in os.scandir(root) if entry.is_dir()}
    return sorted(name for name in names if place_folder(name))


def read_directory() -> dict[str, Place]:
    """The particulars of every place that has readable ones, without its rules."""

    def read() -> dict[str, Place]:
        directory = {}
        for name in place_ids():
            with suppress(DataError):
                directory[name] = load(Place, (place_folder(name) or Path()) / "place.toml")
        return directory

    return cached(f"directory-{_tag(home())}", _directory_sources(), read)


def read_names() -> dict[str, list[str]]:
    """The places known by each name, spelled without spaces. Far quicker to load than the directory."""

    def index() -> dict[str, list[str]]:
        names: dict[str, list[str]] = {}
        for name, place in read_directory().items():
            for known in {spelled(one).replace(" ", "") for one in (name, place.name, *place.aliases)}:
                names.setdefault(known, []).append(name)
        return names

    return cached(f"names-{_tag(home())}", _directory_sources(), index)


def _directory_sources() -> list[Path | str]:
    folders = (entry.path for root in _roots() if root.is_dir() for entry in os.scandir(root))
    return [*vocabulary_sources(), *sorted(f"{folder}{os.sep}place.toml" for folder in folders)]


def layer_ids() -> list[str]:
    return sorted(_layers_held())


def _layers_held() -> dict[str, Path]:
    """A layer in the user's folder cannot replace one of ours."""
    found = (path.parent for root in (home(), DATA) for path in files_in(root, "layers/*/layer.toml"))
    return {folder.name: folder for folder in found}


def load_pack(folder: Path) -> Pack:
    sources = [*vocabulary_sources(), folder, folder / "rules", *_layer_folders()]
    return cached(f"{folder.name}-{_tag(folder)}", sources, lambda: read_pack(folder))


@cache
def load_all_layers() -> Layers:
    """Those that come with the guide."""
    names = sorted(name for name, folder in _layers_held().items() if folder.is_relative_to(DATA))
    return cached("layers", [*vocabulary_sources(), *_layer_folders()], lambda: read_layers(names))


def read_pack(folder: Path) -> Pack:
    place = with_its_state(load(Place, folder / "place.toml"))
    if missing := [name for name in place.layers if name not in layer_ids()]:
        known = ", ".join(layer_ids())
        raise DataError(f"{folder / 'place.toml'}: layers: there is no layer {missing[0]!r}, only {known}")
    lists = folder / "checklists.toml"
    pack = Pack(
        id=folder.name,
        folder=folder,
        place=place,
        outline=load(Outline, folder / "outline.toml"),
        checklists=load(Checklists, lists).checklist if lists.exists() else {},
        files=_read_rule_files(folder),
        layers=read_layers(place.layers),
    )
    if faults := _broken_references(pack):
        raise DataError("\n".join(faults))
    return pack


def with_its_state(place: Place) -> Place:
    """A state's layer applies as soon as it is held, though the place was started without it."""
    state = place.state.lower()
    is_new = state in layer_ids() and state not in place.layers
    return place.model_copy(update={"layers": (state, *place.layers)}) if is_new else place


def _tag(folder: Path) -> str:
    return f"{zlib.crc32(os.fsencode(folder)):08x}"


def _layer_folders() -> list[Path]:
    return [folder / part for folder in sorted(_layers_held().values()) for part in ("", "rules")]


def _read_rule_files(folder: Path) -> dict[Path, RuleFile]:
    return {path: read_rule_file(path) for path in sorted((folder / "rules").glob("*.toml"))}


def read_layers(names: Iterable[str]) -> Layers:
    layers, held = Layers(), _layers_held()
    for name in names:
        folder = held[name]
        layer = load(Layer, folder / "layer.toml")
        files = _read_rule_files(folder)
        if ruling := next((path for path, file in files.items() if file.rule), None):
            raise DataError(f"{ruling}: a layer gives findings, and never a verdict; use [[finding]]")
        layers.files |= files
        layers.sources |= layer.source
        layers.holidays += layer.holiday
        layers.zones |= layer.zones
    return layers


def _broken_references(pack: Pack) -> list[str]:
    provisions = pack.outline.provision.keys()
    citable = provisions | pack.layers.sources.keys()
    faults = [
        f"{pack.folder / 'checklists.toml'}: checklist {name!r}: cites {cited!r}, which is not in the outline"
        for name, checklist in pack.checklists.items()
        for item in checklist.items
        for cited in item.cite
        if cited not in provisions
    ]
    for path, file in (pack.files | pack.layers.files).items():
        for finding in file.finding:
            faults += [
                f"{path}: finding {finding.id!r}: cites {cited!r}, which is not in the outline or a layer"
                for cited in finding.cite
                if cited not in citable
            ]
        for topic in file.topics:
            ids = [rule.id for rule in pack.on(topic).rules]
            for rule in file.rule:
                causes = [
                    *(
                        f"cites {one!r}, which is not in the outline"
                        for one in rule.cite
                        if one not in provisions
                    ),
                    *(
                        f"cites {one!r}, which is not in the outline"
                        for one in rule.also
                        if one not in citable
                    ),
                    *(
                        f"overrides {one!r}, which is no rule of {topic}"
                        for one in rule.overrides
                        if one not in ids
                    ),
                    *(
                        f"there is no checklist {one!r}"
                        for one in rule.checklist
                        if one not in pack.checklists
                    ),
                    *([f"two rules of {topic} have this id"] if ids.count(rule.id) > 1 else []),
                ]
                faults += [f"{path}: rule {rule.id!r}: {cause}" for cause in causes]
    return list(dict.fromkeys(faults))
