"""Boxes that hold several things."""

import re

import numpy as np

from inference.reading.boxes import Box

MOST_ITEMS, LONGEST_ITEM = 6, 5
_SEPARATOR = re.compile(
    r"\s*(?:[;&]|,(?!\d)|(?<=\w{3})\s*/(?=\s*\w{3})| \+ |\b(?:and|or)\b)\s*", re.I
)


def items_of(box: Box) -> list[str]:
    """The things that the box lists, or just its text if one concept's label holds them all."""
    items = [item for item in _SEPARATOR.split(box.text) if item]
    is_list = 1 < len(items) <= MOST_ITEMS and box.head == box.text
    if (
        not is_list
        or box.spelt is not None
        or max(len(item.split()) for item in items) > LONGEST_ITEM
    ):
        return [box.text]
    names, match = box.concepts.names, box.concepts.course.index.match
    likenesses, best = [names.likeness(item) for item in items], int(box.overall.argmax())
    is_held = all(likeness.within[best] >= 0.5 for likeness in likenesses)
    # Concepts that are each named outright are a list, unless one label has them all, in full.
    is_each_named = all(match(item) is not None for item in items)
    if is_held and box.likeness.within[best] > (0.9 if is_each_named else 0.6):
        return [box.text]
    # If no item is like a name and the whole is like a long label, it is one description.
    is_any_named = any(
        np.minimum(likeness.overall, likeness.covers).max() > 0.6 for likeness in likenesses
    )
    is_description = names.sizes[box.likeness.name[best]] > LONGEST_ITEM
    return [box.text] if is_description and not is_any_named else items
