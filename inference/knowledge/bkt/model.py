"""Knowledge tracing with parameters per skill, and if asked per item, resource or pair."""

from dataclasses import dataclass, replace
from typing import Self, cast

import numpy as np

from inference.knowledge.arrays import Floats, Ints, find
from inference.knowledge.bkt.fitting import Runs, fit_skills, moves_between
from inference.knowledge.bkt.likelihood import ANSWER, MOVE, NEVER, follow
from inference.knowledge.bkt.limits import ROWS, limits_for
from inference.knowledge.bkt.settings import BKTSettings
from inference.knowledge.model import (
    FEW_ANSWERS,
    Model,
    Prediction,
    Rows,
    naming,
    rows_of,
    too_little,
    unseen,
)
from inference.knowledge.skills import JOINER, Several, Visits, ease_of_skills, visits
from inference.logs import Log
from inference.logs.encoding import Codes
from inference.progress import Progress
from ontology.errors import InputError


def _source(settings: BKTSettings) -> str:
    return "resource" if settings.learn_by == "resource" else "item"


def _codes(log: Log, column: str) -> Codes:
    return log.encoded.item if column == "item" else log.codes(column)


def _runs(log: Log, seen: Visits, settings: BKTSettings, names: dict[str, list[str]]) -> Runs:
    def keys(column: str) -> Ints:
        return _codes(log, column).against(names[column])[seen.step].astype(np.int64)

    move, move_key = moves_between(seen.first, log.encoded.ordered[seen.step]), None
    if settings.learn_by != "skill":
        # What teaches is the step before.
        now = keys(_source(settings))
        move_key = np.where(move == MOVE, np.roll(now, 1), -1)
        if settings.learn_by == "pair":
            move_key = np.where(
                np.minimum(move_key, now) < 0, -1, move_key * len(names["item"]) + now
            )
    answer_key = keys("item") if settings.guess_by == "item" else None
    return Runs(seen.first, seen.correct, move, move_key, answer_key)


def _keyed(keys: list[Ints], rates: list[Floats]) -> tuple[Ints, Floats]:
    """One table for all skills, sorted by key × the number of skills + skill."""
    joined = np.concatenate([own * len(keys) + skill for skill, own in enumerate(keys)])
    order = np.argsort(joined)
    return joined[order], np.concatenate(rates)[order]


def _shown(rates: Floats) -> Floats:
    return np.where(rates <= NEVER, 0.0, rates)


@dataclass(kw_only=True, eq=False, repr=False)
class BKT(Model[BKTSettings]):
    settings_class = BKTSettings

    skills: list[str]
    rates: Floats  # a row for each skill, with the columns in `limits.ROWS`
    students: Ints
    answers: Ints
    settled: Ints
    easiest_last: list[str]
    names: dict[str, list[str]]  # of the items and resources that the keys stand for
    move_keys: Ints
    move_rates: Floats
    answer_keys: Ints
    answer_rates: Floats
    steps: int  # the work done: tree nodes visited, over all passes

    @classmethod
    def _fit(cls, log: Log, settings: BKTSettings, progress: Progress) -> Self:
        if settings.several == "auto":
            settings = replace(settings, several="each" if log.class_file else "set")
        if settings.shrink == "auto":
            settings = replace(settings, shrink="yes" if log.class_file else "no")
        needed = ["item"] * (settings.guess_by == "item")
        needed += [_source(settings)] * (settings.learn_by != "skill")
        for column in needed:
            if not log.has(column):
                remedy = f"Name its column with --column {column}=HEADING."
                raise InputError(f"has no {column}s, which this model needs. {remedy}", log.name)
        names, easiest_last = {column: _codes(log, column).names for column in needed}, []
        if settings.several == "hardest":
            skills, ease = ease_of_skills(log)
            easiest_last = [skills[place] for place in np.argsort(ease, kind="stable")]
        seen = visits(log, cast(Several, settings.several), easiest_last)
        fits = fit_skills(_runs(log, seen, settings, names), seen.starts, settings, progress)
        move_keys, move_rates = _keyed([it.move_keys for it in fits], [it.moves for it in fits])
        keys, rates = _keyed([it.answer_keys for it in fits], [it.answers for it in fits])
        settled = np.array([fit.peak.converged for fit in fits])
        answers = seen.per_skill(seen.correct >= 0)
        model = cls(
            settings=settings,
            skills=seen.names,
            rates=np.array([fit.peak.rates for fit in fits]),
            students=seen.per_skill(seen.first),
            answers=answers,
            settled=settled.astype(np.int8),
            easiest_last=easiest_last,
            names=names,
            move_keys=move_keys,
            move_rates=move_rates,
            answer_keys=keys,
            answer_rates=rates,
            steps=sum(fit.peak.steps for fit in fits),
            converged=bool(settled.all()),
            warnings=naming("The fit did not converge", "skill", seen.names, ~settled)
            + too_little("skill", seen.names, answers),
        )
        if answers.min() < FEW_ANSWERS and settings.shrink == "no":
            model.warnings[-1] += " Drawing skills together (--shrink) steadies them."
        penalised = settings.detailed or settings.priors or settings.shrink == "yes"
        if not penalised and len(seen.step) == len(log):
            model.log_likelihood = float(sum(fit.peak.objective for fit in fits))
        return model

    def visits(self, log: Log) -> Visits:
        return visits(log, cast(Several, self.settings.several), self.easiest_last)

    def rates_for(self, names: list[str]) -> tuple[Floats, Ints]:
        """Each skill's rates, and its place in the model or -1.

        A new set of skills gets the mean of its members; any other new skill, the mean of all.
        """
        place = {name: index for index, name in enumerate(self.skills) if self.answers[index]}
        places = np.array([place.get(name, -1) for name in names])
        rates, limits = self.rates[places], limits_for(self.settings)
        usual = np.average(self.rates, axis=0, weights=self.answers)
        for new in np.flatnonzero(places < 0):
            members = [place[name] for name in names[new].split(JOINER) if name in place]
            mean = rates[new]
            mean[:] = self.rates[members].mean(axis=0) if members else usual
            ratio = mean[ROWS["slip"]] / (1 - mean[ROWS["guess"]])
            mean[ROWS["learn"]] = min(mean[ROWS["learn"]], limits.mastery * (1 - ratio))
        return rates, places

    def _predict(self, log: Log) -> Prediction:
        seen = self.visits(log)
        runs = _runs(log, seen, self.settings, self.names)
        rates, places = self.rates_for(seen.names)
        tables = [rates.reshape(-1, 2), self.move_rates, self.answer_rates]
        skill = places.astype(np.int32)[seen.skill]

        def rows(usual: Ints, own: Ints | None, keys: Ints, start: int) -> Ints:
            if own is None:
                return usual
            found = find(keys, np.where(skill < 0, -1, own * len(self.skills) + skill))
            return np.where(found < 0, usual, start + found).astype(np.int32)

        moves, answers = len(tables[0]), len(tables[0]) + len(tables[1])
        p_correct, p_known = follow(
            runs.first,
            runs.correct,
            rows(4 * seen.skill + runs.move, runs.move_key, self.move_keys, moves),
            rows(4 * seen.skill + ANSWER, runs.answer_key, self.answer_keys, answers),
            np.concatenate(tables),
        )
        notes = unseen("a skill", skill, "used the average of similar skills")
        return Prediction(seen.per_step(p_correct), seen.per_step(p_known), notes=notes)

    def tables(self) -> dict[str, Rows]:
        rates = {name: _shown(self.rates[:, row]) for name, row in ROWS.items()}
        counts = {"students": self.students, "answers": self.answers, "converged": self.settled > 0}
        tables = {"skills": rows_of(skill=self.skills, **rates, **counts)}
        if self.settings.guess_by == "item":
            guess, slip = self.answer_rates.T
            tables["items"] = rows_of(
                **self._named(self.answer_keys, "item"), guess=guess, slip=slip
            )
        if self.settings.learn_by != "skill":
            learn, forget = _shown(self.move_rates).T
            named = self._named(self.move_keys, self.settings.learn_by)
            tables["learning"] = rows_of(**named, learn=learn, forget=forget)
        return tables

    def _named(self, keys: Ints, by: str) -> dict[str, list[str]]:
        key, skill = np.divmod(keys, len(self.skills))
        names = self.names["item" if by == "pair" else by]
        columns = {by: key}
        if by == "pair":
            columns = {"item": key // len(names), "next_item": key % len(names)}
        return {"skill": [self.skills[code] for code in skill]} | {
            heading: [names[code] for code in codes] for heading, codes in columns.items()
        }
