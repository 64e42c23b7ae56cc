"""The network in pgmpy, for checking and for export. Importing this loads pgmpy and torch."""

import re
import warnings
from typing import Any

import numpy as np

from inference.belief.network import Factor, Floats, Network

# pgmpy imports parts of itself that it has deprecated.
with warnings.catch_warnings(action="ignore", category=FutureWarning):
    from pgmpy.factors.discrete import TabularCPD
    from pgmpy.inference import VariableElimination
    from pgmpy.models import DiscreteBayesianNetwork
    from pgmpy.readwrite import XMLBIFWriter

STATES = ["no", "yes"]


def node_names(network: Network) -> list[str]:
    """Labels reduced to what XMLBIF readers accept, numbered to keep them apart."""
    return [
        f"c{number}_{re.sub(r'[^0-9A-Za-z]+', '_', label)[:40]}"
        for number, label in enumerate(network.labels)
    ]


def to_pgmpy(network: Network, ratios: Floats) -> tuple[Any, dict[str, str]]:
    """The model, and the observations under which its concepts have the tutor's beliefs."""
    names = node_names(network)
    model = DiscreteBayesianNetwork()
    model.add_nodes_from(names)
    tables = [
        TabularCPD(name, 2, [[1 - prior], [prior]], state_names={name: STATES})
        for name, prior in zip(names, network.priors, strict=True)
    ]
    evidence = [
        Factor("evidence", (n,), np.array([1, it])) for n, it in enumerate(ratios) if it != 1
    ]
    observed = {}
    for factor in (*network.factors, *evidence):
        name = "_".join([factor.name, *map(str, factor.scope)])
        parents = [names[concept] for concept in factor.scope]
        yes = factor.table.ravel() / factor.table.max()
        states = dict.fromkeys([name, *parents], STATES)
        model.add_edges_from((parent, name) for parent in parents)
        tables.append(TabularCPD(name, 2, [1 - yes, yes], parents, [2] * len(parents), states))
        observed[name] = "yes"
    model.add_cpds(*tables)
    return model, observed


def marginals(inference: Any, names: list[str], observed: dict[str, str]) -> Floats:
    return np.array(
        [inference.query([name], observed, show_progress=False).values[1] for name in names]
    )


def beliefs(network: Network, ratios: Floats) -> Floats:
    model, observed = to_pgmpy(network, ratios)
    return marginals(VariableElimination(model), node_names(network), observed)


def xmlbif(network: Network, ratios: Floats) -> bytes:
    return str(XMLBIFWriter(to_pgmpy(network, ratios)[0])).encode()
