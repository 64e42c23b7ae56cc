"""GraphML, as yEd, Gephi, Cytoscape and networkx write it."""

from collections.abc import Mapping
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from ontology.concept_map import Concept, Confidence, Link
from ontology.errors import InputError
from ontology.formats.details import checked_course, details_of, with_details
from ontology.formats.limits import checked_coordinate, checked_label
from ontology.formats.phrases import joined
from ontology.formats.source import Source
from ontology.formats.xml_tree import local_name, parse_xml, xml_bytes
from ontology.spec import CourseSpec

NAMESPACE = "http://graphml.graphdrawing.org/xmlns"
DETAILS = "maptutor"
_NODE_LABELS = ("label", "name", "title", "text")
_EDGE_LABELS = ("relation", "label", "interaction", "relationship", "predicate", "name", "type")
_CONFIDENCES: dict[str, Confidence] = {"sure": "sure", "unsure": "unsure"}
_KEYS = {
    "graph": ("title", "description", DETAILS),
    "node": ("label", "x", "y", "aliases", "description", "topic", DETAILS),
    "edge": ("label", "relation", "confidence"),
}


class _Data:
    """Reads an element's data by the names of its keys."""

    def __init__(self, root: Element) -> None:
        self.names: dict[str, str] = {}
        self.defaults: dict[str, dict[str, str]] = {kind: {} for kind in _KEYS}
        known = {*_NODE_LABELS, *_EDGE_LABELS, *_KEYS["node"]}
        for key in root.iterfind("{*}key"):
            name = (key.get("attr.name") or key.get("id", "")).casefold()
            self.names[key.get("id", "")] = name
            for kind, defaults in self.defaults.items():
                if name in known and key.get("for", "all") in (kind, "all"):
                    defaults[name] = key.findtext("{*}default", "")

    def __call__(self, element: Element, name: str) -> dict[str, str]:
        values = dict(self.defaults[local_name(element)])
        for data in element.iterfind("{*}data"):
            if not len(data):
                key = data.get("key", "")
                values[self.names.get(key, key)] = data.text or ""
            # yEd keeps labels and places in markup of its own.
            for part in data.iterfind(".//*"):
                if local_name(part) in ("NodeLabel", "EdgeLabel") and (part.text or "").strip():
                    values["label"] = values.get("label") or part.text or ""
                elif local_name(part) == "Geometry":
                    x, y, width, height = (
                        checked_coordinate(part.get(it), name, element.get("id", ""))
                        for it in ("x", "y", "width", "height")
                    )
                    values["x"], values["y"] = str(x + width / 2), str(y + height / 2)
        return values


def _first(values: Mapping[str, str], keys: tuple[str, ...]) -> str:
    return next((values[key] for key in keys if values.get(key, "").strip()), "")


def read(data: bytes, name: str) -> Source:
    root = parse_xml(data, name)
    graph = root.find("{*}graph")
    if graph is None:
        raise InputError("has no <graph>. Export it again as GraphML.", name)
    values_of = _Data(root)
    nodes: dict[str, dict[str, str]] = {}
    for node in root.iterfind(".//{*}node"):
        if (key := node.get("id", "")) in nodes:
            raise InputError("two nodes have this id. Export the graph again.", name, key)
        nodes[key] = values_of(node, name)
    # networkx names its nodes by their ids.
    labelled = any(_first(it, _NODE_LABELS) for it in nodes.values())
    concepts = {
        key: Concept(
            checked_label(_first(it, _NODE_LABELS) if labelled else key, name),
            *(checked_coordinate(it.get(axis), name, key) for axis in "xy"),
        )
        for key, it in nodes.items()
    }
    lines = []
    for edge in root.iterfind(".//{*}edge"):
        values = values_of(edge, name)
        phrase = checked_label(_first(values, _EDGE_LABELS), name)
        sure = _CONFIDENCES.get(values.get("confidence", ""), "normal")
        lines.append(Link(edge.get("source", ""), phrase, edge.get("target", ""), sure))
    source = joined(concepts, {}, lines, name)
    source.skipped["hyperedges"] = len(root.findall(".//{*}hyperedge"))
    about = values_of(graph, name)
    source.title = checked_label(about.get("title", ""), name)
    if about.get(DETAILS):
        source.content = _course(source, about, nodes, name)
    return source


def _course(
    source: Source, about: dict[str, str], nodes: dict[str, dict[str, str]], name: str
) -> CourseSpec:
    drawn = source.as_map()
    concepts: dict[str, Any] = {}
    for key, (label, x, y) in drawn.concepts.items():
        if label in concepts:
            raise InputError("two concepts have this label. Rename one.", name, f"“{label}”")
        values = nodes[key]
        concepts[label] = with_details(
            values.get(DETAILS, ""),
            name,
            aliases=[it for it in values.get("aliases", "").split("\n") if it.strip()],
            description=values.get("description", ""),
            topic=values.get("topic", ""),
            position=(x, y) if values.get("x") else None,
        )
    links = list(drawn.triples().values())
    fields = {"title": source.title, "description": about.get("description", "")}
    tree = with_details(about[DETAILS], name, concepts=concepts, links=links, **fields)
    return checked_course(tree, name)


def write(source: Source) -> bytes:
    root = Element("graphml", xmlns=NAMESPACE)
    for kind, keys in _KEYS.items():
        for key in keys:
            about = {"attr.name": key, "attr.type": "double" if key in ("x", "y") else "string"}
            SubElement(root, "key", {"id": f"{kind}_{key}", "for": kind} | about)
    graph = SubElement(root, "graph", edgedefault="directed")

    def fill(element: Element, values: Mapping[str, str]) -> None:
        for key, value in values.items():
            if value:
                SubElement(element, "data", key=f"{element.tag}_{key}").text = value

    drawn = source.as_map()
    spec = source.content if isinstance(source.content, CourseSpec) else None
    fill(graph, {"title": spec.title if spec else source.title})
    if spec:
        rest = details_of(spec, "title", "description", "concepts", "links")
        fill(graph, {"description": spec.description, DETAILS: rest})
    ids = {key: f"n{number}" for number, key in enumerate(drawn.concepts)}
    for key, (label, x, y) in drawn.concepts.items():
        node = SubElement(graph, "node", id=ids[key])
        concept = spec.concepts[label] if spec else None
        fill(node, {"label": label})
        if not concept or concept.position:
            fill(node, {"x": str(x), "y": str(y)})
        if concept:
            rest = details_of(concept, "aliases", "description", "topic", "position")
            fill(node, {"aliases": "\n".join(concept.aliases), "topic": concept.topic})
            fill(node, {"description": concept.description, DETAILS: rest if rest != "{}" else ""})
    for number, link in enumerate(drawn.links.values()):
        ends = {"id": f"e{number}", "source": ids[link.source], "target": ids[link.target]}
        sure = _CONFIDENCES.get(link.confidence, "")
        values = {"label": link.relation, "relation": link.relation, "confidence": sure}
        fill(SubElement(graph, "edge", ends), values)
    return xml_bytes(root)
