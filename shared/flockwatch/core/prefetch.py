"""Lets a kernel ask for memory before it needs it, where the processor cannot guess the address."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

AHEAD = 16  # items between asking and needing, which is about one wait for memory


@intrinsic
def _prefetch(typing: Any, array: Any, place: Any) -> Any:
    """Start loading `array[place]` into the cache. A place outside the array does no harm."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        data = context.make_array(signature.args[0])(context, builder, values[0]).data
        pointer, flag = ir.IntType(8).as_pointer(), ir.IntType(32)
        address = builder.bitcast(builder.gep(data, [values[1]]), pointer)
        kind = ir.FunctionType(ir.VoidType(), [pointer, flag, flag, flag])
        read, keep, as_data = flag(0), flag(3), flag(1)
        function = builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=kind)
        builder.call(function, [address, read, keep, as_data])

    return types.void(array, types.int64), generate


prefetch: Any = _prefetch  # kernels call it without its first argument
