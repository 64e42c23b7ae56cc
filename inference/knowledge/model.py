"""What every knowledge model does: fit, predict, save and load.

A model is a dataclass. Its fields are what is saved, and may hold JSON's types, arrays, bytes
and other models. A new one sets `settings_class`, writes `_fit`, `_predict` and `tables`, and is
listed in `kinds.KINDS`.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Any, ClassVar, Generic, Self, TypeVar

import numpy as np

from inference.knowledge import storage
from inference.knowledge.arrays import Floats, Ints, log_likelihood
from inference.knowledge.familiarity import familiar_steps, fingerprint
from inference.knowledge.kinds import KINDS, model_class
from inference.knowledge.settings import Settings
from inference.logs import Log, as_log
from inference.logs.steps import counted
from inference.progress import Progress, silent
from ontology.errors import InputError

S = TypeVar("S", bound=Settings)
Rows = list[dict[str, Any]]
# Below this many answers, an estimated rate is uncertain by about 0.2 either way.
FEW_ANSWERS = 30


@dataclass
class Prediction:
    """A value for each step of the log, in its order, from earlier steps alone."""

    p_correct: Floats
    p_known: Floats | None = None
    columns: dict[str, Floats] = field(default_factory=dict)  # whatever else the model has
    notes: list[str] = field(default_factory=list)

    def as_columns(self) -> dict[str, Floats]:
        known = {} if self.p_known is None else {"p_known": self.p_known}
        return {"p_correct": self.p_correct, **known, **self.columns}


@dataclass(kw_only=True, eq=False, repr=False)
class Model(ABC, Generic[S]):
    settings_class: ClassVar[type[Settings]] = Settings

    settings: S
    log_likelihood: float = float("nan")  # on the training log; `fit` finds it if `_fit` doesn't
    responses: int = 0
    converged: bool = True
    simulated: bool = False
    warnings: list[str] = field(default_factory=list)
    trained_on: Ints | None = None

    @classmethod
    @abstractmethod
    def _fit(cls, log: Log, settings: S, progress: Progress) -> Self: ...

    @abstractmethod
    def _predict(self, log: Log) -> Prediction: ...

    @abstractmethod
    def tables(self) -> dict[str, Rows]:
        """The fitted parameters, by what they describe. The first table is the main one."""

    def parameters(self) -> Rows:
        return next(iter(self.tables().values()))

    @property
    def kind(self) -> str:
        home = f".{type(self).__name__}"
        fitting = [
            name
            for name, kind in KINDS.items()
            if kind.home.endswith(home) and kind.settings.items() <= vars(self.settings).items()
        ]
        return fitting[-1]

    @classmethod
    def fit(cls, data: object, *, progress: Progress = silent, **settings: Any) -> Self:
        """`data` is a Log, a log's path, or a pandas or polars table."""
        chosen: Any = cls.settings_class.of(settings)
        log = as_log(data)
        correct = log.encoded.correct
        responses = int(np.count_nonzero(correct >= 0))
        if not responses:
            raise InputError("has no answers marked right or wrong to fit a model to.", log.name)
        model = cls._fit(log, chosen, progress)
        model.responses, model.simulated = responses, log.simulated
        model.trained_on = fingerprint(log)
        if np.isnan(model.log_likelihood):
            model.log_likelihood = log_likelihood(model._predict(log).p_correct, correct)
        if responses < FEW_ANSWERS:
            model.warnings.insert(0, f"Too little data: only {counted(responses, 'answer')}.")
        if np.count_nonzero(correct == 1) in (0, responses):
            model.warnings.insert(0, "Too little data: every answer has the same outcome.")
        return model

    def predict(self, data: object) -> Prediction:
        log = as_log(data)
        if not len(log):
            return Prediction(np.empty(0))
        prediction = self._predict(log)
        if self.trained_on is not None and (same := familiar_steps(self.trained_on, log)):
            part = "This log is" if same == len(log) else f"{same:,} of these responses are"
            prediction.notes.append(
                f"{part} the model's own training data, so accuracy there is optimistic."
            )
        return prediction

    def summary(self) -> dict[str, Any]:
        """What `maptutor fit --json` prints."""
        (_, main), *others = self.tables().items()
        names = ("log_likelihood", "responses", "converged", "simulated", "warnings")
        return {
            "kind": self.kind,
            **{name: getattr(self, name) for name in names},
            "settings": asdict(self.settings),
            "parameters": main,
            "tables": dict(others),
        }

    def save(self, path: Path | str) -> None:
        storage.write(Path(path), self, _describe)

    @classmethod
    def load(cls, path: Path | str) -> Self:
        model = storage.read(Path(path), _build)
        if not isinstance(model, cls):
            raise InputError(f"holds another kind of model than {cls.__name__}.", path)
        return model

    def __repr__(self) -> str:
        return (
            f"<{self.kind}: {self.responses} responses, log-likelihood {self.log_likelihood:.2f}>"
        )


def _describe(model: Model[Any]) -> storage.Tree:
    values = {field.name: getattr(model, field.name) for field in fields(model)}
    return values | {"kind": model.kind, "settings": asdict(model.settings)}


def _build(tree: storage.Tree) -> Model[Any]:
    found = model_class(tree.pop("kind"))
    return found(settings=found.settings_class(**tree.pop("settings")), **tree)


def rows_of(**columns: Any) -> Rows:
    """A table from its columns, which are lists or arrays. NaN becomes None."""
    lists = [
        np.where(values == values, values, None).tolist()  # type: ignore[call-overload]
        if isinstance(values, np.ndarray)
        else values
        for values in columns.values()
    ]
    return [dict(zip(columns, row, strict=True)) for row in zip(*lists, strict=True)]


def naming(problem: str, noun: str, names: Sequence[str], chosen: Any) -> list[str]:
    """A sentence about the names that a mask picks, if it picks any."""
    places = np.flatnonzero(chosen)
    shown = ", ".join(f"“{names[place]}”" for place in places[:3]) + " and others" * (
        len(places) > 3
    )
    return [f"{problem} for {counted(len(places), noun)}: {shown}."] if len(places) else []


def too_little(noun: str, names: Sequence[str], answers: Ints) -> list[str]:
    problem = f"Too little data (under {FEW_ANSWERS} answers)"
    return naming(problem, noun, names, answers < FEW_ANSWERS)


def unseen(noun: str, codes: Ints, instead: str) -> list[str]:
    count = int(np.count_nonzero(codes < 0))
    return [f"{counted(count, 'response')} with {noun} new to the model: {instead}."] * (count > 0)
