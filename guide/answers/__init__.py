"""Puts an answer together from what the rules decide."""
