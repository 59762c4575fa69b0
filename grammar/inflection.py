"""The forms of an English word, for a gloss that has only its dictionary form."""

import re

_ONE_SHORT_SYLLABLE = re.compile(r"[^aeiou]*[aeiou][^aeiouwxy]")


def forms(entry: str) -> dict[str, str]:
    """A verb changes its first word and a noun its last. An irregular past follows a slash: "dig up/dug"."""
    base, _, irregular = entry.partition("/")
    verb, space, rest = base.partition(" ")
    root = verb + verb[-1] if _ONE_SHORT_SYLLABLE.fullmatch(verb) else re.sub(r"(?<=[^e])e$", "", verb)
    past = irregular or re.sub(r"(?<=[^aeiou])y$", "i", root).removesuffix("e") + "ed"
    return {
        "base": base,
        "plural": _with_s(base),
        "s": _with_s(verb) + space + rest,
        "ed": past + space + rest,
        "ing": f"{root}ing{space}{rest}",
    }


def _with_s(text: str) -> str:
    if re.search(r"(ss|sh|ch|x|go|do)$", text):
        return f"{text}es"
    return text if text.endswith("s") else re.sub(r"(?<=[^aeiou])y$", "ie", text) + "s"
