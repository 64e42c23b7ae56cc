"""Performance factors analysis (Pavlik, Cen and Koedinger, 2009).

logit P(correct) = Σ over the step's skills of (β + γ × successes + ρ × failures), plus the β of its
item or item type. That is a logistic regression, so it has one peak and needs no restarts.
"""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, Self

import numpy as np

from inference.knowledge.arrays import Floats, Ints, logistic, logit, sums
from inference.knowledge.baseline import share_correct
from inference.knowledge.model import Model, Prediction, Rows, rows_of, too_little, unseen
from inference.knowledge.newton import Local, minimise
from inference.knowledge.settings import Settings, require
from inference.knowledge.skills import Visits, visits
from inference.logs import Log
from inference.logs.encoding import Codes
from inference.progress import Progress, within
from ontology.errors import InputError

# The precision of γ and ρ about their values over all skills, relative to β's.
SLOPE_PRECISION = 10.0
# The values over all skills are only a centre to shrink to, so this many visits are plenty.
POOLED_SAMPLE = 20_000


@dataclass(frozen=True)
class PFASettings(Settings):
    difficulty: Literal["skill", "item", "item_type"] = "skill"
    # log counts are log(1 + count). auto takes whichever fits the training log better.
    counts: Literal["auto", "linear", "log"] = "auto"
    penalty: float = 1.0
    rounds: int = 50

    def __post_init__(self) -> None:
        super().__post_init__()
        require(self.penalty >= 1e-6, "The setting “penalty” must be at least 0.000001.")


class Design(NamedTuple):
    """The features. Weights are each skill's β, then its γ, then its ρ, then each item's β."""

    starts: Ints
    successes: Floats
    failures: Floats
    step: Ints | None  # each visit's row of outcomes; None if the visits are the rows
    item: Ints | None  # by row; 0 for none

    def times(self, weights: Floats) -> Floats:
        sizes = np.diff(self.starts)
        beta, gamma, rho = weights[: 3 * len(sizes)].reshape(3, -1)
        terms = np.repeat(gamma, sizes) * self.successes
        terms += np.repeat(rho, sizes) * self.failures
        terms += np.repeat(beta, sizes)
        logits = terms if self.step is None else sums(self.step, terms)
        return logits if self.item is None else logits + weights[3 * len(sizes) :][self.item]

    def by_skill(self, values: Floats) -> list[Floats]:
        """Sums of a value for each visit, weighted by each of the three features."""
        weighted = values, values * self.successes, values * self.failures
        return [np.add.reduceat(it, self.starts[:-1]) for it in weighted]

    def per_visit(self, rows: Floats) -> Floats:
        return rows if self.step is None else rows[self.step]

    def by_item(self, rows: Floats) -> Floats:
        if self.item is None:
            return np.empty(0)
        return np.append(0.0, sums(self.item, rows)[1:])

    def transposed(self, rows: Floats) -> Floats:
        return np.concatenate([*self.by_skill(self.per_visit(rows)), self.by_item(rows)])


class Solution(NamedTuple):
    weights: Floats
    loss: float
    converged: bool
    pooled: Floats


def _regress(
    design: Design, correct: Ints, pooled: Floats, settings: PFASettings, progress: Progress
) -> Solution:
    skills = len(design.starts) - 1
    items = 0 if design.item is None else int(design.item.max()) + 1
    centre = np.append(np.repeat(pooled, skills), np.zeros(items))
    precision = settings.penalty * np.repeat(
        [1, SLOPE_PRECISION, SLOPE_PRECISION, 1], [skills, skills, skills, items]
    )
    right, marked = (correct == 1).astype(float), (correct >= 0).astype(float)

    def local(weights: Floats) -> Local:
        p_correct, pull = logistic(design.times(weights)), precision * (weights - centre)
        residual = p_correct * marked - right
        loss = np.sum(pull * (weights - centre)) / 2 - np.log(1 - np.abs(residual) + 1e-300).sum()
        bend = p_correct * (1 - p_correct) * marked
        each = design.per_visit(bend)
        features = each, each * design.successes, each * design.failures
        blocks = np.array([design.by_skill(it) for it in features]).T
        inverses = np.linalg.inv(blocks + np.diag(precision[: 3 * skills : skills]))
        diagonal = design.by_item(bend) + precision[3 * skills :]

        def guess(vector: Floats) -> Floats:
            own = np.einsum("kij,jk->ik", inverses, vector[: 3 * skills].reshape(3, -1))
            return np.append(own, vector[3 * skills :] / diagonal)

        def curve(vector: Floats) -> Floats:
            return np.asarray(design.transposed(bend * design.times(vector)) + precision * vector)

        separate = design.step is None and design.item is None
        return Local(loss, design.transposed(residual) + pull, guess, None if separate else curve)

    tolerance = 1e-7 * len(correct)
    return Solution(*minimise(local, centre, tolerance, settings.rounds, progress), pooled)


def _design(seen: Visits, steps: int, counts: str, item: Ints | None) -> Design:
    practice = (seen.earlier(seen.correct == outcome).astype(float) for outcome in (1, 0))
    successes, failures = (np.log1p(it) if counts == "log" else it for it in practice)
    if len(seen.step) > steps:
        return Design(seen.starts, successes, failures, seen.step.astype(np.intp), item)
    return Design(seen.starts, successes, failures, None, None if item is None else item[seen.step])


def _solve(
    log: Log, seen: Visits, item: Ints | None, settings: PFASettings, progress: Progress
) -> Solution:
    design = _design(seen, len(log), settings.counts, item)
    sample = slice(None, None, -(-len(seen.step) // POOLED_SAMPLE))
    correct = seen.correct[sample]
    few = design.successes[sample], design.failures[sample]
    as_one = Design(np.array([0, len(correct)]), *few, None, None)
    start = np.array([logit(np.array(share_correct(log))), 0, 0])
    pooled = _regress(as_one, correct, start, settings, within(progress, 0, 0)).weights
    correct = seen.correct if design.step is None else log.encoded.correct
    return _regress(design, correct, pooled * len(log) / len(seen.step), settings, progress)


def _items(log: Log, difficulty: str) -> Codes:
    return log.encoded.item if difficulty == "item" else log.codes(difficulty)


@dataclass(kw_only=True, eq=False, repr=False)
class PFA(Model[PFASettings]):
    settings_class = PFASettings

    skills: list[str]
    weights: Floats  # rows β, γ and ρ. The last column, from all skills together, is for new ones.
    answers: Ints
    items: list[str]
    item_betas: Floats

    @classmethod
    def _fit(cls, log: Log, settings: PFASettings, progress: Progress) -> Self:
        seen, by, item, items = visits(log, "each"), settings.difficulty, None, []
        if by != "skill":
            if not log.has(by):
                remedy = f"Name it with --column {by}=HEADING."
                raise InputError(f"has no {by} column to take difficulty from. {remedy}", log.name)
            codes = _items(log, by)
            item, items = codes.codes.astype(np.intp) + 1, codes.names
        best = None
        if settings.counts == "auto":
            options = [replace(settings, counts="log"), replace(settings, counts="linear")]
            tried = [
                _solve(log, seen, None, option, within(progress, place / 3, (place + 1) / 3))
                for place, option in enumerate(options)
            ]
            best, settings = min(zip(tried, options, strict=True), key=lambda pair: pair[0].loss)
            progress = within(progress, 2 / 3, 1)
        if best is None or item is not None:
            best = _solve(log, seen, item, settings, progress)
        own, item_betas = np.split(best.weights, [3 * len(seen.names)])
        answers = seen.per_skill(seen.correct >= 0)
        return cls(
            settings=settings,
            skills=seen.names,
            weights=np.column_stack([own.reshape(3, -1), best.pooled]),
            answers=answers,
            items=items,
            item_betas=item_betas[1:],
            converged=best.converged,
            warnings=["The fit did not converge."] * (not best.converged)
            + too_little("skill", seen.names, answers),
        )

    def _predict(self, log: Log) -> Prediction:
        seen, by, item = visits(log, "each"), self.settings.difficulty, None
        places = Codes(np.arange(len(seen.names), dtype=np.int32), seen.names).against(self.skills)
        notes = unseen("a skill", places[seen.skill], "used the rates of all skills together")
        if by != "skill":
            item = _items(log, by).against(self.items) + 1
            notes += unseen(f"an {by.replace('_', ' ')}", item - 1, "used its skills' difficulty")
        design = _design(seen, len(log), self.settings.counts, item)
        weights = np.concatenate([self.weights[:, places].ravel(), [0], self.item_betas])
        p_correct = logistic(np.clip(design.times(weights), -30, 30))
        return Prediction(
            seen.per_step(p_correct) if design.step is None else p_correct, notes=notes
        )

    def tables(self) -> dict[str, Rows]:
        beta, gamma, rho = self.weights[:, :-1]
        skills = rows_of(skill=self.skills, beta=beta, gamma=gamma, rho=rho, answers=self.answers)
        by = self.settings.difficulty
        items = {f"{by}s": rows_of(**{by: self.items}, beta=self.item_betas)} if self.items else {}
        return {"skills": skills, **items}
