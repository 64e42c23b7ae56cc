"""Answer a student's question from a course, or from their own map read as one."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from ontology.course import Course, CourseLink, capitalised
from ontology.enquiry import Enquiry, mentioned, understand
from ontology.falsehood import is_false
from ontology.paths import grounds, relate
from ontology.reasoning import Chain, ancestors, derive
from ontology.relations import KIND, PART
from ontology.spec import Triple
from ontology.verdicts import Judge, Verdict

MOST_LINKS = 12
MOST_CANDIDATES = 400


@dataclass(frozen=True, slots=True)
class Answer:
    """`chain` holds every link that the text gives away. `informs` is false if it says nothing."""

    text: str
    chain: Chain = ()
    concepts: tuple[int, ...] = ()
    suggestions: tuple[str, ...] = ()
    informs: bool = True


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))


class Answerer:
    def __init__(self, judge: Judge, source: str = "The course") -> None:
        self.course: Course = judge.course
        self._judge, self._source = judge.judge, source

    def answer(self, question: str) -> Answer:
        enquiry = understand(self.course, question)
        if enquiry is None:
            return self._puzzled(question)
        first, second = enquiry.first, enquiry.second
        if enquiry.intent == "list":
            answer = self._list(enquiry)
        elif second is None:
            answer = self._define(first) if enquiry.intent == "define" else self._does(first)
        elif enquiry.intent == "whether":
            answer = self._whether(enquiry, second)
        else:
            answer = (self._differ if enquiry.intent == "differ" else self._relate)(first, second)
        return replace(answer, concepts=(first,) if second is None else (first, second))

    def _says(self, links: Iterable[CourseLink], before: str = "") -> Answer:
        chain = tuple(dict.fromkeys(links))
        more = f" There are {len(chain) - MOST_LINKS} more." if len(chain) > MOST_LINKS else ""
        text = f"{before} {self.course.sentences(chain[:MOST_LINKS])}{more}"
        return Answer(text.strip(), chain[:MOST_LINKS])

    def _silent(self, about: str = "") -> Answer:
        return Answer(f"{self._source} doesn't say{about and ' '}{about}.", informs=False)

    def _description(self, concept: int) -> str:
        name, spec = self.course.labels[concept], self.course.concepts[concept]
        in_full = next((it for it in spec.aliases if name.isupper() and " " in it), "")
        name = f"{name} ({in_full})" if in_full else capitalised(name)
        description = spec.description.strip().rstrip(".")
        return description and f"{name}: {description}."

    def _define(self, concept: int) -> Answer:
        course, description = self.course, self._description(concept)
        links = [link for name in (KIND, PART) for _, link in course.steps(concept, name)]
        if not (links or description):
            links = sorted(course.touching[concept], key=lambda it: it.source != concept)[:4]
        if not (links or description):
            return self._silent(f"anything more about {course.mention(concept)}")
        return self._says(links, description)

    def _does(self, concept: int) -> Answer:
        links = [
            link
            for link in self.course.touching[concept]
            if link.source == concept and all(it.relation not in (KIND, PART) for it in link.facts)
        ]
        return self._says(links) if links else self._define(concept)

    def _list(self, enquiry: Enquiry) -> Answer:
        """What the course states outright, or failing that, what the concept inherits."""
        course, concept = self.course, enquiry.first
        for holder, above in reversed(ancestors(course, concept).items()):
            links = []
            for link in course.touching[holder][:MOST_CANDIDATES]:
                other = link.source + link.target - holder
                if set(course.facts(holder, enquiry.wording, other)).isdisjoint(link.facts):
                    continue
                facts = course.facts(concept, enquiry.wording, other)
                if above and not any(derive(course, fact) for fact in facts):
                    continue
                if enquiry.second is None or enquiry.second in ancestors(course, other):
                    links.append(link)
            if links:
                return self._says((*above, *links)) if above else self._gathered(concept, links)
        return self._silent()

    def _gathered(self, concept: int, links: list[CourseLink]) -> Answer:
        """Several links of one wording as one sentence."""
        course, first = self.course, links[0]
        same = {(it.phrase, it.source == concept) for it in links}
        if len(links) == 1 or len(same) > 1 or not first.phrase:
            return self._says(links)
        shown = links[: 4 * MOST_LINKS]
        others = [course.mention(it.source + it.target - concept) for it in shown]
        others += [f"{len(links) - len(shown)} more"] * (len(links) > len(shown))
        if first.source == concept:
            text = f"{course.mention(concept)} {first.phrase} {listed(others)}."
        elif first.fact and first.fact.relation == KIND and first.fact.target == concept:
            text = f"Kinds of {course.labels[concept]}: {listed(others)}."
        else:
            text = f"Each of these {first.phrase} {course.mention(concept)}: {listed(others)}."
        return Answer(capitalised(text), tuple(shown))

    def _whether(self, enquiry: Enquiry, second: int) -> Answer:
        course = self.course
        if enquiry.first == second:
            return Answer(f"Both are names for {course.mention(second)}.")
        words = Triple(course.labels[enquiry.first], enquiry.phrase, course.labels[second])
        judgement = self._judge(words)
        if judgement.verdict.is_right:
            return self._says(judgement.chain, "Yes.")
        if judgement.verdict is Verdict.REVERSED:
            return self._says(judgement.chain, "No, it is the other way round.")
        if is_false(course, judgement):
            known = judgement.misconception
            is_exception = known is not None and known.id == "exception"
            before = "No, that is a common misconception." if known and not is_exception else "No."
            return self._says(() if is_exception else grounds(course, judgement), before)
        if judgement.verdict is Verdict.REWORDED:
            before = f"{self._source} doesn't say so in those words. It says:"
            return self._says(relate(course, enquiry.first, second), before)
        return self._silent("either way")

    def _relate(self, one: int, other: int) -> Answer:
        course = self.course
        chain = relate(course, one, other)
        if not chain:
            return self._silent(
                f"how {course.mention(one)} and {course.mention(other)} are related"
            )
        direct = {chain[0].source, chain[0].target} == {one, other}
        return self._says(chain, "" if direct else f"{self._source} joins them in steps.")

    def _differ(self, one: int, other: int) -> Answer:
        course = self.course
        if one == other:
            return Answer(f"They don't: both are names for {course.mention(one)}.")
        parents = [
            (it, link) for it, link in course.steps(one, KIND) if it in course.parents(other)
        ]
        shared = [link for parent, link in course.steps(other, KIND) if parent in dict(parents)]
        links = [*self._only(one, other), *self._only(other, one)]
        links += [it for it in course.touching[one] if {it.source, it.target} == {one, other}]
        before = [self._description(one), self._description(other)]
        if parents:
            before.insert(
                0, f"Both are kinds of {listed([course.labels[it] for it, _ in parents])}."
            )
        if not links and not any(before[-2:]):
            return self._silent(f"how {course.mention(one)} and {course.mention(other)} differ")
        answer = self._says(links, " ".join(filter(None, before)))
        return replace(answer, chain=(*answer.chain, *dict(parents).values(), *shared))

    def _only(self, concept: int, unlike: int) -> list[CourseLink]:
        """A few links of the concept that the course doesn't also give the other one."""
        course, found = self.course, []
        for link in sorted(course.touching[concept][:50], key=lambda it: it.source != concept):
            ends = [unlike if end == concept else end for end in (link.source, link.target)]
            swapped = Triple(course.labels[ends[0]], link.phrase, course.labels[ends[1]])
            if ends[0] != ends[1] and not self._judge(swapped).verdict.is_right:
                found.append(link)
        return found[:3]

    def _puzzled(self, question: str) -> Answer:
        course = self.course
        concepts = mentioned(course, question)[:3]
        text = "I can't tell what you are asking."
        if not concepts:
            text = f"{self._source} doesn't mention that, or not by that name."
            concepts = sorted(range(len(course.labels)), key=lambda it: -len(course.touching[it]))[
                :2
            ]
        names = [course.mention(concept) for concept in concepts]
        offers = [f"What is {name}?" for name in names]
        if len(concepts) > 1 and relate(course, *concepts[:2]):
            offers.insert(0, f"How is {names[0]} related to {names[1]}?")
        for members in ("kinds", "parts") if concepts else ():
            offer = f"What are the {members} of {course.labels[concepts[0]]}?"
            enquiry = understand(course, offer)
            offers += [offer] * bool(enquiry and self._list(enquiry).informs)
        return Answer(text, suggestions=tuple(offers[:4]), informs=False)
