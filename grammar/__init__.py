"""Words to values. Knows no law."""
