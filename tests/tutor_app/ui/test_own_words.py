from random import Random

import pytest

from inference.reading import downloads
from ontology.formats import course_yaml
from tests.conftest import MODELS
from tests.samples import heart, table
from tests.tutor_app.ui.test_desk import go, type_link
from tutor_app.tutoring.questions import authored_question


@pytest.fixture
def heart_file(tmp_path):
    (tmp_path / "heart.yaml").write_bytes(course_yaml.write(heart()))
    return tmp_path / "heart.yaml"


def study(user, path):
    user.press("Open a pack", path)
    user.press("Study it")
    return user.page


def wait_for_reader(user):
    user.qtbot.waitUntil(lambda: not user.page.board.reader.is_busy, timeout=60_000)
    user.settle()


def test_a_student_sees_how_a_link_was_read_and_can_dispute_it(models, user, heart_file):
    page = study(user, heart_file)
    type_link(user, "working out|speeds up|heart rate")
    wait_for_reader(user)
    assert page.feedback.heading.text().startswith("✓ Correct")
    assert page.feedback.read_as.text() == "Read as: exercise raises heart rate"
    user.press("That's not what I meant")
    assert "Your instructor will look" in page.feedback.sentence.text()
    assert not page.feedback.heading.text().startswith("✓")
    type_link(user, "left ventricle|pumps blood to|lungs")
    wait_for_reader(user)
    assert "Look again" in page.feedback.heading.text()


def test_a_typed_answer_is_read_before_it_is_marked(models, user, heart_file):
    page = study(user, heart_file)
    user.keys("Ctrl+2")
    turn = page.quiz.quiz.pose(authored_question(heart().questions[0], Random(0)))
    page.quiz._show_question(turn, [])
    user.type("its the red cells")
    wait_for_reader(user)
    assert [answer.outcome for answer in turn.answers] == ["right"]


def test_the_window_survives_the_readers_crash(models, user, heart_file):
    page = study(user, heart_file)
    page.board.reader._process.close()
    type_link(user, "exercise|speeds up|heart rate")
    wait_for_reader(user)
    assert "stopped" in page.reader_notice.text.text()
    assert "Not checked yet" in page.feedback.heading.text()


def test_without_models_it_says_so_and_takes_them_from_a_folder(
    models, user, heart_file, monkeypatch, tmp_path
):
    monkeypatch.setenv("MAPTUTOR_MODELS", str(tmp_path / "empty"))
    page = study(user, heart_file)
    type_link(user, "exercise|speeds up|heart rate")
    assert "spelling only" in page.reader_notice.text.text()
    user.press("Get the models")
    user.press("Copy them", MODELS)
    wait_for_reader(user)
    assert page.reader_notice.isHidden()
    assert page.feedback.heading.text().startswith("✓ Correct")
    for file in downloads.FILES:
        file.path.unlink()  # they are large, and temporary folders are kept


def test_an_instructor_reviews_with_single_keys(user, heart_file, tmp_path, cli):
    (tmp_path / "ann.csv").write_text(
        table("left ventricle|pumps blood to|lungs", "exercise|ups|heart rate")
    )
    (tmp_path / "bo.csv").write_text(table("exercise|ups|heart rate", "heart rate|ups|exercise"))
    cli(
        "collect",
        tmp_path / "c.mtclass",
        tmp_path / "ann.csv",
        tmp_path / "bo.csv",
        "--course",
        heart_file,
    )
    user.press("Open a pack", tmp_path / "c.mtclass")
    review = go(user, "Review")
    assert "spelling only" in user.page.reader_notice.text.text()
    review.setFocus()
    user.keys("W", "P")
    user.type("raises")
    assert "“heart rate ups exercise”: Not checked yet → Reversed" in user.dialog.text()
    user.press("Go ahead")
    verdicts = user.page.classroom.verdicts()
    assert (verdicts["misconception"], verdicts["correct"], verdicts["reversed"]) == (1, 2, 1)
