from io import BytesIO

from pypdf import PdfReader

from tutor_app.classroom.documents import pdf
from tutor_app.classroom.documents.blocks import Document, Section, Table


def test_names_in_several_scripts_stay_text():
    names = ["王小明", "張偉", "山田さくら", "김민준", "Zoë <b>Иванова</b>"]
    table = Table(["Student"], [[it] for it in names])
    data = pdf.render(Document("光合作用", "", [Section("Students", [table])]))
    text = PdfReader(BytesIO(data)).pages[0].extract_text()
    assert [it for it in ("光合作用", *names) if it not in text] == []
