"""Carries the rules of a sister ordinance over, and reviews any written rule against the text."""
