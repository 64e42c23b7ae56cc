"""How much a text resembles each concept of a course, by meaning and by spelling."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA, LCSseq, Prefix

from inference.reading.models import Encoder
from inference.reading.weights import Floats
from ontology.course import Course
from ontology.words import content_words, dictionary, split_gloss, tokens

THREADS = 2
# Bounds the memory that remembered comparisons take, whatever the size of the course.
MOST_REMEMBERED = 1_500_000


class Likeness(NamedTuple):
    """Per concept, the best over its names. `name` is the number of the name that fits best.

    `within` is the share of the text's words that are in the name, and `covers` the share of the
    name's that are in the text.
    """

    meaning: Floats
    within: Floats
    covers: Floats
    initials: Floats
    overall: Floats
    name: np.ndarray


def _initials(text: str) -> set[str]:
    """A short word is kept whole too, since it may be an abbreviation already."""
    forms = (tokens(text), content_words(text))
    return {"".join(word[0] for word in words).casefold() for words in forms if len(words) > 1}


def _names_of(course: Course, concept: int) -> list[str]:
    label = course.labels[concept]
    halves = split_gloss(label) if len(label) < 60 else ()
    return list(dict.fromkeys(filter(None, [label, *course.concepts[concept].aliases, *halves])))


class Names:
    def __init__(self, course: Course, encoder: Encoder) -> None:
        self._encoder = encoder
        by_concept = [_names_of(course, concept) for concept in range(len(course.labels))]
        self.names = [name for names in by_concept for name in names]
        self._firsts = np.cumsum([0, *map(len, by_concept[:-1])])
        with ThreadPoolExecutor(THREADS) as pool:
            self._vectors = np.array(list(pool.map(encoder.vector, self.names)))
        self.vectors = self._vectors[self._firsts]
        centre = self.vectors.mean(axis=0)
        self.centre: Floats = centre / np.linalg.norm(centre)
        self._index_words()
        self._abbreviated: dict[str, list[int]] = {}
        self._short: dict[str, list[int]] = {}
        for number, name in enumerate(self.names):
            self._short.setdefault(name.casefold(), []).append(number)
            for letters in _initials(name):
                self._abbreviated.setdefault(letters, []).append(number)
        remembered = MOST_REMEMBERED // (len(self.names) + len(self._vocabulary))
        self.likeness = lru_cache(maxsize=remembered)(self._likeness)
        self._spelt_like = lru_cache(maxsize=remembered)(self._spelling)

    def _index_words(self) -> None:
        words = [list(dict.fromkeys(content_words(name))) or [name] for name in self.names]
        self._counts = Counter(word for name in words for word in name)
        self._vocabulary = list(self._counts)
        numbers = {word: number for number, word in enumerate(self._vocabulary)}
        self._words = np.array([numbers[word] for name in words for word in name])
        self._starts = np.cumsum([0, *map(len, words[:-1])])
        self._lengths = np.array([len(word) for word in self._vocabulary])
        self._weights = np.array([self._weight(word) for word in self._vocabulary])[self._words]
        self._totals = np.add.reduceat(self._weights, self._starts)
        self.sizes = np.array([len(name) for name in words])

    def _weight(self, word: str) -> float:
        """A word that many names share tells less about which is meant."""
        return float(max(self._counts[word], 1) ** -0.35)

    def commonness(self, text: str) -> float:
        """How many names use the text's words. The course's own subject scores high."""
        return float(np.mean([np.log1p(self._counts[word]) for word in content_words(text)] or 0))

    def _spelling(self, word: str) -> Floats:
        """How surely the word stands for each of the course's: a slip, a stem or a contraction."""
        vocabulary, lengths, size = self._vocabulary, self._lengths, len(word)
        near = process.cdist([word], vocabulary, scorer=OSA.normalized_similarity)[0]
        is_word = word in dictionary()
        score = np.where(near >= (0.85 if is_word else 0.7), near, 0)
        shared = process.cdist([word], vocabulary, scorer=Prefix.similarity)[0]
        same_stem = (shared >= 5) & (shared >= 0.55 * np.maximum(lengths, size))
        clipped = (shared == np.minimum(lengths, size)) & ((shared >= 3) | (size == 1))
        score = np.maximum.reduce([score, 0.85 * same_stem, 0.7 * clipped])
        if not is_word and size > 2:
            in_order = process.cdist([word], vocabulary, scorer=LCSseq.similarity)[0] == size
            score = np.maximum(score, 0.7 * (in_order & (shared > 0)))
        return np.asarray(score, np.float32)

    def _likeness(self, text: str) -> Likeness:
        meaning = self._vectors @ self._encoder.vector(text)
        within, covers, initials = np.zeros((3, len(self.names)), np.float32)
        if words := list(dict.fromkeys(content_words(text)))[:40]:
            hits = np.array([self._spelt_like(word) for word in words])[:, self._words]
            weights = np.array([self._weight(word) for word in words])
            within[:] = weights @ np.maximum.reduceat(hits, self._starts, axis=1) / weights.sum()
            found = hits.max(axis=0) * self._weights
            covers[:] = np.add.reduceat(found, self._starts) / self._totals
        for word in words if len(words) <= 3 else ():
            initials[self._abbreviated.get(word, [])] = 1 / len(words)
        for letters in _initials(text):
            initials[self._short.get(letters, [])] = 1
        spelling = np.maximum(0.6 * within + 0.4 * covers, initials)
        overall = 0.6 * meaning + 0.4 * spelling
        best = np.maximum.reduceat([meaning, within, covers, initials, overall], self._firsts, 1)
        sizes = np.diff(self._firsts, append=len(self.names))
        places = np.where(overall == best[4].repeat(sizes), np.arange(len(overall)), len(overall))
        meaning, within, covers, initials, overall = best
        name = np.minimum.reduceat(places, self._firsts)
        return Likeness(meaning, within, covers, initials, overall, name)
