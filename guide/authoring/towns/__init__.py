"""Starts a place from its text and another place's rules, and takes a clerk through reviewing them."""
