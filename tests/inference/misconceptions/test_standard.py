import json
import random

import pytest

from inference.misconceptions.standard import Settings, learn_folder
from ontology.errors import InputError


def problem(folder, facts, train, head=("grandparent", 2), body=(("parent", 2), ("tall", 1))):
    (folder / "schema.json").write_text(json.dumps({"head": head, "body": body}))
    (folder / "facts.pl").write_text(facts)
    (folder / "train.pl").write_text(train)
    return folder


@pytest.fixture
def family(tmp_path):
    rng = random.Random(0)
    parent = {child: rng.randrange(child // 2, child) for child in range(1, 60)}
    facts = [f"parent(p{above}, p{child})." for child, above in parent.items()]
    facts += [f"tall(p{it})." for it in range(0, 60, 3)]
    pairs = [(parent[parent[it]], it) for it in parent if parent[it]]
    others = [(above, child) for child, above in parent.items()]
    others += [(child, above) for above, child in pairs] + [(a, b + 1) for a, b in pairs]
    lines = [f"pos(grandparent(p{a}, p{b}))." for a, b in pairs]
    lines += [f"neg(grandparent(p{a}, p{b}))." for a, b in others if (a, b) not in pairs]
    (tmp_path / "test.pl").write_text("\n".join(lines[::2]))
    return problem(tmp_path, "\n".join(facts), "\n".join(lines[1::2]))


def test_a_chain_is_learnt_without_types_or_directions(family):
    theory = learn_folder(family, [family / "test.pl"])
    assert theory.accuracies == [1]
    assert [it.count("parent(") for it in theory.clauses] == [3]
    assert theory.finished


def test_a_search_that_is_cut_short_says_so(family):
    assert not learn_folder(family, settings=Settings(seconds=0)).finished


def test_facts_are_read_and_never_run(tmp_path):
    mark = tmp_path / "ran"
    facts = f":- open('{mark}', write, S), close(S).\n" + "".join(f"halt({n}).\n" for n in range(5))
    train = "".join(f"{'pos' if n < 5 else 'neg'}(f({n})).\n" for n in range(10))
    theory = learn_folder(problem(tmp_path, facts, train, ("f", 1), [("halt", 1)]))
    assert theory.clauses == ["f(A):-halt(A)."]
    assert not mark.exists()


@pytest.mark.parametrize(
    ("facts", "train", "message"),
    [
        ("tall(a).\ntall(X) :- parent(X, _).", "", r"facts.pl, line 2: is a rule"),
        ("tall(a).\ntall(b.", "", r"facts.pl, line 2: is not valid"),
        ("tall(a).", "pos(other(a)).", r"train.pl, line 1: is not pos"),
    ],
)
def test_a_bad_file_is_named(tmp_path, facts, train, message):
    with pytest.raises(InputError, match=message):
        learn_folder(problem(tmp_path, facts, train))


def test_the_trains_are_told_apart(shared):
    folder = shared / "ilp" / "trains1"
    assert learn_folder(folder, [folder / "train.pl"]).accuracies == [1]
