"""xAPI 1.0.3 statements for links, answers and hints."""

import json
import uuid
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import quote

from tutor_app.classroom.research.dataset import Dataset
from tutor_app.classroom.research.records import Act

_OURS = "urn:maptutor"
_ADL = "http://adlnet.gov/expapi"
# An account needs a home page. This domain is reserved, so it names no one's server.
_HOME = "https://maptutor.invalid"
_VERBS = {"answer": "answered", "hint": "asked"}


def _activity(kind: str, name: str) -> dict[str, object]:
    return {
        "objectType": "Activity",
        "id": f"{_OURS}:{kind}:{quote(name, safe='')}",
        "definition": {"name": {"und": name}, "type": f"{_OURS}:type:{kind}"},
    }


def _filled(values: Mapping[str, object]) -> dict[str, object]:
    """xAPI refuses nulls."""
    return {key: value for key, value in values.items() if value not in (None, "", [], {})}


def _extensions(**values: object) -> dict[str, object]:
    return _filled({f"{_OURS}:extension:{key}": value for key, value in values.items()})


def _statement(data: Dataset, act: Act) -> dict[str, object]:
    event, place, verb = act.event, act.place, _VERBS.get(act.action, "interacted")
    problem = _activity("problem", place.problem)
    identity = f"{_OURS}:{event.student}:{event.sitting}:{event.order}:{act.selection}"
    result = {
        "success": act.correct,
        "response": act.input,
        "duration": None if act.seconds is None else f"PT{act.seconds:.2f}S",
        "extensions": _extensions(
            shown=act.shown, scored_now=act.now, feedback=act.feedback, hint_level=act.hint_level
        ),
    }
    context = {
        "platform": "MapTutor",
        "revision": data.course_version,
        "contextActivities": {"parent" if place.step else "grouping": [problem]},
        "extensions": _extensions(
            action=act.action,
            skills=list(place.skills),
            view=place.view,
            sitting=event.sitting,
            ordered=act.ordered,
            simulated=data.simulated,
            roster=data.students[event.student],
        ),
    }
    content = {
        "actor": {
            "objectType": "Agent",
            "account": {"homePage": f"{_HOME}/{data.class_code}", "name": event.student},
        },
        "verb": {"id": f"{_ADL}/verbs/{verb}", "display": {"en": verb}},
        "object": _activity("step", place.item) if place.step else problem,
        "result": _filled(result),
        "context": context,
        "timestamp": act.time.isoformat(timespec="milliseconds"),
    }
    # A record store refuses an id that comes again with other content, as after a re-scoring.
    name = identity + json.dumps(content)
    return _filled({"id": str(uuid.uuid5(uuid.NAMESPACE_URL, name)), **content})


def write_statements(data: Dataset, path: Path) -> None:
    """A JSON array, as a record store takes it, or one statement a line in a .jsonl file."""
    lines = [json.dumps(_statement(data, act)) for act in data.records.acts]
    if path.suffix.lower() in (".jsonl", ".ndjson"):
        text = "".join(f"{line}\n" for line in lines)
    else:
        text = "[\n" + ",\n".join(lines) + "\n]\n"
    path.write_bytes(text.encode())
