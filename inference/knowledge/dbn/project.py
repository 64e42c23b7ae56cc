"""Running a property.xml: fit each skill, infer on the test evidence, and write BNT-SM's files."""

from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl

from inference.knowledge.arrays import Floats
from inference.knowledge.dbn.engine import Cases, Engine, Fit
from inference.knowledge.dbn.evidence import Evidence, read_evidence
from inference.knowledge.dbn.network import Network, is_yes, read_network, text_of
from inference.knowledge.jobs import run_jobs
from inference.knowledge.model import Rows, naming, too_little
from inference.knowledge.results import as_tsv
from inference.progress import Progress, silent, within
from ontology.errors import InputError
from ontology.files import read_bytes, write_bytes
from ontology.formats.xml_tree import parse_xml

LARGEST_XML = 4 * 2**20
OUTPUTS = ("param_table", "inference_result", "inference_result_header", "log")


class Project(NamedTuple):
    net: Network
    train: Path
    test: Path | None
    outputs: dict[str, Path]
    prior: bool


@dataclass(frozen=True)
class Outcome:
    log_likelihood: float
    parameters: Rows
    warnings: list[str]
    files: list[Path]


def read_project(path: Path, folder: Path | None = None, seed: int = 0) -> Project:
    """Outputs go where the file says, within its own folder, or else straight into `folder`."""
    root = parse_xml(read_bytes(path, LARGEST_XML), str(path))

    def named(tag: str) -> Path | None:
        name = text_of(root, tag).replace("\\", "/")
        return path.parent / name if name else None

    structure, train, test = (
        root.find("structure"),
        *map(named, ("input/evidence_train", "input/evidence_test")),
    )
    if structure is None or train is None:
        raise InputError("needs <structure> and <input><evidence_train>. Is it BNT-SM's?", path)
    net = read_network(structure, str(path), np.random.default_rng(seed))
    outputs = {tag: target for tag in OUTPUTS if (target := named(f"output/{tag}"))}
    taken = {it.resolve(): "an input" for it in (path, train, test) if it}
    for tag, target in outputs.items():
        if folder:
            outputs[tag] = target = folder / target.name
        elif not target.resolve().is_relative_to(path.parent.resolve()):
            cause = (
                "would be written outside this file's folder. Change it, or choose a folder (-o)."
            )
            raise InputError(cause, path, f"<{tag}>")
        use = f"<{tag.removesuffix('_header')}>"
        if (other := taken.setdefault(target.resolve(), use)) != use:
            raise InputError(f"would overwrite {other}. Give it another name.", path, f"<{tag}>")
    try:
        return Project(net, train, test, outputs, is_yes(root, "output/inference_is_prior"))
    except ValueError as error:
        raise InputError(f"{error}.", path) from error


def by_skill(evidence: Evidence) -> list[Cases]:
    first, values, uses = evidence.first, evidence.values, evidence.uses
    return [Cases(first[a:b], values[a:b], uses[a:b]) for a, b in pairwise(evidence.starts)]


def _inferred(engine: Engine, test: Evidence, vectors: list[Floats], prior: bool) -> pl.DataFrame:
    """The test rows with P(true) in each latent field, or [p1;p2;…] if it has more values."""
    beliefs = [engine.infer(*it, prior) for it in zip(vectors, by_skill(test), strict=True)]
    table = test.table
    for number in beliefs[0] if beliefs else ():
        node = engine.net.nodes[number]
        chances = np.empty((len(table), node.values))
        chances[test.row] = np.concatenate([belief[number] for belief in beliefs])
        column = pl.Series(chances[:, 1])
        if node.values > 2:
            joined = pl.concat_str(pl.all().round(6), separator=";")
            column = pl.DataFrame(chances, orient="row").select("[" + joined + "]").to_series()
        table = table.with_columns(column.alias(node.field))
    return table


def _write(outputs: dict[str, Path], texts: dict[str, bytes]) -> list[Path]:
    files: dict[Path, bytes] = {}
    for tag, text in texts.items():
        if target := outputs.get(tag):
            files[target] = files.get(target, b"") + text
    for target, text in files.items():
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"can't be made ({error.strerror}).", target.parent) from error
        write_bytes(target, text)
    return list(files)


def _parameters(engine: Engine, train: Evidence, fits: list[Fit]) -> Rows:
    return [
        {
            "skill": f"skill_{skill}",
            "num_users": int(cases.first.sum()),
            "num_cases": len(cases.first),
            "ll": fit.log_likelihood,
            **engine.layout.named(fit.vector, train.subskills),
        }
        for skill, cases, fit in zip(train.skills, by_skill(train), fits, strict=True)
    ]


def run_project(
    path: Path,
    folder: Path | None = None,
    seed: int = 0,
    chain_users: bool = False,
    *,
    progress: Progress = silent,
) -> Outcome:
    """With `chain_users`, all of a skill's rows are one sequence, as in BNT-SM's own LR-DBN."""
    net, train_path, test_path, outputs, prior = read_project(path, folder, seed)
    engine, train = Engine(net), read_evidence(train_path, net, chain_users)
    if not train.skills:
        raise InputError("has no rows of evidence. Add some under its header.", train_path)
    test = read_evidence(test_path, net, chain_users, train.subskills) if test_path else None
    jobs = [(cases,) for cases in by_skill(train)]
    fits = run_jobs(engine.fit, jobs, within(progress, 0, 0.95), "Fitting skills", threads=False)
    rows, sizes = _parameters(engine, train, fits), np.diff(train.starts)
    ruled_out = "Some evidence is impossible under the probabilities that are 0"
    warnings = [
        *naming(
            "The fit did not converge", "skill", train.skills, [not it.converged for it in fits]
        ),
        *naming(ruled_out, "skill", train.skills, [it.impossible for it in fits]),
        *too_little("skill", train.skills, sizes),
    ]
    texts = {"param_table": as_tsv(rows)}
    if test:
        fitted = {skill: fit.vector for skill, fit in zip(train.skills, fits, strict=True)}
        usual = np.average([fit.vector for fit in fits], axis=0, weights=sizes)
        new = [skill not in fitted for skill in test.skills]
        averaged = "Used the skills' average parameters, having no training evidence,"
        warnings += naming(averaged, "skill", test.skills, new)
        if test.table.equals(train.table):
            warnings.append("The test evidence is the training evidence, so its fit is optimistic.")
        table = _inferred(engine, test, [fitted.get(it, usual) for it in test.skills], prior)
        header, newline, body = as_tsv(table).partition(b"\n")
        texts |= {"inference_result_header": header + newline, "inference_result": body}
    lines = [f"{row['skill']}: {row['num_cases']} cases, ll {row['ll']:.6f}" for row in rows]
    lines += [f"Inference is the {'prior' if prior else 'posterior'}.", *warnings, "Finished", ""]
    texts["log"] = "\n".join(lines).encode()
    progress(1, "Writing")
    return Outcome(sum(it.log_likelihood for it in fits), rows, warnings, _write(outputs, texts))
