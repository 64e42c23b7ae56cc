"""An instructor's review decisions. They are kept as words, so they outlive a course update."""

import hashlib
from collections.abc import Sequence
from typing import Literal

from pydantic import TypeAdapter

from ontology.changes import differences
from ontology.course import Course
from ontology.labels import LabelIndex
from ontology.spec import (
    ConceptSpec,
    CourseSpec,
    Misconception,
    QuestionSpec,
    RelationSpec,
    Ruling,
    Strict,
    Triple,
    WrongAnswer,
)
from tutor_app.classroom.assignments import follow_topics
from tutor_app.classroom.reading import forget_unsettled
from tutor_app.store.database import Store

Kind = Literal[
    "alias", "concept", "links", "wording", "inverse", "misconception", "right_answer",
    "wrong_answer", "ignore", "dismiss", "rulings",
]  # fmt: skip


class Decision(Strict):
    """`text` is what students wrote, and `meaning` the concept, relation or question it goes to.

    What is ignored is kept only as digests, since it may be a student's name.
    """

    kind: Kind
    text: str = ""
    meaning: str = ""
    problem: str = ""
    topic: str = ""
    links: tuple[Triple, ...] = ()
    misconception: Misconception | None = None
    digests: tuple[str, ...] = ()
    rulings: tuple[Ruling, ...] = ()

    def __str__(self) -> str:
        if self.kind == "rulings":
            return _described(self.rulings)
        more = f" and {len(self.links) - 1} more" if self.links[1:] else ""
        known = self.misconception
        return {
            "alias": f"“{self.text}” is another name for “{self.meaning}”",
            "concept": f"Added the concept “{self.text}”",
            "links": f"Added the link “{self.links[0] if self.links else ''}”{more}",
            "wording": f"“{self.text}” means “{self.meaning}”",
            "inverse": f"“{self.text}” is “{self.meaning}” read backwards",
            "misconception": f"Recorded the misconception “{known and (known.text or known.id)}”",
            "right_answer": f"“{self.text}” is a right answer to {self.meaning}",
            "wrong_answer": f"“{self.text}” is a wrong answer to {self.meaning}",
            "ignore": f"Ignored {len(self.digests)} link(s) or answer(s)",
            "dismiss": f"Dismissed “{self.meaning}”",
        }[self.kind]


def _described(rulings: Sequence[Ruling]) -> str:
    first = rulings[0]
    subject = f"“{first.says}”" + (f" and {len(rulings) - 1} more" if rulings[1:] else "")
    if first.verdict:
        return (
            f"{subject}: {'wrong' if first.verdict == 'wrong' else 'misread, and left unchecked'}"
        )
    meant = "; ".join(map(str, first.means))
    return f"{subject}: {'denies' if first.negated else 'says'} “{meant}”"


_DECISIONS = TypeAdapter(list[Decision])


def digest(*parts: str) -> str:
    return hashlib.sha256(repr([it.casefold() for it in parts]).encode()).hexdigest()[:16]


def decisions_of(store: Store) -> list[Decision]:
    with store.explained():
        return _DECISIONS.validate_json(store.get("decisions", "[]"))


def base_course(store: Store) -> CourseSpec:
    """The course as its author gave it, before any decision."""
    return store.course(store.get("base_course"))


def settle(store: Store, base: CourseSpec, decisions: Sequence[Decision]) -> list[Decision]:
    """Make this the class's course, and return the decisions that find nothing in it to act on."""
    course, idle = decided(base, decisions)
    with store.transaction():
        store.set_course(base)
        store.put("base_course", base.version())
        store.put(
            "decisions", _DECISIONS.dump_json(list(decisions), exclude_defaults=True).decode()
        )
        store.set_course(course)
    return idle


def update_course(store: Store, course: CourseSpec) -> list[str]:
    """Take a new version of the course, keep the decisions, and say what changed."""
    old = base_course(store)
    if old == course:
        return []
    store.back_up("before course update")
    with store.transaction():
        idle = settle(store, course, decisions_of(store))
        moved = follow_topics(store, old, course)
        forget_unsettled(store)
    return differences(old, course) + moved + [f"No longer applies: {it}." for it in idle]


def decided(base: CourseSpec, decisions: Sequence[Decision]) -> tuple[CourseSpec, list[Decision]]:
    """The course with the decisions applied, and those that no longer apply."""
    if not decisions:
        return base, []
    patch = _Patch(base)
    return patch.spec, [it for it in decisions if not patch.apply(it)]


class _Patch:
    def __init__(self, base: CourseSpec) -> None:
        self.spec, self._base = base.model_copy(deep=True), Course(base)
        self._added: list[tuple[str, str]] = []

    def _concept(self, label: str) -> str | None:
        if label in self.spec.concepts:
            return label
        found = {self._base.labels[it] for it in self._base.index.exact(label)}
        found = found or LabelIndex(self._added).exact(label)
        return min(found) if len(found) == 1 else None

    def _ensure(self, label: str, topic: str) -> str:
        if (found := self._concept(label)) is not None:
            return found
        self.spec.concepts[label] = ConceptSpec(topic=topic)
        self._added.append((label, label))
        return label

    def _link(self, link: Triple, topic: str) -> Triple:
        return Triple(
            self._ensure(link.source, topic), link.relation, self._ensure(link.target, topic)
        )

    def apply(self, decision: Decision) -> bool:
        applies = self._change(decision)
        kept = [self._rule(ruling) for ruling in decision.rulings]
        return applies and (any(kept) or not kept)

    def _rule(self, ruling: Ruling) -> bool:
        """A later ruling on the same words takes the place of an earlier one."""
        means = []
        for source, relation, target in ruling.means:
            ends = self._concept(source), self._concept(target)
            if ends[0] is None or ends[1] is None:
                return False
            means.append(Triple(ends[0], relation, ends[1]))
        others = [other for other in self.spec.rulings if other.says != ruling.says]
        self.spec.rulings = [*others, ruling.model_copy(update={"means": means})]
        return True

    def _change(self, decision: Decision) -> bool:
        spec = self.spec
        match decision.kind:
            case "alias":
                concept = self._concept(decision.meaning)
                if concept is not None and self._concept(decision.text) is None:
                    spec.concepts[concept].aliases.append(decision.text)
                    self._added.append((decision.text, concept))
                return concept is not None
            case "concept":
                self._ensure(decision.text, decision.topic)
            case "links":
                links = [self._link(link, decision.topic) for link in decision.links]
                spec.links += [link for link in links if link not in spec.links]
            case "wording" | "inverse":
                return self._reword(decision)
            case "misconception" if known := decision.misconception:
                # A mined rule's links are among the course's concepts, and some may be gone.
                kept = [
                    self._link(link, decision.topic)
                    for link in known.links
                    if not known.rule or (self._concept(link.source) and self._concept(link.target))
                ]
                same = next((other for other in spec.misconceptions if other.id == known.id), None)
                if same is None:
                    spec.misconceptions.append(known.model_copy(update={"links": kept}))
                else:
                    same.links = list(dict.fromkeys(same.links + kept))
                return bool(kept)
            case "right_answer" | "wrong_answer":
                return self._answer(decision)
        return True

    def _reword(self, decision: Decision) -> bool:
        relations = self._base.relations
        name = relations.name(decision.meaning)
        if name is None and all(link.relation != decision.meaning for link in self.spec.links):
            return False
        label = next(
            (it for it in self.spec.relations if relations.name(it) == name and name), None
        )
        distinct = name is not None and relations.all[name].declared
        relation = self.spec.relations.setdefault(
            label or name or decision.meaning, RelationSpec(distinct=distinct)
        )
        phrases = relation.inverse if decision.kind == "inverse" else relation.aliases
        phrases += [decision.text] * (decision.text not in phrases)
        return True

    def _answer(self, decision: Decision) -> bool:
        questions: list[QuestionSpec] = [] if decision.problem else list(self.spec.questions)
        questions += [it for p in self.spec.problems if p.id == decision.problem for it in p.steps]
        question = next((it for it in questions if it.id == decision.meaning), None)
        if question is None or question.kind != "short":
            return False
        if decision.text not in (*question.answers, *(it.answer for it in question.wrong)):
            if decision.kind == "right_answer":
                question.answers.append(decision.text)
            else:
                question.wrong.append(WrongAnswer(answer=decision.text))
        return True
