"""The kinds of model. Each is imported when it is first used, so none pays for another."""

from collections.abc import Mapping
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from inference.progress import Progress, silent
from ontology.errors import InputError

if TYPE_CHECKING:
    from inference.knowledge.model import Model


class Kind(NamedTuple):
    title: str
    home: str  # module.Class, within this package
    settings: Mapping[str, object] = {}


KINDS = {
    "bkt": Kind("Knowledge tracing (BKT)", "bkt.model.BKT"),
    "bkt-forget": Kind("BKT with forgetting", "bkt.model.BKT", {"forget": True}),
    "bkt-item": Kind("BKT with guess and slip per item", "bkt.model.BKT", {"guess_by": "item"}),
    "bkt-individual": Kind("BKT individualised per student", "bkt.individual.IndividualBKT"),
    "pfa": Kind("Performance factors analysis (PFA)", "pfa.PFA"),
    "pfa-item": Kind("PFA with difficulty per item", "pfa.PFA", {"difficulty": "item"}),
    "rasch": Kind("IRT: Rasch", "irt.model.Rasch"),
    "2pl": Kind("IRT: two parameters", "irt.model.TwoPL"),
    "3pl": Kind("IRT: three parameters", "irt.model.ThreePL"),
    "ensemble": Kind("Ensemble", "ensemble.Ensemble"),
    "baseline": Kind("Constant baseline", "baseline.Baseline"),
}


def model_class(kind: str) -> "type[Model[Any]]":
    if kind not in KINDS:
        raise InputError(f"There is no model “{kind}”. Choose one of: {', '.join(KINDS)}.")
    module, _, name = KINDS[kind].home.rpartition(".")
    found: type[Model[Any]] = getattr(import_module(f"{__package__}.{module}"), name)
    return found


def fit(kind: str, data: object, *, progress: Progress = silent, **settings: Any) -> "Model[Any]":
    """Fit to a Log, a log's path, or a pandas or polars table."""
    return model_class(kind).fit(data, progress=progress, **{**KINDS[kind].settings, **settings})


def load(path: Path | str) -> "Model[Any]":
    from inference.knowledge.model import Model

    return Model.load(path)
