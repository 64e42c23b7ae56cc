"""A table of links with the columns source, relation and target."""

import csv
import io
import re
from collections.abc import Sequence

from ontology.concept_map import ConceptMap
from ontology.errors import InputError
from ontology.files import decode
from ontology.formats.source import Source
from ontology.spec import LONGEST_LABEL, Triple, tidy

COLUMNS = ("source", "relation", "target")
_HEADINGS = {
    "source": ("source", "from", "subject", "concept1", "sourceconcept"),
    "relation": ("relation", "link", "linkingphrase", "predicate", "relationship", "label"),
    "target": ("target", "to", "object", "concept2", "targetconcept"),
}
_FORMULA = re.compile(r"'*[=+\-@]")
Row = tuple[int, Sequence[str]]


def guarded(text: str) -> str:
    """The text with an apostrophe in front if a spreadsheet would run it as a formula."""
    return f"'{text}" if _FORMULA.match(text.lstrip()) else text


def _unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def _header(cells: Sequence[str]) -> list[int] | None:
    names = [re.sub(r"[\W_]", "", cell).casefold() for cell in cells]
    places = [
        next((names.index(name) for name in _HEADINGS[column] if name in names), -1)
        for column in COLUMNS
    ]
    return None if -1 in places else places


def from_rows(rows: Sequence[Row], name: str) -> Source | None:
    """The links below the header row, or None if there is no header."""
    start = next((n for n, (_, cells) in enumerate(rows[:50]) if _header(cells)), None)
    if start is None:
        return None
    heading = rows[start][1]
    places = _header(heading) or []
    width = max(place for place, cell in enumerate(heading) if cell.strip()) + 1
    links, loose = [], []
    for line, cells in rows[start + 1 :]:
        padded = [*cells, *[""] * width]
        link = Triple(*(_unguarded(tidy(padded[place])) for place in places))
        fault = ""
        if any(cell.strip() for cell in cells[width:]):
            fault = "has more cells than the header. Quote a label that holds the separator."
        elif max(map(len, link)) > LONGEST_LABEL:
            fault = f"has a label over {LONGEST_LABEL} letters long. Shorten it."
        elif link.source and link.target:
            links += [link] if _header(cells) != places else []
        elif link.source and not link.relation:
            loose.append(link.source)
        elif any(link):
            fault = f"has no {'target' if link.source else 'source'}. Fill it in or delete the row."
        if fault:
            raise InputError(f"this row {fault}", name, f"line {line}")
    return Source("", ConceptMap.from_triples(links, loose))


def read(data: bytes, name: str) -> Source:
    text = decode(data, name)
    fault = InputError("has no header. Add the row source,relation,target.", name, "line 1")
    for separator in ",;\t|":
        reader = csv.reader(
            io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True
        )
        try:
            rows = [(reader.line_num, cells) for cells in reader]
        except csv.Error as error:
            fault = InputError(f"{error}. Check its quotes.", name, f"line {reader.line_num}")
            continue
        if source := from_rows(rows, name):
            return source
    raise fault


def write(drawn: ConceptMap) -> bytes:
    linked = {end for link in drawn.links.values() for end in (link.source, link.target)}
    loose = [(it.label, "", "") for key, it in drawn.concepts.items() if key not in linked]
    text = io.StringIO()
    rows = (COLUMNS, *drawn.triples().values(), *loose)
    csv.writer(text).writerows(map(guarded, row) for row in rows)
    # Excel needs the byte-order mark to read UTF-8, and other programs trip on it.
    return text.getvalue().encode("utf-8" if text.getvalue().isascii() else "utf-8-sig")
