"""What a decision would do, worked out before it is taken."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ontology.judging.contrasts import label_identity, link_identity
from ontology.spec import Triple
from ontology.verdicts import Verdict
from tutor_app.classroom.classroom import Classroom
from tutor_app.classroom.decisions import Decision, base_course, decided
from tutor_app.classroom.review.queue import Use
from tutor_app.classroom.roster import entries_of
from tutor_app.classroom.uploaders import name_words
from tutor_app.tutoring.tutor import Tutor


@dataclass(frozen=True, slots=True)
class Change:
    words: Triple
    before: Verdict
    after: Verdict
    students: int

    def __str__(self) -> str:
        who = f" ({self.students} students)" if self.students > 1 else ""
        return f"“{self.words}”{who}: {self.before.caption} → {self.after.caption}"


def changes(classroom: Classroom, decision: Decision) -> list[Change]:
    """Every link on the class's maps whose verdict the decision would change."""
    course, _ = decided(base_course(classroom.store), [*classroom.decisions, decision])
    judge, counts = Tutor(course).judge, Counter[tuple[Triple, Verdict, Verdict]]()
    for learner in classroom.learners.values():
        for key, link in learner.evidence.items():
            words = learner.history.standing[key].words
            after = judge(words, learner.readings.get(words))
            is_held_back = words in learner.history.disputed and after.claim and not after.ruled
            if after.verdict != link.judgement.verdict and not is_held_back:
                counts[words, link.judgement.verdict, after.verdict] += 1
    return [Change(*change, students) for change, students in counts.most_common()]


def unshown(found: Sequence[Change], shown: Sequence[Use]) -> list[Change]:
    """The changes to links other than those that the instructor was deciding on."""
    seen = {link_identity(use.words) for use in shown}
    return [
        change
        for change in found
        if link_identity(change.words) not in seen
        and (change.before.is_settled or change.after.is_settled)
    ]


def cautions(classroom: Classroom, decision: Decision) -> list[str]:
    """Reasons to ask first: what is added to the course goes into packs and research exports."""
    course = classroom.tutor.course
    links = (*decision.links, *(decision.misconception.links if decision.misconception else ()))
    labels = {end for link in links for end in link[::2]}
    phrases = {link.relation for link in links}
    if decision.kind in ("alias", "concept"):
        labels.add(decision.text)
    elif decision.text:
        phrases.add(decision.text)
    new_labels = sorted(label for label in labels if course.index.match(label) is None)
    new_phrases = sorted(phrase for phrase in phrases if not course.relations.wording(phrase))
    personal = _personal_words(classroom)
    found = [
        f"“{text}” matches a name or id in the class."
        for text in (*new_labels, *new_phrases)
        if personal.intersection(name_words(text))
    ]
    writers = Counter(
        label
        for learner in (classroom.learners.values() if new_labels else ())
        for label in {label_identity(box.label) for box in learner.history.map.concepts.values()}
    )
    alone = [f"“{label:.60}”" for label in new_labels if writers[label_identity(label)] <= 1]
    if alone:
        more = f" and {len(alone) - 3} more" if alone[3:] else ""
        found.append(f"Only one student wrote {', '.join(alone[:3])}{more}.")
    return found


def _personal_words(classroom: Classroom) -> set[str]:
    people = [
        text for student in classroom.students.values() for text in (student.name, student.id)
    ]
    people += [code for entry in entries_of(classroom.store).values() for code in entry.ids]
    personal = {word for text in people for word in name_words(text) if len(word) > 2}
    return personal - {
        word for label in classroom.tutor.course.labels for word in name_words(label)
    }
