"""The two language models, run through ONNX Runtime.

Each text is run alone, on one thread, so that its result never depends on what is read beside it.
"""

from collections.abc import Mapping
from functools import cache, lru_cache

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

from inference.reading import downloads
from inference.reading.weights import (
    COMPARER_GRAPH,
    COMPARER_WEIGHTS,
    LONGEST_PAIR,
    Floats,
    WordVectors,
    adjusted,
    published,
)

LONGEST_TEXT = 64


def _session(model: bytes | str, weights: Mapping[str, Floats]) -> onnxruntime.InferenceSession:
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = 1, 3
    values = [onnxruntime.OrtValue.ortvalue_from_numpy(array) for array in weights.values()]
    if values:
        options.add_external_initializers(list(weights), values)
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


def tokenizer(file: downloads.ModelFile, longest: int) -> Tokenizer:
    loaded: Tokenizer = Tokenizer.from_file(str(file.path))
    loaded.no_padding()
    loaded.enable_truncation(longest)
    return loaded


class Encoder:
    """MiniLM: a unit vector for a text, near those of texts on the same thing."""

    def __init__(self) -> None:
        self._tokenizer = tokenizer(downloads.ENCODER_WORDS, LONGEST_TEXT)
        self._session = _session(str(downloads.ENCODER.path), {})
        self.vector = lru_cache(maxsize=30_000)(self._vector)

    def _vector(self, text: str) -> Floats:
        ids = np.array([self._tokenizer.encode(text).ids])
        inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        mean: Floats = self._session.run(None, inputs)[0][0].mean(axis=0)
        return mean / np.linalg.norm(mean)


class Comparer:
    """DeBERTa, adjusted to tell whether a link says, denies or reverses another."""

    def __init__(self) -> None:
        with np.load(COMPARER_WEIGHTS) as fitted:
            weights = adjusted(published(downloads.COMPARER.path), fitted)
        self._session = _session(COMPARER_GRAPH.read_bytes(), weights)
        del weights  # the session has its own copy, and the tokenizer is large too
        self._tokenizer = tokenizer(downloads.COMPARER_WORDS, LONGEST_PAIR)
        self._words = WordVectors(downloads.COMPARER.path)
        self.compare = lru_cache(maxsize=50_000)(self._compare)

    def _compare(self, premise: str, link: str) -> Floats:
        """The log-probability of each outcome."""
        words = self._words.rows(self._tokenizer.encode(premise, link).ids)[None]
        inputs = {"words": words, "present": np.ones(words.shape[:2], np.float32)}
        logits: Floats = self._session.run(None, inputs)[0][0]
        return logits - np.float32(np.logaddexp.reduce(logits))


@cache
def encoder() -> Encoder:
    return Encoder()


@cache
def comparer() -> Comparer:
    return Comparer()
