"""Lines and citations as styled text. Nothing here parses markup, so what people type stays text."""

from textual.content import Content

from guide.models import Citation
from guide.present.card import Line, provenance, standing
from guide.present.text import printable

QUIET = "$quiet"
SOURCE = "$primary"
TONES = {"stop": "$error", "caution": "$warning", "go": "$success", "info": "$primary"}


def styled(*parts: str | tuple[str, str]) -> Content:
    return Content.assemble(*(printable(p) if isinstance(p, str) else (printable(p[0]), p[1]) for p in parts))


def line_content(line: Line, strong: bool = False) -> Content:
    return styled(
        (f"{line.lead}: " if line.lead else "", "" if strong else "bold"),
        (line.text, "bold" if strong else ""),
        (f"\n{line.detail}" if line.detail else "", QUIET),
        (f"  {line.sources}" if line.sources else "", SOURCE),
    )


def citation_content(citation: Citation) -> Content:
    footnotes = "\n".join(filter(None, (provenance(citation), citation.address)))
    return styled(
        (citation.label, f"bold {SOURCE}"),
        (f"  {standing(citation)}", "bold" if citation.deciding else QUIET),
        (f"\n{citation.title}\n", "bold"),
        citation.summary,
        (f"\nWording: “{citation.wording}”" if citation.wording else "", "italic"),
        (f"\n{footnotes}" if footnotes else "", QUIET),
    )
