"""A course as SKOS in Turtle, and the same course back from such a file."""

import json
from urllib.parse import quote

from rdflib import DCTERMS, OWL, RDF, RDFS, SKOS, Namespace
from rdflib.term import Node

from ontology.formats.details import checked_course, details_of, with_details
from ontology.formats.rdf import Statements
from ontology.formats.source import Source
from ontology.merge import map_of, verbatim_course
from ontology.relations import KIND
from ontology.spec import CourseSpec, RelationSpec

OURS = Namespace("urn:maptutor:terms:")
_PREFIXES = {"dcterms": DCTERMS, "owl": OWL, "rdfs": RDFS, "skos": SKOS, "maptutor": OURS}


def _literals(*texts: str) -> str:
    # Every JSON string is also a Turtle string.
    return ", ".join(json.dumps(it, ensure_ascii=False) for it in texts if it)


def _statement(subject: str, pairs: dict[str, str]) -> str:
    return f"{subject} " + " ;\n    ".join(f"{k} {v}" for k, v in pairs.items() if v) + " .\n"


def write(source: Source) -> bytes:
    """Written in the course's order, which rdflib's own writer would lose."""
    content = source.content
    spec = content if isinstance(content, CourseSpec) else verbatim_course(content, source.title)
    base = f"urn:maptutor:course:{quote(spec.title, safe='')}"

    def iri(kind: str, label: str) -> str:
        return f"<{base}:{kind}:{quote(label.replace('_', '%5F').replace(' ', '_'), safe='')}>"

    parts = ["".join(f"@prefix {short}: <{it}> .\n" for short, it in _PREFIXES.items())]
    rest = details_of(spec, "title", "description", "relations", "concepts", "links")
    scheme = {
        "a": "skos:ConceptScheme, maptutor:Course",
        "dcterms:title": _literals(spec.title),
        "dcterms:description": _literals(spec.description),
        "maptutor:details": _literals(rest),
    }
    parts.append(_statement(f"<{base}>", scheme))
    used = [link.relation for link in spec.links if link.relation != KIND]
    for phrase in dict.fromkeys([*spec.relations, *used]):
        relation = spec.relations.get(phrase, RelationSpec())
        rest = details_of(relation, "aliases", "inverse", "transitive", "symmetric")
        pairs = {
            "a": "owl:ObjectProperty"
            + ", owl:TransitiveProperty" * relation.transitive
            + ", owl:SymmetricProperty" * relation.symmetric,
            "rdfs:label": _literals(phrase),
            "skos:altLabel": _literals(*relation.aliases),
            "maptutor:inverseLabel": _literals(*relation.inverse),
            "maptutor:details": _literals(rest) if phrase in spec.relations else "",
        }
        parts.append(_statement(iri("relation", phrase), pairs))
    for label, concept in spec.concepts.items():
        rest = details_of(concept, "aliases", "description")
        pairs = {
            "a": "skos:Concept",
            "skos:inScheme": f"<{base}>",
            "skos:prefLabel": _literals(label),
            "skos:altLabel": _literals(*concept.aliases),
            "skos:definition": _literals(concept.description),
            "maptutor:details": _literals(rest) if rest != "{}" else "",
        }
        parts.append(_statement(iri("concept", label), pairs))
    links = [
        f"{iri('concept', start)} {'skos:broader' if phrase == KIND else iri('relation', phrase)} "
        f"{iri('concept', end)} .\n"
        for start, phrase, end in map_of(spec).triples().values()
    ]
    return "\n".join([*parts, "".join(links)]).encode()


def read_own(graph: Statements) -> CourseSpec | None:
    """The course, if `write` made the file and its concepts still have a label each."""

    def typed(kind: Node) -> list[Node]:
        return [node for node in graph.about if kind in graph.all(node, RDF.type)]

    def texts(node: Node, predicate: str) -> list[str]:
        return [str(it) for it in graph.all(node, predicate)]

    name, details, schemes = graph.name, OURS["details"], typed(OURS["Course"])
    if len(schemes) != 1:
        return None
    labels = {node: graph.text(node, SKOS.prefLabel) for node in typed(SKOS.Concept)}
    if len(set(labels.values()) - {""}) < len(labels):
        return None
    concepts = {
        label: with_details(
            graph.text(node, details),
            name,
            aliases=texts(node, SKOS.altLabel),
            description=graph.text(node, SKOS.definition),
        )
        for node, label in labels.items()
    }
    phrases, relations = {str(SKOS.broader): KIND, str(SKOS.related): "is related to"}, {}
    for node in typed(OWL.ObjectProperty):
        phrases[str(node)] = graph.text(node, RDFS.label)
        if graph.text(node, details):
            relations[phrases[str(node)]] = with_details(
                graph.text(node, details),
                name,
                aliases=texts(node, SKOS.altLabel),
                inverse=texts(node, OURS["inverseLabel"]),
                transitive=OWL.TransitiveProperty in graph.all(node, RDF.type),
                symmetric=OWL.SymmetricProperty in graph.all(node, RDF.type),
            )
    links = []
    for start, predicate, end in graph.rows:
        if start in labels and end in labels:
            if predicate in phrases:
                links.append((labels[start], phrases[predicate], labels[end]))
            elif predicate == str(SKOS.narrower):
                links.append((labels[end], KIND, labels[start]))
    tree = with_details(
        graph.text(schemes[0], details),
        name,
        title=graph.text(schemes[0], DCTERMS.title),
        description=graph.text(schemes[0], DCTERMS.description),
        relations=relations,
        concepts=concepts,
        links=list(dict.fromkeys(links)),
    )
    return checked_course(tree, name)
