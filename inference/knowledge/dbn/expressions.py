"""The little arithmetic in a BNT-SM file. The original runs it as Matlab; here it is parsed."""

import ast
import math
import operator
from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

LONGEST = 300
_OPERATORS: dict[type[ast.AST], Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}


class Cell(NamedTuple):
    """P3(T|F,T) is table P3 at (0, 1, 1): the parents' values, then the node's, from 0."""

    table: str
    place: tuple[int, ...]


class Reader:
    """Its methods raise ValueError with a cause that a user can read."""

    def __init__(self, variables: str, random: np.random.Generator) -> None:
        self._random = random
        self._variables: dict[str, float] = {}
        for statement in filter(str.strip, variables.replace("\n", ";").split(";")):
            name, _, value = statement.partition("=")
            self._variables[name.strip()] = self.number(value, {})

    def cell(self, text: str) -> Cell:
        return self._cell(_parse(text))

    def number(self, text: str, cells: Mapping[Cell, float]) -> float:
        try:
            return self._number(_parse(text), cells)
        except ArithmeticError as error:
            raise ValueError(f"“{text.strip()}” has no value") from error

    def _cell(self, node: ast.AST) -> Cell:
        match node:
            case ast.Call(ast.Name(table), [ast.BinOp(own, ast.BitOr(), parent), *others], []):
                values = [parent, *others, own]
            case ast.Call(ast.Name(table), [_, *_] as values, []):
                pass
            case _:
                raise ValueError(f"“{ast.unparse(node)}” is not a number or a cell such as P2(T|F)")
        numbers = [self._number(value, {}) for value in values]
        if not all(number.is_integer() for number in numbers):
            raise ValueError(f"the values in “{ast.unparse(node)}” must be whole numbers")
        return Cell(table, tuple(int(number) - 1 for number in numbers))

    def _number(self, node: ast.AST, cells: Mapping[Cell, float]) -> float:
        match node:
            case ast.Constant(int() | float() as value):
                return float(value)
            case ast.Name("rand") | ast.Call(ast.Name("rand"), [], []):
                return self._random.random()
            case ast.Name(name):
                if name not in self._variables:
                    raise ValueError(f"“{name}” is not defined in <var>")
                return self._variables[name]
            case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
                return _OPERATORS[type(sign)](self._number(left, cells), self._number(right, cells))
            case ast.UnaryOp(sign, operand) if type(sign) in _OPERATORS:
                return _OPERATORS[type(sign)](self._number(operand, cells))
        if (cell := self._cell(node)) not in cells:
            raise ValueError(f"“{ast.unparse(node)}” is used before it is given a value")
        return cells[cell]


def _parse(text: str) -> ast.AST:
    text = " ".join(text.split())
    if len(text) > LONGEST:
        raise ValueError(f"an expression is over {LONGEST} characters long")
    try:
        return ast.parse(text.replace("^", "**"), mode="eval").body
    except SyntaxError as error:
        raise ValueError(f"“{text}” is not arithmetic") from error
