"""The course's recorded misconceptions that several students hold. This needs no Prolog."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from inference.misconceptions.evidence import Attempt, Evidence
from inference.misconceptions.prevalence import tally
from inference.misconceptions.prolog import quoted
from ontology.course import Course, pair
from ontology.spec import Misconception
from tutor_app.classroom.findings_model import Finding
from tutor_app.classroom.findings_rules import FEWEST_HOLDERS, Holding, diagnostic
from tutor_app.tutoring.learner import Learner

FIRE, LEAST_SLIP, MOST_SLIP = 0.7, 0.01, 0.15
# The instructor has vouched for the idea, so being more likely than not to hold it is enough.
NAMED_FROM = 0.5


def known_findings(evidence: Evidence, learners: Mapping[str, Learner]) -> Iterator[Finding]:
    course = evidence.course
    drawn: dict[str, dict[int, list[Attempt]]] = defaultdict(lambda: defaultdict(list))
    answered: dict[str, dict[int, set[str]]] = defaultdict(lambda: defaultdict(set))
    for student, (own, learner) in enumerate(
        zip(evidence.attempts, learners.values(), strict=True)
    ):
        distinct = {it.judgement.facts: it for it in reversed(own) if it.judgement.misconception}
        for attempt in distinct.values():
            if known := attempt.judgement.misconception:
                drawn[known.id][student].append(attempt)
        for graded in learner.graded:
            if graded.grade.misconception and not graded.grade.claim:
                answered[graded.grade.misconception][student].add(
                    graded.response.turn.question.item
                )
    for known in course.spec.misconceptions:
        wrong = Counter({student: len(it) for student, it in drawn[known.id].items()})
        wrong.update({student: len(it) for student, it in answered[known.id].items()})
        if len(wrong) < FEWEST_HOLDERS:
            continue
        right = _passed_up(known, drawn[known.id], evidence, learners)
        slip = _slip(wrong, right)
        tallies = {it: tally(wrong[it], right[it], FIRE, slip) for it in wrong + right}
        holding = Holding(tallies, drawn[known.id], list(learners), NAMED_FROM)
        if len(holding.students) >= FEWEST_HOLDERS:
            yield _finding(known, holding, slip, course)


def _passed_up(
    known: Misconception,
    drawn: Mapping[int, list[Attempt]],
    evidence: Evidence,
    learners: Mapping[str, Learner],
) -> Counter[int]:
    """Each student's right first attempts at the links and questions where it would have shown."""
    course, links = evidence.course, evidence.vocabulary.links
    right: Counter[int] = Counter()
    erred = {(student, it.judgement.pair) for student, own in drawn.items() for it in own}
    for joined in {pair(course.number(it.source), course.number(it.target)) for it in known.links}:
        if joined in course.between:
            stated = [links[it.number] for it in course.between[joined] if it.number in links]
            drawers = {student for it in stated for student in evidence.right[it]}
            right.update(it for it in drawers if (it, joined) not in erred)
    for student, learner in enumerate(learners.values()):
        for graded in learner.graded:
            question = graded.response.turn.question
            spec = learner.tutor.authored.get((question.problem, question.authored))
            if spec and graded.grade.outcome == "right" and not graded.response.attempt:
                right[student] += any(it.misconception == known.id for it in spec.wrong)
    if 2 * len(+right) < len(learners):
        # Too few met a link or question against it, and the tutor probes only those it suspects.
        # All that the others show is that they never drew it.
        right.update(it for it in range(len(learners)) if it not in drawn and not right[it])
    return right


def _slip(wrong: Counter[int], right: Counter[int]) -> float:
    """The rate among students who got most of several chances right."""
    sound = [it for it in right if right[it] > max(wrong[it], 1)]
    chances = sum(wrong[it] + right[it] for it in sound)
    return min(MOST_SLIP, max(LEAST_SLIP, (sum(wrong[it] for it in sound) + 0.2) / (chances + 10)))


def _finding(known: Misconception, holding: Holding, slip: float, course: Course) -> Finding:
    claim = known.text or (str(known.links[0]) if known.links else known.id)
    questions = [
        it.text
        for it in course.spec.questions
        if any(wrong.misconception == known.id for wrong in it.wrong)
    ]
    questions += [diagnostic(it, None) for it in known.links[:1]]
    facts = (f"believes({', '.join(map(quoted, it))})." for it in known.links)
    return Finding(
        key=known.id,
        rule=known.rule or "\n".join(facts) or f"holds({quoted(known.id)}).",
        text=f"{holding.count} hold a misconception that the course records: {claim.rstrip('.')}.",
        claim=claim,
        students=holding.students,
        links=holding.links,
        prevalence=holding.estimate.share,
        interval=holding.estimate.interval,
        holders=holding.holders,
        question=next(iter(questions), f"True or false, and why: {claim}?"),
        feedback=known.feedback,
        predicted=list(known.links),
        fire=FIRE,
        slip=round(slip, 4),
        known=True,
    )
