"""The student asks: of the course, of their own map, or for a hint on a link."""

from dataclasses import dataclass

from ontology.answers import Answer, Answerer
from ontology.course import Course
from ontology.enquiry import LONGEST_QUESTION
from ontology.judging.contrasts import label_identity
from ontology.spec import ConceptSpec, CourseSpec, Triple
from ontology.verdicts import Judge
from tutor_app.store.events import Asked, Hinted
from tutor_app.tutoring import hints
from tutor_app.tutoring.session import Session


@dataclass(frozen=True, slots=True)
class MapAnswer:
    """`links` are the ids of the student's links that the answer followed."""

    answer: Answer
    links: tuple[str, ...]


def questions_left(session: Session) -> int | None:
    """None if there is no limit. Answers would undo withheld feedback, so that allows none."""
    allowed = session.tutor.course.spec.settings.questions_allowed
    if session.feedback_mode == "withheld":
        return 0
    used = sum(it.of == "course" and it.answered for it in session.history.asked)
    return None if allowed is None else max(0, allowed - used)


def ask_course(session: Session, question: str) -> Answer:
    course = session.tutor.course
    answer = Answer("You have no questions left in this course.", informs=False)
    if questions_left(session) != 0:
        answer = Answerer(session.tutor.verdicts).answer(question)
    concepts = tuple(course.labels[it] for it in answer.concepts)
    told = tuple(map(course.triple, answer.chain))
    text = question[:LONGEST_QUESTION]
    session.record(Asked("ask", text, answer.text, "course", answer.informs, concepts, told))
    return answer


def ask_map(session: Session, question: str) -> MapAnswer:
    """Answer from the student's links alone. The course lends only its vocabulary."""
    course, lends_names = session.tutor.course, session.feedback_mode != "withheld"
    names: dict[int | str, str] = {}
    concepts: dict[str, ConceptSpec] = {}

    def name(label: str) -> str:
        known = session.learner.concept_of(label) if lends_names else None
        first = names.setdefault(label_identity(label) if known is None else known, label)
        aliases = [] if known is None else [course.labels[known], *course.concepts[known].aliases]
        concepts.setdefault(first, ConceptSpec(aliases=aliases))
        return first

    for concept in session.map.concepts.values():
        name(concept.label)
    links = {
        key: Triple(name(words.source), words.relation, name(words.target))
        for key, words in session.map.triples().items()
    }
    # One link between two concepts doesn't mean that the student denies any other.
    relations = {
        relation.label: relation.spec.model_copy(update={"complete": False, "distinct": False})
        for relation in course.relations.all.values()
    }
    own = Course(CourseSpec(relations=relations, concepts=concepts, links=list(links.values())))
    answer = Answerer(Judge(own), "Your map").answer(question)
    followed = set(map(own.triple, answer.chain))
    session.record(Asked("ask", question[:LONGEST_QUESTION], answer.text, "map", answer.informs))
    return MapAnswer(answer, tuple(key for key, words in links.items() if words in followed))


def link_hint(session: Session, link: str) -> Hinted | None:
    level = len(session.history.link_hints.get(link, ())) + 1
    if not hints.can_hint(session.verdict(link)) or level > hints.LEVELS:
        return None
    words = session.history.standing[link].words
    hint = hints.link_hint(session.tutor.course, session.learner.judge(words), level)
    hinted = Hinted("hint", link, level, hint.text, words, hint.told)
    session.record(hinted)
    return hinted
