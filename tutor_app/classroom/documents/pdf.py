"""A document as PDF. Folded detail shows only its summary, as it does on a printed web page."""

import io
import re
from functools import cache
from html import escape
from pathlib import Path
from typing import Any

from matplotlib import get_data_path
from reportlab import platypus
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFont

from tutor_app.classroom.documents.blocks import Block, Document, Fold, Picture, Table, Text
from tutor_app.figures import shown

MARGIN = 42
WIDTH, HEIGHT = A4[0] - 2 * MARGIN - 12, A4[1] - 2 * MARGIN - 60
# DejaVu lacks Chinese, Japanese and Korean. PDF readers supply these standard fonts themselves.
ASIAN_FONTS = {
    "STSong-Light": re.compile("[\u3000-\u303f\u3400-\u9fff\uff00-\uff60]+"),
    "HeiseiKakuGo-W5": re.compile("[\u3040-\u30ff\uff61-\uff9f]+"),
    "HYGothic-Medium": re.compile("[\uac00-\ud7a3]+"),
}


@cache
def _styles() -> dict[str, Any]:
    for font in ("DejaVuSans", "DejaVuSans-Bold", "DejaVuSansMono"):
        pdfmetrics.registerFont(TTFont(font, Path(get_data_path(), "fonts", "ttf", f"{font}.ttf")))
    for font in ASIAN_FONTS:
        pdfmetrics.registerFont(UnicodeCIDFont(font))

    def style(size: float, font: str = "", **more: object) -> Any:
        settings = {"spaceAfter": 4, "textColor": "#1d2433"} | more
        return ParagraphStyle(
            "", fontName=f"DejaVuSans{font}", fontSize=size, leading=size * 1.3, **settings
        )

    return {
        "": style(9),
        "strong": style(9.5, "-Bold", spaceBefore=6, keepWithNext=True),
        "muted": style(8.5, textColor="#5b6577"),
        "code": style(8, "Mono"),
        "title": style(17, "-Bold"),
        "heading": style(12.5, "-Bold", spaceBefore=14),
        "cell": style(8),
        "column": style(7.5, "-Bold"),
    }


def _paragraph(text: str, style: str) -> Any:
    marked = escape(text)
    for font, script in ASIAN_FONTS.items():
        marked = script.sub(rf'<font name="{font}">\g<0></font>', marked)
    return platypus.Paragraph(marked, _styles()[style])


def _table(table: Table) -> Any:
    cells = [[shown(it) for it in row] for row in table.rows]
    # Each column gets room for its longest word, and the rest goes by how much each holds.
    columns = list(zip(table.headings, *cells, strict=True))
    least = [
        min(16, max(len(word) for it in column for word in (*it.split(), ""))) * 5.2 + 8
        for column in columns
    ]
    wants = [min(45, max(map(len, column))) ** 1.3 + 1 for column in columns]
    spare = WIDTH - sum(least)
    rows = [[_paragraph(it, "column") for it in table.headings]]
    rows += [[_paragraph(it, "cell") for it in row] for row in cells]
    look = [
        ("VALIGN", (0, 0), (-1, -1), "TOP"),
        ("LINEBELOW", (0, 0), (-1, -1), 0.4, "#cfd5e0"),
        *((side, (0, 0), (-1, -1), 3) for side in ("LEFTPADDING", "RIGHTPADDING")),
    ]
    widths = [room + spare * want / sum(wants) for room, want in zip(least, wants, strict=True)]
    return platypus.LongTable(rows, widths, style=look, repeatRows=1, spaceAfter=6, splitInRow=1)


def _flowable(block: Block) -> Any:
    match block:
        case Text():
            return _paragraph(block.text, block.style)
        case Fold():
            return _paragraph(block.summary, "muted")
        case Picture(inches=(width, height)):
            scale = min(WIDTH / width, HEIGHT / height)
            return platypus.Image(io.BytesIO(block.png), width * scale, height * scale)
        case Table():
            return _table(block)


def render(document: Document) -> bytes:
    story = [_paragraph(document.title, "title"), _paragraph(document.subtitle, "muted")]
    for section in document.sections_for(".pdf"):
        room = HEIGHT * 0.6 if isinstance(section.blocks[0], Picture) else 100
        story.append(platypus.CondPageBreak(room))
        story += [_paragraph(section.title, "heading"), *map(_flowable, section.blocks)]
    output = io.BytesIO()
    margins = dict.fromkeys(("leftMargin", "rightMargin", "topMargin", "bottomMargin"), MARGIN)
    platypus.SimpleDocTemplate(output, pagesize=A4, title=document.title, **margins).build(story)
    return output.getvalue()
