"""More examples, made from a course's own words as students who copy from their notes make them."""

from collections import Counter
from collections.abc import Iterator
from random import Random

from inference.reading.routes import Route, Step
from ontology.spec import Triple
from ontology.words import content_words
from tools.reader.examples import Example, Subject

LONG = 7
_LISTING = (
    *("includes", "has", "consists of", "involves", "such as", "refers to", "aspects", "types"),
    *("are", "covers", "elements", "is about", "for example", "concerned with", "key ideas"),
)
_DEFINING = (
    "is",
    "means",
    "defined as",
    "definition",
    "refers to",
    "involves",
    "is about",
    "AKA",
    "",
)
_FROM_THE_SUBJECT = ("includes", "involves", "concerned with", "covers", "has", "consists of")


def _misspelt(text: str, rng: Random) -> str:
    words = text.split()
    place = rng.randrange(len(words))
    if len(word := words[place]) > 5:
        cut = rng.randrange(2, len(word) - 2)
        words[place] = word[:cut] + word[cut + 1 :]
    return " ".join(words)


def _trimmed(text: str, rng: Random) -> str:
    """A long label with some words left out, or a short one with a slip."""
    words = text.split()
    if len(words) < LONG:
        return _misspelt(text, rng)
    return (
        " ".join(word for word in words[: rng.randint(5, len(words))] if rng.random() < 0.85)
        or text
    )


def _fragment(text: str, rng: Random) -> str:
    """A few words from a long label."""
    words = text.replace(",", "").split()
    start = rng.randrange(len(words) - 3)
    kept = [
        word
        for word in words[start : start + rng.randint(3, 6)]
        if content_words(f"{word} x") != ["x"]
    ]
    return " ".join(kept) if len(kept) > 1 else text


def _of_outline(
    subject: Subject, step: Step, is_listed: bool, rng: Random
) -> Iterator[tuple[Triple, str]]:
    course = subject.course
    source, target = course.labels[step.source], course.labels[step.target]
    long_labels = [
        (link.source, course.labels[link.target])
        for link in course.links
        if len(course.labels[link.target].split()) >= LONG
    ]
    if len(source.split()) >= LONG:
        return
    if len(target.split()) >= LONG:
        phrase, shorten = rng.choice(_DEFINING), rng.choice([_trimmed, _fragment])
        yield Triple(source, phrase, shorten(target, rng)), "stated"
        others = [label for owner, label in long_labels if owner != step.source]
        yield Triple(source, phrase, shorten(rng.choice(others), rng)), "moved"
    elif is_listed:
        yield Triple(source, rng.choice(_LISTING), target), "stated"
        for owner, meaning in long_labels:
            if owner == step.target:
                yield Triple(source, _fragment(meaning, rng), target), "stated"
                yield Triple(source, rng.choice(_LISTING), f"{target}: {meaning}"), "stated"
        if source.isupper():
            # The subject is the root box, and a heading is the phrase or is left out.
            headings = [label for label in course.labels if label.isupper() and " " in label]
            other = rng.choice(headings or [source])
            phrase = rng.choice([" ".join(source.split()[-2:]), rng.choice(_FROM_THE_SUBJECT)])
            yield Triple(course.title, phrase, target), "stated"
            if not set(content_words(other)) & set(content_words(source)):
                yield Triple(course.title, " ".join(other.split()[-2:]), target), "moved"


def copied(subject: Subject, rng: Random) -> Iterator[Example]:
    """Without these, a link that is nearly the course's own would look like a spoilt one."""
    course = subject.course
    fans = Counter((link.source, link.phrase) for link in course.links)
    for link in course.links if not subject.name.startswith("answers") else ():
        step, (source, phrase, target) = (
            Step(link.source, link.phrase, link.target),
            course.triple(link),
        )
        routes = (Route((step,), along=True),)
        if rng.random() < (0.25 if subject.is_outline else 0.6):
            ends = [_trimmed(end, rng) if rng.random() < 0.4 else end for end in (source, target)]
            yield Example("", Triple(ends[0], phrase, ends[1]), "stated", routes)
        if subject.is_outline:
            for words, label in _of_outline(subject, step, fans[link.source, phrase] > 1, rng):
                if rng.random() < 0.35:
                    yield Example("", words, label, routes)
