"""The misconception learner on standard ILP problems, with a plain accuracy score.

python -m benchmarks.ilp [FOLDER...]

A folder holds schema.json, facts.pl, train.pl and test.pl, or holds folders that do. No peer is on
PyPI, so theirs are recorded figures from another 2-core machine and the ratios are only a guide.
"""

import os
import sys
from pathlib import Path

from benchmarks.measure import SHARED, figure
from inference.misconceptions.standard import learn_folder
from ontology.errors import InputError

# The most accurate peer's accuracy and CPU seconds; the faster one where two tie.
PEERS = {
    "trains1": ("Aleph", 1.0, 1.2),
    "zendo2": ("Aleph", 1.0, 3.5),
    "noisy-zendo2-10": ("Popper 4.4", 0.88, 9.8),
}


def cpu_seconds():
    return sum(os.times()[:4])


def run(folder):
    start = cpu_seconds()
    theory = learn_folder(folder, [folder / "train.pl", folder / "test.pl"])
    elapsed = cpu_seconds() - start
    print(*theory.clauses, *["(cut short by the time limit)"] * (not theory.finished), sep="\n")
    figure(f"{folder.name}: training accuracy", theory.accuracies[0])
    figure(f"{folder.name}: test accuracy", theory.accuracies[1])
    figure(f"{folder.name}: inferences", theory.inferences)
    figure(f"{folder.name}: CPU time, with the worker's start", elapsed, "s")
    if folder.name in PEERS:
        peer, accuracy, seconds = PEERS[folder.name]
        figure(f"{folder.name}: test accuracy recorded for {peer}", accuracy)
        figure(f"{folder.name}: time over that recorded for {peer}", elapsed / seconds)


def main():
    for root in list(map(Path, sys.argv[1:])) or [SHARED / "ilp"]:
        folders = sorted(it.parent for it in root.glob("*/schema.json"))
        for folder in folders or [root]:
            try:
                run(folder)
            except InputError as error:
                sys.exit(str(error))


if __name__ == "__main__":
    main()
