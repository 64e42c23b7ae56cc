"""draw.io diagrams: plain, compressed page by page, or inside an SVG."""

import base64
import html
import re
import zlib
from collections import Counter, defaultdict
from dataclasses import dataclass
from urllib.parse import unquote_to_bytes
from xml.etree.ElementTree import Element

from ontology.concept_map import Concept, Link
from ontology.errors import InputError
from ontology.formats.limits import checked_coordinate, checked_label
from ontology.formats.phrases import joined
from ontology.formats.source import Source
from ontology.formats.xml_tree import DEEPEST, local_name, parse_xml

LARGEST_PAGES = 50 * 2**20
SPREAD = 1.4
PAGE_GAP = 200
_BREAK = re.compile(r"</?(?:br|div|p|li|tr|td|h\d|hr)\b[^<>]*>", re.IGNORECASE)
_TAG = re.compile(r"</?[A-Za-z!][^<>]*>")


@dataclass
class _Cell:
    node: Element
    label: str
    style: dict[str, str]

    def is_a(self, kind: str) -> bool:
        return self.node.get(kind) == "1"

    def has_head(self, end: str) -> bool:
        return self.style.get(f"{end}Arrow", "classic" if end == "end" else "") not in ("none", "")


def _pages(data: bytes, name: str) -> list[Element]:
    root = parse_xml(data, name)
    if local_name(root) == "svg":
        if not root.get("content"):
            cause = "is only a picture. In draw.io, export it with “Include a copy of my diagram”."
            raise InputError(cause, name)
        content = root.get("content", "")
        root = parse_xml(unquote_to_bytes(content) if content[0] == "%" else content.encode(), name)
    if local_name(root) not in ("mxfile", "mxGraphModel"):
        raise InputError("is not a draw.io diagram. Save it again from draw.io.", name)
    pages, room = [], LARGEST_PAGES
    for number, page in enumerate(root.findall("{*}diagram") or [root], 1):
        if not len(page) and page.text and page.text.strip():
            try:
                text = zlib.decompressobj(-15).decompress(base64.b64decode(page.text), room + 1)
            except (ValueError, zlib.error) as error:
                cause = "is damaged. Save it again from draw.io."
                raise InputError(cause, name, f"page {number}") from error
            if (room := room - len(text)) < 0:
                raise InputError(f"unpacks to over {LARGEST_PAGES >> 20} MB. Split it.", name)
            page = parse_xml(text if text[:1] == b"<" else unquote_to_bytes(text), name)
        pages.append(page)
    return pages


def _cells(page: Element, name: str) -> dict[str, _Cell]:
    cells = {}
    for holder in page.iterfind(".//{*}root/*"):
        # A cell with a link or custom data is wrapped in an element that has its id and label.
        node = holder if local_name(holder) == "mxCell" else holder.find("{*}mxCell")
        if node is not None:
            style = dict(part.partition("=")[::2] for part in node.get("style", "").split(";"))
            text = holder.get("value") or holder.get("label", "")
            if style.get("html") == "1" or style.get("whiteSpace") == "wrap":
                text = html.unescape(_TAG.sub("", _BREAK.sub(" ", text)))
            cells[holder.get("id", "")] = _Cell(node, checked_label(text, name), style)
    return cells


def _centre(key: str, cells: dict[str, _Cell], name: str) -> tuple[float, float]:
    """A shape in a group is placed relative to the group."""
    x = y = 0.0
    for depth in range(DEEPEST):
        if key not in cells:
            return x * SPREAD, y * SPREAD
        if (box := cells[key].node.find("{*}mxGeometry")) is not None:
            left, top, width, height = (
                checked_coordinate(box.get(it), name, key) for it in ("x", "y", "width", "height")
            )
            x, y = x + left + width / 2 * (not depth), y + top + height / 2 * (not depth)
        if (parent := cells[key].node.get("parent")) is None:
            return x * SPREAD, y * SPREAD
        key = parent
    raise InputError(f"its groups are nested more than {DEEPEST} deep. Ungroup some.", name, key)


def _lines(cells: dict[str, _Cell], skipped: Counter[str]) -> dict[str, Link]:
    words = {key: [it.label] for key, it in cells.items() if it.is_a("edge")}
    for cell in cells.values():
        if (parent := cell.node.get("parent", "")) in words:
            words[parent].append(cell.label)
    lines = {}
    for key, labels in words.items():
        edge = cells[key]
        start, end = edge.node.get("source", ""), edge.node.get("target", "")
        if edge.has_head("start") and edge.has_head("end"):
            skipped["return directions of two-way lines"] += 1
        elif edge.has_head("start"):
            start, end = end, start
        lines[key] = Link(start, " ".join(filter(None, labels)), end)
    return lines


def _page(page: Element, name: str) -> Source:
    cells = _cells(page, name)
    skipped: Counter[str] = Counter()
    lines = _lines(cells, skipped)
    into: dict[str, list[str]] = defaultdict(list)
    out_of: dict[str, list[str]] = defaultdict(list)
    for key, line in lines.items():
        checked_label(line.relation, name)
        into[line.target].append(key)
        out_of[line.source].append(key)
    shapes = {
        key: it
        for key, it in cells.items()
        if it.is_a("vertex") and it.node.get("parent") not in lines
    }
    has_boxes = any(it.label and "text" not in it.style for it in shapes.values())
    concepts, phrases = {}, {}
    for key, shape in shapes.items():
        is_bare, touching = has_boxes and "text" in shape.style, into[key] + out_of[key]
        if not touching and (is_bare or not shape.label):
            skipped["captions"] += bool(shape.label)
        elif (
            is_bare
            and into[key]
            and out_of[key]
            and not any(lines[it].relation for it in touching)
            and not any(cells[it].has_head("end") for it in into[key])
            and any(cells[it].has_head("end") for it in out_of[key])
        ):
            # Bare words that a plain line enters and an arrow leaves: CmapTools' way to draw.
            phrases[key] = shape.label
        else:
            concepts[key] = Concept(shape.label, *_centre(key, cells, name))
    source = joined(concepts, phrases, lines.values(), name)
    source.skipped += skipped
    return source


def read(data: bytes, name: str) -> Source:
    """Every page, each below the one before."""
    first, *others = (_page(page, name) for page in _pages(data, name))
    drawn = first.as_map()
    bottom = max((it.y for it in drawn.concepts.values()), default=0)
    for number, source in enumerate(others, 2):
        page = source.as_map()
        shift = bottom + PAGE_GAP - min((it.y for it in page.concepts.values()), default=0)
        for key, concept in page.concepts.items():
            drawn.concepts[f"{number}/{key}"] = concept._replace(y=concept.y + shift)
            bottom = max(bottom, concept.y + shift)
        for start, phrase, end, _ in page.links.values():
            drawn.links[f"l{len(drawn.links)}"] = Link(
                f"{number}/{start}", phrase, f"{number}/{end}"
            )
        first.skipped += source.skipped
    for key, concept in drawn.concepts.items():
        checked_coordinate(str(max(concept[1:], key=abs)), name, key)
    return first
