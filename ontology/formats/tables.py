"""Rows of text from a table as people save it: CSV with any separator, or XLSX."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

from ontology.errors import InputError
from ontology.files import decode

Row = tuple[int, list[str]]
IsHeader = Callable[[Sequence[str]], bool]
SEPARATORS = ",;\t|"
HEADER_WITHIN = 50
MOST_ROWS = 500_000
_UNCLOSED = "a quote opens here and isn't closed. Close it, or remove it."


def read_rows(data: bytes, name: str, is_header: IsHeader, wanted: str = "") -> list[Row]:
    """The header and the rows below it that aren't empty, each with its line.

    Cells are trimmed, and no row is shorter than the header. `wanted` describes the header, for
    the message when there is none.
    """
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError("is an old or locked Excel file. Save it as plain .xlsx or CSV.", name)
    if data.startswith(b"PK\x03\x04"):
        rows = _workbook_rows(data, name, is_header)
    else:
        rows = text_rows(decode(data, name), name, is_header)
    if not rows:
        remedy = f"Add the row {wanted}." if wanted else "Add a row that names the columns."
        raise InputError(f"has no header in its first {HEADER_WITHIN} rows. {remedy}", name)
    return rows


def _workbook_rows(data: bytes, name: str, is_header: IsHeader) -> list[Row]:
    from ontology.formats.workbook import sheets

    tables = {
        title: table
        for title, rows in sheets(data, name).items()
        if (table := _from_header(filled(rows, name), is_header))
    }
    if len(tables) > 1:
        titles = ", ".join(f"“{title}”" for title in tables)
        raise InputError(f"has a table on several sheets ({titles}). Save one by itself.", name)
    return next(iter(tables.values()), [])


def text_rows(text: str, name: str, is_header: IsHeader) -> list[Row]:
    """As `read_rows`, but empty if there is no header."""
    lines = text_lines(text, name)

    def header_width(separator: str) -> int:
        # Line by line, so that a stray quote in a title can't hide the header.
        rows = (_line_cells(line, separator) for line in lines if line.strip(' \t\r\n,;|"'))
        return next((len(it) for it in islice(rows, HEADER_WITHIN) if is_header(it)), 0)

    separator = max(SEPARATORS, key=header_width)
    if not (width := header_width(separator)):
        return []
    start = next(n for n, line in enumerate(lines) if is_header(_line_cells(line, separator)))
    return _from_header(filled(records(lines, separator, name, width, start), name), is_header)


def text_lines(text: str, name: str) -> list[str]:
    if max(text.count("\n"), text.count("\r")) > 4 * MOST_ROWS:
        raise _too_long(name)
    return io.StringIO(text, newline="").readlines()


def _line_cells(line: str, separator: str) -> list[str]:
    try:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    except csv.Error:
        cells = []
    return [cell.strip() for cell in cells] or [""]


def records(
    lines: list[str], separator: str, name: str, width: int, start: int = 0
) -> Iterator[Row]:
    """Each record from the line after `start`. A full one has `width` cells."""
    # An open quote swallows the extra line too, which is how it shows on the last row.
    reader = csv.reader([*lines[start:], "\n"], delimiter=separator, skipinitialspace=True)
    end = start
    try:
        for cells in reader:
            spanned = lines[end : start + reader.line_num]
            ran_off = bool(spanned) and start + reader.line_num > len(lines)
            if ran_off or (len(spanned) > 1 and _swallows_rows(spanned, separator, width)):
                raise InputError(_UNCLOSED, name, f"line {end + 1}")
            if separator == "\t" and len(spanned) == 1 and not _well_quoted(spanned, separator):
                cells = spanned[0].split("\t")  # a copied cell that begins with a quotation
            yield end + 1, cells
            end = start + reader.line_num
    except csv.Error as error:
        cause = "a cell is too long. Look for a quote that isn't closed."
        raise InputError(cause, name, f"line {end + 1}") from error


def _well_quoted(lines: list[str], separator: str) -> bool:
    trimmed = [separator.join(it.rstrip(" ") for it in line.split(separator)) for line in lines]
    try:
        list(csv.reader(trimmed, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return False
    return True


def _swallows_rows(lines: list[str], separator: str, width: int) -> bool:
    """Whether a cell of several lines is really rows, closed by some later quote."""
    whole = all(line.count(separator) >= max(width - 1, 1) for line in (lines[0], lines[-1]))
    return whole or not _well_quoted(lines, separator)


def _too_long(name: str) -> InputError:
    return InputError(f"has over {MOST_ROWS:,} rows. Split it.", name)


def filled(rows: Iterable[Row], name: str) -> list[Row]:
    """The rows that hold something, with their cells trimmed."""
    trimmed = ((line, [cell.strip() for cell in cells]) for line, cells in rows)
    kept = list(islice((row for row in trimmed if any(row[1])), MOST_ROWS + 1))
    if len(kept) > MOST_ROWS:
        raise _too_long(name)
    return kept


def _from_header(rows: list[Row], is_header: IsHeader) -> list[Row]:
    for start, (_, header) in enumerate(rows[:HEADER_WITHIN]):
        if is_header(header):
            while not header[-1]:
                header.pop()
            return [(line, it + [""] * (len(header) - len(it))) for line, it in rows[start:]]
    return []
