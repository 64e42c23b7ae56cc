"""How long work reports on itself, and how it is stopped."""

from collections.abc import Callable

# Takes the share done and what is under way. To cancel the work, it raises Cancelled.
Progress = Callable[[float, str], None]


class Cancelled(Exception):
    pass


def silent(share: float, doing: str) -> None:
    pass


def within(progress: Progress, start: float, stop: float) -> Progress:
    """Progress for one stage, which spans this part of the whole."""
    return lambda share, doing: progress(start + share * (stop - start), doing)
