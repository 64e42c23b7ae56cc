"""Obj2Vec (Islam, Sarkhel and Venugopal, 2019): skip-gram over objects that share groundings."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from inference.compiled import compiled
from inference.strategy.memory import Floats, Ints

SIZE = 24
NEGATIVES = 4
DRAWS_PER_PAIR, MOST_DRAWS = 6, 6_000_000
RATE = 0.05


@dataclass(frozen=True, eq=False)
class Embedding:
    vectors: Floats
    contexts: Floats
    noise: Floats  # how often each object is drawn as a negative example


def _strength(pairs: pl.DataFrame) -> NDArray[np.float64]:
    """Damped as in word2vec, or the commonest KCs would take nearly every update."""
    return pairs["weight"].sqrt().to_numpy()


@compiled
def _skip_gram(ones: Ints, others: Ints, noise: Ints, vectors: Floats, contexts: Floats) -> None:
    change = np.zeros(SIZE, np.float32)
    for draw in range(len(ones)):
        rate, one = RATE * (1 - draw / len(ones)), ones[draw]
        change[:] = 0
        for example in range(NEGATIVES + 1):
            other = noise[(draw * NEGATIVES + example) % len(noise)] if example else others[draw]
            score = np.float32(0)
            for axis in range(SIZE):
                score += vectors[one, axis] * contexts[other, axis]
            step = np.float32(rate * ((example == 0) - 1 / (1 + np.exp(-score))))
            for axis in range(SIZE):
                change[axis] += step * contexts[other, axis]
                contexts[other, axis] += step * vectors[one, axis]
        for axis in range(SIZE):
            vectors[one, axis] += change[axis]


def _draws(weights: NDArray[np.floating], number: int, random: np.random.Generator) -> Ints:
    counts = random.multinomial(number, weights / weights.sum())
    return random.permutation(np.repeat(np.arange(len(weights), dtype=np.int32), counts))


def obj2vec(pairs: pl.DataFrame, objects: int, random: np.random.Generator) -> Embedding:
    """An object that is in no grounding keeps the zero vector."""
    vectors, contexts = np.zeros((2, objects, SIZE), np.float32)
    if pairs.is_empty():
        return Embedding(vectors, contexts, np.zeros(objects, np.float32))
    ones, others, strength = pairs["one"].to_numpy(), pairs["other"].to_numpy(), _strength(pairs)
    noise = np.bincount(others, strength, objects) ** 0.75
    vectors[noise > 0] = random.uniform(-0.1, 0.1, (np.count_nonzero(noise), SIZE))
    drawn = _draws(strength, min(DRAWS_PER_PAIR * len(pairs), MOST_DRAWS), random)
    _skip_gram(ones[drawn], others[drawn], _draws(noise, len(drawn) + 1, random), vectors, contexts)
    return Embedding(vectors, contexts, (noise / noise.sum()).astype(np.float32))


def refit(embedding: Embedding, pairs: pl.DataFrame, one: int) -> Floats:
    """One object's best vector under these pairs, with all the others held still.

    The expected skip-gram loss is then a logistic regression, which Newton's method solves.
    """
    own = pairs.filter(pl.col("one") == one)
    contexts = embedding.contexts.astype(np.float64)
    positive = np.bincount(own["other"].to_numpy(), _strength(own), len(contexts))
    examples = positive + NEGATIVES * positive.sum() * embedding.noise
    vector = np.zeros(SIZE)
    for _ in range(8):
        chance = 0.5 + 0.5 * np.tanh(contexts @ vector / 2)
        curvature = (contexts.T * (examples * chance * (1 - chance))) @ contexts + np.eye(SIZE)
        vector += np.linalg.solve(curvature, contexts.T @ (positive - examples * chance) - vector)
    return vector.astype(np.float32)


def clusters(vectors: Floats, most: int, seed: int) -> Ints:
    """Groups of nearly exchangeable objects: k-means on the directions of their vectors."""
    from sklearn.cluster import KMeans
    from sklearn.preprocessing import normalize

    directions = normalize(vectors)
    number = min(most, len(np.unique(directions.round(4), axis=0)))
    return np.asarray(KMeans(number, n_init=1, random_state=seed).fit_predict(directions), np.int32)
