"""Make questions from any course. A false statement is always one that the course rules out."""

from collections.abc import Iterator
from functools import lru_cache
from random import Random
from typing import Literal

from ontology.course import GAP, Course, CourseLink, capitalised
from ontology.falsehood import is_false
from ontology.relations import KIND, PART
from ontology.spec import QuestionSpec, Triple
from tutor_app.store.events import Form, Question
from tutor_app.tutoring.grading import FALSE, TRUE
from tutor_app.tutoring.tutor import Tutor

End = Literal["source", "target"]
ENDS: tuple[End, ...] = ("target", "source")
GENERATED: tuple[Form, ...] = (
    "missing_concept", "name_relation", "connect", "choose", "find_wrong", "true_false",
)  # fmt: skip
# Nobody types a longer label from memory.
LONGEST_TYPED = 5
NEAR = 60


def authored_question(spec: QuestionSpec, rng: Random, problem: str = "") -> Question:
    options = []
    if spec.kind == "choice":
        options = [*spec.answers, *(it.answer for it in spec.wrong)]
        rng.shuffle(options)
    item = f"problem:{problem}:{spec.id}" if problem else f"question:{spec.id}"
    return Question(
        item,
        spec.kind,
        spec.text,
        tuple(spec.concepts),
        tuple(options),
        authored=spec.id,
        problem=problem,
        unit=spec.unit,
    )


def say(course: Course, words: Triple) -> str:
    return course.statement(
        course.number(words.source), words.relation, course.number(words.target)
    )


class QuestionMaker:
    def __init__(self, tutor: Tutor) -> None:
        self._tutor, self._course = tutor, tutor.course
        self.forms = lru_cache(maxsize=None)(self._forms)
        self._falsehoods = lru_cache(maxsize=None)(self._find_falsehoods)
        self._distractors = lru_cache(maxsize=None)(self._find_distractors)

    def _forms(self, number: int) -> tuple[Form, ...]:
        """The forms in which this link can be asked fairly."""
        link = self._course.links[number]
        if not link.wording or link.source == link.target:
            return ()
        named = bool(link.fact) and link.facts[0].relation in self._course.relations.listed
        possible: dict[Form, object] = {
            "missing_concept": self._typeable(link),
            "name_relation": named,
            "connect": named,
            "choose": any(len(self._distractors(number, end)) >= 2 for end in ENDS),
            "find_wrong": self._falsehoods(number) and len(self._companions(link)) >= 2,
            "true_false": self._falsehoods(number),
        }
        return tuple(form for form in GENERATED if possible[form])

    def make(self, number: int, form: Form, rng: Random) -> Question:
        course, link = self._course, self._course.links[number]
        about = course.triple(link)
        options: list[str] = []
        claims: list[Triple] = []
        blank: End | Literal["relation"] | None = None
        match form:
            case "missing_concept":
                blank = self._typeable(link)[0]
                text = f"Fill the gap: {self._gapped(link, blank)}"
            case "name_relation":
                blank = "relation"
                text = f"Which words join these? {course.statement(link.source, GAP, link.target)}"
            case "connect":
                one, other = sorted(map(course.mention, (link.source, link.target)))
                text = f"How are {one} and {other} connected? Write the link, or draw it."
            case "choose":
                blank = rng.choice([it for it in ENDS if len(self._distractors(number, it)) >= 2])
                text = f"Which one fits? {self._gapped(link, blank)}"
                wrong = self._distractors(number, blank)
                claims = _shuffled(rng, about, *rng.sample(wrong, min(3, len(wrong))))
                mentions = (course.mention(course.number(getattr(it, blank))) for it in claims)
                options = list(map(capitalised, mentions))
                if len(set(options)) < len(options):
                    options = [getattr(it, blank) for it in claims]
            case "find_wrong":
                text, true = "Which of these is wrong?", self._companions(link)
                true = rng.sample(true, min(3, len(true)))
                claims = _shuffled(rng, self._falsehood(number, rng), *true)
                options = [say(course, claim) for claim in claims]
            case _:
                claims = [about if rng.random() < 0.5 else self._falsehood(number, rng)]
                text, options = f"True or false? {say(course, claims[0])}", [TRUE, FALSE]
        item, concepts = f"{form}:{about}", (about.source, about.target)
        return Question(item, form, text, concepts, tuple(options), about, tuple(claims), blank)

    def probe(self, wrong: Triple) -> Question:
        """Put a suspected misconception to the student as a statement."""
        judgement = self._tutor.judge(wrong)
        concepts = tuple(self._course.labels[it] for it in judgement.concepts)
        text = f"True or false? {say(self._course, wrong)}"
        return Question(
            f"probe:{wrong}", "true_false", text, concepts, (TRUE, FALSE), None, (wrong,)
        )

    def _gapped(self, link: CourseLink, blank: End) -> str:
        source, target = (None, link.target) if blank == "source" else (link.source, None)
        return self._course.statement(source, link.phrase, target)

    def _typeable(self, link: CourseLink) -> list[End]:
        """Ends short enough to type, the one with fewer right answers first."""
        course = self._course

        def rivals(end: End) -> int:
            given: End = "source" if end == "target" else "target"
            concept = getattr(link, given)
            return sum(
                it.phrase == link.phrase and getattr(it, given) == concept
                for it in course.touching[concept]
            )

        short = [
            it for it in ENDS if len(course.labels[getattr(link, it)].split()) <= LONGEST_TYPED
        ]
        return sorted(short, key=rivals)

    def _is_false(self, words: Triple) -> bool:
        judgement = self._tutor.judge(words)
        # A vague relation, such as "affects", is too often true both ways to make a question of.
        relations = self._course.relations.all
        sharp = all(relations[fact.relation].spec.distinct for fact in judgement.facts)
        return is_false(self._course, judgement) and (sharp or bool(judgement.misconception))

    def _falsehood(self, number: int, rng: Random) -> Triple:
        return rng.choice(self._falsehoods(number))

    def _find_falsehoods(self, number: int) -> list[Triple]:
        """False variants of the link, as plausible as the course allows."""
        course, link = self._course, self._course.links[number]
        words = course.triple(link)
        known = [
            course.triple(fact)
            for fact in course.misconceptions
            if len({fact.source, fact.target} & {link.source, link.target})
            + any(fact.relation == it.relation for it in link.facts)
            >= 2
        ]
        # A relation that also leads to this target elsewhere makes a sentence that could be true.
        likely = {it.phrase for it in course.touching[link.target] if it.target == link.target}
        likely &= {it.phrase for it in course.touching[link.source] if it.source == link.source}
        variants = [*known, *(words._replace(relation=phrase) for phrase in sorted(likely))]
        if link.fact and course.relations.all[link.fact.relation].spec.complete:
            variants += self._distractors(number, "target")
        false = [it for it in dict.fromkeys(variants) if self._is_false(it)]
        # Backwards, a link makes sense only if each end is seen in the other's role.
        backwards = Triple(words.target, words.relation, words.source)
        fits = self._fits(link.target, link, "source") or self._fits(link.source, link, "target")
        is_all_there_is = not (self._typeable(link) and course.misconceptions)
        return false + [backwards] * ((fits or is_all_there_is) and self._is_false(backwards))

    def _fits(self, concept: int, link: CourseLink, end: End) -> bool:
        """Whether the concept could sensibly stand at this end of such a link."""
        course = self._course
        if any(fact.relation in (KIND, PART) for fact in link.facts):
            return True
        return any(
            it.phrase == link.phrase and getattr(it, end) == concept
            for it in course.touching[concept]
        )

    def _find_distractors(self, number: int, end: End) -> list[Triple]:
        course, link = self._course, self._course.links[number]
        words, found = course.triple(link), []
        for concept in dict.fromkeys(self._near(link, end)):
            variant = words._replace(**{end: course.labels[concept]})
            is_known = self._tutor.judge(variant).misconception
            if self._is_false(variant) and (is_known or self._fits(concept, link, end)):
                found.append(variant)
        return found[:5]

    def _near(self, link: CourseLink, end: End) -> Iterator[int]:
        """Concepts that might stand at this end: those mistaken for it, then those close by."""
        course, concept = self._course, getattr(link, end)
        given = link.source + link.target - concept
        for fact in course.misconceptions:
            if given in (fact.source, fact.target):
                yield fact.source + fact.target - given
        for parent in course.parents(concept):
            yield from sorted(course.neighbours(parent) - {given})[:NEAR]
        yield from sorted(course.neighbours(given))[:NEAR]
        if link.fact and course.relations.all[link.fact.relation].spec.complete:
            for source in course.sources[link.fact.relation][:NEAR]:
                yield source
                yield from (it for it, _ in course.steps(source, link.fact.relation))

    def _companions(self, link: CourseLink) -> list[Triple]:
        """True links nearby that don't give this one away."""
        course, ends = self._course, {link.source, link.target}
        nearby = (it for end in sorted(ends) for it in course.touching[end][:NEAR])
        return [course.triple(it) for it in nearby if it.wording and {it.source, it.target} != ends]


def _shuffled(rng: Random, *claims: Triple) -> list[Triple]:
    return rng.sample(claims, len(claims))
