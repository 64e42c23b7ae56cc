"""The forms for a course's settings, concepts, relations, misconceptions and questions."""

from collections.abc import Callable, Iterable, Sequence
from itertools import count
from typing import Any

from PySide6.QtWidgets import QWidget

from ontology import revision
from ontology.checks import concept_names
from ontology.errors import InputError
from ontology.spec import (
    ConceptSpec,
    CourseSpec,
    Misconception,
    ProblemSpec,
    QuestionSpec,
    RelationSpec,
    Settings,
    StepSpec,
    Triple,
    tidy,
    validated,
)
from tutor_app.classroom.draft import Draft
from tutor_app.ui import forms
from tutor_app.ui.forms import Form, Values

FEEDBACK = {
    "immediate": "After every link",
    "on_request": "When the student presses Check",
    "withheld": "None, until you give it",
}
KINDS = {"choice": "Multiple choice", "short": "Short answer", "numeric": "Number"}


def _labels(spec: CourseSpec, typed: Iterable[str]) -> list[str]:
    index, found = concept_names(spec), []
    for label in typed:
        if (concept := index.match(label)) is None:
            near = "".join(f" Did you mean “{it}”?" for it in index.suggest(label, 1))
            raise InputError(f"“{label}” is not a concept of the course.{near}")
        found.append(concept)
    return found


def _fresh(prefix: str, taken: Iterable[str]) -> str:
    used = set(taken)
    return next(name for number in count(1) if (name := f"{prefix}-{number}") not in used)


def _edit(
    parent: QWidget,
    draft: Draft,
    title: str,
    fields: dict[str, forms.Field],
    apply: Callable[[CourseSpec, Values], None],
    note: str = "",
) -> None:
    Form(
        parent,
        title,
        fields,
        lambda values: draft.revise(lambda spec: apply(spec, values)),
        note=note,
    )


def edit_course(parent: QWidget, draft: Draft) -> None:
    def apply(spec: CourseSpec, values: Values) -> None:
        spec.title, spec.description = tidy(values.pop("title")), values.pop("description")
        values["questions_allowed"] = values["questions_allowed"] or None
        spec.settings = validated(Settings, values)
        spec.exceptions = _links(spec, exceptions.value())

    spec, settings = draft.spec, draft.spec.settings
    exceptions = forms.grid("Inherited, but false", ("From", "Relation", "To"), spec.exceptions)
    fields = {
        "title": forms.line("Title", spec.title),
        "description": forms.text("Description", spec.description),
        "feedback": forms.choice("Feedback", FEEDBACK, settings.feedback),
        "questions_allowed": forms.line(
            "Questions a student may ask", settings.questions_allowed, hint="No limit"
        ),
        "word_bank": forms.flag("Offer the concepts' names as a word bank", settings.word_bank),
    }
    _edit(
        parent,
        draft,
        "Course settings",
        fields | {"exceptions": exceptions},
        lambda spec, values: apply(spec, {it: values[it] for it in fields}),
    )


def _topics(spec: CourseSpec) -> list[str]:
    return sorted({it.topic for it in spec.concepts.values()} - {""})


def edit_concepts(parent: QWidget, draft: Draft, labels: Sequence[str]) -> None:
    """All the details of one concept, or the topic of several."""

    def apply(spec: CourseSpec, values: Values) -> None:
        for key in {"needs_all", "needs_any"} & values.keys():
            values[key] = _labels(spec, values[key])
        for label in labels:
            spec.concepts[label] = validated(ConceptSpec, dict(spec.concepts[label]) | values)

    it = draft.spec.concepts[labels[0]]
    fields = {"topic": forms.line("Topic", it.topic, _topics(draft.spec))}
    if len(labels) == 1:
        fields |= {
            "aliases": forms.lines("Other names", it.aliases),
            "description": forms.text("Description", it.description),
            "mention": forms.line(
                "Inside a sentence", it.mention, hint=f"Such as “a {labels[0][:30]}”"
            ),
            "needs_all": forms.lines("Needs all of", it.needs_all),
            "needs_any": forms.lines("Needs any of", it.needs_any),
        }
    _edit(
        parent, draft, labels[0] if len(labels) == 1 else f"{len(labels)} concepts", fields, apply
    )


def split_concept(parent: QWidget, draft: Draft, label: str) -> None:
    def apply(spec: CourseSpec, values: Values) -> None:
        parts = {
            tidy(values[f"name{it}"]): values[f"links{it}"] for it in (1, 2) if values[f"name{it}"]
        }
        if not parts:
            raise InputError("Name at least one new concept.")
        revision.split_concept(spec, label, parts, as_kinds=values["kinds"])

    links, fields = [it for it in draft.spec.links if label in it[::2]], {}
    for number, which in ((1, "First"), (2, "Second")):
        fields[f"name{number}"] = forms.line(f"{which} new concept")
        fields[f"links{number}"] = forms.ticks("It takes these links", links)
    fields["kinds"] = forms.flag(f"Each is a kind of “{label[:40]}”", True)
    _edit(
        parent,
        draft,
        f"Split “{label}”",
        fields,
        apply,
        "Links that you don't tick stay where they are.",
    )


def edit_relation(
    parent: QWidget, draft: Draft, name: str | None, *, distinct: bool = True
) -> None:
    def apply(spec: CourseSpec, values: Values) -> None:
        new = tidy(values.pop("name"))
        if not new or (new != name and new in spec.relations):
            raise InputError("Give the relation a name of its own. To join two, use Merge.")
        if name:
            revision.rename_relation(spec, name, new)
        spec.relations[new] = validated(RelationSpec, values)

    it = draft.spec.relations.get(name or "", RelationSpec(distinct=distinct))
    fields = {
        "name": forms.line("Name", name or ""),
        "aliases": forms.lines("Other wordings", it.aliases),
        "inverse": forms.lines("Wordings that read backwards", it.inverse),
        "distinct": forms.flag("Using another relation in its place is wrong", it.distinct),
        "overlaps": forms.lines("…except these", it.overlaps),
        "transitive": forms.flag("It chains: A–B and B–C give A–C", it.transitive),
        "symmetric": forms.flag("Its direction doesn't matter", it.symmetric),
        "inherited": forms.flag("Kinds inherit it", it.inherited),
        "complete": forms.flag("The course has every true link of it", it.complete),
    }
    _edit(parent, draft, "Relation", fields, apply)


def merge_relations(parent: QWidget, draft: Draft, names: Sequence[str]) -> None:
    def apply(spec: CourseSpec, values: Values) -> None:
        revision.merge_relations(spec, values["kept"], [it for it in names if it != values["kept"]])

    fields = {"kept": forms.choice("Keep", {it: it for it in names})}
    _edit(parent, draft, "Merge relations", fields, apply, "The others become its wordings.")


def _links(spec: CourseSpec, rows: Iterable[Sequence[str]]) -> list[Triple]:
    return [Triple(_labels(spec, it[:1])[0], tidy(it[1]), _labels(spec, it[2:])[0]) for it in rows]


def _put(records: list[Any], place: int | None, record: object) -> None:
    records[slice(len(records), None) if place is None else slice(place, place + 1)] = [record]


def edit_misconception(parent: QWidget, draft: Draft, place: int | None) -> None:
    def apply(spec: CourseSpec, values: Values) -> None:
        values["links"] = _links(spec, values["links"])
        _put(spec.misconceptions, place, validated(Misconception, dict(it) | values))

    known = draft.spec.misconceptions
    it = (
        Misconception(id=_fresh("misconception", (it.id for it in known)))
        if place is None
        else known[place]
    )
    fields = {
        "text": forms.line("What students believe", it.text),
        "links": forms.grid("Wrong links that show it", ("From", "Relation", "To"), it.links),
        "feedback": forms.text("What they are told", it.feedback),
    }
    _edit(parent, draft, f"Misconception ({it.id})", fields, apply)


def _question_fields(it: QuestionSpec) -> dict[str, forms.Field]:
    wrong = [(w.answer, w.feedback, w.misconception) for w in it.wrong]
    return {
        "text": forms.text("Question", it.text),
        "kind": forms.choice("Kind", KINDS, it.kind),
        "answers": forms.lines("Right answers", it.answers),
        "wrong": forms.grid("Wrong answers", ("Answer", "Feedback", "Misconception's id"), wrong),
        "concepts": forms.lines("Concepts it tests", it.concepts),
        "unit": forms.line("Unit (numbers)", it.unit),
        "tolerance": forms.line("Tolerance (numbers)", float(it.tolerance)),
        "hint": forms.line("Hint", it.hint),
        "explanation": forms.line("Explanation", it.explanation),
    }


def _question_values(spec: CourseSpec, values: Values) -> Values:
    wrong = [
        dict(zip(("answer", "feedback", "misconception"), it, strict=True))
        for it in values["wrong"]
    ]
    concepts, tolerance = _labels(spec, values["concepts"]), values["tolerance"] or 0
    return values | {"wrong": wrong, "concepts": concepts, "tolerance": tolerance}


def edit_question(parent: QWidget, draft: Draft, place: int | None) -> None:
    def apply(spec: CourseSpec, values: Values) -> None:
        _put(
            spec.questions,
            place,
            validated(QuestionSpec, dict(it) | _question_values(spec, values)),
        )

    known = draft.spec.questions
    name = _fresh("question", (it.id for it in known))
    it = QuestionSpec(id=name, kind="choice", text="") if place is None else known[place]
    _edit(parent, draft, f"Question ({it.id})", _question_fields(it), apply)


def edit_problem(parent: QWidget, draft: Draft, place: int | None) -> None:
    """A new problem starts with one blank step, which the checks then point at."""

    def apply(spec: CourseSpec, values: Values) -> None:
        _put(spec.problems, place, validated(ProblemSpec, dict(it) | values))

    known, steps = (
        draft.spec.problems,
        [StepSpec(id="step-1", kind="numeric", text="The first step")],
    )
    name = _fresh("problem", (it.id for it in known))
    it = ProblemSpec(id=name, title="", text="", steps=steps) if place is None else known[place]
    fields = {"title": forms.line("Title", it.title), "text": forms.text("The situation", it.text)}
    _edit(parent, draft, f"Problem ({it.id})", fields, apply)


def edit_step(parent: QWidget, draft: Draft, problem: int, place: int | None) -> None:
    def apply(spec: CourseSpec, values: Values) -> None:
        _put(
            spec.problems[problem].steps,
            place,
            validated(StepSpec, dict(it) | _question_values(spec, values)),
        )

    steps = draft.spec.problems[problem].steps
    name = _fresh("step", (it.id for it in steps))
    it = StepSpec(id=name, kind="numeric", text="") if place is None else steps[place]
    after = forms.ticks("Comes after", [step.id for step in steps if step.id != it.id], it.after)
    _edit(parent, draft, f"Step ({it.id})", _question_fields(it) | {"after": after}, apply)
