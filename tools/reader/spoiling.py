"""More examples, made by spoiling true links in ways whose label is certain."""

import string
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from random import Random

from inference.reading import downloads
from inference.reading.models import LONGEST_TEXT, encoder, tokenizer
from inference.reading.routes import Route
from ontology.relations import KIND, PART
from ontology.spec import Triple
from ontology.words import content_words, dictionary
from tools.reader.examples import Example, Subject

# The benchmark spoils links with "destroys" and "banana", so neither is ever fitted on.
UNSEEN = ("destroy", "banana")
HOSTILE = """
    kills, ruins, wrecks, hates, harms, damages, undermines, eliminates, prevents, opposes,
    excludes, violates, sabotages, removes, blocks, weakens, ignores, rejects, breaks, fights,
    contradicts, abolishes, gets rid of, is the enemy of, is the opposite of, is bad for,
    threatens, has nothing to do with, is unrelated to, is useless for, is ruined by, is harmed
    by, erases, demolishes, forbids, works against, wipes out, corrupts, spoils, cancels, is worse
    than, lacks
"""
ABSURD = """
    sings to, eats, dances with, marries, smells of, is the uncle of, swims in, paints, loves, is
    afraid of, sleeps under, is taller than, tickles, dreams of, wears, sells, drinks, is bluer
    than, was born in, laughs at, kicks, rhymes with, bakes, flies over, idk, something, blah
    blah, stuff, xxx, whatever, test, ???, ..., linking words, no idea, lol, no causa, impide,
    destruye, empêche, ne produit pas, verhindert, senkt nicht, não tem, è il contrario di, не
    вызывает, 不是, 减少
"""
UPWARD = {
    KIND: "is a, is a type of, is an example of, is one of the, is a form of, counts as",
    PART: "is part of, component of, aspect of, is an element of, belongs to, falls under, part of",
}
DOWNWARD = {
    KIND: "such as, can be, can be a, for example, includes, has the type, comes as, like",
    PART: "consists of, contains, includes, is made up of, has, is divided into, comprises",
}
SAMENESS = "is the same as, equals, is another name for, is identical to, is just"
_POLAR = ("increases", "raises", "lowers", "reduces", "decreases", "speeds", "slows", "prevents")
_VAGUE = ("affects", "influences", "changes", "is related to", "controls")
_DENIALS = ("does not", "doesnt", "never", "cannot", "can't", "do not", "fails to")


def _phrases(listed: str) -> list[str]:
    return [" ".join(phrase.split()) for phrase in listed.split(",")]


@cache
def _things() -> list[str]:
    """Everyday things that have no place on an arrow, from the encoder's own words."""
    vector, known = encoder().vector, dictionary()
    vocabulary = tokenizer(downloads.ENCODER_WORDS, LONGEST_TEXT).get_vocab()
    words = sorted(
        word
        for word in vocabulary
        if len(word) > 3 and known.get(word) == word and word not in UNSEEN
    )[::3]
    seeds = ("carrot", "sofa", "giraffe", "trumpet", "purple", "sandwich", "jacket", "holiday")
    return sorted(words, key=lambda word: -max(vector(word) @ vector(seed) for seed in seeds))[:300]


def _nonsense(rng: Random) -> str:
    draw = rng.random()
    if draw < 0.45:
        return rng.choice(_things())
    if draw < 0.85:
        return rng.choice(_phrases(ABSURD))
    return "".join(rng.choices(string.ascii_lowercase, k=rng.randint(3, 8)))


def _is_hostile(route: Route) -> bool:
    """Whether a hostile phrase might be true of the route."""
    vector = encoder().vector
    hostile = ("prevents", "reduces", "damages", "removes", "opposes", "breaks down", "defeats")
    return any(
        vector(step.phrase) @ vector(word) > 0.45 for step in route.steps for word in hostile
    )


def _with_end(example: Example, label: str, rng: Random) -> Example | None:
    """The link with one end changed, unless the new label shares a word with the link."""
    if set(content_words(label)) & set(content_words(str(example.words))):
        return None
    source, phrase, target = example.words
    words = Triple(label, phrase, target) if rng.random() < 0.5 else Triple(source, phrase, label)
    return replace(example, words=words, label="moved")


def _elsewhere(subject: Subject, example: Example, rng: Random) -> str:
    """A box from the same class whose concept is not near either end of the link."""
    near = set(example.routes[0].ends)
    near |= {route.ends[1] for end in list(near) for route in subject.statements.leaving(end)}
    for other in rng.sample(subject.examples, 20):
        side = rng.randrange(2)
        if other.label == "stated" and other.routes and other.routes[0].ends[side] not in near:
            return other.words[2 * side]
    return example.words.source


def _unknown_here(subject: Subject, rng: Random) -> str:
    """A box that a student of this class brought in from outside the course."""
    beyond = [other.words for other in subject.examples if other.label == "beyond"]
    names = subject.statements.concepts.names
    labels = [
        end for words in beyond for end in words[::2] if names.likeness(end).overall.max() < 0.5
    ]
    return rng.choice(labels or _things())


def _spoilt(
    subject: Subject, true: Example, strangers: Sequence[str], rng: Random
) -> Example | None:
    source, phrase, target = true.words
    draw = rng.random()
    if draw < 0.18:
        return replace(true, words=Triple(source, _nonsense(rng), target), label="nonsense")
    if draw < 0.33:
        words = Triple(source, rng.choice(_phrases(HOSTILE)), target)
        return None if _is_hostile(true.routes[0]) else replace(true, words=words, label="hostile")
    if draw < 0.4:
        verb, _, rest = phrase.partition(" ")
        lemma = dictionary().get(verb)
        if (
            verb.endswith("s")
            and lemma
            and lemma not in (verb, "be")
            and rest.split()[:1] != ["of"]
        ):
            words = Triple(source, f"{rng.choice(_DENIALS)} {lemma} {rest}".strip(), target)
            return replace(true, words=words, label="negated")
        return None
    if draw < 0.8:
        return _with_end(true, _elsewhere(subject, true, rng), rng)
    if draw < 0.91:
        return _with_end(true, _unknown_here(subject, rng), rng)
    return _with_end(true, rng.choice(strangers), rng)


def _restructured(subject: Subject, true: Example, rng: Random) -> Example | None:
    """A link of a hierarchy in another everyday wording, drawn either way round."""
    source, phrase, target = true.words
    relations, (step, *rest) = subject.course.relations, true.routes[0].steps
    wording = relations.wording(phrase)
    if not (
        wording
        and wording.directed
        and {sense.relation for sense in wording.senses} <= {KIND, PART}
    ):
        return None
    lower, upper = (target, source) if wording.senses[0].flipped else (source, target)
    relation = rng.choice([KIND, PART]) if subject.is_outline else relations.name(step.phrase)
    if relation not in (KIND, PART) or (rest and not subject.is_outline) or len(lower.split()) > 4:
        return None
    is_true, is_upward = rng.random() < 0.55, rng.random() < 0.5
    first, second = (lower, upper) if is_upward == is_true else (upper, lower)
    said = rng.choice(_phrases((UPWARD if is_upward else DOWNWARD)[relation]))
    return replace(
        true, words=Triple(first, said, second), label="stated" if is_true else "backwards"
    )


def _from_the_course(subject: Subject, rng: Random) -> Iterator[Example]:
    """Links in the course's own words that claim more than it does."""
    course, vector = subject.course, encoder().vector
    for concept in range(len(course.labels)):
        for route in subject.statements.leaving(concept):
            if not route.along:
                continue
            source, target = (course.labels[end] for end in route.ends)
            step, draw = rng.choice(route.steps), rng.random()
            is_action = all(
                vector(link.phrase) @ vector(like) < 0.4 and not link.phrase.startswith("is a")
                for link in route.steps
                for like in ("is part of", "contains", "is a kind of", "is the same as", "has")
            )
            if len(route.steps) > 1:
                if is_action and draw < 0.25:
                    yield Example("", Triple(source, step.phrase, target), "moved", (route,))
            elif draw < 0.25:
                said = rng.choice(_phrases(SAMENESS + (f",{UPWARD[KIND]}" if is_action else "")))
                if vector(step.phrase) @ vector("is the same as, equals, means") < 0.4:
                    yield Example("", Triple(source, said, target), "unrelated", (route,))
            elif draw < 0.75 and step.phrase.split(" ")[0] in _POLAR:
                vague = Route((step._replace(phrase=rng.choice(_VAGUE)),), along=True)
                yield Example("", Triple(source, step.phrase, target), "aside", (vague,))


def spoilt(
    subject: Subject, strangers: Sequence[str], share: float, rng: Random
) -> Iterator[Example]:
    """About `share` examples for each true link. `strangers` are labels from other courses."""
    true = [example for example in subject.examples if example.label == "stated" and example.routes]
    if subject.name.startswith("answers"):
        return
    for example in rng.choices(true, k=round(share * len(true))):
        if made := _spoilt(subject, example, strangers, rng):
            yield made
    for example in rng.choices(true, k=round(share * len(true))):
        if made := _restructured(subject, example, rng):
            yield made
    if not subject.is_outline:
        yield from _from_the_course(subject, rng)
