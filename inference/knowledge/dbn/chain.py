"""Exact inference on a chain of slices.

Slices with the same evidence are one *pattern*. Summing over a slice's unobserved nodes gives each
pattern a matrix from the states carried in to those carried out, and the rest is forward-backward.
"""

from typing import NamedTuple

import numpy as np

from inference.compiled import compiled
from inference.knowledge.arrays import Flags, Floats, Ints


class Patterns(NamedTuple):
    cells: Ints  # [later, carried in, joint state, node]: where that factor's probability is
    strides: Ints  # [later, node]: how far it moves for each set of subskills
    later: Ints  # by pattern: 0 in a first slice, else 1
    subskills: Ints  # by pattern: which set
    starts: Ints  # pattern p allows the joint states states[starts[p] : starts[p + 1]]
    states: Ints


@compiled
def _weight(patterns: Patterns, tables: Floats, pattern: int, carried: int, state: int) -> float:
    later, subskills, weight = patterns.later[pattern], patterns.subskills[pattern], 1.0
    for node in range(patterns.cells.shape[3]):
        shift = patterns.strides[later, node] * subskills
        weight *= tables[patterns.cells[later, carried, state, node] + shift]
    return weight


@compiled
def transfer(patterns: Patterns, tables: Floats, target: Ints, matrices: Floats) -> None:
    """Add P(the evidence, target[joint state] | carried in) to each pattern's matrix."""
    for pattern in range(len(matrices)):
        for state in patterns.states[patterns.starts[pattern] : patterns.starts[pattern + 1]]:
            for carried in range(matrices.shape[1]):
                weight = _weight(patterns, tables, pattern, carried, state)
                matrices[pattern, carried, target[state]] += weight


@compiled
def forward(
    first: Flags, pattern: Ints, matrices: Floats, carried: Floats, chances: Floats
) -> None:
    """Row t of `carried` is what slice t takes in, and chances[t] its evidence's probability."""
    size = carried.shape[1]
    for at in range(len(first)):
        if first[at]:
            for state in range(size):
                carried[at, state] = state == 0
        total, own = 0.0, np.uintp(pattern[at])
        for state in range(size):
            weight = 0.0
            for before in range(size):
                weight += carried[at, before] * matrices[own, before, state]
            carried[at + 1, state] = weight
            total += weight
        chances[at] = total = max(total, 1e-300)
        for state in range(size):
            # The floor lets a state recover after a long run against it.
            carried[at + 1, state] = carried[at + 1, state] / total + 1e-150


@compiled
def backward(
    first: Flags, pattern: Ints, matrices: Floats, carried: Floats, chances: Floats, slopes: Floats
) -> None:
    """Add the log-likelihood's derivative in each cell of each matrix to `slopes`."""
    size = carried.shape[1]
    future, scaled = np.empty(size), np.empty(size)
    for at in range(len(first) - 1, -1, -1):
        last, own = at == len(first) - 1 or first[at + 1], np.uintp(pattern[at])
        for state in range(size):
            scaled[state] = (1.0 if last else future[state]) / chances[at]
        for before in range(size):
            total = 0.0
            for state in range(size):
                slopes[own, before, state] += carried[at, before] * scaled[state]
                total += matrices[own, before, state] * scaled[state]
            future[before] = total


@compiled
def tally(patterns: Patterns, tables: Floats, target: Ints, slopes: Floats, counts: Floats) -> None:
    """Add each table cell's expected count to `counts`."""
    for pattern in range(len(slopes)):
        later, subskills = patterns.later[pattern], patterns.subskills[pattern]
        for state in patterns.states[patterns.starts[pattern] : patterns.starts[pattern + 1]]:
            for carried in range(slopes.shape[1]):
                share = _weight(patterns, tables, pattern, carried, state)
                share *= slopes[pattern, carried, target[state]]
                for node in range(patterns.cells.shape[3]):
                    shift = patterns.strides[later, node] * subskills
                    counts[patterns.cells[later, carried, state, node] + shift] += share
