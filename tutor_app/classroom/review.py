"""The review queue: what the course couldn't judge, grouped so one decision settles many links."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from ontology.course import Course, pair
from ontology.errors import InputError
from ontology.spec import Misconception, Triple, tidy
from ontology.verdicts import Judgement, Verdict
from ontology.words import label_key
from tutor_app.classroom.classroom import Classroom
from tutor_app.classroom.decisions import Decision, Kind, digest
from tutor_app.classroom.roster import entries_of
from tutor_app.classroom.uploaders import name_words
from tutor_app.store.events import Question

SUGGEST_FROM = 70
# Suggestions are the slow part, and nobody reads this far down.
SUGGESTED = 300


@dataclass(frozen=True, slots=True)
class Use:
    """One link or answer in its own words, and who gave it."""

    words: Triple
    students: tuple[str, ...]


@dataclass(frozen=True)
class Item:
    """`settles` is the most student links and answers that one decision on it gives a verdict."""

    kind: Literal["label", "link", "wording", "answer"]
    text: str
    uses: list[Use]
    settles: int
    suggestion: str = ""
    question: Question | None = None
    # The class uses this wording for other relations too, so it is no synonym of this one.
    vague: bool = False

    @property
    def students(self) -> set[str]:
        return {student for use in self.uses for student in use.students}


def _size(uses: Iterable[Use]) -> int:
    return sum(len(use.students) for use in uses)


def _unsettled(classroom: Classroom) -> tuple[list[Use], dict[Triple, Question]]:
    given: dict[Triple, list[str]] = defaultdict(list)
    questions: dict[Triple, Question] = {}
    for student, learner in classroom.learners.items():
        for key, link in learner.evidence.items():
            if link.judgement.verdict in (Verdict.UNKNOWN, Verdict.REWORDED):
                given[learner.history.standing[key].words].append(student)
        for it in learner.graded:
            question = it.response.turn.question
            if it.grade.outcome == "unscored" and (it.grade.claim or question.form == "short"):
                words = it.grade.claim or Triple(
                    question.text, "→", tidy(it.response.answer.response)
                )
                given[words].append(student)
                questions |= {} if it.grade.claim else {words: question}
    ignored = {it for decision in classroom.decisions for it in decision.digests}
    uses = [
        Use(words, tuple(students))
        for words, students in given.items()
        if not (ignored and digest(*words) in ignored)
    ]
    return sorted(uses, key=lambda it: -len(it.students)), questions


def queue(classroom: Classroom) -> list[Item]:
    judge = classroom.tutor.judge
    uses, questions = _unsettled(classroom)
    groups: dict[tuple[object, ...], list[Use]] = defaultdict(list)
    for use in uses:
        if use.words in questions:
            groups["answer", use.words.source, label_key(use.words.target)].append(use)
            continue
        judgement = judge(use.words)
        if judgement.verdict is Verdict.REWORDED:
            meant = judgement.chain[0]
            forwards = meant.source == judgement.source
            groups["wording", label_key(use.words.relation), meant.phrase, forwards].append(use)
        elif judgement.source is not None and judgement.target is not None:
            groups["link", pair(judgement.source, judgement.target)].append(use)
        for stranger in dict.fromkeys(map(label_key, _strangers(use.words, judgement))):
            groups["label", stranger].append(use)
    items, meanings = [], Counter(key[1] for key in groups if key[0] == "wording")
    for place, (key, group) in enumerate(sorted(groups.items(), key=lambda it: -_size(it[1]))):
        words, size = group[0].words, _size(group)
        if key[0] == "label":
            items.append(_label_item(classroom, str(key[1]), group, place < SUGGESTED))
        elif key[0] == "wording":
            meant = judge(words).chain[0]
            said = f"{meant.phrase or 'no words'}{'' if key[3] else ' (backwards)'}"
            text, vague = words.relation or "(no words)", meanings[key[1]] > 1
            items.append(Item("wording", text, group, size, said, vague=vague))
        elif key[0] == "link":
            items.append(Item("link", str(words), group, size))
        else:
            items.append(Item("answer", words.target, group, size, question=questions[words]))
    # Rewordings already have a verdict of sorts, so between equals they come last.
    return sorted(items, key=lambda it: (-it.settles, it.kind == "wording", -_size(it.uses)))


def _strangers(words: Triple, judgement: Judgement) -> Iterator[str]:
    for label, concept in ((words.source, judgement.source), (words.target, judgement.target)):
        if concept is None:
            yield label


def _label_item(classroom: Classroom, key: str, uses: list[Use], suggest: bool) -> Item:
    course, judge = classroom.tutor.course, classroom.tutor.judge
    label = next(it for it in uses[0].words[::2] if label_key(it) == key)
    anchors = Counter(it for use in uses for it in judge(use.words).concepts * len(use.students))
    suggestion = ""
    if suggest:
        # A lookalike that the course joins to the same concepts is the likeliest meaning.
        alike = course.index.suggest(label, 5, SUGGEST_FROM)
        best = max(alike, key=lambda it: _shared(course, it, anchors), default=None)
        suggestion = "" if best is None else course.labels[best]
    return Item("label", label, uses, anchors.total(), suggestion)


def _shared(course: Course, concept: int, anchors: Counter[int]) -> int:
    return sum(anchors[it] for it in course.neighbours(concept))


def _in_course_terms(classroom: Classroom, words: Triple) -> Triple:
    labels, judgement = classroom.tutor.course.labels, classroom.tutor.judge(words)
    source = words.source if judgement.source is None else labels[judgement.source]
    target = words.target if judgement.target is None else labels[judgement.target]
    return Triple(source, words.relation, target)


def _topic(classroom: Classroom, uses: Sequence[Use]) -> str:
    concepts, judge = classroom.tutor.course.concepts, classroom.tutor.judge
    topics = Counter(concepts[it].topic for use in uses for it in judge(use.words).concepts)
    return topics.most_common(1)[0][0] if topics else ""


def accept(classroom: Classroom, item: Item) -> Decision:
    """Take the item's suggestion."""
    course, words = classroom.tutor.course, item.uses[0].words
    if item.question:
        question = item.question
        return Decision(
            kind="right_answer", text=item.text, meaning=question.authored, problem=question.problem
        )
    if item.kind == "label":
        concept = course.index.match(item.suggestion)
        if concept is None:
            raise InputError(f"Choose the course's concept that “{item.text}” is another name for.")
        return Decision(kind="alias", text=item.text, meaning=course.labels[concept])
    if item.kind == "wording":
        judgement = classroom.tutor.judge(words)
        fact = judgement.chain[0].fact
        # A phrase that already means something else, or nothing, can only be accepted link by link.
        if fact and words.relation and not (judgement.facts or judgement.negated or item.vague):
            kind: Kind = "wording" if fact.source == judgement.source else "inverse"
            return Decision(kind=kind, text=words.relation, meaning=fact.relation)
        return add_links(classroom, item.uses, every_wording=True)
    return add_links(classroom, item.uses)


def add_links(
    classroom: Classroom, uses: Sequence[Use], *, every_wording: bool = False
) -> Decision:
    """Add each pair's commonest wording. The other wordings then come back as rewordings."""
    links: dict[object, Triple] = {}
    for use in sorted(uses, key=lambda it: not it.words.relation):
        words = _in_course_terms(classroom, use.words)
        links.setdefault(words if every_wording else frozenset(map(label_key, words[::2])), words)
    if every_wording and not all(link.relation for link in links.values()):
        raise InputError("A link with no words can't earn a mark. Ignore it instead.")
    return Decision(kind="links", links=tuple(links.values()), topic=_topic(classroom, uses))


def anchored(classroom: Classroom, item: Item) -> list[Use]:
    """The item's links whose other end the course already has."""
    return [use for use in item.uses if classroom.tutor.judge(use.words).concepts]


def add_concept(classroom: Classroom, item: Item) -> Decision:
    return Decision(kind="concept", text=item.text, topic=_topic(classroom, item.uses))


def record_wrong(classroom: Classroom, item: Item, uses: Sequence[Use], feedback: str) -> Decision:
    if question := item.question:
        return Decision(
            kind="wrong_answer", text=item.text, meaning=question.authored, problem=question.problem
        )
    links = list(
        dict.fromkeys(_in_course_terms(classroom, it.words) for it in uses if it.words.relation)
    )
    if not links:
        raise InputError("A link with no words says nothing that could be wrong.")
    known = Misconception(
        id=f"review-{digest(*links[0])[:8]}", text=str(links[0]), links=links, feedback=feedback
    )
    return Decision(kind="misconception", misconception=known, topic=_topic(classroom, uses))


def ignore(uses: Sequence[Use]) -> Decision:
    return Decision(kind="ignore", digests=tuple(digest(*use.words) for use in uses))


def cautions(classroom: Classroom, decision: Decision) -> list[str]:
    """Reasons to ask first: an accepted label goes into packs and research exports."""
    links = (*decision.links, *(decision.misconception.links if decision.misconception else ()))
    labels = {end for link in links for end in link[::2]}
    labels |= {decision.text} if decision.kind in ("alias", "concept") else set()
    new = sorted(it for it in labels if classroom.tutor.course.index.match(it) is None)
    if not new:
        return []
    people = [it for student in classroom.students.values() for it in (student.name, student.id)]
    people += [it for entry in entries_of(classroom.store).values() for it in entry.ids]
    personal = {word for text in people for word in name_words(text) if len(word) > 2}
    personal -= {word for label in classroom.tutor.course.labels for word in name_words(label)}
    users: dict[str, set[str]] = defaultdict(set)
    for use in _unsettled(classroom)[0]:
        for end in use.words[::2]:
            users[label_key(end)].update(use.students)
    found = []
    for label in new:
        if personal.intersection(name_words(label)):
            found.append(f"“{label}” matches a name or id in the class.")
        elif len(users[label_key(label)]) == 1:
            found.append(f"Only one student wrote “{label}”.")
    return found
