"""Drawings in which a linking phrase is a node: m lines in and n out make m × n links."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from ontology.concept_map import Concept, ConceptMap, Link
from ontology.formats.limits import check_size
from ontology.formats.source import Source


def joined(
    concepts: Mapping[str, Concept], phrases: Mapping[str, str], lines: Iterable[Link], name: str
) -> Source:
    """The map that the lines make. A concept with a blank label is left out, with its links."""
    skipped: Counter[str] = Counter()
    drawn = ConceptMap({key: it for key, it in concepts.items() if it.label})
    skipped["unlabelled concepts"] = len(concepts) - len(drawn.concepts)
    into: dict[str, list[str]] = defaultdict(list)
    out_of: dict[str, list[str]] = defaultdict(list)
    links: list[Link] = []
    for line in lines:
        if line.source in concepts and line.target in concepts:
            links.append(line)
        elif line.source in concepts and line.target in phrases:
            into[line.target].append(line.source)
        elif line.source in phrases and line.target in concepts:
            out_of[line.source].append(line.target)
        elif line.source in phrases and line.target in phrases:
            skipped["lines between two phrases"] += 1
        else:
            skipped["lines with a loose end"] += 1
    check_size(name, links=sum(len(into[key]) * len(out_of[key]) for key in phrases))
    for key, phrase in phrases.items():
        skipped["phrases with a loose end"] += not (into[key] and out_of[key])
        links += [Link(start, phrase, end) for start in into[key] for end in out_of[key]]
    for link in links:
        if link.source in drawn.concepts and link.target in drawn.concepts:
            drawn.links[f"l{len(drawn.links)}"] = link
        else:
            skipped["links to unlabelled concepts"] += 1
    return Source("", drawn, skipped)
