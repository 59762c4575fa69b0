"""One place, opened: its pack, citations, attached wording and office."""
