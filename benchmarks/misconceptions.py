"""Mining simulated classes, through `collect` and `report`: what is found, and how fast.

python -m benchmarks.misconceptions [SECTION...] [--seeds N] [--first-seed N] [--verbose]
"""

import argparse
import contextlib
import io
import json
import tempfile
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path

from benchmarks.measure import figure
from benchmarks.planted import HARDER, UNSEEN, Design, simulate
from benchmarks.reworded import physiology, reword

BASE, NONE = Design(), Design(planted=0)
SECTIONS = {
    "planted": BASE,
    "harder": replace(BASE, kinds=HARDER),
    "unseen": replace(BASE, kinds=UNSEEN),
    "planted-300": replace(BASE, students=300),
    "slips": NONE,
    "slips-300": replace(NONE, students=300),
    "uneven": replace(NONE, uneven=True),
    "uneven-300": replace(NONE, uneven=True, students=300),
    "undeclared": replace(BASE, declared=False),
    "small": replace(BASE, students=8),
    "sparse": replace(BASE, links=(15, 15)),
    "noisy": replace(BASE, slips=0.35),
    "corrected": BASE,
    "incomplete": replace(BASE, removed=0.1),
    "physiology": replace(BASE, world=physiology),
    "reworded": replace(BASE, world=physiology),
    "reworded-slips": replace(NONE, world=physiology),
    "reworded-faultless": replace(NONE, world=physiology, slips=0),
}


def command(*arguments):
    """Run `maptutor ARGS` in this process, which spares each class a second of imports."""
    from tutor_app.cli.app import run_command

    with (
        contextlib.redirect_stdout(io.StringIO()) as out,
        contextlib.redirect_stderr(io.StringIO()),
    ):
        assert run_command([str(it) for it in arguments]) == 0
    return out.getvalue()


def collected(simulated, folder):
    course, maps = simulated.write(folder)
    command("collect", folder / "class.db", maps, "--course", course)
    return folder / "class.db"


def drawn_with_feedback(simulated, folder):
    """A class whose students draw in the tutor, and replace each link that it marks wrong."""
    from ontology.spec import CourseSpec, Triple
    from tutor_app.store.database import Store, Student
    from tutor_app.tutoring.session import Session
    from tutor_app.tutoring.tutor import Tutor

    tutor = Tutor(CourseSpec.model_validate(simulated.course()))
    with contextlib.closing(Store.create(folder / "class.db", "class", tutor.course.spec)) as store:
        for student, links in simulated.maps.items():
            session = Session(tutor)
            for link, right in links.items():
                key = session.write_link(Triple(*link))
                if session.verdict(key).is_wrong:
                    session.write_link(Triple(*right), key)
            store.put_student(Student(student))
            store.append(student, session.unsaved)
    return folder / "class.db"


def mark(simulated, report):
    """Count hits and errors. A finding is a plant's if more than half its links are.

    A plant is found if one such finding also has half of the links that its holders drew.
    """
    counts, claimed = Counter(), set()
    for plant in simulated.plants:
        planted = {(student, *it) for student, links in plant.drawn.items() for it in links}
        best, reach = None, 0
        for number, finding in enumerate(report["misconceptions"]):
            links = [tuple(it[key] for key in _LINK) for it in finding["links"]]
            if 2 * sum(it[1:] in plant.links for it in links) > len(links):
                counts["duplicates"] += reach > 0
                claimed.add(number)
                if len(planted.intersection(links)) > reach:
                    best, reach = finding, len(planted.intersection(links))
        counts["planted"] += 1
        if best is None or 2 * reach < len(planted):
            counts[f"missed {plant.kind.__name__}"] += 1
            continue
        named = set(best["students"])
        drew = {it for it in plant.holders if len(plant.drawn.get(it, ())) >= 3}
        tried = {it for it in plant.holders if plant.tried.get(it, 0) >= 3}
        low, high = best["interval"]
        counts.update(
            found=1,
            named=len(named),
            rightly_named=len(named & plant.holders),
            drew=len(drew),
            drew_named=len(drew & named),
            tried=len(tried),
            tried_named=len(tried & named),
            covered=low <= simulated.design.share <= high,
        )
    counts["false"] = len(report["misconceptions"]) - len(claimed)
    offered = {(it["source"], it["relation"], it["target"]) for it in report["omissions"]}
    counts.update(
        removed=len(simulated.removed),
        offered=len(offered),
        rightly_offered=len(offered.intersection(simulated.removed)),
    )
    return counts


_LINK = ("student", "source", "relation", "target")
_SHARES = {
    "planted misconceptions found": ("found", "planted"),
    "holder precision": ("rightly_named", "named"),
    "holder recall, among those who drew 3+ of its wrong links": ("drew_named", "drew"),
    "holder recall, among those who tried 3+ links that it affects": ("tried_named", "tried"),
    "intervals that hold the true prevalence": ("covered", "found"),
    "removed links offered as omissions": ("rightly_offered", "removed"),
}


def accuracy(name, seeds, verbose):
    total = Counter()
    for seed in seeds:
        simulated = simulate(SECTIONS[name], seed)
        meanings = reword(simulated, seed) if name.startswith("reworded") else {}
        with tempfile.TemporaryDirectory() as folder:
            make = drawn_with_feedback if name == "corrected" else collected
            report = json.loads(command("report", make(simulated, Path(folder)), "--json"))
        assert not any("Prolog" in it or "cut short" in it for it in report["notices"]), seed
        for link in (link for finding in report["misconceptions"] for link in finding["links"]):
            written = tuple(link[key] for key in _LINK)
            link.update(zip(_LINK[1:], meanings.get(written, written[1:]), strict=True))
        counts = mark(simulated, report)
        total.update(counts)
        if verbose and (
            counts["false"] or counts["duplicates"] or counts["found"] < counts["planted"]
        ):
            print(seed, [(it.kind.__name__, len(it.rewrites)) for it in simulated.plants], +counts)
            for it in report["misconceptions"]:
                print("   ", it["rule"], len(it["students"]), len(it["links"]), it["fire"])
    for caption, (part, whole) in _SHARES.items():
        if total[whole]:
            figure(f"{name}: {caption}", total[part] / total[whole], f"of {total[whole]}")
    figure(f"{name}: false rules", total["false"], f"in {len(seeds)} classes")
    figure(f"{name}: second findings of one misconception", total["duplicates"])
    figure(f"{name}: other links offered as omissions", total["offered"] - total["rightly_offered"])
    for key in sorted(it for it in total if it.startswith("missed")):
        figure(f"{name}: {key}", total[key])


def speed():
    """All of `find`, with the worker's start, once the class file has been read."""
    from tutor_app.classroom.classroom import Classroom
    from tutor_app.classroom.findings import find
    from tutor_app.store.database import Store

    for students in (30, 300, 3000):
        simulated = simulate(replace(BASE, students=students), 100)
        with tempfile.TemporaryDirectory() as folder:
            store = Store.open(collected(simulated, Path(folder)), "class")
            with contextlib.closing(store):
                classroom = Classroom(store)
                assert len(classroom.learners) == students
                start = time.perf_counter()
                found = find(classroom).misconceptions
                elapsed = time.perf_counter() - start
        figure(f"mining {students} students ({len(found)} findings, 3 planted)", elapsed, "s")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="|".join([*SECTIONS, "speed"]))
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--first-seed", type=int, default=200)
    parser.add_argument("--verbose", action="store_true")
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.seeds)
    for name in options.sections or [*SECTIONS, "speed"]:
        if name == "speed":
            speed()
        else:
            accuracy(name, seeds, options.verbose)


if __name__ == "__main__":
    main()
