import gzip
import pickle
from datetime import datetime

import numpy as np
import openpyxl
import pandas as pd
import polars as pl
import pytest

from inference.logs import LogOptions, as_log, read_log
from inference.logs.steps import ALWAYS, WHERE_KNOWN
from ontology.errors import InputError

CLEAN = """student,item,skill,correct,time
ann,q1,add,1,2024-03-01 10:00:05
ann,q2,add~~sub,0,2024-03-15 22:02:00
007,q1,NA,1,2024-03-02 09:00:00
007,q2,,1,2024-03-01 14:00:00
7,q2,sub,0,2024-03-04 12:30:00
"""


@pytest.fixture
def read(tmp_path):
    def read(content, name="log.csv", **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_log(path, LogOptions(**options))

    return read


def responses(log):
    return log.steps.drop("row").rows()


def redated(form):
    lines = [line.rsplit(",", 1) for line in CLEAN.splitlines()[1:]]
    body = (f"{start},{datetime.fromisoformat(time).strftime(form)}\n" for start, time in lines)
    return "student,item,skill,correct,time\n" + "".join(body)


def test_a_plain_log(read):
    log = read(CLEAN)
    assert log.steps["student"].to_list() == ["ann", "ann", "007", "007", "7"]
    assert log.steps["skills"].to_list() == [["add"], ["add", "sub"], ["NA"], [], ["sub"]]
    assert log.steps.sort("order")["row"].to_list() == [0, 3, 2, 4, 1]
    assert dict(log.steps.schema) == {**ALWAYS, "time": WHERE_KNOWN["time"]}
    assert log.summary() == (
        "5 responses, 3 students, 2 items, 3 skills (1 with no skill); no rows left out; "
        "put in order by “time”."
    )


SAVED = {
    "semicolons": CLEAN.replace(",", ";"),
    "tabs and Windows line ends": CLEAN.replace(",", "\t").replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "byte-order mark": "\ufeff" + CLEAN,
    "other headings": CLEAN.replace("student,item,skill", " User_ID ,Question,KC"),
    "spaces": CLEAN.replace(",", " , "),
    "empty rows": CLEAN.replace("\n007", "\n\n,,,,\n007") + "\n\n",
    "a title": 'Results, "spring"\n\n' + CLEAN,
    "true and false": CLEAN.replace(",1,", ",TRUE,").replace(",0,", ",False,"),
    "two files joined": CLEAN.replace("\n7,", "\nstudent,item,skill,correct,time\n7,"),
    "totals and a footer": CLEAN + "Total,,,3,\nExported today\n",
    "day first": redated("%d/%m/%Y %H:%M:%S"),
    "month first": redated("%m/%d/%y %I:%M:%S %p"),
    "named months": redated("%d %b %Y %H:%M:%S"),
    "with a zone": redated("%Y-%m-%dT%H:%M:%S+00:00"),
    "gzip": gzip.compress(CLEAN.encode()),
}


@pytest.mark.parametrize("way", SAVED)
def test_files_as_people_save_them(read, way):
    clean, saved = read(CLEAN), read(SAVED[way], "saved.txt")
    assert responses(saved) == responses(clean)
    assert saved.digest == clean.digest
    assert saved.originals().height == 5


def test_workbooks_parquet_and_tables(read, tmp_path):
    clean = read(CLEAN)
    table = clean.originals().with_columns(
        pl.col("correct").cast(pl.Int8).cast(pl.Boolean), pl.col("time").str.to_datetime()
    )
    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    sheet = book.create_sheet()
    for row in (["Spring"], table.columns, *table.rows()):
        sheet.append(row)
    book.save(tmp_path / "log.xlsx")
    table.write_parquet(tmp_path / "log.parquet")
    packed = read(gzip.compress((tmp_path / "log.parquet").read_bytes()), "log.parquet.gz")
    frame = pd.DataFrame(table.to_dict(as_series=False))
    for data in (
        tmp_path / "log.xlsx",
        tmp_path / "log.parquet",
        packed,
        table,
        frame,
        clean.steps,
    ):
        assert responses(as_log(data)) == responses(clean)


def test_a_padded_id_far_down_stays_text(read):
    log = read("user_id,correct\n" + "7,1\n" * 50_000 + "007,0\n")
    assert log.encoded.student.names == ["007", "7"]


@pytest.mark.parametrize(
    ("time", "expected"),
    [
        ("1709287205", "10:00:05"),
        ("1709287205000", "10:00:05"),
        ("45352.41672454", "10:00:05"),
        ("2024-03-01T11:30:05+01:30", "10:00:05"),
        ("March 1 2024 12:05 am", "00:05:00"),
        ("01.03.2024", "00:00:00"),
    ],
)
def test_spellings_of_one_moment(read, time, expected):
    log = read(f"student,correct,time\na,1,{time}\n")
    assert str(log.steps["time"][0]) == f"2024-03-01 {expected}"


def test_ambiguous_dates_are_asked_about(read):
    text = "student,correct,date,time\na,1,01/02/2024,10:00\na,0,02/01/2024,09:00\n"
    with pytest.raises(InputError, match=r"line 2.*01/02/2024.*--date-order"):
        read(text)
    assert read(text, date_order="dmy").steps["order"].to_list() == [1, 0]
    assert read(text, date_order="mdy").steps["order"].to_list() == [0, 1]


def test_ties_and_gaps_keep_the_files_order(read):
    log = read("student,correct,time\na,1,9\nb,1,1\na,0,\na,1,5\na,0,5\n")
    assert log.encoded.sequence.tolist() == [3, 4, 0, 2, 1]


def test_one_answer_is_counted_once(read):
    row = "ann,q1,{},1,2024-03-01 10:00:05\n"
    log = read(CLEAN + row.format("add") + row.format("carry"))
    assert len(log) == 5
    assert log.steps["skills"][0].to_list() == ["add", "carry"]
    assert log.left_out == {"repeated": 1, "listing another skill for the same answer": 1}


@pytest.mark.parametrize("times", [("0", "0", "0"), ("2024-03-01", "2024-03-01", "2024-03-02")])
def test_like_rows_are_real_repeats_without_an_exact_clock(read, times):
    assert len(read("student,item,correct,time\n" + "".join(f"a,q,1,{it}\n" for it in times))) == 3


def test_assistments(read):
    text = (
        "order_id,user_id,problem_id,original,correct,ms_first_response,skill_id,answer_text\n"
        "30,1,7,1,1,1500,9,\xbd\n10,1,8,1,0,-4,9,\n10,1,8,1,0,-4,9,\n"
        '20,1,5,0,0.5,20,,"1,2"\n30,1,7,1,1,1500,15.0,\n40,1,6,1,1,10,9_15,\n'
    )
    log = read(text.encode("latin-1"))
    assert log.steps.sort("order").select("item", "skills", "correct").rows() == [
        ("8", ["9"], 0),
        ("5", [], 0),
        ("7", ["9", "15"], 1),
        ("6", ["9", "15"], 1),
    ]
    assert log.steps["duration"][:2].to_list() == [1.5, None]
    assert log.column("Order_ID").to_list() == ["30", "10", "20", "40"]
    assert "1 row of scaffolding" in log.summary()


def test_kdd_steps(read):
    text = (
        "Anon Student Id\tProblem Hierarchy\tProblem Name\tProblem View\tStep Name\t"
        "Step Duration (sec)\tCorrect First Attempt\tKC(SubSkills)\n"
        's\tUnit A, Section 1\tP\t\tx\t.\t1\t"big" [a+b~~c\n'
        "s\tUnit A, Section 2\tP\t2\tx\t4\t\t\n"
    )
    steps = read(text).steps
    assert steps["item"].n_unique() == 2
    assert steps.select("unit", "view", "duration", "correct", "skills").rows() == [
        ("A", 1, None, 1, ['"big" [a+b', "c"]),
        ("A", 2, 4.0, None, []),
    ]


TRANSACTIONS = """Anon Student Id|Time|Duration (sec)|Level (Unit)|Problem Name|Problem View|\
Step Name|Selection|Outcome|KC (A)|KC (A)|KC (B)
s|02/01/2024 10:00:09|4|u|p||x||CORRECT|a|b|z
s|02/01/2024 10:00:05|5|u|p|1|x||HINT|a|b|z
s|02/01/2024 10:00:20|11|u|p|1|x||INCORRECT|a|b|z
s|02/01/2024 10:00:30|10|u|p|1||menu||||
s|02/01/2024 10:00:40|10|u|p|2||box|CORRECT||b|y
""".replace("|", "\t")


def test_transactions_roll_up(read):
    log = read(TRANSACTIONS)
    assert log.steps.select("step", "correct", "skills", "hints", "errors", "duration").rows() == [
        ("x", 0, ["a", "b"], 1, 1, 9.0),
        ("box", 1, ["b"], 0, 0, 10.0),
    ]
    assert log.steps["time"][0] == datetime(2024, 2, 1, 10, 0, 5)
    assert log.left_out == {"not part of a step": 1, "after a step's first attempt": 2}
    assert read(TRANSACTIONS, kc_model="b").steps["skills"].to_list() == [["z"], ["y"]]
    with pytest.raises(InputError, match="Choose one of: A, B"):
        read(TRANSACTIONS, kc_model="C")


def test_mapped_columns_and_an_item_to_skill_table(read, tmp_path):
    text = "Name;Aufgabe;Punkte;Zeit\nb;01;1;3\nb;1;0;4\nb;2;0;5\n"
    with pytest.raises(InputError, match=r"--column student=HEADING.*Name, Aufgabe"):
        read(text)
    (tmp_path / "q.csv").write_text("item,skill\n01,a\n01,b\n1,c\n")
    columns = {"student": "name", "item": "Aufgabe", "correct": "Punkte"}
    log = read(text, columns=columns, item_skills=tmp_path / "q.csv")
    assert log.steps["skills"].to_list() == [["a", "b"], ["c"], []]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("student,correct\n", "no responses"),
        ("student,correct\na,1\n\nb,0.5\n", "line 4, column “correct”: “0.5” is neither"),
        ("student,correct,time\na,1,2024-02-30\n", "line 2.*not a date"),
        ("student,correct,skill,note\na,1,b,c\na,1,add, subtract,c\n", "line 3.*more cells"),
        ('student,correct,skill\na,1,"b\na,1,c\na,1,d\n', "line 2.*never closed"),
        ("student,correct\nJosé,1\n".encode("latin-1"), "line 2.*UTF-8"),
        (CLEAN.encode("utf-16"), "UTF-8"),
        (gzip.compress(CLEAN.encode())[:-20], "cut short"),
        (gzip.compress(b"a" * 2**25), "expands"),
        (b"PAR1 nonsense", "damaged"),
        (b"PK\x03\x04 nonsense", "damaged"),
        ("a," * 6000, "5,000 columns"),
    ],
    ids=lambda value: "" if len(value) > 40 else None,
)
def test_bad_files_get_a_message(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


def test_stray_quotes_and_look_alike_names(read):
    log = read('student,item,correct\nAnn,6" ruler,1\nann,b,0\n')
    assert log.steps["item"].to_list() == ['6" ruler', "b"]
    assert "“Ann” and “ann”" in log.summary()


def test_encoding_and_subsets(read):
    log = pickle.loads(pickle.dumps(read(CLEAN)))
    data = log.encoded
    assert data.skill.names == ["NA", "add", "sub"]
    assert data.skill.codes.tolist() == [1, 1, 2, 0, 2]
    assert data.skill_starts.tolist() == [0, 1, 3, 4, 4, 5]
    assert (data.sequence.tolist(), data.student_starts.tolist()) == ([3, 2, 4, 0, 1], [0, 2, 3, 5])
    assert data.item.against(["q2"]).tolist() == [-1, 0, -1, 0, 0]
    part = log.take(np.array([4, 1]))
    assert part.column("student").to_list() == ["7", "ann"]
    assert part.digest != log.digest


@pytest.mark.parametrize("sample", [CLEAN, TRANSACTIONS], ids=["plain", "transactions"])
def test_damaged_files_are_read_or_refused(read, sample):
    rng, pieces = (
        np.random.default_rng(0),
        [b'"', b"\n", b"\t", b",", b"\r", b"\xff", b"\0", b"-9e99"],
    )
    outcomes = set()
    for _ in range(80):
        data = bytearray(sample.encode())
        for place in rng.integers(len(data), size=2):
            data[place : place + rng.integers(12)] = pieces[rng.integers(len(pieces))]
        try:
            log = read(bytes(data))
            assert log.originals().height == len(log.encoded.correct)
            outcomes.add("read" if log.summary() else "")
        except InputError:
            outcomes.add("refused")
    assert outcomes == {"read", "refused"}


def test_rolling_up_matches_datashops_own_steps(shared):
    ours, theirs = (
        read_log(shared / f"logs/datashop/ds96-{kind}.txt").steps
        for kind in ("transactions", "steps")
    )

    def sequences(steps):
        rows = steps.select(
            "student", "time", "item", "view", "correct", pl.col("skills").list.sort()
        )
        return sorted(sorted(it.drop("student").rows()) for it in rows.partition_by("student"))

    assert ours.height == 951
    assert sequences(ours) == sequences(theirs)


@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("logs/spanish.tsv", 103_561),
        ("logs/assistments09/train.tsv", 220_070),
        ("logs/assistments-repeated-rows.csv", 10),
        ("logs/kdd-algebra06-head.txt", 18_220),
        ("logs/datashop/geometry-transactions.txt", 5_104),
        ("strategy/test.tsv.gz", 46_717),
    ],
)
def test_real_logs(shared, name, count):
    assert len(read_log(shared / name)) == count
