"""Load the tutor's libraries behind the first screen, so that opening a course is quick."""

import threading

_loading = threading.Lock()


def _load() -> None:
    with _loading:
        import numpy as np

        from ontology.spec import ConceptSpec, CourseSpec, Triple
        from tutor_app.tutoring import opening, quiz  # noqa: F401
        from tutor_app.tutoring.tutor import Tutor

        concepts = dict.fromkeys(("leaf", "plant"), ConceptSpec())
        tutor = Tutor(CourseSpec(concepts=concepts, links=[Triple("leaf", "part of", "plant")]))
        tutor.engine.beliefs(np.ones(2))


def start() -> None:
    threading.Thread(target=_load, daemon=True).start()


def wait() -> None:
    """Two threads that import the same large library can each see it half loaded."""
    with _loading:
        pass
