"""One student's feedback. It draws on nobody else's work, so it can name nobody else."""

from ontology.judging.feedback import feedback
from ontology.spec import Triple
from tutor_app.classroom.classroom import Classroom
from tutor_app.classroom.documents.blocks import Block, Document, Section, Table, Text
from tutor_app.classroom.report import Report, StudentRow
from tutor_app.figures import Percent
from tutor_app.tutoring.standing import topics


def feedback_document(classroom: Classroom, report: Report, student: StudentRow) -> Document:
    learner, assignment, mark = classroom.learners[student.id], report.assignment, student.mark
    marking: list[Block] = []
    if mark and assignment:
        marking = [
            Text(f"{mark.final:g} of {assignment.points:g}", "strong"),
            *map(Text, mark.explanation()),
        ]
        marking += [Text(f"Your instructor says: {mark.comment}")] * bool(mark.comment)
    patterns: list[Block] = []
    for finding in report.misconceptions:
        if student.id in finding.students:
            own = (
                Triple(it.source, it.relation, it.target)
                for it in finding.links
                if it.student == student.id
            )
            example = next(own, None)
            lead = (
                f"You wrote “{example}”." if example else f"Think again about: {finding.question}"
            )
            patterns += [Text(lead, "strong"), Text(finding.feedback)]
    links = []
    for link in sorted(
        student.links, key=lambda it: (not it.verdict.is_wrong, it.verdict.is_right)
    ):
        words = Triple(link.source, link.relation, link.target)
        advice = feedback(words, learner.judge(words)) if link.verdict.is_wrong else ""
        if link.read_as and link.verdict.is_wrong:
            advice = f"Read as: {link.read_as}. {advice}"
        links.append((str(words), f"{link.verdict.symbol} {link.verdict.caption}", advice))
    standing = [
        (it.name, f"{it.mastered} of {len(it.concepts)}", Percent(it.belief))
        for it in topics(learner, classroom.scope)
    ]
    unmarked = Text("Links marked … or ? were not checked, and cost you nothing.", "muted")
    title = assignment.title if assignment and assignment.id else report.title
    return Document(
        f"Feedback for {student.name}",
        title + " (simulated)" * report.simulated,
        [
            Section("Your mark", marking),
            Section("Worth another look", patterns),
            Section("Topics", [Table(("Topic", "Concepts mastered", "Average belief"), standing)]),
            Section("Your links", [Table(("Link", "Verdict", "Think about"), links), unmarked]),
        ],
    )
