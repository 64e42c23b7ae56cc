"""The author's lists of relations, misconceptions, questions and the course's problems."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QListWidget, QWidget

from ontology.checks import Place, Problem, problems, questions_of
from ontology.relations import Relations
from ontology.spec import CourseSpec
from tutor_app.classroom.draft import Draft
from tutor_app.ui.author import records
from tutor_app.ui.table import Table
from tutor_app.ui.tasks import run_task
from tutor_app.ui.widgets import button, column, label, row, tell

MOST_PROBLEMS = 500


class _Following(QWidget):
    """Catches up with the draft when it is on screen."""

    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self.draft, self._shown = draft, CourseSpec()
        draft.listeners.append(self._follow)

    def _follow(self) -> None:
        if self.isVisible() and self._shown is not self.draft.spec:
            self._shown = self.draft.spec
            self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def refresh(self) -> None:
        raise NotImplementedError


class _Records(_Following):
    def __init__(
        self, draft: Draft, name: str, note: str, commands: Mapping[str, Callable[[], object]]
    ) -> None:
        super().__init__(draft)
        self.table = Table(name, stretch=0)
        self.table.opened.connect(self.edit)
        commands = {**commands, "Edit": self._edit_chosen, "Delete": self._delete_chosen}
        self.buttons = {text: button(text, run) for text, run in commands.items()}
        self.setLayout(column(label(note, "muted"), self.table, row(*self.buttons.values(), None)))

    def _edit_chosen(self) -> None:
        for place in self.table.chosen()[:1]:
            self.edit(place)

    def _delete_chosen(self) -> None:
        if places := self.table.chosen()[::-1]:
            self.draft.revise(lambda spec: self.delete(spec, places))

    def edit(self, place: int) -> None:
        raise NotImplementedError

    def delete(self, spec: CourseSpec, places: Sequence[int]) -> None:
        """`places` run from last to first."""
        raise NotImplementedError


class RelationList(_Records):
    def __init__(self, draft: Draft) -> None:
        note = "Select phrases that mean the same, and merge them."
        commands = {"New": lambda: records.edit_relation(self, draft, None), "Merge": self._merge}
        super().__init__(draft, "Relations", note, commands)
        self._names: list[str] = []

    def refresh(self) -> None:
        spec = self.draft.spec
        used = Counter(link.relation for link in spec.links if link.relation)
        self._names = list(dict.fromkeys([*(it for it, _ in used.most_common()), *spec.relations]))
        wordings = {name: len(it.aliases) + len(it.inverse) for name, it in spec.relations.items()}
        rows = [(name, used[name], wordings.get(name)) for name in self._names]
        self.table.show_rows(("Relation", "Links", "Wordings"), rows)

    def edit(self, place: int) -> None:
        name = self._names[place]
        records.edit_relation(self, self.draft, name, distinct=bool(Relations({}, ()).name(name)))

    def delete(self, spec: CourseSpec, places: Sequence[int]) -> None:
        names = {self._names[place] for place in places}
        spec.relations = {name: it for name, it in spec.relations.items() if name not in names}
        spec.links = [link for link in spec.links if link.relation not in names]

    def _merge(self) -> None:
        if len(chosen := self.table.chosen()) < 2:
            tell(self, "Select two or more relations first, with Ctrl or Shift.")
        else:
            records.merge_relations(self, self.draft, [self._names[place] for place in chosen])


class MisconceptionList(_Records):
    def __init__(self, draft: Draft) -> None:
        note = "A student who draws one of these links gets your feedback."
        super().__init__(
            draft,
            "Misconceptions",
            note,
            {"New": lambda: records.edit_misconception(self, draft, None)},
        )

    def refresh(self) -> None:
        rows = [(it.text or it.id, len(it.links)) for it in self.draft.spec.misconceptions]
        self.table.show_rows(("What students believe", "Links"), rows)

    def edit(self, place: int) -> None:
        records.edit_misconception(self, self.draft, place)

    def delete(self, spec: CourseSpec, places: Sequence[int]) -> None:
        gone = {spec.misconceptions.pop(place).id for place in places}
        for _, question in questions_of(spec):
            for wrong in question.wrong:
                wrong.misconception = "" if wrong.misconception in gone else wrong.misconception


class QuestionList(_Records):
    def __init__(self, draft: Draft) -> None:
        commands = {
            "+ Question": lambda: records.edit_question(self, draft, None),
            "+ Problem": lambda: records.edit_problem(self, draft, None),
            "+ Step": self._add_step,
        }
        super().__init__(
            draft, "Questions", "The tutor also makes questions from your links.", commands
        )
        self._places: list[tuple[int | None, int | None]] = []

    def refresh(self) -> None:
        spec = self.draft.spec
        self._places = [(None, place) for place in range(len(spec.questions))]
        rows = [(it.text, records.KINDS[it.kind]) for it in spec.questions]
        for number, problem in enumerate(spec.problems):
            self._places += [(number, it) for it in (None, *range(len(problem.steps)))]
            rows += [
                (problem.title, "Problem"),
                *((f"    {it.text}", it.id) for it in problem.steps),
            ]
        self.table.show_rows(("Question", "Kind"), rows)

    def edit(self, place: int) -> None:
        problem, step = self._places[place]
        if problem is None:
            records.edit_question(self, self.draft, step)
        elif step is None:
            records.edit_problem(self, self.draft, problem)
        else:
            records.edit_step(self, self.draft, problem, step)

    def _add_step(self) -> None:
        problem = next((self._places[place][0] for place in self.table.chosen()), None)
        if problem is None:
            tell(self, "Select a problem first.")
        else:
            records.edit_step(self, self.draft, problem, None)

    def delete(self, spec: CourseSpec, places: Sequence[int]) -> None:
        for problem, step in (self._places[place] for place in places):
            if problem is None:
                del spec.questions[step or 0]
                continue
            steps = spec.problems[problem].steps
            gone = [steps.pop(it).id for it in ([0] * len(steps) if step is None else [step])]
            for it in steps:
                it.after = [name for name in it.after if name not in gone]
        spec.problems = [it for it in spec.problems if it.steps]


class CheckList(_Following):
    chosen = Signal(tuple)

    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        self.problems: list[Problem] = []
        self.list, self.summary = QListWidget(), label()
        self.list.setAccessibleName("The course's problems")
        self.list.setWordWrap(True)
        self.list.setSpacing(3)
        self.list.itemActivated.connect(lambda: self.chosen.emit(self._place()))
        self.setLayout(column(self.summary, self.list))

    def _place(self) -> Place:
        return self.problems[self.list.currentRow()].place

    def refresh(self) -> None:
        spec = self.draft.spec
        run_task(self, "Checking the course", lambda _: problems(spec), self._present)

    def _present(self, found: list[Problem]) -> None:
        self.problems = found[:MOST_PROBLEMS]
        self.list.clear()
        self.list.addItems(
            [f"{'Error' if it.fatal else 'Warning'}: {it.message}" for it in self.problems]
        )
        self.summary.setText(
            f"{len(found)} to look at. Double-click one to go to it."
            if found
            else "✓ No problems found."
        )
