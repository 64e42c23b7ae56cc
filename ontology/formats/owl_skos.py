"""The terms and links that SKOS, RDFS and OWL statements describe."""

import re
from collections.abc import Iterable
from urllib.parse import unquote

from rdflib import DC, DCTERMS, OWL, RDF, RDFS, SKOS, Literal, URIRef
from rdflib.term import Node

from ontology.formats import turtle
from ontology.formats.limits import check_size
from ontology.formats.rdf import Statements, statements
from ontology.formats.source import Source
from ontology.formats.vocabulary import Term, Texts, Vocabulary, language_code
from ontology.relations import KIND, PART

_XL = "http://www.w3.org/2008/05/skos-xl#"
_OBO = "http://purl.obolibrary.org/obo/"
_PREFERRED = (SKOS.prefLabel, f"{_XL}prefLabel", RDFS.label)
_ALTERNATIVE = (
    *(SKOS.altLabel, f"{_XL}altLabel", SKOS.hiddenLabel),
    "http://www.geneontology.org/formats/oboInOwl#hasExactSynonym",
)
_DESCRIBING = (SKOS.definition, f"{_OBO}IAO_0000115", RDFS.comment, SKOS.scopeNote)
_CLASSES = {OWL.Class, RDFS.Class, OWL.DeprecatedClass}
_EVERYTHING = {OWL.Thing, OWL.Nothing, RDFS.Resource}
_PARTS = {f"{_OBO}BFO_0000050", str(DCTERMS.isPartOf)}
_TYPE, _SUBCLASS, _EQUIVALENT = str(RDF.type), str(RDFS.subClassOf), str(OWL.equivalentClass)
_BROADER, _NARROWER, _RELATED = str(SKOS.broader), str(SKOS.narrower), str(SKOS.related)
_NOT_LINKS = tuple(map(str, (RDF, RDFS, OWL, SKOS)))
_UNUSED = {str(OWL.imports): "imported files", str(OWL.disjointWith): "logical axioms"}


def read(data: bytes, name: str) -> Source:
    graph = statements(data, name)
    if course := turtle.read_own(graph):
        return Source(course.title, course)
    return Source.of_vocabulary(_vocabulary(graph))


def _texts(graph: Statements, node: Node, predicates: Iterable[str]) -> Texts:
    texts: Texts = {}
    for value in (it for predicate in predicates for it in graph.all(node, predicate)):
        for text in (
            [value] if isinstance(value, Literal) else graph.all(value, f"{_XL}literalForm")
        ):
            if isinstance(text, Literal) and text.strip():
                texts.setdefault(language_code(text.language or ""), []).append(str(text))
    return texts


def _term(graph: Statements, node: Node) -> Term:
    types = graph.all(node, _TYPE)
    name = unquote(re.split("[#/:]", str(node).rstrip("#/"))[-1])
    digits = sum(map(str.isdigit, name))
    spaced = re.sub("(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", name)
    is_worded = not digits or (digits == 1 and spaced != name)
    # Vocabularies such as PhySH have a `deprecated` of their own.
    obsolete = OWL.DeprecatedClass in types or any(
        predicate.endswith("deprecated") and str(values[0]).casefold() in ("true", "1")
        for predicate, values in graph.about.get(node, {}).items()
    )
    return Term(
        spaced.replace("_", " ") if is_worded else name,
        is_worded and SKOS.Concept not in types,
        _texts(graph, node, _PREFERRED),
        _texts(graph, node, _ALTERNATIVE),
        _texts(graph, node, _DESCRIBING),
        obsolete,
        transitive=OWL.TransitiveProperty in types,
        symmetric=OWL.SymmetricProperty in types,
        inverse=graph.text(node, OWL.inverseOf),
    )


def _concepts(graph: Statements) -> list[Node]:
    """What is declared a concept or class, and what the file places in a hierarchy."""
    nodes: dict[Node, None] = {}
    declared = {*_CLASSES, SKOS.Concept}
    for subject, predicate, value in graph.rows:
        if predicate == _TYPE and value in declared:
            nodes[subject] = None
        elif predicate in (_SUBCLASS, _BROADER, _NARROWER):
            nodes[subject] = nodes[value] = None
    return [
        node
        for node in nodes
        if isinstance(node, URIRef)
        and node not in _EVERYTHING
        # A bare code from another vocabulary would make a concept that nobody can name.
        and (node in graph.about or _term(graph, node).is_worded)
    ]


def _relation(graph: Statements, found: Vocabulary, node: Node) -> str:
    key = str(node)
    if key in _PARTS:
        return PART
    if key not in found.relations:
        term = found.relations[key] = _term(graph, node)
        term.name = term.name.lower()
        if key == _RELATED:
            term.name, term.symmetric = "is related to", True
    return key


def _add_superclass(graph: Statements, found: Vocabulary, subject: Node, parent: Node) -> None:
    waiting, seen = [parent], set()
    while waiting:
        if (node := waiting.pop(0)) in seen or node in _EVERYTHING:
            continue
        seen.add(node)
        on, filler = graph.all(node, OWL.onProperty), graph.all(node, OWL.someValuesFrom)
        if isinstance(node, URIRef):
            found.links.append((str(subject), KIND, str(node)))
        elif lists := graph.all(node, OWL.intersectionOf):
            waiting += [member for head in lists for member in graph.members(head)]
        elif on and filler and isinstance(on[0], URIRef) and isinstance(filler[0], URIRef):
            found.links.append((str(subject), _relation(graph, found, on[0]), str(filler[0])))
        else:
            found.skipped["logical axioms"] += 1
    check_size(graph.name, links=len(found.links) + found.skipped["logical axioms"] // 5)


def _vocabulary(graph: Statements) -> Vocabulary:
    nodes = _concepts(graph)
    check_size(graph.name, concepts=len(nodes))
    found = Vocabulary(graph.name, terms={str(node): _term(graph, node) for node in nodes})
    concepts, related, individuals, headings = set(nodes), set(), set(), []
    inverse_of = str(OWL.inverseOf)
    for subject, predicate, value in graph.rows:
        start, end = str(subject), str(value)
        if predicate in _UNUSED:
            found.skipped[_UNUSED[predicate]] += 1
        elif predicate == inverse_of:
            for node in (subject, value):
                _relation(graph, found, node)
        elif predicate == _TYPE:
            if value in (OWL.Ontology, SKOS.ConceptScheme):
                headings.append(subject)
            elif subject not in concepts and (value in concepts or value == OWL.NamedIndividual):
                individuals.add(subject)
        elif subject not in concepts or isinstance(value, Literal):
            continue
        elif predicate == _EQUIVALENT and isinstance(value, URIRef):
            found.skipped["logical axioms"] += 1
        elif predicate in (_SUBCLASS, _EQUIVALENT):
            _add_superclass(graph, found, subject, value)
        elif predicate in (_BROADER, _NARROWER):
            found.links.append((start, KIND, end) if predicate == _BROADER else (end, KIND, start))
        elif predicate == _RELATED:
            if (end, start) not in related:
                related.add((start, end))
                found.links.append((start, _relation(graph, found, SKOS.related), end))
        elif value in concepts and not predicate.startswith(_NOT_LINKS):
            if graph.all(URIRef(predicate), _TYPE) or predicate in _PARTS:
                found.links.append((start, _relation(graph, found, URIRef(predicate)), end))
            else:
                found.skipped["links by undeclared properties"] += 1
    found.skipped["individuals"] = len(individuals)
    if len(headings) == 1:
        titles = _texts(graph, headings[0], (DCTERMS.title, DC.title, *_PREFERRED))
        found.title = (titles.get("en") or next(iter(titles.values()), [""]))[0][:200]
    return found
