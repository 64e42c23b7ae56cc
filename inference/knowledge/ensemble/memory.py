"""The fitted students' latest steps, so that a log of only their later ones can follow on."""

from typing import Any, TypedDict

import numpy as np
import polars as pl

from inference.knowledge.arrays import Ints, spans, starts_of
from inference.knowledge.ensemble.steps import MEASURES, NAMED
from inference.knowledge.skills import JOINER, NO_SKILL, tags
from inference.logs import Log
from inference.logs.encoding import Codes
from inference.logs.steps import ALWAYS, WHERE_KNOWN

# Past this many steps in all, the longest histories lose their beginnings.
MOST_STEPS = 3_000_000
TYPES = {**ALWAYS, **WHERE_KNOWN}
# What tells one step from another, without its answer, duration or hints.
IDENTITY = ("item", "skills", "time")


class Memory(TypedDict):
    """Each student's part opens with their very first step, whatever else was dropped."""

    starts: Ints  # by the training log's students
    names: dict[str, list[str]]
    columns: dict[str, Any]  # codes for the names, or numbers with NaN for none


def _stored(log: Log, name: str) -> Any:
    if name == "skills":
        return tags(log, "set").skill
    if name in NAMED:
        return log.codes(name)
    if name not in log.steps.columns:
        return np.full(len(log), np.nan)
    width = pl.Float64 if name == "time" else pl.Float32
    return log.steps[name].to_physical().cast(width).to_numpy()


def remember(log: Log) -> Memory:
    data = log.encoded
    sizes, longest = np.diff(data.student_starts), len(log)
    while longest > 2 and np.minimum(sizes, longest).sum() > MOST_STEPS:
        longest = longest * 9 // 10
    sizes = np.minimum(sizes, longest)
    places, starts = spans(data.student_starts[1:] - sizes, sizes), starts_of(sizes)
    places[starts[:-1]] = data.student_starts[:-1]
    kept = log.take(data.sequence[places])
    memory = Memory(starts=starts, names={}, columns={})
    for name in ("skills", "correct", "view", "time", "ordered", *NAMED, *MEASURES):
        if name == "skills" or kept.has(name):
            values = _stored(kept, name)
            if isinstance(values, Codes):
                memory["names"][name], values = values.names, values.codes
            memory["columns"][name] = values
    return memory


def _restored(memory: Memory, name: str, rows: Ints) -> pl.Series:
    values = memory["columns"][name][rows]
    if name not in memory["names"]:
        numbers = pl.Series(name, values, nan_to_null=True)
        return (numbers if name == "duration" else numbers.cast(pl.Int64)).cast(TYPES[name])
    names = pl.Series(name, [*memory["names"][name], None], pl.String)
    if name == "skills":
        names = names.str.split(JOINER).list.eval(pl.element().filter(pl.element() != NO_SKILL))
    return names.cast(TYPES[name]).gather(values)


def _earlier(memory: Memory, log: Log, who: Ints) -> Ints:
    """How many remembered steps came before each student's first one in this log.

    None did if that step is the one they began with. Nothing but that step is looked at, so the
    decision can't carry a later step's news to an earlier one.
    """
    data, starts = log.encoded, memory["starts"]
    first = log.take(data.sequence[data.student_starts[:-1]])
    sizes, again = np.where(who < 0, 0, np.diff(starts)[who]), np.ones(len(who), bool)
    for name in (it for it in IDENTITY if it in memory["columns"]):
        now, then = _stored(first, name), memory["columns"][name][starts[:-1][who]]
        if isinstance(now, Codes):
            again &= (now.against(memory["names"][name]) == then) | (now.codes < 0)
            continue
        again &= (now == then) | np.isnan(now) | np.isnan(then)
        times = memory["columns"][name]
        for student in np.flatnonzero((who >= 0) & (now < times[starts[1:][who] - 1])):
            own = times[starts[who[student]] :][: sizes[student]]
            sizes[student] = np.argmax(own >= now[student])
    return np.where(again, 0, sizes)


def with_history(memory: Memory, log: Log, who: Ints) -> Log:
    """The log's steps, then the remembered ones that came before them.

    `who` is each of the log's students' place among the fitted ones, or -1.
    """
    sizes = _earlier(memory, log, who)
    if not sizes.any():
        return log
    rows = spans(memory["starts"][who], sizes)
    names = pl.Series("student", log.encoded.student.names).cast(pl.Categorical)
    past = pl.DataFrame([_restored(memory, name, rows) for name in memory["columns"]])
    past = past.with_columns(
        names.gather(np.repeat(np.arange(len(who)), sizes)), order=np.arange(len(rows))
    )
    later = log.steps.with_columns(pl.col("order") + len(rows))
    steps = pl.concat([later, past], how="diagonal_relaxed")
    if "ordered" in steps.columns:
        steps = steps.with_columns(pl.col("ordered").fill_null(True))
    return Log(steps, name=log.name)
