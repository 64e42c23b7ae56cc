"""How good Review's suggestions are on the real class, and how much 30 decisions settle.

python -m benchmarks.review

The links' model-made labels stand in for an instructor, who takes the first item that has links
they can decide on, selects those, and presses one key: Accept, or else Wrong.
"""

import csv
import tempfile
from pathlib import Path

from benchmarks.measure import SHARED, figure
from benchmarks.wording import real_course
from ontology.spec import Triple, tidy
from ontology.verdicts import Verdict
from tutor_app.classroom.classroom import Classroom
from tutor_app.classroom.collect import collect
from tutor_app.classroom.decisions import base_course, settle
from tutor_app.classroom.review import choices
from tutor_app.classroom.review.queue import by_box, queue
from tutor_app.store.database import Store

FIRST, DECISIONS = 25, 30


class Labels:
    def __init__(self, course):
        self.course, self.truths, self.restated = course, {}, {}
        with (SHARED / "wording" / "class-links.tsv").open(encoding="utf-8", newline="") as stream:
            for row in csv.DictReader(stream, delimiter="\t"):
                words = Triple(*(tidy(row[column]) for column in Triple._fields))
                links = [link.split(" | ") for link in row["course_links"].split(" ~~ ") if link]
                self.truths[words] = row["truth"]
                self.restated[words] = {tuple(map(course.index.match, link[::2])) for link in links}

    def accepts(self, use):
        """A suggestion must name a link that the labels do. With none, the link must be true."""
        if not use.meant:
            return self.truths[use.words] in ("stated", "beyond")
        return all(
            any((link.source, link.target) in self.restated[use.words] for link in part.chain)
            for part in use.judgement.likely.parts
        )

    def is_right(self, item):
        """Whether the suggestion holds for every link of the item."""
        return all(map(self.accepts, item.uses))


def with_verdict(classroom):
    counts = classroom.verdicts()
    return (
        100
        * sum(counts[verdict] for verdict in Verdict if verdict.is_settled)
        / sum(counts.values())
    )


def decide(classroom, items, labels):
    """The classroom after one decision. An item that is mostly not worth a key is passed over."""
    for item in items:
        right = [use for use in item.uses if labels.accepts(use)]
        false = [use for use in item.uses if labels.truths[use.words] == "false"]
        if 2 * max(len(right), len(false)) >= len(item.uses):
            choose = choices.accept if len(right) >= len(false) else choices.wrong
            decision = choose(classroom, item, max(right, false, key=len))
            settle(classroom.store, base_course(classroom.store), [*classroom.decisions, decision])
            return classroom.rescored()
    return classroom


def main():
    with tempfile.TemporaryDirectory() as folder:
        store = Store.create(Path(folder) / "class.db", "class", real_course())
        collect(store, [SHARED / "class" / "students"])
        classroom = Classroom(store)
        labels = Labels(classroom.tutor.course)
        figure("links with a verdict, before review", with_verdict(classroom), "%")
        suggested = [item for item in queue(classroom) if item.suggestion][:FIRST]
        figure(f"of the first {FIRST} suggestions, right", sum(map(labels.is_right, suggested)))
        for tab, listed in (("Queue", queue), ("By box", by_box)):
            settle(store, base_course(store), [])
            classroom = classroom.rescored()
            for _ in range(DECISIONS):
                classroom = decide(classroom, listed(classroom), labels)
            figure(
                f"after {DECISIONS} model-labelled decisions under {tab}",
                with_verdict(classroom),
                "%",
            )
        store.close()


if __name__ == "__main__":
    main()
