"""XML that can't expand entities or read other files."""

from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from ontology.errors import InputError


def parse_xml(data: bytes, name: str) -> Element:
    try:
        root: Element = ElementTree.fromstring(data)
    except ParseError as error:
        cause = str(error).split(":")[0]
        raise InputError(
            f"is not well-formed XML ({cause}). Export it again.", name, f"line {error.position[0]}"
        ) from error
    except DefusedXmlException as error:
        raise InputError("declares XML entities. Export it again without them.", name) from error
    except (LookupError, ValueError) as error:
        raise InputError("has an unknown encoding. Export it as UTF-8.", name, "line 1") from error
    return root
