"""The likelihood that every BKT fitter shares: forward-backward over a tree of shared prefixes.

Parameters come in pairs. A *move* between two steps has (learn, forget), and an *answer* has
(guess, slip). Every student starts unknowing and takes the move PRIOR, whose learning rate is L0.
A node is one step; students whose runs start alike share their first nodes.
"""

from typing import NamedTuple

import numpy as np
from numba.extending import register_jitable

from inference.compiled import compiled
from inference.knowledge.arrays import Flags, Floats, Ints
from inference.knowledge.bkt.lanes import add, get, log, put
from inference.knowledge.tracing import advance, observe, weigh

for _function in (advance, observe, weigh):
    register_jitable(error_model="numpy")(_function)

# The first pairs: L0; no change, between unordered steps; and the skill's own move and answer.
PRIOR, STILL, MOVE, ANSWER = range(4)
# Stands for a rate of 0. It keeps either state from underflowing, however long the run.
NEVER = 1e-150
# No answer has a chance under 1e-6, so this many can be multiplied before a logarithm is taken.
BATCH = 48


class Tree(NamedTuple):
    """Node 0 is the root. Nodes of equal weight are adjacent, and follow their parents."""

    parent: Ints
    move: Ints  # the pair that leads to the node
    seen: Ints  # 3 × the answer's pair + (0 unmarked, 1 wrong, 2 right)
    weight: Ints  # students who pass through
    ends: Ints  # students who stop here


def seen_codes(pair: Ints | int, correct: Ints) -> Ints:
    return correct + np.asarray(3 * pair + 1, np.int32)


@compiled
def _sorted_by(key: Ints, order: Ints, largest: int) -> Ints:
    places = np.empty(largest + 2, np.int32)
    for value in range(largest + 2):
        places[value] = 0
    for node in order:
        places[key[node] + 1] += 1
    for value in range(largest):
        places[value + 1] += places[value]
    result = np.empty(len(order), np.int32)
    for node in order:
        result[places[key[node]]] = node
        places[key[node]] += 1
    return result


@compiled
def _grow(first: Flags, move: Ints, seen: Ints, slots: Ints, nodes: Ints) -> Ints:
    parent, via, saw, weight, depth = nodes[0], nodes[1], nodes[2], nodes[3], nodes[4]
    count, at = 1, 0
    for visit in range(len(first)):
        if first[visit]:
            at = 0
            weight[0] += 1
        slot = at * 40503 + seen[visit] * 7919 + move[visit] * 104729
        while True:
            slot = (slot + 1) & (len(slots) - 1)
            node = slots[slot]
            same = parent[node] == at and saw[node] == seen[visit] and via[node] == move[visit]
            if same or not node:
                break
        if not node:
            node = slots[slot] = count
            parent[node], via[node], saw[node] = at, move[visit], seen[visit]
            depth[node] = depth[at] + 1
            count += 1
        weight[node] += 1
        at = node
    # Level by level within a weight, so that the processor can overlap neighbouring nodes.
    order: Ints = np.empty(count, np.int32)
    for node in range(count):
        order[node] = node
    order = _sorted_by(depth, order, count)
    for node in range(count):
        depth[node] = weight[0] - weight[node]
    order = _sorted_by(depth, order, len(first))
    tree = np.empty((5, count), np.int32)
    for place in range(count):
        node = order[place]
        depth[node] = place
        above = tree[0, place] = depth[parent[node]]
        tree[1, place], tree[2, place] = via[node], saw[node]
        tree[3, place] = tree[4, place] = weight[node]
        tree[4, above] -= weight[node] if place else 0
    return tree


def grow(first: Flags, move: Ints, seen: Ints) -> Tree:
    slots = np.zeros(1 << (2 * len(first)).bit_length(), np.int32)
    return Tree(*_grow(first, move, seen, slots, np.zeros((5, len(first) + 1), np.int32)))


class Work(NamedTuple):
    """Room for one pass. Each array holds lanes, or else each holds plain floats."""

    states: Floats  # 3 a node: unknown and known given the past, and unknown given everything
    chances: Floats  # 6 a pair: each outcome's probability when unknown and when known
    tallies: Floats  # 6 a pair: each outcome's expected count in the two states
    counts: Floats  # 4 a pair: for both parameters, how often it happened and how often it could


def work_sizes(tree: Tree, pairs: int) -> tuple[int, int, int, int]:
    return 3 * len(tree.parent), 6 * pairs, 6 * pairs, 4 * pairs


@compiled
def forward(tree: Tree, rates: Floats, work: Work, result: Floats) -> None:
    """Put the log-likelihood in the first row of `result`."""
    parent, move, seen, weight, ends = tree
    states, chances = work.states, work.chances
    for pair in range(len(rates) // 2):
        guess, slip = get(rates, 2 * pair), get(rates, 2 * pair + 1)
        put(chances, 6 * pair, 1.0)
        put(chances, 6 * pair + 1, 1.0)
        put(chances, 6 * pair + 2, 1 - guess)
        put(chances, 6 * pair + 3, slip)
        put(chances, 6 * pair + 4, guess)
        put(chances, 6 * pair + 5, 1 - slip)
    put(states, 0, 1.0)
    put(states, 1, 0.0)
    put(states, 2, 0.0)
    put(result, 0, 0.0)
    one = product = get(states, 0)
    last = len(parent) - 1
    for node in range(1, last + 1):
        above, pair, row = 3 * parent[node], 2 * move[node], 2 * seen[node]
        unknown, known = advance(
            get(states, above), get(states, above + 1), get(rates, pair), get(rates, pair + 1)
        )
        unknown, known, chance = weigh(unknown, known, get(chances, row), get(chances, row + 1))
        put(states, 3 * node, unknown)
        put(states, 3 * node + 1, known)
        put(states, 3 * node + 2, ends[node] * unknown)
        product *= chance
        if node == last or weight[node + 1] != weight[node] or node % BATCH == 0:
            add(result, 0, weight[node] * log(product))
            product = one


@compiled
def backward(tree: Tree, rates: Floats, work: Work) -> None:
    """After `forward`, fill `work.counts`. Smoothing needs no scaling, unlike the β recursion."""
    parent, move, seen, weight, _ = tree
    states, _, tallies, counts = work
    for row in range(len(tallies)):
        put(tallies, row, 0.0)
    for row in range(len(counts)):
        put(counts, row, 0.0)
    for node in range(len(parent) - 1, 0, -1):
        above, pair = 3 * parent[node], move[node]
        learn, forget = get(rates, 2 * pair), get(rates, 2 * pair + 1)
        was_unknown, was_known = get(states, above), get(states, above + 1)
        expect_unknown, expect_known = advance(was_unknown, was_known, learn, forget)
        unknown = get(states, 3 * node + 2)
        known = weight[node] - unknown
        learned = known * (was_unknown * learn / expect_known)
        forgot = unknown * (was_known * forget / expect_unknown)
        before = unknown - forgot + learned
        add(states, above + 2, before)
        add(tallies, 2 * seen[node], unknown)
        add(tallies, 2 * seen[node] + 1, known)
        add(counts, 4 * pair, learned)
        add(counts, 4 * pair + 1, before)
        add(counts, 4 * pair + 2, forgot)
        add(counts, 4 * pair + 3, weight[node] - before)
    for pair in range(len(rates) // 2):
        guessed, slipped = get(tallies, 6 * pair + 4), get(tallies, 6 * pair + 3)
        add(counts, 4 * pair, guessed)
        add(counts, 4 * pair + 1, guessed + get(tallies, 6 * pair + 2))
        add(counts, 4 * pair + 2, slipped)
        add(counts, 4 * pair + 3, slipped + get(tallies, 6 * pair + 5))


@compiled
def follow(
    first: Flags, correct: Ints, move: Ints, answer: Ints, pairs: Floats
) -> tuple[Floats, Floats]:
    """P(correct) and P(known) before each visit. `move` and `answer` are rows of `pairs`."""
    p_correct, p_known = np.empty(len(first)), np.empty(len(first))
    unknown, known = 1.0, 0.0
    for visit in range(len(first)):
        if first[visit]:
            unknown, known = 1.0, 0.0
        unknown, known = advance(unknown, known, pairs[move[visit], 0], pairs[move[visit], 1])
        guess, slip = pairs[answer[visit], 0], pairs[answer[visit], 1]
        p_correct[visit], p_known[visit] = unknown * guess + known * (1 - slip), min(known, 1.0)
        if correct[visit] >= 0:
            unknown, known, _ = observe(unknown, known, correct[visit] == 1, guess, slip)
    return p_correct, p_known
