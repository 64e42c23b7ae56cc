"""Turn drawn maps into a course, and a course back into a map."""

from collections import Counter
from collections.abc import Sequence

from ontology.concept_map import Concept, ConceptMap
from ontology.course import Course
from ontology.spec import ConceptSpec, CourseSpec, Triple
from ontology.words import acronym_forms, label_key, split_gloss

GAP = 300


def course_from_map(drawn: ConceptMap, title: str) -> CourseSpec:
    """The map as a course. Its phrases are used, not declared: many are synonyms."""
    placed = len({concept[1:] for concept in drawn.concepts.values()}) > 1
    concepts: dict[str, ConceptSpec] = {}
    for label, x, y in drawn.concepts.values():
        name, gloss = split_gloss(label)
        aliases = [name] if gloss and not acronym_forms(label) else []
        position = (round(x), round(y)) if placed else None
        concepts.setdefault(label, ConceptSpec(aliases=aliases, position=position))
    return CourseSpec(title=title, concepts=concepts, links=list(drawn.triples().values()))


def _identity(label: str) -> str:
    """Short labels keep their case: CO is not Co."""
    return label if len(label) <= 2 else label_key(label)


def merge(parts: Sequence[CourseSpec], title: str) -> CourseSpec:
    """One course from several. Each part's title becomes a topic for concepts that have none."""
    merged = CourseSpec(title=title)
    if parts:
        merged.description, merged.settings = parts[0].description, parts[0].settings
    names: dict[str, str] = {}
    top = 0.0
    for part in parts:
        heights = [it.position[1] for it in part.concepts.values() if it.position]
        shift = top - min(heights) if heights and top else 0
        top = max(heights) + shift + GAP if heights else top
        for label, concept in part.concepts.items():
            name = names.setdefault(_identity(label), label)
            position = concept.position and (concept.position[0], concept.position[1] + shift)
            topic = concept.topic or (part.title if len(parts) > 1 else "")
            new = concept.model_copy(update={"position": position, "topic": topic})
            merged.concepts[name] = _combined(merged.concepts.get(name, new), new)
        merged.relations = part.relations | merged.relations
        for mine, theirs in ((merged.links, part.links), (merged.exceptions, part.exceptions)):
            mine.extend(
                Triple(names.get(_identity(s), s), relation, names.get(_identity(t), t))
                for s, relation, t in theirs
            )
        merged.misconceptions += [
            it for it in part.misconceptions if it not in merged.misconceptions
        ]
        merged.questions += [it for it in part.questions if it not in merged.questions]
        merged.problems += [it for it in part.problems if it not in merged.problems]
    merged.links = list(dict.fromkeys(merged.links))
    _drop_clashing_glosses(merged)
    return merged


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
    course = Course(spec)
    drawn = ConceptMap.from_triples(map(course.triple, course.links), course.labels)
    for key, concept in drawn.concepts.items():
        if position := spec.concepts[concept.label].position:
            drawn.concepts[key] = Concept(concept.label, *position)
    return drawn
