"""Open a table as it was saved: find its header and separator, and read cells as text."""

import csv
import gzip
import io
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl

from inference.logs.headings import dialect_of, recognised
from ontology.errors import InputError
from ontology.files import decode

LARGEST_LOG = 32 * 2**30
# Real logs shrink 5 to 40 times, and a file built to fill a disk about 1,000 times.
MOST_EXPANSION, ALWAYS_EXPANDED = 250, 16 * 2**20
MOST_COLUMNS = 5_000
HEAD_BYTES, HEAD_ROWS, BLOCK = 2**18, 50, 2**22
SEPARATORS = "\t,;|"
Row = Sequence[str]
# Polars panics on some damaged files.
UNREADABLE = (pl.exceptions.PolarsError, pl.exceptions.PanicException)
# Catches cells past the header's end, which polars overlooks unless every column is read.
_EXTRA = " extra"


@dataclass(frozen=True)
class Table:
    """Columns go by their place, as "0", "1" and so on, because headings may repeat."""

    name: str
    headings: list[str]
    data: pl.LazyFrame | Path
    first_line: int = 1
    separator: str = ","
    quoted: bool = True
    sample: Sequence[Row] = ()
    # The temporary copy that `data` names lasts as long as this does.
    scratch: TemporaryDirectory[str] | None = field(default=None, repr=False)

    @classmethod
    def of(cls, frame: pl.DataFrame | pl.LazyFrame, name: str) -> "Table":
        headings = frame.collect_schema().names()
        numbered = frame.lazy().rename({it: str(place) for place, it in enumerate(headings)})
        return cls(name, headings, numbered)

    def scan(self, integers: Iterable[int] = ()) -> pl.LazyFrame:
        if isinstance(self.data, pl.LazyFrame):
            return self.data
        types: dict[str, pl.DataType] = {
            str(place): pl.String() for place in range(len(self.headings))
        }
        types |= {str(place): pl.Int64() for place in integers} | {_EXTRA: pl.String()}
        return pl.scan_csv(
            self.data,
            has_header=False,
            skip_lines=self.first_line - 1,
            separator=self.separator,
            quote_char='"' if self.quoted else None,
            schema=types,
            missing_columns="insert",
            # ASSISTments is Latin-1, but only in the typed answers, which no model reads.
            encoding="utf8-lossy" if dialect_of(self.headings) == "assistments" else "utf8",
            glob=False,
            raise_if_empty=False,
        )

    def collect(self, columns: Sequence[pl.Expr], integers: Iterable[int] = ()) -> pl.DataFrame:
        """One try at reading, which raises polars' own errors."""
        if isinstance(self.data, pl.LazyFrame):
            return self.data.select(columns).collect(engine="streaming")
        spilt = pl.col(_EXTRA).is_not_null().alias(_EXTRA)
        frame = self.scan(integers).select(*columns, spilt).collect(engine="streaming")
        if frame.drop_in_place(_EXTRA).any():
            raise pl.exceptions.ShapeError("a row has more cells than the header")
        return frame

    def read(self, columns: Sequence[pl.Expr]) -> pl.DataFrame:
        try:
            return self.collect(columns)
        except UNREADABLE as error:
            if isinstance(self.data, pl.LazyFrame):
                cause = str(error).partition("\n")[0]
                raise InputError(f"can't be read ({cause}). Save it again.", self.name) from error
        # Python's reader is slow, but it allows stray quotes and knows its line numbers.
        with _explained(self.name), self.data.open("rb") as stream:
            lines = (decode_line(line, n, self.name) for n, line in enumerate(stream, 1))
            rows = _rows(islice(lines, self.first_line - 1, None), self.separator, self.quoted)
            copy = _copied(self, rows)
        return copy.collect(columns)

    def first_rows(self, count: int) -> tuple[tuple[object, ...], ...]:
        width = len(self.headings)
        if not self.sample:
            return tuple(self.scan().head(count).select(map(str, range(width))).collect().rows())
        return tuple((*row, *[""] * width)[:width] for row in self.sample[:count])

    def place(self, row: int) -> str:
        return f"{'line' if isinstance(self.data, Path) else 'row'} {self.first_line + row}"


def decode_line(line: bytes, number: int, name: str) -> str:
    try:
        return decode(line, name)
    except InputError as error:
        raise InputError(error.cause, name, f"line {number}") from error


@contextmanager
def _explained(name: str) -> Iterator[None]:
    try:
        yield
    except (gzip.BadGzipFile, EOFError, zlib.error, zipfile.BadZipFile) as error:
        raise InputError("is damaged or cut short. Copy it again.", name) from error
    except OSError as error:
        raise InputError(f"can't be read ({error.strerror}). Check the path.", name) from error


def _rows(lines: Iterable[str], separator: str, quoted: bool = True) -> Iterator[Row]:
    quoting = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
    return csv.reader(lines, delimiter=separator, quoting=quoting, skipinitialspace=True)  # type: ignore[arg-type]


def _copied(table: Table, rows: Iterable[Row]) -> Table:
    """The same table, from its rows written as plain CSV."""
    scratch, width, line = TemporaryDirectory(), len(table.headings), table.first_line
    copy = Path(scratch.name, "table.csv")
    with copy.open("w", encoding="utf-8", newline="") as stream:
        stream.write("\n" * (table.first_line - 1))
        writer = csv.writer(stream)
        try:
            for cells in rows:
                if any(cell.strip() for cell in cells[width:]):
                    raise csv.Error("more cells than the header has")
                if any(it.count("\n") > 1 and it.count(table.separator) > width for it in cells):
                    raise csv.Error("a quote that is never closed")
                writer.writerow([*cells, *[""] * width][:width])
                line += 1
        except csv.Error as error:
            cause = f"can't be split into cells ({error}). Check its quotes and separators."
            raise InputError(cause, table.name, f"line {line}") from error
    return replace(table, data=copy, separator=",", quoted=True, scratch=scratch)


def _header(rows: Sequence[Row], chosen: Mapping[str, str]) -> tuple[tuple[int, int], int]:
    """The likeliest header's merit and place: it names most roles, or else is the fullest."""

    def merit(cells: Row) -> tuple[int, int]:
        roles = recognised(cells[:MOST_COLUMNS], chosen)
        return roles * (roles > 1), sum(bool(cell.strip()) for cell in cells)

    merits = [merit(cells) for cells in rows] or [(0, 0)]
    return max(merits), merits.index(max(merits))


def _headings(cells: Row, name: str) -> list[str]:
    if not any(cell.strip() for cell in cells):
        raise InputError("is empty. Export it again.", name)
    if len(cells) > MOST_COLUMNS:
        raise InputError(f"has over {MOST_COLUMNS:,} columns. Give one row per response.", name)
    return [cell.strip() for cell in cells]


def _rewritten(blocks: Iterable[bytes], limit: int, name: str) -> TemporaryDirectory[str]:
    scratch = TemporaryDirectory()
    with Path(scratch.name, "table").open("wb") as copy:
        for block in blocks:
            copy.write(block)
            _check_expansion(copy.tell(), limit, name)
    return scratch


def _check_expansion(size: int, packed: int, name: str) -> None:
    if size > min(LARGEST_LOG, max(ALWAYS_EXPANDED, MOST_EXPANSION * packed)):
        raise InputError(
            f"expands to over {MOST_EXPANSION} times its size, or past {LARGEST_LOG >> 30} GB. "
            "If it is a real log, unpack it or save it as CSV first.",
            name,
        )


def _split(line: str, separator: str) -> Row:
    try:
        return next(_rows([line], separator), [])
    except csv.Error:
        return []


def _text(path: Path, head: bytes, name: str, chosen: Mapping[str, str]) -> Table:
    if head.startswith((b"\xff\xfe", b"\xfe\xff")):
        decode(head, name)
    # The head may end inside a character, and the body's encoding is checked when it is read.
    lines = head.decode("utf-8-sig", "replace").split("\n", HEAD_ROWS + 200)[: HEAD_ROWS + 200]
    (_, start), separator = max(
        (
            (_header([_split(it, sep) for it in lines[:HEAD_ROWS]], chosen), sep)
            for sep in SEPARATORS
        ),
        key=lambda it: it[0][0],
    )
    headings = _headings(_split(lines[start], separator), name)
    # DataShop never quotes a cell, and its KC names have quotes in them.
    bare = separator == "\t" and dialect_of(headings) in ("steps", "transactions")
    sample = [_split(line, separator) for line in lines[start + 1 : -1]]
    quoted = not bare or lines[start].startswith('"')
    return Table(name, headings, path, start + 2, separator, quoted, sample)


def _workbook(path: Path, name: str, chosen: Mapping[str, str]) -> Table:
    from openpyxl import load_workbook

    with zipfile.ZipFile(path) as archive:
        _check_expansion(sum(it.file_size for it in archive.infolist()), path.stat().st_size, name)
    try:
        with (
            path.open("rb") as stream,
            closing(load_workbook(stream, read_only=True, data_only=True)) as book,
        ):
            sheets = []
            for sheet in book.worksheets:
                sheet.reset_dimensions()
                rows = (["" if it is None else str(it) for it in row] for row in sheet.values)
                head = list(islice(rows, HEAD_ROWS)) or [[]]
                sheets.append((*_header(head, chosen), head, rows))
            _, start, head, rows = max(sheets, key=lambda it: it[0])
            table = Table(name, _headings(head[start], name), path, start + 2)
            return _copied(table, chain(head[start + 1 :], islice(rows, 2**20)))
    except InputError:
        raise
    except Exception as error:  # openpyxl has no error of its own for a broken workbook.
        cause = "is a zip but not a readable workbook. Unpack it, or save it again as .xlsx."
        raise InputError(cause, name) from error


def open_table(path: Path, chosen: Mapping[str, str], name: str = "", depth: int = 0) -> Table:
    """The kind of file is told from its first bytes. `chosen` helps to find the header."""
    name = name or str(path)
    with _explained(name), path.open("rb") as stream:
        head, size = stream.read(HEAD_BYTES), path.stat().st_size
        stream.seek(0)
        if size > LARGEST_LOG:
            raise InputError(f"is over the limit of {LARGEST_LOG >> 30} GB. Split it.", name)
        if head.startswith(b"PK\x03\x04"):
            return _workbook(path, name, chosen)
        if head.startswith(b"PAR1"):
            try:
                return Table.of(pl.scan_parquet(path, glob=False, hive_partitioning=False), name)
            except UNREADABLE as error:
                raise InputError("is damaged or cut short. Copy it again.", name) from error
        if head.startswith(b"\x1f\x8b") and not depth:
            unpacked = gzip.GzipFile(fileobj=stream)
            scratch = _rewritten(iter(lambda: unpacked.read(BLOCK), b""), size, name)
        elif b"\0" in head[:16] and not head.startswith((b"\xff\xfe", b"\xfe\xff")):
            raise InputError("is not a table. Save it as CSV, TSV, XLSX or Parquet.", name)
        elif b"\r" in head[:-1].partition(b"\n")[0][:-1] and not head.startswith(b"\xff\xfe"):
            # Old Mac line ends. Latin-1 passes every byte through unchanged.
            text = io.TextIOWrapper(stream, "latin-1")
            blocks = iter(lambda: text.read(BLOCK).encode("latin-1"), b"")
            scratch = _rewritten(blocks, size, name)
        else:
            return _text(path, head, name, chosen)
    table = open_table(Path(scratch.name, "table"), chosen, name, depth + 1)
    return table if table.scratch else replace(table, scratch=scratch)
