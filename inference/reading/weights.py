"""The comparer's weights: the published ones, with the adjustment that was fitted for links."""

import json
import struct
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import resources

Floats = NDArray[np.float32]
LAYERS, LONGEST_PAIR = 12, 128
FITTED = resources.ROOT / "reader"
COMPARER_GRAPH, COMPARER_WEIGHTS = FITTED / "comparer.onnx", FITTED / "comparer.npz"
SCORER_WEIGHTS = FITTED / "scorers.npz"
_LAYER_PARTS = {
    "query": "attention.self.query_proj",
    "key": "attention.self.key_proj",
    "value": "attention.self.value_proj",
    "mix": "attention.output.dense",
    "mix_norm": "attention.output.LayerNorm",
    "widen": "intermediate.dense",
    "narrow": "output.dense",
    "narrow_norm": "output.LayerNorm",
}
_PARTS = {
    "word_norm": "deberta.embeddings.LayerNorm",
    "offset_norm": "deberta.encoder.LayerNorm",
    "pool": "pooler.dense",
    **{
        f"layers.{number}.{ours}": f"deberta.encoder.layer.{number}.{theirs}"
        for number in range(LAYERS)
        for ours, theirs in _LAYER_PARTS.items()
    },
}


def _tensor_places(path: Path) -> dict[str, tuple[int, tuple[int, ...]]]:
    """Each tensor's byte offset and shape in a safetensors file."""
    with path.open("rb") as stream:
        (length,) = struct.unpack("<Q", stream.read(8))
        header = json.loads(stream.read(length))
    header.pop("__metadata__", None)
    return {
        name: (8 + length + entry["data_offsets"][0], tuple(entry["shape"]))
        for name, entry in header.items()
    }


class WordVectors:
    """They are 197 MB in all, so rows are read from the file as they are wanted."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._offset, (_, self._width) = _tensor_places(path)[
            "deberta.embeddings.word_embeddings.weight"
        ]

    def rows(self, ids: Sequence[int]) -> Floats:
        rows = np.empty((len(ids), self._width), np.float32)
        with self._path.open("rb", buffering=0) as stream:
            for row, word in zip(rows, ids, strict=True):
                stream.seek(self._offset + word * row.nbytes)
                stream.readinto(row.data)
        return rows


def published(path: Path) -> dict[str, Floats]:
    """All but the word vectors, by our names. Matrices are stored input side first."""
    places = _tensor_places(path)

    def read(name: str) -> Floats:
        offset, shape = places[name]
        return np.fromfile(path, np.float32, int(np.prod(shape)), offset=offset).reshape(shape)

    offsets = read("deberta.encoder.rel_embeddings.weight")
    middle = len(offsets) // 2
    weights = {"offsets": offsets[middle - LONGEST_PAIR : middle + LONGEST_PAIR]}
    for ours, theirs in (_PARTS | {"verdict": "classifier"}).items():
        weights[f"{ours}.weight"] = np.ascontiguousarray(read(f"{theirs}.weight").T)
        weights[f"{ours}.bias"] = read(f"{theirs}.bias")
    return weights


def adjusted(weights: dict[str, Floats], fitted: Mapping[str, Floats]) -> dict[str, Floats]:
    """A pair NAME.down and NAME.up is a low-rank change to a matrix. Others replace their own."""
    for name, values in fitted.items():
        part, _, role = name.rpartition(".")
        if role == "down":
            up = fitted[f"{part}.up"].astype(np.float32)
            weights[f"{part}.weight"] += values.astype(np.float32) @ up
        elif role != "up":
            weights[name] = values.astype(np.float32)
    return weights
