"""Draw many strategies for many cases at once, as a tree in which like beginnings are shared."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from inference.strategy.device import Device
from inference.strategy.evidence import evidence_after
from inference.strategy.memory import BEGIN, STOP, Memory
from inference.strategy.neighbours import Neighbours
from inference.strategy.network import Network, State

GOLDEN = (5**0.5 - 1) / 2


@dataclass(frozen=True, slots=True)
class Drawn:
    tokens: tuple[int, ...]
    share: float  # of the case's draws
    chance: float  # by the network


@torch.no_grad()
def draw_strategies(
    network: Network,
    memory: Memory,
    neighbours: Neighbours,
    context: Tensor,
    device: Device,
    draws: int,
    temperature: float,
) -> list[list[Drawn]]:
    """Systematic sampling: a beginning's draws are dealt among its next KCs by their chances.

    The dealing's offset depends on the beginning alone, so a case's result is the same whatever
    other cases are decoded beside it.
    """
    found: list[list[Drawn]] = [[] for _ in context]
    owners = np.arange(len(context), dtype=np.int32)
    prefixes = np.full((len(owners), 1), BEGIN, np.int32)
    counts = np.full(len(owners), draws, np.float32)
    chances, offsets = np.ones(len(owners)), np.full(len(owners), 0.5)
    states: list[State] = []
    longest = int(memory.cases.lengths.max())
    for step in range(longest):
        starts = np.arange(len(owners)) * (step + 1)
        spans = np.column_stack([starts, starts + step + 1])
        votes = evidence_after(
            memory.cases, len(memory.kcs), neighbours, prefixes.ravel(), spans, owners
        )
        candidates, features, totals = (
            device.put(it)[:, None] for it in (votes.candidates, votes.features, votes.totals)
        )
        with device.precision():
            logits, states = network(
                context[device.put(owners)],
                device.put(prefixes[:, -1:].astype(np.int64)),
                (candidates.long(), features, totals),
                step,
                states,
            )
        following = (logits.mean(0)[:, 0] / temperature).softmax(1)
        if step == longest - 1:
            parents, tokens = np.arange(len(owners)), np.full(len(owners), STOP)
            step_chances = following[:, STOP].cpu().numpy()
        else:
            cumulative = following.cumsum(1)
            cumulative *= device.put(counts)[:, None] / cumulative[:, -1:]
            # Offsets stay clear of 0 and 1, where rounding could lose or add a draw.
            edges = cumulative.add_(
                device.put((0.01 + 0.98 * offsets).astype("f4"))[:, None]
            ).floor_()
            dealt = edges[:, 1:] - edges[:, :-1]
            rows, columns = dealt.nonzero(as_tuple=True)
            parents, tokens = rows.cpu().numpy(), columns.cpu().numpy() + 1
            counts = dealt[rows, columns].cpu().numpy()
            step_chances = following[rows, columns + 1].cpu().numpy()
        chances = chances[parents] * step_chances
        ended = tokens == STOP
        for owner, prefix, count, chance in zip(
            owners[parents[ended]].tolist(),
            prefixes[parents[ended], 1:].tolist(),
            counts[ended].tolist(),
            chances[ended].tolist(),
            strict=True,
        ):
            found[owner].append(Drawn(tuple(prefix), count / draws, chance))
        if ended.all():
            break
        parents, tokens, counts, chances = (it[~ended] for it in (parents, tokens, counts, chances))
        owners, kept = owners[parents], device.put(parents)
        prefixes = np.column_stack([prefixes[parents], tokens.astype(np.int32)])
        offsets = (offsets[parents] * 7 + GOLDEN * (tokens + 31 * step)) % 1
        states = [(hidden[:, kept], cell[:, kept]) for hidden, cell in states]
    return found
