"""Understands what people type: replies to a question, and whole messages."""
