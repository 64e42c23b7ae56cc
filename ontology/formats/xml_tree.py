"""XML that can't exhaust memory or read other files."""

import re
from xml.etree.ElementTree import Element, ParseError, fromstring, indent, tostring
from xml.parsers import expat

from ontology.errors import InputError

DEEPEST = 200
MOST_ELEMENTS = 2_000_000
LONGEST_ENTITY = 500
_PREDEFINED = ("amp", "lt", "gt", "quot", "apos")


class _Guard:
    """OWL files abbreviate addresses with entities, so short internal ones are allowed."""

    def __init__(self, data: bytes, name: str) -> None:
        self.name, self.size, self.references = name, len(data), data.count(b"&")
        self.lengths = dict.fromkeys(_PREDEFINED, 1)
        self.depth = self.elements = 0
        self.parser = expat.ParserCreate(namespace_separator=" ")
        self.parser.EntityDeclHandler = self.entity
        self.parser.AttlistDeclHandler = self.attribute
        self.parser.StartElementHandler = self.start
        self.parser.EndElementHandler = self.end

    def refusal(self, cause: str) -> InputError:
        return InputError(cause, self.name, f"line {self.parser.CurrentLineNumber}")

    def entity(self, entity: str, is_parameter: bool, value: str | None, *_: object) -> None:
        if value is None or is_parameter:
            raise self.refusal("an XML entity refers to another file. Export it without entities.")
        inner = re.findall(r"&([^#;&][^;&]*);", value)
        length = len(value) + sum(self.lengths.get(it, LONGEST_ENTITY) for it in inner)
        if length > LONGEST_ENTITY or length * self.references > 10 * self.size + 2**20:
            raise self.refusal("an XML entity expands too far. Export it without entities.")
        self.lengths.setdefault(entity, length)

    def attribute(self, tag: str, key: str, kind: str, default: str | None, needed: int) -> None:
        if default:  # it would be copied into every such element
            raise self.refusal("its DOCTYPE gives attributes defaults. Export it without one.")

    def start(self, tag: str, attributes: object) -> None:
        self.depth += 1
        self.elements += 1
        if self.depth > DEEPEST:
            raise self.refusal(f"is nested more than {DEEPEST} deep. Export it again.")
        if self.elements > MOST_ELEMENTS:
            raise self.refusal(f"has over {MOST_ELEMENTS:,} elements. Split it.")

    def end(self, tag: str) -> None:
        self.depth -= 1


def parse_xml(data: bytes, name: str) -> Element:
    try:
        _Guard(data, name).parser.Parse(data, True)
        return fromstring(data)
    except (expat.ExpatError, ParseError) as error:
        line = error.position[0] if isinstance(error, ParseError) else error.lineno
        cause = f"is not well-formed XML ({str(error).split(':')[0]}). Export it again."
        raise InputError(cause, name, f"line {line}") from error
    except (LookupError, ValueError) as error:
        raise InputError("has an unknown encoding. Export it as UTF-8.", name, "line 1") from error


def local_name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def xml_bytes(root: Element) -> bytes:
    """The document, with a space for each character that XML can't hold."""
    indent(root)
    text = re.sub("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]", " ", tostring(root, "unicode"))
    text = text.replace("\r", "&#13;")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'.encode()
