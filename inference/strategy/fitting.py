"""The pipeline: facts, formulas, embeddings, clusters, the LSTM with mastery, and calibration."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
import polars as pl
import torch

from inference.logs import Log
from inference.logs.steps import counted
from inference.progress import Progress, silent, within
from inference.strategy.batches import Resident
from inference.strategy.calibration import Calibration
from inference.strategy.checkpoint import Checkpoint
from inference.strategy.device import Device, best_device
from inference.strategy.embeddings import Embedding, obj2vec
from inference.strategy.fairness import Bound
from inference.strategy.finder import Finder
from inference.strategy.formulas import DEFAULT_FORMULAS, parse_formulas
from inference.strategy.grounding import facts_of, shared_groundings
from inference.strategy.groups import bands
from inference.strategy.mastery import Mastery, trace
from inference.strategy.memory import LONGEST, Floats, Memory
from inference.strategy.model import StrategyModel, Symbols
from inference.strategy.network import Network
from inference.strategy.predictor import Predictor
from inference.strategy.samplers import make_sampler
from inference.strategy.settings import FEWEST_STUDENTS, FEWEST_VIEWS, Settings, is_enough
from inference.strategy.situations import Situations
from inference.strategy.training import ROUNDS, Trainer
from inference.strategy.views import problem_views, split, with_strategies
from ontology.errors import InputError
from ontology.files import decode, read_bytes

MOST_KCS = 12_000_000
HELD_OUT_VIEWS, LARGEST_HELD_OUT = 700, 0.1
# Mastery is fitted again after these rounds, given the strategy model as it then is.
ALTERNATIONS = (5, 12)
FEWEST_FOR_ID, MOST_IDS = 4, 8000
TEMPERATURES = (0.9, 1.0, 1.1, 1.25, 1.5)


@dataclass(frozen=True)
class Background:
    """What is known beyond the log."""

    formulas: Path = DEFAULT_FORMULAS
    links: Sequence[tuple[str, str]] = ()  # between KCs
    groups: Mapping[str, str] = field(default_factory=dict)  # by student; else mastery bands


def fit(
    log: Log,
    settings: Settings | None = None,
    background: Background | None = None,
    *,
    checkpoint: Path | None = None,
    device: Device | None = None,
    progress: Progress = silent,
) -> StrategyModel:
    """With `checkpoint`, the same fit goes on from where it was interrupted, to the same result."""
    settings, background = settings or Settings(), background or Background()
    source = background.formulas.name
    text = decode(read_bytes(background.formulas), source)
    parse_formulas(text, source)
    views = with_strategies(problem_views(log), log.name)
    lengths = views["kcs"].list.len()
    if (size := lengths.sum()) > MOST_KCS:
        cause = f"has {size:,} KC uses, over the limit of {MOST_KCS:,}. Fit on fewer students."
        raise InputError(cause, log.name)
    progress(0, "Tracing mastery")
    mastery = trace(log, settings.seed)
    levels, mastered = (mastery.of_students(), mastery.mastered()) if mastery else ({}, [])
    model = StrategyModel(
        memory=Memory(views),
        settings=settings,
        symbols=Symbols(text, source, mastered if settings.joint else [], list(background.links)),
        levels=levels,
        simulated=log.simulated,
    )
    if not is_enough(len(views), students := views["student"].n_unique()):
        model.notes.append(
            f"Too little data for the network ({counted(len(views), 'problem view')} by "
            f"{counted(students, 'student')}; it needs {FEWEST_VIEWS} by {FEWEST_STUDENTS}), "
            "so this model counts."
        )
        return model
    if long := int((lengths > LONGEST).sum()):
        model.notes.append(f"Only the first {LONGEST} KCs of {counted(long, 'view')} were used.")
    groups = background.groups or (bands(levels, levels) if levels else {})
    if settings.max_gap is not None and not groups:
        raise InputError("has no outcomes to make mastery bands from. Supply groups.", log.name)
    progress(0.02, "Embedding the symbolic model")
    run = Fit(model, mastery if settings.joint else None, groups, device or best_device())
    embedding = run.embed(settings)
    progress(0.04, "Counting what like students did")
    run.prepare()
    identity = (log.digest, settings, model.symbols, sorted(groups.items()), run.device)
    run.train(embedding, checkpoint, identity, within(progress, 0.06, 0.96))
    progress(0.96, "Calibrating")
    run.finish(embedding)
    return model


class Fit:
    """Held-out views calibrate and steer the fit, and join the model's memory when it is over."""

    def __init__(
        self,
        model: StrategyModel,
        mastery: Mastery | None,
        groups: Mapping[str, str],
        device: Device,
    ) -> None:
        self.model, self.mastery, self.device = model, mastery, device
        views, settings = model.memory.views, model.settings
        wanted = HELD_OUT_VIEWS * (1 if settings.max_gap is None else 4)
        share = min(wanted / len(views), LARGEST_HELD_OUT)
        kept, self.held = split(views, share, np.random.default_rng(settings.seed))
        self.memory = Memory(kept, model.memory)
        self.finder, self.bound = Finder(self.memory), None
        self.checks = Situations.of(self.finder, self.memory.encode(self.held))
        if settings.max_gap is not None:
            students = self.memory.names["student"]
            self.bound = Bound(settings.max_gap, groups, students, self.checks.cases)

    def embed(self, settings: Settings) -> Embedding:
        memory, symbols = self.memory, self.model.symbols
        facts = facts_of(memory, symbols.mastered, symbols.links)
        pairs = shared_groundings(symbols.parsed(), facts, memory)
        return obj2vec(pairs, memory.offsets["end"], np.random.default_rng(settings.seed))

    def prepare(self) -> None:
        """Count the evidence at every step of the kept views, and put it on the device."""
        memory = self.memory
        if self.mastery:
            memory.mastery = self.mastery.of_views(self.mastery.steps(memory.views, memory.cases))
        self.situations = Situations.of(self.finder, memory.cases, earlier=True)
        self.data = Resident(memory, self.situations, self.device)

    def trainer(self, embedding: Embedding, settings: Settings) -> Trainer:
        memory, data = self.memory, self.data
        objects = memory.embedded(memory.cases)
        attempts = pl.from_numpy(objects).unique().to_numpy()
        support = np.bincount(attempts.ravel(), minlength=len(embedding.vectors))
        common = np.argsort(-support, kind="stable")[:MOST_IDS]
        common = common[support[common] >= FEWEST_FOR_ID]
        slots = np.zeros(len(support), np.int64)
        slots[common] = np.arange(len(common)) + 1
        torch.manual_seed(settings.seed)
        vectors = torch.tensor(embedding.vectors * settings.embeddings)
        network = Network(vectors, torch.tensor(slots), len(memory.kcs), settings)
        network.to(self.device.kind)
        sampler = make_sampler(settings, objects, embedding.vectors)
        steps = self.model.report["steps"] = settings.steps_for(int(memory.cases.lengths.sum()))
        return Trainer(network, data, sampler, support.astype(np.float32), settings, steps)

    def train(
        self, embedding: Embedding, path: Path | None, identity: object, progress: Progress
    ) -> None:
        memory, bound, situations = self.memory, self.bound, self.situations
        trainer = self.trainer(embedding, self.model.settings)
        self.predictor = Predictor(memory, trainer.network, self.device)
        state = trainer.sampler.state | {"mastery": memory.mastery}
        state |= {"multipliers": bound.multipliers} if bound else {}
        shape = memory.names, memory.cases.starts.tobytes(), memory.cases.objects.tobytes()
        checkpoint = path and Checkpoint(path, trainer, state, identity, shape)
        if done := checkpoint.restore() if checkpoint else 0:
            self.model.report["resumed_after_round"] = done
        for number in range(done, ROUNDS):
            if number == done or number in ALTERNATIONS:
                self.data.traits = self.device.put(situations.traits(memory))
            weights = bound.weights(memory.cases) if bound else np.ones(len(memory.cases), "f4")
            part = within(progress, number / ROUNDS, (number + 1) / ROUNDS)
            trainer.train_round(number, weights, part)
            if bound:
                bound.update(self.predictor.read(self.checks).guesses)
            if self.mastery and number + 1 in ALTERNATIONS:
                memory.mastery[:] = self._revise(self.mastery)[0]
            if checkpoint:
                checkpoint.save(number + 1)

    def _revise(self, mastery: Mastery) -> tuple[Floats, ...]:
        """The mastery of the kept views and of the held-out ones, given their strategies."""
        memory, network = self.memory, self.predictor.network
        kept = mastery.steps(memory.views, memory.cases, self.data.read(network).log_chances)
        reading = self.predictor.read(self.checks)
        held = mastery.steps(self.held, self.checks.cases, reading.log_chances)
        self.model.report["answer_log_loss"] = mastery.revise(kept, held)
        return mastery.of_views(kept), mastery.of_views(held)

    def finish(self, embedding: Embedding) -> None:
        model, predictor, checks = self.model, self.predictor, self.checks
        data = Resident(self.memory, checks, self.device)
        losses = {it: -data.read(predictor.network, it).log_chances.sum() for it in TEMPERATURES}
        temperature = min(losses, key=losses.__getitem__)
        model.report["held_out_loss"] = float(losses[temperature] / checks.cases.lengths.sum())
        if self.bound:
            model.report["fairness"] = outcome = self.bound.report(predictor.read(checks).guesses)
            model.notes.append(_about_gap(outcome))
        if self.mastery:
            views = pl.concat([self.memory.views, self.held]).with_row_index()
            order = views.sort("student", "order")["index"].to_numpy()
            model.memory.mastery = np.concatenate(self._revise(self.mastery))[order]
        predictor.calibration = Calibration(temperature)
        chances: list[float] = []
        right, truth = [], self.held["kcs"].to_list()
        for found, kcs in zip(predictor.candidates(checks), truth, strict=True):
            chances += found.values()
            right += [self.memory.words(tokens) == kcs for tokens in found]
        calibration = Calibration.fit(temperature, np.array(chances), np.array(right))
        model.neural = replace(predictor, memory=model.memory, calibration=calibration)
        model.embedding = embedding


def _about_gap(outcome: Mapping[str, object]) -> str:
    if outcome["gap"] is None:
        return "Too few held-out steps in each group to measure the gap, so no bound was applied."
    verdict = "is met" if outcome["met"] else "is NOT met"
    return (
        f"The bound of {outcome['bound']:g} points {verdict}: on held-out views, next-KC accuracy "
        f"differs by {outcome['gap']:.1f} between groups."
    )
