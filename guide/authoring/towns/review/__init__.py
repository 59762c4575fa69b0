"""The review of a draft, as a conversation that any front end can show."""
