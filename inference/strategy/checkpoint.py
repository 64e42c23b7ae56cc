"""The state between two rounds of training, kept so that an interrupted fit can go on."""

import hashlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from inference.knowledge import storage
from inference.strategy.network import tensors, weights_of
from inference.strategy.training import Trainer
from ontology.errors import InputError

Arrays = Mapping[str, NDArray[Any]]


def beside(model: Path) -> Path:
    return model.with_name(f"{model.name}.checkpoint")


class Checkpoint:
    """`arrays` are the rest of the state, restored in place. `inputs` identify the fit."""

    def __init__(self, path: Path, trainer: Trainer, arrays: Arrays, *inputs: object) -> None:
        self._path, self._trainer, self._arrays = path, trainer, arrays
        self._identity = hashlib.sha256(repr(inputs).encode()).hexdigest()

    def save(self, rounds: int) -> None:
        trainer = self._trainer
        moments = trainer.optimiser.state_dict()["state"].values()
        tree = {
            "identity": self._identity,
            "rounds": rounds,
            "network": weights_of(trainer.network),
            "moments": [{name: it.cpu().numpy() for name, it in each.items()} for each in moments],
            "scaler": trainer.scaler.state_dict(),
            "arrays": dict(self._arrays),
        }
        storage.write(self._path, tree, vars)

    def restore(self) -> int:
        """The rounds already done: none if the checkpoint is missing, damaged or another fit's."""
        try:
            tree = storage.read(self._path, dict)
        except InputError:
            return 0
        if not isinstance(tree, dict) or tree.get("identity") != self._identity:
            return 0
        trainer = self._trainer
        trainer.network.load_state_dict(tensors(tree["network"]))
        moments = dict(enumerate(map(tensors, tree["moments"])))
        trainer.optimiser.load_state_dict(trainer.optimiser.state_dict() | {"state": moments})
        trainer.scaler.load_state_dict(tree["scaler"])
        for name, array in self._arrays.items():
            array[:] = tree["arrays"][name]
        return int(tree["rounds"])
