"""The law as data, with its schema and its loader."""
