"""BNT-SM's evidence tables: a row for each time slice, where 1 is false and 2 is true."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl

from inference.knowledge.arrays import Flags, Ints, starts_of
from inference.knowledge.dbn.network import Network, Node
from inference.logs.encoding import Codes, encode_names
from inference.logs.tables import open_table
from ontology.errors import InputError

UNOBSERVED = ["", "null", "nan", "na", "?"]


@dataclass(frozen=True, eq=False)
class Evidence:
    """`table` is in the file's order. The arrays are by skill, then user, then that order."""

    table: pl.DataFrame
    skills: list[str]
    starts: Ints  # skill k has the rows from starts[k]
    row: Ints  # the place in `table`
    first: Flags  # whether it opens a user's sequence
    values: Ints  # a column for each node, from 0, and -1 where unobserved
    subskills: list[str]
    uses: Flags  # a column for each subskill


class _Columns:
    def __init__(self, path: Path) -> None:
        self.file = open_table(path, {})
        headings = [heading.strip() for heading in self.file.headings]
        places = [place for place, heading in enumerate(headings) if heading]
        if len({headings[place].casefold() for place in places}) < len(places):
            raise InputError("has two columns with one heading. Rename one.", path)
        cells = self.file.read(
            [pl.col(str(it)).cast(pl.String).alias(headings[it]) for it in places]
        )
        cells = cells.select(pl.all().str.strip_chars().fill_null(""))
        filled = cells.select(pl.any_horizontal(pl.all() != "")).to_series()
        self.table, self.lines = cells.filter(filled), filled.arg_true()

    def find(self, name: str) -> pl.Series | None:
        return next((it for it in self.table if it.name.casefold() == name.casefold()), None)

    def needed(self, name: str) -> pl.Series:
        if (column := self.find(name)) is None:
            raise InputError(f"has no column “{name}”. Add it to the header.", self.file.name)
        return column

    def refuse(self, column: pl.Series, bad: Flags, wanted: str) -> None:
        if bad.any():
            row = int(bad.argmax())
            cause = f"{column.name} is “{column[row]}”. It must be {wanted}."
            raise InputError(cause, self.file.name, self.file.place(self.lines[row]))

    def names(self, name: str) -> Codes:
        column = self.needed(name)
        self.refuse(column, (column == "").to_numpy(), "filled in")
        return encode_names(column.str.normalize("NFC"))

    def numbers(self, column: pl.Series, values: int) -> Ints:
        cells = encode_names(column)
        texts = pl.Series(cells.names, dtype=pl.String)
        numbers = texts.cast(pl.Float64, strict=False).to_numpy()
        valid = (numbers >= 1) & (numbers <= values) & (numbers == np.round(numbers))
        known = valid | texts.str.to_lowercase().is_in(UNOBSERVED).to_numpy()
        wanted = "1 (false), 2 (true)" if values == 2 else f"from 1 to {values},"
        self.refuse(column, ~known[cells.codes], f"{wanted} or NULL")
        return np.where(valid, numbers - 1, -1).astype(np.int32)[cells.codes]

    def node(self, node: Node) -> Ints:
        if node.latent and self.find(node.field) is None:
            self.table = self.table.with_columns(pl.lit("NULL").alias(node.field))
        column = self.needed(node.field)
        self.table = self.table.rename({column.name: node.field})
        return self.numbers(column, node.values)


def read_evidence(
    path: Path, net: Network, chain_users: bool = False, subskills: list[str] | None = None
) -> Evidence:
    """`subskills` gives the columns that a model was fitted to, in its order."""
    columns = _Columns(path)
    skill, user = columns.names("skill"), columns.names("user")
    values = np.column_stack([columns.node(node) for node in net.nodes])
    if subskills is None and (node := net.subskills):
        prefix = f"{node.field}_".casefold()
        subskills = [it for it in columns.table.columns if it.casefold().startswith(prefix)]
        if len(subskills) != node.values:
            cause = f"has {len(subskills)} columns named {prefix}…, but node “{node.name}” has"
            raise InputError(f"{cause} {node.values} <values>. Make them agree.", path)
    uses = np.empty((len(values), len(subskills or [])), bool)
    for place, name in enumerate(subskills or []):
        uses[:, place] = columns.numbers(columns.needed(name), 2) == 1
    key = skill.codes.astype(np.int64) * len(user.names) + user.codes * (not chain_users)
    row = np.argsort(key, kind="stable")
    first, starts = np.diff(key[row], prepend=-1) != 0, starts_of(np.bincount(skill.codes))
    return Evidence(
        columns.table, skill.names, starts, row, first, values[row], subskills or [], uses[row]
    )
