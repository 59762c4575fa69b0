"""The conversation as plain web pages, and the JSON API. It keeps nothing between requests."""
