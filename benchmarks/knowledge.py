"""Knowledge models beside their peers: python -m benchmarks.knowledge [SECTION...]

Sections: bkt command large irt pfa variants nets. Times are CPU seconds unless marked.
Compiled pyBKT is built once, in an environment of its own in the user's cache folder.
"""

import json
import os
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import polars as pl
from platformdirs import user_cache_path

from benchmarks.measure import SHARED, figure, seconds
from inference.knowledge import fit, simulation
from inference.logs import Log, LogOptions, as_log, read_log

ASSISTMENTS = SHARED / "logs/assistments09"
LOGS = {
    "assistments09": ASSISTMENTS / "train.tsv",
    "spanish": SHARED / "logs/spanish.tsv",
    "algebra05": SHARED / "logs/algebra05.tsv",
}
PEER_PACKAGES = "numpy==1.26.4 scikit-learn==1.5.2 pandas==2.2.3 requests setuptools<80 wheel"
# Its own parallelism only adds CPU time, so it is off. With a second argument it also scores.
PEER_SCRIPT = """
import json, sys, time
import numpy as np, pandas as pd
from pyBKT.fit import E_step
from pyBKT.models import Model

data = pd.read_csv(sys.argv[1], sep="\\t")
data["order_id"], data["skill_name"] = np.arange(len(data)), data["skill_id"].astype(str)
model, start = Model(seed=0, num_fits=5, parallel=False), time.process_time()
model.fit(data=data)
taken = time.process_time() - start
if sys.argv[2:]:
    scored = model.predict(data=data)
    p = scored["correct_predictions"]
    print(json.dumps([taken, np.log(np.where(scored["correct"] == 1, p, 1 - p)).sum()]))
"""
cpu = partial(seconds, clock=time.process_time)


def pybkt():
    home = user_cache_path("maptutor") / "benchmarks" / "pybkt"
    python = home / "bin" / "python"
    if not list(home.glob("lib/*/site-packages/pyBKT/fit/E_step*.so")):
        install = [python, "-m", "pip", "install", "-q"]
        from_source = ["--no-build-isolation", "--no-deps", "--no-binary", "pyBKT", "pyBKT==1.4.3"]
        subprocess.run([sys.executable, "-m", "venv", "--clear", home], check=True)
        subprocess.run([*install, *PEER_PACKAGES.split()], check=True)
        subprocess.run([*install, *from_source], check=True)
    return [python, "-c", PEER_SCRIPT]


def process(*command):
    """Wall seconds, CPU seconds and peak gigabytes."""
    start = time.perf_counter()
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    assert status == 0, command
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 2**20


def fit_command(path):
    model = path.with_suffix(".model")
    return process(sys.executable, "-m", "tutor_app", "fit", "bkt", path, "-o", model, "--json")


def timed_fit(kind, log, repeats=5, **settings):
    """The model and its time. Each fit starts from the table, and so pays for encoding it."""
    model = fit(kind, log, **settings)
    return model, cpu(lambda: fit(kind, Log(log.steps), **settings), repeats)


def write_simulated(path, rows, skills):
    """Runs of geometric length, 12 on average, and rates that differ by skill."""
    random, longest, runs = np.random.default_rng(0), 80, 20_000
    ranges = {"prior": (0.1, 0.7), "learn": (0.03, 0.3), "guess": (0.1, 0.35), "slip": (0.05, 0.25)}
    planted = {name: random.uniform(*bounds, skills) for name, bounds in ranges.items()}
    written = batch = 0
    with path.open("wb") as stream:
        while written < rows:
            student = (batch * runs + np.arange(runs)[:, None]) // 20
            skill = np.argsort(random.random((runs // 20, skills)))[:, :20].reshape(-1, 1)
            rates = {name: values[skill] for name, values in planted.items()}
            correct = simulation.trace(random, (runs, longest), **rates)
            item = skill * 50 + random.integers(50, size=correct.shape)
            table = simulation.as_table(correct, student=student, item_id=item, skill_id=skill)
            kept = np.arange(longest) < random.geometric(1 / 12, (runs, 1))
            table = table.filter(kept.ravel()).head(rows - written).rename({"student": "user_id"})
            table.write_csv(stream, separator="\t", include_header=not batch)
            written, batch = written + len(table), batch + 1


def auc(model, log):
    from sklearn.metrics import roc_auc_score

    return roc_auc_score(log.encoded.correct, model.predict(log).p_correct)


def bkt():
    for name, path in LOGS.items():
        runs = [json.loads(subprocess.check_output([*pybkt(), path, "score"])) for _ in range(3)]
        peer_time, peer_likelihood = np.median(runs, axis=0)
        model, taken = timed_fit("bkt", log := read_log(path))
        figure(f"{name}: compiled pyBKT, 5 starts", peer_time, "s")
        figure(f"{name}: BKT, default settings", taken, "s")
        figure(f"{name}: times faster", peer_time / taken)
        figure(f"{name}: forward-backward steps per response", model.steps / len(log))
        figure(f"{name}: -log-likelihood, pyBKT", -peer_likelihood)
        figure(f"{name}: -log-likelihood, default", -model.log_likelihood)
        alone = fit("bkt", log, constraint="sum")
        figure(f"{name}: -log-likelihood, guess + slip < 1 alone", -alone.log_likelihood)


def command():
    with TemporaryDirectory() as folder:
        write_simulated(path := Path(folder, "log.tsv"), 2_000_000, 150)
        ours = np.median([fit_command(path) for _ in range(3)], axis=0)
        theirs = process(*pybkt(), path)
    for place, clock in enumerate(("wall", "CPU")):
        figure(f"2 million simulated rows, whole command, {clock}: pyBKT", theirs[place], "s")
        figure(f"2 million simulated rows, whole command, {clock}: ours", ours[place], "s")
        figure(f"2 million simulated rows, {clock}: times faster", theirs[place] / ours[place])


def large():
    with TemporaryDirectory() as folder:
        write_simulated(path := Path(folder, "log.tsv"), 20_000_000, 1500)
        wall, _, peak = fit_command(path)
    figure("20 million simulated rows, 1,500 skills, whole command: wall", wall, "s")
    figure("20 million simulated rows, 1,500 skills, whole command: peak memory", peak, "GB")


def irt():
    """Both are handed their answers already encoded."""
    import girth

    random = np.random.default_rng(0)
    exam = simulation.exam(random, 5000, random.normal(size=50), random.uniform(0.6, 2, 50))
    for name, table in {"LSAT6": SHARED / "irt/lsat6.csv", "5,000 × 50, simulated": exam}.items():
        data = (log := as_log(table)).encoded
        matrix = np.zeros((len(data.item.names), len(data.student.names)), int)
        matrix[data.item.codes, data.student.codes] = data.correct
        for kind, peer in (("rasch", girth.onepl_mml), ("2pl", girth.twopl_mml)):
            theirs, ours = cpu(partial(peer, matrix), 3), cpu(partial(fit, kind, log))
            figure(f"{name}, {kind}: girth", theirs, "s")
            figure(f"{name}, {kind}: ours, with standard errors", ours, "s")
            figure(f"{name}, {kind}: times faster", theirs / ours)


def pfa():
    """scikit-learn is handed its features; our time includes making them."""
    from scipy import sparse
    from sklearn.linear_model import LogisticRegression

    from inference.knowledge.skills import visits

    logs = {name: read_log(path) for name, path in LOGS.items()}
    several = LogOptions(item_skills=ASSISTMENTS / "item_skills.tsv")
    logs["assistments09, several skills"] = read_log(LOGS["assistments09"], several)
    for name, log in logs.items():
        seen, data = visits(log, "each"), log.encoded
        counts = [np.log1p(seen.earlier(seen.correct == outcome)) for outcome in (1, 0)]
        blocks = [
            sparse.csr_array((values, (seen.step, seen.skill)))
            for values in (np.ones(len(seen.step)), *counts)
        ]
        items = sparse.csr_array((np.ones(len(log)), (np.arange(len(log)), data.item.codes)))
        for kind, features in (("pfa", blocks), ("pfa-item", [*blocks, items])):
            x, peer = sparse.hstack(features, format="csr"), LogisticRegression(max_iter=1000)
            theirs = cpu(partial(peer.fit, x, data.correct), 3)
            figure(f"{name}, {kind}: scikit-learn", theirs, "s")
            figure(f"{name}, {kind}: times faster", theirs / timed_fit(kind, log, 3)[1])


def variants():
    kinds = "bkt bkt-forget bkt-item bkt-individual pfa pfa-item rasch 2pl 3pl"
    chosen = [(kind, {}) for kind in kinds.split()]
    chosen += [("bkt", {"learn_by": by}) for by in ("item", "pair")]
    chosen += [("bkt", {"method": method}) for method in ("grid", "genetic")]
    test = read_log(ASSISTMENTS / "test.tsv")
    for name in ("assistments09", "spanish"):
        log = read_log(LOGS[name])
        for kind, settings in chosen:
            model, taken = timed_fit(kind, log, 1, **settings)
            title = " ".join([f"{name}, {kind}", *(f"{k}={v}" for k, v in settings.items())])
            figure(f"{title}: fit", taken, "s")
            figure(f"{title}: predict", cpu(partial(model.predict, log), 3), "s")
            if name == "assistments09":
                figure(f"{title}: test AUC", auc(model, test))


def nets():
    from inference.knowledge.dbn.examples import copy_example
    from inference.knowledge.dbn.project import run_project

    def timed(title, path, evidence):
        for part in ("train", "test"):
            evidence.write_csv(path.with_name(f"evidence.{part}.xls"), separator="\t")
        run_project(path)
        figure(f"{title}: read, fit, infer, write", cpu(partial(run_project, path), 1), "s")

    random = np.random.default_rng(0)
    makers = {"eeg-kt": simulation.eeg_evidence, "lr-dbn": simulation.subskill_evidence}
    with TemporaryDirectory() as folder:
        for name, make in makers.items():
            path = copy_example(name, Path(folder, name))
            for users, steps in ((10_000, 10), (100, 1000)):
                timed(
                    f"{name}, {users} simulated users × {steps}", path, make(random, (users, steps))
                )
        path = Path(folder, "property.xml")
        path.write_bytes((SHARED / "bnt-sm/kt/property.xml").read_bytes())
        for name in ("assistments09", "spanish"):
            table = pl.read_csv(LOGS[name], separator="\t")
            table = table.select(user="user_id", skill="skill_id", asr_accept=pl.col("correct") + 1)
            timed(f"BNT-SM's kt on {name}", path, table)


SECTIONS = {it.__name__: it for it in (bkt, command, large, irt, pfa, variants, nets)}

if __name__ == "__main__":
    for section in sys.argv[1:] or SECTIONS:
        SECTIONS[section]()
