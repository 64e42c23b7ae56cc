"""How well students' own words are read, on labelled links.

python -m benchmarks.wording [--show] [COURSE LINKS]

LINKS is a .csv or .tsv with the columns source, relation, target and truth, which is stated (says
what the course says), beyond (true, but not in the course), false or empty. A student column groups
links into maps. With no truth column every link is false. With no files, our own sets run,
and those in ../shared if it is there.
"""

import csv
import sys
import time
from collections import Counter, defaultdict
from itertools import cycle
from pathlib import Path

from benchmarks.measure import SHARED, figure
from inference.reading.availability import why_not
from ontology import formats
from ontology.judging.feedback import read_as
from ontology.spec import Triple
from tutor_app.tutoring.courses import load_course
from tutor_app.tutoring.tutor import Tutor

SPOILING_PHRASES = ("banana", "destroys")
OUTSIDERS = ("medieval poetry", "volcano", "tennis racket", "the Roman Senate", "sourdough", "jazz")


def labelled_links(path):
    """Rows of student, link and truth."""
    with Path(path).open(encoding="utf-8-sig", newline="") as stream:
        is_tsv = str(path).endswith(".tsv")
        dialect = {"delimiter": "\t"} if is_tsv else {}
        return [
            (
                row.get("student", ""),
                Triple(*(" ".join(row[column].split()) for column in Triple._fields)),
                row.get("truth", "false").strip().lower(),
            )
            for row in csv.DictReader(stream, **dialect)
        ]


class Trial:
    """One course, and the reader if it can help with it."""

    def __init__(self, spec):
        self.tutor, self.reader = Tutor(spec), None
        if reason := why_not(self.tutor.course):
            print(reason)
        else:
            from inference.reading.reader import Reader

            self.reader = Reader(self.tutor.course)

    def judged(self, links, context=None):
        """The judgements on one map's links. `context` is the map, if it has others too."""
        wanted = list(dict.fromkeys(filter(self.tutor.interpreter.needs_reading, links)))
        readings = self.reader.read(wanted, context or links) if self.reader else {}
        return [self.tutor.judge(link, readings.get(link)) for link in links]

    def by_map(self, rows):
        """Each link with its truth, its judgement and its map."""
        maps = defaultdict(list)
        for student, link, truth in rows:
            maps[student].append((link, truth))
        results = []
        for labelled in maps.values():
            links = [link for link, _ in labelled]
            judgements = self.judged(links)
            results += [
                (*row, judgement, links)
                for row, judgement in zip(labelled, judgements, strict=True)
            ]
        return results

    def kept(self, results, spoil):
        """Of the confirmed links, the share still confirmed when each is spoilt in its own map."""
        still = []
        for link, truth, judgement, links in results:
            if truth == "stated" and judgement.verdict.is_right:
                spoilt = spoil(link)
                context = [spoilt if other == link else other for other in links]
                still.append(self.judged([spoilt], context)[0].verdict.is_right)
        return sum(still) / max(len(still), 1)


def tally(results):
    counts = Counter()
    for _, truth, judgement, _ in results:
        verdict = judgement.verdict
        counts.update(
            [
                truth,
                (truth, "right" if verdict.is_right else "wrong" if verdict.is_wrong else "none"),
            ]
        )
    return counts


def report(name, counts):
    def share(what, count, total):
        if total:
            figure(f"{name}: {what} ({count} of {total})", 100 * count / total, "%")

    true_wrong = counts["stated", "wrong"] + counts["beyond", "wrong"]
    links = sum(counts[truth] for truth in ("stated", "beyond", "false", "empty"))
    share("stated links confirmed", counts["stated", "right"], counts["stated"])
    share("beyond links credited", counts["beyond", "right"], counts["beyond"])
    share("false links caught", counts["false", "wrong"], counts["false"])
    share("false links credited", counts["false", "right"], counts["false"])
    share("true links called wrong", true_wrong, counts["stated"] + counts["beyond"])
    share("mistakes of either kind", true_wrong + counts["false", "right"], links)


def show_mistakes(results):
    for link, truth, judgement, _ in results:
        verdict = judgement.verdict
        is_mistake = truth != "stated" if verdict.is_right else truth != "false"
        if verdict.is_settled and is_mistake:
            taken = read_as(link, judgement)
            print(f"  {truth}, but {verdict}: {' | '.join(link):.120}  ←  {taken:.100}")


def spoil_trials(name, trial, results):
    for phrase in SPOILING_PHRASES:
        kept = trial.kept(results, lambda link, phrase=phrase: link._replace(relation=phrase))
        figure(f"{name}: ticks kept with the phrase “{phrase}”", 100 * kept, "%")
    outsiders, ends = cycle(OUTSIDERS), cycle(("source", "target", "target", "source", "source"))
    kept = trial.kept(results, lambda link: link._replace(**{next(ends): next(outsiders)}))
    figure(f"{name}: ticks kept with an end from outside the course", 100 * kept, "%")


def run(name, spec, path):
    trial, rows = Trial(spec), labelled_links(path)
    start = time.perf_counter()
    results = trial.by_map(rows)
    seconds, counts = time.perf_counter() - start, tally(results)
    report(name, counts)
    if "--show" in sys.argv:
        show_mistakes(results)
    if counts["stated"]:
        figure(f"{name}: distinct links a second", len({row[1] for row in rows}) / seconds)
        spoil_trials(name, trial, results)
    return counts


def real_course():
    maps = [formats.read(path) for path in sorted((SHARED / "class" / "instructor").iterdir())]
    return formats.combine(maps, "Security").as_course()


def shared_sets():
    folder = SHARED / "wording"
    run("real class", real_course(), folder / "class-links.tsv")
    run("moved links", real_course(), folder / "class-moved.tsv")
    written = run(
        "economics", load_course(folder / "economics-course.csv"), folder / "economics-links.csv"
    )
    written += run(
        "CPU scheduling", load_course("cpu-scheduling"), folder / "cpu-scheduling-links.csv"
    )
    report("both written sets", written)
    run(
        "lookalikes",
        load_course(folder / "lookalikes-course.yaml"),
        folder / "lookalikes-links.csv",
    )


def own_sets():
    """Model-written sets that nothing was fitted or developed on, in four languages."""
    folder = Path(__file__).with_name("material")

    def total(*names):
        courses = ((name, load_course(folder / f"{name}-course.csv")) for name in names)
        return sum(
            (run(name, spec, folder / f"{name}-links.csv") for name, spec in courses), Counter()
        )

    report("three unseen subjects", total("astronomy", "inflation", "network-security"))
    report("other languages", total("spanish", "german", "french"))


if __name__ == "__main__":
    if files := [argument for argument in sys.argv[1:] if argument != "--show"]:
        course, links = files
        run(Path(links).stem, load_course(course), links)
    else:
        if SHARED.is_dir():
            shared_sets()
        own_sets()
