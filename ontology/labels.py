"""Match typed labels to a course's names. Similarity suggests; it doesn't decide."""

from collections.abc import Hashable, Iterable
from functools import cached_property, lru_cache
from itertools import islice, product
from typing import Generic, TypeVar

from rapidfuzz import fuzz, process

from ontology.judging.contrasts import spelt_apart
from ontology.spec import tidy
from ontology.typos import Speller
from ontology.words import acronym_forms, label_key, stems, tokens

T = TypeVar("T", bound=Hashable)
NEAR_MISS = 75


def _named_by(label: str, entries: Iterable[tuple[str, T]]) -> set[T]:
    return {thing for name, thing in entries if name == label or not spelt_apart(label, name)}


class LabelIndex(Generic[T]):
    """Finds the one thing that a label names. An ambiguous label names nothing."""

    def __init__(self, names: Iterable[tuple[str, T]], aliases: Iterable[tuple[str, T]] = ()):
        names, aliases = list(names), list(aliases)
        acronyms = [(form, it) for name, it in names + aliases for form in acronym_forms(name)]
        self._entries = names + aliases + acronyms
        # A thing's own name outranks another's alias, and CO is tried before co.
        self._tiers: list[dict[str, list[tuple[str, T]]]] = [{}, {}, {}]
        for group in (names, aliases, acronyms):
            tables: list[dict[str, list[tuple[str, T]]]] = [{}, {}, {}]
            for entry in group:
                for table, form in zip(tables, self._forms(entry[0]), strict=True):
                    table.setdefault(form, []).append(entry)
            self._tiers = [new | old for new, old in zip(tables, self._tiers, strict=True)]
        self.match = lru_cache(maxsize=50_000)(self._match)
        self.exact = lru_cache(maxsize=50_000)(self._exact)

    @staticmethod
    def _forms(label: str) -> tuple[str, str, str]:
        return tidy(label), tidy(label).casefold(), label_key(label)

    def _exact(self, label: str) -> set[T]:
        """Everything that the label names, typos aside."""
        for table, form in zip(self._tiers, self._forms(label), strict=True):
            if found := _named_by(label, table.get(form, ())):
                return found
        return {thing for form in acronym_forms(label) for thing in self.exact(form)}

    def _match(self, label: str) -> T | None:
        found = self.exact(label) or self._respelt(label)
        if not found and "/" in label:
            return self._match(label.replace("/", " and "))
        return next(iter(found)) if len(found) == 1 else None

    @cached_property
    def _speller(self) -> Speller:
        return Speller(word for name, _ in self._entries for word in tokens(name))

    def _respelt(self, label: str) -> set[T]:
        words = tokens(label)
        readings = []
        for word in words:
            readings.append(sorted(self._speller.readings(word, in_context=len(words) > 1)))
            if not readings[-1]:
                return set()
        keys = ("".join(reading) for reading in islice(product(*readings), 64))
        return _named_by(label, (entry for key in keys for entry in self._tiers[-1].get(key, ())))

    @cached_property
    def _spellings(self) -> list[str]:
        return [" ".join(stems(name)) for name, _ in self._entries]

    def prepare(self) -> None:
        """Build the tables for typos and suggestions, which are otherwise built on first use."""
        self._speller, self._spellings  # noqa: B018

    def suggest(self, label: str, limit: int = 3, cutoff: float = NEAR_MISS) -> list[T]:
        """Things with a similar name, best first, for a person to confirm."""
        spelling = " ".join(stems(label))
        scores: dict[int, float] = {}
        for scorer in (fuzz.ratio, fuzz.token_sort_ratio):
            for _, score, entry in process.extract(
                spelling, self._spellings, scorer=scorer, score_cutoff=cutoff, limit=4 * limit
            ):
                scores[entry] = max(score, scores.get(entry, 0))
        best = sorted(scores, key=lambda entry: (-scores[entry], entry))
        return list(dict.fromkeys(self._entries[entry][1] for entry in best))[:limit]
