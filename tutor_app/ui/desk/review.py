"""The review queue. One key settles a group, or the links picked from it."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtWidgets import QPushButton, QTabWidget

from inference.progress import Progress
from tutor_app.classroom import review
from tutor_app.classroom.classroom import Classroom
from tutor_app.classroom.decisions import Decision
from tutor_app.classroom.documents.class_report import coverage
from tutor_app.classroom.review import Item, Use
from tutor_app.ui import forms
from tutor_app.ui.desk.section import Section, split
from tutor_app.ui.table import Table
from tutor_app.ui.tasks import attempt
from tutor_app.ui.widgets import action, button, column, confirm, label, panel, row

Result = tuple[list[Item], str]
MOST_ITEMS = 2_000
_KINDS = {"label": "New name", "link": "New link", "wording": "Wording", "answer": "Answer"}


class Review(Section[Result]):
    def __init__(self) -> None:
        super().__init__()
        self.items: list[Item] = []
        self.item: Item | None = None
        self._place = 0
        self.summary, self.about = label(role="muted"), label(role="lead")
        self.queue, self.uses = (
            Table("Review queue", stretch=2),
            Table("Links in this group", stretch=0),
        )
        self.history = Table("Decisions", stretch=0)
        self.queue.picked.connect(self._pick)
        self.uses.opened.connect(self._open_student)
        self.buttons = {
            key: self._command(key, text, run)
            for key, text, run in (
                ("A", "Accept", self._accept),
                ("S", "Same as…", self._choose_meaning),
                ("L", "Add links", self._add_links),
                ("C", "Add concept", self._add_concept),
                ("M", "Misconception…", self._record_wrong),
                ("I", "Ignore", self._ignore),
                ("U", "Undo last", lambda: self._undo([len(self.classroom.decisions) - 1])),
            )
        }
        hint = label(
            "A decision covers the whole group, unless you select some of its links here.", "muted"
        )
        detail = column(self.about, self.uses, hint)
        detail.setContentsMargins(10, 0, 0, 0)
        working = column(
            split(self.queue, panel(detail), (1, 1)), row(*self.buttons.values(), None)
        )
        working.setStretch(0, 1)
        undo = row(
            button("Undo the selected decisions", lambda: self._undo(self.history.chosen())), None
        )
        self.tabs = QTabWidget()
        self.tabs.addTab(panel(working), "Queue")
        self.tabs.addTab(panel(column(self.history, undo)), "Decisions")
        self.setLayout(column(self.summary, self.tabs))
        self.setFocusProxy(self.queue)

    def _command(self, key: str, text: str, run: Callable[[], object]) -> QPushButton:
        widget = button(f"{text} ({key})", lambda: attempt(self, run))
        widget.setAutoDefault(False)
        shortcut = action(self, text, lambda: widget.click() if widget.isVisible() else None, key)
        shortcut.setAutoRepeat(False)
        return widget

    def compute(self, classroom: Classroom, progress: Progress) -> Result:
        return review.queue(classroom)[:MOST_ITEMS], coverage(classroom.verdicts())

    def present(self, result: Result) -> None:
        self.items, summary = result
        decisions, self.item = self.classroom.decisions, None
        self.summary.setText(f"{summary} Decisions so far: {len(decisions)}.")
        rows = [(it.settles, _KINDS[it.kind], it.text, it.suggestion) for it in self.items]
        self.queue.show_rows(("Settles", "Kind", "Students wrote", "Perhaps"), rows)
        self.queue.setColumnWidth(3, 150)
        self.history.show_rows(("Decision",), [(str(it),) for it in decisions])
        self.about.setText("Nothing is waiting for review.")
        self.uses.show_rows((), [])
        self.queue.choose(min(self._place, len(self.items) - 1))
        self._enable()

    def _enable(self) -> None:
        item = self.item
        is_label = item is not None and item.kind == "label"
        possible = {
            "A": item and (item.suggestion or not is_label),
            "S": is_label,
            "C": is_label,
            "L": item and item.kind != "answer",
            "M": item,
            "I": item,
            "U": self.classroom.decisions,
        }
        for key, widget in self.buttons.items():
            widget.setEnabled(bool(possible[key]))

    def _pick(self, place: int) -> None:
        self._place, self.item = place, self.items[place]
        item = self.item
        self.about.setText(
            {
                "label": f"The course has no “{item.text}”."
                + f" Accept it as another name for “{item.suggestion}”?" * bool(item.suggestion),
                "link": "The course has both concepts, but doesn't join them. Accept the link?",
                "wording": f"Accept “{item.text}” where the course has “{item.suggestion}”?",
                "answer": f"Accept “{item.text}” as an answer to: {item.uses[0].words.source}",
            }[item.kind]
        )
        rows = [
            (str(it.words), len(it.students), self.classroom.name(it.students[0]))
            for it in item.uses
        ]
        self.uses.show_rows(("In their words", "Students", "Such as"), rows)
        self._enable()

    def _open_student(self, place: int) -> None:
        self.student_wanted.emit(self._item().uses[place].students[0])

    def _item(self) -> Item:
        assert self.item is not None
        return self.item

    def _picked(self) -> list[Use]:
        return [self._item().uses[place] for place in self.uses.chosen()]

    def _decide(self, decision: Decision) -> None:
        if reasons := review.cautions(self.classroom, decision):
            text = (
                " ".join(reasons[:5])
                + "\n\nWhat you accept goes into the course, its packs and research exports."
            )
            confirm(self, text, "Accept anyway", lambda: self.decided.emit(decision))
        else:
            self.decided.emit(decision)

    def _accept(self) -> None:
        if self._picked() and self._item().kind in ("link", "wording"):
            self._add_links()
        else:
            self._decide(review.accept(self.classroom, self._item()))

    def _choose_meaning(self) -> None:
        item = self._item()
        fields = {
            "meaning": forms.line("Concept", item.suggestion, self.classroom.tutor.course.labels)
        }

        def accept(values: forms.Values) -> None:
            self._decide(review.accept(self.classroom, replace(item, suggestion=values["meaning"])))

        forms.Form(self, "Another name", fields, accept, note=f"“{item.text}” is another name for:")

    def _add_links(self) -> None:
        item, picked = self._item(), self._picked()
        uses = picked or review.anchored(self.classroom, item) or item.uses
        self._decide(review.add_links(self.classroom, uses, every_wording=item.kind == "wording"))

    def _add_concept(self) -> None:
        self._decide(review.add_concept(self.classroom, self._item()))

    def _record_wrong(self) -> None:
        item = self._item()
        uses = self._picked() or item.uses

        def record(values: forms.Values) -> None:
            self._decide(review.record_wrong(self.classroom, item, uses, values["feedback"]))

        more = f" and {len(uses) - 1} more" if uses[1:] else ""
        fields = {"feedback": forms.text("What students are told")}
        forms.Form(
            self,
            "Record a misconception",
            fields,
            record,
            "Record",
            f"“{uses[0].words}”{more} will be marked wrong.",
        )

    def _ignore(self) -> None:
        self._decide(review.ignore(self._picked() or self._item().uses))

    def _undo(self, places: list[int]) -> None:
        self.decided.emit([self.classroom.decisions[place] for place in places])
