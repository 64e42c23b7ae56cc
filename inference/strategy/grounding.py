"""The facts of a log, and the pairs of objects that share satisfied groundings of formulas."""

from collections.abc import Iterable, Sequence
from itertools import combinations

import numpy as np
import polars as pl

from inference.strategy.formulas import PREDICATES, Atom, Formula
from inference.strategy.memory import FIRST_KC, JOINT, KINDS, STOP, Memory

Facts = dict[str, pl.DataFrame]
NamePairs = Sequence[tuple[str, str]]
MOST_GROUNDINGS = 50_000_000


def _objects(memory: Memory, kind: str, name: str) -> list[int]:
    """A problem's name stands for that problem in every section."""
    names = memory.names[kind]
    return [memory.offsets[kind] + at for at, it in enumerate(names) if it.split(JOINT)[-1] == name]


def _named(memory: Memory, predicate: str, pairs: Iterable[tuple[str, str]]) -> pl.DataFrame:
    left, right = (
        {name: memory.offsets[kind] + at for at, name in enumerate(memory.names[kind])}
        for kind in PREDICATES[predicate]
    )
    rows = [(left[one], right[other]) for one, other in pairs if one in left and other in right]
    return pl.DataFrame(rows, {"one": pl.Int32, "other": pl.Int32}, orient="row")


def facts_of(memory: Memory, mastered: NamePairs, links: NamePairs) -> Facts:
    """Each predicate's true groundings, with objects numbered as the embedding numbers them."""
    tokens = memory.cases.tokens
    views = pl.DataFrame(memory.embedded(memory.cases), list(KINDS), orient="row")
    at = np.flatnonzero(tokens >= FIRST_KC)
    shift = memory.offsets["kc"] - FIRST_KC
    uses = views.select("student", "problem")[memory.cases.owners[at]].with_columns(
        kc=tokens[at] + shift, then=tokens[at + 1] + shift
    )
    last = tokens[at + 1] == STOP
    facts = {
        "Attempted": views.select("student", "problem"),
        "Used": uses.drop("then"),
        "Began": uses.drop("then").filter(tokens[at - 1] < FIRST_KC),
        "Ended": uses.drop("then").filter(last),
        "Followed": uses.filter(~last),
        "InSection": views.select("problem", "section"),
        "OfTemplate": views.select("problem", "template"),
        "Mastered": _named(memory, "Mastered", mastered),
        "Linked": _named(memory, "Linked", [*links, *((b, a) for a, b in links)]),
    }
    return {name: table.unique() for name, table in facts.items()}


def _matches(formula: Formula, atom: Atom, facts: Facts, memory: Memory) -> pl.DataFrame:
    """The atom's true groundings, with a column for each variable."""
    table = facts[atom.predicate]
    columns: dict[str, str] = {}
    for term, column, kind in zip(
        atom.terms, table.columns, PREDICATES[atom.predicate], strict=True
    ):
        if term not in atom.variables:
            if not (objects := _objects(memory, kind, term[1:-1])):
                raise formula.error(f"the log has no {kind} named {term}. Check its spelling.")
            table = table.filter(pl.col(column).is_in(objects))
        elif columns.setdefault(term, column) != column:
            table = table.filter(pl.col(column) == pl.col(columns[term]))
    return table.select(pl.col(column).alias(term) for term, column in columns.items())


def groundings(formula: Formula, facts: Facts, memory: Memory) -> pl.DataFrame:
    atoms = sorted(formula.atoms, key=lambda atom: atom.negated)
    found = _matches(formula, atoms.pop(0), facts, memory)
    while atoms:
        usable = (
            atom
            for atom in atoms
            if (all if atom.negated else any)(it in found.columns for it in atom.variables)
        )
        if (atom := next(usable, None)) is None:
            raise formula.error("its facts share no variable. Write them as two formulas.")
        atoms.remove(atom)
        other = _matches(formula, atom, facts, memory)
        shared = [name for name in other.columns if name in found.columns]
        if not atom.negated:
            sizes = found.join(other.group_by(shared).len("#"), on=shared)["#"]
            if (size := sizes.cast(pl.Int64).sum()) > MOST_GROUNDINGS:
                raise formula.error(
                    f"it has {size:,} groundings, over the limit of {MOST_GROUNDINGS:,}. "
                    "Use fewer variables."
                )
        found = found.join(other, on=shared, how="anti" if atom.negated else "inner")
    return found


def shared_groundings(formulas: Sequence[Formula], facts: Facts, memory: Memory) -> pl.DataFrame:
    """`one`, `other` and the summed `weight` of the groundings they share, both ways round."""
    parts = []
    for formula in formulas:
        found = groundings(formula, facts, memory)
        for one, other in combinations(found.columns, 2):
            pairs = found.select(one=one, other=other).group_by("one", "other")
            parts.append(pairs.agg(weight=pl.len() * pl.lit(formula.weight, pl.Float64)))
    pairs_once = pl.concat(parts).filter(pl.col("one") != pl.col("other"), pl.col("weight") > 0)
    both = pl.concat([pairs_once, pairs_once.select(one="other", other="one", weight="weight")])
    return both.group_by("one", "other").agg(pl.col("weight").sum()).sort("one", "other")
