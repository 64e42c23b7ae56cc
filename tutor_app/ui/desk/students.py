"""One student at a time: their map with its replay, their beliefs and their answers."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtWidgets import QSlider, QTabWidget

from inference.progress import Progress
from ontology.concept_map import ConceptMap
from ontology.judging.feedback import read_as
from ontology.layout import arranged, needs_layout, untangled
from tutor_app.classroom.classroom import Classroom
from tutor_app.classroom.erasure import erase_student
from tutor_app.classroom.owners import CLASH, doubts, merge_students
from tutor_app.figures import Percent
from tutor_app.store.events import Edited
from tutor_app.tutoring.history import FILE_SITTING, History
from tutor_app.tutoring.learner import Learner
from tutor_app.tutoring.standing import replay
from tutor_app.ui import forms
from tutor_app.ui.desk.section import Section, split
from tutor_app.ui.editor.board import Board, verdict_mark
from tutor_app.ui.editor.canvas import Canvas
from tutor_app.ui.table import Table
from tutor_app.ui.tasks import run_task
from tutor_app.ui.widgets import button, column, confirm, label, panel, row


class Students(Section[dict[str, str]]):
    def __init__(self) -> None:
        super().__init__()
        self.wanted = ""
        self._doubts: dict[str, str] = {}
        self._stops: list[int] = []
        self.table, self.board = Table("Students", stretch=0), Board(self)
        self.canvas = Canvas(self.board, "Nothing has been handed in.")
        self.links, self.beliefs, self.answers = (
            Table("Links", 0),
            Table("Beliefs", 0),
            Table("Answers", 0),
        )
        self.heading, self.doubt, self._when = (
            label(role="heading"),
            label(role="pending"),
            label(wrap=False),
        )
        self.links.wrap_rows()
        self.step = QSlider(Qt.Orientation.Horizontal)
        self.step.setAccessibleName("Replay of how the map was built")
        self._player = QTimer(self, interval=450)
        self._player.timeout.connect(self._advance)
        self.play = button("Replay", self._play)
        self.tabs = QTabWidget()
        self.tabs.addTab(panel(column(self.canvas, row(self.play, self.step, self._when))), "Map")
        for table in (self.links, self.beliefs, self.answers):
            self.tabs.addTab(table, table.accessibleName())
        self.apart = button("It's fine", self._settle_doubt)
        self.merge, self.erase = (
            button("Same person as…", self._merge),
            button("Erase…", self._erase),
        )
        top = row(self.heading, self.apart, self.merge, self.erase)
        top.setStretch(0, 1)
        self._detail = panel(column(top, self.doubt, self.tabs))
        self.setLayout(column(split(self.table, self._detail, (1, 3))))
        self.table.picked.connect(self._pick)
        self.step.valueChanged.connect(self._show_step)

    def compute(self, classroom: Classroom, progress: Progress) -> dict[str, str]:
        return doubts(classroom.store)

    def present(self, result: dict[str, str]) -> None:
        self._doubts, classroom = result, self.classroom
        rows = [
            (
                ("⚠ " if it in result else "") + classroom.name(it),
                len(work.evidence) if (work := classroom.learners.get(it)) else None,
            )
            for it in classroom.students
        ]
        self.table.show_rows(("Student", "Links"), rows)
        self._detail.setVisible(bool(rows))
        self.choose(self.wanted)

    def choose(self, student: str) -> None:
        ids = list(self.classroom.students)
        self.table.choose(ids.index(student) if student in ids else 0)

    def _pick(self, place: int) -> None:
        classroom = self.classroom
        self.wanted = student = list(classroom.students)[place]
        learner = classroom.learners.get(student) or Learner(classroom.tutor, History())
        self._player.stop()
        self.heading.setText(f"{classroom.students[student].name}  {student}".strip())
        self.doubt.setText(self._doubts.get(student, ""))
        self.doubt.setVisible(student in self._doubts)
        self.apart.setVisible(student in classroom.store.notes(CLASH))
        events, labels = learner.history.events, classroom.tutor.course.labels
        edits = [
            n + 1
            for n, it in enumerate(events)
            if isinstance(it.body, Edited) and not it.sitting.startswith(FILE_SITTING)
        ]
        self._stops = [*edits[:-1], len(events)]
        with QSignalBlocker(self.step):
            self.step.setMaximum(len(self._stops) - 1)
            self.step.setValue(self.step.maximum())
        for widget in (self.play, self.step):
            widget.setEnabled(bool(edits))
        self._show_step()
        self.canvas.fit()
        standing = learner.history.standing
        links = [
            (
                words.arrowed,
                "?! Likely mix-up"
                if link.judgement.mix_up
                else f"{verdict.symbol} {verdict.caption}",
                read_as(words, link.judgement),
                link.confidence,
            )
            for key, link in learner.evidence.items()
            for words, verdict in [(standing[key].words, link.judgement.verdict)]
        ]
        self.links.show_rows(("Link", "Verdict", "Read as", "Confidence"), links)
        self.beliefs.show_rows(
            ("Concept", "Belief"),
            [(labels[it], Percent(learner.beliefs[it])) for it in sorted(classroom.scope)],
        )
        answers = [
            (
                it.response.turn.question.text,
                it.response.answer.response,
                it.grade.outcome,
                it.response.hints,
                round(it.response.answer.seconds),
            )
            for it in learner.graded
        ]
        self.answers.show_rows(("Question", "Answer", "Outcome", "Hints", "Seconds"), answers)

    def _show_step(self) -> None:
        """Concepts stay where they ended up, so that the replay holds still."""
        final = self.classroom.learners.get(self.wanted)
        if final is None:
            self.board.show(ConceptMap(), {})
            self._when.clear()
            return
        events, stop = final.history.events, self._stops[self.step.value()]
        learner = final if stop == len(events) else next(replay(final, [stop]))
        then, now = learner.history.map, final.history.map.concepts
        drawn = ConceptMap(
            {key: now.get(key, it)._replace(label=it.label) for key, it in then.concepts.items()},
            dict(then.links),
        )
        if needs_layout(drawn):
            drawn.apply(arranged(drawn))
        elif not self.step.isEnabled():
            drawn.apply(untangled(drawn))
        marks = {key: verdict_mark(it.judgement.verdict) for key, it in learner.evidence.items()}
        found = ((key, learner.concept_of(it.label)) for key, it in drawn.concepts.items())
        self.board.show(
            drawn, marks, {key: learner.beliefs[it] for key, it in found if it is not None}
        )
        when = f"{events[stop - 1].at.astimezone():%d %b, %H:%M}"
        self._when.setText(when if self.step.isEnabled() else "An imported map has no history.")

    def _play(self) -> None:
        if self._player.isActive():
            self._player.stop()
            return
        if self.step.value() == self.step.maximum():
            self.step.setValue(0)
        self._player.start()

    def _advance(self) -> None:
        if self.step.value() == self.step.maximum() or not self.isVisible():
            self._player.stop()
        else:
            self.step.setValue(self.step.value() + 1)

    def _alter(self, title: str, change: Callable[[], None]) -> None:
        run_task(self.window(), title, lambda _: change(), lambda _: self.altered.emit())

    def _settle_doubt(self) -> None:
        self._alter("Saving", partial(self.classroom.store.drop_note, self.wanted, CLASH))

    def _merge(self) -> None:
        classroom, student = self.classroom, self.wanted
        others = {
            it: f"{known.name}  {it}".strip()
            for it, known in classroom.students.items()
            if it != student
        }

        def merge(values: forms.Values) -> None:
            self.wanted = values["into"]
            self._alter(
                "Merging", partial(merge_students, classroom.store, student, values["into"])
            )

        if others:
            note = f"All the work of {classroom.name(student)} goes to this student."
            forms.Form(
                self,
                "Same person as",
                {"into": forms.choice("Student", others)},
                merge,
                "Merge",
                note,
            )

    def _erase(self) -> None:
        classroom = self.classroom
        text = (
            f"Erase {classroom.name(self.wanted)} from this class file and all its backups? "
            "It can't be undone, and later imports will leave them out."
        )
        confirm(
            self,
            text,
            "Erase",
            lambda: self._alter("Erasing", partial(erase_student, classroom.store, self.wanted)),
        )
