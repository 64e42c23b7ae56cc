"""The learner's view of one student's own errors."""

from inference.misconceptions.prolog import prolog_available
from inference.progress import Progress, silent
from tutor_app.tutoring.learner import Learner

__all__ = ["own_patterns", "prolog_available"]


def own_patterns(learner: Learner, progress: Progress = silent) -> list[str]:
    return []
