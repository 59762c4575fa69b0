"""Proves a place's rules sound: `guide check`."""
