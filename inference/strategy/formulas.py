"""Weighted Markov-logic formulas, read from text that a researcher can edit."""

import math
import re
from dataclasses import dataclass

from ontology.errors import InputError
from resources import ROOT

DEFAULT_FORMULAS = ROOT / "strategy" / "formulas.mln"
PREDICATES = {
    "Attempted": ("student", "problem"),
    "Used": ("student", "problem", "kc"),
    "Began": ("student", "problem", "kc"),
    "Ended": ("student", "problem", "kc"),
    "Followed": ("student", "problem", "kc", "kc"),
    "InSection": ("problem", "section"),
    "OfTemplate": ("problem", "template"),
    "Mastered": ("student", "kc"),
    "Linked": ("kc", "kc"),
}
TERM = r'"[^"]*"|[A-Za-z]\w*'
ATOM = re.compile(rf"\s*(!?)\s*(\w+)\s*\(\s*((?:{TERM})(?:\s*,\s*(?:{TERM}))*)\s*\)\s*(\^|=>|$)")
COMMENT = re.compile(r'("[^"]*")|//.*')
EXAMPLE = "Write it like: 1.0 Used(s, p, k) ^ InSection(p, h)"


@dataclass(frozen=True)
class Atom:
    """A term in quotes names an object, and any other is a variable."""

    predicate: str
    terms: tuple[str, ...]
    negated: bool

    @property
    def variables(self) -> list[str]:
        return [term for term in self.terms if not term.startswith('"')]


@dataclass(frozen=True)
class Formula:
    """`A => B` is held as A and B: a grounding that is true only as A is false relates nothing."""

    weight: float
    atoms: tuple[Atom, ...]
    text: str
    file: str
    line: int

    def error(self, cause: str) -> InputError:
        return InputError(cause, self.file, f"line {self.line}")


def parse_formulas(text: str, file: str) -> list[Formula]:
    formulas = []
    for number, line in enumerate(text.splitlines(), 1):
        if line := COMMENT.sub(lambda found: found[1] or "", line).strip():
            try:
                weight, body = _weighted(line)
                atoms = _atoms(body)
                _check_variables(atoms)
            except ValueError as error:
                raise InputError(str(error), file, f"line {number}") from error
            formulas.append(Formula(weight, atoms, body, file, number))
    if not any(it.weight for it in formulas):
        raise InputError(f"has no formula with a weight above 0. {EXAMPLE}", file)
    return formulas


def _weighted(line: str) -> tuple[float, str]:
    first = line.split()[0]
    try:
        weight = float(first)
    except ValueError:
        raise ValueError(f"“{first}” is not a weight. {EXAMPLE}") from None
    if not 0 <= weight < math.inf:
        raise ValueError("a weight is 0 or more. To say the opposite, put ! before a fact.")
    return weight, line.removeprefix(first).strip()


def _atoms(body: str) -> tuple[Atom, ...]:
    atoms, at, joints = [], 0, ["^"]
    while joints[-1]:
        if not (found := ATOM.match(body, at)):
            raise ValueError(f"a fact was expected at “{body[at:] or 'the end'}”. {EXAMPLE}")
        negated, predicate, terms = bool(found[1]), found[2], tuple(re.findall(TERM, found[3]))
        if predicate not in PREDICATES:
            raise ValueError(f"“{predicate}” is not a fact. Use one of: {', '.join(PREDICATES)}.")
        if len(terms) != len(PREDICATES[predicate]):
            raise ValueError(f"write it as {predicate}({', '.join(PREDICATES[predicate])}).")
        atoms.append(Atom(predicate, terms, negated))
        joints.append(found[4])
        at = found.end()
    if joints.count("=>") > 1:
        raise ValueError("a formula has one => at most. Join the conditions with ^.")
    return tuple(atoms)


def _check_variables(atoms: tuple[Atom, ...]) -> None:
    kinds: dict[str, str] = {}
    bound = {name for atom in atoms if not atom.negated for name in atom.variables}
    for atom in atoms:
        for term, kind in zip(atom.terms, PREDICATES[atom.predicate], strict=True):
            if term not in atom.variables:
                continue
            if kinds.setdefault(term, kind) != kind:
                raise ValueError(f"{term} stands for a {kinds[term]} and a {kind}. Rename one.")
            if term not in bound:
                raise ValueError(f"{term} occurs only after !. Use it in a fact without ! too.")
        if not atom.variables:
            raise ValueError(f"{atom.predicate} has no variable here. Give it at least one.")
    if len(bound) < 2:
        raise ValueError("a formula relates objects, so it needs two variables or more.")
