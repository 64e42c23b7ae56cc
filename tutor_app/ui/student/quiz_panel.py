"""The tutor's questions, beside the map that they extend."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QComboBox, QWidget

from ontology.course import pair
from ontology.spec import ProblemSpec, StepSpec, Triple
from tutor_app.store.events import Answered, Edited, Event
from tutor_app.tutoring import hints
from tutor_app.tutoring.grading import SEPARATOR
from tutor_app.tutoring.history import Turn
from tutor_app.tutoring.quiz import Quiz, is_closed
from tutor_app.tutoring.standing import topics
from tutor_app.ui.student.answering import AnswerBox
from tutor_app.ui.student.board import StudentBoard
from tutor_app.ui.tasks import attempt
from tutor_app.ui.widgets import (
    Part,
    announce,
    button,
    clear,
    column,
    fill,
    label,
    panel,
    row,
    scrolling,
)

_OUTCOMES = {
    "right": ("✓ Right", "right"),
    "wrong": ("✗ Not quite", "wrong"),
    "unscored": ("? Not marked", "pending"),
    "skipped": ("Here is the answer", "strong"),
    None: ("Your answer is recorded", "strong"),
}


class QuizPanel(QWidget):
    def __init__(self, board: StudentBoard) -> None:
        super().__init__()
        self._board, self._session, self.quiz = board, board.session, Quiz(board.session)
        self.box: AnswerBox | None = None
        self.subject = QComboBox()
        self.subject.setAccessibleName("What to work on")
        self.subject.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self._subjects: list[list[int] | ProblemSpec] = [sorted(self._session.scope)]
        self.subject.addItem("All topics")
        found = topics(self._session.learner, self._session.scope)
        for topic in found if len(found) > 1 else ():
            self._subjects.append(topic.concepts)
            self.subject.addItem(topic.name)
        for problem in self.quiz.problems():
            self._subjects.append(problem)
            self.subject.addItem(f"Problem: {problem.title}")
        self.subject.setVisible(len(self._subjects) > 1)
        self.subject.activated.connect(self._introduce)
        self._asked, self._reply = column(), column()
        body = column(self._asked, self._reply, None)
        body.setContentsMargins(0, 6, 0, 0)
        self.setLayout(column(self.subject, scrolling(body)))
        board.happened.connect(self._notice)
        self._introduce()

    def _introduce(self) -> None:
        """Nothing is asked yet, so that the arrow keys can go on through the list of subjects."""
        subject, self.quiz.turn = self._subjects[self.subject.currentIndex()], None
        if isinstance(subject, ProblemSpec):
            self._show(self._statement(subject), "Start", self.next)
        else:
            intro = "The tutor asks, you add what you know to your map, and it asks again."
            self._show([label(intro, "lead")], "Ask me a question", self.next)

    def work_on(self, topic: str) -> None:
        self.subject.setCurrentIndex(max(0, self.subject.findText(topic)))
        self.next()

    def _show(
        self, parts: list[Part], verb: str = "", run: Callable[[], None] | None = None
    ) -> None:
        self.box = None
        if (focus := self.focusWidget()) and focus.hasFocus():
            self.subject.setFocus()  # or it would leave the panel with the widget that goes
        self.setFocusProxy(self.subject)
        clear(self._asked)
        clear(self._reply)
        fill(self._asked, parts)
        if run:
            go = button(verb, run, primary=True)
            fill(self._reply, [row(go, None)])
            self.setFocusProxy(go)

    def next(self) -> None:
        subject = self._subjects[self.subject.currentIndex()]
        if isinstance(subject, ProblemSpec):
            self._show_problem(subject)
        elif turn := self.quiz.next(subject):
            self._show_question(turn, [])
        else:
            self._show_finish(subject)

    def _show_finish(self, concepts: list[int]) -> None:
        found = topics(self._session.learner, concepts)
        if found and self.quiz.gives_feedback and all(it.finished for it in found):
            text = "You have mastered every concept here. Pick another topic, or hand in your work."
            self._show([label("✓ Finished", "right"), label(text, "lead")])
        else:
            self._show([label("There are no more questions here. Carry on with your map.", "lead")])

    def _statement(self, problem: ProblemSpec) -> list[Part]:
        """The problem, with the results so far."""
        done = self.quiz.steps_done(problem)
        results = [
            label(f"{step.text} {step.answers[0]} {step.unit}", "muted")
            for step in problem.steps
            if step.id in done and self.quiz.gives_feedback
        ]
        return [panel(column(label(problem.text), *results), card=True)]

    def _show_problem(self, problem: ProblemSpec, hint: str = "") -> None:
        self.quiz.turn, steps = None, self.quiz.steps_open(problem)
        parts = self._statement(problem)
        if not steps:
            self._show([*parts, label("✓ All its steps are done.", "right")])
            return
        takes = [button("Take", partial(self._take, problem, step)) for step in steps]
        parts.append(
            label("Take these steps in any order." if steps[1:] else "One step is open.", "strong")
        )
        for step, take in zip(steps, takes, strict=True):
            take.setAccessibleName(f"Take the step: {step.text}")
            line = row(label(step.text), take)
            line.setStretch(0, 1)
            parts.append(line)
        if hint:
            parts.append(label(hint, "pending"))
        elif steps[1:] and self.quiz.gives_feedback:
            parts.append(row(button("Which step next?", partial(self._suggest, problem)), None))
        self._show(parts)
        takes[0].setFocus()

    def _suggest(self, problem: ProblemSpec) -> None:
        hinted = self.quiz.suggest_step(problem)
        self._show_problem(problem, hinted.text if hinted else "")

    def _take(self, problem: ProblemSpec, step: StepSpec) -> None:
        self._show_question(self.quiz.take_step(problem, step), self._statement(problem))

    def _show_question(self, turn: Turn, before: list[Part]) -> None:
        box = AnswerBox(self._board, turn.question, self._submit)
        self._show([*before, label(turn.question.text, "lead"), box])
        self.box = box
        self._show_reply(turn)
        announce(self, turn.question.text)

    def _show_reply(self, turn: Turn) -> None:
        assert self.box is not None
        clear(self._reply)
        parts: list[Part] = [label(f"Hint {it.level}: {it.text}", "muted") for it in turn.hints]
        if turn.answers:
            heading, tone = _OUTCOMES[turn.answers[-1].outcome]
            parts += [label(heading, tone), label(turn.answers[-1].feedback or _nudge(turn))]
            announce(self, f"{heading}. {turn.answers[-1].feedback}")
        onward = button("Next", self.next, primary=is_closed(turn))
        self.box.setEnabled(not is_closed(turn))
        if is_closed(turn):
            new = self._new_links(turn.answers[-1])
            add = [button("Add to my map", partial(self._add, turn, new))] if new else []
            parts.append(row(onward, *add, None))
        else:
            buttons = [button("Answer", self._submit, primary=True)]
            if self.quiz.gives_feedback and len(turn.hints) < hints.LEVELS:
                buttons.append(button("Hint", self._hint))
            giving_up = "Show answer" if self.quiz.gives_feedback else "Skip"
            buttons.append(button(giving_up, partial(self._answer, lambda: self.quiz.answer(""))))
            parts.append(row(*buttons, *([onward] if turn.answers else []), None))
        fill(self._reply, parts)
        self.setFocusProxy(onward if is_closed(turn) else self.box)
        self.setFocus()

    def _new_links(self, answer: Answered) -> list[Triple]:
        """What the answer showed that isn't on the map."""
        session = self._session
        drawn = {
            link.judgement.facts
            for link in session.learner.statements
            if link.judgement.verdict.is_right
        }
        return [it for it in answer.told if session.tutor.judge(it).facts not in drawn]

    def _add(self, turn: Turn, links: list[Triple]) -> None:
        self._board.reveal(links=[self._session.write_link(words) for words in links])
        self._show_reply(turn)

    def _submit(self) -> None:
        turn, box = self.quiz.turn, self.box
        if turn and box and box.response() and not is_closed(turn):
            response, words = (
                box.response(),
                box.link() if turn.question.form == "connect" else None,
            )
            if words:
                self._once_read(turn, SEPARATOR.join(words), partial(self._connect, words))
            else:
                self._once_read(turn, response, partial(self.quiz.answer, response))

    def _once_read(self, turn: Turn, response: str, give: Callable[[], object]) -> None:
        """The student may have moved on, or answered again, by the time that it is read."""
        given = len(turn.answers)

        def answer() -> None:
            if turn is self.quiz.turn and len(turn.answers) == given:
                self._answer(give)

        self._board.reader.read_then(self.quiz.to_read(response), answer)

    def _connect(self, words: Triple) -> None:
        if link := self.quiz.connect(words):
            self._board.reveal(links=[link])

    def _answer(self, give: Callable[[], object]) -> None:
        if self.box:
            self.box.entry.selectAll()
        if attempt(self, give) and self.quiz.turn:
            self._show_reply(self.quiz.turn)

    def _hint(self) -> None:
        self._answer(self.quiz.hint)

    def _notice(self, event: Event) -> None:
        """A link drawn between the two concepts of a "connect" question answers it."""
        turn, session = self.quiz.turn, self._session
        if not (turn and turn.question.form == "connect" and isinstance(event.body, Edited)):
            return
        asked = pair(*map(session.tutor.course.number, turn.question.concepts))
        for key in (
            event.body.change.links if event.body.action in ("link", "reword", "reverse") else ()
        ):
            words = session.history.standing[key].words
            if session.tutor.judge(words).pair == asked:
                QTimer.singleShot(
                    0, self, partial(self._answer_by_link, turn, SEPARATOR.join(words))
                )

    def _answer_by_link(self, turn: Turn, response: str) -> None:
        if turn is self.quiz.turn and not is_closed(turn):
            self._once_read(turn, response, partial(self.quiz.answer, response))


def _nudge(turn: Turn) -> str:
    return "Try again, or take a hint." if not is_closed(turn) else ""
