"""Lines and citations as styled text. Nothing here parses markup, so what people type stays text."""

from rich.box import SIMPLE_HEAD
from rich.table import Table as Grid
from rich.text import Text
from textual.content import Content

from grammar.translation import _
from guide.models import Citation
from guide.present.card import Line, marked_heading, provenance, standing
from guide.present.tables import Table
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


def table_content(table: Table, caption: str) -> Grid:
    grid = Grid(
        title=Text(printable(caption)), title_justify="left", title_style="", box=SIMPLE_HEAD, show_edge=False
    )
    for head in table.heads:
        grid.add_column(Text(printable(head)), overflow="fold")
    for row in table.rows:
        grid.add_row(*(Text(printable(cell)) for cell in row))
    return grid


def citation_content(citation: Citation, marked: bool = False) -> Content:
    wording = _("Wording: “{words}”").format(words=citation.wording)
    footnotes = "\n".join(filter(None, (provenance(citation), citation.address)))
    return styled(
        (marked_heading(citation) if marked else citation.label, f"bold {SOURCE}"),
        (f"  {standing(citation)}", "bold" if citation.deciding else QUIET),
        (f"\n{citation.title}", "bold"),
        f"\n{citation.summary}" if citation.summary else "",
        (f"\n{wording}" if citation.wording else "", "italic"),
        (f"\n{footnotes}" if footnotes else "", QUIET),
    )
