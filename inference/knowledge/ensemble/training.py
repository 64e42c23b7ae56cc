"""From a log to the learners' examples, and from those to the library's hold-out predictions."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from inference.knowledge.arrays import Flags, Floats, Ints, spans, starts_of
from inference.knowledge.baseline import share_correct
from inference.knowledge.ensemble import library, tallies
from inference.knowledge.ensemble.examples import Examples, Weights
from inference.knowledge.ensemble.settings import EnsembleSettings
from inference.knowledge.ensemble.sources import Bayesians, Sources, fit_bayesians, trace
from inference.knowledge.ensemble.steps import Steps, columns_of, part_of
from inference.knowledge.jobs import run_jobs
from inference.knowledge.settings import require
from inference.knowledge.skills import ease_of_skills
from inference.logs import Log
from inference.progress import Progress, within

# Each fold of students is this many of the tallies' groups.
GROUPS_A_FOLD = 2
# A fifth of the students is held out at a time, or a tenth of those of a large log.
FEWEST_FOLDS, LARGE = 5, 100_000
MOST_SKILLS = 2_000
# When a log is sampled, no student is more than this share of the sample.
LARGEST_SHARE = 0.02


class Sample(NamedTuple):
    """The students whom the learners see."""

    steps: Ints  # positions in the log
    group: Ints  # by the log's students; -1 for those not in the sample
    folds: int


def choose_sample(log: Log, settings: EnsembleSettings, random: np.random.Generator) -> Sample:
    data = log.encoded
    sizes = np.diff(data.student_starts)
    if len(log) > settings.budget:
        longest = settings.budget * max(LARGEST_SHARE, 1 / len(sizes))
        sizes = np.minimum(sizes, max(1, int(longest)))
    starts = data.student_starts[:-1]
    answers = starts_of((data.correct[data.sequence] >= 0).view(np.int8))
    order = random.permutation(np.flatnonzero(answers[starts + sizes] > answers[starts]))
    require(len(order), "No answer is within the setting “budget”. Raise it.")
    order = order[np.cumsum(sizes[order]) <= settings.budget]
    folds = FEWEST_FOLDS * (2 if sizes[order].sum() > LARGE else 1)
    folds = min(max(folds, settings.folds), len(order))
    group = np.full(len(sizes), -1, np.int8)
    group[order] = np.arange(len(order)) % (folds * GROUPS_A_FOLD)
    steps = data.sequence[spans(starts, sizes * (group >= 0))]
    return Sample(steps, group, folds)


def gather_sources(log: Log, group: Ints) -> Sources:
    """The tallies are cheap, so they count the whole log."""
    columns, usual, (names, ease) = columns_of(log), share_correct(log), ease_of_skills(log)
    easiest_last = [names[place] for place in np.argsort(ease, kind="stable")]
    steps = Steps.of(log, columns, easiest_last)
    counted = tallies.count(steps, group[steps.student], usual)
    commonest = np.argsort(-counted["skill"]["sums"][0], kind="stable")[:MOST_SKILLS]
    skills = np.sort(counted["skill"]["keys"][commonest])
    return Sources(columns, easiest_last, usual, skills, counted)


def _trace_fold(log: Log, held: Flags, columns: list[str], seed: int) -> dict[str, Floats]:
    others = log if held.all() else log.take(~held)  # a log of one student has no others
    return trace(fit_bayesians(others, columns, seed), log.take(held))


def _traced(
    log: Log, fold: Ints, columns: list[str], seed: int, progress: Progress
) -> dict[str, Floats]:
    """The Bayesian models' predictions for students whom they weren't fitted to."""
    fold = fold % FEWEST_FOLDS
    jobs = [(log, fold == number, columns, seed) for number in np.unique(fold)]
    parts = run_jobs(_trace_fold, jobs, progress, "Fitting the Bayesian models")
    back = np.argsort(np.argsort(fold, kind="stable"))
    return {name: np.concatenate([part[name] for part in parts])[back] for name in parts[0]}


def _examples(
    log: Log, group: Ints, held_groups: Ints, sources: Sources, traced: dict[str, Floats]
) -> Examples:
    """The held-out students' answers are taken out of every tally, for everyone.

    Were they left in, trees could tell from a tally what a held-out group had answered. On a
    small class, the hold-out error would then favour the worst learner.
    """
    counted = {name: tallies.without(it, held_groups) for name, it in sources.tallies.items()}
    group = np.where(np.isin(group, held_groups), -1, group)
    return replace(sources, tallies=counted).examples(log, group, traced)


class Trained(NamedTuple):
    """The library, and the held-out steps that have an outcome."""

    bayesians: Bayesians
    fits: dict[str, list[Weights]]  # by member; a Bayesian one has none
    features: list[str]
    chances: Floats  # a row for each member
    correct: Floats
    student: Ints
    new_skill: Flags


def train_library(
    log: Log, sample: Sample, sources: Sources, settings: EnsembleSettings, progress: Progress
) -> Trained:
    """Each member on each fold is a job."""
    student, log = log.encoded.student.codes[sample.steps], part_of(log, sample.steps)
    seed, fold = settings.seed, sample.group[student] % sample.folds
    group, groups = sample.group[sample.group >= 0], np.arange(sample.folds * GROUPS_A_FOLD)
    bayesians = fit_bayesians(log, sources.columns, seed)
    traced = _traced(log, fold, sources.columns, seed, within(progress, 0, 0.05))
    rounds = min(settings.budget // len(log), settings.folds, sample.folds)
    jobs = [(log, group, groups[it :: sample.folds], sources, traced) for it in range(rounds)]
    examples = run_jobs(_examples, jobs, within(progress, 0.05, 0.1), "Making features")
    work = [
        (name, own, fold == number, (seed * 32 + number) % 2**31)
        for name in settings.chosen
        for number, own in enumerate(examples)
    ]
    library.load_modules(settings.chosen)
    results = run_jobs(library.train, work, within(progress, 0.1, 1), "Training the library")
    held = [own.take(fold == number) for number, own in enumerate(examples)]
    fits: dict[str, list[Weights]] = {name: [] for name in bayesians}
    chances = [np.concatenate([library.predict(name, [], it) for it in held]) for name in fits]
    for place, name in enumerate(settings.chosen):
        done = [it for it in results[place * rounds : (place + 1) * rounds] if it]
        if len(done) == rounds:
            fits[name] = [weights for weights, _ in done]
            chances.append(np.concatenate([predicted for _, predicted in done]))
    marked = np.concatenate([it.marked for it in held])
    facts = (
        np.concatenate([getattr(it, name) for it in held])[marked]
        for name in ("correct", "student", "new_skill")
    )
    return Trained(bayesians, fits, held[0].names, np.array(chances)[:, marked], *facts)
