import csv
import io
import json
from contextlib import closing
from datetime import UTC, datetime, timedelta
from itertools import count
from random import Random

import polars as pl
import pytest

from inference.logs import read_log
from ontology.concept_map import ConceptMap
from ontology.spec import CourseSpec, Triple
from tutor_app.classroom.research import open_log
from tutor_app.classroom.research.consent import Consent, consents
from tutor_app.classroom.research.formats import Format
from tutor_app.store.database import Store, Student
from tutor_app.store.events import Asked, Consented, Edited, Event, Hinted
from tutor_app.tutoring.questions import QuestionMaker, authored_question
from tutor_app.tutoring.quiz import Quiz
from tutor_app.tutoring.session import Session
from tutor_app.tutoring.tutor import Tutor

START = datetime(2026, 3, 2, 9, tzinfo=UTC)
NUMERIC = {"kind": "numeric", "text": "How much?", "answers": ["4"]}
COURSE = CourseSpec.model_validate(
    {
        "title": "Weather",
        "relations": {"causes": {}},
        "concepts": {it: {"topic": "Sky"} for it in ("sun", "heat", "cloud", "rain", "=flood")},
        "links": [
            ["sun", "causes", "heat"],
            ["heat", "causes", "cloud"],
            ["cloud", "causes", "rain"],
            ["rain", "causes", "=flood"],
        ],
        "questions": [
            {"id": "word", "kind": "short", "text": "Wet?", "answers": "rain", "concepts": "rain"}
        ],
        "problems": [
            {
                "id": "gauge",
                "title": "Gauge",
                "text": "Read it.",
                "steps": [
                    {"id": "one", "concepts": "rain", **NUMERIC},
                    {"id": "two", "concepts": "cloud", **NUMERIC},
                ],
            }
        ],
    }
)
SECRET, NUMBER = "Zebedee", "90817263"


def sitting():
    ticks = count()
    return Session(Tutor(COURSE), (), lambda: START + timedelta(seconds=3 * next(ticks)), SECRET)


def work():
    """A student who puts their name and number wherever they can."""
    session = sitting()
    quiz, problem = Quiz(session), COURSE.problems[0]
    wrong = session.write_link(Triple("heat", "causes", "sun"))
    words = session.map.triples()[wrong]
    session.record(Hinted("hint", wrong, 1, f"Look again, {SECRET}.", words))
    session.reverse([wrong])
    session.write_link(Triple("Clouds", f"{SECRET} says", "rain"))
    session.write_link(Triple(SECRET, "has", NUMBER))
    session.write_link(Triple(f"Heat ({SECRET})", "causes", SECRET.upper()))
    session.write_link(Triple("rain", "causes", "=flood"))
    session.record(Asked("ask", f"=Who is\t{SECRET}?\n", f"The course doesn't mention {SECRET}."))
    quiz.pose(authored_question(COURSE.questions[0], Random(0)))
    quiz.answer(NUMBER)
    quiz.take_step(problem, problem.steps[1])
    quiz.answer("-2.5")
    quiz.answer("4")
    quiz.take_step(problem, problem.steps[0])
    quiz.hint()
    quiz.answer("4")
    quiz.take_step(problem, problem.steps[0])
    quiz.answer("4")
    quiz.pose(QuestionMaker(session.tutor).make(1, "connect", Random(0)))
    quiz.connect(Triple("heat", "causes", "cloud"))
    return session


def answer(agreed, number=1000, at=START):
    return Event("later", number, at, "", Consented("consent", agreed))


def imported(*links):
    change = ConceptMap.from_triples(Triple(*it) for it in links).as_change()
    return Event("import", 0, START, "", Edited("edit", "import", change))


def make_class(path, students):
    with closing(Store.create(path, "class", COURSE)) as store, store.transaction():
        for name, events in students.items():
            store.put_student(Student(name, f"{name} {SECRET}", f"/home/{SECRET}/{name}.cxl"))
            store.put_note(name, "roster", json.dumps({"Group": "blue", "Mail": f"{SECRET}@x"}))
            store.append(name, events, f"{SECRET}'s homework")
    return path


@pytest.fixture(scope="module")
def events():
    return work().unsaved


@pytest.fixture
def room(tmp_path, events):
    drawn = imported(("sun", "causes", "heat"), (SECRET, "is", "sun"))
    students = {
        NUMBER: [*events, answer(True)],
        "declines": [*events, answer(True), answer(False, 1001)],
        "silent": [drawn],
    }
    return make_class(tmp_path / f"{SECRET}.class", students)


def everything_in(folder):
    files = [it for it in folder.rglob("*") if it.is_file()]
    texts = (
        pl.read_parquet(it).write_csv() if it.suffix == ".parquet" else it.read_text("utf-8")
        for it in files
    )
    return "\n".join(texts).casefold()


def table(folder, name):
    return pl.read_csv(folder / f"{name}.csv", infer_schema=False)


def test_the_steps_of_a_class(room):
    log = open_log(room)
    assert log.steps.sort("order").select(
        "problem", "view", "step", "correct", "skills"
    ).rows() == [
        ("Map of Sky", 1, "sun — heat", 0, ["sun", "heat"]),
        ("Map of Sky", 1, "cloud — rain", None, ["cloud", "rain"]),
        ("Map of Sky", 1, "rain — =flood", 1, ["rain", "=flood"]),
        ("word", 1, "word", None, ["rain"]),
        ("gauge", 1, "two", 0, ["cloud"]),
        ("gauge", 1, "one", 0, ["rain"]),
        ("gauge", 2, "one", 1, ["rain"]),
        ("connect: heat causes cloud", 1, "connect", 1, ["heat", "cloud"]),
    ]
    assert "1 of 3 students included, 2 left out (1 declined, 1 with no" in log.summary()
    public = log.originals().write_csv() + log.name + log.summary()
    assert SECRET not in public
    assert NUMBER not in public
    assert set(log.column("Group")) == {"blue"}


def test_recorded_consent_never_overrides_a_no(cli, room):
    assert "no student “nobody”" in cli("consent", room, "silent", "nobody", ok=False).err
    assert "no answer" in cli("consent", room).out
    assert "declines declined in the app" in cli("consent", room, "--all").err
    steps = open_log(room).steps
    assert steps["student"].n_unique() == 2
    assert steps.filter(~pl.col("ordered"))["step"].to_list() == ["sun — heat"]
    assert "1 of 3 students included" in cli("consent", room, "--all", "--remove").err


def test_the_latest_answer_holds_and_doubt_means_no(tmp_path):
    later = START + timedelta(days=1)
    students = {
        "changed": [answer(False, 1), answer(True, 2, later)],
        "fast clock": [answer(True, 1, later), answer(False, 2)],
        "two assignments": [answer(True)],
    }
    with closing(Store.open(make_class(tmp_path / "c", students), "class")) as store:
        store.append("two assignments", [answer(False, 0, later)], "other")
        assert list(consents(store).values()) == [Consent.AGREED, *[Consent.DECLINED] * 2]


def test_nothing_is_written_without_consent(cli, tmp_path, events):
    room = make_class(tmp_path / "c", {"silent": events})
    result = cli("export", room, "--format", "csv", "-o", tmp_path / "out", ok=False)
    assert "0 of 1 students included" in result.err
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("form", Format)
def test_no_export_names_anyone(cli, room, tmp_path, form):
    (folder := tmp_path / "out").mkdir()
    assert "2 left out" in cli("export", room, "--format", form, "-o", folder / "data").err
    text = everything_in(folder)
    assert not [
        it for it in (SECRET.casefold(), NUMBER, "declines", "silent", "blue") if it in text
    ]
    assert COURSE.version() in text
    assert '"students_left_out": 2' in text


@pytest.mark.parametrize("form", Format)
def test_a_class_with_no_steps_exports(cli, tmp_path, form):
    room = make_class(tmp_path / "c", {"a": [answer(True)]})
    assert "1 of 1 students" in cli("export", room, "--format", form, "-o", tmp_path / "out").err
    assert "no steps yet" in cli("log", room, ok=False).err


def test_tidy_tables(cli, room, tmp_path):
    with closing(Store.open(room, "class")) as store:
        extra = {"concepts": COURSE.concepts | {SECRET: {}}}
        links = [*COURSE.links, ("cloud", f"{SECRET} says", "rain")]
        store.set_course(CourseSpec.model_validate(COURSE.model_dump() | {"links": links}))
        cli("export", room, "--format", "csv", "-o", out := tmp_path / "out")
        store.set_course(CourseSpec.model_validate(COURSE.model_dump() | extra))
        cli("export", room, "--format", "csv", "-o", tmp_path / "accepted")
    links = table(out, "links")
    assert links.select("source", "verdict_shown", "verdict_now").row(2) == (
        "cloud",
        "reworded",
        "correct",
    )
    assert links["source"][3] == links["target"][4] != links["target"][3]
    assert links["source"][3].startswith("text-")
    assert links["target"][5] == "'=flood"
    assert table(tmp_path / "accepted", "links")["source"][3] == SECRET
    assert table(tmp_path / "accepted", "students")["student"][0] == links["student"][0]
    assert table(out, "answers")["response"][1:3].to_list() == ["-2.5", "4"]
    first = table(out, "beliefs").row(0, named=True)
    assert float(first["belief_shown"]) == pytest.approx(float(first["belief_now"]), abs=0.02)
    described = set(table(out, "dictionary").drop_nulls().select("table", "column").rows())
    names = ("students", "events", "concepts", "links", "answers", "beliefs", "steps")
    assert described == {(name, it) for name in names for it in table(out, name).columns}


def test_the_key_table_roster_columns_and_free_text(cli, room, tmp_path, monkeypatch):
    out, key = tmp_path / "out", tmp_path / "key.csv"
    export = ("export", room, "--format", "csv", "-o", out)
    assert "Save it elsewhere" in cli(*export, "--key-table", out / "key.csv", ok=False).err
    assert "Group, Mail" in cli(*export, "--roster-column", "Age", ok=False).err
    assert "holds a class" in cli("export", room, "--format", "xapi", "-o", room, ok=False).err
    monkeypatch.setattr("sys.stdin", io.StringIO("n\ny\n"))
    assert f"concept: '{SECRET}'" in cli(*export, "--free-text", ok=False).out
    assert not out.exists()
    cli(*export, "--free-text", "--key-table", key, "--roster-column", "Group")
    student, group = table(out, "students").select("student", "roster_Group").row(0)
    assert table(tmp_path, "key").select("student", "id").rows() == [(student, NUMBER)]
    assert group == "blue"
    assert f"'=Who is\t{SECRET}?\n" in table(out, "events")["text"]


def test_pseudonyms_differ_between_classes(tmp_path, events):
    rooms = [make_class(tmp_path / name, {"a": [*events, answer(True)]}) for name in "xy"]
    one, other = (open_log(it).steps["student"][0] for it in rooms)
    assert one != other


def wander(seed):
    rng, session = Random(seed), sitting()
    quiz, maker, labels = Quiz(session), QuestionMaker(session.tutor), [*COURSE.concepts, 'a "b"']
    for _ in range(25):
        words = Triple(*rng.sample(labels, 2), "")
        words = Triple(words.source, rng.choice(["causes", "wets", ""]), words.relation)
        if rng.random() < 0.5 and words not in session.map.triples().values():
            session.write_link(words)
        elif rng.random() < 0.3:
            session.undo()
        else:
            link = rng.randrange(len(COURSE.links))
            question = quiz.pose(maker.make(link, rng.choice(maker.forms(link)), rng)).question
            if rng.random() < 0.3:
                quiz.hint()
            quiz.answer(rng.choice([*question.options, *labels, ""]))
    return [*session.unsaved, answer(True)]


@pytest.mark.parametrize("seed", range(3))
def test_exports_read_back_to_the_same_steps(cli, tmp_path, events, seed):
    drawn = imported(("sun", "causes", "heat"), ("rain", "causes", "cloud"))
    students = {"a": wander(seed), "b": [*events, answer(True)], "c": [drawn, answer(True)]}
    room = make_class(tmp_path / "c", students)
    cli("log", room, "-o", tmp_path / "steps.csv")
    for form in ("datashop", "datashop-steps"):
        cli("export", room, "--format", form, "-o", tmp_path / form, "--free-text", "--yes")
    expected = open_log(room)
    for name in ("datashop", "datashop-steps", "steps.csv"):
        log = read_log(tmp_path / name)
        assert log.steps.drop("row").rows() == expected.steps.drop("row").rows(), name
        assert log.digest == expected.digest


def test_transactions_meet_datashops_rules(cli, room, tmp_path):
    cli("export", room, "--format", "datashop", "-o", tmp_path / "tx", "--free-text", "--yes")
    header, *lines = (it.split("\t") for it in (tmp_path / "tx").read_text("utf-8").splitlines())
    assert header.count("KC (Default)") == 2
    rows = [dict(zip(header, cells, strict=True)) for cells in lines]
    for row in rows:
        required = ("Anon Student Id", "Session Id", "Level (Unit)", "Problem Name", "Selection")
        assert all(0 < len(row[name]) <= 55 for name in required)
        assert row["Problem View"].isdigit()
        assert datetime.strptime(row["Time"], "%Y-%m-%d %H:%M:%S.%f") and len(row["Time"]) == 23
        assert row["Problem Start Time"] <= row["Time"]
        assert (row["Outcome"] == "HINT") == (row["Student Response Type"] == "HINT_REQUEST")
    assert {row["Outcome"] for row in rows} == {"CORRECT", "INCORRECT", "HINT", ""}
    assert "unknown" in {row["CF (scored now)"] for row in rows}


def test_xapi_passes_an_outside_validator(cli, room, tmp_path):
    from ralph.models.xapi.base.statements import BaseXapiStatement

    for name in ("x.json", "x.jsonl"):
        cli("export", room, "--format", "xapi", "-o", tmp_path / name, "--roster-column", "Group")
    statements = json.loads((tmp_path / "x.json").read_text())
    assert statements == list(map(json.loads, (tmp_path / "x.jsonl").read_text().splitlines()))
    assert len({BaseXapiStatement(**it).id for it in statements}) == len(statements)
    assert {it["verb"]["display"]["en"] for it in statements} == {"answered", "asked", "interacted"}


def test_bnt_sm_evidence(cli, room, tmp_path):
    cli("consent", room, "silent")
    result = cli("export", room, "--format", "bnt-sm", "-o", tmp_path / "evidence.xls")
    assert "1 from imported maps" in result.err
    rows = list(
        csv.DictReader((tmp_path / "evidence.xls").read_text("utf-8").splitlines(), delimiter="\t")
    )
    assert [it["correct"] for it in rows if it["skill"] == "rain"] == [
        "NULL",
        "2",
        "NULL",
        "1",
        "2",
    ]
    assert {it["knowledge"] for it in rows} == {"NULL"}
