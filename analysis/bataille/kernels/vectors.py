"""SIMD vectors of unsigned integers, which a kernel uses as values with the usual operators.

They are LLVM's own vector types, so the same source runs on AVX2, AVX-512, NEON or plain registers.
Arithmetic wraps, a comparison gives a mask, and an integer operand stands for that value in every lane.
"""

import operator
from collections.abc import Callable, Iterator
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils

Vector = Any
_numba: Any = extending
_helpers: Any = cgutils
_Base: Any = types.Type


class VectorType(_Base):  # type: ignore[misc]
    def __init__(self, bits: int, lanes: int) -> None:
        self.bits, self.lanes = bits, lanes
        super().__init__(f"Vector({lanes} x u{bits})")

    @property
    def llvm(self) -> Any:
        return ir.VectorType(ir.IntType(self.bits), self.lanes)


def _model(manager: Any, kind: VectorType) -> Any:
    return _numba.models.PrimitiveModel(manager, kind, kind.llvm)


_numba.register_model(VectorType)(_model)
intrinsic: Callable[[Callable[..., Any]], Callable[..., Any]] = _numba.intrinsic(prefer_literal=True)


def _spread(context: Any, builder: Any, value: Any, given: Any, kind: VectorType) -> Any:
    """Broadcast an integer to every lane. A vector is left as it is."""
    if isinstance(given, VectorType):
        return value
    lane = builder.trunc(context.cast(builder, value, given, types.int64), kind.llvm.element)
    first = builder.insert_element(kind.llvm(ir.Undefined), lane, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, VectorType(32, kind.lanes).llvm(None))


def _define(symbol: Any, emit: Callable[[Any, Any, Any], Any], gives_mask: bool = False) -> None:
    """Teach numba an operation whose left operand is a vector, and whose right is a vector or an integer."""

    def typer(left: Any, right: Any) -> VectorType | None:
        if isinstance(left, VectorType) and (right == left or isinstance(right, types.Integer)):
            return VectorType(1, left.lanes) if gives_mask else left
        return None

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        kind, given = signature.args
        return emit(builder, args[0], _spread(context, builder, args[1], given, kind))

    _numba.type_callable(symbol)(lambda context: typer)
    _numba.lower_builtin(symbol, VectorType, types.Any)(lower)


def _call(name: str) -> Callable[[Any, Any, Any], Any]:
    def emit(builder: Any, left: Any, right: Any) -> Any:
        kind = left.type
        full_name = f"llvm.{name}.v{kind.count}{kind.element}"
        function = _helpers.get_or_insert_function(
            builder.module, ir.FunctionType(kind, [kind] * 2), full_name
        )
        return builder.call(function, [left, right])

    return emit


def _compare(sign: str) -> Callable[[Any, Any, Any], Any]:
    return lambda builder, left, right: builder.icmp_unsigned(sign, left, right)


def _high_product(builder: Any, left: Any, right: Any) -> Any:
    bits, lanes = left.type.element.width, left.type.count
    wide = VectorType(2 * bits, lanes).llvm
    product = builder.mul(builder.zext(left, wide), builder.zext(right, wide))
    return builder.trunc(builder.lshr(product, wide([bits] * lanes)), left.type)


def _compiled_only(name: str, emit: Callable[[Any, Any, Any], Any]) -> Callable[[Vector, Vector], Vector]:
    def function(left: Vector, right: Vector) -> Vector:
        raise TypeError(f"{name} exists only inside a kernel")

    _define(function, emit)
    return function


minimum = _compiled_only("minimum", _call("umin"))
maximum = _compiled_only("maximum", _call("umax"))
saturating_add = _compiled_only("saturating_add", _call("uadd.sat"))
high_product = _compiled_only("high_product", _high_product)

for _name in ("add", "sub", "mul", "and_", "or_", "xor"):
    for _spelling in _name, "i" + _name.rstrip("_"):
        _define(getattr(operator, _spelling), getattr(ir.IRBuilder, _name))
_define(operator.lshift, ir.IRBuilder.shl)
_define(operator.rshift, ir.IRBuilder.lshr)
for _name, _sign in {"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}.items():
    _define(getattr(operator, _name), _compare(_sign), gives_mask=True)
_numba.type_callable(operator.invert)(
    lambda context: lambda mask: mask if isinstance(mask, VectorType) else None
)
_numba.lower_builtin(operator.invert, VectorType)(
    lambda context, builder, signature, args: builder.not_(*args)
)


@intrinsic
def where(typing: Any, mask: Any, chosen: Any, otherwise: Any) -> Any:
    """Take each lane from `chosen` if the mask is set there, else from `otherwise`. One may be an integer."""
    kind = chosen if isinstance(chosen, VectorType) else otherwise

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        choices = (_spread(context, builder, args[at], signature.args[at], kind) for at in (1, 2))
        return builder.select(args[0], *choices)

    return kind(mask, chosen, otherwise), lower


def _address(context: Any, builder: Any, signature: Any, args: Any, kind: VectorType) -> Any:
    data = context.make_array(signature.args[0])(context, builder, args[0]).data
    offset = context.cast(builder, args[1], signature.args[1], types.intp)
    return builder.bitcast(builder.gep(data, [offset]), kind.llvm.as_pointer())


@intrinsic
def load(typing: Any, array: Any, offset: Any, lanes: Any) -> Any:
    """Read a vector of `lanes` values, a constant number, from a flat offset into a contiguous array."""
    kind = VectorType(array.dtype.bitwidth, lanes.literal_value)

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, signature, args, kind), align=1)

    return kind(array, offset, lanes), lower


@intrinsic
def store(typing: Any, array: Any, offset: Any, vector: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _address(context, builder, signature, args, vector), align=1)

    return types.none(array, offset, vector), lower


def _lanes(builder: Any, vector: Any) -> Iterator[Any]:
    """Yield a vector's lanes as integers. Cutting them from 64-bit words is quicker than extracting each."""
    word, bits = ir.IntType(64), vector.type.element.width
    words = builder.bitcast(vector, VectorType(64, vector.type.count * bits // 64).llvm)
    for at in range(words.type.count):
        lanes = builder.extract_element(words, word(at))
        for shift in range(0, 64, bits):
            yield builder.and_(builder.lshr(lanes, word(shift)), word(2**bits - 1))


def _lane_addresses(context: Any, builder: Any, signature: Any, args: Any) -> Iterator[Any]:
    data = context.make_array(signature.args[0])(context, builder, args[0]).data
    for lane, place in enumerate(_lanes(builder, args[2])):
        yield builder.gep(data, [builder.add(place, place.type(lane * signature.args[1].literal_value))])


@intrinsic
def gather(typing: Any, array: Any, stride: Any, places: Any) -> Any:
    """Read a value for each lane, from the flat offset `lane * stride + place` of a contiguous array."""
    kind = VectorType(array.dtype.bitwidth, places.lanes)

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        values = kind.llvm(ir.Undefined)
        for lane, address in enumerate(_lane_addresses(context, builder, signature, args)):
            values = builder.insert_element(values, builder.load(address), ir.IntType(32)(lane))
        return values

    return kind(array, stride, places), lower


@intrinsic
def scatter(typing: Any, array: Any, stride: Any, places: Any, values: Any) -> Any:
    """Write each lane's value to the flat offset `lane * stride + place` of a contiguous array."""

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> None:
        addresses = _lane_addresses(context, builder, signature, args)
        for value, address in zip(_lanes(builder, args[3]), addresses, strict=True):
            builder.store(builder.trunc(value, values.llvm.element), address)

    return types.none(array, stride, places, values), lower


@intrinsic
def prefetch(typing: Any, array: Any, offset: Any) -> Any:
    """Ask the processor to bring an array's offset into its cache. The offset may lie outside the array."""

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> None:
        address = _address(context, builder, signature, args, VectorType(8, 1))
        # The flags mean: for reading, keep in every level of cache, data rather than code.
        operands = [address, *map(ir.IntType(32), (0, 3, 1))]
        kind = ir.FunctionType(ir.VoidType(), [operand.type for operand in operands])
        builder.call(_helpers.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0"), operands)

    return types.none(array, offset), lower


@intrinsic
def resized(typing: Any, vector: Any, bits: Any) -> Any:
    """Widen or narrow every lane of a vector to a constant number of bits."""
    kind = VectorType(bits.literal_value, vector.lanes)

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return (builder.zext if kind.bits > vector.bits else builder.trunc)(args[0], kind.llvm)

    return kind(vector, bits), lower


@intrinsic
def joined(typing: Any, first: Any, second: Any) -> Any:
    kind = VectorType(first.bits, 2 * first.lanes)

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.shuffle_vector(*args, VectorType(32, kind.lanes).llvm(list(range(kind.lanes))))

    return kind(first, second), lower


@intrinsic
def shuffle(typing: Any, source: Any, places: Any) -> Any:
    """Lane i of the result is `source[places[i]]`."""

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        # LLVM has no shuffle whose places vary, but it turns this loop over the lanes into one instruction.
        result = places.llvm(ir.Undefined)
        for lane in map(ir.IntType(32), range(places.lanes)):
            picked = builder.extract_element(args[0], builder.extract_element(args[1], lane))
            result = builder.insert_element(result, picked, lane)
        return result

    return places(source, places), lower


@intrinsic
def lane_bits(typing: Any, mask: Any) -> Any:
    """Turn a mask into an integer with a bit for each lane. Lane 0 is the lowest bit."""

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.zext(builder.bitcast(args[0], ir.IntType(mask.lanes)), ir.IntType(64))

    return types.int64(mask), lower


@intrinsic
def lowest_bit(typing: Any, bits: Any) -> Any:
    """The index of the lowest set bit. `bits` must not be 0."""
    return types.int64(types.int64), lambda context, builder, _, args: builder.cttz(*args, ir.IntType(1)(1))


@intrinsic
def count_bits(typing: Any, bits: Any) -> Any:
    return types.int64(types.int64), lambda context, builder, _, args: builder.ctpop(*args)
