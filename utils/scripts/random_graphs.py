#!/usr/bin/env python3
"""Writes a module of small random functions in the tf dialect.

The graphs favour what rewrites look for, and what they get wrong: constants of
0 and 1, operands that broadcast or raise the rank, negative axes, and chains
such as a convolution, a bias and an activation. Every function evaluates on any
finite input. The same seed gives the same text.
"""

import argparse
import dataclasses
import math
import random
import sys
from collections.abc import Callable, Sequence

Shape = tuple[int, ...]
MAX_ELEMENTS = 600
MAX_RANK = 5


def tensor_type(shape: Sequence[object], dtype: str) -> str:
    return f"tensor<{''.join(f'{size}x' for size in shape)}{dtype}>"


def broadcast(lhs: Shape, rhs: Shape) -> Shape:
    rank = max(len(lhs), len(rhs))
    lhs, rhs = ((1,) * (rank - len(shape)) + shape for shape in (lhs, rhs))
    return tuple(map(max, lhs, rhs))


def replace(shape: Shape, axis: int, *sizes: int) -> Shape:
    return shape[:axis] + sizes + shape[axis + 1 :]


def format_attribute(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return f"{value:e} : f32"
    if isinstance(value, str) and not value.startswith(("@", "dense<")):
        return f'"{value}"'
    return str(value)


def format_dense(values: Sequence[object], shape: Shape) -> str:
    if not shape:
        return str(values[0])
    step = len(values) // shape[0]
    rows = (format_dense(values[i : i + step], shape[1:]) for i in range(0, len(values), step))
    return f"[{', '.join(rows)}]"


@dataclasses.dataclass
class Value:
    name: str
    shape: Shape
    dtype: str
    # What the IR says, which may hide some of the shape.
    type: str


@dataclasses.dataclass
class Options:
    steps: int = 8
    control_flow: bool = True
    variables: bool = True
    hide_shapes: bool = True


class Function:
    """Builds one function. A step takes a value of floats and makes another."""

    def __init__(self, name: str, rng: random.Random, options: Options, depth: int = 0) -> None:
        self.name, self.rng, self.options, self.depth = name, rng, options, depth
        self.arguments: list[Value] = []
        self.values: list[Value] = []
        self.lines: list[str] = []
        self.callees: list[str] = []
        self.hides_shapes = options.hide_shapes and rng.random() < 0.3

    def flag(self) -> bool:
        return self.rng.random() < 0.5

    def shape(self, rank: int) -> Shape:
        return tuple(self.rng.choice([1, 2, 2, 3, 3, 4]) for _ in range(rank))

    def spell_axis(self, axis: int, rank: int) -> int:
        return axis - rank * self.flag()

    def argument(self, shape: Shape, dtype: str = "f32") -> Value:
        value = Value(f"%arg{len(self.arguments)}", shape, dtype, tensor_type(shape, dtype))
        self.arguments.append(value)
        return value

    def emit(
        self,
        op: str,
        operands: Sequence[Value],
        results: Sequence[tuple[Shape, str]],
        **attributes: object,
    ) -> list[Value]:
        values = []
        for index, (shape, dtype) in enumerate(results):
            sizes: Sequence[object] = shape
            if self.hides_shapes and op not in ("Const", "VarHandleOp") and dtype == "f32":
                sizes = self.rng.choice([["*"], [self.rng.choice([n, "?"]) for n in shape]])
                # MLIR's check of broadcasting overlooks an operand that is unranked.
                if len(operands) == 2 and any("*" in operand.type for operand in operands):
                    sizes = ["*"]
            name = f"%v{len(self.lines)}_{index}"
            values.append(Value(name, shape, dtype, tensor_type(sizes, dtype)))
        named = ", ".join(f"{key} = {format_attribute(v)}" for key, v in attributes.items())
        self.lines.append(
            f"{', '.join(v.name for v in values)}{' = ' * bool(values)}"
            f'"tf.{op}"({", ".join(v.name for v in operands)}) {{{named}}} : '
            f"({', '.join(v.type for v in operands)}) -> ({', '.join(v.type for v in values)})"
        )
        return values

    def op(self, op: str, operands: Sequence[Value], shape: Shape, **attributes: object) -> Value:
        return self.emit(op, operands, [(shape, "f32")], **attributes)[0]

    def literal(self, values: Sequence[object], shape: Shape, dtype: str) -> Value:
        text = f"dense<{format_dense(values, shape)}> : {tensor_type(shape, dtype)}"
        return self.emit("Const", [], [(shape, dtype)], value=text)[0]

    def integer(self, value: int) -> Value:
        return self.literal([value], (), "i32")

    def integers(self, values: Sequence[int], shape: Shape | None = None) -> Value:
        return self.literal(values, shape or (len(values),), "i32")

    def constant(self, shape: Shape, positive: bool = False) -> Value:
        count = math.prod(shape)
        if self.rng.random() < 0.3:
            values = [self.rng.choice([1.0, 2.0, 0.5, 6.0] + [0.0, -1.0] * (not positive))] * count
        else:
            values = [round(self.rng.uniform(0.25 if positive else -1, 1), 3) for _ in range(count)]
        return self.literal(values, shape, "f32")

    def operand(self, shape: Shape) -> Value:
        """A constant, a value that exists or a new input."""
        kind = self.rng.random()
        if kind < 0.3 and (matches := [v for v in self.values if v.shape == shape]):
            return self.rng.choice(matches)
        if kind < 0.45 and self.depth == 0:
            return self.argument(shape)
        return self.constant(shape)

    def broadcast_shape(self, shape: Shape) -> Shape:
        other = [self.rng.choice([1, n, n]) if n > 1 else self.rng.choice([1, 1, 2]) for n in shape]
        larger = (self.rng.choice([1, 2]), *other)
        return self.rng.choice([(), (), shape, shape, shape[-1:], tuple(other), larger])

    def with_rank(self, x: Value, rank: int) -> Value:
        return x if len(x.shape) == rank else self.reshape(x, rank)

    def unary(self, x: Value) -> Value:
        name = self.rng.choice(
            "Abs Neg Relu Relu Relu6 Tanh Sigmoid Elu Softplus Square Identity LeakyRelu Exp Sqrt "
            "Rsqrt Log Log1p Reciprocal StopGradient Expm1 Softsign Selu".split()
        )
        if name in ("Exp", "Expm1", "Square"):
            x = self.op("Tanh", [x], x.shape)
        if name in ("Sqrt", "Rsqrt", "Log", "Log1p", "Reciprocal"):
            x = self.positive(x)
        if name == "LeakyRelu":
            return self.op(name, [x], x.shape, alpha=self.rng.choice([0.2, 1.0, 1.5]))
        return self.op(name, [x], x.shape)

    def positive(self, x: Value) -> Value:
        magnitude = self.op("Abs", [x], x.shape)
        return self.op("AddV2", [magnitude, self.constant((), positive=True)], x.shape)

    def binary(self, x: Value) -> Value:
        names = "AddV2 AddV2 Add Sub Mul Mul Maximum Minimum SquaredDifference RealDiv DivNoNan"
        name, shape = self.rng.choice(names.split()), self.broadcast_shape(x.shape)
        if "Div" not in name:
            operands = [x, self.operand(shape)][:: self.rng.choice([1, -1])]
        elif self.flag():
            operands = [x, self.constant(shape, positive=True)]
        else:
            operands = [self.operand(shape), self.positive(x)]
        return self.op(name, operands, broadcast(x.shape, shape))

    def select(self, x: Value) -> Value:
        lhs, rhs = self.operand(x.shape), self.constant(self.broadcast_shape(x.shape))
        shape = broadcast(x.shape, rhs.shape)
        name = self.rng.choice(["Less", "GreaterEqual"])
        # Rounding must not flip the mask, so it comes straight from an input or a constant.
        source = self.arguments[0] if self.arguments[0].shape == x.shape else self.constant(x.shape)
        mask = self.emit(name, [source, self.constant(())], [(x.shape, "i1")])[0]
        if self.flag():
            mask = self.emit("LogicalNot", [mask], [(x.shape, "i1")])[0]
        return self.op("SelectV2", [mask, self.rng.choice([x, lhs]), rhs], shape)

    def add_many(self, x: Value) -> Value:
        others = [self.operand(x.shape) for _ in range(self.rng.randint(0, 3))]
        return self.op("AddN", [x, *others], x.shape)

    def reshape(self, x: Value, rank: int | None = None) -> Value:
        sizes, rest = [1] * (rank or self.rng.randint(1, 4)), math.prod(x.shape)
        for factor in range(2, rest + 1):
            while rest % factor == 0:
                sizes[self.rng.randrange(len(sizes))] *= factor
                rest //= factor
        spelled = list(sizes)
        if self.flag():
            spelled[self.rng.randrange(len(sizes))] = -1
        return self.op("Reshape", [x, self.integers(spelled)], tuple(sizes))

    def reshape_by_shape(self, x: Value) -> Value:
        sizes = self.emit("Shape", [x], [((len(x.shape),), "i32")])[0]
        bounds = [self.integers([bound]) for bound in (0, 1, 1)]
        first = self.emit("StridedSlice", [sizes, *bounds], [((), "i32")], shrink_axis_mask=1)[0]
        target = self.emit("Pack", [first, self.integer(-1)], [((2,), "i32")], axis=0)[0]
        return self.op("Reshape", [x, target], (x.shape[0], math.prod(x.shape[1:])))

    def expand_or_squeeze(self, x: Value) -> Value:
        rank = len(x.shape)
        if 1 in x.shape and self.flag():
            axis = x.shape.index(1)
            dims = [self.spell_axis(axis, rank)]
            return self.op("Squeeze", [x], replace(x.shape, axis), squeeze_dims=dims)
        axis = self.rng.randint(0, rank)
        shape = (*x.shape[:axis], 1, *x.shape[axis:])
        return self.op("ExpandDims", [x, self.integer(self.spell_axis(axis, rank + 1))], shape)

    def transpose(self, x: Value) -> Value:
        order = self.rng.sample(range(len(x.shape)), len(x.shape))
        if len(order) == 4 and self.flag():
            order = self.rng.choice([[0, 3, 1, 2], [0, 2, 3, 1]])
        return self.op("Transpose", [x, self.integers(order)], tuple(x.shape[i] for i in order))

    def repeat(self, x: Value) -> Value:
        if self.flag():
            shape = broadcast(x.shape, self.broadcast_shape(x.shape))
            return self.op("BroadcastTo", [x, self.integers(shape)], shape)
        counts = [self.rng.choice([1, 1, 2]) for _ in x.shape]
        shape = tuple(n * count for n, count in zip(x.shape, counts, strict=True))
        return self.op("Tile", [x, self.integers(counts)], shape)

    def pad(self, x: Value) -> Value:
        amounts = [self.rng.choice([0, 0, 0, 1]) for _ in x.shape * 2]
        shape = tuple(n + sum(amounts[2 * i : 2 * i + 2]) for i, n in enumerate(x.shape))
        operands = [x, self.integers(amounts, (len(x.shape), 2))]
        if self.flag():
            return self.op("Pad", operands, shape)
        return self.op("PadV2", [*operands, self.constant(())], shape)

    def slice(self, x: Value) -> Value:
        begin = [self.rng.choice([0, self.rng.randrange(n)]) for n in x.shape]
        if self.flag():
            rest = [n - start for n, start in zip(x.shape, begin, strict=True)]
            shape = tuple(self.rng.choice([n, self.rng.randint(1, n)]) for n in rest)
            sizes = [-1 if n == m and self.flag() else n for n, m in zip(shape, rest, strict=True)]
            return self.op("Slice", [x, self.integers(begin), self.integers(sizes)], shape)
        strides = [self.rng.choice([1, 1, 2, -1]) for _ in x.shape]
        masks = {"begin_mask": 0, "end_mask": 2 ** len(x.shape) - 1, "shrink_axis_mask": 0}
        sizes = []
        for axis, size in enumerate(x.shape):
            if self.rng.random() < 0.2 and strides[axis] == 1:
                masks["shrink_axis_mask"] |= 1 << axis
                masks["end_mask"] ^= 1 << axis
                continue
            masks["begin_mask"] |= (is_open := self.flag()) << axis
            sizes.append(len(range(size)[None if is_open else begin[axis] :: strides[axis]]))
        operands = map(self.integers, (begin, [start + 1 for start in begin], strides))
        return self.op("StridedSlice", [x, *operands], tuple(sizes), **masks)

    def gather(self, x: Value) -> Value:
        axis, shape = self.rng.randrange(len(x.shape)), self.shape(self.rng.randint(0, 1))
        picks = [self.rng.randrange(x.shape[axis]) for _ in range(math.prod(shape))]
        operands = [x, self.literal(picks, shape, "i32"), self.integer(axis)]
        return self.op("GatherV2", operands, replace(x.shape, axis, *shape))

    def join(self, x: Value) -> Value:
        axis = self.rng.randrange(len(x.shape))
        parts, kind = [x, self.operand(x.shape)], self.rng.random()
        if kind < 0.25 and x.shape[axis] <= 4:
            results = [(replace(x.shape, axis), "f32")] * x.shape[axis]
            parts = self.emit("Unpack", [x], results, axis=self.spell_axis(axis, len(x.shape)))
        elif kind < 0.5 and x.shape[axis] % 2 == 0:
            half = replace(x.shape, axis, x.shape[axis] // 2)
            parts = self.emit("Split", [self.integer(axis), x], [(half, "f32")] * 2)
        if self.flag():
            self.rng.shuffle(parts)
        shape = parts[0].shape
        if len(parts) == 1 or not shape or self.flag():
            axis = self.rng.choice([axis, self.rng.randint(0, len(shape))])
            packed = (*shape[:axis], len(parts), *shape[axis:])
            return self.op("Pack", parts, packed, axis=self.spell_axis(axis, len(packed)))
        axis = self.rng.randrange(len(shape))
        operands = [*parts, self.integer(self.spell_axis(axis, len(shape)))]
        return self.op("ConcatV2", operands, replace(shape, axis, shape[axis] * len(parts)))

    def reduce(self, x: Value) -> Value:
        rank, keeps = len(x.shape), self.flag()
        axes = self.rng.sample(range(rank), self.rng.randint(1, rank))
        shape = tuple(
            1 if i in axes else n for i, n in enumerate(x.shape) if keeps or i not in axes
        )
        operands = [x, self.integers([self.spell_axis(axis, rank) for axis in axes])]
        name = self.rng.choice(["Sum", "Mean", "Max", "Min"])
        return self.op(name, operands, shape, keep_dims=keeps)

    def softmax(self, x: Value) -> Value:
        return self.op(self.rng.choice(["Softmax", "LogSoftmax"]), [x], x.shape)

    def finish_layer(self, x: Value) -> Value:
        if self.flag():
            x = self.op("BiasAdd", [x, self.operand(x.shape[-1:])], x.shape)
        if self.flag():
            x = self.binary(x)
        if self.flag():
            x = self.op(self.rng.choice(["Relu", "Relu6", "Elu"]), [x], x.shape)
        return x

    def matmul(self, x: Value) -> Value:
        x = self.with_rank(x, self.rng.choice([2, 2, 3, 4]))
        flip_x, flip_y, columns = self.rng.random() < 0.2, self.flag(), self.rng.randint(1, 3)
        rows, depth = x.shape[-2:][:: -1 if flip_x else 1]
        matrix = (columns, depth) if flip_y else (depth, columns)
        if len(x.shape) == 2 and self.flag():
            operands = [x, self.operand(matrix)]
            y = self.op("MatMul", operands, (rows, columns), transpose_a=flip_x, transpose_b=flip_y)
        else:
            batch = self.broadcast_shape(x.shape[:-2])
            shape = (*broadcast(x.shape[:-2], batch), rows, columns)
            operands = [x, self.operand(batch + matrix)]
            y = self.op("BatchMatMulV2", operands, shape, adj_x=flip_x, adj_y=flip_y)
        return self.finish_layer(y)

    def einsum(self, x: Value) -> Value:
        lhs = "abcdef"[: len(x.shape)]
        sizes = dict(zip(lhs, x.shape, strict=True)) | {"z": self.rng.randint(1, 3)}
        rhs = self.rng.sample(list(sizes), self.rng.randint(1, min(3, len(sizes))))
        output = [s for s in sizes if (s in lhs or s in rhs) and self.rng.random() < 0.7]
        self.rng.shuffle(output)
        operands = [x, self.operand(tuple(sizes[s] for s in rhs))]
        equation = f"{lhs},{''.join(rhs)}->{''.join(output)}"
        return self.op("Einsum", operands, tuple(sizes[s] for s in output), equation=equation)

    def window(self, x: Value) -> Value:
        x = self.with_rank(x, 4)
        batch, *image, channels = x.shape
        sizes = [self.rng.randint(1, min(n, 3)) for n in image]
        stride, padding = self.rng.choice([1, 1, 2]), self.rng.choice(["SAME", "VALID"])
        if padding == "VALID":
            image = [n - size + 1 for n, size in zip(image, sizes, strict=True)]
        shape = (batch, *(-(-n // stride) for n in image))
        attributes = {"strides": [1, stride, stride, 1], "padding": padding}
        name = self.rng.choice(["Conv2D", "Conv2D", "DepthwiseConv2dNative", "MaxPool", "AvgPool"])
        if "Pool" in name:
            return self.op(name, [x], (*shape, channels), ksize=[1, *sizes, 1], **attributes)
        count = self.rng.randint(1, 2)
        operands = [x, self.operand((*sizes, channels, count))]
        outputs = count if name == "Conv2D" else count * channels
        return self.finish_layer(self.op(name, operands, (*shape, outputs), **attributes))

    def batch_norm(self, x: Value) -> Value:
        x = self.with_rank(x, 4)
        channels = x.shape[-1:]
        operands = [x, *(self.constant(channels, positive=i == 3) for i in range(4))]
        results = [(x.shape, "f32")] + [(channels, "f32")] * 4 + [((), "f32")]
        y = self.emit("FusedBatchNormV3", operands, results, is_training=False, epsilon=1e-3)[0]
        return self.finish_layer(y)

    def exact(self, x: Value) -> Value:
        """`x` with its whole shape in its type."""
        if x.type == (full := tensor_type(x.shape, x.dtype)):
            return x
        self.lines.append(
            f'{x.name}_{len(self.lines)} = "tf.Cast"({x.name}) : ({x.type}) -> {full}'
        )
        return Value(f"{x.name}_{len(self.lines) - 1}", x.shape, x.dtype, full)

    def callee(self) -> "Function":
        name = f"{self.name}_{len(self.lines)}_{len(self.callees)}"
        return Function(name, self.rng, self.options, self.depth + 1)

    def shape_keeping_body(self, shape: Shape, counts: bool = False) -> str:
        """Defines a function of two tensors, after a counter, that may change the first."""
        body = self.callee()
        x = body.argument(shape)
        other = body.argument(shape)
        results = [body.argument((), "i32")] if counts else []
        body.values += [x, other]
        for _ in range(self.rng.randint(0, 2)):
            nests = [body.branch, body.loop] if self.depth == 0 else []
            x = self.rng.choice([body.unary, body.add_many, *nests])(x)
        if counts:
            results = [other, *body.emit("AddV2", [*results, body.integer(1)], [((), "i32")])]
        self.callees.append(body.finish([body.exact(x), *results], "private "))
        return f"@{body.name}"

    def call(self, x: Value) -> Value:
        operands = [self.exact(x), self.exact(self.operand(x.shape))]
        return self.op("PartitionedCall", operands, x.shape, f=self.shape_keeping_body(x.shape))

    def branch(self, x: Value) -> Value:
        flag = self.literal([str(self.flag()).lower()], (), "i1")
        if self.depth == 0 and self.flag():
            flag = self.argument((), "i1")
        operands = [flag, self.exact(x), self.exact(self.operand(x.shape))]
        bodies = {f"{side}_branch": self.shape_keeping_body(x.shape) for side in ("then", "else")}
        return self.op("If", operands, x.shape, is_stateless=self.flag(), **bodies)

    def loop(self, x: Value) -> Value:
        test = self.callee()
        *_, count = test.argument(x.shape), test.argument(x.shape), test.argument((), "i32")
        verdict = test.emit("Less", [count, test.integer(self.rng.randint(0, 3))], [((), "i1")])
        self.callees.append(test.finish(verdict, "private "))
        body = self.shape_keeping_body(x.shape, counts=True)
        operands = [self.exact(x), self.exact(self.operand(x.shape)), self.integer(0)]
        results = [(v.shape, v.dtype) for v in operands]
        return self.emit("While", operands, results, cond=f"@{test.name}", body=body)[0]

    def variable(self, x: Value) -> Value:
        resource = f"!tf_type.resource<{tensor_type(x.shape, 'f32')}>"
        name = "_".join([self.name, *map(str, x.shape)])
        handle = self.emit("VarHandleOp", [], [((), resource)], shared_name=name)[0]
        self.emit("AssignVariableOp", [handle, self.operand(x.shape)], [])
        self.values.append(self.op("ReadVariableOp", [handle], x.shape))
        self.emit(self.rng.choice(["AssignAddVariableOp", "AssignSubVariableOp"]), [handle, x], [])
        return self.op("ReadVariableOp", [handle], x.shape)

    def step(self, x: Value) -> Value:
        steps: list[Callable[[Value], Value]] = []
        steps += [self.unary] * 4 + [self.binary] * 6
        steps += [self.select, self.add_many, self.reshape, self.expand_or_squeeze]
        steps += [self.matmul, self.matmul, self.window, self.window, self.batch_norm]
        if x.shape:
            steps += [self.transpose] * 3 + [self.join, self.join, self.reduce, self.reduce]
            steps += [self.reshape_by_shape, self.repeat, self.pad, self.slice, self.slice]
            steps += [self.gather, self.softmax, self.einsum]
        steps += [self.call, self.branch, self.loop] * self.options.control_flow
        steps += [self.variable] * self.options.variables
        return self.rng.choice(steps)(x)

    def build(self) -> str:
        self.values.append(self.argument(self.shape(self.rng.randint(0, 4))))
        for _ in range(self.rng.randint(1, self.options.steps)):
            x = self.values[-1] if self.rng.random() < 0.8 else self.rng.choice(self.values)
            if math.prod(x.shape) > MAX_ELEMENTS or len(x.shape) > MAX_RANK - 1:
                x = self.reduce(self.with_rank(x, 3))
            self.values.append(self.step(x))
        results = [self.values[-1], *self.rng.sample(self.values[1:], self.rng.randint(0, 1))]
        return self.finish(results)

    def finish(self, results: Sequence[Value], visibility: str = "") -> str:
        arguments = ", ".join(f"{v.name}: {v.type}" for v in self.arguments)
        types = ", ".join(v.type for v in results)
        lines = [*self.lines, f"return {', '.join(v.name for v in results)} : {types}"]
        body = "".join(f"  {line}\n" for line in lines)
        header = f"func.func {visibility}@{self.name}({arguments}) -> ({types})"
        return f"{header} {{\n{body}}}\n{''.join(self.callees)}"


def generate(seed: int, options: Options, name: str = "main") -> str:
    """One public function, and the private ones that it calls."""
    return Function(name, random.Random(seed), options).build()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0, help="of the first function")
    parser.add_argument("--count", type=int, default=1, help="how many functions to write")
    parser.add_argument("--steps", type=int, default=8, help="at most, in each function")
    for feature in ["control-flow", "variables", "hide-shapes"]:
        parser.add_argument(f"--{feature}", action=argparse.BooleanOptionalAction, default=True)
    args = parser.parse_args()
    options = Options(args.steps, args.control_flow, args.variables, args.hide_shapes)
    for seed in range(args.seed, args.seed + args.count):
        sys.stdout.write(generate(seed, options, "main" if args.count == 1 else f"seed{seed}"))


if __name__ == "__main__":
    main()
