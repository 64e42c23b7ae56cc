"""Whether the reader can help with a course, and which reader it is. This loads no model."""

import zlib
from functools import cache

from inference.reading import downloads
from inference.reading.weights import COMPARER_WEIGHTS, SCORER_WEIGHTS
from ontology.course import Course
from ontology.words import english_share

# Raise it when a change to the code changes readings. New weights change the version themselves.
METHOD = 1
# Below this share of English words in its linking phrases, the reader stays out of a course.
ENGLISH_PHRASES = 0.8
SAMPLE = 300
NOT_INSTALLED = (
    "Links are matched by spelling only, because the language models that read students' own "
    "words aren't installed."
)
NOT_ENGLISH = "Links are matched by spelling only, because this course isn't in English."


@cache
def reader_version() -> str:
    checksum = zlib.crc32(COMPARER_WEIGHTS.read_bytes() + SCORER_WEIGHTS.read_bytes())
    return f"{METHOD}.{checksum:08x}"


def why_not(course: Course) -> str:
    """A sentence on why the course's links can't be read; empty if they can."""
    links = course.links[:: len(course.links) // SAMPLE + 1]
    if english_share(link.phrase for link in links) < ENGLISH_PHRASES:
        return NOT_ENGLISH
    return "" if downloads.is_installed() else NOT_INSTALLED
