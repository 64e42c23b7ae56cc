"""The Rasch, two-parameter and three-parameter models. Abilities are standard normal."""

from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np

from inference.knowledge.acceleration import ascend
from inference.knowledge.arrays import Floats, Ints, logistic, starts_of
from inference.knowledge.irt.ability import (
    GRID,
    GUESS_LOGIT,
    INTERCEPT,
    SLOPE,
    Answers,
    curves,
    follow,
)
from inference.knowledge.irt.estimation import Estimator
from inference.knowledge.model import Model, Prediction, Rows, naming, rows_of, too_little, unseen
from inference.knowledge.settings import Settings
from inference.knowledge.skills import tags
from inference.logs import Log
from inference.logs.encoding import Codes
from inference.progress import Progress

# A large log can stop at a larger gain. A small one has flat ridges that must be followed.
LEAST_GAIN, GAIN_PER_ITEM = 1e-6, 1e-7
NO_ITEM = "(no item)"


@dataclass(frozen=True)
class IRTSettings(Settings):
    rounds: int = 300


def item_codes(log: Log) -> Codes:
    """In a log with no items, each skill is one."""
    if not log.has("item"):
        return tags(log, "set").skill
    item = log.encoded.item
    if item.codes.min() >= 0:
        return item
    return Codes(item.codes % np.int32(len(item.names) + 1), [*item.names, NO_ITEM])


@dataclass(kw_only=True, eq=False, repr=False)
class IRT(Model[IRTSettings]):
    settings_class = IRTSettings
    width: ClassVar[int] = 2
    shared_slope: ClassVar[bool] = False

    items: list[str]
    estimates: Floats  # a row for each item: intercept, slope and the logit of guessing
    covariances: Floats
    answers: Ints
    students: list[str]
    abilities: Floats  # rows of means and standard deviations, after all the training answers

    @classmethod
    def _fit(cls, log: Log, settings: IRTSettings, progress: Progress) -> Self:
        data, item = log.encoded, item_codes(log)
        steps = data.sequence[data.correct[data.sequence] >= 0]
        sizes = np.bincount(data.student.codes[steps], minlength=len(data.student.names))
        answers = Answers(starts_of(sizes), item.codes[steps], data.correct[steps])
        step = Estimator(answers, len(item.names), cls.width, cls.shared_slope)
        tolerance = LEAST_GAIN + GAIN_PER_ITEM * len(item.names) ** 1.5
        top = ascend(step, step.start, tolerance, settings.rounds, step.confine, progress)
        covariances, exact = step.covariances(top.parameters)
        mean = step.posteriors @ GRID
        deviation = np.sqrt(np.maximum(step.posteriors @ GRID**2 - mean**2, 0))
        backwards = top.parameters[:, SLOPE] <= 0
        rough = "With this many items, standard errors take abilities as known, so they run small."
        return cls(
            settings=settings,
            items=item.names,
            estimates=top.parameters,
            covariances=covariances,
            answers=step.sizes,
            students=data.student.names,
            abilities=np.array([mean, deviation])[:, step.places],
            log_likelihood=step.log_likelihood,
            converged=top.converged,
            warnings=["The fit did not converge."] * (not top.converged)
            + too_little("item", item.names, step.sizes)
            + naming("Abler students do worse (check the key)", "item", item.names, backwards)
            + [rough] * (not exact),
        )

    def _predict(self, log: Log) -> Prediction:
        data = log.encoded
        item = item_codes(log).against(self.items)
        _, p_correct = curves(self.estimates)
        # A new item is one drawn at random from those fitted.
        p_correct = np.vstack([p_correct, np.average(p_correct, axis=0, weights=self.answers)])
        rows = item[data.sequence] % np.int32(len(p_correct))
        answers = Answers(data.student_starts, rows, data.correct[data.sequence])
        in_order, out = np.empty((3, len(log))), np.empty((3, len(log)))
        follow(answers, p_correct, in_order)
        out[:, data.sequence] = in_order
        notes = unseen("an item", item, "used the average of the items' curves")
        return Prediction(out[0], None, {"ability": out[1], "ability_se": out[2]}, notes)

    def tables(self) -> dict[str, Rows]:
        intercept, slope = self.estimates[:, INTERCEPT], self.estimates[:, SLOPE]

        def error(*gradient: Floats | float) -> Floats:
            """By the delta method. NaN where the likelihood has no peak to measure."""
            along = np.column_stack(np.broadcast_arrays(slope, *gradient)[1 : self.width + 1])
            variance = np.einsum("ip,ipq,iq->i", along, self.covariances, along)
            return np.sqrt(np.where(variance > 0, variance, np.nan))

        columns = {
            "discrimination": slope,
            "discrimination_se": error(0, 1, 0),
            "difficulty": -intercept / slope,
            "difficulty_se": error(-1 / slope, intercept / slope**2, 0),
        }
        if self.width > GUESS_LOGIT:
            guess = logistic(self.estimates[:, GUESS_LOGIT])
            columns |= {"guessing": guess, "guessing_se": error(0, 0, guess * (1 - guess))}
        mean, deviation = self.abilities
        return {
            "items": rows_of(item=self.items, **columns, intercept=intercept, answers=self.answers),
            "students": rows_of(student=self.students, ability=mean, ability_se=deviation),
        }


class Rasch(IRT):
    """One slope for all items, which is the same as a slope of 1 and a fitted spread of ability."""

    shared_slope = True


class TwoPL(IRT):
    pass


class ThreePL(IRT):
    width = 3
