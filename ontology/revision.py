"""Changes to a course that reach into many of its parts. Each edits the course it is given."""

from collections.abc import Collection

from ontology.checks import questions_of
from ontology.course import Course
from ontology.errors import InputError
from ontology.relations import KIND
from ontology.spec import ConceptSpec, CourseSpec, RelationSpec, Triple
from ontology.words import label_key


def _link_lists(spec: CourseSpec) -> list[list[Triple]]:
    wrong = (known.links for known in spec.misconceptions)
    return [spec.links, spec.exceptions, *wrong, *(ruling.means for ruling in spec.rulings)]


def replace_references(spec: CourseSpec, names: dict[str, str | None]) -> None:
    """Point each reference to these labels at another, or drop it."""
    for links in _link_lists(spec):
        renamed = ((names.get(s, s), relation, names.get(t, t)) for s, relation, t in links)
        links[:] = dict.fromkeys(Triple(s, relation, t) for s, relation, t in renamed if s and t)
    lists = [
        it for concept in spec.concepts.values() for it in (concept.needs_all, concept.needs_any)
    ]
    for labels in (*lists, *(question.concepts for _, question in questions_of(spec))):
        labels[:] = dict.fromkeys(filter(None, (names.get(it, it) for it in labels)))


def remove_concepts(spec: CourseSpec, labels: Collection[str]) -> None:
    for label in labels:
        del spec.concepts[label]
    replace_references(spec, dict.fromkeys(labels))


def rename_concept(spec: CourseSpec, old: str, new: str) -> None:
    """If `new` is already a concept the two merge, and `old` becomes its alias."""
    if new in spec.concepts:
        gone, kept = spec.concepts.pop(old), spec.concepts[new]
        aliases = [it for it in (old, *gone.aliases) if label_key(it) != label_key(new)]
        kept.aliases = list(dict.fromkeys(kept.aliases + aliases))
        kept.description = kept.description or gone.description
        spec.links = [it for it in spec.links if {it.source, it.target} != {old, new}]
    else:
        spec.concepts = {new if label == old else label: it for label, it in spec.concepts.items()}
    replace_references(spec, {old: new})


def split_concept(
    spec: CourseSpec, label: str, parts: dict[str, list[Triple]], *, as_kinds: bool
) -> None:
    """Make new concepts, each taking over some of this one's links."""
    whole = spec.concepts[label]
    taken = {link for links in parts.values() for link in links}
    spec.links = [link for link in spec.links if link not in taken]
    for place, (part, links) in enumerate(parts.items()):
        if part in spec.concepts:
            raise InputError(f"“{part}” is already a concept. Choose another name.")
        at = whole.position and (whole.position[0] + 200 * place - 100, whole.position[1] + 110)
        spec.concepts[part] = ConceptSpec(topic=whole.topic, position=at)
        whole.aliases = [it for it in whole.aliases if label_key(it) != label_key(part)]
        for source, relation, target in links:
            spec.links.append(
                Triple(
                    part if source == label else source,
                    relation,
                    part if target == label else target,
                )
            )
        spec.links += [Triple(part, KIND, label)] * as_kinds


def rename_relation(spec: CourseSpec, old: str, new: str) -> None:
    spec.relations = {new if name == old else name: it for name, it in spec.relations.items()}
    for relation in spec.relations.values():
        relation.overlaps = [new if it == old else it for it in relation.overlaps]
    for links in _link_lists(spec):
        links[:] = dict.fromkeys(
            it._replace(relation=new) if it.relation == old else it for it in links
        )


def merge_relations(spec: CourseSpec, kept: str, others: Collection[str]) -> None:
    """The others become wordings of the one that is kept."""
    relations = Course(spec).relations
    name = relations.name(kept)
    distinct = name is not None and relations.all[name].declared
    merged = spec.relations.get(kept) or RelationSpec(distinct=distinct)
    for other in others:
        gone = spec.relations.pop(other, RelationSpec())
        merged.aliases = list(dict.fromkeys([*merged.aliases, other, *gone.aliases]))
        merged.inverse = list(dict.fromkeys(merged.inverse + gone.inverse))
        rename_relation(spec, other, kept)
    spec.relations[kept] = merged
