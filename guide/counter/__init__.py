"""What an office needs at the counter: handouts, calendars, saved cases and comparisons."""
