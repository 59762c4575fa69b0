"""Reads an ordinance's file, and attaches it to a place."""
