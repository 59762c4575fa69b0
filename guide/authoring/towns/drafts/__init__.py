"""Drafts a town from its own clauses: the proposals, and the rules that they yield."""
