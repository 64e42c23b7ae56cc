"""Reading a generated log, against a bare polars read of the same columns.

python -m benchmarks.logs [--rows N] [numbers] [names] [dates] [interleaved] [kdd]

Each read runs in a fresh process, which also gives its peak memory.
"""

import argparse
import multiprocessing
import resource
import tempfile
import time
from pathlib import Path

import numpy as np
import polars as pl

from benchmarks.measure import figure
from inference.logs import read_log

SHAPES = ("numbers", "names", "dates", "interleaved", "kdd")
STEPS_EACH, ITEMS, SKILLS, BATCH = 200, 50_000, 1_500, 1_000_000
UNREAD = ("Row", "Step Start Time", "Step End Time", "Corrects", "Opportunity(Default)")


def batch(shape, start, size, total):
    rng, row = np.random.default_rng(start), np.arange(start, start + size)
    student, seconds = row // STEPS_EACH, row % STEPS_EACH * 37 + row // STEPS_EACH
    if shape == "interleaved":
        student, seconds = rng.integers(total // STEPS_EACH, size=size), row // 2
    item = rng.integers(ITEMS, size=size)
    table = pl.DataFrame(
        {
            "user_id": student,
            "item_id": item,
            "timestamp": 1_600_000_000 + seconds,
            "correct": rng.integers(2, size=size),
            "skill_id": item % SKILLS,
        }
    )
    if shape in ("numbers", "interleaved"):
        return table
    named = {it: pl.format(f"{it[:-3]}-{{}}", it) for it in ("user_id", "item_id", "skill_id")}
    date = pl.from_epoch("timestamp").dt.strftime("%Y-%m-%d %H:%M:%S")
    if shape != "kdd":
        return table.with_columns(**named, timestamp=date if shape == "dates" else "timestamp")
    item, date = pl.col("item_id"), date + ".0"
    columns = {
        "Row": pl.Series(row),
        "Anon Student Id": named["user_id"],
        "Problem Hierarchy": pl.format("Unit U{}, Section S{}", item // 2000, item // 500),
        "Problem Name": pl.format("PROBLEM-{}", item // 10),
        "Problem View": pl.lit(1),
        "Step Name": pl.format("R{}C2", item % 10),
        "Step Start Time": date,
        "First Transaction Time": date,
        "Step End Time": date,
        "Step Duration (sec)": item % 90,
        "Correct First Attempt": pl.col("correct"),
        "Incorrects": 1 - pl.col("correct"),
        "Hints": item % 2,
        "Corrects": pl.lit(1),
        "KC(Default)": pl.format("Entering a given~~{}", named["skill_id"]),
        "Opportunity(Default)": pl.lit("3~~12"),
    }
    return table.select(**columns)


def bare(path):
    with path.open() as stream:
        headings = stream.readline().rstrip().split("\t")
    return pl.read_csv(path, separator="\t", columns=[it for it in headings if it not in UNREAD])


def timed(read, path):
    start = time.perf_counter()
    read(path)
    return time.perf_counter() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20


def best(read, path):
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        return min(pool.apply(timed, (read, path)) for _ in range(2))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shapes", nargs="*")
    parser.add_argument("--rows", type=int, default=20_000_000)
    options = parser.parse_args()
    for shape in options.shapes or SHAPES:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "log.tsv")
            with path.open("wb") as stream:
                for start in range(0, options.rows, BATCH):
                    table = batch(shape, start, min(BATCH, options.rows - start), options.rows)
                    table.write_csv(stream, separator="\t", include_header=not start)
            (peer, _), (ours, memory) = best(bare, path), best(read_log, path)
        name = f"Read {options.rows:,} rows, {shape}"
        figure(name, ours, "s")
        figure(f"{name}, against bare polars (target: 2 or less)", ours / peer, "×")
        figure(f"{name}, peak memory with the mapped file", memory, "GB")


if __name__ == "__main__":
    main()
