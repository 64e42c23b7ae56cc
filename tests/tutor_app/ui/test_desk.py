import csv

from PySide6.QtCore import Qt

from tests.samples import table
from tutor_app.tutoring.courses import load_course


def fill(user, **values):
    for name, value in values.items():
        widget = user.dialog.fields[name].widget
        widget.setFocus()
        widget.selectAll()
        user.type(value, enter=False)


def type_link(user, text):
    user.keys("Ctrl+L")
    for part in text.split("|"):
        user.type(part)


def go(user, name):
    user.page.go_to(name)
    user.settle()
    return user.page.section


def test_writing_a_course(user, tmp_path):
    user.press("Write a course")
    for text in ("dog|is a kind of|animal", "dog|chews|bone", "cat|gnaws|bone"):
        type_link(user, text)
    user.click("dog")
    user.press("Details")
    fill(user, aliases="hound", needs_all="anmial x")
    user.press("OK")
    assert "not a concept" in user.dialog.error.text()
    fill(user, needs_all="animal")
    user.press("OK")
    author = user.page
    author.tabs.setCurrentWidget(author.relations)
    author.relations.table.setSelectionMode(author.relations.table.SelectionMode.MultiSelection)
    for place in (1, 2):
        author.relations.table.choose(place)
    user.press("Merge")
    user.press("OK")
    author.tabs.setCurrentWidget(author.questions)
    user.press("+ Question")
    fill(user, text="Which barks?")
    user.press("OK")
    user.press("Preview")
    assert "no right answer" in user.message()
    author.checks.list.setFocus()
    author.checks.list.setCurrentRow(0)
    user.keys("Return")
    fill(user, answers="dog")
    user.dialog.fields["kind"].widget.setCurrentIndex(1)
    user.press("OK")
    user.press("Preview")
    type_link(user, "hounds|gnaw|bones")
    assert "Correct" in user.page.feedback.heading.text()
    user.press("‹ Back")
    user.press("‹ Back")
    user.press("Save", tmp_path / "pets.yaml")
    assert user.window.pages == []
    assert load_course(tmp_path / "pets.yaml").concepts["dog"].aliases == ["hound"]


def test_a_whole_class_from_pack_to_grades(user, course_file, tmp_path):
    inbox, class_file = tmp_path / "inbox", tmp_path / "class.mtclass"
    inbox.mkdir()
    user.press("New class")
    user.files += [course_file, class_file]
    user.press("A course file")
    assert "no work here yet" in user.page.section.summary.text()
    for name in user.page.sections:
        go(user, name)
    user.press("New assignment")
    fill(user, title="Week 1", focus="What is a bird?", points="20")
    user.press("OK")
    user.press("Save its pack", tmp_path / "week.mtpack")
    user.message()
    user.press("‹ Back")

    user.press("Open a pack", tmp_path / "week.mtpack")
    for text in ("penguin|gobbles|fish", "wing|is a kind of|bird", "sparrow|is a|bird"):
        type_link(user, text)
    user.keys("Ctrl+E")
    user.type("Ann Alpha", enter=False)
    user.keys("Tab")
    user.type("007", enter=False)
    user.press("Yes")
    user.press("Save hand-in", inbox / "ann.mthandin")
    assert "Upload" in user.message()
    user.press("‹ Back")

    user.press("Open a pack", class_file)
    (tmp_path / "roster.csv").write_text(
        "First name,Last name,ID number\nAnn,Alpha,007\nBo,Beta,008\nCy,Gamma,009\n"
    )
    user.press("Roster", tmp_path / "roster.csv")
    assert "3 yet to hand in" in user.message()
    user.page.assignment.setFocus()
    user.keys("Down")
    (inbox / "008.csv").write_text(table("penguin|gobbles|fish"))
    (inbox / "notes.docx").write_text("x")
    user.menu("Collect a folder", inbox)
    assert "New work from 2 students; 0 unchanged; 1 files refused" in user.message()

    review = go(user, "Review")
    review.setFocus()
    user.keys("S")
    user.keys("Return")  # the course's link between the two is filled in
    assert (user.page.classroom.verdicts()["correct"], review.queue.items) == (3, [])
    user.keys("U")
    assert user.page.classroom.verdicts()["correct"] == 1
    user.keys("P")
    user.type("eats")
    user.menu("Save the course with", course_file)
    user.message()
    assert "gobbles" in load_course(course_file).relations["eats"].aliases
    assert "# a phrase that is only used" in course_file.read_text()

    students = go(user, "Students")
    assert len(students.board.map.links) == 3
    students.step.setValue(0)
    assert len(students.board.map.links) == 1
    go(user, "Grades")
    user.press("Override")
    fill(user, mark="18", comment="Well done")
    user.press("OK")
    user.press("Export grades", tmp_path / "grades.csv")
    assert "No hand-in, so left out: Cy Gamma" in user.message()
    with (tmp_path / "grades.csv").open() as stream:
        assert [row[2:] for row in csv.reader(stream)][1] == ["007", "18.00", "Well done"]

    user.menu("Edit the course")
    type_link(user, "seal|eats|fish")
    user.press("Apply to the class")
    assert "Added links: seal eats fish" in user.dialog.text()
    user.press("Apply")
    user.press("‹ Back")
    assert len(user.page.classroom.tutor.course.links) == 14
    user.menu("Restore a backup")
    user.press("Restore")
    assert len(user.page.classroom.tutor.course.links) == 13
    go(user, "Students")
    user.press("Erase")
    user.press("Erase")
    assert b"Alpha" not in class_file.read_bytes()


def test_a_simulated_class_in_one_click(user):
    user.press("Explore a simulated class")
    reteach = user.page.section
    mined = next(
        n
        for n, it in enumerate(reteach.lessons)
        if it.finding and not reteach._findings[it.finding].known
    )
    reteach.list.setCurrentRow(mined)
    key = reteach.lessons[mined].finding
    assert reteach.evidence.model().rowCount() > 3
    user.press("Confirm")
    user.press("Add to the course")
    assert key in [it.id for it in user.page.classroom.tutor.course.spec.misconceptions]
    dismissed = reteach.lessons[0].finding
    user.press("Dismiss")
    assert dismissed not in [it.finding for it in reteach.lessons]
    reteach.evidence.opened.emit(0)
    user.settle()
    assert user.page.section is user.page.students
    overlay = go(user, "Class map")
    shown = len(overlay.shown)
    overlay.threshold.setValue(29)
    overlay.redraw()
    assert len(overlay.shown) < shown
    beliefs = go(user, "Beliefs")
    beliefs.grid.setCurrentIndex(beliefs.grid.model().index(1, 1))
    assert "Simulated student 01" in beliefs.why.text()
    now = int(beliefs.grid.model().index(0, 3).data(Qt.ItemDataRole.DisplayRole))
    beliefs.time.setValue(0)
    assert int(beliefs.grid.model().index(0, 3).data(Qt.ItemDataRole.DisplayRole)) < now
    beliefs.tabs.setCurrentIndex(1)
    assert len(beliefs.plot.figure.axes[0].lines) == 6
