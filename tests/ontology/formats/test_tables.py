import datetime
import io
import zipfile

import openpyxl
import pytest

from ontology.errors import InputError
from ontology.formats import link_table, tables, workbook

CLEAN = 'source,relation,target\n007,"is, sort of",NA\nNO,,1.10\n'
LINKS = [("007", "is, sort of", "NA"), ("NO", "", "1.10")]


def xlsx(*sheets, formats=()):
    book, stream = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    for cell, shape in formats:
        sheet[cell].number_format = shape
    book.save(stream)
    return stream.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        f"```csv\n{CLEAN}```",
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        'My "map, week 1\n\n,,\n' + CLEAN + ",,\n\n",
        "sep=;\n SOURCE ;Linking phrase;Target;;\n007 ; is, sort of;NA;;\nNO;;1.10",
        "note\tto\tfrom\tlink\nx\tNA\t007\tis, sort of\n\t1.10\tNO\n",
        CLEAN.replace(" sort", "\nsort") + "source,relation,target\n",
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(text, parse, links):
    assert links(parse(text, "map.CSV")) == LINKS


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ('a,is,"b\nc,is,d\n', "line 2: a quote opens"),
        ('a,is,b\nc,is,"d', "line 3: a quote opens"),
        ('a,is,"b\nc,is,"d"\n', "line 2: a quote opens"),
        ('a,is,"b\nc,is,5"\ne,is,f\n', "line 2: a quote opens"),
        ("a,is,b,c\n", "line 2: this row has more"),
        ("\n\na,is,\n", "line 4: this row has no target"),
        ("a,is," + "b" * 2001, "over 2,000 letters"),
    ],
)
def test_a_bad_row_is_named(rows, message, refusal):
    assert message in refusal("source,relation,target\n" + rows, "map.csv")


def test_an_unclear_header_is_not_guessed(refusal):
    assert "source,relation,target" in refusal("source,verb,target\na,is,b", "map.csv")
    assert "two columns" in refusal("source,relation,target,target\na,is,b,c", "map.csv")


def test_a_workbook_gives_the_text_that_it_shows():
    rows = [["Roster"], [], ["id", "mark", "ok", "on"], [7, 1.1, True, datetime.date(2020, 1, 2)]]
    data = xlsx([["notes"]], [*rows, [12.0]], formats=[("A4", "000"), ("B4", "0.00")])
    assert tables.read_rows(data, "a.xlsx", lambda cells: "id" in cells) == [
        (3, ["id", "mark", "ok", "on"]),
        (4, ["007", "1.10", "TRUE", "2020-01-02"]),
        (5, ["12", "", "", ""]),
    ]


def test_workbooks_that_are_ambiguous_damaged_or_huge_are_refused(refusal, monkeypatch):
    table = [link_table.COLUMNS, ("a", "is", "b")]
    assert "several sheets" in refusal(xlsx(table, table), "map.xlsx")
    assert "not a whole" in refusal(xlsx(table)[:-40], "map.xlsx")
    monkeypatch.setattr(workbook, "MOST_CELLS", 5)
    assert "over 5 cells" in refusal(xlsx(table), "map.xlsx")
    monkeypatch.setattr(workbook, "LARGEST_UNPACKED", 2**20)
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet.xml", b" " * 2**21)
    assert "unpacks to over 1 MB" in refusal(stream.getvalue(), "map.xlsx")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a\tis\tb\r\nc\t\td\r\n", [("a", "is", "b"), ("c", "", "d")]),
        ("To\tFrom\tLink\nb\ta\tis", [("a", "is", "b")]),
        ("\ta\tb\n\tc\td", [("a", "", "b"), ("c", "", "d")]),
        ('"a\nb"\tis\tc\n"Big" data\tis\td', [("a b", "is", "c"), ('"Big" data', "is", "d")]),
        ("a, is, b", [("a", "is", "b")]),
        ("", []),
    ],
)
def test_pasted_cells(text, expected, links):
    assert links(link_table.from_text(text)) == expected


def test_one_pasted_column_is_concepts_and_four_are_refused():
    concepts = link_table.from_text("salt, iodised\nsugar\n").as_map().concepts.values()
    assert [it.label for it in concepts] == ["salt, iodised", "sugar"]
    with pytest.raises(InputError, match="over three columns"):
        link_table.from_text("a\tb\tc\td")


def test_cmaptools_text_has_no_header_and_no_quoting(parse, links, refusal):
    source = parse('"a\tis\tb\nb\t????\tc"\n????\tis\tc\n', "map.txt")
    assert links(source) == [('"a', "is", "b"), ("b", "", 'c"')]
    assert source.notice() == "Left out: links to unlabelled concepts (1)."
    assert links(parse('"a"\t"is"\t"5"" b"', "map.txt")) == [("a", "is", '5" b')]
    assert "is empty" in refusal("\n", "map.txt")
    assert "tabs" in refusal("Dear class,\nsee you soon", "letter.txt")


def test_a_formula_is_written_as_text(parse):
    drawn = parse("source,relation,target\n=1+1,is,@x", "map.csv").as_map()
    assert link_table.write(drawn).splitlines()[1] == b"'=1+1,is,'@x"
    sheet = openpyxl.load_workbook(io.BytesIO(link_table.write_workbook(drawn))).active
    assert (sheet["A2"].value, sheet["A2"].data_type) == ("=1+1", "s")
