"""Which column of a table holds what."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Literal
from unicodedata import normalize

from inference.logs.options import LogOptions
from ontology.errors import InputError

Dialect = Literal["plain", "assistments", "steps", "transactions"]

# Headings without case, spaces or punctuation. The first that a table has wins.
ROLES = {
    "student": "anonstudentid studentid userid student user learnerid learner uid pupil "
    "username studentname participantid participant candidate examinee personid person",
    "item": "itemid item questionid question problemid exerciseid exercise qid contentid taskid",
    "skills": "skillid skillids skills skill skillname kc kcs kcid kcname knowledgecomponent "
    "conceptid concept concepts",
    "correct": "correctfirstattempt firstattempt correct iscorrect answeredcorrectly "
    "correctness outcome success result score response",
    "time": "firsttransactiontime timestamp datetime starttime answeredat createdat time date "
    "stepstarttime",
    "order": "orderid order",
    "problem": "problemname problem",
    "view": "problemview view",
    "section": "problemhierarchy section",
    "unit": "unit",
    "step": "stepname step",
    "duration": "stepdurationsec durationsec duration msfirstresponse responsetime timetaken "
    "seconds",
    "hints": "hints hintcount",
    "errors": "incorrects errors",
    "item_type": "itemtype cfitemtype questiontype answertype",
    "resource": "resource resourceid templateid",
    "ordered": "ordered cfordered",
}
_ROLE_OF = {name: role for role, names in ROLES.items() for name in names.split()}
_TITLED = re.compile(r"\s*(kc|level)\s*\((.*)\)\s*", re.IGNORECASE)


def plain(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading).casefold()


def titled(headings: Sequence[str], kind: str) -> list[tuple[int, str]]:
    """The place and title of each `KC (title)` or `Level (title)`, which may repeat."""
    found = ((place, _TITLED.fullmatch(normalize("NFKC", it))) for place, it in enumerate(headings))
    return [(place, it[2].strip()) for place, it in found if it and it[1].casefold() == kind]


def recognised(cells: Sequence[str], chosen: Mapping[str, str]) -> int:
    """How many roles this row would name if it were the header."""
    roles = _ROLE_OF | {plain(heading): role for role, heading in chosen.items() if heading}
    return len({roles[name] for cell in cells if (name := plain(cell)) in roles})


def dialect_of(headings: Sequence[str]) -> Dialect:
    names = set(map(plain, headings))
    if "problemname" in names and names & {"correctfirstattempt", "firstattempt"}:
        return "steps"
    if {"anonstudentid", "problemname", "outcome"} <= names:
        return "transactions"
    if {"anonstudentid", "problemname", "problemhierarchy"} <= names:
        return "steps"
    return "assistments" if {"orderid", "userid", "problemid"} <= names else "plain"


@dataclass(frozen=True)
class Layout:
    """Where each role is. Only skills can be spread over several columns."""

    headings: Sequence[str]
    dialect: Dialect
    places: dict[str, int]
    skills: list[int]
    kc_models: list[str]
    kc_model: str

    @property
    def from_datashop(self) -> bool:
        return self.dialect in ("steps", "transactions")

    def find(self, name: str) -> list[int]:
        return [place for place, heading in enumerate(self.headings) if plain(heading) == name]

    def name(self, role: str) -> str:
        return plain(self.headings[self.places[role]]) if role in self.places else ""


def place_of(headings: Sequence[str], heading: str, file: str) -> int:
    for same in (str.strip, plain):
        for place, other in enumerate(headings):
            if same(other) == same(heading):
                return place
    raise InputError(f"has no column “{heading}”. It has: {', '.join(headings)}.", file)


def lay_out(
    headings: Sequence[str], options: LogOptions, file: str, sample: Sequence[Sequence[str]] = ()
) -> Layout:
    chosen: dict[str, int | None] = {}
    for given, heading in options.columns.items():
        role = given if given in ROLES else _ROLE_OF.get(plain(given))
        if role is None:
            raise InputError(f"“{given}” is not a role. Choose from: {', '.join(ROLES)}.")
        chosen[role] = place_of(headings, heading, file) if heading else None
    names = ["" if place in chosen.values() else plain(it) for place, it in enumerate(headings)]
    places = {role: place for role, place in chosen.items() if place is not None}
    for role in (role for role in ROLES if role not in chosen):
        if found := [names.index(name) for name in ROLES[role].split() if name in names]:
            places[role] = found[0]
    kcs = titled(headings, "kc")
    models = list(dict.fromkeys(title for _, title in kcs))
    by_name = {model.casefold(): model for model in models}
    if options.kc_model and options.kc_model.casefold() not in by_name:
        offer = f"Choose one of: {', '.join(models)}." if models else "It has none."
        raise InputError(f"has no KC model “{options.kc_model}”. {offer}", file)
    # Many files begin with a model that gives every step the same skill.
    varied = (it for place, it in kcs if len({tuple(row[place : place + 1]) for row in sample}) > 1)
    model = by_name.get((options.kc_model or "default").casefold())
    model = model or next(chain(varied, models), "")
    skills = [places.pop("skills")] if "skills" in places else []
    if model and "skills" not in chosen:
        skills = [place for place, title in kcs if title == model]
    else:
        model = ""
        if skills:
            skills = [place for place, it in enumerate(headings) if it == headings[skills[0]]]
    return Layout(headings, dialect_of(headings), places, skills, models, model)
