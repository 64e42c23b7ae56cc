"""The Research view's plots."""

from collections import Counter
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from inference.knowledge.arrays import logistic
from inference.knowledge.model import Rows

# From Okabe and Ito's colour-blind-safe palette; they read on light and dark alike.
OBSERVED, PREDICTED, KNOWN = "#2b8cca", "#d55e00", "#009e73"
# A learning curve's tail, where few students are left, is noise.
TAIL_SHARE, LONGEST_CURVE = 0.03, 60
PATHS, LONGEST_PATH = (OBSERVED, PREDICTED, KNOWN, "#cc79a7", "#e69f00"), 30


def _column(rows: Rows, name: str) -> Any:
    return np.array([row[name] for row in rows], float)


def _axes(figure: Figure, title: str, across: str, up: str) -> Axes:
    axes = figure.add_subplot(xlabel=across, ylabel=up, ylim=(-0.04, 1.04))
    axes.set_title(title if len(title) < 70 else f"{title[:68]}…", loc="left")
    return axes


def _legend(figure: Figure) -> None:
    figure.legend(loc="outside lower center", ncols=5)


def _observed(axes: Axes, across: Any, rows: Rows) -> None:
    """With Wilson's 95% interval."""
    share, count = _column(rows, "observed"), _column(rows, "answers")
    middle = (share * count + 1.92) / (count + 3.84)
    half = 1.96 * np.sqrt(share * (1 - share) * count + 0.96) / (count + 3.84)
    axes.vlines(across, middle - half, middle + half, color=OBSERVED, alpha=0.35)
    axes.plot(across, share, "o", color=OBSERVED, markersize=4, label="Observed, with 95% interval")


def learning_curve(figure: Figure, title: str, rows: Rows) -> None:
    rows = [
        row for row in rows[:LONGEST_CURVE] if row["answers"] >= TAIL_SHARE * rows[0]["answers"]
    ]
    axes, across = _axes(figure, title, "Opportunity", "Share right"), _column(rows, "opportunity")
    _observed(axes, across, rows)
    axes.plot(across, _column(rows, "predicted"), ".-", color=PREDICTED, label="Predicted")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    _legend(figure)


def item_curve(figure: Figure, title: str, rows: Rows, item: dict[str, Any]) -> None:
    """`item` is the item's row of parameters, if it has one."""
    heading = next(iter(rows[0])) if rows else "ability"
    wording = "Ability" if heading == "ability" else "The student's share right over all items"
    axes, across = _axes(figure, title, wording, "Share right"), _column(rows, heading)
    _observed(axes, across, rows)
    if "discrimination" in item and heading == "ability":
        ability, guess = np.linspace(-4, 4, 81), item.get("guessing", 0)
        knowing = logistic(item["discrimination"] * ability + item["intercept"])
        axes.plot(ability, guess + (1 - guess) * knowing, color=PREDICTED, label="Item curve")
    else:
        axes.plot(across, _column(rows, "predicted"), ".-", color=PREDICTED, label="Predicted")
    _legend(figure)


def trace(figure: Figure, title: str, rows: Rows) -> None:
    alone = len({row["skill"] for row in rows}) == 1
    axes = _axes(figure, title, "Opportunity" if alone else "The student's step", "Probability")
    step = np.arange(len(rows)) + 1 if alone else _column(rows, "step")
    correct = _column(rows, "correct")
    for outcome, marker, name in ((1, "o", "Right"), (0, "x", "Wrong")):
        chosen = correct == outcome
        axes.plot(step[chosen], correct[chosen], marker, color=OBSERVED, markersize=4, label=name)
    axes.plot(step, _column(rows, "p_correct"), ".-", color=PREDICTED, label="P(correct)")
    if "p_known" in rows[0]:
        axes.plot(step, _column(rows, "p_known"), ".--", color=KNOWN, label="P(known)")
    if "ability" in rows[0]:
        ability, error = _column(rows, "ability"), _column(rows, "ability_se")
        beside = axes.twinx()
        beside.set_ylabel("Ability")
        beside.plot(step, ability, "--", color=KNOWN, label="Ability ± standard error")
        beside.fill_between(step, ability - error, ability + error, color=KNOWN, alpha=0.12)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    _legend(figure)


def strategy_paths(figure: Figure, ways: Counter[tuple[str, ...]]) -> None:
    """The commonest strategies on one problem, each as a line that is as thick as it is common."""
    common, total = ways.most_common(len(PATHS)), ways.total()
    title = f"The commonest {len(common)} of {len(ways):,} strategies, in {total:,} training views"
    axes = _axes(figure, title, "Step", "")
    kcs = list(dict.fromkeys(kc for way, _ in common for kc in way[:LONGEST_PATH]))
    for rank, (way, count) in enumerate(common):
        # Shifted a little, so that shared stretches stay visible.
        heights = [kcs.index(kc) + 0.08 * (rank - len(common) // 2) for kc in way[:LONGEST_PATH]]
        share, cut = count / total, ", cut short" * (len(way) > LONGEST_PATH)
        style = {"color": PATHS[rank], "linewidth": 1 + 5 * share, "label": f"{share:.0%}{cut}"}
        axes.plot(range(1, len(heights) + 1), heights, "o-", **style)  # type: ignore[arg-type]
    axes.set_yticks(
        range(len(kcs)), [kc if len(kc) < 40 else f"{kc[:24]}…{kc[-14:]}" for kc in kcs]
    )
    axes.set_ylim(len(kcs) - 0.5, -0.5)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    _legend(figure)
