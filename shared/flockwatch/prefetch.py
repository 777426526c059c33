"""Lets a kernel ask for memory before it needs it, where the processor cannot guess the address."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core.cgutils import get_or_insert_function, int32_t, voidptr_t
from numba.extending import intrinsic

AHEAD = 16  # items between asking and needing, which is about one wait for memory


@intrinsic
def _prefetch(typing: Any, array: Any, place: Any) -> Any:
    """Start loading `array[place]` into the cache. A place outside the array does no harm."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        data = context.make_array(signature.args[0])(context, builder, values[0]).data
        address = builder.bitcast(builder.gep(data, [values[1]]), voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [voidptr_t, int32_t, int32_t, int32_t])
        read, keep, as_data = int32_t(0), int32_t(3), int32_t(1)
        function = get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [address, read, keep, as_data])

    return types.void(array, types.int64), generate


prefetch: Any = _prefetch  # kernels call it without its first argument
