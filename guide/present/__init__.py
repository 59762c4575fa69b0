"""The words and the order of what people are shown. Front ends only lay them out."""
