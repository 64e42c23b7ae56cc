"""Work out what a student's question asks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from rapidfuzz import process
from rapidfuzz.distance import OSA

from ontology.course import Course
from ontology.relations import KIND, PART, Sense, Wording
from ontology.spec import tidy
from ontology.words import dictionary, is_negated

LONGEST_QUESTION = 600
LONGEST_MENTION = 8
Intent = Literal["define", "does", "list", "whether", "relate", "differ"]


@dataclass(frozen=True, slots=True)
class Enquiry:
    """For `list`, `wording` reads from `first` to the things wanted, and `second` narrows them."""

    intent: Intent
    first: int
    second: int | None = None
    phrase: str = ""
    wording: Wording | None = None


_WORDS = {
    "be": "(?:is|are)",
    "do": "(?:does|do|can|did|will)",
    "show": "(?:(?:what|which) (?:is|are)|list|name|give(?: me)?|show(?: me)?|tell me)",
    "some": "(?:(?:the|some|all|any|an?|different|main|various) )*",
    "kinds": "(?:kinds?|types?|sorts?|examples?|forms?|varieties|subclass(?:es)?|categories)",
    "parts": "(?:parts?|components?|pieces|constituents)",
    "related": "(?:related|connected|linked)",
}
_COURTESY = re.compile(
    r"^(?:(?:please|so|hi|hey|ok|and|(?:can|could) you|do you know|i (?:want|would like) to know"
    r"|(?:tell me|explain)(?= (?:what|how|why|which|if|whether) ))[, ]+)+|[, ]+(?:please|exactly)$",
    re.IGNORECASE,
)
_PAIRED: dict[Intent, tuple[str, ...]] = {
    "differ": (
        r"(?:how |in what ways? )?(?:{do}|{be}) (.+) (?:differ|different)(?: from each other)?",
        r"(?:how |in what ways? )?(?:{do}|{be}) (.+ (?:differ|different) (?:from|to|than) .+)",
        r"(?:{show} |explain )?{some}differences? between (.+)",
        r"(?:compare|contrast|what distinguishes|what makes) (.+)",
        r"how {do} (.+?) compare",
        r"(?:how {do} )?(.+ (?:vs\.?|versus|compare (?:to|with)) .+)",
    ),
    "relate": (
        r"(?:how )?(?:{be}|{do}) (.+) (?:{related}|relate|connect)(?: to each other)?",
        r"(?:how )?(?:{be}|{do}) (.+ (?:{related}|relates?|connects?) (?:to|with) .+)",
        r"(?:{show} |explain )?{some}(?:relation|relationship|connection|link) between (.+)",
        r"what (?:{do}|has|have) (.+ (?:(?:have |got )?to do with|do (?:to|with|for|in)) .+)",
        r"what (?:connects|links) (.+)",
        r"what {do} (.+) have in common",
    ),
}
_JOINER = re.compile(
    r"and|with|to|from|vs\.?|versus|(?:differ|different|compare) \w+"
    r"|(?:related|connected|linked|relates?|connects?) \w+|(?:(?:have |got )?to )?do \w+",
    re.IGNORECASE,
)
_MEMBERS = (
    r"(?:{show} )?{some}{members} (?:of|in) (.+)",
    r"(?:what|which) {some}{members} of (.+?)(?: are there| exists?| do (?:we|you) \w+)?",
    r"(?:what|which) {some}{members} {do} (.+) have",
    r"(?:{show} )?{some}(.+?)(?:'s)? {members}",
    r"(?:list|name) {some}(.+)",
)
_SINGLE: dict[Intent, tuple[str, ...]] = {
    "define": (
        r"(?:what|who) {be} (?:meant by |the (?:meaning|definition) of )?(.+)",
        r"(?:define|explain|describe|tell me about|(?:meaning|definition) of) (.+)",
        r"what {do} (.+) (?:mean|stand for)",
        r"where {be} (.+?)(?: found| located)?",
        r"what (.+) (?:{be}|means)",
        r"(.+)",
    ),
    "does": (
        r"what {do} (.+) do",
        r"what {be} (.+?) (?:used )?for",
        r"what {be} the (?:role|purpose|function|job) of (.+)",
        r"how {do} (.+) work",
    ),
}
_FRAME = sorted(
    set(re.findall(r"[a-z]{3,}", repr((_WORDS, _PAIRED, _SINGLE)))) | {"difference", "where"}
    | {"kinds", "types", "parts", "examples", "components"}
)  # fmt: skip
_AUXILIARY = re.compile(r"is|are|does|do|can|did|will|has|have", re.IGNORECASE)


def _fits(patterns: tuple[str, ...], text: str, members: str = "") -> Iterator[str]:
    for pattern in patterns:
        if found := re.fullmatch(pattern.format(**_WORDS, members=members), text, re.IGNORECASE):
            yield found[1]


def _respelt(course: Course, word: str) -> str:
    """The word, or the question word that it is a slip for."""
    lower = word.casefold()
    if not lower.isalpha() or dictionary().get(lower) or course.index.exact(word):
        return word
    cutoff = 1 if len(word) < 8 else 2
    near = process.extractOne(lower, _FRAME, scorer=OSA.distance, score_cutoff=cutoff)
    return near[0] if near else word


def understand(course: Course, question: str) -> Enquiry | None:
    text = tidy(question).replace("’", "'").rstrip("?!. ")
    text = re.sub(r"\b(what|how|who|where)'?s\b", r"\1 is", text, flags=re.IGNORECASE)
    text = _COURTESY.sub("", text)
    if len(text) > LONGEST_QUESTION:
        return None
    respelt = " ".join(_respelt(course, word) for word in text.split())
    found = [it for form in dict.fromkeys((text, respelt)) for it in _readings(course, form)]
    # A reading in words that the course doesn't know is the last resort.
    return min(found, key=lambda it: it.intent == "whether" and not it.wording, default=None)


def _readings(course: Course, text: str) -> Iterator[Enquiry]:
    match = course.index.match
    for intent, patterns in _SINGLE.items():
        for label in _fits(patterns, text):
            if (concept := match(label)) is not None:
                yield Enquiry(intent, concept)
    for intent, patterns in _PAIRED.items():
        for both in _fits(patterns, text):
            for first, middle, second in _two_concepts(course, both.split()):
                if _JOINER.fullmatch(middle):
                    yield Enquiry(intent, first, second)
            # In "short-term and long-term schedulers", the two share a noun.
            one, _, other = both.partition(" and ")
            left, right = match(f"{one} {other.rpartition(' ')[2]}"), match(other)
            if left is not None and right is not None:
                yield Enquiry(intent, left, right)
    for members, relation in (("kinds", KIND), ("parts", PART)):
        for label in _fits(_MEMBERS, text, _WORDS[members]):
            if (concept := match(label)) is not None:
                yield Enquiry("list", concept, wording=Wording((Sense(relation, flipped=True),)))
    yield from _open_questions(course, text.split())
    yield from _closed_questions(course, text)


def _heads(course: Course, words: list[str]) -> Iterator[tuple[int, list[str]]]:
    """Each concept that the words begin with, longest first, and the words after it."""
    for cut in range(len(words), 0, -1):
        if (concept := course.index.match(" ".join(words[:cut]))) is not None:
            yield concept, words[cut:]


def _tails(course: Course, words: list[str]) -> Iterator[tuple[list[str], int]]:
    for cut in range(len(words)):
        if (concept := course.index.match(" ".join(words[cut:]))) is not None:
            yield words[:cut], concept


def _two_concepts(course: Course, words: list[str]) -> Iterator[tuple[int, str, int]]:
    for first, rest in _heads(course, words):
        for middle, second in _tails(course, rest):
            yield first, " ".join(middle), second


def _turned(wording: Wording) -> Wording:
    return Wording(tuple(Sense(name, not flipped) for name, flipped in wording.senses))


def _meaning(course: Course, auxiliary: str, phrase: str) -> tuple[str, Wording | None]:
    """The phrase as a statement would have it: "is X part of Y" gives "is part of"."""
    if auxiliary.casefold() in ("is", "are") and not phrase:
        return KIND, course.relations.wording(KIND)
    plain = re.sub(r"^(?:ever|really|always|also|actually) ", "", phrase)
    for form in (f"{auxiliary} {phrase}".strip(), phrase, plain, f"can {plain}"):
        if plain and (wording := course.relations.wording(form)):
            return form, wording
    if plain and not is_negated(plain) and (other := course.relations.in_another_form(plain)):
        known, turned = other
        if wording := course.relations.wording(known):
            return known, _turned(wording) if turned else wording
    return f"{auxiliary} {phrase}".strip(), None


def _open_questions(course: Course, words: list[str]) -> Iterator[Enquiry]:
    """Such as “what does X produce”, “what produces X” and “which Z produces X”."""
    if not words or words[0].casefold() not in ("what", "which", "who", "where", "how"):
        return
    narrowed: list[tuple[int | None, list[str]]] = [(None, words[1:]), *_heads(course, words[1:])]
    narrowed += [(None, words[2:])] * (words[0].casefold() in ("what", "which"))
    for among, rest in narrowed:
        if rest and _AUXILIARY.fullmatch(rest[0]):
            for concept, after in _heads(course, rest[1:]):
                for ending in ("", " in", " by") if after else ():
                    phrase, wording = _meaning(course, rest[0], " ".join(after) + ending)
                    if wording:
                        yield Enquiry("list", concept, among, phrase, wording)
        for before, concept in _tails(course, rest):
            phrase, wording = _meaning(course, "", " ".join(before))
            if wording and (wording.directed or among is not None):
                yield Enquiry("list", concept, among, phrase, _turned(wording))


def _closed_questions(course: Course, text: str) -> Iterator[Enquiry]:
    """Such as “is X a Y”, “does X produce Y”, or a statement put as a question."""
    words = re.sub(r"^(?:is it true that|why|how|if|whether) ", "", text, flags=re.I).split()
    auxiliary = words.pop(0) if words and _AUXILIARY.fullmatch(words[0]) else ""
    wants_reasons = text.casefold().startswith(("why ", "how "))
    for first, middle, second in _two_concepts(course, words):
        # In "do plants respire", the second concept is the verb.
        if wants_reasons or (not middle and auxiliary.casefold() in ("do", "does", "can")):
            yield Enquiry("relate", first, second)
        elif auxiliary or middle:
            phrase, wording = _meaning(course, auxiliary, middle)
            is_passive = wording != course.relations.wording(phrase)
            ends = (second, first) if is_passive else (first, second)
            yield Enquiry("whether", *ends, phrase, wording)


def mentioned(course: Course, question: str) -> list[int]:
    """Concepts that the question names or nearly names, for suggesting better questions."""
    words = tidy(question)[:LONGEST_QUESTION].rstrip("?!. ").split()
    named: dict[int, None] = {}
    near: dict[int, None] = {}
    start = 0
    while start < len(words):
        window = words[start : start + LONGEST_MENTION]
        concept, after = next(_heads(course, window), (None, window[1:]))
        if concept is not None:
            named[concept] = None
        for length in (3, 2, 1) if concept is None and len(window[0]) > 3 else ():
            near |= dict.fromkeys(course.index.suggest(" ".join(window[:length]), 2, cutoff=72))
        start += len(window) - len(after)
    return list(named | near)
