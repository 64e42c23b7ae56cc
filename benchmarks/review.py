"""How much of the real class's work a run of review decisions settles.

python -m benchmarks.review

The decisions in review_decisions.txt are model-labelled. Each line holds the key that was pressed
and a digest of the queue item, since the class's own words may not be redistributed.
"""

import tempfile
from dataclasses import replace
from pathlib import Path

from benchmarks.measure import SHARED, figure
from ontology import formats
from tutor_app.classroom import review
from tutor_app.classroom.classroom import Classroom
from tutor_app.classroom.collect import collect
from tutor_app.classroom.decisions import base_course, digest, settle
from tutor_app.store.database import Store


def real_class(folder):
    maps = [formats.read(path) for path in sorted((SHARED / "class" / "instructor").iterdir())]
    store = Store.create(
        folder / "class.db", "class", formats.combine(maps, "Security").as_course()
    )
    collect(store, [SHARED / "class" / "students"])
    return Classroom(store)


def name_of(item):
    return digest(item.kind, item.text)[:8]


def decide(classroom, key, name, meaning=None):
    """`meaning` is the number of the course's concept, for S."""
    item = next(it for it in review.queue(classroom) if name_of(it) == name)
    if key == "S":
        item = replace(item, suggestion=classroom.tutor.course.labels[int(meaning)])
    decision = {
        "A": lambda: review.accept(classroom, item),
        "S": lambda: review.accept(classroom, item),
        "L": lambda: review.add_links(classroom, review.anchored(classroom, item)),
        "I": lambda: review.ignore(item.uses),
    }[key]()
    settle(classroom.store, base_course(classroom.store), [*classroom.decisions, decision])
    return classroom.rescored()


def recognised(classroom):
    verdicts = classroom.verdicts()
    return 100 * (1 - verdicts["unknown"] / sum(verdicts.values()))


def main():
    with tempfile.TemporaryDirectory() as folder:
        classroom = real_class(Path(folder))
        figure("links with a verdict other than unknown, before review", recognised(classroom), "%")
        lines = Path(__file__).with_name("review_decisions.txt").read_text().splitlines()
        for done, line in enumerate(lines, 1):
            classroom = decide(classroom, *line.split())
            if done % 10 == 0:
                figure(f"after {done} model-labelled decisions", recognised(classroom), "%")
        classroom.store.close()


if __name__ == "__main__":
    main()
