"""Finds every sentence that is to be translated, in the code and in the data."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from babel.messages.extract import extract_from_dir

from knowledge.clauses import patterns
from knowledge.files import DATA, read_toml
from knowledge.packs import Pack, load_all_layers, load_pack
from knowledge.project_sheet import plan
from knowledge.rules import RuleFile
from knowledge.script import script
from knowledge.vocabulary import vocabulary

GROUPS = ("resident", "notice")
TOPICS = ("permit",)
"""The law is translated for these groups of topics and these topics. The rest may stay in English."""

_CODE = [("**.py", "python"), ("**.html", "jinja2.ext:babel_extract")]
_TERM = "a term whose meaning can be asked"
_STATEMENT = ("headline", "say", "if_unsure", "next")
_FACT = ("label", "question", "asked_as", "why", "example", "noun", "clause", "yes", "no", "usually")


class Sentence(NamedTuple):
    english: str | tuple[str, ...]
    """A singular and its plural come together."""
    origin: str


def sentences() -> dict[str, list[Sentence]]:
    """By catalog. One that several places share is in the first of them only."""
    catalogs = {
        "guide": _code(),
        "conversation": _conversation(),
        "facts": _facts(),
        "layers": _layers(),
        "clauses": _clauses(),
        **{folder.name: _place(load_pack(folder)) for folder in sorted((DATA / "places").iterdir())},
    }
    homes: dict[str | tuple[str, ...], str] = {}
    return {
        name: [one for one in found if homes.setdefault(one.english, name) == name]
        for name, found in catalogs.items()
    }


def translated_topics() -> set[str]:
    return {name for name, topic in vocabulary().topics.items() if topic.group in GROUPS or name in TOPICS}


def _code() -> Iterator[Sentence]:
    for package in ("grammar", "knowledge", "guide"):
        for path, _line, english, _comments, _context in extract_from_dir(DATA.parent / package, _CODE):
            forms = english if isinstance(english, str) else tuple(filter(None, english))
            yield Sentence(forms, f"{package}/{path}")


def _fields(origin: str, record: Any, *keys: str) -> Iterator[Sentence]:
    """Each of these fields holds a sentence, a list or a table of them, or nothing."""
    for key in keys:
        held = record.get(key) if isinstance(record, Mapping) else getattr(record, key, None)
        if isinstance(held, Mapping):
            yield from (Sentence(text, f"{origin}: {key}.{name}") for name, text in held.items() if text)
        elif held:
            texts = [held] if isinstance(held, str) else held
            yield from (Sentence(text, f"{origin}: {key}") for text in texts)


def _conversation() -> Iterator[Sentence]:
    said, words = script(), vocabulary()
    yield from _fields("conversation", said, "welcome", "help", "examples", "group_hints")
    yield from _fields("conversation", said, "referrals", "dangers")
    for name, move in said.move.items():
        yield from _fields(f"move {name}", move, "help")
        if move.help:
            yield Sentence(move.phrases[0], f"what to type for the move {name}")
    yield from _fields("menu", words, "groups")
    for name, topic in words.topics.items():
        yield from _fields(f"topic {name}", topic, "title", "headlines", "safe_course")
    for name, value in words.values.items():
        yield from _fields(f"value {name}", value, "label", "unit", "words", "if_short")
    for name, term in words.glossary.items():
        yield Sentence(name, _TERM)
        yield from _fields(f"term {name}", term, "means")
    for path in sorted((DATA / "lexicon").glob("*.toml")):
        yield from _lexicon(read_toml(path))
    yield from _project_sheet()


def _lexicon(file: Mapping[str, Any]) -> Iterator[Sentence]:
    yield from (Sentence(name, "ends “I can't help with ...”") for name in file.get("outside", ()))
    for name, entry in file.get("fact", {}).items():
        yield from _fields(f"an unclear reply on {name}", entry, "doubt")


def _project_sheet() -> Iterator[Sentence]:
    sheet, steps = plan(), plan().timeline
    for permit in sheet.permit.values():
        yield from _fields("project sheet", permit, "name")
    for part in sheet.part:
        yield from _fields("project sheet", part, "title", "not_needed", "without_permit")
        yield from _fields("project sheet", part.only_if, "otherwise", "conflict")
    for step in (*steps.step, *steps.state_notice, *steps.state_duty):
        yield from _fields("timeline", step, "task", "tasks", "to_whom", "caution")


def _facts() -> Iterator[Sentence]:
    for name, fact in vocabulary().facts.items():
        found = _fields(f"fact {name}", fact, *_FACT, "choices", "hints")
        yield from (one for one in found if one.english != "{}")


def _in_scope(files: Iterable[RuleFile]) -> list[RuleFile]:
    return [file for file in files if translated_topics().intersection(file.topics)]


def _statements(files: Iterable[RuleFile]) -> Iterator[Sentence]:
    for file in files:
        yield from _fields("whom to ask", file, "office")
        for one in (*file.rule, *file.finding):
            yield from _fields(one.id, one, *_STATEMENT)


def _layers() -> Iterator[Sentence]:
    layers = load_all_layers()
    yield from _statements(_in_scope(layers.files.values()))
    for name, source in layers.sources.items():
        yield from _fields(
            f"source {name}", source, "title", "summary", *["ref"] * (source.level == "advice")
        )
    for holiday in layers.holidays:
        yield from _fields("holiday", holiday, "name")


def _clauses() -> Iterator[Sentence]:
    common = patterns().common
    for entry in (common.undecided, common.unread, common.mention, *common.scope["rule"]):
        yield from _fields("any new town", entry, *_STATEMENT)
    for file in patterns().topics.values():
        for template in (*file.rule, *file.finding):
            yield from _fields(template.id, template.written, *_STATEMENT)


def _place(pack: Pack) -> Iterator[Sentence]:
    yield from _fields("place", pack.place, "chapter", "covers", "office", "contact", "limits")
    for chapter in pack.place.other_law:
        yield from _fields("other law", chapter, "name")
    files = _in_scope(pack.files.values())
    yield from _statements(files)
    rules = [rule for file in files for rule in file.rule]
    cited = {name for rule in rules for name in (*rule.cite, *rule.also)}
    cited |= {name for file in files for finding in file.finding for name in finding.cite}
    for name in dict.fromkeys(name for rule in rules for name in rule.checklist):
        yield from _fields(f"checklist {name}", pack.checklists[name], "title")
        for item in pack.checklists[name].items:
            yield from _fields(f"checklist {name}", item, "say")
            cited.update(item.cite)
    for name, provision in pack.outline.provision.items():
        yield from (Sentence(term, _TERM) for term in provision.defines[:1])
        if name in cited:
            yield from _fields(f"provision {name}", provision, "title", "summary")
            yield from _fields("how a number is known", pack.outline.section_of(name), "evidence")
