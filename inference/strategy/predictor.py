"""A trained network at work: strategies, their probabilities, and the next KC."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import polars as pl
import torch

from inference.progress import Progress, silent
from inference.strategy.batches import Reading, Resident
from inference.strategy.calibration import Calibration
from inference.strategy.consensus import consensus
from inference.strategy.decoding import draw_strategies
from inference.strategy.device import Device
from inference.strategy.finder import Finder
from inference.strategy.memory import FIRST_KC, Memory
from inference.strategy.network import Network
from inference.strategy.predictions import TOP, Option, Prediction
from inference.strategy.situations import Situations

DRAWS = 96
VIEWS_AT_ONCE = 192


@dataclass(eq=False)
class Predictor:
    memory: Memory
    network: Network
    device: Device
    calibration: Calibration = field(default_factory=Calibration)

    @cached_property
    def finder(self) -> Finder:
        return Finder(self.memory)

    def situations(self, views: pl.DataFrame, *, earlier: bool = False) -> Situations:
        return Situations.of(self.finder, self.memory.encode(views), earlier=earlier)

    def read(self, situations: Situations) -> Reading:
        data = Resident(self.memory, situations, self.device)
        return data.read(self.network, self.calibration.temperature)

    def chances(self, situations: Situations) -> list[float]:
        """Of each case's own strategy, before calibration."""
        logs = self.read(situations).log_chances.astype(float)
        return list(np.exp(np.add.reduceat(logs, situations.cases.starts[:-1])).tolist())

    @torch.no_grad()
    def candidates(self, situations: Situations) -> list[dict[tuple[int, ...], float]]:
        """For each case, the chances of its consensus and then of its likeliest strategies."""
        memory, put = self.memory, self.device.put
        self.network.eval()
        objects = put(memory.embedded(situations.cases)).long()
        context = self.network.context(objects, put(situations.traits(memory)))
        temperature, neighbours = self.calibration.temperature, situations.neighbours
        found = []
        for drawn in draw_strategies(
            self.network, memory, neighbours, context, self.device, DRAWS, temperature
        ):
            best = consensus([it.tokens for it in drawn], [it.share for it in drawn])
            likeliest = sorted(drawn, key=lambda it: -it.chance)[:TOP]
            found.append({best: -1.0} | {it.tokens: it.chance for it in likeliest})
        firsts = [next(iter(it)) for it in found]
        rows = np.flatnonzero([it[best] < 0 for it, best in zip(found, firsts, strict=True)])
        if len(rows):
            supposed = situations.supposing(rows, [firsts[row] for row in rows])
            for row, chance in zip(rows, self.chances(supposed), strict=True):
                found[row][firsts[row]] = chance
        return found

    def decide(self, situations: Situations) -> list[Prediction]:
        predictions = []
        for chances in self.candidates(situations):
            calibrated = self.calibration(np.array(list(chances.values()))).tolist()
            options = map(Option, map(self.memory.words, chances), calibrated)
            predictions.append(Prediction.among(list(options)))
        return predictions

    def predict(self, views: pl.DataFrame, progress: Progress = silent) -> list[Prediction]:
        """The views' own KCs are dropped before anything reads them."""
        predictions: list[Prediction] = []
        for part in views.drop("kcs", strict=False).iter_slices(
            VIEWS_AT_ONCE * self.device.reading_width
        ):
            progress(len(predictions) / len(views), "Predicting strategies")
            predictions += self.decide(self.situations(part))
        return predictions

    def next_kcs(self, views: pl.DataFrame, *, earlier: bool = False) -> list[list[str]]:
        """A guess at each KC from those before it and, if asked, earlier views of the problem."""
        situations = self.situations(views, earlier=earlier)
        guesses, cases = np.maximum(self.read(situations).guesses, FIRST_KC), situations.cases
        return [
            self.memory.words(guesses[start : start + length - 1].tolist())
            for start, length in zip(cases.starts, cases.lengths, strict=False)
        ]
