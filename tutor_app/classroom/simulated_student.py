"""A simulated student, who acts through the same operations as the window.

What they know is a set of links, drawn from a logistic model of ability, topic and familiarity. It
owes nothing to the tutor's network, which has one state per concept.
"""

from datetime import datetime, timedelta
from math import exp
from random import Random

from ontology.course import Course, CourseLink
from ontology.relations import KIND, PART
from ontology.spec import Misconception, ProblemSpec, Triple
from tutor_app.store.assignment import Brief
from tutor_app.store.events import Question
from tutor_app.tutoring import asking
from tutor_app.tutoring.grading import FALSE, SEPARATOR, TRUE
from tutor_app.tutoring.policy import Policy, most_informative
from tutor_app.tutoring.questions import QuestionMaker
from tutor_app.tutoring.quiz import Quiz, is_closed
from tutor_app.tutoring.session import Session
from tutor_app.tutoring.tutor import Tutor

SLIP, HOLDS, FIRES = 0.08, 0.12, 0.75
# A concept counts as understood when this share of its links is known.
UNDERSTOOD = 0.6
# Ideas that students bring from outside a course.
ASIDES = (("is covered in", "the lecture notes"), ("comes up in", "the exam"))


class SimulatedStudent:
    def __init__(
        self,
        tutor: Tutor,
        maker: QuestionMaker,
        rng: Random,
        start: datetime,
        policy: Policy = most_informative,
        brief: Brief | None = None,
    ) -> None:
        self._rng, self._now = rng, start
        self.course: Course = tutor.course
        self.session = Session(tutor, (), self._clock, f"{rng.getrandbits(48):012x}", brief)
        self.quiz = Quiz(self.session, policy, Random(rng.random()), maker)
        self.learns = rng.uniform(0.2, 0.6)
        ability = rng.gauss(0, 1)
        topics = {name: rng.gauss(0, 0.8) for name in self.course.topics}
        familiar = [topics[it.topic] + rng.gauss(0, 1.3) for it in self.course.concepts]
        self.known = {
            link.number
            for link in self.course.links
            if rng.random()
            < 1 / (1 + exp(-ability - familiar[link.source] - familiar[link.target]))
        }
        # A course's first few misconceptions are its popular ones.
        self.held: list[Misconception] = [
            known
            for place, known in enumerate(self.course.spec.misconceptions)
            if rng.random() < HOLDS * (3 if place < 3 else 0.5)
        ]
        self.muddles_parts = rng.random() < 0.3
        self._drawn: set[int] = set()

    def _clock(self) -> datetime:
        self._now += timedelta(seconds=self._rng.lognormvariate(2, 0.6))
        return self._now

    def understands(self) -> list[bool]:
        return [
            sum(link.number in self.known for link in links) >= UNDERSTOOD * len(links) > 0
            for links in self.course.touching
        ]

    def work(self, rounds: int) -> None:
        """The tutor's loop: a question, then the map grows, now and then with a problem."""
        problems = self.quiz.problems()
        for done in range(rounds):
            self.take_question()
            for _ in range(self._rng.choice((1, 1, 2, 3))):
                self.draw()
            if self._rng.random() < 0.12:
                self._ask()
            if problems and done % 8 == 7:
                self._solve(problems[done // 8 % len(problems)])
            if done == rounds - 1:
                self.session.check()
                self.session.arrange()

    def draw(self) -> None:
        rng, scope = self._rng, self.session.scope
        left = [
            link
            for link in self.course.links
            if link.number not in self._drawn and {link.source, link.target} <= scope
        ]
        if not left:
            return
        near = self.session.learner.reached()
        weights = [
            (1 if it.number in self.known else 0.12) * (4 if near & {it.source, it.target} else 1)
            for it in left
        ]
        link = rng.choices(left, weights)[0]
        self._drawn.add(link.number)
        key = self.session.write_link(self._worded(link))
        if rng.random() < 0.25:
            sure = link.number in self.known or rng.random() < 0.2
            self.session.set_confidence([key], "sure" if sure else "unsure")
        self._react(key, link)
        for known in self.held:
            wrong = [it for it in known.links if self.course.number(it.source) == link.source]
            if (
                wrong
                and rng.random() < FIRES
                and wrong[0] not in self.session.map.triples().values()
            ):
                self._react(self.session.write_link(wrong[0]), None)

    def _worded(self, link: CourseLink) -> Triple:
        rng, course, words = self._rng, self.course, self.course.triple(link)
        relation = link.fact.relation if link.fact else ""
        if relation == PART and link.fact and self.muddles_parts and rng.random() < FIRES:
            return course.triple(link.fact)._replace(relation=KIND)
        if link.number not in self.known or rng.random() < SLIP:
            return rng.choice(
                (
                    Triple(words.target, words.relation, words.source),
                    words._replace(relation=rng.choice(course.relations.offered())),
                    words._replace(target=rng.choice(course.labels)),
                    words._replace(relation="has to do with"),
                    Triple(words.source, *rng.choice(ASIDES)),
                )
            )
        aliases = course.concepts[link.source].aliases
        return (
            words._replace(source=rng.choice(aliases)) if aliases and rng.random() < 0.2 else words
        )

    def _react(self, key: str, meant: CourseLink | None) -> None:
        """On a red mark: leave it, delete it, turn it round, or take hints and put it right."""
        session, verdict = self.session, self.session.verdict(key)
        if not (verdict and verdict.is_wrong):
            return
        reaction = self._rng.random()
        if reaction < 0.25:
            session.delete(links=[key])
        elif reaction < 0.4:
            session.reverse([key])
        elif reaction < 0.65:
            while hint := asking.link_hint(session, key):
                self._learn(hint.told)
            if meant:
                session.write_link(self.course.triple(meant), key)

    def _learn(self, told: tuple[Triple, ...]) -> None:
        for words in told:
            if self._rng.random() < self.learns:
                self.known.update(it.number for it in self.session.tutor.judge(words).chain)

    def _ask(self) -> None:
        if asking.questions_left(self.session) != 0 and self.session.scope:
            concept = self._rng.choice(sorted(self.session.scope))
            answer = asking.ask_course(self.session, f"What is {self.course.mention(concept)}?")
            self._learn(tuple(map(self.course.triple, answer.chain)))

    def take_question(self) -> None:
        if self.quiz.next():
            self._answer()

    def _solve(self, problem: ProblemSpec) -> None:
        """Most take the steps as they are listed; some work from the last one that is open."""
        order = self._rng.choice((0, 0, -1))
        while steps := self.quiz.steps_open(problem):
            self.quiz.take_step(problem, steps[order])
            self._answer(persist=True)

    def _answer(self, *, persist: bool = False) -> None:
        quiz, turn = self.quiz, self.quiz.turn
        assert turn is not None
        response = self.respond(turn.question)
        if not response and self._rng.random() < 0.3 and quiz.hint():
            response = self.respond(turn.question)
        self._learn(quiz.answer(response).told)
        if not is_closed(turn) and (persist or self._rng.random() < 0.6):
            self._learn(quiz.answer("").told)

    def _knows(self, question: Question) -> bool:
        if question.about:
            return self.session.tutor.judge(question.about).chain[0].number in self.known
        links = [
            it
            for label in question.concepts
            for it in self.course.touching[self.course.number(label)]
        ]
        share = sum(link.number in self.known for link in links) / len(links) if links else 0.5
        return self._rng.random() < share

    def respond(self, question: Question) -> str:
        rng, judge = self._rng, self.session.tutor.judge
        knows = self._knows(question) and rng.random() > SLIP
        held = {it.id for it in self.held if rng.random() < FIRES}
        if spec := self.session.tutor.authored.get((question.problem, question.authored)):
            wrong = [it.answer for it in spec.wrong]
            misled = [it.answer for it in spec.wrong if it.misconception in held]
            return rng.choice(
                misled or (spec.answers if knows else question.options or [*wrong, ""])
            )
        believed = [
            judgement.verdict.is_right or getattr(judgement.misconception, "id", None) in held
            for judgement in map(judge, question.claims)
        ]
        if question.form == "true_false":
            is_misled = believed[0] and not judge(question.claims[0]).verdict.is_right
            return (FALSE, TRUE)[believed[0] if knows or is_misled else rng.random() < 0.5]
        if question.options:
            wanted = question.form != "find_wrong"
            picks = [
                it for it, yes in zip(question.options, believed, strict=True) if yes == wanted
            ]
            return rng.choice(picks if knows and picks else question.options)
        assert question.about is not None
        words = question.about
        if not knows and rng.random() < 0.6:
            return ""
        if not knows:
            near = sorted(self.course.neighbours(self.course.number(rng.choice(question.concepts))))
            guess = self.course.labels[rng.choice(near)]
            words = Triple(guess, rng.choice(self.course.relations.offered()), guess)
        if question.form == "connect":
            return SEPARATOR.join(question.about._replace(relation=words.relation))
        return str(getattr(words, question.blank or "relation"))
