"""What can be chosen about a BKT fit."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from numbers import Real
from typing import Any, Literal

from inference.knowledge.settings import Settings, require

NAMES = ("prior", "learn", "forget", "guess", "slip")


def _is_rate(value: Any) -> bool:
    return isinstance(value, Real) and 0 <= float(value) <= 1


def _is_prior(value: Any) -> bool:
    if not isinstance(value, list | tuple) or len(value) != 2:
        return False
    return _is_rate(value[0]) and isinstance(value[1], Real) and 0 <= float(value[1]) < 1e12


@dataclass(frozen=True)
class BKTSettings(Settings):
    method: Literal["em", "grid", "genetic"] = "em"
    # sum: guess + slip < 1. bounded: that, and wrong answers alone never reach mastery.
    # half: both under 0.5. strict: guess < 0.3 and slip < 0.1.
    constraint: Literal["bounded", "sum", "half", "strict"] = "bounded"
    forget: bool = False
    guess_by: Literal["skill", "item"] = "skill"  # slip goes with it
    learn_by: Literal["skill", "item", "resource", "pair"] = "skill"
    # auto: each skill of a class's step, so that the fit can go back into its course; else set.
    several: Literal["auto", "set", "hardest", "each"] = "auto"
    # Whether each skill is drawn towards one fit over all skills. auto: only for a class.
    shrink: Literal["auto", "yes", "no"] = "auto"
    restarts: int = 8
    rounds: int = 200  # the most, of three EM steps each
    pooling: float = 10.0  # how many answers the value that is drawn towards counts for
    fixed: dict[str, float] = field(default_factory=dict)
    priors: dict[str, tuple[float, float]] = field(default_factory=dict)  # mode, and answers' worth

    def __post_init__(self) -> None:
        super().__post_init__()
        require(1 <= self.restarts <= 10_000, "Ask for between 1 and 10,000 restarts.")
        for given in (self.fixed, self.priors):
            require(
                isinstance(given, dict) and set(given) <= set(NAMES),
                f"The parameters that can be fixed or given priors are: {', '.join(NAMES)}.",
            )
        for name, value in self.fixed.items():
            require(_is_rate(value), f"Fix {name} at a number between 0 and 1.")
        for name, prior in self.priors.items():
            wanted = "a value between 0 and 1, and how many answers it is worth"
            require(_is_prior(prior), f"The prior for {name} needs {wanted}.")
        require(
            self.forget or "forget" not in self.priors,
            "A prior for forget needs a model with forgetting, such as bkt-forget.",
        )
        require(
            self.method == "em" or not self.detailed,
            "Parameters per item, resource or pair are too many to search. Use the method em.",
        )

    @property
    def detailed(self) -> bool:
        return self.guess_by != "skill" or self.learn_by != "skill"


def parse_fixed(texts: Iterable[str]) -> dict[str, float]:
    """From words such as guess=0.2."""
    return {name: value for name, (value,) in _parsed(texts, "guess=0.2").items()}


def parse_priors(texts: Iterable[str]) -> dict[str, tuple[float, ...]]:
    """From words such as slip=0.1:20."""
    return _parsed(texts, "slip=0.1:20 (a slip of 0.1, worth 20 answers)")


def _parsed(texts: Iterable[str], example: str) -> dict[str, tuple[float, ...]]:
    parsed = {}
    for text in texts:
        name, _, numbers = text.partition("=")
        try:
            parsed[name.strip()] = values = tuple(map(float, numbers.split(":")))
        except ValueError:
            values = ()
        require(len(values) == example.count(":") + 1, f"Write “{text}” like this: {example}.")
    return parsed
