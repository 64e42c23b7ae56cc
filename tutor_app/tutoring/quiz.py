"""The tutor asks: one question at a time, with hints, and problems of several steps."""

from collections.abc import Collection
from dataclasses import replace
from random import Random

from ontology.errors import InputError
from ontology.spec import LONGEST_LABEL, ProblemSpec, StepSpec, Triple
from tutor_app.store.events import Answered, Hinted, Outcome, Posed, Question
from tutor_app.tutoring import hints
from tutor_app.tutoring.grading import SEPARATOR, Grade, answer_to_read, read_number
from tutor_app.tutoring.history import Turn
from tutor_app.tutoring.policy import Policy, Situation, most_informative
from tutor_app.tutoring.questions import QuestionMaker, authored_question, say
from tutor_app.tutoring.session import Session


def is_closed(turn: Turn) -> bool:
    """A wrong or unscored answer may be tried again, unless only one other is possible."""
    if not turn.answers:
        return False
    outcome = turn.answers[-1].outcome
    return outcome in ("right", "skipped", None) or len(turn.question.options) == 2


class Quiz:
    def __init__(
        self,
        session: Session,
        policy: Policy = most_informative,
        rng: Random | None = None,
        maker: QuestionMaker | None = None,
    ) -> None:
        self.session, self._policy, self._rng = session, policy, rng or Random()
        self._maker = maker or QuestionMaker(session.tutor)
        self.turn: Turn | None = None

    @property
    def gives_feedback(self) -> bool:
        return self.session.feedback_mode != "withheld"

    def next(self, scope: Collection[int] | None = None) -> Turn | None:
        """Pose the next question, or return None when the scope has nothing left to ask."""
        session = self.session
        if session.brief.assignment.exam:
            done = {it.turn.question.item for it in session.history.responses if it.answer.response}
            asked = {turn.question.item: turn.moment for turn in session.history.turns.values()}
            left = [it for it in session.brief.paper if it.item not in done]
            question = min(left, key=lambda it: asked.get(it.item, -1), default=None)
        else:
            scope = session.scope if scope is None else scope
            question = self._policy(Situation(session.learner, self._maker, scope, self._rng))
        self.turn = None
        return self.pose(question) if question else None

    def pose(self, question: Question) -> Turn:
        self.turn = self.session.history.turns[self.session.record(Posed("question", question)).id]
        return self.turn

    def to_read(self, response: str) -> Triple | None:
        """What the reader should see before this answer is given, if anything."""
        session = self.session
        words = answer_to_read(session.tutor, self._open_turn().question, response)
        is_read = (
            session.history.read_against.get(words) == session.tutor.course.version
            if words
            else True
        )
        return words if self.gives_feedback and not is_read else None

    def answer(self, response: str) -> Answered:
        """An empty response gives up on the question."""
        session, turn = self.session, self._open_turn()
        question = turn.question
        if len(response) > LONGEST_LABEL:
            raise InputError(f"An answer can have {LONGEST_LABEL} letters at most.")
        if question.form == "numeric" and response.strip():
            read_number(response, question.unit)
        seconds = max(0.0, (session.clock() - turn.at).total_seconds())
        answer = Answered("answer", turn.id, response, round(seconds, 3))
        if self.gives_feedback:
            answer = self._with_feedback(
                answer, question, session.learner.grade(question, response)
            )
        session.record(answer, question.concepts if answer.outcome == "right" else ())
        return answer

    def connect(self, words: Triple) -> str | None:
        """Answer "connect two concepts". Unless that link is wrong, add it and return its id."""
        session, outcome = self.session, self.answer(SEPARATOR.join(words)).outcome
        if outcome in ("wrong", "unscored") or words in session.map.triples().values():
            return None
        return session.write_link(words)

    def _with_feedback(self, answer: Answered, question: Question, result: Grade) -> Answered:
        tutor = self.session.tutor
        solution, outcome = hints.solution(tutor, question), result.outcome
        texts: dict[Outcome, str] = {
            "right": solution.text,
            "skipped": solution.text,
            "wrong": result.feedback,
            "unscored": "The course doesn't list that answer, so it isn't marked, and your "
            "instructor can review it. You can try another.",
        }
        text, told = texts[outcome], solution.told if outcome in ("right", "skipped") else ()
        if outcome == "wrong" and len(question.options) == 2:
            text, told = solution.text, solution.told
        elif outcome == "right" and question.authored:
            text = tutor.authored[question.problem, question.authored].explanation
        elif outcome == "right" and result.claim:
            # Any right answer is accepted, so it may not be the link that was asked about.
            chain = self.session.learner.judge(result.claim).chain
            told = tuple(map(tutor.course.triple, chain))
            text = " ".join(say(tutor.course, it) for it in told)
        return replace(answer, outcome=outcome, feedback=text, told=told)

    def hint(self) -> Hinted | None:
        turn = self._open_turn()
        level = len(turn.hints) + 1
        if not self.gives_feedback or level > hints.LEVELS:
            return None
        hint = hints.question_hint(self.session.tutor, turn.question, level)
        hinted = Hinted("hint", turn.id, level, hint.text, turn.question.about, hint.told)
        self.session.record(hinted)
        return hinted

    def _open_turn(self) -> Turn:
        if self.turn is None or is_closed(self.turn):
            raise InputError("There is no open question.")
        return self.turn

    def problems(self) -> list[ProblemSpec]:
        course, scope = self.session.tutor.course, self.session.scope
        return [
            problem
            for problem in course.spec.problems
            if not (tags := {course.number(it) for step in problem.steps for it in step.concepts})
            or not tags.isdisjoint(scope)
        ]

    def steps_done(self, problem: ProblemSpec) -> set[str]:
        turns = self.session.history.turns.values()
        return {
            it.question.authored
            for it in turns
            if it.question.problem == problem.id and is_closed(it)
        }

    def steps_open(self, problem: ProblemSpec) -> list[StepSpec]:
        done = self.steps_done(problem)
        return [it for it in problem.steps if it.id not in done and done.issuperset(it.after)]

    def take_step(self, problem: ProblemSpec, step: StepSpec) -> Turn:
        return self.pose(authored_question(step, self._rng, problem.id))

    def suggest_step(self, problem: ProblemSpec) -> Hinted | None:
        """Hint at the step that the class most often took next, or else at the author's next."""
        steps = {it.id: it for it in self.steps_open(problem)}
        if not steps or not self.gives_feedback:
            return None
        table = self.session.brief.next_steps.get(problem.id, {})
        usual = [
            it for it in table.get("|".join(sorted(self.steps_done(problem))), ()) if it in steps
        ]
        before = "Students who did well often took this next" if usual else "Try this next"
        text = f"{before}: {steps[next(iter(usual or steps))].text}"
        hinted = Hinted("hint", f"problem:{problem.id}", 1, text)
        self.session.record(hinted)
        return hinted
