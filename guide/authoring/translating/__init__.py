"""Keeping the catalogs in step with the English: `python -m guide.authoring.translating`."""
