import json
from contextlib import closing
from datetime import UTC, datetime

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMessageBox, QWidget

from ontology.concept_map import ConceptMap
from ontology.spec import CourseSpec, Triple
from tutor_app.store.database import Store, Student
from tutor_app.store.events import Edited, Event
from tutor_app.ui import export_dialog, log_dialog

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def window(qtbot):
    qtbot.addWidget(window := QWidget())
    window.show()
    return window


@pytest.fixture
def click(qtbot, settle, window):
    def click(widget, at=None):
        qtbot.mouseClick(widget, LEFT, pos=at or widget.rect().center())
        settle(window)
        for dialog in window.findChildren(QWidget):
            if dialog.isWindow():
                settle(dialog)

    return click


def test_a_clear_log_opens_without_questions(window, settle, tmp_path, monkeypatch):
    (path := tmp_path / "log.csv").write_text("student,skill,correct\na,add,1\n")
    monkeypatch.setattr(log_dialog, "choose_file", lambda *_: path)
    opened = []
    log_dialog.choose_log(window, lambda *it: opened.append(it))
    settle(window)
    assert opened[0][2].startswith("1 response, 1 student")


def test_mapping_columns(qtbot, window, settle, click, tmp_path, monkeypatch):
    (path := tmp_path / "log.csv").write_text("Name;item;Punkte\na;q1;1\nb;q1;0\n")
    (table := tmp_path / "q.csv").write_text("item,skill\nq1,add\n")
    files, opened = iter([path, table]), []
    monkeypatch.setattr(log_dialog, "choose_file", lambda *_: next(files))
    log_dialog.choose_log(window, lambda *it: opened.append(it))
    settle(window)
    dialog = window.findChild(log_dialog.LogDialog)
    qtbot.keyClicks(dialog.roles["student"], "Name")
    click(dialog.use)
    assert "right or wrong" in dialog.status.text()
    assert not opened
    qtbot.keyClicks(dialog.roles["correct"], "Punkte")
    click(dialog.choose_table)
    assert "1 skill;" in dialog.status.text()
    qtbot.mouseClick(dialog.use, LEFT)
    qtbot.waitUntil(lambda: bool(opened))
    options = opened[0][1]
    assert (options.columns, options.item_skills) == (
        {"student": "Name", "correct": "Punkte"},
        table,
    )


def test_exporting(qtbot, window, settle, click, tmp_path, monkeypatch):
    links = [Triple("sun", "warms", "sea"), Triple("Zebedee", "sees", "sun")]
    course = CourseSpec.model_validate({"concepts": {"sun": {}, "sea": {}}, "links": links[:1]})
    edit = Edited("edit", "import", ConceptMap.from_triples(links).as_change())
    with closing(Store.create(tmp_path / "class", "class", course)) as store:
        for name in ("first", "second"):
            store.put_student(Student(name))
            store.put_note(name, "roster", json.dumps({"Group": "blue"}))
            store.append(name, [Event("s", 0, datetime(2026, 1, 1, tzinfo=UTC), "", edit)])
    out = tmp_path / "out.txt"
    monkeypatch.setattr(export_dialog, "choose_output", lambda *_: out)
    dialog = export_dialog.ExportDialog(window, tmp_path / "class")
    dialog.show()
    settle(dialog)
    assert not dialog.export.isEnabled()

    click(dialog.people.viewport(), QPoint(10, 10))
    click(dialog.record)
    click(next(it for it in dialog.findChild(QMessageBox).buttons() if it.text() == "Record"))
    assert dialog.count.text().startswith("1 of 2 students included")
    qtbot.keyClicks(dialog.formats, "DataShop")
    click(dialog.export)
    assert "sun → warms → sea" in out.read_text("utf-8")
    assert "Zebedee" not in out.read_text("utf-8")

    click(dialog.free_text, QPoint(8, dialog.free_text.height() // 2))
    preview = dialog.findChild(export_dialog.PreviewDialog)
    assert preview.texts.model().index(0, 1).data() == "Zebedee"
    assert not dialog.free_text.isChecked()
    click(preview.include)
    dialog.columns.setCurrentRow(0)
    qtbot.keyClick(dialog.columns, Qt.Key.Key_Space)
    click(dialog.export)
    assert "Zebedee" in out.read_text("utf-8")
    assert "blue" in out.read_text("utf-8")

    click(dialog.key_table)
    assert out.read_text().splitlines()[1].endswith(",first,")
