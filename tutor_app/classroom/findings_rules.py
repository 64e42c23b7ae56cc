"""Write up the learner's rules for an instructor."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from inference.misconceptions.evidence import Attempt, Evidence, Statement
from inference.misconceptions.mining import Rule, Tally
from inference.misconceptions.phrasing import Phrasing
from inference.misconceptions.prevalence import prevalence
from ontology.course import Course
from ontology.judging.contrasts import label_identity, link_identity
from ontology.relations import core
from ontology.spec import Triple
from ontology.verdicts import Verdict
from ontology.words import label_key
from tutor_app.classroom.findings_model import Finding, Holder, StudentLink

# Naming a student wrongly is worse than missing one.
NAMED_FROM = 0.8
FEWEST_HOLDERS = 2


class Holding:
    """Who holds a misconception, with their evidence."""

    def __init__(
        self,
        tallies: Mapping[int, Tally],
        drawn: Mapping[int, Sequence[Attempt]],
        students: Sequence[str],
        least: float = NAMED_FROM,
    ) -> None:
        self.estimate = prevalence(tallies)
        chances = self.estimate.probabilities
        named = [it for it in tallies if tallies[it].wrong and chances[it] >= least]
        named.sort(key=lambda it: (-round(chances[it], 3), students[it]))
        self.students = [students[it] for it in named]
        self.holders = [
            Holder(
                students[it],
                round(chances[it], 3),
                *tallies[it][:2],
                sum(attempt.corrected for attempt in drawn[it]),
            )
            for it in named
        ]
        self.links = [
            StudentLink(
                students[who], *it.words, it.judgement.verdict, it.corrected, it.first, it.via
            )
            for who in named
            for it in drawn[who]
        ]
        self.count = f"{len(named)} of {len(students)} students"


def rule_findings(
    rules: Iterable[Rule], evidence: Evidence, students: Sequence[str]
) -> Iterator[Finding]:
    phrasing, words = Phrasing(evidence.vocabulary), evidence.vocabulary.words
    recorded = {line for it in evidence.course.spec.misconceptions for line in it.rule.splitlines()}
    understood = {
        _phrase(attempt)
        for own in evidence.attempts
        for attempt in own
        if attempt.judgement.verdict.is_right
    }
    for rule in rules:
        clauses = [phrasing.prolog(it) for it in rule.clauses]
        drawn: dict[int, list[Attempt]] = defaultdict(list)
        for link in rule.links:
            for student, attempt in evidence.other.get(link, {}).items():
                drawn[student].append(attempt)
        holding = Holding(rule.tallies, drawn, students)
        if len(holding.students) < FEWEST_HOLDERS or recorded.issuperset(clauses):
            continue
        if _may_be_misread(
            [attempt for own in drawn.values() for attempt in own], understood, evidence.course
        ):
            continue
        named = set(holding.students)
        counts = Counter(
            link
            for link in rule.links
            for it in evidence.other.get(link, ())
            if students[it] in named
        )
        habit, commonest = phrasing.habit(rule.clauses), _typical(counts, rule)[:2]
        example = _example(commonest[0], rule, evidence) if len(rule.clauses[0]) > 1 else ""
        # The instructor may show the example, so the question is about another link.
        asked, origin = commonest[-1], rule.links[commonest[-1]]
        yield Finding(
            key="mined-" + hashlib.sha256(min(clauses).encode()).hexdigest()[:10],
            rule="\n".join(clauses),
            text=f"{holding.count} {habit}.{example}{_caveat(holding.links)}",
            claim=f"Students {habit}",
            students=holding.students,
            links=holding.links,
            prevalence=holding.estimate.share,
            interval=holding.estimate.interval,
            holders=holding.holders,
            question=diagnostic(words(asked), words(origin) if origin else None),
            feedback=phrasing.feedback(rule.clauses[0]),
            predicted=[words(it) for it in rule.links],
            fire=round(rule.fire, 3),
            slip=round(rule.slip, 4),
        )


def _phrase(attempt: Attempt) -> str:
    return label_key(core(attempt.words.relation))


def _may_be_misread(attempts: Sequence[Attempt], understood: set[str], course: Course) -> bool:
    """Whether one mistake by the reader would explain the rule as well as the students' would.

    It would if nearly all the evidence is a single translated link or box, or a single translated
    phrase that the reader finds right nowhere in the class.
    """
    translated = [
        attempt for attempt in attempts if attempt.judgement.claim and not attempt.judgement.ruled
    ]
    links = Counter(link_identity(attempt.words) for attempt in translated)
    phrases = Counter(
        _phrase(attempt) for attempt in translated if _phrase(attempt) not in understood
    )
    boxes = Counter(
        label_identity(box)
        for attempt in translated
        for box in attempt.words[::2]
        if course.index.match(box) is None
    )
    commonest = max([*links.values(), *boxes.values(), *phrases.values()], default=0)
    return commonest > 0 and len(attempts) - commonest < FEWEST_HOLDERS


def diagnostic(wrong: Triple, right: Triple | None) -> str:
    if right is None:
        return f"True or false, and why: “{wrong}”?"
    # In alphabetical order, so that the place of an option doesn't give it away.
    one, other = sorted((str(wrong), str(right)), key=str.casefold)
    return f"Which is true, and why: “{one}”, “{other}”, or both?"


def _typical(counts: Counter[Statement], rule: Rule) -> list[Statement]:
    """Commonest first, but last if a link moves an end where most keep both, or the reverse."""
    keeps = {it: set(it[::2]) == set((rule.links[it] or ())[::2]) for it in counts}
    usually = 2 * sum(keeps.values()) > len(keeps)
    return sorted(counts, key=lambda it: (keeps[it] != usually, -counts[it]))


def _example(link: Statement, rule: Rule, evidence: Evidence) -> str:
    words, origin = evidence.vocabulary.words, rule.links[link]
    instead = f", where the course has “{words(origin)}”" if origin else ""
    return f" For example, “{words(link)}”{instead}."


def _caveat(links: Sequence[StudentLink]) -> str:
    verdicts = Counter(it.verdict for it in links)
    if 2 * verdicts[Verdict.REWORDED] > len(links):
        return " The course doesn't say that these wordings differ, so check that they do."
    if 2 * verdicts[Verdict.UNKNOWN] > len(links):
        return " The course doesn't rule these links out, so check that they are wrong."
    return ""
