"""A builder's project sheet, which spans several topics."""
