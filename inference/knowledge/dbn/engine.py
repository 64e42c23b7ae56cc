"""Fitting a network to one skill's evidence, and inferring its latent nodes."""

import math
from typing import NamedTuple

import numpy as np

from inference.knowledge.acceleration import ascend
from inference.knowledge.arrays import Flags, Floats, Ints, starts_of
from inference.knowledge.dbn import chain
from inference.knowledge.dbn.network import Network
from inference.knowledge.dbn.parameters import NEVER, Layout
from ontology.errors import InputError

LEAST_GAIN, GAIN_PER_CASE, MOST_ROUNDS = 1e-7, 1e-9, 500
MOST_CELLS = 10**8


class Cases(NamedTuple):
    """One skill's rows, by user and then time."""

    first: Flags
    values: Ints
    uses: Flags


class Fit(NamedTuple):
    vector: Floats
    log_likelihood: float
    converged: bool
    impossible: int  # cases that the model gives no chance


class _Slices(NamedTuple):
    patterns: chain.Patterns
    pattern: Ints  # by case
    inputs: Floats


def _distinct(columns: Ints, sizes: list[int]) -> tuple[Ints, Ints]:
    """A row that stands for each distinct one, and each row's number."""
    key, room = np.zeros(len(columns), np.int64), 1
    for column, size in zip(columns.T, sizes, strict=True):
        if room * size >= 2**62:
            key, room = np.unique(key, return_inverse=True)[1], len(key)
        key, room = key * size + column, room * size
    _, examples, numbers = np.unique(key, return_index=True, return_inverse=True)
    return examples, numbers


class Engine:
    def __init__(self, net: Network) -> None:
        self.net, self.layout = net, Layout(net)
        self.sizes = [node.values for node in net.nodes]
        self.joint = np.indices(self.sizes).reshape(len(self.sizes), -1)  # [node, joint state]
        shape = [self.sizes[node] for node in net.carried]
        self.size = math.prod(shape)
        carried = dict(zip(net.carried, np.indices(shape).reshape(-1, self.size), strict=True))
        self.target = np.zeros(self.joint.shape[1], np.int64)
        for node in net.carried:
            self.target = self.target * self.sizes[node] + self.joint[node]
        self.cells = np.empty((2, self.size, self.joint.shape[1], len(self.sizes)), np.int32)
        self.strides = np.zeros((2, len(self.sizes)), np.int32)
        for later, numbers in enumerate((net.first, net.later)):
            for node, number in enumerate(numbers):
                eclass = net.eclasses[number]
                index = [carried[n][:, None] if old else self.joint[n] for n, old in eclass.parents]
                cell = np.ravel_multi_index((*index, self.joint[node]), eclass.table.shape)
                self.cells[later, :, :, node] = self.layout.table_at[number] + cell
                self.strides[later, node] = self.layout.stride * (eclass.kind == "softmax")
        self.roots = np.array([net.eclasses[number].kind == "root" for number in net.first])

    def _slices(self, cases: Cases) -> _Slices:
        sets, subskills = _distinct(cases.uses.view(np.int8), [2] * cases.uses.shape[1])
        columns = np.column_stack([cases.first, subskills, cases.values + 1])
        examples, pattern = _distinct(columns, [2, len(sets), *(size + 1 for size in self.sizes)])
        if len(examples) * max(self.joint.shape[1], self.size**2) > MOST_CELLS:
            raise InputError("The network is too large for this much evidence. Use fewer nodes.")
        allowed = np.ones((len(examples), self.joint.shape[1]), bool)
        for seen, value in zip(cases.values[examples].T, self.joint, strict=True):
            allowed &= (seen[:, None] < 0) | (seen[:, None] == value)
        patterns = chain.Patterns(
            self.cells,
            self.strides,
            1 - cases.first[examples].astype(np.int64),
            subskills[examples],
            starts_of(allowed.sum(axis=1)),
            np.nonzero(allowed)[1].copy(),
        )
        return _Slices(patterns, pattern, np.insert(cases.uses[sets].astype(float), 0, 1, axis=1))

    def _matrices(self, slices: _Slices, tables: Floats, target: Ints, size: int) -> Floats:
        matrices = np.zeros((len(slices.patterns.later), self.size, size))
        chain.transfer(slices.patterns, tables, target, matrices)
        return matrices

    def _forward(self, cases: Cases, slices: _Slices, tables: Floats) -> tuple[Floats, ...]:
        matrices = self._matrices(slices, tables, self.target, self.size)
        carried, chances = np.empty((len(cases.first) + 1, self.size)), np.empty(len(cases.first))
        chain.forward(cases.first, slices.pattern, matrices, carried, chances)
        return matrices, carried, chances

    def fit(self, cases: Cases) -> Fit:
        slices, layout = self._slices(cases), self.layout

        def step(vector: Floats) -> tuple[float, Floats]:
            tables = layout.probabilities(vector, slices.inputs)
            matrices, carried, chances = self._forward(cases, slices, tables)
            slopes, counts = np.zeros(matrices.shape), np.zeros(len(tables))
            chain.backward(cases.first, slices.pattern, matrices, carried, chances, slopes)
            chain.tally(slices.patterns, tables, self.target, slopes, counts)
            prior, better = layout.maximise(vector, slices.inputs, tables, counts)
            return np.log(chances).sum() + prior, better

        tolerance = LEAST_GAIN + GAIN_PER_CASE * len(cases.first)
        top = ascend(step, layout.start, tolerance, MOST_ROUNDS, layout.confine)
        chances = self._forward(cases, slices, layout.probabilities(top.parameters, slices.inputs))[
            2
        ]
        # A root is uniform where it is missing. Where it is given, it is no part of the likelihood.
        given = (cases.values >= 0).sum(axis=0) * self.roots @ np.log(self.sizes)
        impossible = int(np.count_nonzero(chances < 1e6 * NEVER))
        return Fit(top.parameters, float(np.log(chances).sum() + given), top.converged, impossible)

    def infer(self, vector: Floats, cases: Cases, prior: bool) -> dict[int, Floats]:
        """Each latent node's distribution in each slice, given the user's evidence up to there.

        A prior leaves out the slice's own evidence, except for roots and subskills.
        """
        slices = self._slices(cases)
        tables = self.layout.probabilities(vector, slices.inputs)
        carried = self._forward(cases, slices, tables)[1][:-1]
        if prior:
            slices = self._slices(cases._replace(values=np.where(self.roots, cases.values, -1)))
        beliefs = {}
        for number, node in enumerate(self.net.nodes):
            if node.latent:
                matrices = self._matrices(slices, tables, self.joint[number], node.values)
                weights = np.einsum("tc,tcv->tv", carried, matrices[slices.pattern])
                beliefs[number] = weights / weights.sum(axis=1, keepdims=True)
        return beliefs
