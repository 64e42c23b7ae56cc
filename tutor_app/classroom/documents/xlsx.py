"""A document as a workbook, a sheet to each section. Text is never written as a formula."""

import io
from collections.abc import Iterable, Iterator

from xlsxwriter import Workbook

from tutor_app.classroom.documents.blocks import Block, Document, Fold, Picture, Table, Text
from tutor_app.figures import Percent

ROWS_PER_INCH = 5


def _unfolded(blocks: Iterable[Block]) -> Iterator[Block]:
    for block in blocks:
        if isinstance(block, Fold):
            yield Text(block.summary, "strong")
            yield from _unfolded(block.blocks)
        else:
            yield block


def render(document: Document) -> bytes:
    output = io.BytesIO()
    options = {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
    with Workbook(output, options) as book:
        bold, share = book.add_format({"bold": True}), book.add_format({"num_format": "0%"})
        for place, section in enumerate(document.sections_for(".xlsx")):
            sheet, line = book.add_worksheet(section.title[:31]), 0
            heading = [Text(document.title, "strong"), Text(document.subtitle)] if not place else []
            widths: dict[int, int] = {}
            for block in _unfolded((*heading, *section.blocks)):
                if isinstance(block, Text):
                    sheet.write_string(
                        line, 0, block.text, bold if block.style == "strong" else None
                    )
                elif isinstance(block, Picture):
                    image = {"image_data": io.BytesIO(block.png), "description": block.description}
                    sheet.insert_image(line, 0, "picture.png", image)
                    line += round(block.inches[1] * ROWS_PER_INCH)
                elif isinstance(block, Table):
                    for row in (block.headings, *block.rows):
                        for at, value in enumerate(row):
                            if isinstance(value, str):
                                sheet.write_string(
                                    line, at, value, bold if row is block.headings else None
                                )
                                widths[at] = max(widths.get(at, 9), min(len(value) + 2, 70))
                            elif value is not None:
                                sheet.write_number(
                                    line, at, value, share if type(value) is Percent else None
                                )
                        line += 1
                line += 1
            for at, width in widths.items():
                sheet.set_column(at, at, width)
    return output.getvalue()
