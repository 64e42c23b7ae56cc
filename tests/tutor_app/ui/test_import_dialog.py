import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget

from tutor_app.ui.import_dialog import ImportDialog, import_course

ZOO = """@prefix : <urn:zoo:> . @prefix s: <http://www.w3.org/2004/02/skos/core#> .
:1 s:prefLabel "animal"@en, "Tier"@de . :2 s:prefLabel "dog"@en, "Hund"@de; s:broader :1 .
:3 s:prefLabel "hound"@en, "Jagdhund"@de; s:broader :2 . :4 s:prefLabel "beagle"; s:broader :3 ."""


@pytest.fixture
def start(qtbot, settle, tmp_path):
    qtbot.addWidget(window := QWidget())
    window.show()

    def run(name, text):
        (tmp_path / name).write_text(text)
        courses = []
        import_course(window, [tmp_path / name], courses.append)
        settle(window)
        return window, courses

    return run


def test_a_clean_small_map_needs_no_questions(start):
    window, courses = start("Foxes.csv", "source,relation,target\nfox,eats,hare")
    assert (courses[0].title, courses[0].links) == ("Foxes", [("fox", "eats", "hare")])
    assert not window.findChild(ImportDialog)


def test_what_was_skipped_is_said_and_can_be_declined(start, qtbot):
    window, courses = start("map.txt", "a\tis\tb\n????\tis\tb")
    dialog = window.findChild(ImportDialog)
    assert "links to unlabelled concepts (1)" in dialog.notice.text()
    assert not dialog.table.isVisible()
    qtbot.keyClick(dialog, Qt.Key.Key_Escape)
    assert not courses


def test_a_bad_file_is_explained(start):
    window, courses = start("map.csv", "source,relation,target\n")
    assert "no concepts" in window.findChild(QMessageBox).text()
    assert not courses


def test_picking_a_branch_a_depth_and_a_language(start, qtbot, settle):
    window, courses = start("zoo.ttl", ZOO)
    dialog = window.findChild(ImportDialog)
    assert dialog.count.text() == "Everything: 4 of 4 concepts, 3 links"
    qtbot.keyClicks(dialog.search, "DO")
    cell = dialog.table.visualRect(dialog.table.model().index(0, 0)).center()
    qtbot.mouseClick(dialog.table.viewport(), Qt.MouseButton.LeftButton, pos=cell)
    assert dialog.count.text() == "dog: 3 of 4 concepts, 2 links"
    qtbot.mouseClick(dialog.everything, Qt.MouseButton.LeftButton)
    assert dialog.count.text().startswith("Everything: 4")
    qtbot.keyClick(dialog.search, Qt.Key.Key_Return)
    qtbot.keyClick(dialog.levels, Qt.Key.Key_Up)
    qtbot.keyClick(dialog.language, Qt.Key.Key_Down)
    settle(dialog)
    assert dialog.count.text() == "Hund: 2 of 4 concepts, 1 link"
    qtbot.mouseClick(dialog.confirm, Qt.MouseButton.LeftButton)
    assert [it.links for it in courses] == [[("Jagdhund", "is a kind of", "Hund")]]
