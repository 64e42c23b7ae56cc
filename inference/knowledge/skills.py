"""Each student's run of steps on each skill."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from inference.knowledge.arrays import Flags, Floats, Ints, spans, stable_order, starts_of
from inference.logs import Log
from inference.logs.encoding import Codes

NO_SKILL = "(no skill)"
JOINER = "~~"
# A step with several skills counts for each of them, for the hardest, or for the set as one.
Several = Literal["each", "hardest", "set"]


class Tags(NamedTuple):
    """Step i has `skill.codes[starts[i] : starts[i + 1]]`, or with no starts just the i-th."""

    skill: Codes
    starts: Ints | None = None


def _each(log: Log) -> Tags:
    data = log.encoded
    sizes, skill = np.diff(data.skill_starts), data.skill
    if not sizes.all():
        names = skill.names if NO_SKILL in skill.names else [*skill.names, NO_SKILL]
        codes = np.insert(skill.codes, data.skill_starts[:-1][sizes == 0], names.index(NO_SKILL))
        skill = Codes(codes, names)
    return Tags(skill, None if len(skill.codes) == len(log) else starts_of(np.maximum(sizes, 1)))


def _renumbered(codes: Ints, names: list[str]) -> Tags:
    used = np.bincount(codes, minlength=len(names)) > 0
    numbers = (np.cumsum(used) - 1).astype(np.int32)
    return Tags(Codes(numbers[codes], [names[code] for code in np.flatnonzero(used)]))


def _sets(skill: Codes, starts: Ints) -> Tags:
    codes = skill.codes[starts[:-1]]
    several = np.flatnonzero(np.diff(starts) > 1)
    # A sum of random 64-bit numbers identifies a set, whatever the order of its members.
    tokens = np.random.default_rng(0).integers(2**63, size=len(skill.names))
    sums = np.add.reduceat(tokens[skill.codes], starts[:-1])[several]
    _, firsts, numbers = np.unique(sums, return_index=True, return_inverse=True)
    codes[several] = len(skill.names) + numbers
    members = (skill.codes[starts[step] : starts[step + 1]] for step in several[firsts])
    joined = [JOINER.join(sorted(skill.names[code] for code in group)) for group in members]
    return _renumbered(codes, skill.names + joined)


def ease_of_skills(log: Log) -> tuple[list[str], Floats]:
    """Each skill's share of right answers."""
    skill, starts = _each(log)
    correct = log.encoded.correct
    correct = correct if starts is None else np.repeat(correct, np.diff(starts))
    right, answers = (np.bincount(skill.codes, chosen) for chosen in (correct == 1, correct >= 0))
    return skill.names, (right + 0.5) / (answers + 1)


def tags(log: Log, several: Several, easiest_last: list[str] | None = None) -> Tags:
    """Steps with no skill get one of their own. A skill not in `easiest_last` is the easiest."""
    skill, starts = _each(log)
    if starts is None or several == "each":
        return Tags(skill, starts)
    if several == "set":
        return _sets(skill, starts)
    names = list(dict.fromkeys([*(easiest_last or []), *skill.names]))
    return _renumbered(np.minimum.reduceat(skill.against(names), starts[:-1]), names)


@dataclass(frozen=True, eq=False)
class Visits:
    """A visit is one step's use of one skill. They are sorted by skill, student and true order."""

    names: list[str]
    starts: Ints  # skill k has visits starts[k] to starts[k + 1]
    step: Ints  # the position in the log
    first: Flags  # whether it opens a student's run
    correct: Ints

    @cached_property
    def skill(self) -> Ints:
        return np.repeat(np.arange(len(self.names), dtype=np.int32), np.diff(self.starts))

    def per_skill(self, chosen: Flags) -> Ints:
        return np.add.reduceat(chosen, self.starts[:-1], dtype=np.int64)

    def earlier(self, chosen: Flags) -> Ints:
        """How many chosen visits came before each in its run."""
        before = np.cumsum(chosen, dtype=np.int32) - chosen
        counts: Ints = before - np.maximum.accumulate(np.where(self.first, before, 0))
        return counts

    def per_step(self, values: Floats) -> Floats:
        """The mean over each step's visits."""
        return np.bincount(self.step, values) / np.bincount(self.step)


def visits(log: Log, several: Several, easiest_last: list[str] | None = None) -> Visits:
    data = log.encoded
    skill, starts = tags(log, several, easiest_last)
    step: Ints = data.sequence
    if starts is None:
        codes = skill.codes[step]
    else:
        sizes = np.diff(starts)[step]
        step, codes = np.repeat(step, sizes), skill.codes[spans(starts[step], sizes)]
    step = step[stable_order(codes)]
    bounds = starts_of(np.bincount(codes, minlength=len(skill.names)))
    first = np.diff(data.student.codes[step], prepend=np.int32(-1)) != 0
    first[bounds[:-1]] = True
    return Visits(skill.names, bounds, step, first, data.correct[step])
