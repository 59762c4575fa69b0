"""The project sheet as a card: a summary that fills one page, and then the detail."""
