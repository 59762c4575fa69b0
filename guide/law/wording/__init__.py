"""Finds our provisions in an attached text, and notices what has changed."""
