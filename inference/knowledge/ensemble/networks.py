"""The learners trained by gradient descent: logistic regression, SVM, a network and an LSTM."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from inference.knowledge.arrays import Floats, Ints
from inference.knowledge.ensemble.calibration import UNCHANGED, calibrated, calibration
from inference.knowledge.ensemble.examples import Examples, Singles, Weights

# Gradients flow this many steps back. In prediction the state is carried all the way.
WINDOW = 64
# A small log gets more epochs, up to a limit, to reach this many updates.
FEWEST_UPDATES, SMALL_EPOCHS = 200, 12
BATCH, DROPOUT = 1024, 0.2
PREDICTED_AT_ONCE = 16_384


class Design(NamedTuple):
    hidden: int = 0
    memory: int = 0
    hinge: bool = False
    epochs: int = 4
    rate: float = 0.006
    decay: float = 0.1


DESIGNS = {
    "logistic": Design(),
    "svm": Design(hinge=True),
    "network": Design(hidden=64, epochs=5),
    "lstm": Design(hidden=64, memory=48, epochs=12, rate=0.01, decay=0.5),
}


class Network(nn.Module):
    """A linear model, plus what a hidden layer adds, plus what the LSTM's state adds."""

    def __init__(self, design: Design, features: int, skills: int) -> None:
        super().__init__()
        self.design = design
        self.linear = nn.Linear(features, 1)
        if design.hidden:
            self.entry = nn.Linear(features, design.hidden)
            self.skill = nn.Embedding(skills, design.hidden)
            self.middle = nn.Linear(design.hidden + design.memory, design.hidden)
            self.exit = nn.Linear(design.hidden, 1)
        if design.memory:
            self.lstm = nn.LSTM(design.hidden, design.memory, batch_first=True)

    def forward(
        self, values: Tensor, skill: Tensor, state: Any = None, kept: Tensor | None = None
    ) -> tuple[Tensor, Any]:
        score = self.linear(values)
        if self.design.hidden:
            hidden = torch.relu(self.entry(values) + self.skill(skill))
            hidden = hidden if kept is None else hidden * kept
            if self.design.memory:
                recalled, state = self.lstm(hidden, state)
                hidden = torch.cat([hidden, recalled], dim=-1)
            score = score + self.exit(torch.relu(self.middle(hidden)))
        return score[..., 0], state


def _standard(examples: Examples, mean: Singles, scale: Singles) -> Tensor:
    values = torch.from_numpy(examples.values - mean)
    return values.div_(torch.tensor(scale)).nan_to_num_(0).clamp_(-5, 5)


def _students(examples: Examples) -> tuple[Ints, Ints]:
    """Where each student's steps start, and how many there are."""
    starts = np.flatnonzero(np.diff(examples.student, prepend=-1))
    return starts, np.diff(starts, append=len(examples))


def _padded(starts: Ints, sizes: Ints) -> tuple[Tensor, Tensor]:
    """A row of positions for each stretch of steps, and which of them are real."""
    offsets = np.arange(sizes.max())
    real = offsets < sizes[:, None]
    return torch.from_numpy(starts[:, None] + offsets * real), torch.from_numpy(real)


def _batches(
    examples: Examples, design: Design, size: int, random: np.random.Generator
) -> Iterator[tuple[Tensor, Tensor]]:
    """One epoch. Windows of like length go together, so little of a batch is padding."""
    starts, sizes = _students(examples)
    place = np.arange(len(examples)) - np.repeat(starts, sizes)
    window = WINDOW if design.memory else 1
    shift = np.repeat(random.integers(window, size=len(sizes)) * (sizes > window), sizes)
    starts = np.flatnonzero((place == 0) | (place % window == shift))
    sizes = np.diff(starts, append=len(examples))
    order = np.argsort(np.log(sizes) + random.random(len(sizes)) / 2)
    groups = np.split(order, np.flatnonzero(np.diff(np.cumsum(sizes[order]) // size)) + 1)
    for number in random.permutation(len(groups)):
        yield _padded(starts[groups[number]], sizes[groups[number]])


def _scores(network: Network, values: Tensor, examples: Examples) -> Floats:
    skill = torch.from_numpy(examples.skill)
    scores = torch.empty(len(examples), dtype=values.dtype)
    starts, sizes = _students(examples)
    order, done = np.argsort(-sizes, kind="stable"), 0
    with torch.no_grad():
        while done < len(order):
            longest = sizes[order[done]]
            group = order[done : done + PREDICTED_AT_ONCE // min(longest, WINDOW)]
            done, state = done + len(group), None
            for start in range(0, longest, WINDOW):
                group = group[sizes[group] > start]
                state = state and tuple(it[:, : len(group)] for it in state)
                rows, real = _padded(
                    starts[group] + start, np.minimum(sizes[group] - start, WINDOW)
                )
                found, state = network(values[rows], skill[rows], state)
                scores[rows[real]] = found[real]
    return np.asarray(scores.numpy(), np.float64)


def _initial(design: Design, examples: Examples, random: np.random.Generator) -> Network:
    """Drawn from `random`, because torch's own generator is shared between threads."""
    network = Network(design, len(examples.names), int(examples.skill.max()) + 1)
    for name, weights in network.named_parameters():
        zero = weights.ndim == 1 or name.startswith(("linear", "skill"))
        bound = 0 if zero else weights.shape[1] ** -0.5
        weights.data = torch.tensor(random.uniform(-bound, bound, weights.shape)).float()
    right = (np.nansum(examples.correct) + 1) / (examples.marked.sum() + 2)
    network.linear.bias.data.fill_(np.log(right / (1 - right)))
    return network


def _known(examples: Examples, skills: int) -> Examples:
    return replace(examples, skill=np.where(examples.skill < skills, examples.skill, 0))


def train(kind: str, examples: Examples, held: Examples, seed: int) -> Weights:
    """AdamW with a falling rate. The epoch that does best on `held` is kept."""
    # One thread, so that sums are made in one order on every machine.
    torch.set_num_threads(1)
    design, random = DESIGNS[kind], np.random.default_rng(seed)
    some = np.ma.masked_invalid(examples.values[:: 1 + len(examples) // 30_000])
    mean = some.mean(axis=0).filled(0).astype(np.float32)
    spread = some.std(axis=0).filled(0)
    # Nothing can be learnt about a feature that never varies, so it is silenced.
    scale = np.where(spread > 1e-4, np.maximum(spread, 0.02), np.inf).astype(np.float32)
    network = _initial(design, examples, random)
    held = _known(held, int(examples.skill.max()) + 1)
    values, held_values = _standard(examples, mean, scale), _standard(held, mean, scale)
    skill, marked = torch.from_numpy(examples.skill), torch.from_numpy(examples.marked)
    correct = torch.from_numpy(np.nan_to_num(examples.correct)).float()
    size = int(np.clip(len(examples) // 16, 128, BATCH))
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=design.decay, fused=True)
    best: tuple[float, Weights] = np.inf, {}
    epochs = max(design.epochs, min(SMALL_EPOCHS, FEWEST_UPDATES * size // len(examples)))
    for epoch in range(epochs):
        batches = list(_batches(examples, design, size, random))
        for number, (rows, real) in enumerate(batches):
            done = (epoch + (number + 0.5) / len(batches)) / epochs
            optimiser.param_groups[0]["lr"] = design.rate * min(20 * done, 1 - done)
            drawn = random.random((*rows.shape, design.hidden), np.float32)
            kept = torch.from_numpy(drawn >= DROPOUT) / (1 - DROPOUT)
            score, _ = network(values[rows], skill[rows], kept=kept)
            if design.hinge:
                loss = torch.relu(1 - score * (2 * correct[rows] - 1))
            else:
                loss = functional.softplus(score) - score * correct[rows]
            optimiser.zero_grad()
            torch.autograd.backward((loss * (real & marked[rows])).sum() / size)
            optimiser.step()
        scores, right = _scores(network, held_values, held)[held.marked], held.correct[held.marked]
        # An SVM's score is no log-odds until Platt's scaling makes it one.
        line = calibration(scores, right) if design.hinge else UNCHANGED
        error = float(np.mean((calibrated(scores, line) - right) ** 2))
        if error < best[0]:
            arrays = {name: it.numpy().copy() for name, it in network.state_dict().items()}
            best = error, {"mean": mean, "scale": scale, "line": line, "layers": arrays}
    return best[1]


def predict(kind: str, weights: Weights, examples: Examples) -> Floats:
    """In double precision, where a student's result doesn't vary with who shares their batch."""
    torch.set_num_threads(1)
    layers = {name: torch.tensor(it) for name, it in weights["layers"].items()}
    skills = len(layers.get("skill.weight", [0]))
    network = Network(DESIGNS[kind], len(examples.names), skills)
    network.load_state_dict(layers)
    values = _standard(examples, weights["mean"], weights["scale"]).double()
    return calibrated(_scores(network.double(), values, _known(examples, skills)), weights["line"])
