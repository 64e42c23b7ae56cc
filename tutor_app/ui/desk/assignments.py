"""The class's assignments, and their packs."""

import secrets
from collections import Counter

from inference.progress import Progress
from ontology.spec import validated
from tutor_app.classroom.assignments import put_assignment, write_pack
from tutor_app.classroom.classroom import Classroom
from tutor_app.classroom.strategies import next_steps
from tutor_app.store.assignment import Assignment, Weights
from tutor_app.store.exchange import PACK_ENDING
from tutor_app.tutoring.shelf import file_name
from tutor_app.ui import forms
from tutor_app.ui.author.records import FEEDBACK
from tutor_app.ui.desk.section import Section
from tutor_app.ui.table import Table
from tutor_app.ui.tasks import run_task
from tutor_app.ui.widgets import button, choose_output, column, label, row, tell

_KINDS = {False: "Practice: feedback as students work", True: "Exam: no feedback, marked here"}
_ENTRIES = {
    "free": "Typed freely",
    "word_bank": "From a word bank",
    "kit": "A kit of loose concepts and phrases",
}
_NOTE = (
    "A pack is the file that students open. A practice pack gives live feedback, so it holds the "
    "answers, which a determined student can dig out. An exam pack holds no link, answer or hint."
)


class Assignments(Section[Counter[str]]):
    def __init__(self) -> None:
        super().__init__()
        self.assignments: list[Assignment] = []
        self.table, self._newest = Table("Assignments", stretch=0), ""
        self.table.opened.connect(lambda place: self.edit(self.assignments[place]))
        self.new = button("New assignment…", self._new, primary=True)
        self.change = button("Edit…", lambda: self.edit(self._chosen()))
        self.pack = button("Save its pack…", self._save_pack)
        self.reassign = button("Move its work to…", self._move)
        buttons = row(self.new, self.change, self.pack, self.reassign, None)
        self.setLayout(
            column(label("Assignments", "heading"), label(_NOTE, "muted"), self.table, buttons)
        )

    def compute(self, classroom: Classroom, progress: Progress) -> Counter[str]:
        return Counter(
            it for student in classroom.students for it in classroom.store.assignments_of(student)
        )

    def present(self, result: Counter[str]) -> None:
        known = ({"": Assignment()} if "" in result else {}) | self.classroom.assignments
        self.assignments = list(known.values())
        rows = [
            (
                it.title,
                "Exam" if it.exam else "Practice",
                ", ".join(it.topics) or "All",
                it.cut_off and f"{it.cut_off.astimezone():%Y-%m-%d %H:%M}",
                float(it.points),
                result[it.id],
            )
            for it in self.assignments
        ]
        self.table.show_rows(("Title", "Kind", "Topics", "Cut-off", "Points", "Handed in"), rows)
        self.table.choose(list(known).index(self._newest) if self._newest in known else 0)
        for widget in (self.change, self.pack):
            widget.setEnabled(bool(rows))
        self.reassign.setEnabled(len(rows) > 1)

    def _chosen(self) -> Assignment:
        return self.assignments[next(iter(self.table.chosen()), 0)]

    def _new(self) -> None:
        entry = "word_bank" if self.classroom.tutor.course.spec.settings.word_bank else "free"
        title = f"Assignment {len(self.classroom.assignments) + 1}"
        self.edit(
            validated(Assignment, {"id": secrets.token_hex(8), "title": title, "entry": entry})
        )

    def edit(self, it: Assignment) -> None:
        def save(values: forms.Values) -> None:
            values["weights"] = {name: values.pop(name) or 0 for name in Weights.model_fields}
            values["expected_links"] = values["expected_links"] or 0
            put_assignment(self.classroom.store, validated(Assignment, values | {"id": it.id}))
            self._newest = it.id
            self.rescore.emit()

        topics = [topic for topic in self.classroom.tutor.course.topics if topic]
        fields = {
            "title": forms.line("Title", it.title),
            "focus": forms.line("Focus question", it.focus),
            "topics": forms.ticks("Topics (none for all)", topics, it.topics),
            "exam": forms.choice("Kind", _KINDS, it.exam),
            "entry": forms.choice("Labels", _ENTRIES, it.entry),
            "feedback": forms.choice(
                "Practice feedback", {None: "As the course says", **FEEDBACK}, it.feedback
            ),
            "cut_off": forms.moment("Cut-off", it.cut_off),
            "points": forms.line("Points", float(it.points)),
            "expected_links": forms.line(
                "Links for full marks", it.expected_links or None, hint="All in these topics"
            ),
            **{name: forms.line(f"Weight of {name}", float(value)) for name, value in it.weights},
        }
        forms.Form(self, "Assignment", fields, save)

    def _move(self) -> None:
        source, store = self._chosen(), self.classroom.store
        others = {it.id: it.title for it in self.assignments if it is not source}

        def move(to: str) -> None:
            store.back_up("before moving work")
            store.move_work(source.id, to)

        def start(values: forms.Values) -> None:
            run_task(self, "Moving", lambda _: move(values["to"]), lambda _: self.altered.emit())

        forms.Form(
            self, f"Move “{source.title}”", {"to": forms.choice("To", others)}, start, "Move"
        )

    def _save_pack(self) -> None:
        assignment, classroom = self._chosen(), self.classroom
        if not assignment.id:
            tell(self, "This is work that had no pack. Make a new assignment to hand one out.")
            return
        name = file_name(assignment.title) + PACK_ENDING
        if path := choose_output(self, "Save the pack", name, {PACK_ENDING: "MapTutor pack"}):
            run_task(
                self.window(),
                "Writing the pack",
                lambda _: write_pack(
                    path, classroom.tutor.course.spec, assignment, next_steps(classroom)
                ),
                lambda _: tell(self, f"Saved {path}.\n\nPut this file on your course's website."),
            )
