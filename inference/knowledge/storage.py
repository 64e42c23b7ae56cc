"""A model file: safetensors, with everything that isn't an array as JSON in its header."""

import hashlib
import json
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from ontology.errors import InputError
from ontology.files import read_bytes, write_bytes

FORMAT = 1
Tree = dict[str, Any]


def _checksum(text: str, arrays: Mapping[str, Any]) -> str:
    digest = hashlib.sha256(text.encode())
    for name in sorted(arrays):
        digest.update(f"{arrays[name].dtype}{arrays[name].shape}".encode())
        digest.update(arrays[name].tobytes())
    return digest.hexdigest()


def write(path: Path, model: object, describe: Callable[[Any], Tree]) -> None:
    """`describe` turns a model into JSON's types, arrays, bytes and other models."""
    arrays: dict[str, Any] = {}

    def plain(value: object) -> object:
        if isinstance(value, np.generic):
            return value.item()
        if isinstance(value, np.ndarray | bytes):
            name, raw = str(len(arrays)), isinstance(value, bytes)
            arrays[name] = np.frombuffer(value, np.uint8) if raw else np.array(value, order="C")
            return {"$bytes" if raw else "$array": name}
        return {"$model": describe(value)}

    text = json.dumps(model, default=plain)
    # One entry, because safetensors writes several in no fixed order.
    header = f"{FORMAT} {_checksum(text, arrays)} {text}"
    write_bytes(path, save(arrays, {"maptutor-model": header}))


def read(path: Path, build: Callable[[Tree], object]) -> object:
    def rich(tree: Tree) -> object:
        if "$array" in tree:
            return arrays[tree["$array"]]
        if "$bytes" in tree:
            return arrays[tree["$bytes"]].tobytes()
        return build(tree["$model"]) if "$model" in tree else tree

    try:
        with safe_open(path, framework="np") as file:
            version, checksum, text = (file.metadata() or {})["maptutor-model"].split(" ", 2)
            arrays = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
        if int(version) > FORMAT:
            raise InputError("was saved by a newer MapTutor. Upgrade, or fit it again.", path)
        if checksum != _checksum(text, arrays):
            raise InputError("is damaged. Fit the model again.", path)
        return json.loads(text, object_hook=rich)
    except (OSError, SafetensorError, KeyError, TypeError, ValueError) as error:
        if not path.is_file():
            read_bytes(path)
        raise InputError(
            "is not a model that `maptutor fit` saved, or is damaged.", path
        ) from error
