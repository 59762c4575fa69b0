"""Stormwater Guide. The public surface is `ask`, and the models that it takes and returns."""

from guide.intake import ask
from guide.models import Answer, Branch, Checklist, Citation, Figure, Finding, Question, Request

__all__ = ["Answer", "Branch", "Checklist", "Citation", "Figure", "Finding", "Question", "Request", "ask"]
