"""Letters drafted from a case: what the law gives each to say, its template, and its page."""
