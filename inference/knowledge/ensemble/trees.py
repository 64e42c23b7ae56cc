"""Random forests and boosted trees, both grown by LightGBM and kept as its text."""

import lightgbm
import numpy as np

from inference.knowledge.arrays import Floats
from inference.knowledge.ensemble.examples import Examples, Singles, Weights

MOST_TREES, FOREST_TREES, PATIENCE = 700, 40, 40
# Below this many answers, split points are drawn at random, which overfits less.
SMALL = 50_000
# One thread a job: the jobs fill the cores, and no result depends on how many there are.
COMMON = {
    "num_threads": 1,
    "deterministic": True,
    "force_col_wise": True,
    "max_bin": 63,
    "cat_smooth": 50,
    "cat_l2": 100,
    "verbose": -1,
}


def _inputs(examples: Examples) -> Singles:
    """The features, and last the skill itself as a category."""
    return np.column_stack([examples.values, examples.skill.astype(np.float32)])


def _data(examples: Examples) -> lightgbm.Dataset:
    last = [len(examples.names)]
    return lightgbm.Dataset(_inputs(examples), examples.correct, categorical_feature=last)


def _boost(examples: Examples, held: Examples, seed: int) -> lightgbm.Booster:
    size = len(examples)
    settings = COMMON | {
        "objective": "binary",
        "seed": seed,
        "learning_rate": 0.06,
        "num_leaves": int(np.clip(size**0.5 / 8, 6, 63)),
        "min_data_in_leaf": int(np.clip(size**0.5 / 4, 10, 200)),
        "feature_fraction": 0.3,
        "lambda_l2": 30,
        "extra_trees": size < SMALL,
    }
    return lightgbm.train(
        settings,
        _data(examples),
        MOST_TREES,
        valid_sets=[_data(held)],
        callbacks=[lightgbm.early_stopping(PATIENCE, verbose=False)],
    )


def _forest(examples: Examples, seed: int) -> lightgbm.Booster:
    """Under squared error a leaf holds its share of right answers, as in Breiman's forests."""
    settings = COMMON | {
        "objective": "l2",
        "boosting": "rf",
        "seed": seed,
        "num_leaves": 255,
        "min_data_in_leaf": int(np.clip(len(examples) ** 0.5 / 10, 10, 100)),
        "bagging_fraction": 0.5,
        "bagging_freq": 1,
        "feature_fraction": 0.5,
        "feature_fraction_bynode": 0.4,
    }
    return lightgbm.train(settings, _data(examples), FOREST_TREES)


def train(kind: str, examples: Examples, held: Examples, seed: int) -> Weights:
    examples, held = examples.take(examples.marked), held.take(held.marked)
    trees = _boost(examples, held, seed) if kind == "boosted" else _forest(examples, seed)
    return {"text": trees.model_to_string().encode(), "gain": trees.feature_importance("gain")}


def predict(kind: str, weights: Weights, examples: Examples) -> Floats:
    trees = lightgbm.Booster(model_str=weights["text"].decode())
    return np.asarray(trees.predict(_inputs(examples), num_threads=1), np.float64)
