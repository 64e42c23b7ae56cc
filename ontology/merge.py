"""Turn drawn maps into a course, and a course back into a map."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from ontology.checks import questions_of
from ontology.concept_map import Concept, ConceptMap
from ontology.course import Course
from ontology.judging.contrasts import label_identity
from ontology.layout import arranged, needs_layout
from ontology.spec import ConceptSpec, CourseSpec, Misconception, ProblemSpec, QuestionSpec, Triple
from ontology.words import acronym_forms, label_key, split_gloss

GAP = 300
# A title stands within this share of a map's height from its top.
TITLE_BAND = 0.1
Item = TypeVar("Item", Misconception, QuestionSpec, ProblemSpec)


def verbatim_course(drawn: ConceptMap, title: str) -> CourseSpec:
    """The map as a course with a concept for each spelling."""
    placed = len({concept[1:] for concept in drawn.concepts.values()}) > 1
    concepts: dict[str, ConceptSpec] = {}
    for label, x, y in drawn.concepts.values():
        concepts.setdefault(label, ConceptSpec(position=(round(x), round(y)) if placed else None))
    links = list(dict.fromkeys(drawn.triples().values()))
    return CourseSpec(title=title, concepts=concepts, links=links)


def title_box(drawn: ConceptMap) -> str:
    """The label of the one box that has no link and stands at the top, if there is one."""
    linked = {end for link in drawn.links.values() for end in (link.source, link.target)}
    heights = [drawn.concepts[key].y for key in linked]
    if not heights:
        return ""
    top = min(heights) + TITLE_BAND * (max(heights) - min(heights))
    loose = [box.label for key, box in drawn.concepts.items() if key not in linked and box.y < top]
    is_title = len(loose) == 1 and all(drawn.concepts[key].label != loose[0] for key in linked)
    return loose[0] if is_title else ""


def course_from_map(drawn: ConceptMap, title: str) -> CourseSpec:
    """The map as a course. Its phrases are used, not declared: many are synonyms.

    Spellings of one label become one concept, unless the map links one to the other.
    """
    spec = verbatim_course(drawn, title)
    if heading := title_box(drawn):
        spec.title = heading
        del spec.concepts[heading]
    apart = {
        label_identity(s)
        for s, _, t in spec.links
        if s != t and label_identity(s) == label_identity(t)
    }
    first: dict[str, str] = {}
    names = {
        label: label
        if label_identity(label) in apart
        else first.setdefault(label_identity(label), label)
        for label in spec.concepts
    }
    spec.concepts = {label: it for label, it in spec.concepts.items() if names[label] == label}
    spec.links = list(dict.fromkeys(_renamed(spec.links, names)))
    for label, concept in spec.concepts.items():
        name, gloss = split_gloss(label)
        concept.aliases = [name] if gloss and not acronym_forms(label) else []
    _drop_clashing_glosses(spec)
    return spec


def _renamed(links: Iterable[Triple], names: Mapping[str, str]) -> list[Triple]:
    return [Triple(names.get(s, s), relation, names.get(t, t)) for s, relation, t in links]


def _names(part: CourseSpec, merged: CourseSpec) -> dict[str, str]:
    """What each of the part's concepts is called once merged. Two of them never become one."""
    earlier: dict[str, list[str]] = defaultdict(list)
    for label in merged.concepts:
        earlier[label_identity(label)].append(label)
    spellings = Counter(map(label_identity, part.concepts))
    names = {}
    for label in part.concepts:
        known = earlier.get(label_identity(label), [])
        names[label] = known[0] if len(known) == spellings[label_identity(label)] == 1 else label
    return names


def merge(parts: Sequence[CourseSpec], title: str) -> CourseSpec:
    """One course from several. Each part's title becomes a topic for concepts that have none.

    A concept that is in several parts goes to the one in which it has the most links.
    """
    merged = CourseSpec(title=title)
    if parts:
        merged.description, merged.settings = parts[0].description, parts[0].settings
    top = 0.0
    homes: dict[str, Counter[str]] = defaultdict(Counter)
    for original in parts:
        part = original.model_copy(deep=True)
        heights = [it.position[1] for it in part.concepts.values() if it.position]
        shift = top - min(heights) if heights and top else 0
        top = max(heights) + shift + GAP if heights else top
        names = _names(part, merged)
        degrees = Counter(end for link in part.links for end in link[::2])
        for label, concept in part.concepts.items():
            if concept.position:
                concept.position = (concept.position[0], concept.position[1] + shift)
            homes[names[label]][part.title] += degrees[label]
            known = merged.concepts.get(names[label])
            merged.concepts[names[label]] = _combined(known, concept) if known else concept
        for label, relation in part.relations.items():
            mine = merged.relations.setdefault(label, relation)
            mine.aliases = list(dict.fromkeys(mine.aliases + relation.aliases))
            mine.inverse = list(dict.fromkeys(mine.inverse + relation.inverse))
        merged.links += _renamed(part.links, names)
        merged.exceptions += _renamed(part.exceptions, names)
        merged.rulings += [ruling for ruling in part.rulings if ruling not in merged.rulings]
        ids = _add_new(merged.misconceptions, part.misconceptions)
        for _, question in questions_of(part):
            for wrong in question.wrong:
                wrong.misconception = ids.get(wrong.misconception, wrong.misconception)
        _add_new(merged.questions, part.questions)
        _add_new(merged.problems, part.problems)
    if len(parts) > 1:
        _give_topics(merged, homes)
    merged.links = list(dict.fromkeys(merged.links))
    merged.exceptions = list(dict.fromkeys(merged.exceptions))
    _drop_clashing_glosses(merged)
    return merged


def _give_topics(merged: CourseSpec, homes: Mapping[str, Counter[str]]) -> None:
    """A part whose concepts all belong elsewhere takes its best linked one, to stay a topic."""
    topics = {
        label: links.most_common(1)[0][0]
        for label, links in homes.items()
        if not merged.concepts[label].topic
    }
    sizes = Counter(topics.values())
    for title in dict.fromkeys(title for label in topics for title in homes[label]):
        spare = [label for label in topics if title in homes[label] and sizes[topics[label]] > 1]
        if not sizes[title] and spare:
            label = max(spare, key=lambda label: homes[label][title])
            sizes.update({title: 1, topics[label]: -1})
            topics[label] = title
    for label, topic in topics.items():
        merged.concepts[label].topic = topic


def _add_new(mine: list[Item], theirs: list[Item]) -> dict[str, str]:
    """Add the items that aren't there yet, and return the ids that had to change."""
    known, ids = {it.id: it for it in mine}, {}
    for item in theirs:
        given, number = item.id, 1
        while known.get(item.id, item) != item:
            number += 1
            item.id = ids[given] = f"{given}-{number}"
        if item.id not in known:
            known[item.id] = item
            mine.append(item)
    return ids


def _combined(first: ConceptSpec, second: ConceptSpec) -> ConceptSpec:
    aliases = list(dict.fromkeys(first.aliases + second.aliases))
    values = second.model_dump(exclude_defaults=True) | first.model_dump(exclude_defaults=True)
    return ConceptSpec.model_validate(values | {"aliases": aliases})


def _drop_clashing_glosses(spec: CourseSpec) -> None:
    """“Mercury” is no alias of “Mercury (planet)” beside “Mercury (element)”."""
    uses = Counter(label_key(split_gloss(label)[0]) for label in spec.concepts)
    for label, concept in spec.concepts.items():
        name = split_gloss(label)[0]
        if uses[label_key(name)] > 1:
            concept.aliases = [alias for alias in concept.aliases if alias != name]


def map_of(spec: CourseSpec) -> ConceptMap:
    """The course's own map, for its author."""
    links = spec.links
    if aliases := {end for s, _, t in links for end in (s, t)} - spec.concepts.keys():
        course = Course(spec)
        links = _renamed(links, {it: course.labels[course.number(it)] for it in aliases})
    drawn = ConceptMap.from_triples(dict.fromkeys(links), spec.concepts)
    for key, concept in drawn.concepts.items():
        if position := spec.concepts[concept.label].position:
            drawn.concepts[key] = Concept(concept.label, *position)
    return drawn


def fully_placed(drawn: ConceptMap) -> ConceptMap:
    """A copy in which concepts that have no place are laid out, below those that have."""
    result = ConceptMap(dict(drawn.concepts), dict(drawn.links))
    loose = {key: it for key, it in drawn.concepts.items() if it[1:] == (0, 0)}
    if needs_layout(drawn):
        result.apply(arranged(drawn))
    elif len(loose) > 1:
        links = {k: it for k, it in drawn.links.items() if {it.source, it.target} <= loose.keys()}
        below = ConceptMap(loose, links)
        below.apply(arranged(below))
        top = max(it.y for it in drawn.concepts.values()) + GAP
        result.concepts |= {key: it._replace(y=it.y + top) for key, it in below.concepts.items()}
    return result
