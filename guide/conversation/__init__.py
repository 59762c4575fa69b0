"""The conversation that every front end shares."""
