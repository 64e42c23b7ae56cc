"""The tables that describe a fitted ensemble. Errors are those of the internal hold-out sets."""

import numpy as np

from inference.knowledge.arrays import Floats
from inference.knowledge.ensemble.selection import shares
from inference.knowledge.ensemble.training import Trained
from inference.knowledge.model import Rows, rows_of

BLEND = "(the blend)"


def members_table(trained: Trained, weights: Floats, blended: Floats) -> Rows:
    errors = (np.vstack([blended, trained.chances]) - trained.correct) ** 2
    new = trained.new_skill

    def rmse(part: Floats) -> Floats:
        counts = (~np.isnan(part)).sum(axis=1)
        return np.asarray(np.sqrt(np.nansum(part, axis=1) / np.where(counts, counts, np.nan)))

    blend, *members = rows_of(
        member=[BLEND, *trained.fits],
        weight=np.append(np.nan, shares(trained.chances, weights).mean(axis=1)),
        selected=np.append(np.nan, weights),
        coverage=(~np.isnan(errors)).mean(axis=1),
        rmse=rmse(errors),
        rmse_with_history=rmse(errors[:, ~new]),
        rmse_new_skill=rmse(errors[:, new]),
    )
    return [*sorted(members, key=lambda row: -row["weight"]), blend]


def importance_table(trained: Trained) -> Rows:
    """Each feature's share of the gain from splits, averaged over the tree members."""
    gains = [fit["gain"] for fits in trained.fits.values() for fit in fits if "gain" in fit]
    shares = [gain / gain.sum() for gain in gains if gain.sum() > 0]
    if not shares:
        return []
    rows = rows_of(feature=[*trained.features, "which skill"], importance=np.mean(shares, axis=0))
    return sorted(rows, key=lambda row: -row["importance"])
