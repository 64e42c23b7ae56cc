"""The class report as a document."""

from collections.abc import Iterable

from ontology.spec import Triple
from ontology.verdicts import Verdict
from tutor_app.classroom.classroom import Classroom
from tutor_app.classroom.documents.blocks import Block, Document, Fold, Section, Table, Text
from tutor_app.classroom.findings_model import Finding
from tutor_app.classroom.report import Report, StudentRow
from tutor_app.figures import Percent, percent

MOST_ROWS, MOST_NAMES, MOST_LESSONS = 25, 12, 8


def _names(report: Report, students: Iterable[str]) -> str:
    names = [report.names[it] for it in students]
    more = f" and {len(names) - MOST_NAMES} more" if len(names) > MOST_NAMES else ""
    return ", ".join(names[:MOST_NAMES]) + more


def _table(headings: tuple[str, ...], rows: Iterable[tuple[object, ...]]) -> list[Block]:
    listed = list(rows)
    return [Table(headings, listed)] if listed else []


def coverage(verdicts: dict[str, int]) -> str:
    total = sum(verdicts.values())
    settled = sum(count for name, count in verdicts.items() if Verdict(name).is_settled)
    text = f"{settled} of their {total} links have a verdict ({settled / (total or 1):.0%})."
    if settled == total:
        return text
    return f"{text} The other {total - settled} are unchecked, and count neither for nor against."


def prevalence(finding: Finding) -> str:
    low, high = finding.interval
    return (
        f"Counting those whose work hasn't shown it yet, about {finding.prevalence:.0%} of the "
        f"class hold it (95% interval {low:.0%} to {high:.0%})."
    )


def class_document(classroom: Classroom, report: Report) -> Document:
    from tutor_app.classroom.documents.pictures import class_map, heat_map

    title = report.assignment.title if report.assignment and report.assignment.id else report.title
    subtitle = f"{len(report.students)} students. {coverage(report.verdicts)}"
    key = Text(
        "✓ drawn, … unchecked, ○ missing, ✗ wrong, + not found in the course, each with its "
        "number of students.",
        "muted",
    )
    picture = class_map(classroom)
    wrong = _table(
        ("Link", "Verdict", "The course says", "Students", "Who"),
        (
            (
                it.words,
                it.verdict.caption,
                it.course_says,
                len(it.students),
                _names(report, it.students),
            )
            for it in report.wrong_links[:MOST_ROWS]
        ),
    )
    confident = (
        (it.words, len(it.students), _names(report, it.students))
        for it in report.confident_errors[:MOST_ROWS]
    )
    questions = (
        (it.text, len(it.responses), percent(it.right), it.trouble) for it in report.questions
    )
    sections = [
        Section("What to reteach next", _reteach(report)),
        Section("Misconceptions", _misconceptions(report)),
        Section(
            "Commonest wrong links", wrong or [Text("No link on any map contradicts the course.")]
        ),
        Section("Confident but wrong", _table(("Link", "Students", "Who"), confident)),
        Section(
            "The class's map",
            [*picture, Text(f"{picture[0].description}."), key] if picture else [],
        ),
        Section("Beliefs", heat_map(classroom, report)),
        Section("What nobody drew", _undrawn(report)),
        Section(
            "Where the course may fall short",
            [Text(it.text) for it in report.omissions] + [Text(it.text) for it in report.splits],
        ),
        Section(
            "Questions that misbehave",
            _table(("Question", "Answers", "Right", "Trouble"), questions),
        ),
        Section("Students", _students(report)),
        Section("Each student", [_student(it) for it in report.students], only=(".html",)),
        *_data_sheets(report),
    ]
    return Document(f"{title}: {'simulated ' * report.simulated}class report", subtitle, sections)


def _reteach(report: Report) -> list[Block]:
    rows = ((it.text, it.advice) for it in report.reteach[:MOST_LESSONS])
    blocks = _table(("What", "Next step"), rows) or [Text("Nothing stands out yet.")]
    return blocks + [Text(notice, "muted") for notice in report.notices]


def _misconceptions(report: Report) -> list[Block]:
    blocks: list[Block] = []
    for it in report.misconceptions:
        rows = [
            (
                report.names[link.student],
                str(Triple(link.source, link.relation, link.target)),
                "yes" if link.corrected else "",
            )
            for link in it.links
        ]
        holders = [
            (report.names[h.id], Percent(h.probability), h.wrong, h.right) for h in it.holders
        ]
        evidence = [
            Table(("Student", "Probability", "Links that fit", "Links that don't"), holders),
            *_table(("Student", "Link", "Corrected since"), rows),
            Text(it.rule, "code"),
        ]
        blocks += [
            Text(it.text, "strong"),
            Text(prevalence(it)),
            Text(f"To confirm it, ask: {it.question}"),
            Fold(f"Held by {_names(report, it.students)}", evidence),
        ]
    return blocks


def _undrawn(report: Report) -> list[Block]:
    blocks: list[Block] = []
    for part in report.undrawn:
        count = f"{len(part.links)} of its {part.total} links"
        summary = f"{part.topic or 'The course'}: {count} were found on nobody's map"
        inside = _table(("Link",), ((it,) for it in part.links))
        blocks.append(
            Fold(
                summary,
                inside + _table(("Concept on nobody's map",), ((it,) for it in part.concepts)),
            )
        )
    return blocks or [Text("Every link of the course is on somebody's map.")]


def _students(report: Report) -> list[Block]:
    def row(it: StudentRow) -> tuple[object, ...]:
        right = sum(count for name, count in it.verdicts.items() if Verdict(name).is_right)
        wrong = sum(count for name, count in it.verdicts.items() if Verdict(name).is_wrong)
        scores = it.scores
        shares = map(percent, (scores.precision, scores.recall, scores.closeness))
        return (
            it.name,
            len(it.links),
            right,
            wrong,
            *shares,
            scores.novak,
            it.mark and it.mark.final,
        )

    headings = (
        "Student",
        "Links",
        "Right",
        "Wrong",
        "Precision",
        "Recall",
        "Closeness",
        "Novak",
        "Mark",
    )
    blocks = _table(headings, map(row, report.students))
    if report.missing:
        blocks.append(Text(f"No hand-in: {', '.join(report.names[it] for it in report.missing)}."))
    return blocks + [Text(f"{it.name}: {it.doubt}", "muted") for it in report.students if it.doubt]


def _student(student: StudentRow) -> Fold:
    links = (
        (it.source, it.relation, it.target, f"{it.verdict.symbol} {it.verdict.caption}", it.read_as)
        for it in student.links
    )
    beliefs = sorted(student.beliefs.items(), key=lambda it: -it[1])
    return Fold(
        student.name,
        [
            *(Text(line) for line in (student.mark.explanation() if student.mark else ())),
            *_table(("From", "Relation", "To", "Verdict", "Read as"), links),
            Text("Beliefs", "strong"),
            Text(" · ".join(f"{label} {belief:.0%}" for label, belief in beliefs[:200]), "muted"),
        ],
    )


def _data_sheets(report: Report) -> list[Section]:
    labels = list(report.mean_beliefs)[:16_000]
    beliefs = (
        (it.name, *(Percent(it.beliefs[label]) for label in labels)) for it in report.students
    )
    links = (
        (it.name, link.source, link.relation, link.target, link.verdict.value, link.read_as)
        for it in report.students
        for link in it.links
    )
    return [
        Section("All beliefs", _table(("Student", *labels), beliefs), only=(".xlsx",)),
        Section(
            "All links",
            _table(("Student", "From", "Relation", "To", "Verdict", "Read as"), links),
            only=(".xlsx",),
        ),
    ]
