"""Adjust the published entailment model to links, which takes half an hour on two cores."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from torch.nn.utils.rnn import pad_sequence

from inference.reading import downloads
from inference.reading.models import tokenizer
from inference.reading.scorers import Outcome, Scorer, ranked
from inference.reading.weights import LONGEST_PAIR, Floats, WordVectors, published
from tools.reader.examples import Example, Subject
from tools.reader.fit_scorers import allowed_loss, allowed_table
from tools.reader.network import PairNetwork

RANK, RATE, BATCH_TOKENS = 12, 7e-4, 800
# The published class that each Outcome starts from: 0 contradiction, 1 entailment, 2 neither.
_STARTS = [1, 0, 0, 2]


class Pair(NamedTuple):
    premise: str
    link: str
    outcomes: Sequence[Outcome]


def pairs(subject: Subject, examples: Iterable[Example], ranking: Scorer) -> Iterator[Pair]:
    """Each link with its own route, and with the likeliest other one that it could be taken for."""
    for example in examples:
        link = subject.drawn(example)
        likely = [
            route
            for rank, route, _ in ranked(link, link.routes(), ranking)[:2]
            if rank > 0.15 or not example.routes
        ]
        own = example.routes[:1]
        rivals = [route for route in likely if all(route.steps != mine.steps for mine in own)]
        for route in (*own, *rivals[:1]):
            if outcomes := example.outcomes(route):
                yield Pair(link.premise(route), link.text, outcomes)


def _batches(lengths: Sequence[int], rng: Random) -> list[list[int]]:
    """Pairs of like length go together, so that little is spent on padding."""
    order = sorted(range(len(lengths)), key=lambda place: lengths[place] + 3 * rng.random())
    batches: list[list[int]] = [[]]
    for place in order:
        if (len(batches[-1]) + 1) * lengths[place] > BATCH_TOKENS:
            batches.append([])
        batches[-1].append(place)
    rng.shuffle(batches)
    return batches


def _starting_network() -> PairNetwork:
    weights, network = published(downloads.COMPARER.path), PairNetwork(RANK)
    for name in ("verdict.weight", "verdict.bias"):
        weights[name] = np.ascontiguousarray(weights[name][..., _STARTS]) * np.float32(0.5)
    network.take(weights)
    for name, parameter in network.named_parameters():
        parameter.requires_grad = name.endswith((".up", ".down")) or name.startswith(
            ("verdict", "pool.")
        )
    return network


def fit_comparer(rounds: Sequence[Sequence[Pair]], rng: Random) -> dict[str, Floats]:
    """One pass over each round's pairs. Returns what changed, at half precision."""
    torch.manual_seed(0)
    network, vectors = _starting_network(), WordVectors(downloads.COMPARER.path)
    encode = tokenizer(downloads.COMPARER_WORDS, LONGEST_PAIR).encode
    fitted = {name: values for name, values in network.named_parameters() if values.requires_grad}
    optimiser = torch.optim.AdamW(fitted.values(), RATE, weight_decay=0.02)
    batches = []
    for given in rounds:
        ids = [encode(pair.premise, pair.link).ids for pair in given]
        for batch in _batches([len(tokens) for tokens in ids], rng):
            batches.append([(ids[place], given[place].outcomes) for place in batch])
    losses = []
    for step, pairs_now in enumerate(batches):
        optimiser.param_groups[0]["lr"] = RATE * min((step + 1) / 60, 1 - step / len(batches))
        rows = [torch.from_numpy(vectors.rows(tokens)) for tokens, _ in pairs_now]
        present = pad_sequence([torch.ones(len(row)) for row in rows], batch_first=True)
        logits = network(pad_sequence(rows, batch_first=True), present)
        loss = allowed_loss(logits, allowed_table((right for _, right in pairs_now), len(Outcome)))
        # A little smoothing, since some labels are debatable.
        smoothed = 0.97 * loss - 0.03 * torch.log_softmax(logits, -1).mean()
        optimiser.zero_grad()
        smoothed.backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(fitted.values(), 1.0)
        optimiser.step()
        losses.append(loss.item())
        if step % 100 == 99:
            print(
                f"step {step + 1} of {len(batches)}: loss {np.mean(losses[-100:]):.3f}", flush=True
            )
    return {name: values.detach().numpy().astype(np.float16) for name, values in fitted.items()}
