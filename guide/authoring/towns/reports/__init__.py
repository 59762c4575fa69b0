"""What a clerk reads on starting a town, and on asking what is left to review."""
