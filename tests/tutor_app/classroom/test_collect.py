import io
import zipfile
from contextlib import closing

import pytest

from inference.progress import Cancelled
from ontology.errors import InputError
from tests.samples import animals, hand_in, link, session, table
from tutor_app.classroom.classroom import Classroom
from tutor_app.classroom.collect import collect
from tutor_app.classroom.enrolment import load_roster
from tutor_app.classroom.erasure import erase_student
from tutor_app.classroom.owners import doubts, merge_students
from tutor_app.classroom.roster import read_roster
from tutor_app.store import exchange
from tutor_app.store.backups import backups
from tutor_app.store.database import Store
from tutor_app.tutoring.opening import open_hand_in

FISH, BIRD = "penguin|eats|fish", "sparrow|is a|bird"
CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section\n    Points Possible,,,,\n"
    '"Alpha, Ann",501,007,ann,S1\n"Beta, Bo",502,008,bo,S1\n'
)


@pytest.fixture
def store(tmp_path):
    with closing(Store.create(tmp_path / "class.db", "class", animals())) as made:
        yield made


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def put(store, name, content):
    path = store.path.parent / "in" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def drop(store, name, content):
    return collect(store, [put(store, name, content)])


def maps(store):
    return {
        who: sorted(map("|".join, it.map.triples().values()))
        for who, it in Classroom(store).load().items()
    }


def test_importing_twice_changes_nothing_and_a_later_hand_in_extends(store):
    made = session(FISH)
    first = hand_in(made, "Ann Alpha", "007")
    assert drop(store, "renamed.txt", first).added == {"007"}
    made.write_link(link(BIRD))
    assert drop(store, "later", hand_in(made, "Ann Alpha", "007")).added == {"007"}
    assert drop(store, "again", first).added == set()
    assert maps(store) == {"007": [FISH, BIRD]}


def test_work_from_two_computers_merges(store):
    here = session(FISH)
    elsewhere = open_hand_in(exchange.load(exchange.HandIn, hand_in(here, "Ann", "007"), "file"))
    elsewhere.session.write_link(link(BIRD))
    here.write_link(link("wing|is part of|bird"))
    drop(store, "a", hand_in(here, "Ann", "007"))
    drop(store, "b", hand_in(elsewhere.session, "Ann", "007"))
    assert maps(store) == {"007": [FISH, BIRD, "wing|is part of|bird"]}
    assert doubts(store) == {}
    elsewhere.close()
    merged = open_hand_in(exchange.load(exchange.HandIn, hand_in(here, "Ann", "007"), "file"))
    assert (merged.store.path, len(merged.session.map.links)) == (elsewhere.store.path, 3)


def test_two_students_with_one_name_stay_two(store):
    files = {
        f"Sam Lee_{n}_assignsubmission_file_/Untitled.csv": table(it)
        for n, it in ((11, FISH), (12, BIRD))
    }
    drop(store, "moodle.zip", zipped(files))
    drop(store, "one", hand_in(session(FISH), "Kim Day", "1"))
    drop(store, "two", hand_in(session(BIRD), "Kim Day", "2"))
    drop(store, "three", hand_in(session(BIRD), "Lee Other", "2"))
    assert drop(store, "moodle.zip", zipped(files)).added == set()
    assert sorted(maps(store)) == ["1", "2", "2 (2)", "Sam Lee 11", "Sam Lee 12"]
    assert "same id" in doubts(store)["2 (2)"]


def test_200_files_with_one_name_stay_200(store):
    for number in range(200):
        put(store, f"s{number}/Untitled.csv", table(FISH))
    folder = store.path.parent / "in"
    assert len(collect(store, [folder]).added) == 200
    assert collect(store, [folder]).added == set()
    assert len(store.students()) == 200


def test_a_stem_names_its_student_unless_the_map_is_somebody_elses(store):
    drop(store, "week1/ann.csv", table(FISH))
    drop(store, "week2/ann.csv", table(FISH, BIRD))
    drop(store, "other/ann.csv", table("feather|is part of|wing"))
    drop(store, "Untitled.csv", table(FISH))
    drop(store, "Untitled.csv", table(BIRD))
    assert maps(store)["ann"] == [FISH, BIRD]
    assert sorted(maps(store)) == ["Untitled", "Untitled (2)", "ann", "ann (2)"]
    merge_students(store, "ann (2)", "ann")
    assert "ann (2)" not in maps(store)


def test_the_lms_says_whose_a_file_is_and_copying_is_flagged(store):
    load_roster(store, read_roster(put(store, "roster.csv", CANVAS)))
    copied = hand_in(session(FISH), "Ann Alpha", "007")
    files = {
        "alphaann_501_9001_work.mthandin": copied,
        "betabo_LATE_502_9002_work-1.mthandin": copied,
    }
    drop(store, "submissions.zip", zipped(files))
    assert maps(store) == {"007": [FISH], "008": [FISH]}
    assert "also handed in by 007" in doubts(store)["008"]


def test_a_roster_loaded_afterwards_finds_its_students(store):
    files = {
        "alphaann_501_9001_map.csv": table(FISH),
        "Bo Beta_77_assignsubmission_file/m.csv": table(BIRD),
    }
    drop(store, "lms.zip", zipped(files))
    assert "2 matched, 0 yet" in load_roster(store, read_roster(put(store, "roster.csv", CANVAS)))


def test_bad_files_are_listed_while_good_ones_go_in(store):
    good, other = (
        hand_in(session(FISH), "Ann", "1"),
        animals().model_copy(update={"title": "Rocks"}),
    )
    other = type(other)(title="Rocks", concepts={"granite": {}})
    files = {
        "good": good,
        "cut.mthandin": good[:-40],
        "new.mthandin": good.replace(b'"format":2', b'"format":9'),
        "rocks.mthandin": hand_in(session(spec=other), "Bo", "2"),
        "essay.pdf": "%PDF",
        "../outside.csv": table(FISH),
        "bomb.csv": "0" * 30_000_000,
        "deep.zip": zipped({"b.zip": zipped({"c.zip": zipped({"d.csv": table(FISH)})})}),
        "broken.zip": "PK",
        "__MACOSX/._good": "x",
    }
    receipt = drop(store, "all.zip", zipped(files))
    causes = "\n".join(map(str, receipt.refused))
    assert (receipt.added, len(receipt.refused)) == ({"1"}, 8)
    for cause in (
        "damaged",
        "newer",
        "another course",
        "essay.pdf",
        "outside",
        "limit",
        "nested",
        "readable",
    ):
        assert cause in causes


def test_a_cancelled_import_leaves_the_file_whole_and_a_backup_restores(store):
    drop(store, "ann.csv", table(FISH))
    files = [put(store, f"{name}.csv", table(BIRD)) for name in ("bo", "cy")]

    def cancel(share, doing):
        if share:
            raise Cancelled

    with pytest.raises(Cancelled):
        collect(store, files, progress=cancel)
    assert list(maps(store)) == ["ann"]
    collect(store, files)
    store.restore(backups(store.path)[0])
    assert list(maps(store)) == ["ann"]
    store.restore(backups(store.path)[0])
    assert list(maps(store)) == ["ann", "bo", "cy"]
    backups(store.path)[0].write_bytes(b"SQLite format 3\0" + bytes(200))
    with pytest.raises(InputError):
        store.restore(backups(store.path)[0])


def test_erasing_leaves_no_bytes_and_lasts(store):
    roster = put(store, "roster.csv", "name,student id\nZebedee Quux,Z99887\nBo Beta,008\n")
    theirs = put(
        store,
        "Zebedee Quux_5_assignsubmission_file/w",
        hand_in(session("Quux's pet|eats|fish"), "Zebedee Quux", "Z99887"),
    )
    collect(store, [theirs])
    load_roster(store, read_roster(roster))
    drop(store, "bo", hand_in(session(FISH), "Bo Beta", "008"))
    erase_student(store, "Z99887")
    assert collect(store, [theirs]).erased == 1
    assert drop(store, "Zebedee Quux_6_assignsubmission_file/map.csv", table(FISH)).erased == 1
    load_roster(store, read_roster(roster))
    store.restore(backups(store.path)[-1])
    assert collect(store, [theirs]).erased == 1
    for path in (store.path, *backups(store.path)):
        assert not any(it in path.read_bytes().lower() for it in (b"quux", b"z99887"))


def test_a_failed_first_import_creates_nothing(cli, course_file, tmp_path):
    (tmp_path / "bad.cxl").write_text("<cmap>\n<map>")
    result = cli(
        "collect", tmp_path / "new.db", tmp_path / "bad.cxl", "--course", course_file, ok=False
    )
    assert "bad.cxl, line 2" in result.err
    assert sorted(it.name for it in tmp_path.iterdir()) == ["animals.yaml", "bad.cxl"]


def test_the_real_class(cli, shared, tmp_path):
    course, db = tmp_path / "security.yaml", tmp_path / "class.db"
    cli("convert", *sorted((shared / "class" / "instructor").iterdir()), "-o", course)
    students = shared / "class" / "students"
    assessed = cli("assess", course, students / "ICSAnonymous1.cmap.cxl", "--json").json()
    cli("collect", db, students, "--course", course)
    report = cli("report", db, "--json").json()
    assert len(report["students"]) == 23
    assert report["students"][0]["beliefs"] == pytest.approx(assessed["beliefs"], abs=1e-4)
    assert sum(report["verdicts"].values()) == 734
    assert report["verdicts"]["unknown"] <= 0.85 * 734


@pytest.mark.parametrize(
    "names",
    [
        ["ann_2026_1301_map.csv", "bo_2026_1301_map.csv", "cy_2026_1302_map.csv"],
        ["hw_1_1001_cy.csv", "hw_1_1002_di.csv"],
    ],
)
def test_numbers_in_file_names_are_not_taken_for_canvas_ids(store, names):
    collect(store, [put(store, name, table(FISH)) for name in names])
    assert len(maps(store)) == len(names)


def test_separate_imports_never_overwrite_another_student(store):
    drop(store, "ann/birds.csv", table(FISH, BIRD))
    drop(store, "bo/birds.csv", table("fish|feeds|penguin", "bird|includes|sparrow"))
    assert len(maps(store)) == 2


def test_going_back_to_an_earlier_version_counts(store):
    for links in ([FISH], [FISH, BIRD], [FISH]):
        drop(store, "ann.csv", table(*links))
    assert maps(store) == {"ann": [FISH]}


def test_a_mistyped_id_takes_nobody_elses_place_on_the_roster(store):
    drop(store, "w", hand_in(session(FISH), "Cy Gamma", "007"))
    load_roster(store, read_roster(put(store, "roster.csv", CANVAS)))
    assert Classroom(store).name("007") == "Cy Gamma"
    assert "007" in doubts(store)


def test_a_hand_in_signed_by_somebody_else_is_flagged(store):
    load_roster(store, read_roster(put(store, "roster.csv", CANVAS)))
    drop(store, "betabo_502_9002_work", hand_in(session(FISH), "Ann Alpha", "007"))
    assert "different name" in doubts(store)["008"]
