"""The cells of an XLSX workbook, as the text that a spreadsheet shows."""

import datetime
import io
import re
import warnings
import zipfile
from contextlib import closing
from typing import Any

import openpyxl

from ontology.errors import InputError
from ontology.formats.limits import LARGEST_UNPACKED

MOST_CELLS = 5_000_000


def sheets(data: bytes, name: str) -> dict[str, list[tuple[int, list[str]]]]:
    """The numbered rows of each visible sheet."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > LARGEST_UNPACKED:
                raise InputError(f"unpacks to over {LARGEST_UNPACKED >> 20} MB. Split it.", name)
        # openpyxl warns of styles and extensions that it drops, none of which hold cells.
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            with closing(book):
                return _rows(book, name)
    except InputError:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged part
        raise InputError("is not a whole XLSX workbook. Save it again as .xlsx.", name) from error


def _rows(book: Any, name: str) -> dict[str, list[tuple[int, list[str]]]]:
    found: dict[str, list[tuple[int, list[str]]]] = {}
    cells = 0
    for sheet in (it for it in book.worksheets if it.sheet_state == "visible"):
        sheet.reset_dimensions()  # some programs record the wrong size
        rows = found[sheet.title] = []
        for line, row in enumerate(sheet.iter_rows(), 1):
            cells += len(row) or 1
            if cells > MOST_CELLS:
                raise InputError(f"has over {MOST_CELLS:,} cells. Split it.", name)
            if row:
                rows.append((line, [_text(cell) for cell in row]))
    return found


def _text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if not isinstance(value, int | float):
        return str(value)
    # The format is all that is left of the zeros in 007 and 1.10.
    if shape := re.fullmatch(r"(0{1,30})(\.0{1,30})?(%?)", cell.number_format or ""):
        whole, decimals, percent = shape.groups("")
        number = value * 100 if percent else value
        return f"{number:0{len(whole + decimals)}.{len(decimals[1:])}f}{percent}"
    return str(value).removesuffix(".0")
