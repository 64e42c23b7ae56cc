"""A fitted strategy model, and its file."""

from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, NoReturn, Self

import numpy as np
import polars as pl

from inference.knowledge import storage
from inference.strategy.calibration import Calibration
from inference.strategy.counting import Counts
from inference.strategy.device import Device, best_device
from inference.strategy.embeddings import Embedding
from inference.strategy.formulas import Formula, parse_formulas
from inference.strategy.memory import Memory
from inference.strategy.network import Network, tensors, weights_of
from inference.strategy.predictor import Predictor
from inference.strategy.settings import Sampling, Settings
from inference.strategy.views import KEY
from ontology.errors import InputError

KIND = "strategy 1"


@dataclass(frozen=True)
class Symbols:
    """The formulas' text, and the facts that the views themselves don't hold."""

    formulas: str
    file: str
    mastered: list[tuple[str, str]]
    links: list[tuple[str, str]]

    def parsed(self) -> list[Formula]:
        return parse_formulas(self.formulas, self.file)


@dataclass(eq=False, kw_only=True)
class StrategyModel:
    """Without a network, it counts. It holds its training views, so it is as private as a log."""

    memory: Memory
    settings: Settings
    symbols: Symbols
    levels: dict[str, float]  # each student's mean mastery
    simulated: bool = False
    neural: Predictor | None = None
    embedding: Embedding | None = None
    notes: list[str] = field(default_factory=list)
    report: dict[str, Any] = field(default_factory=dict)

    @cached_property
    def counts(self) -> Counts:
        return Counts(self.memory.views)

    @property
    def predictor(self) -> Predictor | Counts:
        return self.neural or self.counts

    @property
    def method(self) -> str:
        return f"the LSTM on {self.neural.device}" if self.neural else "counting"

    def summary(self) -> dict[str, Any]:
        sizes = {f"{kind}s": len(self.memory.names[kind]) for kind in ("student", "problem", "kc")}
        return {
            "method": self.method,
            "views": len(self.memory.views),
            **sizes,
            "simulated": self.simulated,
            "settings": asdict(self.settings),
            **self.report,
            "notes": self.notes,
        }

    def save(self, path: Path) -> None:
        views, names = self.memory.views, self.memory.names["kc"]
        codes = views["kcs"].explode().cast(pl.Enum(names)).to_physical()
        tree = {
            "kind": KIND,
            "views": views.select(*KEY, "order").to_dict(as_series=False),
            "kcs": [names, codes.to_numpy(), views["kcs"].list.len().to_numpy()],
            "mastery": self.memory.mastery,
            "settings": asdict(self.settings),
            "symbols": asdict(self.symbols),
            "levels": list(self.levels.items()),
            "about": {"simulated": self.simulated, "notes": self.notes, "report": self.report},
        }
        if self.neural and self.embedding:
            tree |= {
                "network": weights_of(self.neural.network),
                "calibration": asdict(self.neural.calibration),
                "embedding": vars(self.embedding),
            }
        storage.write(path, tree, vars)

    @classmethod
    def load(cls, path: Path, device: Device | None = None) -> Self:
        def refuse(_: object = None) -> NoReturn:
            raise InputError("is not a strategy model. Make one with `strategy fit`.", path)

        tree: Any = storage.read(path, refuse)
        if not isinstance(tree, dict) or tree.get("kind") != KIND:
            refuse()
        names, codes, lengths = tree["kcs"]
        flat = pl.DataFrame(
            {"at": np.repeat(np.arange(len(lengths)), lengths), "kcs": pl.Series(names)[codes]}
        )
        kcs = flat.group_by("at", maintain_order=True).agg("kcs")["kcs"]
        memory = Memory(pl.DataFrame(tree["views"]).with_columns(kcs))
        memory.mastery, symbols = tree["mastery"], tree["symbols"]
        settings = Settings(**tree["settings"] | {"sampler": Sampling(tree["settings"]["sampler"])})
        pairs = ([(one, other) for one, other in symbols[it]] for it in ("mastered", "links"))
        model = cls(
            memory=memory,
            settings=settings,
            symbols=Symbols(symbols["formulas"], symbols["file"], *pairs),
            levels=dict(tree["levels"]),
            **tree["about"],
        )
        if "network" in tree:
            device, weights = device or best_device(), tensors(tree["network"])
            network = Network(weights["vectors"], weights["slots"], len(memory.kcs), settings)
            network.load_state_dict(weights)
            calibration = Calibration(**tree["calibration"])
            model.neural = Predictor(memory, network.to(device.kind), device, calibration)
            model.embedding = Embedding(**tree["embedding"])
        return model
