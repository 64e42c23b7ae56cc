"""A list of things to decide, beside the students' links that the chosen one covers."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from ontology.judging.feedback import read_as
from ontology.verdicts import Verdict
from tutor_app.classroom.review.queue import Item, Kind, Use
from tutor_app.ui.desk.section import Section, split
from tutor_app.ui.table import Table
from tutor_app.ui.widgets import column, label, panel

_KINDS: dict[Kind, str] = {
    "mix_up": "Likely mix-up",
    "disputed": "Disputed",
    "guess": "Own words",
    "link": "Not found",
    "answer": "Answer",
    "box": "Box",
}


def _standing(use: Use) -> str:
    judgement = use.judgement
    return f"{judgement.verdict.symbol} {judgement.verdict.caption}" if judgement else "Not marked"


def _question(item: Item) -> str:
    """What Accept and Wrong would say of the item."""
    use = item.uses[0]
    if item.question:
        return f"Is “{item.text}” a right answer to this?\n{item.question.text}"
    if item.kind == "check":
        return f"Read as “{item.suggestion}”, and marked {_standing(use)}.\nAccept confirms that."
    if item.kind == "box":
        return (
            f"These all start from “{item.text:.100}”. Accept takes the suggestion beside each, "
            "and adds those that have none to the course."
        )
    if item.kind == "guess" and use.judgement and (guess := use.judgement.likely):
        marked = "" if guess.verdict.is_right else ", which the course records as wrong"
        return f"Do these say “{item.suggestion}”{marked}?"
    adds = "Accept adds it to the course as true."
    if item.kind == "mix_up":
        return f"This may mix up two similar concepts. Wrong records it as a misconception. {adds}"
    if item.kind == "disputed":
        taken = read_as(use.words, use.judgement) if use.judgement else ""
        return f"The student says that this was misread{taken and f' as “{taken}”'}. {adds}"
    if use.judgement and use.judgement.ruled:
        return f"You marked this as misread. Use S if it says a link of the course. {adds}"
    if use.judgement and use.judgement.verdict is Verdict.REWORDED:
        return (
            "The course joins these concepts, but the reader couldn't tell whether this says the "
            "same. Use S if it does. Accept adds it to the course as a further link."
        )
    if item.uses[1:]:
        return "The reader found these nowhere in the course. Accept adds each to it as true."
    return f"The reader found this nowhere in the course. {adds}"


class ReviewList(QWidget):
    picked = Signal()

    def __init__(self, section: Section[Any], name: str, when_empty: str) -> None:
        super().__init__()
        self._section, self._when_empty, self._place = section, when_empty, 0
        self.items: list[Item] = []
        self.item: Item | None = None
        self.about = label(role="lead")
        self.table, self.uses = Table(name, stretch=2), Table("The links that it covers", stretch=0)
        self.uses.wrap_rows()
        self.table.picked.connect(self._pick)
        self.uses.opened.connect(self._open_student)
        hint = label("A decision covers all these links, unless you select some of them.", "muted")
        detail = column(self.about, self.uses, hint)
        detail.setContentsMargins(10, 0, 0, 0)
        self.setLayout(column(split(self.table, panel(detail), (1, 1))))
        self.setFocusProxy(self.table)

    def show_items(self, items: list[Item]) -> None:
        self.items, self.item = items, None
        rows = [
            (
                item.size,
                _KINDS.get(item.kind) or _standing(item.uses[0]),
                item.text,
                item.suggestion,
            )
            for item in items
        ]
        self.table.show_rows(("Links", "Kind", "Students wrote", "Seems to say"), rows)
        self.table.setColumnHidden(3, not any(row[3] for row in rows))
        self.table.setColumnWidth(3, 170)
        self.about.setText(self._when_empty)
        self.uses.show_rows((), [])
        self.table.choose(min(self._place, len(items) - 1))

    def _pick(self, place: int) -> None:
        self._place, self.item = place, self.items[place]
        self.about.setText(_question(self.item))
        name = self._section.classroom.name
        if self.item.kind == "box":
            headings = ("In their words", "Students", "Seems to say")
            last = [use.suggestion for use in self.item.uses]
        else:
            headings = ("In their words", "Students", "Such as")
            last = [name(use.students[0]) for use in self.item.uses]
        listed = zip(self.item.uses, last, strict=True)
        self.uses.show_rows(
            headings, [(use.words.arrowed, len(use.students), text) for use, text in listed]
        )
        self.picked.emit()

    def chosen_uses(self) -> list[Use]:
        uses = self.item.uses if self.item else []
        return [uses[place] for place in self.uses.chosen()] or uses

    def _open_student(self, place: int) -> None:
        if self.item:
            self._section.student_wanted.emit(self.item.uses[place].students[0])
