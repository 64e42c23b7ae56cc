"""The tables. Student files and class files share them. A released step is never edited."""

from sqlite_utils import Database, Migrations

APPLICATION_ID = 0x4D545554  # "MTUT"
VERSION = 2
migrations = Migrations("maptutor")


@migrations()
def first_tables(db: Database) -> None:
    for statement in (
        "CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
        "CREATE TABLE courses (version TEXT PRIMARY KEY, spec TEXT NOT NULL)",
        """CREATE TABLE students (
            id TEXT PRIMARY KEY,
            name TEXT NOT NULL,
            origin TEXT NOT NULL
        )""",
        """CREATE TABLE events (
            student TEXT NOT NULL REFERENCES students (id) ON DELETE CASCADE ON UPDATE CASCADE,
            assignment TEXT NOT NULL,
            number INTEGER NOT NULL,
            sitting TEXT NOT NULL,
            event TEXT NOT NULL,
            UNIQUE (student, assignment, number, sitting)
        )""",
        """CREATE TABLE notes (
            student TEXT NOT NULL REFERENCES students (id) ON DELETE CASCADE ON UPDATE CASCADE,
            key TEXT NOT NULL,
            value TEXT NOT NULL,
            PRIMARY KEY (student, key)
        )""",
        f"PRAGMA application_id = {APPLICATION_ID}",
        "PRAGMA user_version = 1",
    ):
        db.execute(statement)


@migrations()
def readings(db: Database) -> None:
    for statement in (
        """CREATE TABLE readings (
            id INTEGER PRIMARY KEY,
            student TEXT NOT NULL REFERENCES students (id) ON DELETE CASCADE ON UPDATE CASCADE,
            source TEXT NOT NULL,
            relation TEXT NOT NULL,
            target TEXT NOT NULL,
            reader TEXT NOT NULL,
            source_concept TEXT NOT NULL,
            target_concept TEXT NOT NULL,
            confidence REAL NOT NULL,
            UNIQUE (student, source, relation, target)
        )""",
        """CREATE TABLE claims (
            reading INTEGER NOT NULL REFERENCES readings (id) ON DELETE CASCADE,
            is_guess INTEGER NOT NULL,
            source TEXT NOT NULL,
            relation TEXT NOT NULL,
            target TEXT NOT NULL,
            negated INTEGER NOT NULL,
            skips INTEGER NOT NULL,
            turned INTEGER NOT NULL
        )""",
        "CREATE INDEX claims_by_reading ON claims (reading)",
        "PRAGMA user_version = 2",
    ):
        db.execute(statement)
