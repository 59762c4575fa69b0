"""The open conversation's history and draft, and the cases that an office keeps."""
