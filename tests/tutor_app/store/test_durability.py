import os
import sqlite3
import subprocess
from contextlib import closing
from datetime import timedelta
from pathlib import Path
from sys import executable

import pytest

from ontology.errors import InputError
from tests.samples import START, animals, link, ticking
from tutor_app.tutoring.opening import start_course
from tutor_app.tutoring.work import Work


@pytest.fixture
def work(tmp_path):
    made = start_course(tmp_path, animals())
    made.session.write_link(link("penguin|eats|fish"))
    made.save()
    return made


def test_reopening_restores_the_map_and_its_layout(work):
    work.session.move({work.session.find("fish"): (12, -340)})
    work.close()
    assert Work.open(work.store.path).session.map == work.session.map


def test_a_newer_schema_is_refused_untouched(work):
    work.close()
    path = work.store.path
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 99")
    before = path.read_bytes()
    with pytest.raises(InputError, match="newer MapTutor"):
        Work.open(path)
    assert path.read_bytes() == before


@pytest.mark.parametrize("damage", [lambda it: it[:5000], lambda it: b"text" * 50, lambda it: b""])
def test_a_damaged_file_gets_a_message(work, damage):
    work.close()
    path = work.store.path
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(InputError, match=r"damaged|not a MapTutor file"):
        Work.open(path)


@pytest.mark.parametrize(
    ("fault", "mend", "message"),
    [
        ("max_page_count = 1", "max_page_count = 9999", "disk is full"),
        ("query_only = 1", "query_only = 0", "read-only"),
    ],
)
def test_events_wait_for_a_disk_that_refuses_them(work, fault, mend, message):
    work.store.db.execute(f"PRAGMA {fault}")
    for number in range(40):
        work.session.add_concept(f"{number} " + "long " * 300)
    with pytest.raises(InputError, match=message):
        work.save()
    work.store.db.execute(f"PRAGMA {mend}")
    work.close()
    assert len(Work.open(work.store.path).session.map.concepts) == 42


def test_two_windows_on_one_file_lose_nothing(work):
    other = Work.open(work.store.path)
    work.session.write_link(link("penguin|is a|bird"))
    other.session.write_link(link("seal|eats|fish"))
    work.close()
    other.close()
    assert len(Work.open(work.store.path).session.map.links) == 3


def test_a_clock_set_back_keeps_the_order(work):
    work.close()
    later = Work.open(work.store.path, ticking(START - timedelta(days=4000)))
    later.session.reverse(later.session.map.links)
    later.close()
    assert list(Work.open(work.store.path).session.map.triples().values()) == [
        link("fish|eats|penguin")
    ]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_forced_kills_lose_no_acknowledged_event(tmp_path):
    command = [executable, "-m", "tests.tutor_app.store.kills", str(tmp_path), "200"]
    done = subprocess.run(command, capture_output=True, text=True, cwd=Path(__file__).parents[3])
    assert done.returncode == 0, done.stderr
    assert done.stdout.split() == ["200", "kills"]
