"""Stormwater Guide."""
