"""What differs between two versions of a course, in words."""

from collections.abc import Mapping

from ontology.spec import CourseSpec

MOST_NAMED = 8


def _parts(spec: CourseSpec) -> dict[str, Mapping[str, object]]:
    return {
        "concepts": {
            label: it.model_dump(exclude={"position"}) for label, it in spec.concepts.items()
        },
        "links": dict.fromkeys(map(str, spec.links)),
        "relations": spec.relations,
        "exceptions": dict.fromkeys(map(str, spec.exceptions)),
        "misconceptions": {it.id: it for it in spec.misconceptions},
        "rulings": {str(ruling.says or ruling.digest): ruling for ruling in spec.rulings},
        "questions": {it.id: it for it in spec.questions},
        "problems": {it.id: it for it in spec.problems},
        "settings": {"title": spec.title, "description": spec.description, **dict(spec.settings)},
    }


def differences(old: CourseSpec, new: CourseSpec) -> list[str]:
    lines = []
    for (what, before), after in zip(_parts(old).items(), _parts(new).values(), strict=True):
        for verb, names in (
            ("Added", [it for it in after if it not in before]),
            ("Removed", [it for it in before if it not in after]),
            ("Changed", [it for it in after if it in before and before[it] != after[it]]),
        ):
            more = f" and {len(names) - MOST_NAMED} more" if len(names) > MOST_NAMED else ""
            lines += [f"{verb} {what}: {'; '.join(names[:MOST_NAMED])}{more}."] * bool(names)
    return lines
