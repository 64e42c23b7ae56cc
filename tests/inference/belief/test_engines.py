import numpy as np
import pytest

from inference.belief.engine import Engine
from inference.belief.network import network_of
from ontology.course import Course
from ontology.spec import ConceptSpec, CourseSpec, Triple
from tests.samples import animals
from tutor_app.tutoring.courses import load_course


def evidence(network, seed=0):
    return np.exp(np.random.default_rng(seed).normal(0, 1.5, len(network.labels)))


def course(edges, size):
    concepts = {f"c{it}": ConceptSpec() for it in range(size)}
    links = [Triple(f"c{a}", "affects", f"c{b}") for a, b in edges]
    return Course(CourseSpec(concepts=concepts, links=links))


@pytest.mark.parametrize("spec", [animals, lambda: load_course("cpu-scheduling")])
def test_exact_beliefs_are_pgmpys(spec):
    from inference.belief import reference

    network = network_of(Course(spec()))
    engine, ratios = Engine(network), evidence(network)
    assert engine.is_exact
    assert engine.beliefs(ratios) == pytest.approx(reference.beliefs(network, ratios), abs=1e-9)


def test_approximations_are_close():
    network = network_of(Course(load_course("cpu-scheduling")))
    ratios, loopy = evidence(network), Engine(network, budget=0)
    exact = Engine(network).beliefs(ratios)
    assert not loopy.is_exact
    assert loopy.beliefs(ratios) == pytest.approx(exact, abs=0.02)
    assert loopy.sampled(ratios, np.random.default_rng(0)) == pytest.approx(exact, abs=0.01)


def test_a_hub_a_tangle_and_a_loner_in_one_course():
    hub = [(0, leaf) for leaf in range(1, 151)]
    tangle = [(a, b) for a in range(151, 191) for b in range(151, a)]
    engine = Engine(network_of(course(hub + tangle, 192)))
    ratios = np.ones(192)
    before = engine.beliefs(ratios)
    ratios[[1, 151]] = 20
    after = engine.beliefs(ratios)
    assert not engine.is_exact
    assert before == pytest.approx(0.3, abs=0.06)
    assert (after[:191] > before[:191]).all()
    assert after[191] == pytest.approx(0.3)


def test_and_needs_both_where_or_needs_one():
    def belief(key, ratios):
        concepts = {
            "x1": ConceptSpec(),
            "x2": ConceptSpec(),
            "y": ConceptSpec(**{key: ["x1", "x2"]}),
        }
        return Engine(network_of(Course(CourseSpec(concepts=concepts)))).beliefs(np.array(ratios))[
            2
        ]

    one, both = [1e6, 1e-6, 1], [1e6, 1e6, 1]
    assert belief("needs_all", one) < 0.3 < belief("needs_any", one)
    assert belief("needs_all", both) == pytest.approx(belief("needs_any", one), abs=1e-4)


def test_xmlbif_reads_back(cli, course_file, tmp_path):
    cli("network", course_file, "-o", tmp_path / "net.xml")
    from pgmpy.readwrite import XMLBIFReader

    model = XMLBIFReader(str(tmp_path / "net.xml")).get_model()
    assert model.check_model()
    assert len(model.nodes) == 12 + 13 + 1
