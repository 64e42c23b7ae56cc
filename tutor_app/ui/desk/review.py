"""The review queue and the quick check. One key settles a claim, or the links picked from it."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtWidgets import QPushButton, QTabWidget

from inference.progress import Progress
from ontology.errors import InputError
from tutor_app.classroom.classroom import Classroom
from tutor_app.classroom.decisions import Decision
from tutor_app.classroom.documents.class_report import coverage
from tutor_app.classroom.review import choices, effects
from tutor_app.classroom.review.queue import Item, Use, by_box, least_sure, queue
from tutor_app.ui import forms
from tutor_app.ui.desk.review_list import ReviewList
from tutor_app.ui.desk.section import Section
from tutor_app.ui.table import Table
from tutor_app.ui.tasks import attempt, run_task
from tutor_app.ui.widgets import action, button, column, confirm, label, panel, row

MOST_ITEMS, MOST_LISTED = 2_000, 8


class Waiting(NamedTuple):
    queue: list[Item]
    boxes: list[Item]
    checks: list[Item]
    summary: str


class Review(Section[Waiting]):
    def __init__(self) -> None:
        super().__init__()
        self.summary = label(role="muted")
        self.queue = ReviewList(self, "Review queue", "Nothing is waiting for review.")
        self.boxes = ReviewList(self, "Waiting links by box", "Nothing is waiting for review.")
        self.checks = ReviewList(self, "Least sure verdicts", "No verdict rests on the reader.")
        self.history = Table("Decisions", stretch=0)
        self.buttons = {
            key: self._command(key, text, run)
            for key, text, run in (
                ("A", "Accept", self._accept),
                ("W", "Wrong", self._wrong),
                ("S", "Says another link…", self._choose_link),
                ("L", "Add to the course", self._add_links),
                ("X", "Misread", lambda: self._decide(choices.leave_unchecked(self._uses()))),
                ("I", "Ignore", lambda: self._decide(choices.ignore(self._uses()))),
                ("M", "Misconception…", self._record_misconception),
                ("N", "Name a concept…", self._name_concept),
                ("P", "Define the phrase…", self._define_phrase),
                ("U", "Undo last", lambda: self._undo([len(self.classroom.decisions) - 1])),
            )
        }
        undo = button("Undo the selected decisions", lambda: self._undo(self.history.chosen()))
        self.tabs = QTabWidget()
        self.tabs.addTab(self.queue, "Queue")
        self.tabs.addTab(self.boxes, "By box")
        self.tabs.addTab(self.checks, "Quick check")
        self.tabs.addTab(panel(column(self.history, row(undo, None))), "Decisions")
        for signal in (
            self.tabs.currentChanged,
            self.queue.picked,
            self.boxes.picked,
            self.checks.picked,
        ):
            signal.connect(lambda: self._enable())
        buttons = list(self.buttons.values())
        layout = column(self.summary, self.tabs, row(*buttons[:6], None), row(*buttons[6:], None))
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.setFocusProxy(self.queue)

    def _command(self, key: str, text: str, run: Callable[[], object]) -> QPushButton:
        widget = button(f"{text} ({key})", lambda: attempt(self, run))
        widget.setAutoDefault(False)
        shortcut = action(self, text, lambda: widget.click() if widget.isVisible() else None, key)
        shortcut.setAutoRepeat(False)
        return widget

    def compute(self, classroom: Classroom, progress: Progress) -> Waiting:
        items, boxes = queue(classroom)[:MOST_ITEMS], by_box(classroom)[:MOST_ITEMS]
        return Waiting(items, boxes, least_sure(classroom), coverage(classroom.verdicts()))

    def present(self, result: Waiting) -> None:
        decisions = self.classroom.decisions
        self.summary.setText(f"{result.summary} Decisions so far: {len(decisions)}.")
        self.history.show_rows(("Decision",), [(str(decision),) for decision in decisions])
        self.queue.show_items(result.queue)
        self.boxes.show_items(result.boxes)
        self.checks.show_items(result.checks)
        self._enable()

    def _list(self) -> ReviewList:
        current = self.tabs.currentWidget()
        return current if isinstance(current, ReviewList) else self.queue

    def _enable(self) -> None:
        item = self._list().item if self.tabs.currentWidget() is self._list() else None
        is_link = item is not None and item.question is None
        has_verdict = item is not None and item.kind in ("check", "disputed")
        possible = {
            **dict.fromkeys("AW", item is not None),
            **dict.fromkeys("SLMNP", is_link),
            "X": has_verdict,
            "I": item is not None,
            "U": bool(self.classroom.decisions),
        }
        for key, widget in self.buttons.items():
            widget.setEnabled(possible[key])

    def _item(self) -> Item:
        item = self._list().item
        assert item is not None
        return item

    def _uses(self) -> list[Use]:
        return self._list().chosen_uses()

    def _decide(self, decision: Decision) -> None:
        """If it would do more than the screen shows, or let a name out, the instructor is asked."""
        classroom, shown = self.classroom, self._uses()

        def look_ahead(progress: Progress) -> tuple[list[effects.Change], list[str]]:
            found = effects.unshown(effects.changes(classroom, decision), shown)
            return found, effects.cautions(classroom, decision)

        def ask(result: tuple[list[effects.Change], list[str]]) -> None:
            others, cautions = result
            paragraphs = []
            if others:
                count = sum(change.students for change in others)
                paragraphs.append(f"This also changes the verdict on {count} other link(s):")
                paragraphs += [f"{change!s:.220}" for change in others[:MOST_LISTED]]
            if cautions:
                paragraphs += [
                    *cautions[:5],
                    "What you add goes into the course, its packs and research exports.",
                ]
            if paragraphs:
                details = [str(change) for change in others] if others[MOST_LISTED:] else []
                confirm(
                    self,
                    "\n\n".join(paragraphs),
                    "Go ahead",
                    lambda: self.decided.emit(decision),
                    details,
                )
            else:
                self.decided.emit(decision)

        run_task(self, "Working out what would change", look_ahead, ask)

    def _accept(self) -> None:
        self._decide(choices.accept(self.classroom, self._item(), self._uses()))

    def _wrong(self, feedback: str = "") -> None:
        self._decide(choices.wrong(self.classroom, self._item(), self._uses(), feedback))

    def _add_links(self) -> None:
        self._decide(choices.add_links(self.classroom, self._uses()))

    def _subject(self) -> str:
        uses = self._uses()
        return f"“{uses[0].words!s:.200}”" + (f" and {len(uses) - 1} more" if uses[1:] else "")

    def _choose_link(self) -> None:
        course = self.classroom.tutor.course
        links = {str(words): words for words in map(course.triple, course.links)}
        judgement = self._uses()[0].judgement
        chain = (judgement.chain or (judgement.guess or judgement).chain) if judgement else ()
        nearest = str(course.triple(chain[-1])) if chain else ""

        def decide(values: forms.Values) -> None:
            if values["link"] not in links:
                raise InputError("Type one of the link's words, then choose it from the list.")
            self._decide(choices.means(self._uses(), links[values["link"]]))

        fields = {"link": forms.line("Course link", nearest, list(links), "Type one of its words")}
        forms.Form(self, "Says another link", fields, decide, note=f"{self._subject()} says:")

    def _record_misconception(self) -> None:
        fields = {"feedback": forms.text("What students are told")}
        note = f"{self._subject()} will be marked wrong."
        forms.Form(
            self,
            "Record a misconception",
            fields,
            lambda values: self._wrong(values["feedback"]),
            "Record",
            note,
        )

    def _name_concept(self) -> None:
        use, course = self._uses()[0], self.classroom.tutor.course
        boxes = {text: text for text in use.words[::2] if course.index.match(text) is None}
        if not boxes:
            raise InputError("Both of this link's boxes name concepts of the course already.")
        fields = {
            "label": forms.choice("The student's box", boxes),
            "concept": forms.line(
                "Is another name for", "", course.labels, "Leave it blank to add a concept"
            ),
        }

        def decide(values: forms.Values) -> None:
            self._decide(
                choices.name_concept(self.classroom, use, values["label"], values["concept"])
            )

        forms.Form(self, "Name a concept", fields, decide, note="This holds on every map.")

    def _define_phrase(self) -> None:
        phrase, relations = self._uses()[0].words.relation, self.classroom.tutor.course.relations
        fields = {
            "meaning": forms.line("Always means", "", relations.offered()),
            "backwards": forms.flag("Read the other way round", False),
        }

        def decide(values: forms.Values) -> None:
            self._decide(
                choices.define_phrase(
                    relations, phrase, values["meaning"], backwards=values["backwards"]
                )
            )

        forms.Form(self, "Define the phrase", fields, decide, note=f"On every map, “{phrase}”:")

    def _undo(self, places: list[int]) -> None:
        self.decided.emit([self.classroom.decisions[place] for place in places])
