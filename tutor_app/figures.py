"""How a table's cells read, on screen and in documents."""


class Percent(float):
    """A share that is shown as a percentage and sorted as a number."""

    def __str__(self) -> str:
        return f"{self:.0%}"


def percent(share: float | None) -> Percent | None:
    return None if share is None else Percent(share)


def shown(value: object) -> str:
    if value is None:
        return "–"
    return f"{value:.6g}" if type(value) is float else str(value)
