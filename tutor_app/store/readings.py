"""A class's own readings of its students' links. They are kept, so marks don't drift."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from ontology.judging.readings import Claim, Reading
from ontology.spec import Triple
from tutor_app.store.database import Store

Readings = dict[Triple, Reading]


def readings_of(store: Store) -> dict[str, Readings]:
    """By student."""
    claims: dict[tuple[int, bool], list[Claim]] = defaultdict(list)
    found: dict[str, Readings] = defaultdict(dict)
    with store.explained():
        for reading, is_guess, source, relation, target, *flags in store.db.execute(
            "SELECT reading, is_guess, source, relation, target, negated, skips, turned "
            "FROM claims ORDER BY rowid"
        ):
            claim = Claim(Triple(source, relation, target), *map(bool, flags))
            claims[reading, bool(is_guess)].append(claim)
        for number, student, *words, source, target, confidence in store.db.execute(
            "SELECT id, student, source, relation, target, source_concept, target_concept, "
            "confidence FROM readings"
        ):
            sure, guessed = tuple(claims[number, False]), tuple(claims[number, True])
            found[student][Triple(*words)] = Reading(sure, source, target, guessed, confidence)
    return found


def reader_versions(store: Store) -> list[str]:
    with store.explained():
        return [row[0] for row in store.db.execute("SELECT DISTINCT reader FROM readings")]


def put_readings(
    store: Store, student: str, readings: Mapping[Triple, Reading], reader: str
) -> None:
    with store.transaction():
        drop_readings(store, student, readings)
        for words, reading in readings.items():
            number = store.db.execute(
                "INSERT INTO readings VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)",
                [student, *words, reader, reading.source, reading.target, reading.confidence],
            ).lastrowid
            store.db.conn.executemany(
                "INSERT INTO claims VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                [
                    (
                        number,
                        not reading.claims,
                        *claim.words,
                        claim.negated,
                        claim.skips,
                        claim.turned,
                    )
                    for claim in reading.claims or reading.guesses
                ],
            )


def drop_readings(store: Store, student: str, links: Iterable[Triple]) -> None:
    with store.transaction():
        store.db.conn.executemany(
            "DELETE FROM readings WHERE student = ? AND source = ? AND relation = ? AND target = ?",
            [(student, *words) for words in links],
        )
