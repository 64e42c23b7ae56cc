"""Cases held on the device, and batches of like length cut from them without leaving it."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from inference.strategy.device import Device
from inference.strategy.evidence import evidence_along
from inference.strategy.memory import BEGIN, STOP, Floats, Ints, Memory
from inference.strategy.network import Network, Votes
from inference.strategy.situations import Situations

READING_TOKENS = 4096


@dataclass(frozen=True, eq=False)
class Batch:
    """Padding has BEGIN as its target. `at` is each token's place among all the cases' tokens."""

    rows: Tensor
    at: Tensor
    tokens: Tensor
    targets: Tensor
    evidence: Votes


@dataclass(frozen=True, eq=False)
class Reading:
    """For each token, what the network made of the one after it."""

    log_chances: Floats
    guesses: Ints  # the likeliest KC, given that there is one


def by_length(lengths: Ints, tokens: int) -> list[NDArray[np.int64]]:
    """Positions in `lengths`, in batches of about this many tokens with their padding."""
    order = np.argsort(-lengths, kind="stable")
    batches, at = [], 0
    while at < len(order):
        size = max(1, tokens // int(lengths[order[at]]))
        batches.append(order[at : at + size])
        at += size
    return batches


class Resident:
    def __init__(self, memory: Memory, situations: Situations, device: Device) -> None:
        cases = situations.cases
        self.cases, self.device = cases, device
        evidence = evidence_along(memory, situations.neighbours, cases)
        self.objects = device.put(memory.embedded(cases)).long()
        self.traits = device.put(situations.traits(memory))
        self._tokens = device.put(cases.tokens).long()
        self._targets = torch.where(self._tokens == STOP, BEGIN, self._tokens.roll(-1))
        self._starts = device.put(cases.starts).long()
        self._evidence = [
            device.put(it) for it in (evidence.candidates, evidence.features, evidence.totals)
        ]

    def batches(self, plan: list[NDArray[np.int64]]) -> Iterator[Batch]:
        """The plan goes to the device in one copy, and nothing here waits for the device."""
        everything = self.device.put(np.concatenate(plan))
        for picks, rows in zip(
            plan, torch.split(everything, [len(it) for it in plan]), strict=True
        ):
            steps = torch.arange(int(self.cases.lengths[picks].max()), device=rows.device)
            at = torch.minimum(self._starts[rows, None] + steps, self._starts[rows + 1, None] - 1)
            candidates, features, totals = (
                it.index_select(0, at.flatten()).view(*at.shape, *it.shape[1:])
                for it in self._evidence
            )
            evidence = candidates.long(), features, totals
            yield Batch(rows, at, self._tokens[at], self._targets[at], evidence)

    @torch.no_grad()
    def read(self, network: Network, temperature: float = 1.0) -> Reading:
        """Follow each case's own strategy. A KC that the model lacks has the log chance 0."""
        network.eval()
        context = network.context(self.objects, self.traits)
        log_chances = torch.zeros(len(self._tokens), device=context.device)
        guesses = torch.zeros_like(self._tokens)
        plan = by_length(self.cases.lengths, READING_TOKENS * self.device.reading_width)
        for batch in self.batches(plan):
            with self.device.precision():
                logits = network(context[batch.rows], batch.tokens, batch.evidence)[0].mean(0)
            chosen = (logits / temperature).log_softmax(2).gather(2, batch.targets[..., None])
            log_chances[batch.at] = chosen[..., 0] * (batch.targets != BEGIN)
            logits[:, :, STOP] = -torch.inf
            guesses[batch.at] = logits.argmax(2)
        return Reading(log_chances.cpu().numpy(), guesses.int().cpu().numpy())
