import csv
import io
from contextlib import closing
from datetime import timedelta

import pytest
from openpyxl import load_workbook
from pypdf import PdfReader

from ontology.errors import InputError
from tests.samples import START, animals, hand_in, link, session, table
from tutor_app.classroom.assignments import put_assignment
from tutor_app.classroom.classroom import Classroom
from tutor_app.classroom.collect import collect
from tutor_app.classroom.decisions import base_course, settle, update_course
from tutor_app.classroom.enrolment import load_roster
from tutor_app.classroom.gradebook import write_grades
from tutor_app.classroom.item_analysis import confident_errors, question_stats
from tutor_app.classroom.marks import graded_assignment, marks, override
from tutor_app.classroom.overview import beliefs_over_time, class_links, overlay
from tutor_app.classroom.review.choices import add_links
from tutor_app.classroom.review.queue import queue
from tutor_app.classroom.roster import read_roster
from tutor_app.store import exchange
from tutor_app.store.assignment import Assignment, Brief
from tutor_app.store.database import Store
from tutor_app.tutoring.opening import open_pack
from tutor_app.tutoring.questions import authored_question
from tutor_app.tutoring.quiz import Quiz

FISH = "penguin|eats|fish"


@pytest.fixture
def store(tmp_path):
    with closing(Store.create(tmp_path / "class.db", "class", animals())) as made:
        yield made


def enrol(store, **work):
    folder = store.path.parent / "work"
    folder.mkdir(exist_ok=True)
    for name, made in work.items():
        made = session(*made) if isinstance(made, list) else made
        (folder / name).write_bytes(hand_in(made, name.title(), f"{name}@example.org"))
    collect(store, [folder])
    return Classroom(store)


def decide(classroom, decision):
    settle(classroom.store, base_course(classroom.store), [*classroom.decisions, decision])
    return classroom.rescored()


def marks_of(classroom):
    return {it.student.split("@")[0]: it for it in marks(classroom, graded_assignment(classroom))}


def test_unknown_links_and_other_peoples_additions_never_cost_marks(store):
    classroom = enrol(
        store,
        ann=[FISH],
        bo=[FISH, "krill|lives in|sea", "bird|sees|wing"],
        cy=[FISH, "wing|is a|bird"]
        + [f"{it.source}|{it.relation}|{it.target}" for it in animals().links[:5]],
    )
    before = marks_of(classroom)
    assert before["ann"].final == before["bo"].final == round(70 / 13 + 20 / 5 + 10 * 6 / 33, 2)
    assert "6 right and 1 wrong" in before["cy"].explanation()[1]
    krill = next(item for item in queue(classroom) if "krill" in item.text)
    after = marks_of(decide(classroom, add_links(classroom, krill.uses)))
    assert after["bo"].final > after["ann"].final == before["ann"].final


def test_marks_cover_the_topics_as_of_the_cut_off(store):
    assignment = Assignment(
        id="a1",
        title="Bodies",
        topics=("Bodies",),
        cut_off=START + timedelta(seconds=90),
        points=10,
    )
    put_assignment(store, assignment)
    made = session(
        FISH,
        "feather|is part of|wing",
        "wing|helps with|flight",
        brief=Brief(assignment=assignment.model_copy(update={"points": 500})),
    )
    mark = marks_of(enrol(store, ann=made))["ann"]
    assert (mark.parts[0].how, mark.parts[0].out_of, mark.late_events) == (
        "1 of the 2 links expected.",
        7,
        1,
    )


@pytest.mark.parametrize(
    ("roster", "expected"),
    [
        (
            "Student,ID,SIS User ID,SIS Login ID,Section,Animals (77)\n"
            "    Points Possible,,,,,100\n"
            "Ann,01,0007,ann@example.org,S,\nBo,02,0008,bo@example.org,S,55\n",
            [
                ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Animals (77)"],
                ["    Points Possible", "", "", "", "", "100"],
                ["Ann", "01", "0007", "ann@example.org", "S", "80.00"],
            ],
        ),
        (
            "First name;Last name;ID number;Email address\r\n"
            "Ann;A;;ANN@example.org\r\nBo;B;;bo@example.org\r\n",
            [
                [
                    "First name",
                    "Last name",
                    "ID number",
                    "Email address",
                    "Animals",
                    "Feedback: Animals",
                ],
                ["Ann", "A", "", "ANN@example.org", "80.00", "'=Good"],
            ],
        ),
    ],
)
def test_grades_match_the_roster_and_leave_out_missing_hand_ins(store, tmp_path, roster, expected):
    enrol(store, ann=[FISH])
    (tmp_path / "roster.csv").write_text(roster)
    load_roster(store, read_roster(tmp_path / "roster.csv"))
    override(store, Assignment(), "ann@example.org", 80, "=Good")
    said = write_grades(Classroom(store), Assignment(), tmp_path / "grades.csv")
    assert list(csv.reader(io.StringIO((tmp_path / "grades.csv").read_text()))) == expected
    assert said[1].startswith("No hand-in, so left out: Bo")
    override(store, Assignment(), "ann@example.org", None, "")
    assert marks_of(Classroom(store))["ann"].changed


def test_real_gradebooks(shared):
    canvas, moodle = (read_roster(it).entries for it in sorted((shared / "lms").glob("*.csv")))
    assert (len(canvas), len(moodle)) == (4, 2)
    assert all(it.name and it.ids for it in canvas + moodle)


def test_class_views(store):
    sure = session("fish|eats|penguin")
    sure.set_confidence(sure.map.links, "sure")
    sure.delete(links=sure.map.links)
    classroom = enrol(
        store,
        ann=[FISH, "wing|is a|bird"],
        bo=["fish|is eaten by|penguins", "wing|is a|bird", "seal|eats|fish"],
        cy=sure,
    )
    _, shown = overlay(class_links(classroom), ["drawn", "wrong", "extra"], 2)
    assert sorted((it.layer, str(it.words)) for it in shown.values()) == [
        ("drawn", "penguin eats fish"),
        ("wrong", "wing is a bird"),
    ]
    assert confident_errors(classroom)[0].students == ["cy@example.org"]
    _, beliefs = beliefs_over_time(classroom)
    assert beliefs[0, 0] == pytest.approx(session().learner.beliefs)
    assert beliefs[-1, 0] == pytest.approx(classroom.learners["ann@example.org"].beliefs)


def test_a_question_that_nobody_gets_right_is_flagged(store):
    work = {}
    for number in range(8):
        quiz = Quiz(session())
        quiz.pose(authored_question(animals().questions[1], None))
        quiz.answer("tail")
        work[f"s{number}"] = quiz.session
    assert "Almost nobody" in question_stats(enrol(store, **work))[0].trouble


def test_reports_keep_text_as_text_and_sheets_name_nobody_else(cli, store, tmp_path):
    nasty = "=1+1 <script>alert(1)</script> $x^$"
    enrol(
        store,
        annabel=[f"{nasty}|eats|fish", "wing|is a|bird"],
        boris=[f"{nasty}|eats|fish", "wing|is a|bird"],
    )
    for ending in ("html", "pdf", "xlsx"):
        cli(
            "report",
            store.path,
            "-o",
            tmp_path / f"report.{ending}",
            "--feedback",
            tmp_path / "sheets",
        )
    page = (tmp_path / "report.html").read_text()
    assert "<script>" not in page
    assert all(
        it in page for it in ("&lt;script&gt;", "data:image/png", "wing is a bird", "nobody drew")
    )
    assert "Commonest wrong links" in "".join(
        it.extract_text() for it in PdfReader(tmp_path / "report.pdf").pages
    )
    cell = load_workbook(tmp_path / "report.xlsx")["All links"]["B2"]
    assert (cell.value, cell.data_type) == (nasty, "s")
    sheet = PdfReader(tmp_path / "sheets" / "Annabel.pdf").pages[0].extract_text()
    assert "Wrong relation" in " ".join(sheet.split())
    assert "Boris" not in sheet


def test_an_exam_pack_holds_nothing_and_is_marked_at_the_desk(cli, course_file, store, tmp_path):
    path = tmp_path / "exam.mtpack"
    cli("pack", course_file, "-o", path, "--exam")
    assert not any(
        it in path.read_text() for it in ("penguin", "eats", "mammal", "suckles", "breathe")
    )
    cli(
        "pack",
        course_file,
        "-o",
        path,
        "--exam",
        "--entry",
        "kit",
        "--topic",
        "Bodies",
        "--weights",
        1,
        0,
        0,
        1,
        "--class",
        store.path,
    )
    pack = exchange.load(exchange.Pack, path.read_bytes(), "pack")
    assert (pack.course.links, pack.course.questions, pack.brief.paper[0].concepts) == ([], [], ())
    made = open_pack(tmp_path, pack).session
    assert sorted(it.label for it in made.map.concepts.values()) == ["feather", "flight", "wing"]
    assert made.verdict(made.write_link(link("feather|is a part of|wing"))) is None
    quiz = Quiz(made)
    quiz.next()
    quiz.answer("wings")
    assert quiz.next() is None
    assert marks_of(enrol(store, ann=made))["ann"].final == 75
    assert "student view" in cli("convert", path, "-o", tmp_path / "out.csv", ok=False).err


def test_a_new_pack_keeps_the_students_work(cli, course_file, tmp_path):
    def opened():
        cli("pack", course_file, "-o", tmp_path / "p.mtpack")
        return open_pack(
            tmp_path, exchange.load(exchange.Pack, (tmp_path / "p.mtpack").read_bytes(), "p")
        )

    work = opened()
    key = work.session.write_link(link("seal|eats|fish"))
    work.close()
    course_file.write_text(
        course_file.read_text().replace("links:\n", "links:\n  - [seal, eats, fish]\n", 1)
    )
    session_now = opened().session
    assert (session_now.verdict(key), session_now.history.standing[key].shown) == (
        "correct",
        "unknown",
    )


def test_assess_reports_links_in_the_students_words(cli, course_file, tmp_path):
    (tmp_path / "map.csv").write_text(table("Penguins|feed on|FISH", "dodo|is a|bird"))
    exact = cli("assess", course_file, tmp_path / "map.csv", "--json").json()
    assert [(it["source"], it["verdict"]) for it in exact["links"]] == [
        ("Penguins", "correct"),
        ("dodo", "unknown"),
    ]
    sampled = cli("assess", course_file, tmp_path / "map.csv", "--json", "--mcmc").json()
    assert sampled["beliefs"] == pytest.approx(exact["beliefs"], abs=0.01)
    assert "1 correct" in cli("assess", course_file, tmp_path / "map.csv").out


def test_a_simulated_class_repeats_is_marked_and_replaces_no_real_one(
    cli, course_file, store, tmp_path
):
    reports = []
    for _ in range(2):
        cli("simulate", course_file, "-o", tmp_path / "sim.db", "--students", 4, "--rounds", 9)
        reports.append(cli("report", tmp_path / "sim.db", "--json").json())
    assert reports[0] == reports[1]
    assert reports[0]["simulated"]
    assert "4 simulated students" in cli("report", tmp_path / "sim.db").out
    assert "real class" in cli("simulate", course_file, "-o", store.path, ok=False).err
    with pytest.raises(InputError, match="not a student file"):
        Store.open(store.path, "student")


def test_marks_follow_a_renamed_topic_and_ignore_links_that_leave_it(store):
    assignment = Assignment(id="a1", title="Bodies", topics=("Bodies",))
    put_assignment(store, assignment)
    made = session(
        "feather|is part of|wing", "wing|is part of|bird", brief=Brief(assignment=assignment)
    )
    before = marks_of(enrol(store, ann=made))["ann"]
    assert before.parts[0].how == "1 of the 2 links expected."
    renamed = animals()
    for concept in renamed.concepts.values():
        concept.topic = concept.topic.replace("Bodies", "Anatomy")
    assert "now covers “Anatomy”" in update_course(store, renamed)[-1]
    assert marks_of(Classroom(store))["ann"] == before


def test_a_pack_saved_again_keeps_its_settings(cli, course_file, store, tmp_path):
    for options in (("--points", 20), ("--focus", "Why?")):
        cli("pack", course_file, "-o", tmp_path / "p", "--class", store.path, *options)
    assert [(it.points, it.focus) for it in Classroom(store).assignments.values()] == [(20, "Why?")]
