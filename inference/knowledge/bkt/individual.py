"""Individualised BKT (Pardos and Heffernan, 2010): prior, learn, guess and slip per student.

A student's rate on a skill is logistic(the skill's logit + the student's offset). EM fits both.
In prediction the offsets also follow each answer, by an extended Kalman filter, so a new student
is individualised too, and never from the answer being predicted.
"""

from dataclasses import dataclass
from typing import Literal, Self

import numpy as np

from inference.compiled import compiled
from inference.knowledge.acceleration import ascend
from inference.knowledge.arrays import Floats, Ints, logistic, logit, sums
from inference.knowledge.bkt.fitting import moves_between
from inference.knowledge.bkt.likelihood import (
    MOVE,
    NEVER,
    PRIOR,
    Tree,
    Work,
    backward,
    forward,
    seen_codes,
    work_sizes,
)
from inference.knowledge.bkt.limits import FLOOR, LARGEST_RATIO, MASTERY, ROWS
from inference.knowledge.bkt.model import BKT
from inference.knowledge.bkt.settings import BKTSettings
from inference.knowledge.model import Model, Prediction, Rows, rows_of, too_little, unseen
from inference.knowledge.settings import Settings, require
from inference.knowledge.skills import Visits
from inference.knowledge.tracing import advance, observe
from inference.logs import Log
from inference.logs.encoding import Codes
from inference.progress import Progress, within

NAMES = ("prior", "learn", "guess", "slip")
COLUMNS = [ROWS[name] for name in NAMES]
# A student who is strong by one of the four tends to be strong by the others.
_SIGNS = np.array([1.0, 1, 1, -1])
CORRELATION = 0.6 * np.outer(_SIGNS, _SIGNS) + 0.4 * np.eye(4)
# How firmly a skill's logits are held to the ones that plain BKT found.
SKILL_PRECISION = 1.0
GAIN_PER_ANSWER = 1e-5


@dataclass(frozen=True)
class IndividualSettings(Settings):
    several: Literal["set", "hardest"] = "set"
    spread: float = 0.8  # the prior standard deviation of a student's offsets
    remember: bool = True  # whether a student who was fitted starts from their fitted offsets
    rounds: int = 100

    def __post_init__(self) -> None:
        super().__post_init__()
        require(0.01 <= self.spread <= 10, "The setting “spread” must be between 0.01 and 10.")

    @property
    def precision(self) -> Floats:
        return np.linalg.inv(CORRELATION * self.spread**2).astype(np.float64)


@compiled
def _personal(logits: Floats, offsets: Floats, rates: Floats) -> None:
    """One student's rates on one skill, within the constraint `bounded`."""
    for which in range(4):
        rates[which] = min(max(1 / (1 + np.exp(-logits[which] - offsets[which])), FLOOR), 1 - FLOOR)
    rates[0] = min(rates[0], MASTERY)
    rates[3] = min(rates[3], LARGEST_RATIO * (1 - rates[2]))
    rates[1] = min(rates[1], MASTERY * (1 - rates[3] / (1 - rates[2])))


@compiled
def _follow(
    order: Ints,
    facts: tuple[Ints, Ints, Ints, Ints, Ints],
    logits: Floats,
    offsets: Floats,
    covariances: Floats,
    states: Floats,
    out: Floats,
) -> None:
    """`states` has a row for each run: both states, then P(known)'s slope in each offset."""
    skills, students, runs, moves, correct = facts
    rates, slopes, gains = np.empty(4), np.empty(4), np.empty(4)
    for visit in order:
        state, own, doubt = (
            states[runs[visit]],
            offsets[students[visit]],
            covariances[students[visit]],
        )
        _personal(logits[skills[visit]], own, rates)
        prior, learn, guess, slip = rates[0], rates[1], rates[2], rates[3]
        if moves[visit] == PRIOR:
            state[0], state[1], state[2] = 1 - prior, prior, prior * (1 - prior)
        elif moves[visit] == MOVE:
            for which in range(4):
                state[2 + which] *= 1 - learn
            state[3] += state[0] * learn * (1 - learn)
            state[0], state[1] = advance(state[0], state[1], learn, NEVER)
        unknown, known = state[0], state[1]
        chance = unknown * guess + known * (1 - slip)
        out[0, visit], out[1, visit] = chance, min(known, 1.0)
        if correct[visit] < 0:
            continue
        right = correct[visit] == 1
        for which in range(4):
            slopes[which] = state[2 + which] * (1 - slip - guess)
        slopes[2] += unknown * guess * (1 - guess)
        slopes[3] -= known * slip * (1 - slip)
        state[0], state[1], likelihood = observe(unknown, known, right, guess, slip)
        carried = (guess * (1 - slip) if right else (1 - guess) * slip) / likelihood**2
        for which in range(4):
            state[2 + which] *= carried
        state[4] += state[0] * state[1] * (guess - right)
        state[5] += state[0] * state[1] * (1 - right - slip)
        variance = chance * (1 - chance)
        for which in range(4):
            gains[which] = 0
            for other in range(4):
                gains[which] += doubt[which, other] * slopes[other]
            variance += gains[which] * slopes[which]
        for which in range(4):
            own[which] += gains[which] * (right - chance) / variance
            for other in range(4):
                doubt[which, other] -= gains[which] * gains[other] / variance


class _Climb:
    """EM over the skills' logits and the students' offsets, stacked in one array."""

    def __init__(self, log: Log, seen: Visits, centre: Floats, precision: Floats) -> None:
        self.centre, self.precision = centre, precision
        self.skill = seen.skill[seen.first].astype(np.intp)
        self.student = log.encoded.student.codes[seen.step[seen.first]].astype(np.intp)
        # Each run has three pairs of its own, after one that all share for unordered steps.
        own = 3 * np.cumsum(seen.first, dtype=np.int32) - 2
        move = moves_between(seen.first, log.encoded.ordered[seen.step])
        columns = (
            np.where(seen.first, 0, np.arange(len(own), dtype=np.int32)),
            np.where(move == MOVE, own + 1, own * seen.first),
            seen_codes(own + 2, seen.correct),
            np.ones(len(own), np.int32),
            np.roll(seen.first, -1),
        )
        self.tree = Tree(*(np.insert(column.astype(np.int32), 0, 0) for column in columns))
        self.rates = np.full(2 + 6 * len(self.skill), NEVER)
        self.work = Work(*map(np.empty, work_sizes(self.tree, len(self.rates) // 2)))
        self.evidence = np.zeros((len(log.encoded.student.names), 4))

    def __call__(self, stacked: Floats) -> tuple[float, Floats]:
        logits, offsets = np.split(stacked, [len(self.centre)])
        used, total = (0, 2, 4, 5), np.zeros(1)
        rates = [self._rates(logits, offsets, which) for which in range(4)]
        for place, values in zip(used, rates, strict=True):
            self.rates[2 + place :: 6] = values
        forward(self.tree, self.rates, self.work, total)
        backward(self.tree, self.rates, self.work)
        counts = self.work.counts[4:].reshape(-1, 6, 2)
        drift, pull = logits - self.centre, offsets @ self.precision
        objective = total[0] - (SKILL_PRECISION * np.sum(drift**2) + np.sum(pull * offsets)) / 2
        logits, slope = logits.copy(), -pull
        for which, place in enumerate(used):
            hits, trials = counts[:, place].T.copy()
            rise, bend = self._newton(self.skill, hits, trials, rates[which])
            change = (rise - SKILL_PRECISION * drift[:, which]) / (bend + SKILL_PRECISION)
            logits[:, which] += np.clip(change, -1, 1)
            updated = self._rates(logits, offsets, which)
            rise, self.evidence[:, which] = self._newton(self.student, hits, trials, updated)
            slope[:, which] += rise
        shift = np.linalg.solve(_information(self.precision, self.evidence), slope[..., None])
        return objective, np.vstack([logits, offsets + np.clip(shift[..., 0], -1, 1)])

    def _rates(self, logits: Floats, offsets: Floats, which: int) -> Floats:
        summed = logits[:, which][self.skill] + offsets[:, which][self.student]
        return np.clip(logistic(summed), FLOOR, 1 - FLOOR)

    @staticmethod
    def _newton(group: Ints, hits: Floats, trials: Floats, rate: Floats) -> tuple[Floats, Floats]:
        expected = trials * rate
        return sums(group, hits - expected), sums(group, expected * (1 - rate))


def _information(precision: Floats, evidence: Floats) -> Floats:
    return precision + evidence[:, :, None] * np.eye(4)


@dataclass(kw_only=True, eq=False, repr=False)
class IndividualBKT(Model[IndividualSettings]):
    settings_class = IndividualSettings

    base: BKT  # its rates are those of a student with no offsets
    students: list[str]
    offsets: Floats
    evidence: Floats  # what each student's answers add to the precision of their offsets

    @classmethod
    def _fit(cls, log: Log, settings: IndividualSettings, progress: Progress) -> Self:
        plain = BKTSettings(seed=settings.seed, several=settings.several)
        base = BKT._fit(log, plain, within(progress, 0, 0.1))
        centre = logit(np.clip(base.rates[:, COLUMNS], 0.02, 0.95))
        climb = _Climb(log, base.visits(log), centre, settings.precision)
        start = np.vstack([centre, climb.evidence])
        tolerance = GAIN_PER_ANSWER * len(log)
        top = ascend(climb, start, tolerance, settings.rounds, progress=within(progress, 0.1, 1))
        logits, offsets = np.split(top.parameters, [len(centre)])
        base.rates[:, COLUMNS] = _bounded(logits, np.zeros_like(logits))
        return cls(
            settings=settings,
            base=base,
            students=log.encoded.student.names,
            offsets=offsets,
            evidence=climb.evidence,
            converged=top.converged,
            warnings=["The fit did not converge."] * (not top.converged)
            + too_little("skill", base.skills, base.answers),
        )

    def _predict(self, log: Log) -> Prediction:
        data, seen = log.encoded, self.base.visits(log)
        rates, places = self.base.rates_for(seen.names)
        students = self.students if self.settings.remember else []
        who = np.arange(len(data.student.names), dtype=np.int32)
        who = Codes(who, data.student.names).against(students)
        offsets, evidence = (
            np.vstack([it, np.zeros(4)])[who] for it in (self.offsets, self.evidence)
        )
        visit_of = np.empty(len(log), np.int32)
        visit_of[seen.step] = np.arange(len(log))
        runs = np.cumsum(seen.first, dtype=np.int32) - 1
        moves = moves_between(seen.first, data.ordered[seen.step])
        out = np.empty((2, len(log)))
        _follow(
            visit_of[data.sequence],
            (seen.skill, data.student.codes[seen.step], runs, moves, seen.correct),
            logit(rates.take(COLUMNS, axis=1)),
            offsets,
            np.linalg.inv(_information(self.settings.precision, evidence)).astype(np.float64),
            np.zeros((runs[-1] + 1, 6)),
            out,
        )
        notes = unseen("a skill", places[seen.skill], "used the average of similar skills")
        return Prediction(out[0, visit_of], out[1, visit_of], notes=notes)

    def tables(self) -> dict[str, Rows]:
        """A student's rates are those on a skill of average rates."""
        usual = np.average(logit(self.base.rates[:, COLUMNS]), axis=0, weights=self.base.answers)
        rates = _bounded(np.tile(usual, (len(self.students), 1)), self.offsets)
        own = dict(zip(NAMES, rates.T, strict=True))
        return self.base.tables() | {"students": rows_of(student=self.students, **own)}


def _bounded(logits: Floats, offsets: Floats) -> Floats:
    rates = np.empty(logits.shape)
    for row, (skill, own) in enumerate(zip(logits, offsets, strict=True)):
        _personal(skill.copy(), own.copy(), rates[row])
    return rates
