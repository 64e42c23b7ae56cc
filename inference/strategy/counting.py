"""Predicting by counting: the baselines, and the model itself where there is too little data."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

import polars as pl

from inference.progress import Progress, silent
from inference.strategy.consensus import consensus
from inference.strategy.memory import LONGEST
from inference.strategy.predictions import TOP, Option, Prediction

Scope = tuple[str, ...]
Strategy = tuple[str, ...]
LONGEST_CONTEXT = 3


def _scopes(section: str, problem: str) -> tuple[Scope, ...]:
    return (section, problem), (section,), ()


def _contexts(scopes: Sequence[Scope], kcs: Sequence[str], at: int) -> Iterator[tuple[Scope, ...]]:
    """From the most to the least specific. An empty name stands before the first KC."""
    recent = ("", *kcs[max(0, at - LONGEST_CONTEXT) : at])[-LONGEST_CONTEXT:]
    for scope in scopes:
        for start in range(len(recent)):
            yield scope, recent[start:]
    yield scopes[-1], ()


def _commonest(counts: Counter[str]) -> str:
    return max(counts, key=counts.__getitem__)


class Counts:
    """Counts are those of the problem, else of its section, else of the whole log."""

    def __init__(self, views: pl.DataFrame) -> None:
        self._wholes: dict[Scope, Counter[Strategy]] = defaultdict(Counter)
        for section, problem, kcs in views.select("section", "problem", "kcs").iter_rows():
            for scope in _scopes(section, problem):
                self._wholes[scope][tuple(kcs)] += 1

    def _narrowest(self, views: pl.DataFrame) -> list[Scope]:
        return [
            next(it for it in _scopes(section, problem) if it in self._wholes)
            for section, problem in views.select("section", "problem").iter_rows()
        ]

    def commonest_whole(self, views: pl.DataFrame) -> list[list[str]]:
        scopes = self._narrowest(views)
        best = {it: list(self._wholes[it].most_common(1)[0][0]) for it in set(scopes)}
        return [best[it] for it in scopes]

    def _by_position(self, scope: Scope) -> list[str]:
        positions: dict[int, Counter[str]] = defaultdict(Counter)
        for strategy, count in self._wholes[scope].items():
            for at, kc in enumerate(strategy):
                positions[at][kc] += count
        return [_commonest(it) for it in positions.values()]

    def commonest_by_position(self, views: pl.DataFrame) -> list[list[str]]:
        """Past the problem's longest strategy, it goes on with the section's."""
        scopes = self._narrowest(views)
        best = {it: self._by_position(it) for it in {*scopes, *(it[:1] for it in scopes)}}
        return [best[it] + best[it[:1]][len(best[it]) :] for it in scopes]

    def predict(self, views: pl.DataFrame, progress: Progress = silent) -> list[Prediction]:
        scopes = self._narrowest(views)
        best = {scope: self._prediction(scope) for scope in set(scopes)}
        return [best[it] for it in scopes]

    def _prediction(self, scope: Scope) -> Prediction:
        counts = self._wholes[scope]
        kcs = sorted({kc for strategy in counts for kc in strategy})
        number = {kc: at for at, kc in enumerate(kcs)}
        tokens = consensus(
            [[number[kc] for kc in it[:LONGEST]] for it in counts], list(counts.values())
        )
        options = [tuple(kcs[it] for it in tokens), *(it for it, _ in counts.most_common(TOP))]
        # Two unseen views keep a few views from making anything certain.
        total = counts.total() + 2
        return Prediction.among(
            [Option(list(it), max(counts[it], 0.1) / total) for it in dict.fromkeys(options)]
        )

    @cached_property
    def _following(self) -> dict[tuple[Scope, ...], str]:
        counts: dict[tuple[Scope, ...], Counter[str]] = defaultdict(Counter)
        for scope, strategies in self._wholes.items():
            for strategy, count in strategies.items():
                for at, kc in enumerate(strategy):
                    for context in _contexts([scope], strategy, at):
                        counts[context][kc] += count
        return {context: _commonest(it) for context, it in counts.items()}

    def next_kcs(self, views: pl.DataFrame, *, earlier: bool = False) -> list[list[str]]:
        """Back-off: the commonest KC after the longest known run of the last three."""
        table = self._following
        return [
            [
                next(
                    table[it] for it in _contexts(_scopes(section, problem), kcs, at) if it in table
                )
                for at in range(len(kcs))
            ]
            for section, problem, kcs in views.select("section", "problem", "kcs").iter_rows()
        ]
