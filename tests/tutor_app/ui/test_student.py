import subprocess
import sys
from random import Random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from tests.samples import link
from tests.tutor_app.ui.driver import LEFT, Driver
from tutor_app.tutoring import shelf
from tutor_app.tutoring.grading import grade
from tutor_app.tutoring.work import Work


@pytest.fixture
def student(user, course_file):
    user.press("Open a pack", course_file)
    user.press("Study it")
    user.page.quiz.quiz._rng.seed(0)
    return user


def type_link(user, text):
    user.keys("Ctrl+L")
    for part in text.split("|"):
        user.type(part)


def texts(widget):
    return " ".join(it.text() for it in widget.findChildren(QLabel) if it.isVisible())


def test_drawing_with_the_mouse(student):
    student.double_click((200, 100))
    student.type("penguin")
    student.drag("penguin", (500, 300))
    student.type("fish")
    student.type("eats")
    assert student.links() == ["penguin|eats|fish"]
    assert "Correct" in student.page.feedback.heading.text()
    student.drag("fish", "penguin")
    student.type("eats")
    assert "Reversed" in student.page.feedback.heading.text()
    assert "Manhattan" in student.page.feedback.detail.toolTip()
    one, other = student.page.canvas.shapes.links.values()
    assert not one.sceneBoundingRect().intersects(other.sceneBoundingRect())
    student.press("Hint")
    assert "Hint 1" in student.page.feedback.sentence.text()
    student.press("Reverse")
    student.press("Unsure")
    assert student.page.session.map.links[other.key].confidence == "unsure"
    student.double_click(other.key)
    student.type("feeds on")
    assert student.links()[1] == "penguin|feeds on|fish"
    for _ in range(4):
        student.press("Undo")
    assert student.links() == ["penguin|eats|fish"]


def test_selecting_moving_deleting_and_reopening(student, qtbot):
    for text in ("penguin|eats|fish", "penguin|is a|bird"):
        type_link(student, text)
    student.press("Tidy")
    before = dict(student.page.session.map.concepts)
    student.drag((2, 2), (880, 560))
    assert len(student.page.board.concepts) == 3
    student.drag("fish", (400, 200))
    moved = dict(student.page.session.map.concepts)
    assert len({(it.x - before[key].x) // 2 for key, it in moved.items()} - {0}) == 1
    student.keys("Del")
    assert student.links() == []
    student.keys("Ctrl+Z")
    qtbot.waitUntil(lambda: student.page.saved.text() == "Saved")
    student.press("‹ Back")
    recent = student.window.start.recent
    QTest.mouseClick(recent.viewport(), LEFT, pos=recent.visualItemRect(recent.item(0)).center())
    student.settle()
    assert student.page.session.map.concepts == moved
    assert len(student.links()) == 2


def test_zoom_pan_and_fit(student):
    type_link(student, "penguin|eats|fish")
    student.keys("Ctrl+0")
    start = student.at("fish")
    student.drag((10, 10), (60, 90), Qt.MouseButton.MiddleButton)
    assert (student.at("fish") - start).toTuple() == (50, 80)
    student.keys("Ctrl+-")
    assert student.page.canvas.zoom == pytest.approx(0.8)
    student.keys("Ctrl+0")
    assert student.at("fish") == start


def test_the_link_table_does_it_by_keyboard(student):
    type_link(student, "fish|eats|sparrow hen")
    assert "sparrow" in student.page.feedback.suggestion.text()
    student.keys("Ctrl+D")
    assert student.links() == ["fish|eats|sparrow"]
    student.keys(*["Tab"] * 4, "Right", "Right", "F2")
    student.type("penguin")
    student.keys("Ctrl+R", "Ctrl+Shift+S")
    cell = student.page.tables.links.model().index(0, 3)
    assert cell.data(Qt.ItemDataRole.AccessibleTextRole) == "Correct, marked sure"
    student.keys("Del")
    assert student.links() == []


def test_labels_wrap_stay_text_and_the_course_stays_hidden(student):
    type_link(student, f"<b>bold</b> {'and long ' * 20}|eats|penguin")
    assert student.page.canvas.shapes.itemsBoundingRect().width() < 600
    assert all(
        it.textFormat() == Qt.TextFormat.PlainText
        for it in student.page.feedback.findChildren(QLabel)
    )
    assert student.page.unreached.text().endswith("11")
    student.click("penguin")
    student.press("Why?")
    assert "seal" not in student.message() + texts(student.page)


def test_the_question_loop(student):
    student.keys("Ctrl+2", "Return")
    quiz = student.page.quiz.quiz
    for _ in range(8):
        question = quiz.turn.question
        if question.options:
            student.keys("1", "Down", "Return")
            assert quiz.turn.answers[0].response == question.options[1]
        else:
            student.press("Hint")
            student.type("eats")
        assert quiz.turn.answers
        if student.page.quiz.box.isEnabled():
            student.press("Show answer")
        if not question.authored and student.page.quiz._new_links(quiz.turn.answers[-1]):
            student.press("Add to my map")
        student.press("Next")
    assert student.links()
    student.keys("Ctrl+4")
    assert "of 12 concepts mastered" in texts(student.page.progress)


def test_a_problem_and_a_link_drawn_as_an_answer(student):
    panel = student.page.quiz
    student.keys("Ctrl+2")
    panel.subject.setFocus()
    student.keys("End", "Ctrl+2", "Return", "Return")
    student.type("six")
    assert "Type a number" in student.message()
    panel.box.setFocus()
    student.type("6 kg")
    assert "✓ Right" in texts(panel)
    panel._show_question(panel.quiz.pose(panel.quiz._maker.make(8, "connect", Random())), [])
    type_link(student, "penguin|eats|fish")
    assert panel.quiz.turn.answers[0].outcome == "right"


def test_asking_and_testing_the_map(student):
    type_link(student, "seal|is a|fish")
    type_link(student, "fish|is a|rock")
    student.keys("Ctrl+3")
    student.type("what is a bird")
    assert "A feathered creature" in texts(student.page.ask)
    student.press("Test my map")
    student.page.ask.setFocus()
    student.type("is a seal a rock?")
    assert len(student.page.board.links) == 2


def test_a_refused_write_is_shown_and_retried(student, qtbot):
    database = student.page.work.store.db
    database.execute("PRAGMA query_only = 1")
    type_link(student, "penguin|eats|fish")
    qtbot.waitUntil(lambda: student.page.saved.text() == "Not saved")
    student.press("‹ Back")
    student.press("Cancel")
    database.execute("PRAGMA query_only = 0")
    path = student.page.work.store.path
    student.press("‹ Back")
    assert len(Work.open(path).session.map.links) == 1


def test_a_map_opens_with_its_layout_and_a_broken_one_changes_nothing(
    user, cli, course_file, tmp_path
):
    (tmp_path / "bad.cxl").write_text("<cmap>")
    user.press("Open a pack", tmp_path / "bad.cxl")
    assert "bad.cxl, line 1" in user.message()
    cli("convert", course_file, "-o", tmp_path / "map.cxl")
    user.press("Open a pack", tmp_path / "map.cxl")
    user.press("Go on drawing it, checked against another", course_file)
    assert {user.page.session.verdict(it) for it in user.page.board.map.links} == {"correct"}
    assert len({it[1:] for it in user.page.board.map.concepts.values()}) == 12


def test_students_on_one_computer_keep_separate_work(user, tmp_path):
    for name, text in (("Ann", "thread|is part of|process"), ("Bo", "CPU|runs|process")):
        user.window.start.who.setFocus()
        user.window.start.who.activated.emit(user.window.start.who.count() - 1)
        user.settle()
        user.type(name, enter=False)
        user.keys("Tab")
        user.type(name.lower())
        user.press("Start a map")
        type_link(user, text)
        user.press("‹ Back")
        assert user.window.start.recent.count() == 1
    maps = [Work.open(shelf.recent_work(it.folder)[0]).session.map for it in shelf.people()]
    assert [[it.source for it in drawn.triples().values()] for drawn in maps] == [
        ["thread"],
        ["CPU"],
    ]


def test_ten_thousand_random_actions_replay_to_the_same_map(student):
    rng, page = Random(1), student.page
    words = [*page.session.tutor.course.labels, "eats", "is a", "has", "", " ", "<i>&", "dodo"]
    keys = [
        "Ctrl+Z",
        "Ctrl+Z",
        "Ctrl+Y",
        "Del",
        "Del",
        "Ctrl+R",
        "Ctrl+A",
        "Esc",
        "Ctrl+K",
        "Ctrl+0",
        "Ctrl+-",
        "Ctrl+=",
        "F2",
        "Left",
        "Down",
        "Return",
        "Return",
        "Tab",
        "Ctrl+D",
        "Ctrl+I",
        "Ctrl+Shift+U",
        "Ctrl+L",
        "Ctrl+2",
        "Ctrl+3",
        "1",
        "Space",
    ]

    def somewhere():
        boxes = [*page.canvas.shapes.concepts.values(), *page.canvas.shapes.links.values()]
        if boxes and rng.random() < 0.7:
            return page.canvas.mapFromScene(rng.choice(boxes).pos()).toTuple()
        return rng.randrange(1, 850), rng.randrange(1, 500)

    page.canvas.viewport().setUpdatesEnabled(False)
    page.setUpdatesEnabled(False)
    for _ in range(10_000):
        focus, choice = QApplication.focusWidget(), rng.random()
        if dialog := student.dialog:
            dialog.reject()
            student.settle()
        elif page.canvas.entry.isVisible() or (
            hasattr(focus, "setText") and hasattr(focus, "completer") and choice < 0.5
        ):
            focus.setText(rng.choice(words)) if hasattr(focus, "completer") else None
            student.keys(rng.choice(("Return", "Return", "Return", "Esc", "Ctrl+Z")))
        elif choice < 0.55:
            key = rng.choice(keys)
            if not (key in ("Space", "Return") and page.bar.isAncestorOf(focus)):
                student.keys(key)
        else:
            rng.choice(
                (student.click, student.double_click, lambda at: student.drag(at, somewhere()))
            )(somewhere())
    page.session.write_link(link("penguin|eats|fish"))
    page.work.save()
    replayed = Work.open(page.work.store.path).session
    assert len(replayed.history.events) > 1_000
    assert replayed.map == page.session.map
    assert replayed.learner.beliefs == pytest.approx(page.session.learner.beliefs)
    assert page.canvas.shapes.links.keys() == replayed.map.links.keys()


def test_drawing_loads_nothing_heavy():
    code = """
import sys
from PySide6.QtWidgets import QApplication
from tutor_app.ui.window import MainWindow
app, window = QApplication([]), MainWindow()
assert not {"numpy", "pydantic", "sqlite_utils"} & sys.modules.keys()
window.start.starts[0].click()
while not window.pages:
    app.processEvents()
window.pages[0].session.add_concept("process")
assert not {"torch", "pgmpy", "pyswip", "polars", "matplotlib", "sklearn"} & sys.modules.keys()
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=100)
    assert done.returncode == 0, done.stderr


def test_a_pack_asks_before_showing_work_that_may_be_somebody_elses(
    user, cli, course_file, tmp_path
):
    cli("pack", course_file, "-o", tmp_path / "week.mtpack")
    user.press("Open a pack", tmp_path / "week.mtpack")
    type_link(user, "penguin|eats|fish")
    user.press("‹ Back")
    user.press("Open a pack", tmp_path / "week.mtpack")
    user.press("Start as somebody else")
    user.type("Bo", enter=False)
    user.keys("Tab")
    user.type("008")
    assert (user.page.person.name, user.links()) == ("Bo", [])


def test_a_second_window_on_the_same_work_is_told_so(student, qtbot, monkeypatch):
    second = Driver(qtbot, monkeypatch)
    second.press("Open a pack", student.page.work.store.path)
    assert "already open" in second.message()
    second.close()


def test_finishing_a_topic(student):
    panel = student.page.quiz
    student.keys("Ctrl+2")
    panel.work_on("Places")
    while question := panel.quiz.turn and panel.quiz.turn.question:
        about = question.about
        if question.options:
            tutor = student.page.session.tutor
            right = next(
                it for it in question.options if grade(tutor, question, it).outcome == "right"
            )
            student.keys(str(question.options.index(right) + 1), "Return")
        elif question.form == "connect":
            type_link(student, "|".join(about))
            student.keys("Ctrl+2")
        else:
            student.type(getattr(about, question.blank))
        student.press("Next")
    assert "✓ Finished" in texts(panel)
