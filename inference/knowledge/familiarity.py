"""Recognising the training data again, from a checksum of each student's answers."""

from zlib import crc32

import numpy as np

from inference.knowledge.arrays import Ints, find
from inference.logs import Log

# A few answers can be the same by chance, so a match counts only if it holds this much of the
# training log or of the log being scored.
TELLING_SHARE = 0.2
MIXER = np.uint32(2654435761)


def _hashes(names: list[str]) -> Ints:
    return np.array([*map(crc32, map(str.encode, names)), 0], np.uint32)


def _checksums(log: Log, sizes: Ints) -> Ints:
    """Of each student's first answers."""
    data = log.encoded
    starts = data.student_starts[:-1]
    steps = _hashes(data.item.names)[data.item.codes] + data.correct.astype(np.uint32)
    steps = steps[data.sequence] * MIXER
    steps ^= np.arange(len(log), dtype=np.uint32) - np.repeat(
        starts.astype(np.uint32), np.diff(data.student_starts)
    )
    steps *= steps >> 7 | 1
    totals = np.zeros(len(log) + 1, np.uint32)
    np.cumsum(steps, out=totals[1:])
    checksums: Ints = totals[starts + sizes] - totals[starts]
    return checksums


def fingerprint(log: Log) -> Ints:
    """Three rows: a hash of each student's name, how many steps they have, and a checksum."""
    who, sizes = _hashes(log.encoded.student.names)[:-1], np.diff(log.encoded.student_starts)
    return np.array([who, sizes, _checksums(log, sizes)])[:, np.argsort(who, kind="stable")]


def familiar_steps(trained: Ints, log: Log) -> int:
    """How many of the log's steps were in the log that has this fingerprint."""
    place = find(trained[0], _hashes(log.encoded.student.names)[:-1])
    sizes = trained[1][place]
    sizes[(place < 0) | (sizes > np.diff(log.encoded.student_starts))] = 0
    if not sizes.any():
        return 0
    same = int(sizes[_checksums(log, sizes) == trained[2][place]].sum())
    return same if same >= TELLING_SHARE * min(len(log), trained[1].sum()) else 0
