"""What a class's work says: misconceptions, gaps, and where the course itself falls short."""

from inference.misconceptions.evidence import Evidence
from inference.misconceptions.mining import Limits, Mined, mine
from inference.misconceptions.prolog import PrologError
from inference.misconceptions.standing import Standings
from inference.progress import Progress, silent, within
from tutor_app.classroom.classroom import Classroom
from tutor_app.classroom.findings_course import omissions, splits
from tutor_app.classroom.findings_gaps import Coverage
from tutor_app.classroom.findings_known import known_findings
from tutor_app.classroom.findings_model import Finding, Findings, as_known
from tutor_app.classroom.findings_rules import rule_findings
from tutor_app.tutoring.patterns import attempts

__all__ = ["Finding", "Findings", "as_known", "find"]

# With fewer students, or fewer checked links for each, most misconceptions go unnoticed.
ENOUGH_STUDENTS, ENOUGH_LINKS = 12, 12


def find(
    classroom: Classroom, progress: Progress = silent, limits: Limits | None = None
) -> Findings:
    """Only new misconceptions need Prolog. If it fails, a notice says why."""
    progress(0, "Reading the class's work")
    learners = {name: it for name, it in classroom.learners.items() if it.history.events}
    if not learners:
        return Findings(notices=["No work has been collected, so there is nothing to mine."])
    students, course = list(learners), classroom.tutor.course
    evidence = Evidence(course, [attempts(it) for it in learners.values()])
    standings, coverage = Standings(evidence), Coverage(course, learners)
    # In a large class, a handful share almost any slip.
    limits = limits or Limits(max(2, len(students) // 40), seconds=60 + len(students) / 20)
    notices = []
    try:
        asked, missed = coverage.often_asked(), coverage.often_missed()
        mined = mine(standings, limits, asked, missed, within(progress, 0.2, 0.9))
    except PrologError as error:
        mined = Mined([])
        notices.append(f"New misconceptions were not mined; the rest is complete. {error}")
    if not mined.finished:
        notices.append(
            f"The search for misconceptions was cut short at its limit of {limits.seconds:.0f} "
            "seconds. Those listed stand, but there may be more."
        )
    progress(0.9, "Writing up")
    found = [
        *rule_findings(mined.rules, evidence, students),
        *known_findings(evidence, learners),
    ]
    explained = {link for rule in mined.rules for link in rule.links}
    return Findings(
        misconceptions=sorted(found, key=lambda it: (-len(it.students), -len(it.links))),
        gaps=coverage.gaps(),
        omissions=omissions(standings, explained, students),
        splits=splits(course, learners),
        notices=notices + _thin_evidence(evidence),
    )


def _thin_evidence(evidence: Evidence) -> list[str]:
    checked, size = evidence.checked, len(evidence.attempts)
    if checked < ENOUGH_LINKS * size:
        remedy = "Longer maps would help."
        if 2 * checked < evidence.drawn:
            remedy = "Deciding on the unchecked ones, in Review, would help."
        return [
            f"There is too little evidence to find most misconceptions: the average student has "
            f"only {checked // size} links that are marked right or wrong. {remedy}"
        ]
    if size < ENOUGH_STUDENTS:
        return [
            f"With work from {size} of the class, there is too little evidence to find any but "
            "the clearest misconceptions."
        ]
    return []
