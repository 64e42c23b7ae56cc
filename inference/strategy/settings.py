"""What can be chosen about a fit. The defaults were chosen on training data alone."""

from dataclasses import dataclass
from enum import StrEnum

from ontology.errors import InputError

# With less than this, the model counts and trains no network.
FEWEST_VIEWS, FEWEST_STUDENTS = 200, 5
FEWEST_STEPS, MOST_STEPS = 100, 6_000


class Sampling(StrEnum):
    RANDOM = "random"
    GROUP = "group"
    CLUSTERED = "clustered"
    ADAPTIVE = "adaptive"


@dataclass(frozen=True)
class Settings:
    sampler: Sampling = Sampling.RANDOM
    steps: int | None = None  # batches to train on; by default, set from the size of the log
    seed: int = 0
    embeddings: bool = True  # without them, the network has only learned ids
    joint: bool = True  # whether mastery and strategy inform each other
    max_gap: float | None = None  # between groups, in points of next-KC accuracy
    members: int = 4
    hidden: int = 128
    dropout: float = 0.2
    rate: float = 0.004
    batch_tokens: int = 448

    def __post_init__(self) -> None:
        if self.steps is not None and self.steps < 1:
            raise InputError("Ask for 1 training step or more.")
        if not 0 <= self.seed < 2**32:
            raise InputError("The seed is a whole number from 0 to 4294967295.")
        if self.max_gap is not None and not 0 <= self.max_gap <= 100:
            raise InputError("Give the gap in points of accuracy, from 0 to 100.")

    def steps_for(self, tokens: int) -> int:
        """A small log takes more passes than a large one, but fewer steps."""
        usual = round(0.7 * tokens**0.75)
        return self.steps or min(MOST_STEPS, max(FEWEST_STEPS, usual))


def is_enough(views: int, students: int) -> bool:
    return views >= FEWEST_VIEWS and students >= FEWEST_STUDENTS
