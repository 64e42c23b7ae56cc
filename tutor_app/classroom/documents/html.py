"""A document as one self-contained web page."""

from base64 import b64encode
from functools import cache

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template

import resources
from tutor_app.classroom.documents.blocks import Document
from tutor_app.figures import shown


@cache
def _template() -> Template:
    templates = Environment(
        loader=FileSystemLoader(resources.ROOT / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(
        shown=shown, kind=lambda it: type(it).__name__, base64=lambda it: b64encode(it).decode()
    )
    return templates.get_template("document.html")


def render(document: Document) -> bytes:
    return _template().render(document=document, sections=document.sections_for(".html")).encode()
