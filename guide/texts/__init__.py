"""The official wording: reads it, finds our provisions in it, keeps it and notices what has changed."""
