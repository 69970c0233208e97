"""Seeded calls of every tf op that Sluice evaluates.

A case is a function of tensors, and the arrays to give it. Lists and numbers in
a call are constants of the graph; arrays are its inputs.
"""

import dataclasses
import inspect
import itertools

import numpy as np
import tensorflow as tf
from tensorflow.python.framework import op_def_library, op_def_registry

BFLOAT16 = tf.bfloat16.as_numpy_dtype
FLOATS = [np.float32, np.float64, np.float16, BFLOAT16]
INTEGERS = [np.int8, np.int16, np.int32, np.int64, np.uint8, np.uint16, np.uint32, np.uint64]
COMPLEX = [np.complex64, np.complex128]
REALS = FLOATS + INTEGERS
NUMBERS = REALS + COMPLEX
ALL = NUMBERS + [np.bool_, np.bytes_]
INDICES = [np.int32, np.int64]
op = tf.raw_ops


@dataclasses.dataclass
class Case:
    name: str
    function: object
    inputs: list
    # For what eager TensorFlow cannot run: references, fused ops and v1 control flow.
    needs_session: bool = False


def allowed(name, dtypes=ALL, attr="T"):
    """Those of `dtypes` that the op's signature allows."""
    for definition in op_def_registry.get(name).attr:
        if definition.name == attr and (types := definition.allowed_values.list.type):
            return [d for d in dtypes if tf.as_dtype(d).as_datatype_enum in types]
    return dtypes


def call(op_name, *operands, **attrs):
    """Calls an op with its operands in order."""
    definition = op_def_registry.get(op_name)
    names = [arg.name for arg in definition.input_arg]
    if op_name.startswith("_"):
        # An internal op has no wrapper to ask for the defaults.
        derived = {name for a in definition.input_arg for name in (a.type_attr, a.number_attr)}
        defaults = [a.name for a in definition.attr if a.HasField("default_value")]
        attrs = {name: None for name in defaults if name not in derived} | attrs
        return op_def_library.apply_op(op_name, **dict(zip(names, operands, strict=True)), **attrs)
    function = getattr(op, op_name)
    # The wrapper renames some operands, but keeps their order.
    names = list(inspect.signature(function).parameters)[: len(names)]
    return function(**dict(zip(names, operands, strict=True)), **attrs)


class Cases:
    def __init__(self, seed):
        self.random = np.random.default_rng(seed)
        self.all = []

    def pick(self, choices):
        return choices[self.random.integers(len(choices))]

    def between(self, low, high):
        return int(self.random.integers(low, high + 1))

    def flag(self):
        return bool(self.between(0, 1))

    def shape(self, low=0, high=4, empty=True):
        dims = [self.between(1, 4) for _ in range(self.between(low, high))]
        if dims and empty and self.between(0, 9) == 0:
            dims[self.between(0, len(dims) - 1)] = 0
        return dims

    def axis(self, shape):
        return self.between(-len(shape), len(shape) - 1)

    def broadcastable(self, shape):
        return [self.pick([d, d, 1]) for d in shape[self.between(0, len(shape)) :]]

    def array(self, shape, dtype=np.float32, low=-4, high=4):
        if dtype is np.bytes_:
            return np.array(self.random.choice([b"", b"a", b"bc", b"def"], shape))
        if dtype is np.bool_:
            return np.array(self.random.integers(0, 2, shape), dtype)
        if dtype in INTEGERS:
            low = max(low, np.iinfo(dtype).min)
            return np.array(self.random.integers(low, high + 1, shape), dtype)
        values = self.random.uniform(low, high, shape)
        if dtype in COMPLEX:
            values = values + 1j * self.random.uniform(low, high, shape)
        return np.array(values).astype(dtype)

    def indices(self, shape, limit):
        return self.array(shape, self.pick(INDICES), 0, limit - 1)

    def extremes(self, dtype):
        if dtype in INTEGERS:
            info = np.iinfo(dtype)
            return np.array([info.min, info.min + 1, info.max, 0, 1, 2, 7, info.max // 2], dtype)
        return np.array([np.nan, np.inf, -np.inf, 0, -0.0, 1, -1, 0.5, 2.5, -1.5, 30], dtype)

    def compose(self, name, function, *inputs, **flags):
        self.all.append(Case(name, function, [np.asarray(x) for x in inputs], **flags))

    def call(self, op_name, *operands, **attrs):
        """A case of one op, with its operands in order."""
        flat = tf.nest.flatten(operands)
        places = [i for i, x in enumerate(flat) if isinstance(x, np.ndarray)]
        is_internal = op_name.startswith("_")

        def function(*tensors):
            values = list(flat)
            for place, tensor in zip(places, tensors, strict=True):
                values[place] = tensor
            return call(op_name, *tf.nest.pack_sequence_as(operands, values), **attrs)

        shown = tf.nest.map_structure(
            lambda x: f"{x.dtype}{list(x.shape)}" if isinstance(x, np.ndarray) else x, operands
        )
        inputs = [flat[place] for place in places]
        name = f"{op_name}{shown} {attrs}"
        self.compose(name, function, *inputs, needs_session=is_internal)


def ints(values):
    """A constant of integers that keeps its type when it is empty."""
    return Constant(np.array(values, np.int32))


@dataclasses.dataclass(repr=False)
class Constant:
    value: np.ndarray

    def __repr__(self):
        return str(self.value.tolist())

    def __tf_tensor__(self, dtype=None, name=None):
        return tf.constant(self.value, name=name)


UNARY = """Abs Acos Acosh Asin Asinh Atan Atanh Ceil Conj Cos Cosh Digamma Elu Erf Erfc Exp Expm1
Floor Inv Invert IsFinite IsInf IsNan Lgamma Log Log1p Neg OnesLike PopulationCount Reciprocal Relu
Relu6 Rint Round Rsqrt Selu Sigmoid Sign Sin Sinh Softplus Softsign Sqrt Square Tan Tanh
ZerosLike""".split()
BINARY = """Add AddV2 Atan2 BitwiseAnd BitwiseOr BitwiseXor DivNoNan Equal Greater GreaterEqual
LeftShift Less LessEqual Maximum Minimum Mul MulNoNan NotEqual RightShift SquaredDifference Sub
Xdivy Xlog1py Xlogy""".split()
DIVISIONS = "Div FloorDiv FloorMod Mod RealDiv TruncateDiv TruncateMod".split()
GRADIENTS = """EluGrad LeakyReluGrad ReciprocalGrad Relu6Grad ReluGrad RsqrtGrad SeluGrad
SigmoidGrad SoftplusGrad SqrtGrad TanhGrad""".split()


def elementwise(c):
    for name in UNARY:
        # TensorFlow's kernel rounds every integer to 0, and tf.round avoids it.
        for dtype in allowed(name, FLOATS if name == "Round" else NUMBERS):
            low = 1 if name in ("Digamma", "Inv", "Reciprocal") and dtype is not np.float32 else -4
            c.call(name, c.array(c.shape(), dtype, low))
        for dtype in allowed(name, [np.float32, np.int8]):
            if dtype is np.float32 or name not in ("Inv", "Reciprocal"):
                c.call(name, c.extremes(dtype))
    for name in BINARY + DIVISIONS + ["Pow"]:
        for dtype in allowed(name, ALL if "Equal" in name else NUMBERS):
            shape = c.shape()
            x, y = (c.array(c.broadcastable(shape), dtype, -9, 9) for _ in range(2))
            if name in DIVISIONS:
                y[y == 0] = 3
            if name == "Pow":
                x, y = c.array(x.shape, dtype), c.array(y.shape, dtype, 0, 3)
            c.call(name, x, y)
        for dtype in allowed(name, [np.float32, np.int8, np.uint16, np.int64, np.uint64]):
            x = y = c.extremes(dtype)
            if dtype in INTEGERS and name not in BINARY:
                y = y[y > 0] if name == "Pow" else y[y != 0]
            c.call(name, x[:, None], y)
    for name in GRADIENTS:
        for dtype in allowed(name, [np.float32, np.complex64]):
            c.call(name, c.array([3, 4], dtype, -7, 7), c.array([3, 4], dtype, -7, 7))
    for name in ["Angle", "ComplexAbs", "Imag", "Real"]:
        c.call(name, c.array(c.shape(), np.complex64))
        c.call(name, c.array(c.shape(), np.complex128), Tout=tf.float64)
    for source, target in itertools.product(NUMBERS + [np.bool_], repeat=2):
        # A negative float has no defined value as an unsigned integer.
        low = 0 if source not in INTEGERS and np.dtype(target).kind == "u" else -100
        c.call("Cast", c.array([7], source, low, 100), DstT=target)
    for source, target in itertools.product(INTEGERS, [np.int8, np.uint32, np.float32]):
        c.call("Cast", c.extremes(source), DstT=target)
    for target in [np.float16, BFLOAT16]:
        scaled = c.array([200]) * np.exp2(c.array([200], np.int32, -28, 18)).astype(np.float32)
        c.compose("round", lambda x, t=target: tf.bitcast(tf.cast(x, t), tf.int16), scaled)
        c.call("Cast", c.extremes(np.float32), DstT=target)
    c.compose(
        "truncate",
        lambda x: tf.bitcast(op.Cast(x=x, DstT=tf.bfloat16, Truncate=True), tf.int16),
        c.array([50]),
    )
    for shape, source, target in [([3], np.int32, np.uint8), ([3, 2], np.int16, np.uint32)]:
        c.call("Bitcast", c.array(shape, source, -99, 99), type=target)
    for dtype in ALL:
        shape = c.shape()
        mask = c.array(c.broadcastable(shape), np.bool_)
        c.call("SelectV2", mask, c.array(shape, dtype), c.array(c.broadcastable(shape), dtype))
        mask = c.array(c.pick([shape, shape[:1], []]), np.bool_)
        c.call("Select", mask, c.array(shape, dtype), c.array(shape, dtype))
    for dtype in [np.float32, np.int32]:
        c.call("AddN", [c.array([2, 3], dtype) for _ in range(3)])
        c.call("ClipByValue", c.array([9], dtype), np.array(-1, dtype), np.array(2, dtype))
        c.call("Bucketize", c.array([9], dtype), boundaries=[-1.5, 0, 2])
    for name in ["LogicalAnd", "LogicalOr"]:
        c.call(name, c.array([4, 1], np.bool_), c.array([5], np.bool_))
    c.call("LogicalNot", c.array([5], np.bool_))
    c.call("LeakyRelu", c.array([9]), alpha=1.5)
    c.call("Complex", c.array([2, 1]), c.array([3]))
    c.call("ApproximateEqual", c.array([9]), c.array([9]), tolerance=2.0)
    c.call("CheckNumerics", c.array([3]), message="m")
    c.call("Equal", c.array([2]), c.array([3]), incompatible_shape_error=False)
    c.call("StringJoin", [c.array([3], np.bytes_), c.array([], np.bytes_)], separator="-")


def reductions(c):
    for name in ["Sum", "Prod", "Max", "Min", "Mean", "All", "Any"]:
        dtypes = [np.bool_] * 4 if name in ("All", "Any") else allowed(name, NUMBERS)
        for dtype in dtypes * 2:
            shape = c.shape(0, 2 if name == "Prod" else 4)
            axes = [a - c.pick([0, len(shape)]) for a in range(len(shape)) if c.flag()]
            x = c.array(shape, dtype, -2, 2)
            c.call(name, x, ints(axes), keep_dims=c.flag())
    for name in ["Max", "Min", "Sum"]:
        c.call(name, np.array([[1, np.nan, 2], [1, np.inf, 3]], np.float32), 1)
    c.call("Mean", c.array([3, 300], np.int8, 50, 127), 1)
    c.call("Sum", c.array([3, 1001]), 1)
    for dtype in REALS:
        shape = c.shape(1, empty=False)
        for name in ["ArgMax", "ArgMin"]:
            c.call(name, c.array(shape, dtype), c.axis(shape), output_type=c.pick(INDICES))
        for name in ["Cumsum", "Cumprod"]:
            c.call(name, c.array(shape, dtype), c.axis(shape), exclusive=c.flag(), reverse=c.flag())
        c.call("TopKV2", c.array(shape, dtype), c.between(0, shape[-1]))
    for dtype, kind in itertools.product([np.float32, np.int32], ["Sum", "Prod", "Max", "Min"]):
        data = c.array([6] + c.shape(0, 2), dtype)
        c.call(f"UnsortedSegment{kind}", data, c.array([6], np.int32, -1, 4), 6)
        c.call(f"UnsortedSegment{kind}", c.array([2, 3, 2], dtype), c.indices([2, 3], 3), 3)
        c.call(f"Segment{kind}", data, np.sort(c.indices([6], 6)))
    c.call("SegmentMean", c.array([6, 2]), np.sort(c.indices([6], 5)))
    for name in ["LowerBound", "UpperBound"]:
        c.call(name, np.sort(c.array([2, 7], np.int32)), c.array([2, 5], np.int32))
    c.call("L2Loss", c.array([3, 2]))


def strided_slice(c, shape):
    """The operands and masks of a slice of `shape`."""
    masks = dict.fromkeys(["begin", "end", "ellipsis", "new_axis", "shrink_axis"], 0)
    begin, end, strides, dims = [], [], [], list(shape)
    while not begin or (dims and c.between(0, 5)):
        kind = c.pick(["range"] * 4 + ["ellipsis", "new_axis", "shrink_axis"])
        bit = 1 << len(begin)
        entry = [c.between(-6, 6), c.between(-6, 6), c.pick([1, 1, 2, 3, -1, -2])]
        if kind == "ellipsis" and not masks["ellipsis"]:
            rest = dims[c.between(0, len(dims)) :]
            dims, masks[kind] = rest, bit
        elif kind == "new_axis" or not dims:
            masks["new_axis"] |= bit
        elif (size := dims.pop(0)) and kind == "shrink_axis":
            masks[kind] |= bit
            entry = [index := c.between(-size, size - 1), index + 1, 1]
        else:
            masks["begin"] |= bit * c.flag()
            masks["end"] |= bit * c.flag()
        for values, value in zip((begin, end, strides), entry, strict=True):
            values.append(value)
    if masks["ellipsis"]:
        # What follows an ellipsis counts from the end, so it must reach there.
        for _ in dims:
            for values, value in zip((begin, end, strides), (0, 9, 1), strict=True):
                values.append(value)
    return (begin, end, strides), {f"{name}_mask": mask for name, mask in masks.items()}


def movement(c):
    for dtype in ALL:
        shape = c.shape(1)
        rank, axis, x = len(shape), c.axis(shape), c.array(shape, dtype)

        def resized(size, shape=shape, axis=axis, dtype=dtype):
            dims = list(shape)
            dims[axis] = size
            return c.array(dims, dtype)

        order = c.random.permutation(rank).tolist()
        c.call(c.pick(["Transpose", "Transpose", "ConjugateTranspose"]), x, order)
        c.call("ConcatV2", [x, resized(2), resized(0)], axis)
        c.call("Concat", axis % rank, [resized(1), x])
        c.call("Pack", [x, c.array(shape, dtype)], axis=c.between(-rank - 1, rank))
        c.call("Unpack", resized(3), num=3, axis=axis)
        c.call("Split", axis, resized(6), num_split=c.pick([1, 2, 3]))
        c.call("SplitV", resized(5), [2, -1, 0], axis, num_split=3)
        c.call("Reshape", x, [shape[i] for i in order[1:]] + [-1])
        c.call("ExpandDims", x, c.between(-rank - 1, rank))
        c.call("Squeeze", resized(1), **c.pick([{}, {"axis": [axis]}]))
        c.call("Tile", x, [c.between(0, 6) // 3 + c.flag() for _ in shape])
        c.call("BroadcastTo", c.array(c.broadcastable(shape), dtype), shape)
        c.call("ReverseV2", x, ints([a for a in range(rank) if c.flag()]))
        c.call("Roll", x, [c.between(-9, 9), 1], [axis, 0])
        begin = [c.between(0, d) for d in shape]
        sizes = [c.between(-1, d - b) for d, b in zip(shape, begin, strict=True)]
        c.call("Slice", x, begin, sizes)
        paddings = [[c.between(0, 2), c.between(0, 2)] for _ in shape]
        c.call("Pad", x, paddings)
        c.call("PadV2", x, paddings, c.array([], dtype))
        c.call("Fill", shape, c.array([], dtype))
        for name in ["Shape", "Size", "Rank"]:
            c.call(name, x)
        for _ in range(8):
            operands, masks = strided_slice(c, shape := c.shape(1))
            c.call("StridedSlice", c.array(shape, dtype), *operands, **masks)
    for _ in range(6):
        x = c.array(shape := c.shape(1, empty=False))
        operands, masks = strided_slice(c, shape)
        names = dict(zip(["begin", "end", "strides"], operands, strict=True))
        part = c.array(op.StridedSlice(input=x, **names, **masks).shape)
        c.call("TensorStridedSliceUpdate", x, *operands, part, **masks)
        c.call("StridedSliceGrad", shape, *operands, part, **masks)
        for mode, edge in [("REFLECT", 1), ("SYMMETRIC", 0)]:
            c.call("MirrorPad", x, [[c.between(0, d - edge), d - edge] for d in shape], mode=mode)
        block = c.between(2, 3)
        c.call("SpaceToDepth", c.array([2, block * 2, block, 3]), block_size=block)
        c.call("DepthToSpace", c.array([2, 2, 3, block * block * 2]), block_size=block)
        blocks = [c.between(1, 3) for _ in range(c.between(1, 2))]
        margins = [[c.between(0, b - 1), c.between(0, 1)] for b in blocks]
        padded = [3 * b - sum(m) for b, m in zip(blocks, margins, strict=True)]
        c.call("SpaceToBatchND", c.array([2, *padded, *c.shape(0, 2)]), blocks, margins)
        batch = [2 * int(np.prod(blocks)), *[3] * len(blocks), *c.shape(0, 2)]
        c.call("BatchToSpaceND", c.array(batch), blocks, margins)
    c.call("StridedSlice", c.array([5]), *(Constant(np.array([v])) for v in (1, 2**63 - 1, 2)))
    c.call("SpaceToBatch", c.array([1, 3, 4, 2]), [[1, 0], [0, 0]], block_size=2)
    c.call("BatchToSpace", c.array([4, 2, 2, 2]), [[1, 0], [0, 1]], block_size=2)
    c.call("Reverse", c.array([2, 3]), [False, True])
    c.call("ReverseSequence", c.array([4, 3, 2]), c.indices([3], 5), seq_dim=0, batch_dim=1)
    c.call("ConjugateTranspose", c.array([2, 3], np.complex64), [1, 0])
    c.call("Transpose", c.array([70, 3, 45]), [2, 1, 0])
    for name in ["Identity", "Snapshot", "StopGradient", "PreventGradient", "GuaranteeConst"]:
        c.call(name, c.array([2]))
    c.call("IdentityN", [c.array([2]), c.array([], np.int32)])
    c.call("PlaceholderWithDefault", c.array([2]), shape=[None])
    c.call("EnsureShape", c.array([2, 3]), shape=[None, 3])


def shapes(c):
    for dtype in [np.int32, np.int64, np.float32, np.float64]:
        for bounds in [(0, 7, 2), (5, -4, -3), (2, 2, 1), (0.1, 1.0, 0.3), (0, 0.7, 0.1)]:
            if dtype in FLOATS or isinstance(bounds[2], int):
                c.call("Range", *(Constant(np.array(b, dtype)) for b in bounds))
    for count in [1, 2, 7]:
        c.call("LinSpace", c.array([]), c.array([]), count)
    for _ in range(12):
        shape = c.shape(empty=False)
        pair = [np.array(c.broadcastable(shape), np.int32) for _ in range(2)]
        c.call("BroadcastArgs", *pair)
        c.call("BroadcastGradientArgs", *pair)
    c.call("ShapeN", [c.array([2, 3]), c.array([])], out_type=tf.int64)
    c.call("ConcatOffset", -1, [np.array([2, n], np.int32) for n in (3, 0, 4)])
    c.call("InvertPermutation", c.random.permutation(5).astype(np.int32))
    c.call("DataFormatDimMap", np.arange(-4, 4, dtype=np.int32))
    for shape in [[4], [4, 2], [2]]:
        x = c.array(shape, np.int32, 0, 99)
        c.call("DataFormatVecPermute", x, src_format="NHWC", dst_format="WNCH")
    c.call("Empty", [2, 3], dtype=tf.int32, init=True)
    for x in [c.array([]), c.array([0]), c.array([2]), np.array(0), np.array(b"")]:
        c.call("ToBool", x)


def indexing(c):
    for dtype in ALL:
        x = c.array(shape := c.shape(1, empty=False), dtype)
        axis = c.between(0, len(shape) - 1)
        batch = c.between(0, axis)
        indices = c.indices(shape[:batch] + c.shape(0, 2), shape[axis])
        c.call("GatherV2", x, indices, axis - c.pick([0, len(shape)]), batch_dims=batch)
        c.call("Gather", x, c.indices(c.shape(0, 2), shape[0]))
        depth, outer = c.between(1, len(shape)), c.shape(1, 2)
        tuples = np.stack([c.array(outer, np.int32, 0, d - 1) for d in shape[:depth]], -1)
        updates = c.array(outer + shape[depth:], dtype)
        c.call("GatherNd", x, tuples)
        c.call("TensorScatterUpdate", x, tuples, updates)
        if dtype in REALS:
            c.call("ScatterNd", tuples, updates, shape)
            for kind in ["Add", "Sub", "Max", "Min"]:
                c.call(f"TensorScatter{kind}", x, tuples, updates)
        hot, on, off = c.array(outer, np.int32, -1, 4), c.array([], dtype), c.array([], dtype)
        c.call("OneHot", hot, 4, on, off, axis=c.between(-1, len(outer)))
        c.call(c.pick(["Unique", "UniqueWithCounts"]), c.array([9], dtype))
        if dtype is not np.bytes_:
            c.call("Where", x)
    c.call("UniqueWithCounts", c.extremes(np.float32), out_idx=tf.int64)
    c.call("Unique", c.array([9], np.int32))
    c.call("ListDiff", c.array([9], np.int32), c.array([3], np.int32))
    c.call("InplaceUpdate", c.array([4, 2]), np.array([3, 1], np.int32), c.array([2, 2]))
    c.call("SparseToDense", np.array([[0, 1], [2, 0]], np.int32), [3, 2], c.array([2]), c.array([]))
    c.call("SparseToDense", np.array([1, 3], np.int32), [5], c.array([]), c.array([]))
    c.call(
        "DynamicPartition", c.array([2, 3, 2]), c.array([2, 3], np.int32, 0, 2), num_partitions=4
    )
    rows = [np.array([[3, 0]], np.int32), np.array([1, 2], np.int32)]
    for name in ["DynamicStitch", "ParallelDynamicStitch"]:
        c.call(name, rows, [c.array([1, 2, 3]), c.array([2, 3])])
    c.call("Diag", c.array([2, 3]))
    c.call("DiagPart", c.array([2, 3, 2, 3]))
    c.call("MatrixDiag", c.array([2, 3]))
    c.call("MatrixDiagPart", c.array([2, 3, 4]))
    c.call("MatrixSetDiag", c.array([2, 3, 4]), c.array([2, 3]))
    for _ in range(10):
        rows, columns = c.between(1, 5), c.between(1, 5)
        x, padding = c.array([2, rows, columns]), c.array([])
        band = sorted(c.between(1 - rows, columns - 1) for _ in range(2))
        diagonals = c.array(op.MatrixDiagPartV3(input=x, k=band, padding_value=0).shape)
        align = c.pick(["LEFT_LEFT", "LEFT_RIGHT", "RIGHT_LEFT", "RIGHT_RIGHT"])
        for version, attrs in [("V2", {}), ("V3", {"align": align})]:
            c.call(f"MatrixDiagPart{version}", x, band, padding, **attrs)
            c.call(f"MatrixSetDiag{version}", x, diagonals, band, **attrs)
            sizes = c.pick([(rows, columns), (-1, -1), (rows, -1), (-1, columns)])
            c.call(f"MatrixDiag{version}", diagonals, band, *sizes, padding, **attrs)
        c.call("MatrixBandPart", x, c.between(-1, rows), c.between(-1, columns))


EQUATIONS = """ab,bc->ac abc,cd->abd abc,dbc->ad ...ab,...bc->...ac aab,b->a ab->ba ab-> aa->a a->aa
ab,cd->cbd abcd,aecd->acbe a...b,b...->...a ab,ab->ab a,b->ab abc,cba->b""".split()


def products(c):
    for dtype in FLOATS + INDICES + COMPLEX:
        m, k, n = (c.between(0, 8) // 2 + c.flag() for _ in range(3))
        flip_a, flip_b, batch = c.flag(), c.flag(), c.shape(0, 2)
        a, b = [k, m] if flip_a else [m, k], [n, k] if flip_b else [k, n]
        flips = {"transpose_a": flip_a, "transpose_b": flip_b}
        c.call("MatMul", c.array(a, dtype), c.array(b, dtype), **flips)
        adjoints = {"adj_x": flip_a, "adj_y": flip_b}
        c.call("BatchMatMul", c.array(batch + a, dtype), c.array(batch + b, dtype), **adjoints)
        x, y = (c.array(c.broadcastable(batch) + dims, dtype) for dims in (a, b))
        c.call("BatchMatMulV2", x, y, **adjoints)
    for flip_a, flip_b in itertools.product([False, True], repeat=2):
        x, y = c.array([2, 50, 50]), c.array([50, 50])
        c.call("BatchMatMulV2", x, y, adj_x=flip_a, adj_y=flip_b)
    x, y = c.array([2, 3], np.int8, -99, 99), c.array([3, 2], np.int8, -99, 99)
    c.call("BatchMatMulV3", x, y, Tout=tf.int32)
    c.call("SparseMatMul", c.array([2, 3]), c.array([3, 2], BFLOAT16))
    for equation in EQUATIONS * 2:
        sizes, batch = {letter: c.between(1, 4) for letter in "abcde"}, c.shape(0, 2)
        operands = []
        for term in equation.split("->")[0].replace("...", ".").split(","):
            dims = [c.broadcastable(batch) if s == "." else [sizes[s]] for s in term]
            operands.append(c.array(sum(dims, [])))
        c.call("Einsum", operands, equation=equation)
    for rank, suffix in enumerate(["", "2D", "3D"], 1):
        shape = [2] + [c.pick([4, 6, 7, 9]) for _ in range(rank)]
        for name in ["FFT", "IFFT"]:
            c.call(name + suffix, c.array(shape, np.complex64))
        lengths = [c.between(2, d) for d in shape[1:]]
        c.call("RFFT" + suffix, c.array(shape), lengths)
        spectrum = np.fft.rfftn(c.array(shape), lengths, range(1, rank + 1)).astype(np.complex64)
        c.call("IRFFT" + suffix, spectrum, lengths)


def convolutions(c):
    for _ in range(30):
        dtype, groups = c.pick([np.float32] * 3 + [np.float64, np.float16]), c.pick([1, 1, 2, 3])
        inputs, outputs = c.between(1, 3), c.between(1, 3)
        window, step = [c.between(1, 3), c.between(1, 3)], [1, c.between(1, 3), c.between(1, 2), 1]
        x = c.array([c.between(1, 2), c.between(7, 9), c.between(5, 8), inputs * groups], dtype)
        attrs = {"strides": step, "padding": c.pick(["SAME", "VALID", "EXPLICIT"])}
        if attrs["padding"] == "EXPLICIT":
            attrs["explicit_paddings"] = [0, 0, *c.array([4], np.int32, 0, 2).tolist(), 0, 0]
        dilated = attrs | {"strides": [1] * 4, "dilations": step}
        kernel = c.array([*window, inputs, outputs * groups], dtype)
        c.call("Conv2D", x, kernel, **c.pick([attrs, dilated]))

        kernel = c.array([*window, inputs * groups, outputs], dtype)
        square = attrs | {"strides": [1, step[1], step[1], 1]}
        c.call("DepthwiseConv2dNative", x, kernel, **square)
        for name, given in [("Conv2D", attrs), ("DepthwiseConv2dNative", square)]:
            y = c.array(getattr(op, name)(input=x, filter=kernel, **given).shape, dtype, -1, 1)
            c.call(f"{name}BackpropInput", list(x.shape), kernel, y, **given)
            c.call(f"{name}BackpropFilter", x, list(kernel.shape), y, **given)

        pool = {"ksize": [1, *window, 1], "strides": step, "padding": c.pick(["SAME", "VALID"])}
        c.call("AvgPool", x, **pool)
        c.call("MaxPool", x, **pool)
        c.call("MaxPoolV2", x, pool["ksize"], step, padding=pool["padding"])
        c.call("ExtractImagePatches", x, ksizes=pool.pop("ksize"), rates=[1, 2, 1, 1], **pool)
    for padding in ["SAME", "VALID"]:
        x, kernel = c.array([2, 4, 5, 6, 2]), c.array([2, 3, 2, 2, 3])
        attrs = {"strides": [1, 1, 2, 3, 1], "padding": padding}
        y = c.array(op.Conv3D(input=x, filter=kernel, **attrs).shape)
        c.call("Conv3D", x, kernel, **attrs)
        c.call("Conv3DBackpropInputV2", list(x.shape), kernel, y, **attrs)
        c.call("Conv3DBackpropFilterV2", x, list(kernel.shape), y, **attrs)
        for name in ["AvgPool3D", "MaxPool3D"]:
            c.call(name, x, ksize=[1, 2, 3, 2, 1], **attrs)
    same = {"strides": [1, 1, 1, 1], "padding": "SAME"}
    c.call("Conv2D", c.array([1, 40, 40, 32]), c.array([3, 3, 32, 8]), **same)
    c.call("Conv2D", c.array([1, 4, 4, 2], np.int32), c.array([2, 2, 2, 3], np.int32), **same)
    x, kernel, bias = c.array([1, 4, 4, 2]), c.array([2, 2, 2, 3]), c.array([3])
    for fused in [["BiasAdd"], ["BiasAdd", "Relu"], ["BiasAdd", "Elu"], ["BiasAdd", "LeakyRelu"]]:
        c.call("_FusedMatMul", c.array([4, 2]), c.array([2, 3]), [bias], fused_ops=fused)
        c.call("_FusedConv2D", x, kernel, [bias], [], num_args=1, fused_ops=fused, **same)
    statistics = [c.array([3], low=1) for _ in range(4)]
    fused = ["FusedBatchNorm", "Relu6"]
    c.call("_FusedConv2D", x, kernel, statistics, [], num_args=4, fused_ops=fused, **same)


def layers(c):
    for dtype, layout in itertools.product(FLOATS, ["NHWC", "NCHW"]):
        x = c.array(shape := c.shape(3), dtype)
        c.call(
            "BiasAdd", x, c.array([shape[1 if layout == "NCHW" else -1]], dtype), data_format=layout
        )
        c.call("BiasAddGrad", x, data_format=layout)
        c.call(c.pick(["Softmax", "LogSoftmax"]), x)
    c.call("BiasAddV1", c.array([2, 3]), c.array([3]))
    for name in ["Softmax", "LogSoftmax"]:
        c.call(name, c.array([3, 5], low=-200, high=200))
    for version, training, layout in itertools.product(["", "V2", "V3"], [0, 1], ["NHWC", "NCHW"]):
        factor = c.pick([1.0, 0.25]) if training else 1.0

        def normalize(x, *vectors, v=version, training=training, layout=layout, factor=factor):
            args = dict(zip(["scale", "offset", "mean", "variance"], vectors, strict=True))
            args |= {"is_training": bool(training), "exponential_avg_factor": factor}
            return getattr(op, f"FusedBatchNorm{v}")(x=x, data_format=layout, **args)[:3]

        vectors = [c.array([3], low=0.5) for _ in range(4)]
        c.compose(f"FusedBatchNorm{version} {training}", normalize, c.array([2, 3, 4, 3]), *vectors)
    c.call("LRN", c.array([1, 2, 2, 7]), depth_radius=2, bias=2.0, alpha=0.5, beta=0.75)
    c.call("SoftmaxCrossEntropyWithLogits", c.array([3, 4]), c.array([3, 4], low=0, high=1))
    c.call("SparseSoftmaxCrossEntropyWithLogits", c.array([3, 4]), c.indices([3], 4))
    for name, mode in itertools.product(["Bilinear", "NearestNeighbor"], list(range(3)) * 5):
        x = c.array([2, c.between(1, 7), c.between(1, 7), 2], c.pick([np.float32, np.uint8]))
        size = [c.between(1, 11), c.between(1, 11)]
        c.call(f"Resize{name}", x, size, align_corners=mode == 1, half_pixel_centers=mode == 2)
    for _ in range(4):
        boxes, scores = c.array([20, 4]), c.array([20], low=0, high=1)
        c.call("NonMaxSuppressionV3", boxes, scores, 8, 0.2, 0.3)
        c.call("NonMaxSuppressionV4", boxes, scores, 15, 0.1, 0.3, pad_to_max_output_size=c.flag())
        c.call("NonMaxSuppressionV5", boxes, scores, 15, 0.1, 0.3, c.pick([0.0, 0.5]))
        levels = {"num_bits": c.between(2, 8), "narrow_range": c.flag()}
        low, x = c.array([3], low=-3, high=1), c.array([20, 3])
        c.call("FakeQuantWithMinMaxArgs", x, min=float(low[0]), max=2.5, **levels)
        c.call("FakeQuantWithMinMaxVars", x, np.array(low[0]), np.array(low[0] + 2), **levels)
        c.call("FakeQuantWithMinMaxVarsPerChannel", x, low, low + 3, **levels)


def invalid(c):
    """Calls that must fail when they run."""
    x, integers = c.array([3, 2]), np.array([4, 0], np.int32)
    for name in ["Div", "FloorDiv", "FloorMod", "Mod"]:
        c.call(name, integers, integers)
    c.call("Pow", integers, -integers)
    for index in [3, -1]:
        c.call("GatherV2", x, np.array([index]), 0)
        c.call("GatherNd", x, np.array([[index]]))
        c.call("TensorScatterAdd", x, np.array([[index]]), c.array([1, 2]))
    c.call("UnsortedSegmentSum", x, np.array([0, 1, 2]), 2)
    c.call("SegmentSum", x, np.array([1, 0, 2]))
    c.call("Reshape", x, np.array([4, -1]))
    c.call("Slice", x, np.array([2, 0]), np.array([2, 1]))
    c.call("StridedSlice", x, np.array([3]), np.array([4]), np.array([1]), shrink_axis_mask=1)
    c.call("Transpose", x, np.array([0, 0]))
    c.call("MirrorPad", x, np.array([[3, 0], [0, 0]]), mode="REFLECT")
    c.call("TopKV2", x, np.array(3, np.int32))
    c.call("Range", *(np.array(bound) for bound in (0, 3, -1)))
    c.call("ArgMax", c.array([0, 2]), np.array(0))
    c.call("CheckNumerics", c.extremes(np.float32), message="m")


FAMILIES = [elementwise, reductions, movement, shapes, indexing, products, convolutions, layers]
