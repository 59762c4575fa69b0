"""The one error that front ends show as a plain message."""


class Refusal(Exception):
    """Something that the guide cannot do as asked. The message names the cause, fit to show to the person."""


def cause_of(error: OSError) -> str:
    """The system's own words. An error that a library raised, as `shutil` does, may have none."""
    return error.strerror or str(error)
