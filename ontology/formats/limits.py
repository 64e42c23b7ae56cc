"""How much one map, ontology or course file may hold."""

from ontology.errors import InputError
from ontology.spec import LONGEST_LABEL, tidy

MOST_CONCEPTS = 100_000
MOST_LINKS = 300_000
LARGEST_UNPACKED = 200 * 2**20


def check_size(name: str, concepts: int = 0, links: int = 0) -> None:
    for count, most, what in ((concepts, MOST_CONCEPTS, "concepts"), (links, MOST_LINKS, "links")):
        if count > most:
            raise InputError(f"has over {most:,} {what}. Split it.", name)


def checked_label(text: str, name: str) -> str:
    label = tidy(text)
    if len(label) > LONGEST_LABEL:
        cause = f"a label is over {LONGEST_LABEL:,} letters long. Shorten it."
        raise InputError(cause, name, f"“{label[:30]}…”")
    return label


def checked_coordinate(text: str | None, name: str, place: str) -> float:
    try:
        if abs(value := float(text or 0)) <= 1e6:
            return value
    except ValueError:
        pass
    raise InputError(f"“{text!s:.30}” is not a position on a page. Export it again.", name, place)
