"""Many cases in one go: JSON Lines, CSV files and workbooks."""
