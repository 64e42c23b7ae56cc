import numpy as np
import pytest

from inference.strategy import grounding
from inference.strategy.embeddings import clusters, obj2vec, refit
from inference.strategy.formulas import DEFAULT_FORMULAS, parse_formulas
from inference.strategy.memory import Memory
from inference.strategy.views import problem_views
from ontology.errors import InputError


@pytest.fixture
def memory(log_of):
    return Memory(problem_views(log_of(("ann", "P", "a b"), ("bo", "P", "b c"), ("bo", "Q", "c"))))


def pairs_of(text, memory, mastered=(), links=()):
    names = [
        "",
        *(it.split("\x1f")[-1] for k in list(memory.offsets)[:-1] for it in memory.names[k]),
    ]
    facts = grounding.facts_of(memory, mastered, links)
    found = grounding.shared_groundings(parse_formulas(text, "f"), facts, memory)
    return {(names[one], names[other]): weight for one, other, weight in found.rows()}


def test_pairs_weigh_the_groundings_they_share(memory):
    pairs = pairs_of("1.5 Used(s, p, k)  // a remark", memory)
    assert pairs["bo", "c"] == pairs["c", "bo"] == pairs["P", "b"] == 3
    assert pairs["ann", "a"] == 1.5
    assert ("ann", "c") not in pairs


def test_implication_negation_constants_and_links(memory):
    known = [("ann", "a")]
    assert ("ann", "b") not in pairs_of("1 Used(s,p,k) => Mastered(s,k)", memory, known)
    lacking = pairs_of("1 !Mastered(s,k) ^ Used(s,p,k)", memory, known)
    assert ("ann", "b") in lacking and ("ann", "a") not in lacking
    assert set(pairs_of('1 Used(s, "Q", k)', memory)) == {("bo", "c"), ("c", "bo")}
    linked = pairs_of("1 Followed(s,p,j,k) => Linked(j,k)", memory, links=[("c", "b"), ("x", "a")])
    assert ("b", "c") in linked and ("a", "b") not in linked


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("Used(s,p,k)", "not a weight"),
        ("nan Used(s,p,k)", "0 or more"),
        ("1 Likes(s,p)", "not a fact"),
        ("1 Used(s,p)", r"Used\(student, problem, kc\)"),
        ("1 Used(s,p,k) ^", "a fact was expected"),
        ("1 Used(s,s,k)", "student and a problem"),
        ("1 Attempted(s,p) ^ !Mastered(s,k)", "only after !"),
        ("1 Attempted(s,p) ^ Linked(j,k)", "share no variable"),
        ('1 Used(s,"Z",k)', "no problem named"),
    ],
)
def test_a_bad_formula_is_named_by_its_line(memory, line, message):
    with pytest.raises(InputError, match=f"f, line 2: .*{message}"):
        pairs_of(f"// mine\n{line}", memory)


def test_too_many_groundings_are_refused_before_the_join(memory, monkeypatch):
    monkeypatch.setattr(grounding, "MOST_GROUNDINGS", 5)
    with pytest.raises(InputError, match="over the limit"):
        pairs_of("1 Used(s,p,k) ^ Used(t,p,j)", memory)


def test_exchangeable_students_are_embedded_and_clustered_together(log_of):
    ways = {"x": "a b c", "y": "d e f"}
    views = [
        (f"{k}{n}", f"P{p}", it) for k, it in ways.items() for n in range(5) for p in range(30)
    ]
    memory = Memory(problem_views(log_of(*views)))
    formulas = parse_formulas(DEFAULT_FORMULAS.read_text(), "")
    pairs = grounding.shared_groundings(formulas, grounding.facts_of(memory, [], []), memory)
    embedding = obj2vec(pairs, memory.offsets["end"], np.random.default_rng(0))
    found = clusters(embedding.vectors[1:11], 2, 0).tolist()
    assert found in ([0] * 5 + [1] * 5, [1] * 5 + [0] * 5)
    first, alike, unlike = (refit(embedding, pairs, one) for one in (1, 2, 6))
    assert np.linalg.norm(first - alike) < 0.1 * np.linalg.norm(first - unlike)
