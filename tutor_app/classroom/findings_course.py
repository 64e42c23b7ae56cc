"""Where the class's work suggests that the course, and not the class, falls short."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence

from inference.misconceptions.evidence import Statement
from inference.misconceptions.standing import Standings
from ontology.course import Course
from ontology.relations import KIND, PART, core
from ontology.spec import Triple
from ontology.verdicts import Judgement, Verdict
from ontology.words import label_key, tokens
from tutor_app.classroom.findings_model import Omission, Split
from tutor_app.tutoring.learner import Learner

# A group does well unless a random one would do as badly less often than this.
WEAK = 0.005
LONGEST_PART, MOST_PARTS = 5, 8
_JOINERS = {"of", "for", "to", "from", "against", "and", "or", "in", "on", "with"}


def _several(size: int) -> float:
    return max(2 if size < 15 else 3, size / 12)


def omissions(
    standings: Standings, explained: Collection[Statement], students: Sequence[str]
) -> list[Omission]:
    """Unchecked links that several share, who otherwise do well, and that no rule explains."""
    evidence = standings.evidence
    shared: dict[tuple[object, ...], dict[int, Triple]] = defaultdict(dict)
    reworded = set()
    for student, own in enumerate(evidence.attempts):
        for words, judgement, _, corrected, _ in own:
            # A guess suggests that the course has the link, and a mix-up that it is false.
            if not (
                judgement.verdict.is_settled or judgement.likely or judgement.mix_up or corrected
            ):
                key = _sameness(words, judgement, standings)
                shared[key].setdefault(student, words)
                reworded |= {key} if judgement.verdict is Verdict.REWORDED else set()
    found = []
    for key, drawers in sorted(shared.items(), key=lambda it: -len(it[1])):
        if len(drawers) < _several(len(students)) or key in explained:
            continue
        ruled_out = (
            isinstance(key, Statement) and key in evidence.other and standings[key] == "wrong"
        )
        if ruled_out or standings.chance_so_weak(drawers) < WEAK:
            continue
        words = Counter(drawers.values()).most_common(1)[0][0]
        lack = (
            "in words that the course doesn't know" if key in reworded else "which the course lacks"
        )
        link = f"“{words.source}” {words.relation or '—'} “{words.target}”"
        text = f"{len(drawers)} of {len(students)} students drew {link}, {lack}."
        names = [students[it] for it in drawers]
        found.append(Omission(text, "wording" if key in reworded else "link", *words, names))
    return found


def _sameness(words: Triple, judgement: Judgement, standings: Standings) -> tuple[object, ...]:
    source, target = judgement.source, judgement.target
    vocabulary = standings.evidence.vocabulary
    if source is not None and target is not None and judgement.facts:
        return vocabulary.of_attempt(words, judgement) or ()
    return (
        label_key(words.source) if source is None else source,
        label_key(core(words.relation)),
        label_key(words.target) if target is None else target,
    )


def splits(course: Course, learners: Mapping[str, Learner]) -> list[Split]:
    """Concepts under which several students each put two or more of their own, some in common."""
    divided: dict[int, dict[str, dict[str, str]]] = defaultdict(dict)
    for student, learner in learners.items():
        own: dict[int, dict[str, str]] = defaultdict(dict)
        for concept, label in _finer(course, learner):
            own[concept].setdefault(label_key(label), label)
        for concept, parts in own.items():
            if len(parts) > 1:
                divided[concept][student] = parts
    found = []
    for concept, by_student in sorted(divided.items(), key=lambda it: -len(it[1])):
        counts = Counter(key for parts in by_student.values() for key in parts)
        shared = [key for key, count in counts.most_common(MOST_PARTS) if count > 1]
        names = [name for name, parts in by_student.items() if parts.keys() & set(shared)]
        if len(shared) > 1 and len(names) >= _several(len(learners)):
            labels = {key: label for parts in by_student.values() for key, label in parts.items()}
            whole, finer = course.labels[concept], [labels[key] for key in shared]
            text = (
                f"{len(names)} of {len(learners)} students split “{whole}” into concepts that the "
                f"course lacks, such as “{finer[0]}” and “{finer[1]}”."
            )
            found.append(Split(text, whole, finer, names))
    return found


def _finer(course: Course, learner: Learner) -> Iterator[tuple[int, str]]:
    """The student's own labels, each with a concept of the course that it narrows."""
    standing = learner.history.standing
    understood = {
        label
        for key, link in learner.evidence.items()
        if link.judgement.claim or link.judgement.likely
        for label in standing[key].words[::2]
    }
    for concept in learner.history.map.concepts.values():
        if learner.concept_of(concept.label) is None and concept.label not in understood:
            yield from ((it, concept.label) for it in _named_within(course, concept.label))
    reached = learner.reached()
    for key, link in learner.evidence.items():
        words = standing[key].words
        source, target = link.judgement.source, link.judgement.target
        if (source is None) == (target is None) or link.judgement.likely:
            continue
        known, label = (target, words.source) if source is None else (source, words.target)
        wording = course.relations.wording(words.relation)
        if known is None or wording is None:
            continue
        senses = wording.senses
        if all(it.relation in (KIND, PART) and it.flipped == (target is None) for it in senses):
            yield known, label
            continue
        # Two labels in the place of one concept that the map lacks.
        replaced = [
            it.source + it.target - known
            for it in course.touching[known]
            if it.wording == wording and (it.target if source is None else it.source) == known
        ]
        if len(replaced) == 1 and replaced[0] not in reached:
            yield replaced[0], label


def _named_within(course: Course, label: str) -> set[int]:
    """The concept whose name is the longest ending or beginning of a short label."""
    words = tokens(label)
    if not _JOINERS.isdisjoint(word.casefold() for word in words[-2:-1]):
        return set()  # "Detection of attacks" is no kind of attack.
    for size in reversed(range(1, len(words) if len(words) <= LONGEST_PART else 0)):
        for part in (words[-size:], words[:size]):
            if found := course.index.exact(" ".join(part)):
                return found
    return set()
