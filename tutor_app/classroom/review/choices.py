"""The decisions that an instructor can take on links from the queue."""

from collections import Counter
from collections.abc import Sequence

from ontology.errors import InputError
from ontology.judging.interpreter import RULED_WRONG
from ontology.relations import Relations
from ontology.spec import Misconception, Ruling, Triple
from tutor_app.classroom.classroom import Classroom
from tutor_app.classroom.decisions import Decision, digest
from tutor_app.classroom.review.queue import Item, Use


def accept(classroom: Classroom, item: Item, uses: Sequence[Use]) -> Decision:
    """Each link says what is suggested for it or, with no suggestion, is added to the course."""
    if item.question:
        return _answer(item, right=True)
    added = add_links(classroom, [use for use in uses if not use.meant])
    rulings = (*added.rulings, *(_as_suggested(use) for use in uses if use.meant))
    return added.model_copy(
        update={"kind": "links" if added.links else "rulings", "rulings": rulings}
    )


def _as_suggested(use: Use) -> Ruling:
    """A list that denies some of the course's links is simply wrong."""
    denials = {claim.negated for claim in use.meant}
    if len(denials) > 1:
        return Ruling(says=use.words, verdict="wrong")
    return Ruling(says=use.words, means=[claim.words for claim in use.meant], negated=denials.pop())


def means(uses: Sequence[Use], link: Triple) -> Decision:
    """These wordings say what the course's `link` says."""
    return Decision(
        kind="rulings", rulings=tuple(Ruling(says=use.words, means=[link]) for use in uses)
    )


def _in_course_terms(classroom: Classroom, use: Use) -> Triple:
    """The link with the course's name for each concept that it is known to join."""
    labels, judgement, words = classroom.tutor.course.labels, use.judgement, use.words
    if judgement is None or judgement.items or judgement.verdict.is_settled:
        return words
    if judgement.claim and judgement.mix_up:
        return judgement.claim.words
    source = words.source if judgement.source is None else labels[judgement.source]
    target = words.target if judgement.target is None else labels[judgement.target]
    return Triple(source, words.relation, target)


def _topic(classroom: Classroom, uses: Sequence[Use]) -> str:
    concepts = classroom.tutor.course.concepts
    ends = (end for use in uses if use.judgement for end in use.judgement.concepts)
    topics = Counter(concepts[end].topic for end in ends)
    return topics.most_common(1)[0][0] if topics else ""


def add_links(classroom: Classroom, uses: Sequence[Use]) -> Decision:
    """The links are true, and the course gains them. Wordings of one statement make one link."""
    links: dict[object, Triple] = {}
    rulings = []
    for use in uses:
        words = _in_course_terms(classroom, use)
        is_known = use.judgement and use.judgement.facts and not use.judgement.verdict.is_settled
        link = links.setdefault(use.judgement.facts if use.judgement and is_known else words, words)
        rulings.append(Ruling(says=use.words, means=[link]))
    return Decision(
        kind="links",
        links=tuple(links.values()),
        rulings=tuple(rulings),
        topic=_topic(classroom, uses),
    )


def wrong(classroom: Classroom, item: Item, uses: Sequence[Use], feedback: str = "") -> Decision:
    """A false statement between the course's concepts is recorded, to catch any wording of it."""
    if item.question:
        return _answer(item, right=False)
    links: dict[Triple, None] = {}
    rulings = []
    for use in uses:
        judgement = use.judgement
        if (
            judgement
            and judgement.pair
            and use.words.relation
            and not (judgement.items or judgement.verdict.is_settled)
        ):
            link = _in_course_terms(classroom, use)
            links[link] = None
            rulings.append(Ruling(says=use.words, means=[link]))
        else:
            rulings.append(Ruling(says=use.words, verdict="wrong", feedback=feedback))
    if not links:
        return Decision(kind="rulings", rulings=tuple(rulings))
    first = next(iter(links))
    known = Misconception(
        id=f"review-{digest(*first)[:8]}",
        text=str(first),
        links=list(links),
        feedback=feedback or RULED_WRONG.feedback,
    )
    return Decision(kind="misconception", misconception=known, rulings=tuple(rulings))


def leave_unchecked(uses: Sequence[Use]) -> Decision:
    """The reader misread these. They lose its verdict, and wait in the queue."""
    rulings = (Ruling(says=use.words, verdict="unchecked") for use in uses)
    return Decision(kind="rulings", rulings=tuple(rulings))


def ignore(uses: Sequence[Use]) -> Decision:
    return Decision(kind="ignore", digests=tuple(digest(*use.words) for use in uses))


def name_concept(classroom: Classroom, use: Use, label: str, concept: str) -> Decision:
    """Everywhere, `label` is another name for the concept; with none, it is a new concept."""
    course = classroom.tutor.course
    if course.index.match(label) is not None:
        raise InputError(f"“{label}” already names a concept of the course.")
    if not concept:
        return Decision(kind="concept", text=label, topic=_topic(classroom, [use]))
    number = course.index.match(concept)
    if number is None:
        raise InputError(f"“{concept}” is not a concept of the course. Choose one from the list.")
    return Decision(kind="alias", text=label, meaning=course.labels[number])


def define_phrase(relations: Relations, phrase: str, meaning: str, *, backwards: bool) -> Decision:
    """Everywhere, `phrase` is a wording of the relation."""
    wording = relations.wording(meaning)
    if not phrase or relations.wording(phrase):
        raise InputError(f"“{phrase}” has a meaning in the course already, or is blank.")
    if wording is None or len(wording.senses) > 1:
        raise InputError(f"“{meaning}” is not one relation of the course. Choose from the list.")
    relation, flipped = wording.senses[0]
    return Decision(
        kind="inverse" if flipped != backwards else "wording", text=phrase, meaning=relation
    )


def _answer(item: Item, *, right: bool) -> Decision:
    assert item.question is not None
    return Decision(
        kind="right_answer" if right else "wrong_answer",
        text=item.text,
        meaning=item.question.authored,
        problem=item.question.problem,
    )
