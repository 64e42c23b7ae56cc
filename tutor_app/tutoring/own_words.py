"""Which of a student's words are waiting for the reader."""

from collections.abc import Iterator

from ontology.spec import Triple
from tutor_app.tutoring.grading import answer_to_read
from tutor_app.tutoring.history import History
from tutor_app.tutoring.tutor import Tutor


def words_to_read(tutor: Tutor, history: History) -> list[Triple]:
    """Every link ever drawn and answer typed that spelling alone leaves without a verdict."""
    return list(dict.fromkeys(_unsettled(tutor, history)))


def _unsettled(tutor: Tutor, history: History) -> Iterator[Triple]:
    for link in history.assertions:
        if tutor.interpreter.needs_reading(link.words):
            yield link.words
    for response in history.responses:
        if words := answer_to_read(tutor, response.turn.question, response.answer.response):
            yield words


def map_links(history: History) -> list[Triple]:
    return [link.words for link in history.standing.values()]
