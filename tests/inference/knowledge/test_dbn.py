import shutil
from itertools import product

import numpy as np
import polars as pl
import pytest

from inference.knowledge import fit, simulation
from inference.knowledge.dbn.examples import copy_example
from inference.knowledge.dbn.project import run_project
from ontology.errors import InputError

# name: values, latent, children within a slice, children in the next
TANGLE = {
    "help": (2, False, ["skill", "answer"], ["mood"]),
    "mood": (3, True, ["answer"], ["mood", "skill"]),
    "skill": (2, True, ["answer"], ["skill"]),
    "answer": (3, False, [], []),
}
KT = {"knowledge": (2, True, ["answer"], ["knowledge"]), "answer": (2, False, [], [])}


def classes_of(nodes):
    """(node, parents) for each class, where a parent is (name, how many slices back)."""
    within = {it: [(name, 0) for name in nodes if it in nodes[name][2]] for it in nodes}
    between = {it: [(name, 1) for name in nodes if it in nodes[name][3]] for it in nodes}
    return [*within.items(), *((it, between[it] + within[it]) for it in nodes if between[it])]


def write_model(folder, nodes, tables, evidence, *, clamp="no", prior="no", dirichlet=0):
    def cells(number, table, suffix=""):
        for index in np.ndindex(table.shape):
            *parents, own = (str(value + 1) for value in index)
            given = f"|{','.join(parents)}" if parents else ""
            yield (
                f"<eq>P{number}{suffix}({own}{given})</eq><init>{table[index]}</init>"
                f"<param>p{number}_{''.join(map(str, index))}</param>"
            )

    def links(names):
        return "".join(f"<transition>{name}</transition>" for name in names)

    node_text = "".join(
        f"<node><id>{number}</id><name>{name}</name><type>discrete</type><values>{size}</values>"
        f"<latent>{'yes' if latent else 'no'}</latent><field>{name}_</field>"
        f"<within>{links(within)}</within><between>{links(between)}</between></node>"
        for number, (name, (size, latent, within, between)) in enumerate(nodes.items(), 1)
    )
    class_text = "".join(
        f"<eclass><id>{number}</id><formula>P{number}({name})</formula><type>discrete</type>"
        f"<clamp>{clamp}</clamp><cpd>{''.join(cells(number, table))}</cpd><dirichlet>"
        f"{''.join(cells(number, 0 * table + dirichlet, '_dir'))}</dirichlet></eclass>"
        for number, ((name, _), table) in enumerate(zip(classes_of(nodes), tables, strict=True), 1)
    )
    evidence.write_csv(folder / "e.xls", separator="\t", null_value="NULL")
    (folder / "p.xml").write_text(
        "<property><input><evidence_train>e.xls</evidence_train><evidence_test>e.xls"
        "</evidence_test></input><output><inference_result>r.xls</inference_result>"
        "<inference_result_header>r.xls</inference_result_header>"
        f"<inference_is_prior>{prior}</inference_is_prior></output><structure>"
        f"<nodes>{node_text}</nodes><eclasses>{class_text}</eclasses></structure></property>"
    )
    return folder / "p.xml"


@pytest.mark.parametrize("prior", ["yes", "no"])
def test_inference_agrees_with_pgmpy_on_the_unrolled_network(tmp_path, prior):
    from pgmpy.factors.discrete import TabularCPD
    from pgmpy.inference import VariableElimination
    from pgmpy.models import DiscreteBayesianNetwork

    random, classes = np.random.default_rng(0), classes_of(TANGLE)
    tables = [
        random.dirichlet([1] * TANGLE[name][0], [TANGLE[it][0] for it, _ in parents])
        for name, parents in classes
    ]
    seen = {"help": [2, None, 1, 2], "answer": [3, 1, None, 2]}
    evidence = pl.DataFrame({"user": "u", "skill": "s"} | {f"{k}_": v for k, v in seen.items()})
    outcome = run_project(write_model(tmp_path, TANGLE, tables, evidence, clamp="yes", prior=prior))
    result = pl.read_csv(tmp_path / "r.xls", separator="\t")

    unrolled = DiscreteBayesianNetwork()
    for at, name in product(range(4), TANGLE):
        number = [n for n, (own, _) in enumerate(classes) if own == name][-1 if at else 0]
        parents, table = [f"{it}{at - back}" for it, back in classes[number][1]], tables[number]
        unrolled.add_node(f"{name}{at}")
        unrolled.add_edges_from((parent, f"{name}{at}") for parent in parents)
        columns = table.reshape(-1, table.shape[-1]).T
        unrolled.add_cpds(
            TabularCPD(f"{name}{at}", len(columns), columns, parents, table.shape[:-1])
        )
    peer = VariableElimination(unrolled)

    def before(stop):
        return {f"{k}{at}": v[at] - 1 for k, v in seen.items() for at in range(stop) if v[at]}

    for at in range(4):
        given = before(at + (prior == "no"))
        skill, mood = (peer.query([f"{it}{at}"], given).values for it in ("skill", "mood"))
        assert result["skill_"][at] == pytest.approx(skill[1], abs=1e-6)
        assert list(map(float, result["mood_"][at][1:-1].split(";"))) == pytest.approx(
            mood, abs=1e-6
        )
    joint = peer.query(list(before(4))).get_value(**before(4))
    assert outcome.log_likelihood == pytest.approx(np.log(joint))


def test_knowledge_tracing_as_a_net_equals_bkt(tmp_path):
    table = simulation.as_table(simulation.trace(np.random.default_rng(0), (400, 8)), skill="a")
    tables = [np.array(it) for it in ([0.5, 0.5], [[0.7, 0.3], [0.2, 0.8]], [[0.9, 0.1], [0, 1]])]
    evidence = table.select("skill", user="student", answer_=pl.col("correct") + 1)
    (row,) = run_project(write_model(tmp_path, KT, tables, evidence)).parameters
    (bkt,) = (model := fit("bkt", table)).parameters()
    assert row["ll"] == pytest.approx(model.log_likelihood, abs=0.01)
    expected = [bkt[name] for name in ("prior", "guess", "slip", "learn")] + [0]
    found = [row[name] for name in ("p1_1", "p2_01", "p2_10", "p3_01", "p3_10")]
    assert found == pytest.approx(expected, abs=0.005)


def test_dirichlet_counts_are_added(tmp_path):
    evidence = pl.DataFrame({"user": "u", "skill": "s", "coin_": [2, 2, 2, 1, None]})
    coin = {"coin": (2, False, [], [])}
    path = write_model(tmp_path, coin, [np.array([0.5, 0.5])], evidence, dirichlet=3)
    assert run_project(path).parameters[0]["p1_1"] == pytest.approx(6 / 10, abs=1e-4)


def planted(folder, name, evidence):
    path = copy_example(name, folder)
    evidence(np.random.default_rng(1), (6000, 12)).write_csv(
        folder / "evidence.train.xls", separator="\t"
    )
    outcome = run_project(path)
    assert not outcome.warnings
    return outcome.parameters[0]


def test_eeg_kt_recovers_planted_rates(tmp_path):
    row = planted(tmp_path, "eeg-kt", simulation.eeg_evidence)
    for name, rates in simulation.EEG_RATES.items():
        assert (row[f"{name}_low"], row[f"{name}_high"]) == pytest.approx(rates, abs=0.02)


def test_lr_dbn_recovers_planted_weights(tmp_path):
    row = planted(tmp_path, "lr-dbn", simulation.subskill_evidence)
    for name, weights in simulation.LR_WEIGHTS.items():
        names = (
            f"{name.replace('prior', 'L0')}_{it}" for it in ("intercept", *simulation.SUBSKILLS)
        )
        assert [row[it] for it in names] == pytest.approx(weights, abs=0.25)
    assert (row["guess"], row["slip"]) == pytest.approx((0.2, 0.1), abs=0.015)


def test_a_new_skill_in_the_test_evidence_is_inferred(tmp_path):
    path, test = copy_example("eeg-kt", tmp_path), tmp_path / "evidence.test.xls"
    test.write_text(test.read_text().replace("reading", "=writing"))
    assert "“=writing”" in run_project(path).warnings[0]
    result = pl.read_csv(tmp_path / "inference_result.xls", separator="\t")
    assert result["knowledge"].is_between(0.01, 0.99).all()
    assert result["skill"][0] == "'=writing"


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("property.xml", "discrete</type><v", "gaussian</type><v", "“eeg”.*“gaussian”"),
        ("property.xml", "discrete</type><c", "gaussian</type><c", "eclass 1.*“gaussian”"),
        ("property.xml", "<init>0.5<", "<init>system('ls')<", "not a number or a cell"),
        ("property.xml", "<init>0.5<", "<init>9^9^9^9<", "has no value"),
        ("property.xml", "1-P1(T)", "0.9", "add up to 1.4"),
        ("property.xml", "P2(T|F)", "P2(T|F,F)", "doesn't fit"),
        ("property.xml", "<within></", "<within><transition>eeg</transition></", "cycle"),
        ("property.xml", "<values>2<", "<values>99999<", "joint states"),
        ("property.xml", "log.txt", "../log.txt", "outside this file's folder"),
        ("property.xml", "log.txt", "evidence.test.xls", "would overwrite an input"),
        ("evidence.train.xls", "\t2\n", "\t0\n", r"line \d+: correct is “0”"),
        ("evidence.train.xls", "eeg", "sensor", "no column “eeg”"),
    ],
)  # fmt: skip
def test_bad_files_are_explained_and_nothing_is_written(tmp_path, file, old, new, message):
    path = copy_example("eeg-kt", folder := tmp_path / "model")
    (folder / file).write_text((folder / file).read_text().replace(old, new, 1))
    with pytest.raises(InputError, match=message):
        run_project(path)
    assert len(list(folder.iterdir())) == 3


def test_the_published_parameters_are_reproduced(shared, tmp_path):
    hello, world = run_project(shared / "bnt-sm/kt/property.xml", tmp_path).parameters
    for row, counts, ll, rates in (
        (hello, (14, 23), -5.15, [0.46, 0.73, 0.04, 0.20]),
        (world, (46, 219), -94.07, [0.44, 0.70, 0.11, 0.24]),
    ):
        assert (row["num_users"], row["num_cases"]) == counts
        assert round(row["ll"], 2) >= ll
        assert [row[it] for it in ("L0", "guess", "slip", "t")] == pytest.approx(rates, abs=0.01)
    assert len((tmp_path / "inference_result.xls").read_text().splitlines()) == 227
    assert (tmp_path / "inference_result_header.xls").read_text().startswith("user\tskill\t")


def test_the_toolkits_other_files(shared, tmp_path):
    folder = shutil.copytree(shared / "bnt-sm", tmp_path / "copy", copy_function=shutil.copyfile)
    path = folder / "lr-dbn/property_kc.xml"
    rows = run_project(path, tmp_path).parameters
    assert {"L0_intercept", "learn_kc_C-K-0", "guess"} <= set(rows[0])
    assert (
        pl.read_csv(tmp_path / "inference_result.xls", separator="\t")["knowledge"]
        .is_finite()
        .all()
    )
    assert {it["num_users"] for it in run_project(path, tmp_path, chain_users=True).parameters} == {
        1
    }
    with pytest.raises(InputError, match="line 137"):
        run_project(folder / "malformed-property.xml")
