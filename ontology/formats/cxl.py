"""CmapTools' CXL, in which a linking phrase is a node between concepts."""

import re
from collections import Counter, defaultdict
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from ontology.concept_map import Concept, ConceptMap, Link
from ontology.errors import InputError
from ontology.formats.source import Source
from ontology.formats.xml_tree import parse_xml
from ontology.spec import LONGEST_LABEL, tidy

NAMESPACE = "http://cmap.ihmc.us/xml/cmap/"
MOST_LINKS = 100_000
# CmapTools' boxes are smaller than ours, so its layouts are spread to keep them apart.
SPREAD = 1.5


def _label(node: Element, name: str) -> str:
    label = tidy(node.get("label", ""))
    if len(label) > LONGEST_LABEL:
        cause = f"a label is over {LONGEST_LABEL} letters long. Shorten it."
        raise InputError(cause, name, f"“{label[:30]}…”")
    return "" if label == "????" else label


def _id(node: Element) -> str:
    return node.get("id") or node.get("label", "")


def _position(node: Element, name: str) -> tuple[float, float]:
    x, y = node.get("x", "0"), node.get("y", "0")
    if not all(re.fullmatch(r"-?\d{1,6}(\.\d*)?", it) for it in (x, y)):
        raise InputError("x and y must be numbers. Export it again.", name, f"concept {_id(node)}")
    return float(x) * SPREAD, float(y) * SPREAD


def read(data: bytes, name: str) -> Source:
    root = parse_xml(data, name)
    body = root.find("{*}map")
    if body is None:
        raise InputError("has no <map>. In CmapTools, use File → Export Cmap As → CXL.", name)
    skipped: Counter[str] = Counter()
    positions = {_id(it): _position(it, name) for it in body.iterfind(".//{*}concept-appearance")}
    labels = {_id(it): _label(it, name) for it in body.iterfind(".//{*}concept")}
    phrases = {_id(it): _label(it, name) for it in body.iterfind(".//{*}linking-phrase")}
    drawn = ConceptMap(
        {key: Concept(label, *positions.get(key, (0, 0))) for key, label in labels.items() if label}
    )
    skipped["unlabelled concepts"] = len(labels) - len(drawn.concepts)
    into: dict[str, list[str]] = defaultdict(list)
    out_of: dict[str, list[str]] = defaultdict(list)
    links: list[Link] = []
    for connection in body.iterfind(".//{*}connection"):
        start, end = connection.get("from-id", ""), connection.get("to-id", "")
        if start in labels and end in labels:
            links.append(Link(start, "", end))
        elif start in labels and end in phrases:
            into[end].append(start)
        elif start in phrases and end in labels:
            out_of[start].append(end)
        else:
            skipped["lines that reach no concept"] += 1
    if sum(len(into[key]) * len(out_of[key]) for key in phrases) > MOST_LINKS:
        raise InputError(f"has over {MOST_LINKS:,} links. Split the map.", name)
    for key, phrase in phrases.items():
        skipped["phrases with a loose end"] += not (into[key] and out_of[key])
        links += [Link(start, phrase, end) for start in into[key] for end in out_of[key]]
    for link in links:
        if link.source in drawn.concepts and link.target in drawn.concepts:
            drawn.links[f"l{len(drawn.links)}"] = link
        else:
            skipped["links to unlabelled concepts"] += 1
    return Source("", drawn, skipped)


def write(drawn: ConceptMap) -> bytes:
    root = Element("cmap", xmlns=NAMESPACE)
    body = SubElement(root, "map")
    kinds = ("concept", "linking-phrase", "connection")
    lists = {
        kind: SubElement(body, f"{kind}-list")
        for kind in (*kinds, "concept-appearance", "linking-phrase-appearance")
    }
    left = min((it.x for it in drawn.concepts.values()), default=0)
    top = min((it.y for it in drawn.concepts.values()), default=0)
    # CmapTools can't scroll to negative coordinates.
    dx, dy = (150 - left if left < 0 else 0), (75 - top if top < 0 else 0)

    def node(kind: str, key: str, label: str, x: float, y: float) -> None:
        SubElement(lists[kind], kind, id=key, label=re.sub("[\0-\x1f\ufffe\uffff]", " ", label))
        place = {"x": str(round((x + dx) / SPREAD)), "y": str(round((y + dy) / SPREAD))}
        SubElement(lists[f"{kind}-appearance"], f"{kind}-appearance", place, id=key)

    ids = {key: f"c{number}" for number, key in enumerate(drawn.concepts)}
    for key, concept in drawn.concepts.items():
        node("concept", ids[key], *concept)
    for number, link in enumerate(drawn.links.values()):
        key, start, end = f"p{number}", drawn.concepts[link.source], drawn.concepts[link.target]
        middle = (start.x + end.x) / 2, (start.y + end.y) / 2
        node("linking-phrase", key, link.relation or "????", *middle)
        for tail, head in ((ids[link.source], key), (key, ids[link.target])):
            ends = {"id": f"{tail}-{head}", "from-id": tail, "to-id": head}
            SubElement(lists["connection"], "connection", ends)
    indent(root)
    return bytes(tostring(root, encoding="UTF-8", xml_declaration=True))
