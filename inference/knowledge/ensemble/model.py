"""The ensemble as a knowledge model."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from inference.knowledge.arrays import Floats, Ints, log_likelihood
from inference.knowledge.ensemble import library, memory
from inference.knowledge.ensemble.calibration import calibrated, calibration
from inference.knowledge.ensemble.examples import Weights
from inference.knowledge.ensemble.features import log_odds
from inference.knowledge.ensemble.report import importance_table, members_table
from inference.knowledge.ensemble.selection import blend, weights_for
from inference.knowledge.ensemble.settings import EnsembleSettings
from inference.knowledge.ensemble.sources import Bayesians, Sources, trace
from inference.knowledge.ensemble.steps import batches, part_of
from inference.knowledge.ensemble.training import choose_sample, gather_sources, train_library
from inference.knowledge.jobs import run_jobs
from inference.knowledge.model import Model, Prediction, Rows, unseen
from inference.logs import Log
from inference.logs.encoding import Codes
from inference.logs.steps import counted
from inference.progress import Progress, within

# Features exist for about this many steps at a time, whatever the log's size.
STEPS_A_JOB = 60_000


@dataclass(kw_only=True, eq=False, repr=False)
class Ensemble(Model[EnsembleSettings]):
    settings_class = EnsembleSettings

    sources: dict[str, Any]  # the fields of a `Sources`
    bayesians: Bayesians
    fits: dict[str, list[Weights]]  # of the members that were selected
    weights: Floats
    line: Floats  # the calibration's slope and shift
    students: list[str]
    group: Ints
    history: memory.Memory | None
    report: dict[str, Rows]

    @classmethod
    def _fit(cls, log: Log, settings: EnsembleSettings, progress: Progress) -> Self:
        random = np.random.default_rng(settings.seed)
        progress(0, "Counting answers")
        sample = choose_sample(log, settings, random)
        sources = gather_sources(log, sample.group)
        trained = train_library(log, sample, sources, settings, within(progress, 0.03, 0.9))
        progress(0.9, "Blending the library")
        weights = weights_for(trained.chances, trained.correct, trained.student, random)
        scores = log_odds(blend(trained.chances, weights))
        line = calibration(scores, trained.correct)
        model = cls(
            settings=settings,
            sources=vars(sources),
            bayesians=trained.bayesians,
            fits={it: trained.fits[it] for it, w in zip(trained.fits, weights, strict=True) if w},
            weights=weights[weights > 0],
            line=line,
            students=log.encoded.student.names,
            group=sample.group,
            history=memory.remember(log) if settings.remember else None,
            report={
                "members": members_table(trained, weights, calibrated(scores, line)),
                "features": importance_table(trained),
            },
        )
        if missing := [name for name in settings.chosen if name not in trained.fits]:
            model.warnings.append(f"Too little data to train: {', '.join(missing)}.")
        if len(sample.steps) < len(log):
            model._estimate_likelihood(log, sample.steps)
        return model

    def _estimate_likelihood(self, log: Log, sampled: Ints) -> None:
        part = part_of(log, sampled)
        correct, answers = part.encoded.correct, np.count_nonzero(log.encoded.correct >= 0)
        total = log_likelihood(self._predict(part).p_correct, correct)
        self.log_likelihood = float(total * answers / np.count_nonzero(correct >= 0))
        self.warnings.append(
            f"The learners saw a sample of {counted(len(part), 'response')}, and the "
            "log-likelihood is scaled up from it. The setting “budget” sets its size."
        )

    def _predict_part(self, log: Log) -> tuple[Floats, int]:
        """Each step's chance and skill number, and how many students had a history."""
        names = log.encoded.student.names
        who = Codes(np.arange(len(names), dtype=np.int32), names).against(self.students)
        whole = memory.with_history(self.history, log, who) if self.history else log
        group = np.where(who < 0, -1, self.group[who])
        examples = Sources(**self.sources).examples(whole, group, trace(self.bayesians, whole))
        chances = np.array([library.predict(*member, examples) for member in self.fits.items()])
        found = np.empty((2, len(whole)))
        chance = calibrated(log_odds(blend(chances, self.weights)), self.line)
        found[:, whole.encoded.sequence] = chance, examples.skill
        return found[:, : len(log)], len(np.unique(whole.encoded.student.codes[len(log) :]))

    def _predict(self, log: Log) -> Prediction:
        parts, found = batches(log, STEPS_A_JOB), np.empty((2, len(log)))
        library.load_modules(self.fits)
        results = run_jobs(self._predict_part, [(part_of(log, part),) for part in parts])
        for part, (values, _) in zip(parts, results, strict=True):
            found[:, part] = values
        notes = unseen("a skill", found[1].astype(np.int32) - 1, "used the student's record")
        if returning := sum(count for _, count in results):
            notes.append(
                f"Followed on from the training log's history of {counted(returning, 'student')}."
            )
        return Prediction(found[0], notes=notes)

    def tables(self) -> dict[str, Rows]:
        return {name: rows for name, rows in self.report.items() if rows}
