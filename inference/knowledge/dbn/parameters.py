"""A network's parameters as one vector, the probabilities they give, and their M-step.

The vector holds the plain tables, then each softmax's weights. The probabilities hold the plain
tables, then the softmaxes' tables once for each set of subskills.
"""

import numpy as np

from inference.knowledge.arrays import Floats, starts_of
from inference.knowledge.dbn.network import Eclass, Network

# Stands in for a probability of 0, so that evidence which the model rules out can be survived.
NEVER = 1e-60
# Holds a softmax's weights near their start, so that they stay finite on separable data.
RIDGE = 0.05


def _softmax(weights: Floats, inputs: Floats) -> Floats:
    """[set of subskills, parents' values, value]. The first value's logit is 0."""
    logits = np.zeros((len(inputs), len(weights), weights.shape[1] + 1))
    logits[..., 1:] = np.moveaxis(weights @ inputs[:, : weights.shape[2]].T, -1, 0)
    odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))


def _first_weights(eclass: Eclass, subskills: int) -> Floats:
    """[parents' values, value after the first, intercept then subskills]."""
    logs = np.log(np.maximum(eclass.table, NEVER if eclass.clamped else 0.01))
    logs = logs.reshape(-1, logs.shape[-1])
    weights = np.zeros((len(logs), logs.shape[1] - 1, 1 + subskills * eclass.regressed))
    weights[..., 0] = logs[:, 1:] - logs[:, :1]
    return weights


class Layout:
    def __init__(self, net: Network) -> None:
        self.net, classes = net, dict(enumerate(net.eclasses))
        plain = {n: it for n, it in classes.items() if it.kind != "softmax"}
        subskills = net.subskills.values if net.subskills else 0
        self.weights = {
            n: _first_weights(it, subskills) for n, it in classes.items() if n not in plain
        }
        order = [*plain, *self.weights]
        sizes = np.array([classes[number].table.size for number in order])
        self.table_at = dict(zip(order, starts_of(sizes).tolist(), strict=False))
        self.plain = int(sizes[: len(plain)].sum())
        self.stride = int(sizes.sum()) - self.plain
        parts = [*(it.table for it in plain.values()), *self.weights.values()]
        ends = starts_of(np.array([part.size for part in parts])).tolist()
        self.part = {number: slice(*ends[at : at + 2]) for at, number in enumerate(order)}
        self.start = np.concatenate([part.ravel() for part in parts])
        self.dirichlet, self.free = np.zeros(self.plain), np.zeros(self.plain, bool)
        self.group = np.zeros(self.plain, np.intp)
        for number, it in plain.items():
            part = self.part[number]
            self.group[part] = part.start + np.arange(it.table.size) // it.table.shape[-1]
            if not it.clamped:
                self.dirichlet[part] = it.dirichlet.ravel()
                # As in any EM, a probability that starts at 0 stays there, unless it has a prior.
                self.free[part] = (it.table + it.dirichlet).ravel() > 0

    def _weights(self, vector: Floats, number: int) -> Floats:
        return vector[self.part[number]].reshape(self.weights[number].shape)

    def probabilities(self, vector: Floats, inputs: Floats) -> Floats:
        """`inputs` has a row for each set of subskills: 1, then whether each is used."""
        if not self.weights:
            return vector + NEVER
        tables = [_softmax(self._weights(vector, number), inputs) for number in self.weights]
        by_set = np.hstack([table.reshape(len(inputs), -1) for table in tables])
        return np.append(vector[: self.plain], by_set) + NEVER

    def _normalised(self, counts: Floats) -> Floats:
        return counts / np.bincount(self.group, counts)[self.group]

    def confine(self, leap: Floats, plain: Floats) -> Floats:
        near = plain[: self.plain]
        tables = self._normalised(np.maximum(leap[: self.plain], near / 10))
        return np.append(np.where(self.free, tables, near), leap[self.plain :])

    def maximise(
        self, vector: Floats, inputs: Floats, tables: Floats, counts: Floats
    ) -> tuple[float, Floats]:
        """The log prior of `vector`, and the next vector, from expected counts."""
        prior, better = float(self.dirichlet @ np.log(tables[: self.plain])), vector.copy()
        own = (counts[: self.plain] + self.dirichlet) * self.free + 1e-12 * vector[: self.plain]
        better[: self.plain] = self._normalised(own)
        for number, start in self.weights.items():
            eclass = self.net.eclasses[number]
            if eclass.clamped:
                continue
            at, shape = self.table_at[number] - self.plain, (len(inputs), len(start), -1)
            chances, seen = (
                it[self.plain :]
                .reshape(len(inputs), -1)[:, at : at + eclass.table.size]
                .reshape(shape)
                for it in (tables, counts)
            )
            # Dirichlet counts are shared evenly among the sets of subskills.
            extra = eclass.dirichlet.reshape(shape[1:]) / len(inputs)
            drift = self._weights(vector, number) - start
            prior += float(np.sum(extra * np.log(chances)) - RIDGE * np.sum(drift**2) / 2)
            change = _newton(inputs[:, : start.shape[2]], chances, seen + extra, drift)
            better[self.part[number]] += change.ravel()
        return prior, better

    def named(self, vector: Floats, subskills: list[str]) -> dict[str, float]:
        """A softmax's are the weights in the log-odds of that value against the others' mean."""
        values = {}
        for number, eclass in enumerate(self.net.eclasses):
            own, shape = vector[self.part[number]], eclass.table.shape
            for name, index in eclass.named.items():
                if number not in self.weights:
                    values[name] = float(own.reshape(shape)[index])
                    continue
                weights = own.reshape(*shape[:-1], shape[-1] - 1, -1)[index[:-1]]
                weights = np.insert(weights, 0, 0, axis=0)
                odds = weights[index[-1]] - np.delete(weights, index[-1], axis=0).mean(axis=0)
                headings = (f"{name}_{it}" for it in ["intercept", *subskills])
                values |= dict(zip(headings, odds.tolist(), strict=False))
        return values


def _newton(inputs: Floats, chances: Floats, counts: Floats, drift: Floats) -> Floats:
    """One damped step of multinomial regression, for each combination of the parents' values."""
    rows, values, width = drift.shape
    totals, chances = counts.sum(axis=-1, keepdims=True), chances[..., 1:]
    slope = np.moveaxis(counts[..., 1:] - totals * chances, 0, -1) @ inputs - RIDGE * drift
    bend = (totals * chances)[..., None] * (np.eye(values) - chances[..., None, :])
    hessian = (np.moveaxis(bend, 0, -1)[..., None, :] * inputs.T) @ inputs
    hessian = hessian.swapaxes(2, 3).reshape(rows, values * width, -1)
    change = np.linalg.solve(hessian + RIDGE * np.eye(values * width), slope.reshape(rows, -1, 1))
    damped: Floats = change / np.maximum(np.abs(change).max(axis=1, keepdims=True), 1)
    return damped
