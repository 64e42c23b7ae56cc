"""Pseudonyms and tokens, keyed by a secret that stays in the class file."""

import csv
import hmac
import io
import json
import secrets
from pathlib import Path

from ontology.files import write_bytes
from ontology.formats.link_table import guarded
from tutor_app.classroom.research import refuse_database
from tutor_app.classroom.research.consent import consents
from tutor_app.store.database import Store

SETTING = "research_key"


class Key:
    """Without the secret, nobody can test a guess at a name against a pseudonym or a token."""

    def __init__(self, store: Store) -> None:
        if not store.get(SETTING):
            with store.transaction():
                store.put(SETTING, store.get(SETTING) or secrets.token_hex(32))
        self._secret = store.get(SETTING).encode()

    def code(self, prefix: str, *parts: str) -> str:
        """The prefix is hashed too, so a typed student number doesn't give that pseudonym."""
        message = json.dumps([prefix, *parts]).encode()
        return f"{prefix}-{hmac.digest(self._secret, message, 'sha256').hex()[:12]}"

    def pseudonym(self, student: str) -> str:
        return self.code("student", student)


def roster(store: Store) -> dict[str, dict[str, str]]:
    """Each student's roster columns."""
    rows = {student: json.loads(note) for student, note in store.notes("roster").items()}
    return {
        student: {column: "" if value is None else str(value) for column, value in row.items()}
        for student, row in rows.items()
    }


def roster_columns(store: Store) -> list[str]:
    return list(dict.fromkeys(column for row in roster(store).values() for column in row))


def save_key_table(store: Store, path: Path) -> str:
    """Who is behind each pseudonym in the exports."""
    refuse_database(path)
    key, answers, text = Key(store), consents(store), io.StringIO()
    rows = [
        (key.pseudonym(it.id), it.id, it.name) for it in store.students() if answers[it.id].is_yes
    ]
    csv.writer(text).writerows(map(guarded, row) for row in [("student", "id", "name"), *rows])
    write_bytes(path, text.getvalue().encode("utf-8" if text.getvalue().isascii() else "utf-8-sig"))
    return f"Wrote {path}. It names students, so keep it apart from the export."
