"""One student's events as research records. All text passes through `Wording` here."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial

from ontology.course import Pair
from ontology.judging.readings import Reading
from ontology.spec import Triple
from ontology.verdicts import Judgement
from tutor_app.classroom.research.keys import Key
from tutor_app.classroom.research.places import Places
from tutor_app.classroom.research.records import (
    Act,
    AnswerRow,
    BeliefRow,
    ConceptRow,
    EventRow,
    LinkRow,
    Place,
    Records,
)
from tutor_app.classroom.research.wording import Wording
from tutor_app.store.events import Answered, Asked, Checked, Edited, Event, Hinted, Posed, Read
from tutor_app.tutoring.grading import SEPARATOR
from tutor_app.tutoring.history import Assertion, History, Response
from tutor_app.tutoring.learner import Learner
from tutor_app.tutoring.tutor import Tutor

CORRECT = {"right": True, "wrong": False, "skipped": False, "unscored": None}


class Replay:
    """`events` pairs each event with its assignment. `naming` never lets free text through."""

    def __init__(
        self,
        student: str,
        events: Sequence[tuple[str, Event]],
        tutor: Tutor,
        readings: Mapping[Triple, Reading],
        key: Key,
        wording: Wording,
        naming: Wording,
        records: Records,
    ) -> None:
        self._student, self._events = key.pseudonym(student), events
        self._tutor, self._key, self._say, self._records = tutor, key, wording, records
        self._posed: dict[str, Place] = {}
        self._attempted: set[Pair | None] = set()
        self._answered_pairs: set[Pair | None] = set()
        self._history = history = History()
        self._learner = Learner(tutor, history, readings)
        self._places, self._naming = Places(self._learner, naming), naming
        self._drawn: defaultdict[int, list[tuple[Assertion, str, str]]] = defaultdict(list)
        self._feedback: dict[tuple[str, Triple], str] = {}
        for moment, (_, event) in enumerate(events):
            known = len(history.assertions)
            history.add(event)
            for it in history.assertions[known:]:
                link = history.map.links[it.link]
                self._drawn[moment].append((it, link.source, link.target))
            if isinstance(event.body, Edited | Checked | Read):
                for shown in event.body.shown:
                    if shown.feedback:
                        self._feedback.setdefault((shown.link, shown.words), shown.feedback)
        self._learner.refresh()
        self._responses = {it.moment: it for it in history.responses}
        self._latest = {it.link: it for it in history.assertions}

    def write(self) -> None:
        clock = datetime.min.replace(tzinfo=UTC)
        for moment, (assignment, event) in enumerate(self._events):
            row = self._event(moment, assignment, event)
            self._records.events.append(row)
            clock = max(clock, row.time)
            act = partial(Act, row, clock, self._seconds_before(moment))
            match event.body:
                case Edited() as edit:
                    self._edit(row, edit, act)
                case Posed(question=question):
                    self._posed[event.id] = self._places.of_question(question)
                case Answered() if moment in self._responses:
                    self._answer(row, self._responses[moment], act)
                case Hinted() as hint:
                    place = self._hinted(hint)
                    self._records.acts.append(
                        act(place, "hint", "hint", feedback=row.reply, hint_level=hint.level)
                    )

    def _code(self, prefix: str, name: str) -> str:
        return self._key.code(prefix, self._student, name)

    def _seconds_before(self, moment: int) -> float | None:
        """The time since the last event, if that was in the same sitting and this took any."""
        before, event = self._events[moment - 1][1], self._events[moment][1]
        imported = isinstance(event.body, Edited) and event.body.action == "import"
        if not moment or imported or before.sitting != event.sitting or before.at > event.at:
            return None
        return (event.at - before.at).total_seconds()

    def _event(self, moment: int, assignment: str, event: Event) -> EventRow:
        say, detail, text, reply = self._say, "", "", ""
        match body := event.body:
            case Edited():
                detail = body.action
            case Posed():
                detail, text = body.question.form, say.text(body.question.text)
            case Answered() if response := self._responses.get(moment):
                question = response.turn.question
                detail, text = question.form, say.response(question, body.response)
                reply = say.text(body.feedback)
            case Hinted():
                detail, reply = str(body.level), say.text(body.text)
            case Asked():
                detail, text, reply = (
                    body.of,
                    say.text(body.text, "question"),
                    say.text(body.answer),
                )
        return EventRow(
            self._student,
            moment,
            event.at.astimezone(UTC),
            assignment and self._key.code("assignment", assignment),
            self._code("sitting", event.sitting),
            body.kind,
            detail,
            text,
            reply,
            event.course if re.fullmatch("[0-9a-f]{12}", event.course) else "",
        )

    def _was_an_answer(self, link: Assertion) -> bool:
        """Answering "connect two concepts" also draws the link, which is not a second answer."""
        beside = (self._responses.get(link.moment + step) for step in (-1, 1))
        given = (it for it in beside if it and it.turn.question.form == "connect")
        claims = (self._learner.grade(it.turn.question, it.answer.response).claim for it in given)
        ends = self._places.joined(link.words)
        return any(claim and self._places.joined(claim) == ends for claim in claims)

    def _is_attempt(self, link: Assertion, action: str) -> bool:
        ends = self._places.joined(link.words)
        if self._was_an_answer(link):
            if ends not in self._attempted:
                self._answered_pairs.add(ends)
            return False
        labelled_later = not link.words.relation and self._latest[link.link] is not link
        if action in ("undo", "redo") or labelled_later or ends in self._answered_pairs:
            return False
        self._attempted.add(ends)
        return True

    def _edit(self, row: EventRow, edit: Edited, act: partial[Act]) -> None:
        node = partial(self._code, "node")
        for key, it in edit.change.concepts.items():
            state = (self._say.concept(it.label), it.x, it.y) if it else ("", None, None)
            self._records.concepts.append(ConceptRow(row.student, row.order, node(key), *state))
        for link, source, target in self._drawn[row.order]:
            judgement, words = self._learner.judge(link.words), self._say.link(link.words)
            verdict, known = judgement.verdict, judgement.misconception
            place = self._places.of_link(link.words, attempt=self._is_attempt(link, edit.action))
            feedback = self._feedback.get((link.link, link.words), "") if link.shown else ""
            drawn = LinkRow(
                *row[:3],
                self._code("link", link.link),
                node(source),
                node(target),
                *words,
                link.confidence,
                not link.imported,
                link.shown.value if link.shown else "",
                verdict.value,
                known.id if known else "",
                self._say.text(feedback),
                link.withdrawn,
                place.item,
                self._read_as(judgement),
            )
            self._records.links.append(drawn)
            correct = verdict.is_right if verdict.is_right or verdict.is_wrong else None
            self._records.acts.append(
                act(
                    place,
                    edit.action,
                    drawn.link,
                    SEPARATOR.join(words),
                    correct,
                    drawn.verdict_shown,
                    drawn.verdict_now,
                    drawn.feedback,
                    ordered=drawn.ordered,
                )
            )

    def _read_as(self, judgement: Judgement) -> str:
        claims = judgement.claims
        return "; ".join(
            str(replace(claim, words=self._naming.link(claim.words))) for claim in claims
        )

    def _answer(self, row: EventRow, response: Response, act: partial[Act]) -> None:
        question, answer, say = response.turn.question, response.answer, self._say
        place, result = self._posed[answer.posed], self._learner.grade(question, answer.response)
        self._places.answered(place)
        judged = question.claims[:1] if question.form == "true_false" else ()
        about = next(iter(judged), question.about)
        self._records.answers.append(
            AnswerRow(
                *row[:3],
                place.item,
                question.form,
                say.text(question.text),
                str(say.link(about)) if about else "",
                "~~".join(say.response(question, option) for option in question.options),
                row.text,
                response.attempt + 1,
                response.hints,
                answer.seconds,
                answer.outcome or "",
                result.outcome,
                say.text(result.misconception),
                row.reply,
            )
        )
        correct, shown = CORRECT[result.outcome], answer.outcome or ""
        self._records.acts.append(
            act(place, "answer", question.form, row.text, correct, shown, result.outcome, row.reply)
        )

    def _hinted(self, hint: Hinted) -> Place:
        if hint.subject in self._posed:
            return self._posed[hint.subject]
        if hint.subject.startswith("problem:"):
            return self._places.of_problem(hint.subject.removeprefix("problem:"))
        tried = bool(hint.about and self._places.joined(hint.about) in self._attempted)
        return self._places.of_link(hint.about, attempt=tried)

    def write_beliefs(self) -> None:
        """Beliefs as shown, beside those that the course now gives from the events so far."""
        course, history = self._tutor.course, History()
        learner = Learner(self._tutor, history, self._learner.readings)
        for moment, (_, event) in enumerate(self._events):
            history.add(event)
            judged = (self._learner.judge(link.words) for link, _, _ in self._drawn[moment])
            labels = [
                course.labels[end]
                for link in judged
                for part in link.parts
                for end in part.concepts
            ]
            if response := self._responses.get(moment):
                labels += response.turn.question.concepts
            shown = {self._learner.concept_of(label): it for label, it in event.beliefs.items()}
            touched = {*map(course.index.match, labels), *shown}
            if concepts := sorted(it for it in touched if it is not None):
                learner.refresh()
                self._records.beliefs += [
                    BeliefRow(
                        self._student,
                        moment,
                        event.at.astimezone(UTC),
                        course.labels[concept],
                        shown.get(concept),
                        round(float(learner.beliefs[concept]), 4),
                    )
                    for concept in concepts
                ]
