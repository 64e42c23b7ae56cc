"""Kill a process at random moments while it draws, imports or migrates, and check the file.

It runs as a program of its own, so that it can fork cheaply and without threads.
"""

import os
import shutil
import signal
import sys
import time
from contextlib import closing
from pathlib import Path
from random import Random

from tests.samples import animals, hand_in, session
from tutor_app.classroom.collect import collect
from tutor_app.store import schema
from tutor_app.store.database import Store
from tutor_app.tutoring.opening import start_course
from tutor_app.tutoring.work import Work

STUDENTS = 12


def killed(job, within, rng):
    """Run `job(acknowledge)` in a child, kill it, and return how often it acknowledged."""
    reading, writing = os.pipe()
    if (child := os.fork()) == 0:
        os.write(writing, b"!")
        job(lambda: os.write(writing, b"."))
        os._exit(0)
    os.close(writing)
    with os.fdopen(reading, "rb") as pipe:
        pipe.read(1)
        time.sleep(rng.uniform(0, within))
        os.kill(child, signal.SIGKILL)
        assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) in (0, -signal.SIGKILL)
        return len(pipe.read())


def sound(store):
    assert store.db.execute("PRAGMA integrity_check").fetchone()[0] == "ok"
    return store


def while_drawing(folder, rng):
    work = start_course(folder, animals())
    work.close()

    def draw(acknowledge):
        reopened = Work.open(work.store.path)
        while True:
            reopened.session.add_concept("bird")
            reopened.save()
            acknowledge()

    acknowledged = killed(draw, 0.04, rng)
    reopened = Work.open(work.store.path)
    assert len(reopened.session.map.concepts) - acknowledged in (0, 1)
    sound(reopened.store).close()


def while_importing(folder, rng):
    path = folder / "class.db"
    Store.create(path, "class", animals()).close()

    def job(acknowledge):
        collect(Store.open(path, "class"), [folder.parent / "hand-ins"])
        acknowledge()

    acknowledged = killed(job, 0.04, rng)
    with closing(sound(Store.open(path, "class"))) as store:
        counts = [len(store.events(it.id)) for it in store.students()]
        assert counts == [2] * STUDENTS or (not counts and not acknowledged)


def while_migrating(folder, rng):
    path = folder / "class.db"
    shutil.copy(folder.parent / "full.db", path)

    def job(acknowledge):
        @schema.migrations()
        def next_version(db):
            db.table("events").transform(rename={"event": "renamed"})
            db.execute(f"PRAGMA user_version = {schema.VERSION}")

        schema.VERSION += 1
        Store.open(path, "class")
        acknowledge()

    acknowledged = killed(job, 0.03, rng)
    with closing(sound(Store(path))) as store:
        migrated = store.db.execute("PRAGMA user_version").fetchone()[0] > schema.VERSION
        assert migrated == ("renamed" in store.db.table("events").columns_dict)
        assert migrated or not acknowledged
        assert store.db.table("events").count == 2 * STUDENTS


def main(root, kills):
    (root / "hand-ins").mkdir()
    for number in range(STUDENTS):
        made = session("penguin|eats|fish", "wing|is a|bird")
        (root / "hand-ins" / f"{number}").write_bytes(
            hand_in(made, f"Student {number}", str(number))
        )
    with closing(Store.create(root / "full.db", "class", animals())) as store:
        collect(store, [root / "hand-ins"])
    rng = Random(0)
    for number in range(kills):
        (root / str(number)).mkdir()
        (while_drawing, while_importing, while_migrating)[number % 3](root / str(number), rng)
    print(kills, "kills")


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
