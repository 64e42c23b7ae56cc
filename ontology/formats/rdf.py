"""The statements of an RDF file in the order written, from Turtle, RDF/XML or OWL/XML."""

import logging
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, Self
from xml.etree.ElementTree import Element

import rdflib
from rdflib import OWL, RDF, RDFS, BNode, Graph, Literal, URIRef
from rdflib.term import Node

from ontology.errors import InputError
from ontology.files import decode
from ontology.formats.xml_tree import local_name, parse_xml

MOST_STATEMENTS = 2_000_000
# Without a base, rdflib would resolve relative names against the working folder.
BASE = "http://base.invalid/"
# Typed values aren't used, so rdflib need neither rewrite them nor warn of bad ones.
rdflib.NORMALIZE_LITERALS = False
logging.getLogger("rdflib.term").setLevel(logging.CRITICAL)


class Statements(Graph):
    """Takes a parser's output in place of rdflib's store, which is slower and loses the order."""

    def __init__(self, name: str) -> None:
        super().__init__(bind_namespaces="none")
        self.name = name
        self.rows: list[tuple[Node, str, Node]] = []
        self.about: dict[Node, dict[str, list[Node]]] = defaultdict(dict)

    def add(self, triple: Any) -> Self:
        subject, predicate, value = triple
        self.rows.append((subject, str(predicate), value))
        self.about[subject].setdefault(str(predicate), []).append(value)
        if len(self.rows) > MOST_STATEMENTS:
            raise InputError(f"has over {MOST_STATEMENTS:,} statements. Split it.", self.name)
        return self

    def all(self, subject: Node, predicate: str) -> list[Node]:
        return self.about.get(subject, {}).get(str(predicate), [])

    def text(self, subject: Node, predicate: str) -> str:
        return next(map(str, self.all(subject, predicate)), "")

    def members(self, head: Node) -> Iterator[Node]:
        seen = set()
        while head not in seen and (rest := self.all(head, RDF.rest)):
            seen.add(head)
            yield from self.all(head, RDF.first)
            head = rest[0]


def statements(data: bytes, name: str) -> Statements:
    found = Statements(name)
    start = data[:4000].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    if re.search(rb"(?m)^(?:Prefix|Ontology)(?:\(|: )", start):
        cause = "is in OWL's functional or Manchester syntax. Save it as RDF/XML or Turtle."
        raise InputError(cause, name)
    is_xml = bool(re.match(rb"<[?!]|<[\w:]+\s", start))
    if is_xml and local_name(root := parse_xml(data, name)) == "Ontology":
        _OwlXml(root, found).read()
        return found
    content = data if is_xml else re.sub("\r\n?", "\n", decode(data, name))
    try:
        found.parse(data=content, format="xml" if is_xml else "turtle", publicID=BASE)
    except InputError:
        raise
    except Exception as error:  # on bad input rdflib also raises AssertionError, IndexError...
        line = re.search(r"(?:at line |:)(\d+)(?: of|:\d+:)", f"{error.args[:1]}")
        number = error.lines + 1 if hasattr(error, "lines") else line and line[1]
        cause = f"is not valid {'RDF/XML' if is_xml else 'Turtle'}. Correct it or export it again."
        raise InputError(cause, name, f"line {number}" if number else "") from error
    return found


class _OwlXml:
    """Restates OWL/XML's axioms as RDF (W3C, “OWL 2 Mapping to RDF Graphs”)."""

    def __init__(self, root: Element, found: Statements) -> None:
        self.root, self.found = root, found
        self.prefixes = {it.get("name"): it.get("IRI", "") for it in root.iterfind("{*}Prefix")}

    def read(self) -> None:
        pairs = {
            "SubClassOf": RDFS.subClassOf,
            "EquivalentClasses": OWL.equivalentClass,
            "DisjointClasses": OWL.disjointWith,
            "InverseObjectProperties": OWL.inverseOf,
        }
        types = {
            "TransitiveObjectProperty": OWL.TransitiveProperty,
            "SymmetricObjectProperty": OWL.SymmetricProperty,
        }
        for axiom in self.root:
            kind, parts = local_name(axiom), [it for it in axiom if local_name(it) != "Annotation"]
            nodes = [self.node(it) for it in parts]
            if kind == "Import":
                self.found.add((BNode(), OWL.imports, Literal(axiom.text)))
            elif kind == "Declaration" and nodes:
                self.found.add((nodes[0], RDF.type, URIRef(f"{OWL}{local_name(parts[0])}")))
            elif kind == "AnnotationAssertion" and len(nodes) == 3:
                self.found.add((nodes[1], nodes[0], nodes[2]))
            elif kind in types and nodes:
                self.found.add((nodes[0], RDF.type, types[kind]))
            elif kind in pairs:
                for other in nodes[1:]:
                    self.found.add((nodes[0], pairs[kind], other))

    def node(self, element: Element) -> Node:
        kind, text = local_name(element), element.text or ""
        if kind == "Literal":
            tag = element.get("{http://www.w3.org/XML/1998/namespace}lang", "")
            return Literal(text, lang=re.split("[^A-Za-z]", tag)[0] or None)
        if short := text if kind == "AbbreviatedIRI" else element.get("abbreviatedIRI"):
            prefix, _, rest = short.strip().partition(":")
            return URIRef(self.prefixes.get(prefix, "") + rest)
        if iri := text.strip() if kind == "IRI" else element.get("IRI"):
            return URIRef(iri if ":" in iri else self.root.get("ontologyIRI", "") + iri)
        blank, parts = BNode(), [self.node(it) for it in element]
        if kind == "ObjectSomeValuesFrom" and len(parts) == 2:
            self.found.add((blank, OWL.onProperty, parts[0]))
            self.found.add((blank, OWL.someValuesFrom, parts[1]))
        elif kind == "ObjectIntersectionOf":
            for part in parts:
                cell = BNode()
                self.found.add((blank, OWL.intersectionOf, cell))
                self.found.add((cell, RDF.first, part))
                self.found.add((cell, RDF.rest, RDF.nil))
        return blank
