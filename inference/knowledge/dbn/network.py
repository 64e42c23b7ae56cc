"""A two-slice network, from the <structure> of a BNT-SM file."""

import math
import re
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple
from xml.etree.ElementTree import Element

import numpy as np

from inference.knowledge.arrays import Floats
from inference.knowledge.dbn.expressions import Cell, Reader
from ontology.errors import InputError

# The most joint states of a slice together with what it depends on, and of the latter alone.
MOST_STATES, MOST_CARRIED = 2**17, 256
MOST_NODES = 32


class Node(NamedTuple):
    name: str
    values: int  # for subskills, how many there are
    latent: bool
    field: str
    subskills: bool
    within: list[str]
    between: list[str]


class Parent(NamedTuple):
    node: int
    before: bool  # whether it is in the slice before


class Eclass(NamedTuple):
    """One node's distribution. The arrays have an axis for each parent, then one for the node."""

    node: int
    parents: list[Parent]  # subskills aren't among them
    kind: str
    clamped: bool
    regressed: bool  # whether it has the subskills for a parent
    table: Floats
    dirichlet: Floats
    named: dict[str, tuple[int, ...]]


@dataclass(frozen=True)
class Network:
    """`nodes` are the discrete ones. `first` and `later` give each its class in a slice."""

    nodes: list[Node]
    subskills: Node | None
    eclasses: list[Eclass]
    first: list[int]
    later: list[int]

    @property
    def carried(self) -> list[int]:
        return [number for number, node in enumerate(self.nodes) if node.between]


def text_of(element: Element, tag: str) -> str:
    return (element.findtext(tag) or "").strip()


def is_yes(element: Element, tag: str) -> bool:
    text = text_of(element, tag).lower()
    if text not in ("yes", "no", ""):
        raise ValueError(f"<{tag}> must be yes or no, not “{text}”")
    return text == "yes"


def _by_id(structure: Element, tag: str, path: str) -> list[Element]:
    found = structure.findall(path)
    numbered = {text_of(it, "id") or str(place): it for place, it in enumerate(found, 1)}
    wanted = [str(number + 1) for number in range(len(found))]
    if not found or set(numbered) != set(wanted):
        raise ValueError(f"there must be <{tag}> elements with the ids 1, 2, 3 and so on")
    return [numbered[number] for number in wanted]


def _node(element: Element) -> Node:
    name, kind, values = (text_of(element, tag) for tag in ("name", "type", "values"))
    if kind.lower() not in ("discrete", "multi"):
        raise ValueError(
            f"node “{name}” has the type “{kind}”, and only discrete and multi are supported"
        )
    if not name or not values.isdecimal() or int(values) < 1 + (kind.lower() == "discrete"):
        raise ValueError(f"node “{name}” needs a <name> and its number of <values>")
    within, between = (
        [child for it in element.findall(f"{tag}/transition") if (child := (it.text or "").strip())]
        for tag in ("within", "between")
    )
    field, latent = text_of(element, "field") or name, is_yes(element, "latent")
    return Node(name, int(values), latent, field, kind.lower() == "multi", within, between)


def _check(nodes: list[Node]) -> None:
    names = [node.name for node in nodes]
    for node in nodes:
        if names.count(node.name) > 1:
            raise ValueError(f"two nodes are named “{node.name}”")
        for child in node.within + node.between:
            if child not in names or nodes[names.index(child)].subskills:
                raise ValueError(
                    f"node “{node.name}” leads to “{child}”, which is no discrete node"
                )
        if node.subskills and (node.between or sum(it.subskills for it in nodes) > 1):
            raise ValueError("there can be one node of type multi, with no <between>")
    try:
        TopologicalSorter({node.name: node.within for node in nodes}).prepare()
    except CycleError as error:
        raise ValueError(f"a slice has a cycle: {' ← '.join(error.args[1])}") from error
    discrete = [node for node in nodes if not node.subskills]
    carried = math.prod(node.values for node in discrete if node.between)
    states = carried * math.prod(node.values for node in discrete)
    if not discrete or carried > MOST_CARRIED or states > MOST_STATES:
        raise ValueError(
            f"the network must have a discrete node, and at most {MOST_STATES:,} joint states, "
            f"{MOST_CARRIED} of them carried between slices; it has {states:,} and {carried:,}"
        )


def _parents(nodes: list[Node], child: Node, later: bool, written: list[str]) -> list[Parent]:
    """In the formula's order if it lists them all, else in BNT's: the slice before, then by id."""
    parents = [Parent(n, True) for n, it in enumerate(nodes) if later and child.name in it.between]
    parents += [Parent(n, False) for n, it in enumerate(nodes) if child.name in it.within]
    names = [nodes[parent.node].name for parent in parents]
    written = [name for name in written if name in {node.name for node in nodes}]
    if sorted(written) != sorted(names):
        return parents
    ordered = []
    for name in written:
        ordered.append(parents[place := names.index(name)])
        names[place] = ""
    return ordered


class _Cells(dict[Cell, float]):
    """The published LR-DBN file has 1-P1(T) under P2, where P1 has no table. It means its own."""

    own = ""

    def _meant(self, cell: Cell) -> Cell:
        return cell if any(it.table == cell.table for it in self) else Cell(self.own, cell.place)

    def __contains__(self, cell: object) -> bool:
        return isinstance(cell, Cell) and super().__contains__(self._meant(cell))

    def __getitem__(self, cell: Cell) -> float:
        return super().__getitem__(self._meant(cell))


def _entries(
    block: Element | None, shape: tuple[int, ...], reader: Reader, cells: _Cells
) -> tuple[Floats, dict[str, tuple[int, ...]]]:
    table, named, cell = np.full(shape, np.nan), {}, None
    for element in [] if block is None else block:
        text = (element.text or "").strip()
        if element.tag == "eq":
            cell = reader.cell(text)
            fits = [0 <= value < size for value, size in zip(cell.place, shape, strict=False)]
            if len(cell.place) != len(shape) or not all(fits):
                sizes = " × ".join(map(str, shape))
                raise ValueError(f"{text} doesn't fit its parents' and node's values ({sizes})")
        elif cell and element.tag == "init":
            cells.own = cell.table
            table[cell.place] = cells[cell] = value = reader.number(text, cells)
            if not -1e-9 <= value < math.inf:
                raise ValueError(f"“{text}” is negative or not a number")
        elif cell and element.tag == "param" and text.lower() not in ("", "null"):
            named[text] = cell.place
    return np.maximum(table, 0), named


def _completed(table: Floats, optional: bool) -> Floats:
    blank = np.isnan(table)
    blanks = blank.sum(axis=-1, keepdims=True)
    if blanks.max() > 1 and not optional:
        raise ValueError("its <cpd> leaves some probabilities without an <init>")
    rest = np.maximum(1 - np.nansum(table, axis=-1, keepdims=True), 0) / np.maximum(blanks, 1)
    table = np.where(blank, rest, table)
    totals = table.sum(axis=-1, keepdims=True)
    if (error := np.abs(totals - 1)).max() > 0.011:
        raise ValueError(f"some of its probabilities add up to {totals.flat[error.argmax()]:g}")
    return np.asarray(table / totals)


def _eclass(
    element: Element, child: Node, later: bool, net: Network, reader: Reader, cells: _Cells
) -> Eclass:
    kind, formula = text_of(element, "type").lower(), text_of(element, "formula")
    if kind not in ("discrete", "root", "softmax"):
        raise ValueError(f"its type is “{kind}”, and only discrete, root and softmax are supported")
    own, *written = map(str.strip, re.split("[|,]", formula.partition("(")[2].rstrip(") ")))
    if own != child.name and own in {node.name for node in net.nodes}:
        raise ValueError(f"by its id it belongs to “{child.name}”, but its formula is {formula}")
    parents = _parents(net.nodes, child, later, written)
    regressed = bool(net.subskills and child.name in net.subskills.within)
    if regressed and kind != "softmax":
        raise ValueError(f"“{child.name}” depends on subskills, so its type must be softmax")
    if parents and kind == "root":
        raise ValueError(f"“{child.name}” has parents, so its type can't be root")
    shape = (*(net.nodes[parent.node].values for parent in parents), child.values)
    block = None if kind == "root" else element.find("cpd")
    table, named = _entries(block, shape, reader, cells)
    dirichlet = np.nan_to_num(_entries(element.find("dirichlet"), shape, reader, cells)[0])
    clamped = is_yes(element, "clamp") or kind == "root"
    table = _completed(table, optional=kind != "discrete")
    return Eclass(
        net.nodes.index(child), parents, kind, clamped, regressed, table, dirichlet, named
    )


def read_network(structure: Element, file: str, random: np.random.Generator) -> Network:
    place = "<nodes>"
    try:
        if len(elements := _by_id(structure, "node", "nodes/node")) > MOST_NODES:
            raise ValueError(f"there are more than {MOST_NODES} nodes")
        nodes = [_node(element) for element in elements]
        _check(nodes)
        place = "<var>"
        reader, cells = Reader(text_of(structure, "var"), random), _Cells()
        place = "<eclasses>"
        owners = [(node, False) for node in nodes]
        owners += [(node, True) for node in nodes if any(node.name in it.between for it in nodes)]
        if len(elements := _by_id(structure, "eclass", "eclasses/eclass")) != len(owners):
            raise ValueError(
                f"there must be {len(owners)}: one for each node, then one for each node that has "
                "a parent in the slice before"
            )
        subskills = next((node for node in nodes if node.subskills), None)
        net = Network([node for node in nodes if not node.subskills], subskills, [], [], [])
        for number, (element, (node, later)) in enumerate(zip(elements, owners, strict=True), 1):
            place = f"eclass {number}"
            if node.subskills:
                continue
            if later:
                net.later[net.nodes.index(node)] = len(net.eclasses)
            else:
                net.first.append(len(net.eclasses))
                net.later.append(len(net.eclasses))
            net.eclasses.append(_eclass(element, node, later, net, reader, cells))
    except ValueError as error:
        raise InputError(f"{error}. Correct the file.", file, place) from error
    return net
