"""Fit the three small networks."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random

import numpy as np
import torch

from inference.reading.models import comparer
from inference.reading.routes import DrawnLink
from inference.reading.scorers import Outcome, Scorer, decision_features, ranked
from inference.reading.weights import Floats
from tools.reader.examples import SAME_ENDS, Example, Subject

# A row's features, and the classes that would be right for it.
Row = tuple[Floats, Sequence[int]]
NETWORKS, HIDDEN, STEPS, BATCH = 5, 32, 2_500, 256
ALONE = 0.3


def allowed_loss(logits: torch.Tensor, allowed: torch.Tensor) -> torch.Tensor:
    """Cross-entropy where any of several classes is right."""
    chances = torch.log_softmax(logits, -1).masked_fill(~allowed, -1e4)
    return -torch.logsumexp(chances, -1).mean()


def allowed_table(rights: Iterable[Sequence[int]], classes: int) -> torch.Tensor:
    return torch.tensor([[number in right for number in range(classes)] for right in rights])


def fit_scorer(rows: Sequence[Row], classes: int, decay: float) -> Scorer:
    torch.manual_seed(0)
    features = torch.from_numpy(np.array([row[0] for row in rows]))
    allowed = allowed_table((row[1] for row in rows), classes)
    mean, spread = features.mean(0), features.std(0) + 0.02
    scaled, width = (features - mean) / spread, features.shape[1]
    shapes = ((width, HIDDEN), (1, HIDDEN), (HIDDEN, classes), (1, classes))
    parts = [(0.1 * torch.randn(NETWORKS, *shape)).requires_grad_() for shape in shapes]
    hidden, hidden_bias, output, output_bias = parts
    optimiser = torch.optim.Adam(parts, 0.01)
    for step in range(STEPS):
        optimiser.param_groups[0]["lr"] = 0.01 * (1 - step / STEPS)
        batch = torch.randint(len(rows), (NETWORKS, BATCH))
        noisy = scaled[batch] + 0.1 * torch.randn(NETWORKS, BATCH, width)
        logits = torch.relu(noisy @ hidden + hidden_bias) @ output + output_bias
        penalty = (hidden.square().sum() + output.square().sum()) / NETWORKS
        optimiser.zero_grad()
        (allowed_loss(logits, allowed[batch]) + decay * penalty).backward()  # type: ignore[no-untyped-call]
        optimiser.step()
    unscaled = hidden / spread[:, None]
    fitted = (unscaled, hidden_bias - mean[None] @ unscaled, output, output_bias)
    return Scorer(*(part.detach().numpy() for part in fitted))


def drawn(subject: Subject, example: Example, rng: Random) -> DrawnLink:
    return subject.drawn(example, on_map=rng.random() > ALONE)


def naming_rows(subject: Subject, rng: Random) -> Iterator[Row]:
    """Boxes against their likeliest concepts. One that was swapped in is not its route's."""
    for example in subject.examples:
        if len(example.routes) != 1 or len(example.routes[0].steps) > 1:
            continue
        link, ends = drawn(subject, example, rng), example.routes[0].ends
        boxes = list(zip((link.source, link.target), ends, strict=True))
        if example.label in SAME_ENDS:
            for box, end in boxes:
                chosen = np.argsort(-box.overall)[:3]
                for concept, row in zip(chosen, box.features(chosen), strict=True):
                    if box.spelt is None and box.may_mean(concept):
                        yield row, [int(concept == end)]
        elif example.label == "swapped":
            box, end = min(boxes, key=lambda pair: float(pair[0].overall[pair[1]]))
            if box.spelt is None and box.may_mean(end):
                yield box.features(np.array([end]))[0], [0]


def ranking_rows(subject: Subject, examples: Iterable[Example], rng: Random) -> Iterator[Row]:
    for example in examples:
        link = drawn(subject, example, rng)
        routes = link.routes()
        if not routes or example.label in ("nonsense", "hostile"):
            continue
        for place, (route, row) in enumerate(zip(routes, link.features(routes), strict=True)):
            is_own = example.label in SAME_ENDS and any(
                route.steps == own.steps for own in example.routes
            )
            if is_own or (example.outcomes(route) and place < 10):
                yield row, [int(is_own)]


def deciding_rows(
    subject: Subject, examples: Iterable[Example], ranking: Scorer, rng: Random
) -> Iterator[Row]:
    for example in examples:
        link = drawn(subject, example, rng)
        for place, (rank, route, features) in enumerate(ranked(link, link.routes(), ranking)[:2]):
            outcomes: Sequence[Outcome] = example.outcomes(route)
            if outcomes and rank >= (0.1 if place else 0.02):
                comparison = comparer().compare(link.premise(route), link.text)
                yield decision_features(features, rank, comparison), outcomes
