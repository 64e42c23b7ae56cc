"""What a case's neighbours did next from a like position: counts that the network weighs."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from inference.compiled import compiled
from inference.strategy.memory import BEGIN, LONGEST, STOP, Bytes, Cases, Floats, Ints, Memory
from inference.strategy.neighbours import BOUNDS, EARLIER, GROUPS, RESUMED, Neighbours

# What a neighbour did: after the same KC; after the same run of KCs; after the same use of that KC;
# first of what is left to do; next, having done the same KCs in any order; and at any later time.
AFTER, RUN, SAME_USE, FIRST_LEFT, SAME_SET, LEFT = range(6)
MATCHES = 6
CHANNELS = GROUPS * MATCHES
# Each candidate has its share in every channel, how often it was used, and whether it is the stop.
FEATURES = CHANNELS + 2
CANDIDATES = 6
LONGEST_RUN = 6


@dataclass(frozen=True, eq=False)
class Evidence:
    """One row per position. Shares and totals are scaled to bytes, to fit large logs in memory."""

    candidates: Ints
    features: Bytes
    totals: Bytes


@compiled
def _count(
    done: Ints,
    used: Ints,
    tokens: Ints,
    repeats: Ints,
    weight: float,
    counts: Floats,
    totals: Floats,
) -> None:
    """Add one neighbour's votes to its group's `counts` (token, match) and `totals`."""
    last, steps, stop = done[-1], len(done) - 1, len(tokens) - 1
    shared, first_left = 0, stop
    for at in range(stop - 1, 0, -1):
        if repeats[at] < used[tokens[at]]:
            shared += 1
        else:
            first_left = at
    # A neighbour counts for less with each step done that it never took.
    alike = weight / (1 + steps - shared) ** 2
    counts[tokens[first_left], FIRST_LEFT] += alike
    totals[FIRST_LEFT] += alike
    totals[LEFT] += alike
    if stop <= steps + 1:
        counts[STOP, LEFT] += alike
    if first_left == steps + 1:
        counts[tokens[first_left], SAME_SET] += weight
        totals[SAME_SET] += weight
    for at in range(stop):
        token = tokens[at]
        if repeats[at] == used[token]:
            counts[token, LEFT] += alike
        if token != last:
            continue
        following = tokens[at + 1]
        counts[following, AFTER] += weight
        totals[AFTER] += weight
        if repeats[at] + 1 == used[token]:
            counts[following, SAME_USE] += alike
            totals[SAME_USE] += alike
        run = 1
        while run <= min(at, steps, LONGEST_RUN - 1) and tokens[at - run] == done[steps - run]:
            run += 1
        if run > 1:
            vote = weight * (run - 1) ** 2 / 9
            counts[following, RUN] += vote
            totals[RUN] += vote


@compiled
def _gather(
    prefixes: Ints,
    spans: Ints,
    owners: Ints,
    views: Ints,
    weights: Floats,
    tokens: Ints,
    starts: Ints,
    repeats: Ints,
    vocabulary: int,
) -> tuple[Ints, Bytes, Bytes]:
    candidates = np.zeros((len(spans), CANDIDATES), np.int32)
    features = np.zeros((len(spans), CANDIDATES, FEATURES), np.uint8)
    sizes = np.zeros((len(spans), CHANNELS), np.uint8)
    counts = np.zeros((GROUPS, vocabulary, MATCHES), np.float32)
    totals = np.zeros((GROUPS, MATCHES), np.float32)
    used = np.zeros(vocabulary, np.int32)
    seen, scores = np.zeros(vocabulary, np.int32), np.zeros(vocabulary, np.float32)
    seen_by = np.full(vocabulary, -1, np.int32)
    whole = np.zeros((LONGEST + 1) * (BOUNDS[EARLIER + 1] - BOUNDS[EARLIER] + 1), np.int32)
    case, number_seen, carried = np.int32(-1), 0, 1
    for row in range(len(spans)):
        if spans[row, 0] == spans[row, 1]:
            continue
        if owners[row] != case:
            case = owners[row]
            number_seen = 0
            carried = 1
            for slot in range(BOUNDS[EARLIER + 1] - 1, BOUNDS[EARLIER] - 1, -1):
                if weights[case, slot] > 0:
                    view = views[case, slot]
                    for token in tokens[starts[view] + 1 : starts[view + 1] - 1]:
                        whole[carried] = token
                        carried += 1
            for slot in range(BOUNDS[-1]):
                if weights[case, slot] > 0:
                    for token in tokens[starts[views[case, slot]] : starts[views[case, slot] + 1]]:
                        if seen_by[token] != row:
                            seen_by[token], seen[number_seen] = row, token
                            number_seen += 1
        done = prefixes[spans[row, 0] : spans[row, 1]]
        for token in done:
            used[token] += 1
        for group in range(GROUPS):
            if group == RESUMED and carried > 1:
                whole[carried : carried + len(done) - 1] = done[1:]
                done = whole[: carried + len(done) - 1]
                for token in whole[1:carried]:
                    used[token] += 1
            votes, sums = counts[group], totals[group]
            sums[:] = 0
            for slot in range(BOUNDS[group], BOUNDS[group + 1]):
                weight = weights[case, slot]
                if weight > 0:
                    start, stop = starts[views[case, slot]], starts[views[case, slot] + 1]
                    _count(done, used, tokens[start:stop], repeats[start:stop], weight, votes, sums)
            for match in range(MATCHES):
                sizes[row, group * MATCHES + match] = min(255, 30 * np.log1p(30 * sums[match]))
                sums[match] = 1 / (sums[match] + 0.02)
        for place in range(number_seen):
            scores[place] = 0
            if seen[place] != BEGIN:
                for group in range(GROUPS):
                    for match in range(MATCHES):
                        share = counts[group, seen[place], match] * totals[group, match]
                        scores[place] += (
                            share * (0.1 if match == LEFT else 1) / (1 + group) * (group < EARLIER)
                        )
        for rank in range(min(CANDIDATES, number_seen)):
            place = int(np.argmax(scores[:number_seen]))
            if scores[place] <= 0:
                break
            token = seen[place]
            scores[place] = 0
            candidates[row, rank] = token
            for group in range(GROUPS):
                for match in range(MATCHES):
                    share = counts[group, token, match] * totals[group, match]
                    features[row, rank, group * MATCHES + match] = 255 * np.sqrt(min(share, 1))
            times = np.sum(prefixes[spans[row, 0] : spans[row, 1]] == token)
            features[row, rank, CHANNELS] = 255 * times / (times + 2)
            features[row, rank, CHANNELS + 1] = 255 * (token == STOP)
        for token in seen[:number_seen]:
            for group in range(GROUPS):
                for match in range(MATCHES):
                    counts[group, token, match] = 0
        for token in done:
            used[token] = 0
    return candidates, features, sizes


def evidence_after(
    known: Cases,
    vocabulary: int,
    neighbours: Neighbours,
    prefixes: Ints,
    spans: NDArray[np.integer],
    owners: Ints,
) -> Evidence:
    """Row i follows `prefixes[spans[i, 0] : spans[i, 1]]`, the start of case `owners[i]`."""
    found = _gather(
        prefixes,
        spans.astype(np.int32),
        owners.astype(np.int32),
        neighbours.views,
        neighbours.weights,
        known.tokens,
        known.starts,
        known.repeats,
        vocabulary,
    )
    return Evidence(*found)


def evidence_along(memory: Memory, neighbours: Neighbours, cases: Cases) -> Evidence:
    """The evidence after every token of whole strategies. After a stop there is none."""
    known = memory.cases
    if neighbours.weights[:, BOUNDS[EARLIER]].any():
        known = Cases(
            np.concatenate([known.objects, cases.objects]),
            np.concatenate([known.previous, cases.previous]),
            np.concatenate([known.tokens, cases.tokens]),
            np.concatenate([known.starts[:-1], cases.starts + len(known.tokens)]),
        )
    first = cases.starts[cases.owners]
    ends = np.where(cases.tokens == STOP, first, np.arange(len(first)) + 1)
    spans = np.column_stack([first, ends])
    return evidence_after(known, len(memory.kcs), neighbours, cases.tokens, spans, cases.owners)
