"""CmapTools' CXL, in which a linking phrase is a node between concepts."""

from collections import Counter
from xml.etree.ElementTree import Element, SubElement

from ontology.concept_map import Concept, ConceptMap, Link
from ontology.errors import InputError
from ontology.formats.limits import checked_coordinate, checked_label
from ontology.formats.phrases import joined
from ontology.formats.source import Source
from ontology.formats.xml_tree import parse_xml, xml_bytes

NAMESPACE = "http://cmap.ihmc.us/xml/cmap/"
UNLABELLED = "????"
# CmapTools' boxes are smaller than ours, so its layouts are spread to keep them apart.
SPREAD = 1.5
PHRASE_GAP = 36


def _id(node: Element) -> str:
    return node.get("id") or node.get("label", "")


def read(data: bytes, name: str) -> Source:
    body = parse_xml(data, name).find("{*}map")
    if body is None:
        raise InputError("has no <map>. In CmapTools, use File → Export Cmap As → CXL.", name)
    positions = {
        _id(it): [checked_coordinate(it.get(axis), name, _id(it)) * SPREAD for axis in "xy"]
        for it in body.iterfind(".//{*}concept-appearance")
    }
    concepts: dict[str, Concept] = {}
    phrases: dict[str, str] = {}
    labels: dict[str, str] = {}
    for kind in ("concept", "linking-phrase"):
        for node in body.iterfind(f".//{{*}}{kind}"):
            key, label = _id(node), checked_label(node.get("label", ""), name)
            if labels.setdefault(key, label) != label:
                raise InputError("two boxes have this id. Export the map again.", name, key)
            label = "" if label == UNLABELLED else label
            if kind == "concept":
                concepts[key] = Concept(label, *positions.get(key, (0, 0)))
            else:
                phrases[key] = label
    connections = body.findall(".//{*}connection")
    lines = [Link(it.get("from-id", ""), "", it.get("to-id", "")) for it in connections]
    source = joined(concepts, phrases, lines, name)
    two_way = sum(it.get("isBidirectional") == "true" for it in connections)
    source.skipped["return directions of two-way lines"] = two_way
    return source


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
        SubElement(lists[kind], kind, id=key, label=label)
        place = {"x": str(round((x + dx) / SPREAD)), "y": str(round((y + dy) / SPREAD))}
        SubElement(lists[f"{kind}-appearance"], f"{kind}-appearance", place, id=key)

    ids = {key: f"c{number}" for number, key in enumerate(drawn.concepts)}
    for key, concept in drawn.concepts.items():
        node("concept", ids[key], *concept)
    between: Counter[frozenset[str]] = Counter()
    for number, link in enumerate(drawn.links.values()):
        key, start, end = f"p{number}", drawn.concepts[link.source], drawn.concepts[link.target]
        ends = frozenset((link.source, link.target))
        # Phrases between the same two concepts, or on a loop, would hide one another.
        shift = PHRASE_GAP * (between[ends] + 2 * (len(ends) == 1))
        between[ends] += 1
        middle = (start.x + end.x) / 2 + shift, (start.y + end.y) / 2 + shift
        node("linking-phrase", key, link.relation or UNLABELLED, *middle)
        for tail, head in ((ids[link.source], key), (key, ids[link.target])):
            line = {"id": f"{tail}-{head}", "from-id": tail, "to-id": head}
            SubElement(lists["connection"], "connection", line)
    return xml_bytes(root)
