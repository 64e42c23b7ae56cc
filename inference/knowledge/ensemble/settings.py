"""What can be chosen about the ensemble."""

from dataclasses import dataclass

from inference.knowledge.ensemble.library import LEARNERS
from inference.knowledge.settings import Settings, require


@dataclass(frozen=True)
class EnsembleSettings(Settings):
    # Names with commas between, or "all". The Bayesian models are always in the library.
    learners: str = "lstm,boosted,forest,logistic,boosted-new-skill,forest-new-skill"
    folds: int = 5  # the most hold-out sets; each learner is fitted once for each
    # The most steps that one learner goes through, over all its folds. It bounds the time.
    budget: int = 900_000
    remember: bool = True  # whether a fitted student's later steps follow on from their history

    def __post_init__(self) -> None:
        super().__post_init__()
        require(1 <= self.folds <= 20, "The setting “folds” must be between 1 and 20.")
        require(self.budget >= 100, "The setting “budget” must be at least 100.")
        require(
            isinstance(self.learners, str) and self._asked <= {*LEARNERS, "all"},
            f"The setting “learners” must be all, or some of: {','.join(LEARNERS)}.",
        )

    @property
    def _asked(self) -> set[str]:
        return set(self.learners.replace(",", " ").split())

    @property
    def chosen(self) -> list[str]:
        return [name for name in LEARNERS if self._asked & {name, "all"}]
