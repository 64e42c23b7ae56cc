"""A class as DataShop transactions and student-steps, and as the step table.

The step table is read from the transactions, so an export can't differ from what models see.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import datetime
from pathlib import Path

import polars as pl

from inference.logs import Log, LogOptions, as_log
from inference.logs.cells import SKILL_SEPARATOR
from inference.logs.options import DEFAULTS
from inference.logs.steps import ALWAYS, WHERE_KNOWN
from ontology.spec import tidy
from tutor_app.classroom.research.dataset import Dataset
from tutor_app.classroom.research.places import fitted
from tutor_app.classroom.research.records import Act
from tutor_app.classroom.research.sheets import guard

_PROBLEM = ("Anon Student Id", "Level (Unit)", "Level (Section)", "Problem Name", "Problem View")
_STANDARD = (
    *_PROBLEM, "Session Id", "Time", "Time Zone", "Duration (sec)", "Student Response Type",
    "Tutor Response Type", "Problem Start Time", "Step Name", "Attempt At Step", "Outcome",
    "Selection", "Action", "Input", "Feedback Text", "Help Level",
)  # fmt: skip
_CUSTOM = ("shown", "scored now", "item type", "ordered", "course version", "simulated")
KC = "KC (Default)"
_OUTCOMES = {True: "CORRECT", False: "INCORRECT", None: ""}


def _stamp(time: datetime) -> str:
    return time.replace(tzinfo=None).isoformat(" ", "milliseconds")


def _outcome(act: Act) -> str:
    """Outside a step there is none, or DataShop would make up a step for it."""
    if not act.place.step:
        return ""
    return _OUTCOMES[act.correct] if act.hint_level is None else "HINT"


def _rows(data: Dataset, width: int) -> Iterator[list[str]]:
    starts: dict[tuple[str, ...], datetime] = {}
    attempts: Counter[tuple[str, ...]] = Counter()
    for act in data.records.acts:
        place, student, hint = act.place, act.event.student, act.hint_level is not None
        problem = (student, place.unit, place.section, place.problem, str(place.view))
        attempts[*problem, place.step] += 1
        yield [
            *problem,
            act.event.sitting,
            _stamp(act.time),
            "UTC",
            "" if act.seconds is None else f"{act.seconds:.3f}",
            *(("HINT_REQUEST", "HINT_MSG") if hint else ("ATTEMPT", "RESULT")),
            _stamp(starts.setdefault(problem, act.time)),
            place.step,
            str(attempts[*problem, place.step]) if place.step else "",
            _outcome(act),
            act.selection,
            act.action,
            fitted(act.input),
            fitted(act.feedback),
            str(act.hint_level) if hint else "",
            *(*place.skills, *[""] * width)[:width],
            act.shown,
            act.now,
            place.item_type,
            str(int(act.ordered)),
            data.course_version,
            str(int(data.simulated)),
            *map(fitted, data.students[student].values()),
        ]


def transactions(data: Dataset) -> tuple[pl.DataFrame, list[str]]:
    """The cells and their headings. A frame can't repeat a name, but the KC heading must repeat."""
    width = max([1, *(len(act.place.skills) for act in data.records.acts)])
    custom = [
        f"CF ({it})" for it in (*_CUSTOM, *(f"roster {tidy(it)}" for it in data.roster_columns))
    ]
    headings = [*_STANDARD, *[KC] * width, *custom]
    # The reader ignores spaces around a heading.
    names = [it + " " * headings[:place].count(it) for place, it in enumerate(headings)]
    frame = pl.DataFrame(list(_rows(data, width)), dict.fromkeys(names, pl.String), orient="row")
    return guard(frame), headings


def step_log(frame: pl.DataFrame, options: LogOptions = DEFAULTS) -> Log:
    if (frame["Step Name"] != "").any():
        return as_log(frame, options)
    empty = pl.DataFrame(schema={**ALWAYS, **WHERE_KNOWN})
    return Log(empty, left_out={"not part of a step": frame.height})


def write_tabs(frame: pl.DataFrame, path: Path, headings: Sequence[str] = ()) -> None:
    """Unquoted, as DataShop and BNT-SM read it. No cell holds a tab or a line break."""
    with path.open("wb") as stream:
        stream.write(("\t".join(headings or frame.columns) + "\n").encode())
        stream.flush()
        frame.write_csv(stream, separator="\t", quote_style="never", include_header=False)


def write_transactions(data: Dataset, path: Path) -> None:
    frame, headings = transactions(data)
    write_tabs(frame, path, headings)


def write_steps(data: Dataset, path: Path) -> None:
    frame, _ = transactions(data)
    steps, key = step_log(frame).steps, (*_PROBLEM, "Step Name")
    right = pl.col("Outcome") == "CORRECT"
    solved = pl.col("Time").filter(right).first()
    firsts = frame.with_columns(
        solved=solved.over(key),
        ended=solved.fill_null(pl.col("Time").last()).over(key),
        corrects=right.sum().over(key),
    )[steps["row"]].with_columns(steps.select("time", "duration", "hints", "errors", "skills"))
    numbered = firsts.with_row_index("Row", 1)
    skill = pl.col("skills").cast(pl.String).str.replace_all(SKILL_SEPARATOR, "~ ~", literal=True)
    kcs = (
        numbered.select("Row", "Anon Student Id", "skills")
        .explode("skills")
        .drop_nulls()
        .with_columns(skill, chance=pl.col("Row").cum_count().over("Anon Student Id", "skills"))
        .group_by("Row")
        .agg(pl.col("skills", "chance").cast(pl.String).str.join(SKILL_SEPARATOR))
    )
    duration = pl.col("duration").cast(pl.String)
    spent = pl.col("Duration (sec)").cast(pl.Float64, strict=False) * 1000
    started = pl.col("time") - pl.duration(milliseconds=spent.round().cast(pl.Int64))
    level = pl.col("Level (Unit)").str.replace(r"^'('*[=+\-@])", "$1")
    table = (
        numbered.drop("skills")
        .join(kcs, "Row", "left", maintain_order="left")
        .select(
            "Row",
            "Anon Student Id",
            pl.format("Unit {}, Section {}", level, "Level (Section)").alias("Problem Hierarchy"),
            "Problem Name",
            "Problem View",
            "Step Name",
            started.dt.strftime("%Y-%m-%d %H:%M:%S%.3f").alias("Step Start Time"),
            pl.col("Time").alias("First Transaction Time"),
            pl.col("solved").alias("Correct Transaction Time"),
            pl.col("ended").alias("Step End Time"),
            duration.fill_null(".").alias("Step Duration (sec)"),
            pl.when(right).then(duration).fill_null(".").alias("Correct Step Duration (sec)"),
            pl.when(pl.col("Outcome").is_in(["INCORRECT", "HINT"]))
            .then(duration)
            .fill_null(".")
            .alias("Error Step Duration (sec)"),
            pl.col("Outcome").str.to_lowercase().alias("First Attempt"),
            pl.col("errors").alias("Incorrects"),
            pl.col("hints").alias("Hints"),
            pl.col("corrects").alias("Corrects"),
            pl.col("skills").alias(KC),
            pl.col("chance").alias("Opportunity (Default)"),
            pl.col(r"^CF \(.*$"),
        )
    )
    write_tabs(table.with_columns(guard(table.select(KC))), path)
