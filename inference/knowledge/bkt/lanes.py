"""Eight floats that compiled code treats as one, so that eight restarts cost about as much as one.

numba leaves loops this short unvectorised, so the type is LLVM's own vector, which becomes
whatever SIMD the processor has. `get` gives lanes from an array of shape (n, 8) and a plain float
from one of shape (n,), so the same source compiles for both. These work in compiled code only.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

from inference.knowledge.arrays import Floats

WIDTH = 8
# To a type checker, lanes are floats.
Lanes = float
_VECTOR = ir.VectorType(ir.DoubleType(), WIDTH)
_FAST = ("arcp", "contract")


class _LanesType(types.Type):  # type: ignore[misc]
    pass


_LANES = _LanesType("lanes")
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _define(name: Callable[..., Any], typer: Callable[..., Any], emit: Callable[..., Any]) -> None:
    type_callable(name)(lambda context: typer)
    lower_builtin(name, types.VarArg(types.Any))(emit)


def _spread(context: Any, builder: Any, signature: Any, values: Any) -> list[Any]:
    """The arguments as vectors, with any plain number copied to each lane."""
    vectors = []
    for kind, value in zip(signature.args, values, strict=True):
        if kind != _LANES:
            number = context.cast(builder, value, kind, types.float64)
            one = builder.insert_element(_VECTOR(ir.Undefined), number, ir.IntType(32)(0))
            value = builder.shuffle_vector(one, one, ir.VectorType(ir.IntType(32), WIDTH)(None))
        vectors.append(value)
    return vectors


def _arithmetic(instruction: str, *operators: Callable[..., Any]) -> None:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        operands = _spread(context, builder, signature, values)
        return getattr(builder, instruction)(*operands, flags=_FAST)

    for name in operators:
        type_callable(name)(lambda context: lambda a, b: _LANES if _LANES in (a, b) else None)
        for pair in ((_LANES, _LANES), (_LANES, types.Number), (types.Number, _LANES)):
            lower_builtin(name, *pair)(emit)


_arithmetic("fadd", operator.add, operator.iadd)
_arithmetic("fsub", operator.sub, operator.isub)
_arithmetic("fmul", operator.mul, operator.imul)
_arithmetic("fdiv", operator.truediv, operator.itruediv)


def get(array: Floats, row: int) -> Lanes:
    raise NotImplementedError


def put(array: Floats, row: int, value: Lanes) -> None:
    raise NotImplementedError


def add(array: Floats, row: int, value: Lanes) -> None:
    raise NotImplementedError


def below(a: Lanes, b: Lanes, then: Lanes, otherwise: Lanes) -> Lanes:
    """`then` in the lanes where a < b, else `otherwise`."""
    raise NotImplementedError


def sqrt(value: Lanes) -> Lanes:
    raise NotImplementedError


def log(value: Lanes) -> Lanes:
    raise NotImplementedError


def _address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    kind = signature.args[0]
    data = context.make_array(kind)(context, builder, values[0]).data
    row = context.cast(builder, values[1], signature.args[1], types.intp)
    element = _VECTOR if kind.ndim == 2 else ir.DoubleType()
    return builder.gep(builder.bitcast(data, element.as_pointer()), [row])


def _element(array: Any) -> Any:
    if array.dtype == types.float64 and array.layout == "C":
        return _LANES if array.ndim == 2 else types.float64
    return None


def _get(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.load(_address(context, builder, signature, values), align=8)


def _writer(adding: bool) -> Callable[..., Any]:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        address, value = _address(context, builder, signature, values), values[2]
        if signature.args[0].ndim == 2:
            value = _spread(context, builder, signature.replace(args=signature.args[2:]), [value])[
                0
            ]
        if adding:
            value = builder.fadd(builder.load(address, align=8), value, flags=_FAST)
        builder.store(value, address, align=8)
        return context.get_dummy_value()

    return emit


def _below(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    a, b, then, otherwise = _spread(context, builder, signature, values)
    return builder.select(builder.fcmp_ordered("<", a, b), then, otherwise)


def _intrinsic(name: str) -> Callable[..., Any]:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        kind = values[0].type
        suffix = f"v{WIDTH}f64" if kind == _VECTOR else "f64"
        shape = ir.FunctionType(kind, [kind])
        function = cgutils.get_or_insert_function(builder.module, shape, f"llvm.{name}.{suffix}")
        return builder.call(function, values)

    return emit


_define(get, lambda array, row: _element(array), _get)
_define(put, lambda array, row, value: _element(array) and types.none, _writer(adding=False))
_define(add, lambda array, row, value: _element(array) and types.none, _writer(adding=True))
_define(below, lambda a, b, then, otherwise: _LANES, _below)
_define(sqrt, lambda value: value, _intrinsic("sqrt"))
_define(log, lambda value: value, _intrinsic("log"))


def empty(rows: int) -> Floats:
    """Rows of lanes, each within one cache line."""
    spare = np.empty((rows + 1) * WIDTH)
    skip = -spare.ctypes.data % 64 // 8
    return spare[skip : skip + rows * WIDTH].reshape(rows, WIDTH)
