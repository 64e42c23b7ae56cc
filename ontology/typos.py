"""Decide whether a non-word can only be a slip for one of a course's words."""

import re
import unicodedata
from collections.abc import Iterable
from string import ascii_lowercase

from rapidfuzz import process
from rapidfuzz.distance import OSA

from ontology.judging.contrasts import differ_by_part, is_number_word
from ontology.words import dictionary, singular

SHORTEST = 5
TWO_EDITS_FROM = 9


def _undoubled(word: str) -> str:
    return re.sub(r"(.)\1", r"\1", word)


def _consonants(word: str) -> list[str]:
    return sorted(re.sub("[aeiouy]", "", _undoubled(word)))


def _slip_cost(typed: str, meant: str) -> int:
    """How unlikely a single edit is: swapped or doubled letters, then omissions, then the rest."""
    if sorted(typed) == sorted(meant) or _undoubled(typed) == _undoubled(meant):
        return 0
    return 1 if len(typed) < len(meant) else 2


def _words_one_edit_from(word: str) -> set[str]:
    edits: set[str] = set()
    for cut in range(len(word) + 1):
        head, tail = word[:cut], word[cut:]
        edits.update((head + tail[1:], head + tail[1:2] + tail[:1] + tail[2:]))
        edits.update(head + c + rest for c in ascii_lowercase for rest in (tail, tail[1:]))
    return {edit for edit in edits if dictionary().get(edit)}


def _contrasts(typed: str, meant: str) -> bool:
    """Whether the difference between the two may well be meant."""
    if typed[0] != meant[0] or typed.endswith(meant) or meant.endswith(typed):
        return True
    if differ_by_part(typed, meant) or is_number_word(typed):
        return True
    if meant in dictionary() or _unaccented(typed) == _unaccented(meant):
        return False
    # The word list can't vouch that nothing else is spelt so, as sulfito is beside sulfato.
    is_gap_inside = _slip_cost(typed, meant) == 1 and typed[-3:] == meant[-3:]
    return meant == meant.upper() or not (_slip_cost(typed, meant) == 0 or is_gap_inside)


def _unaccented(word: str) -> str:
    return "".join(
        char for char in unicodedata.normalize("NFD", word) if not unicodedata.combining(char)
    )


class Speller:
    def __init__(self, vocabulary: Iterable[str]) -> None:
        self._known = {word.casefold() for word in vocabulary}
        self._known |= {singular(word) for word in self._known}
        self._words = sorted(word for word in self._known if word.isalpha())

    def readings(self, word: str, *, in_context: bool) -> set[str]:
        """The singular course words that `word` may be a slip for; itself if it is a real word.

        `in_context` says that other words of the label vouch for the reading.
        """
        typed = word.casefold()
        is_acronym = word[1:] != typed[1:] and (len(word) <= SHORTEST or not word.isupper())
        if (
            len(typed) < SHORTEST - in_context
            or is_acronym
            or not typed.isalpha()
            or singular(word) in self._known
            or dictionary().get(typed)
            or dictionary().get(typed.capitalize())
        ):
            return {singular(word)}
        near = [
            (form, meant, edits)
            for form in {typed, singular(word)}
            for meant, edits, _ in process.extract(
                form,
                self._words,
                scorer=OSA.distance,
                score_cutoff=2 if len(form) >= TWO_EDITS_FROM else 1,
                limit=None,
            )
            if not _contrasts(form, meant)
        ]
        fewest = min((edits for _, _, edits in near), default=0)
        rivals = _words_one_edit_from(typed) if near else set()
        return {
            singular(meant)
            for form, meant, edits in near
            if edits == fewest and _is_plausible(form, meant, edits, rivals, in_context)
        }


def _is_plausible(typed: str, meant: str, edits: float, rivals: set[str], in_context: bool) -> bool:
    others = [rival for rival in rivals if singular(rival) != singular(meant)]
    if edits > 1:
        # Two edits reach real technical words (perisperm, periderm), unless the consonants stay.
        return not others and _consonants(typed) == _consonants(meant)
    cost = _slip_cost(typed, meant)
    return in_context or all(_slip_cost(typed, rival) > cost for rival in others)
