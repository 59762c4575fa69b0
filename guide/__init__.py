"""Stormwater Guide. The public surface is `ask`, and the models that it takes and returns."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from guide.conversation.intake import ask
    from guide.models import Answer, Branch, Checklist, Citation, Figure, Finding, Question, Request

__all__ = ["Answer", "Branch", "Checklist", "Citation", "Figure", "Finding", "Question", "Request", "ask"]


def __getattr__(name: str) -> object:
    """Loads on first use, so that each command starts with only what it needs."""
    if name not in __all__:
        raise AttributeError(f"module 'guide' has no attribute {name!r}")
    globals()[name] = getattr(
        import_module("guide.conversation.intake" if name == "ask" else "guide.models"), name
    )
    return globals()[name]
