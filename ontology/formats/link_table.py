"""A table of links with the columns source, relation and target."""

import csv
import io
import re
from collections.abc import Sequence

from ontology.concept_map import ConceptMap
from ontology.errors import InputError
from ontology.files import decode
from ontology.formats import tables
from ontology.formats.source import Source
from ontology.formats.tables import Row
from ontology.spec import LONGEST_LABEL, Triple, tidy

COLUMNS = ("source", "relation", "target")
PASTED = "The pasted cells"
_HEADINGS = (
    ("source", "from", "subject", "concept1", "sourceconcept", "fromconcept"),
    (
        *("relation", "linkingphrase", "linkingwords", "link"),
        *("predicate", "relationship", "phrase", "label"),
    ),
    ("target", "to", "object", "concept2", "targetconcept", "toconcept"),
)
_FORMULA = re.compile(r"'*[=+\-@]")


def guarded(text: str) -> str:
    """The text with an apostrophe in front if a spreadsheet would run it as a formula."""
    return f"'{text}" if _FORMULA.match(text.lstrip()) else text


def _unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def _names(cells: Sequence[str]) -> list[str]:
    return [re.sub(r"[\W_]", "", cell).casefold() for cell in cells]


def _places(cells: Sequence[str]) -> list[int | None]:
    names = _names(cells)
    return [next((names.index(it) for it in known if it in names), None) for known in _HEADINGS]


def _is_header(cells: Sequence[str]) -> bool:
    source, relation, target = _places(cells)
    # Beside a third column of unknown name, a missing relation is more likely misspelt.
    unlabelled = sum(map(bool, cells)) == 2
    return source is not None and target is not None and (relation is not None or unlabelled)


def _headed(rows: Sequence[Row], name: str) -> Source:
    line, header = rows[0]
    places, names = _places(header), _names(header)
    for place in places:
        if place is not None and names.count(names[place]) > 1:
            cause = f"two columns are called “{header[place]}”. Rename one."
            raise InputError(cause, name, f"line {line}")
    body = [row for row in rows[1:] if row[1][: len(header)] != header]
    if body and body[-1][1] == ["```", *[""] * (len(header) - 1)]:  # copied from Markdown
        body.pop()
    return _links(body, places, len(header), name)


def _links(rows: Sequence[Row], places: Sequence[int | None], width: int, name: str) -> Source:
    links, loose = [], []
    for line, cells in rows:
        padded = [*cells, *[""] * width]
        link = Triple(*("" if it is None else _unguarded(tidy(padded[it])) for it in places))
        fault = ""
        if any(cells[width:]):
            fault = f"has more than {width} cells. Quote a label that holds the separator."
        elif max(map(len, link)) > LONGEST_LABEL:
            fault = f"has a label over {LONGEST_LABEL:,} letters long. Shorten it."
        elif link.source and link.target:
            links.append(link)
        elif link.source and not link.relation:
            loose.append(link.source)
        elif any(link):
            fault = f"has no {'target' if link.source else 'source'}. Fill it in or delete the row."
        if fault:
            raise InputError(f"this row {fault}", name, f"line {line}")
    return Source("", ConceptMap.from_triples(links, loose))


def read(data: bytes, name: str) -> Source:
    return _headed(tables.read_rows(data, name, _is_header, ",".join(COLUMNS)), name)


def read_propositions(data: bytes, name: str) -> Source:
    """CmapTools' “Propositions as text”, which has tabs, no header and no quoting."""
    text = decode(data, name)
    if rows := tables.text_rows(text, name, _is_header):
        return _headed(rows, name)
    lines = enumerate(tables.text_lines(text, name), 1)
    rows = tables.filled(((number, line.split("\t")) for number, line in lines), name)
    source = Source("", ConceptMap())
    first = next((n for n, (_, cells) in enumerate(rows) if any(cells[1:])), 0)
    source.skipped["title lines"] = first
    links = []
    for line, cells in rows[first:]:
        if len(cells) < 3 or any(cells[3:]):
            cause = "expected a concept, a phrase and a concept, with tabs between them."
            raise InputError(cause, name, f"line {line}")
        if all(re.fullmatch('".*"|', cell) for cell in cells):  # saved again by a spreadsheet
            cells = [cell[1:-1].replace('""', '"') for cell in cells]
        if "????" in (cells[0], cells[2]):
            source.skipped["links to unlabelled concepts"] += 1
        else:
            links.append((line, [cells[0], "" if cells[1] == "????" else cells[1], cells[2]]))
    source.content = _links(links, range(3), 3, name).content
    return source


def from_text(text: str) -> Source:
    """Cells copied from a spreadsheet. Without a header, two columns are unlabelled links."""
    text = text.removeprefix("\ufeff")
    if rows := tables.text_rows(text, PASTED, _is_header):
        return _headed(rows, PASTED)
    lines = tables.text_lines(text, PASTED)
    typed = [line for line in lines if line.strip()]
    # One copied column has no tabs, and its commas are part of its labels.
    throughout = (it for it in ";," if all(line.count(it) >= 2 for line in typed))
    separator = "\t" if "\t" in text else next(throughout, "\t")
    rows = tables.filled(tables.records(lines, separator, PASTED, 3), PASTED)
    used = [place for _, cells in rows for place, cell in enumerate(cells) if cell]
    first, last = min(used, default=0), max(used, default=0)
    if last - first > 2:
        cause = f"there are over three columns. Copy only {', '.join(COLUMNS)}, or the header too."
        raise InputError(cause, PASTED)
    places = [first, None, last] if last == first + 1 else [first, first + 1, first + 2]
    return _links(rows, places, first + 3, PASTED)


def _table(drawn: ConceptMap) -> list[Sequence[str]]:
    linked = {end for link in drawn.links.values() for end in (link.source, link.target)}
    loose = [(it.label, "", "") for key, it in drawn.concepts.items() if key not in linked]
    return [COLUMNS, *drawn.triples().values(), *loose]


def write(drawn: ConceptMap, separator: str = ",") -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(map(guarded, row) for row in _table(drawn))
    # Excel needs the byte-order mark to read UTF-8, and other programs trip on it.
    return text.getvalue().encode("utf-8" if text.getvalue().isascii() else "utf-8-sig")


def write_workbook(drawn: ConceptMap) -> bytes:
    from xlsxwriter import Workbook

    stream = io.BytesIO()
    with Workbook(stream, {"in_memory": True}) as book:
        sheet = book.add_worksheet("Links")
        sheet.set_column(0, 2, 32, book.add_format({"num_format": "@"}))
        sheet.freeze_panes(1, 0)
        for line, row in enumerate(_table(drawn)):
            for place, cell in enumerate(row):
                # A text cell is never run, but the reader takes one apostrophe off.
                sheet.write_string(line, place, guarded(cell) if cell[:1] == "'" else cell)
    return stream.getvalue()
