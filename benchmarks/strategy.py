"""The strategy model: `python -m benchmarks.strategy [fit] [samplers] [large] [peer] [parts]`.

`fit` times the default commands and scores the test file. The others hold out part of the training
file. With no section named, all but `parts` run. `--smoke` shrinks everything.
"""

import json
import sys
import time
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import torch
from torch import nn
from torch.nn.utils.rnn import pad_sequence

from benchmarks.measure import SHARED, figure, maptutor
from inference.logs import as_log, read_log
from inference.progress import silent
from inference.strategy.batches import Resident
from inference.strategy.device import best_device
from inference.strategy.embeddings import clusters
from inference.strategy.evaluation import mastery_bands, split_log
from inference.strategy.fitting import Fit, fit
from inference.strategy.formulas import DEFAULT_FORMULAS
from inference.strategy.groups import BANDS
from inference.strategy.measures import accuracy
from inference.strategy.memory import BEGIN, FIRST_KC, Memory
from inference.strategy.model import StrategyModel, Symbols
from inference.strategy.settings import Sampling, Settings
from inference.strategy.simulation import simulated_steps
from inference.strategy.situations import Situations
from inference.strategy.training import ROUNDS
from inference.strategy.views import problem_views, with_strategies

SMOKE = "--smoke" in sys.argv
DATA = SHARED / "strategy"
SEEDS = range(1 if SMOKE else 3)
STEPS = 40 if SMOKE else 1200
SCORED_ROUNDS = (1, 2, 4, 8, 14, ROUNDS)
SCORED_VIEWS = 3000
PEER_EPOCHS = 1 if SMOKE else 12
DEVICE = best_device()


def timed(action):
    start = time.perf_counter()
    result = action()
    if DEVICE.kind != "cpu":
        torch.accelerator.synchronize()
    return result, time.perf_counter() - start


def views_of(log):
    return with_strategies(problem_views(log), log.name)


def real():
    return split_log(read_log(DATA / "train.tsv.gz"))


def warm_up():
    """Compiling and importing happen once for a user, so no contestant pays for them."""
    fit(as_log(simulated_steps(10, 4, 8, np.random.default_rng(0))), Settings(steps=20))
    clusters(np.eye(3, dtype=np.float32), 2, 0)


def default_fit():
    with TemporaryDirectory() as folder:
        model, test = Path(folder, "model"), DATA / "test.tsv.gz"
        short = ["--steps", 40] * SMOKE
        took = timed(
            lambda: maptutor("strategy", "fit", DATA / "train.tsv.gz", "-o", model, *short)
        )
        figure("strategy fit, with the defaults", took[1], "s")
        took = timed(lambda: maptutor("strategy", "predict", model, test, "-o", f"{model}.jsonl"))
        figure("strategy predict, on the test file", took[1], "s")
        for score in json.loads(maptutor("strategy", "evaluate", model, test, "--json"))["scores"]:
            name = score.pop("predictor")
            for measure, value in score.items():
                if value is not None:
                    figure(f"{name}: {measure}", value, "%")


def curve(run, held, settings):
    """(seconds, next-KC accuracy) as training goes on, counting embedding and clustering."""
    trainer, spent = timed(lambda: run.trainer(run.embed(settings), settings))
    truth, weights, points = np.roll(held.cases.tokens, -1), np.ones(len(run.data.cases), "f4"), []
    for number in range(ROUNDS):
        spent += timed(lambda number=number: trainer.train_round(number, weights, silent))[1]
        if number + 1 in SCORED_ROUNDS:
            right = held.read(trainer.network).guesses == truth
            points.append((spent, 100 * right[truth >= FIRST_KC].mean()))
    return points


def compare_samplers(name, train, test):
    """One LSTM each, without mastery, which is the same work for every sampler."""
    symbols = Symbols(DEFAULT_FORMULAS.read_text(), "", [], [])
    base = Settings(steps=STEPS, members=1)
    model = StrategyModel(memory=Memory(views_of(train)), settings=base, symbols=symbols, levels={})
    run = Fit(model, None, {}, DEVICE)
    figure(f"{name}: training views", len(run.memory.views))
    figure(f"{name}: counting the evidence, before any sampler", timed(run.prepare)[1], "s")
    figure(f"{name}: embedding, included below", timed(lambda: run.embed(base))[1], "s")
    scored = views_of(test)
    cases = run.memory.encode(scored.sample(min(SCORED_VIEWS, len(scored)), seed=0))
    held = Resident(run.memory, Situations.of(run.finder, cases), DEVICE)
    curves = {
        sampler: np.array(
            [curve(run, held, replace(base, sampler=sampler, seed=it)) for it in SEEDS]
        )
        for sampler in Sampling
    }
    goal = curves[Sampling.RANDOM].mean(0)[-2, 1]

    def time_to_goal(sampler):
        seconds, reached = curves[sampler].mean(0).T
        return np.interp(goal, np.maximum.accumulate(reached), seconds, right=np.inf)

    for sampler, points in curves.items():
        mean, spread = points.mean(0), points[:, :, 1].std(0)
        shown = (f"{s:.1f} s {it:.2f}±{sd:.2f}" for (s, it), sd in zip(mean, spread, strict=True))
        print(f"{name}, {sampler}: {' | '.join(shown)}")
        ratio = time_to_goal(sampler) / time_to_goal(Sampling.RANDOM)
        figure(f"{name}, {sampler}: time to {goal:.2f}, over random's (inf: never)", ratio, "x")


def samplers():
    compare_samplers("Algebra", *real())


def large():
    """Ten times the training file's 186,000 rows."""
    steps = simulated_steps(20 if SMOKE else 442, 60, 12, np.random.default_rng(0))
    figure("simulated: rows", len(steps))
    compare_samplers("simulated", *split_log(as_log(steps)))


class PlainLSTM(nn.Module):
    """Learned ids for the student, section and problem, and nothing else."""

    def __init__(self, objects, vocabulary):
        super().__init__()
        self.objects, self.tokens = nn.Embedding(objects, 32), nn.Embedding(vocabulary, 64)
        self.lstm, self.out = nn.LSTM(160, 128, batch_first=True), nn.Linear(128, vocabulary)
        self.dropout = nn.Dropout(0.2)

    def forward(self, objects, tokens):
        context = self.objects(objects).flatten(1)[:, None].expand(-1, tokens.shape[1], -1)
        output, _ = self.lstm(torch.cat([self.tokens(tokens), context], 2))
        return self.out(self.dropout(output))


def plain_loop(train, test):
    """(seconds, next-KC accuracy) after each epoch of shuffled, padded batches of 64."""
    memory = Memory(train)

    def batches(cases, order):
        objects = torch.tensor(memory.embedded(cases)[:, :3]).long()
        sequences = torch.tensor(cases.tokens).long().split((cases.lengths + 1).tolist())
        for rows in order.split(64):
            tokens = pad_sequence([sequences[it] for it in rows.tolist()], batch_first=True)
            tokens = tokens.to(DEVICE.kind)
            yield network(objects[rows].to(DEVICE.kind), tokens[:, :-1]), tokens[:, 1:]

    def epoch():
        network.train()
        for logits, targets in batches(memory.cases, torch.randperm(len(train))):
            optimiser.zero_grad()
            flat = logits.flatten(0, 1), targets.flatten()
            nn.functional.cross_entropy(*flat, ignore_index=BEGIN).backward()
            optimiser.step()

    torch.manual_seed(0)
    network = PlainLSTM(memory.offsets["end"], len(memory.kcs)).to(DEVICE.kind)
    optimiser, spent = torch.optim.Adam(network.parameters(), 0.003), 0
    for _ in range(PEER_EPOCHS):
        spent += timed(epoch)[1]
        network.eval()
        with torch.no_grad():
            right = [
                (logits[..., FIRST_KC:].argmax(2) + FIRST_KC == targets)[targets >= FIRST_KC]
                for logits, targets in batches(memory.encode(test), torch.arange(len(test)))
            ]
        yield spent, 100 * torch.cat(right).float().mean().item()


def peer():
    """Our time is that of a whole fit: mastery, embeddings, evidence, training and calibration."""
    train, test = real()
    held = views_of(test)
    points = list(plain_loop(views_of(train), held))
    # The peer's curve is flat at the end, so its time is when it first comes this near its best.
    goal = max(it for _, it in points) - 0.1
    theirs = next(spent for spent, it in points if it >= goal)
    figure(f"plain nn.LSTM loop: time to next-KC accuracy {goal:.2f}", theirs, "s")
    for steps in (100, 200, 400, 800, 1600, 3200):
        model, ours = timed(lambda steps=steps: fit(train, Settings(steps=steps)))
        reached = accuracy(model.predictor.next_kcs(held), held["kcs"].to_list()).pooled
        figure(f"strategy fit --steps {steps}: time to {reached:.2f}", ours, "s")
        if reached >= goal:
            figure("the plain loop's time over ours, to equal accuracy", theirs / ours, "x")
            break


def parts():
    """What the embeddings, mastery and a bound on the gap each change, with one LSTM."""
    train, test = real()
    held, base = views_of(test), Settings(steps=STEPS, members=1)
    print(
        "Next KC, log loss per step, gap between bands, answers' log loss alone and with strategy"
    )
    for name, change in {
        "everything": {},
        "learned ids alone": {"embeddings": False},
        "without mastery": {"joint": False},
        "a gap bound of 0": {"max_gap": 0.0},
    }.items():
        rows = []
        for seed in SEEDS[:2]:
            model = fit(train, replace(base, seed=seed, **change))
            situations, bands = model.neural.situations(held), mastery_bands(model, test)
            cases, reading = situations.cases, model.neural.read(situations)
            truth = np.roll(cases.tokens, -1)
            right, scored = 100 * (reading.guesses == truth), truth >= FIRST_KC
            band = np.array([bands[it] for it in held["student"]])[cases.owners]
            gap = np.ptp([right[scored & (band == it)].mean() for it in BANDS])
            loss = -reading.log_chances.sum() / cases.lengths.sum()
            answers = model.report.get("answer_log_loss", {}).values()
            rows.append([right[scored].mean(), loss, gap, *answers])
        shown = zip(np.mean(rows, 0), np.std(rows, 0), strict=True)
        print(f"{name}:", ", ".join(f"{it:.4f} ± {sd:.4f}" for it, sd in shown), flush=True)


if __name__ == "__main__":
    sections = {"fit": default_fit, "samplers": samplers, "large": large, "peer": peer}
    chosen = [it for it in sys.argv[1:] if it != "--smoke"] or list(sections)
    print(f"On {DEVICE}, with {torch.get_num_threads()} threads.")
    warm_up()
    for section in chosen:
        (sections | {"parts": parts})[section]()
