"""The belief update beside pyAgrum and pgmpy, its approximation's error, and the tutor's searches.

python -m benchmarks.beliefs [peers] [approximation] [searches]
"""

import time
from functools import partial
from random import Random

import numpy as np

from benchmarks.measure import figure, main, seconds
from benchmarks.samples import generated_course
from inference.belief.engine import Engine
from inference.belief.network import network_of
from inference.worker import run_in_worker
from ontology.answers import Answerer
from ontology.course import Course
from ontology.paths import relate
from ontology.verdicts import Judge
from tutor_app.tutoring.courses import load_course


def evidence(network):
    """Evidence on half of the concepts, as on a map in mid-course."""
    rng, size = np.random.default_rng(0), len(network.labels)
    return np.where(rng.random(size) < 0.5, np.exp(rng.normal(0.5, 1.2, size)), 1)


def time_pyagrum(network, ratios, progress):
    """One piece of evidence changes, and the junction tree, which is kept, gives every marginal."""
    import pyagrum

    net = pyagrum.BayesNet()
    nodes = [net.add(f"c{it}", 2) for it in range(len(ratios))]
    for node, prior in zip(nodes, network.priors, strict=True):
        net.cpt(node).fillWith([1 - prior, prior])
    observed = {}
    for number, factor in enumerate(network.factors):
        child = net.add(f"f{number}", 2)
        for concept in factor.scope:
            net.addArc(nodes[concept], child)
        yes = factor.table.ravel("F") / factor.table.max()
        net.cpt(child).fillWith(np.stack([1 - yes, yes], axis=1).ravel().tolist())
        observed[child] = 1
    engine = pyagrum.LazyPropagation(net)
    engine.setNumberOfThreads(1)
    engine.setTargets(set(nodes))
    engine.setEvidence(observed | {nodes[n]: [1, it] for n, it in enumerate(ratios) if it != 1})
    changed, values = int(np.flatnonzero(ratios != 1)[0]), iter(np.linspace(2, 1, 31))

    def update():
        engine.chgEvidence(nodes[changed], [1, ratios[changed] * next(values)])
        engine.makeInference()
        return [engine.posterior(node)[1] for node in nodes]

    return seconds(update, 30), update()


def peers():
    from inference.belief import reference

    network = network_of(Course(load_course("cpu-scheduling")))
    engine, ratios = Engine(network), evidence(network)
    ours = engine.beliefs(ratios)
    our_time = seconds(lambda: engine.beliefs(ratios), 2001)
    agrum_time, agrum = run_in_worker(time_pyagrum, network, ratios)
    model, observed = reference.to_pgmpy(network, ratios)
    elimination, start = reference.VariableElimination(model), time.perf_counter()
    pgmpy = reference.marginals(elimination, reference.node_names(network), observed)
    pgmpy_time = time.perf_counter() - start
    figure("exact update of all beliefs, cpu-scheduling", our_time * 1e6, "µs")
    for name, their_time, theirs in (("pyAgrum", agrum_time, agrum), ("pgmpy", pgmpy_time, pgmpy)):
        figure(f"faster than {name} by", their_time / our_time, "×")
        figure(f"largest difference from {name}", np.abs(ours - theirs).max())


def approximation():
    for size in (500, 5_000):
        network = network_of(Course(generated_course(size, 2 * size)))
        engine, ratios = Engine(network), evidence(network)
        error = np.abs(engine.beliefs(ratios) - engine.sampled(ratios, np.random.default_rng(0)))
        assert not engine.is_exact
        figure(
            f"loopy update, {size} concepts",
            seconds(partial(engine.beliefs, ratios), 51) * 1e3,
            "ms",
        )
        figure(f"largest difference from MCMC, {size} concepts", error.max())


def searches():
    course, rng = Course(generated_course(5_000, 100_000)), Random(0)
    pairs = [rng.sample(range(5_000), 2) for _ in range(500)]
    times = [seconds(partial(relate, course, *it), 3) for it in pairs]
    figure("slowest of 500 chains, 5,000 concepts and 100,000 links", max(times) * 1e3, "ms")
    answer = Answerer(Judge(course)).answer
    questions = [f"How do {course.labels[a]} and {course.labels[b]} differ?" for a, b in pairs[:50]]
    figure(
        "a student's question on that course, median",
        np.median([seconds(partial(answer, it), 1) for it in questions]) * 1e3,
        "ms",
    )


if __name__ == "__main__":
    main(peers, approximation, searches)
