"""A log as the arrays that features are made from, by student and in true order."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from hashlib import blake2b
from itertools import pairwise

import numpy as np
import polars as pl

from inference.knowledge.arrays import Floats, Ints
from inference.knowledge.ensemble.runs import Keys, Runs, mixed
from inference.knowledge.skills import tags
from inference.logs import Log
from inference.logs.encoding import Codes

NAMED = ("item", "step", "problem", "section", "unit", "item_type", "resource")
MEASURES = ("duration", "hints", "errors")
DAY = 86_400
# Items with nearby numbers tend to have been written together, often from one template.
ITEM_NUMBER = r"([0-9]{1,15})$"
BLOCKS = {"block of 64 items": 64, "block of 8 items": 8}


def columns_of(log: Log) -> list[str]:
    """What the log has for features to use, besides students, skills and answers."""
    several = ["hardest"] * bool(np.diff(log.encoded.skill_starts).max() > 1)
    return [it for it in (*NAMED, *MEASURES, "view", "time") if log.has(it)] + several


def _hashed(column: Codes) -> Keys:
    """Names as 64-bit keys, which are the same in every log. No name has the key 0."""
    digests = b"".join(blake2b(name.encode(), digest_size=8).digest() for name in column.names)
    return np.frombuffer(digests + bytes(8), "<u8")[column.codes]


def _numbered(items: Codes) -> tuple[Codes, Floats]:
    """Each step's item as a stem and the number that ends its name, or NaN."""
    names = pl.Series([*items.names, ""], dtype=pl.String)
    numbers = names.str.extract(ITEM_NUMBER).cast(pl.Float64).to_numpy()
    stems = names[:-1].str.replace(ITEM_NUMBER, "").to_list()
    return Codes(items.codes, stems), numbers[items.codes]


def _numbers(log: Log, name: str) -> Floats:
    if name not in log.steps.columns:
        return np.full(len(log), np.nan)
    values = log.steps[name].to_physical().cast(pl.Float64).to_numpy()
    if name == "time":
        return np.asarray(values / 1000)
    return np.where(np.isfinite(values) & (values >= 0), np.log1p(np.abs(values)), np.nan)


@dataclass(eq=False)
class Steps:
    student: Ints
    correct: Floats  # NaN where there is no outcome
    keys: dict[str, Keys]
    numbers: dict[str, Floats]  # the time in seconds, and log(1 + x) of the rest
    _runs: dict[str, Runs] = field(default_factory=dict)

    @classmethod
    def of(cls, log: Log, columns: list[str], easiest_last: list[str]) -> "Steps":
        """`columns` are the training log's, so what this log lacks of them is left unknown."""
        data, order = log.encoded, log.encoded.sequence
        names = {"skill": tags(log, "set").skill}
        if "hardest" in columns:
            names["hardest"] = tags(log, "hardest", easiest_last).skill
        names |= {it: data.item if it == "item" else log.codes(it) for it in NAMED if it in columns}
        wanted = [it for it in (*MEASURES, "view", "time") if it in columns]
        keys = {name: _hashed(codes)[order] for name, codes in names.items()}
        numbers = {name: _numbers(log, name)[order] for name in wanted}
        if "item" in columns and "step" not in columns:
            stems, number = _numbered(Codes(data.item.codes[order], data.item.names))
            stem, whole = _hashed(stems), np.nan_to_num(number).astype(np.int64)
            keys |= {name: mixed(stem, whole // size) for name, size in BLOCKS.items()}
            numbers["item"] = np.log1p(number)
        correct = np.where(data.correct < 0, np.nan, data.correct)[order]
        return cls(data.student.codes[order], correct, keys, numbers)

    def by(self, name: str) -> Runs:
        """Runs by "student", by "day", or by any of the keys."""
        if name not in self._runs:
            key = self.keys.get(name)
            if name == "day":
                key = np.nan_to_num(self.numbers["time"] // DAY).astype(np.int64).view(np.uint64)
            self._runs[name] = Runs(self.student, key)
        return self._runs[name]

    def situations(self) -> Iterator[tuple[str, Keys]]:
        """Keys for what a step is, and for what led up to it."""
        yield from self.keys.items()
        skill, student = self.by("skill"), self.by("student")

        def outcome(values: Floats) -> Ints:
            return np.nan_to_num(values, nan=2).astype(np.int8)

        def before(keys: Keys) -> Keys:
            return np.where(student.previous >= 0, keys[student.previous], np.uint64(0))

        last, latest = skill.last(self.correct), outcome(student.last(self.correct))
        practice = np.log2(1 + skill.total(1)).astype(np.int8)
        state = 9 * practice.astype(np.int16) + 3 * outcome(last) + outcome(skill.last(last))
        yield "skill at this stage", mixed(self.keys["skill"], state)
        for name in ("skill", "item"):
            if name in self.keys:
                pair = mixed(before(self.keys[name]), self.keys[name])
                yield f"{name} after the last one", mixed(pair, latest)
        if "item" in self.keys:
            yield "item after this outcome", mixed(self.keys["item"], latest)


def part_of(log: Log, positions: Ints) -> Log:
    """Some steps, with nothing else of the log that would have to travel to a worker."""
    return Log(log.steps[positions], name=log.name)


def batches(log: Log, size: int) -> list[Ints]:
    """The steps' positions in batches of whole students, of about this many steps each."""
    starts = log.encoded.student_starts
    cuts = np.unique(starts[np.searchsorted(starts, [*range(0, len(log), size), len(log)])])
    return [log.encoded.sequence[start:stop] for start, stop in pairwise(cuts)]
