"""One SQLite file: its course versions, its students and their events."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Literal, Self

from pydantic import ValidationError
from sqlite_utils import Database

from ontology.errors import InputError
from ontology.files import replacing
from ontology.spec import CourseSpec
from tutor_app.store import schema
from tutor_app.store.backups import back_up
from tutor_app.store.events import EVENT, EVENTS, Event

Kind = Literal["student", "class"]
_ADVICE = {
    "SQLITE_FULL": "the disk is full. Free some space and try again.",
    "SQLITE_READONLY": "is read-only. Copy it to a folder that you can write to.",
    "SQLITE_BUSY": "is in use by another program. Close that and try again.",
    "SQLITE_CANTOPEN": "can't be opened. Check the path and its permissions.",
    "SQLITE_NOTADB": "is not a MapTutor file.",
    "SQLITE_CORRUPT": "is damaged. Restore it from a backup.",
}


@dataclass(frozen=True, slots=True)
class Student:
    """`origin` is a digest of where a loose map came from, to tell apart two with one name."""

    id: str
    name: str = ""
    origin: str = ""


class Store:
    """Every write is on disk when it returns, and either whole or absent."""

    def __init__(self, path: Path) -> None:
        self.path, self.is_new = path, False
        with self.explained():
            # Work is opened off the window's thread, then used by one thread at a time.
            connection = sqlite3.connect(path, check_same_thread=False)
            self.db = Database(connection, execute_plugins=False)
            # The default rollback journal works on network shares, where WAL doesn't.
            for pragma in ("synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
                self.db.execute(f"PRAGMA {pragma}")
            self.db.execute("PRAGMA trusted_schema = OFF")

    @classmethod
    @contextmanager
    def building(cls, path: Path, kind: Kind, course: CourseSpec) -> Iterator[Self]:
        """A new file, which appears at `path` only if the block succeeds."""
        with replacing(path) as temporary, closing(cls(temporary)) as new:
            with new.transaction():
                schema.migrations.apply(new.db)
                new.put("kind", kind)
                new.set_course(course)
            new.is_new = True
            yield new

    @classmethod
    def create(cls, path: Path, kind: Kind, course: CourseSpec, *students: Student) -> Self:
        if path.exists():
            raise InputError("already exists. Choose another name.", path)
        with cls.building(path, kind, course) as new:
            for student in students:
                new.put_student(student)
        return cls(path)

    @classmethod
    def open(cls, path: Path, kind: Kind) -> Self:
        if not path.is_file():
            raise InputError("there is no such file. Check the path.", path)
        store = cls(path)
        try:
            store._upgrade(kind)
        except InputError:
            store.close()
            raise
        return store

    def check_version(self) -> int:
        """The schema's version, if this program can read it."""
        with self.explained():
            if self.db.execute("PRAGMA application_id").fetchone()[0] != schema.APPLICATION_ID:
                raise InputError(_ADVICE["SQLITE_NOTADB"], self.path)
            version: int = self.db.execute("PRAGMA user_version").fetchone()[0]
        if version > schema.VERSION:
            raise InputError("was saved by a newer MapTutor. Update to open it.", self.path)
        return version

    def _upgrade(self, kind: Kind) -> None:
        version = self.check_version()
        if self.get("kind") != kind:
            raise InputError(f"is a {self.get('kind')} file, not a {kind} file.", self.path)
        if version < schema.VERSION:
            self.back_up("before upgrade")
            with self.explained():
                schema.migrations.apply(self.db)

    def close(self) -> None:
        self.db.close()

    @contextmanager
    def explained(self) -> Iterator[None]:
        """Turn the failures of a disk or a file into messages."""
        try:
            yield
        except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
            raise
        except sqlite3.DatabaseError as error:
            code = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
            advice = _ADVICE.get(code, f"can't be used ({error}). Check the disk.")
            raise InputError(advice, self.path) from error
        except ValidationError as error:
            raise InputError(_ADVICE["SQLITE_CORRUPT"], self.path) from error

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self.explained(), self.db.atomic():
            yield

    def get(self, key: str, default: str = "") -> str:
        with self.explained():
            row = self.db.execute("SELECT value FROM settings WHERE key = ?", [key]).fetchone()
        return str(row[0]) if row else default

    def put(self, key: str, value: str) -> None:
        with self.transaction():
            self.db.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", [key, value])

    def course(self, version: str = "") -> CourseSpec:
        """The current course, or an earlier version of it."""
        with self.explained():
            query = "SELECT spec FROM courses WHERE version = ?"
            row = self.db.execute(query, [version or self.get("course")]).fetchone()
            return CourseSpec.model_validate_json(row[0] if row else "")

    def set_course(self, course: CourseSpec) -> None:
        version = course.version()
        if version != self.get("course"):
            with self.transaction():
                values = [version, course.to_json()]
                self.db.execute("INSERT OR IGNORE INTO courses VALUES (?, ?)", values)
                self.put("course", version)

    def students(self) -> list[Student]:
        with self.explained():
            return [Student(**row) for row in self.db.query("SELECT * FROM students ORDER BY id")]

    def put_student(self, student: Student) -> None:
        with self.transaction():
            upsert = (
                "INSERT INTO students VALUES (:id, :name, :origin) "
                "ON CONFLICT (id) DO UPDATE SET name = :name, origin = :origin"
            )
            self.db.execute(upsert, asdict(student))

    def notes(self, key: str) -> dict[str, str]:
        """One kind of fact about students, by student id. It is erased with the student."""
        with self.explained():
            return dict(self.db.execute("SELECT student, value FROM notes WHERE key = ?", [key]))

    def put_note(self, student: str, key: str, value: str) -> None:
        with self.transaction():
            self.db.execute("INSERT OR REPLACE INTO notes VALUES (?, ?, ?)", [student, key, value])

    def notes_from(self, prefix: str) -> list[tuple[str, str, str]]:
        """Student, the rest of the key, and value, for every key with this beginning."""
        query = "SELECT student, substr(key, ?), value FROM notes WHERE substr(key, 1, ?) = ?"
        with self.explained():
            return list(self.db.execute(query, [len(prefix) + 1, len(prefix), prefix]))

    def drop_note(self, student: str, key: str) -> None:
        with self.transaction():
            self.db.execute("DELETE FROM notes WHERE student = ? AND key = ?", [student, key])

    def sittings(self) -> dict[str, set[str]]:
        """The students under whom each sitting is filed."""
        found: dict[str, set[str]] = {}
        with self.explained():
            for sitting, student in self.db.execute("SELECT DISTINCT sitting, student FROM events"):
                found.setdefault(sitting, set()).add(student)
        return found

    def remove_student(self, student: str, heir: str | None = None) -> None:
        """With an `heir`, the student's work and notes go to them."""
        with self.transaction():
            for table in ("events", "notes", "readings") if heir else ():
                move = f"UPDATE OR IGNORE {table} SET student = ? WHERE student = ?"
                self.db.execute(move, [heir, student])
            self.db.execute("DELETE FROM students WHERE id = ?", [student])

    def move_work(self, assignment: str, to: str) -> None:
        with self.transaction():
            move = "UPDATE OR REPLACE events SET assignment = ? WHERE assignment = ?"
            self.db.execute(move, [to, assignment])

    def has_course(self, course: CourseSpec) -> bool:
        """Whether this is one of the versions that the file has had."""
        with self.explained():
            return bool(self.db.table("courses").count_where("version = ?", [course.version()]))

    def back_up(self, reason: str) -> None:
        if not self.is_new:
            with self.explained():
                back_up(self.db.conn, self.path, reason)

    def restore(self, backup: Path) -> None:
        """Take the backup's content, once it is known to be sound and the present is backed up."""
        with closing(Store(backup)) as source, closing(sqlite3.connect(":memory:")) as held:
            source.check_version()
            with source.explained():
                if source.db.execute("PRAGMA integrity_check").fetchone()[0] != "ok":
                    raise InputError("is damaged. Choose an earlier backup.", backup)
                # Making one more backup may drop this one, if it is the oldest.
                source.db.conn.backup(held)
            source.close()
            self.back_up("before restore")
            with self.explained():
                held.backup(self.db.conn)
                schema.migrations.apply(self.db)

    def assignments_of(self, student: str) -> list[str]:
        """The assignments that the student has work for, in the order it first arrived."""
        query = "SELECT assignment FROM events WHERE student = ? GROUP BY 1 ORDER BY min(rowid)"
        with self.explained():
            return [row[0] for row in self.db.execute(query, [student])]

    def append(self, student: str, events: Iterable[Event], assignment: str = "") -> int:
        """Add the events that aren't there yet, and count them."""
        rows = [(student, assignment, it.number, it.sitting, _to_json(it)) for it in events]
        with self.transaction():
            insert = "INSERT OR IGNORE INTO events VALUES (?, ?, ?, ?, ?)"
            return int(self.db.conn.executemany(insert, rows).rowcount)

    def events(self, student: str, assignment: str = "") -> list[Event]:
        query = (
            "SELECT event FROM events WHERE student = ? AND assignment = ? ORDER BY number, sitting"
        )
        with self.explained():
            rows = self.db.execute(query, [student, assignment])
            return EVENTS.validate_json(f"[{','.join(row[0] for row in rows)}]")


def _to_json(event: Event) -> str:
    return EVENT.dump_json(event, exclude_defaults=True).decode()


def kind_of_file(path: Path) -> str:
    """student or class for one of our files, and empty for a file that isn't a database."""
    with suppress(OSError), path.open("rb") as stream:
        if stream.read(16) != b"SQLite format 3\0":
            return ""
        with closing(Store(path)) as store:
            store.check_version()
            return store.get("kind")
    return ""
