"""A simulated log in which students have habits, for tests and for timing at scale."""

import numpy as np
import polars as pl

PARTS, KCS_PER_PART = 4, 3


def simulated_steps(
    students: int, sections: int, problems: int, random: np.random.Generator
) -> pl.DataFrame:
    """Each student solves most of the `problems` of each section, in KDD Cup's columns.

    A problem has some of its section's parts. A student's habit in the section fixes their order,
    apart from slips, and a weak student is more often wrong and more often does a part again.
    """
    pool = max(PARTS * KCS_PER_PART, 2 * sections)
    skill = random.normal(size=students)
    styles = random.integers(3, size=students)
    rows = []
    for section in range(sections):
        kcs = random.choice(pool, (PARTS, KCS_PER_PART), replace=False)
        parts = [it[: random.integers(1, KCS_PER_PART + 1)].tolist() for it in kcs]
        orders = [random.permutation(PARTS).tolist() for _ in range(3)]
        needs = random.random((problems, PARTS)) < [1, 1, 0.7, 0.5]
        for student in range(students):
            habit = styles[student] if random.random() < 0.8 else random.integers(3)
            able = 1 / (1 + np.exp(-1 - skill[student]))
            for problem in np.flatnonzero(random.random(problems) < 0.8).tolist():
                order = orders[habit if random.random() < 0.9 else random.integers(3)]
                key = f"s{student}", f"Section {section}", f"P{section}-{problem}", 1
                for part in (it for it in order if needs[problem, it]):
                    for kc in parts[part] * (1 + (random.random() > able + 0.2)):
                        rows.append((*key, int(random.random() < able), f"kc{kc}"))
    headings = ["Anon Student Id", "Problem Hierarchy", "Problem Name", "Problem View"]
    table = pl.DataFrame(rows, [*headings, "Correct First Attempt", "KC(Default)"], orient="row")
    return table.sort(headings[0], maintain_order=True)
