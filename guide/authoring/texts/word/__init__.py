"""Reads a Word file as it would print. Section numbers in comments are those of ECMA-376, part 1."""
