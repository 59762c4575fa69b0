"""The one error that front ends show as a plain message."""


class Refusal(Exception):
    """Something that the guide cannot do as asked. The message names the cause, fit to show to the person."""
