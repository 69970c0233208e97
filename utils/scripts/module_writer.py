"""Writes large modules of tf ops as text."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

MATRIX = "tensor<8x8xf32>"
VECTOR = "tensor<8xf32>"
SCALAR = "tensor<f32>"
IMAGE = "tensor<1x8x8x8xf32>"
UNRANKED = "tensor<*xf32>"
INDEX = "tensor<i32>"
FLAG = "tensor<i1>"
HANDLE = f"tensor<!tf_type.resource<{MATRIX}>>"
CONTROL = "!tf_executor.control"

ARITHMETIC = ("AddV2", "Mul", "MatMul", "Maximum")
OPS_PER_VARIABLE = 100


class Value(NamedTuple):
    name: str
    type: str


def names(values: Sequence[Value]) -> str:
    return ", ".join(value.name for value in values)


def types(values: Sequence[Value]) -> str:
    return ", ".join(value.type for value in values)


def declare(values: Sequence[Value]) -> str:
    return ", ".join(f"{value.name}: {value.type}" for value in values)


class Writer:
    """Writes a module, one op to a line."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.lines: list[str] = []
        self.attributes = ["tf.versions = {producer = 2000 : i32}"]
        self.num_values = 0
        self.in_graph = False

    def steps(self, share: float = 1) -> Iterator[int]:
        """Counts until `share` of the module's ops have been added."""
        end = len(self.lines) + self.size * share
        step = 0
        while len(self.lines) < end:
            yield step
            step += 1

    def values(self, *value_types: str) -> list[Value]:
        self.num_values += len(value_types)
        return [Value(f"%v{self.num_values - i}", type) for i, type in enumerate(value_types)]

    def op(
        self, name: str, operands: Sequence[Value], results: Sequence[str] = (), attrs: str = ""
    ) -> list[Value]:
        """Within a graph, the op gets an island of its own."""
        text = f'"{name}"({names(operands)}) {{{attrs}}}'
        text += f" : ({types(operands)}) -> ({', '.join(results)})"
        if self.in_graph:
            return self.define([*results, CONTROL], f"tf_executor.island wraps {text}")
        return self.define(results, text)

    def define(self, results: Sequence[str], text: str) -> list[Value]:
        values = self.values(*results)
        self.lines.append(f"{names(values)} = {text}" if values else text)
        return values

    def tf(self, name: str, *operands: Value, type: str = "", attrs: str = "") -> Value:
        """An op of one result, by default of its first operand's type."""
        return self.op(f"tf.{name}", operands, [type or operands[0].type], attrs)[0]

    def constant(self, value: object, type: str) -> Value:
        return self.tf("Const", type=type, attrs=f"value = dense<{value}> : {type}")

    def arithmetic(self, step: int, x: Value, y: Value, attrs: str = "") -> Value:
        return self.tf(ARITHMETIC[step % len(ARITHMETIC)], x, y, attrs=attrs)

    def chain(self, length: int, x: Value, y: Value, attrs: str = "") -> Value:
        for step in range(length):
            x = self.arithmetic(step, x, y, attrs)
        return x

    def variables(self, attrs: str = "") -> list[Value]:
        return [
            self.tf(
                "VarHandleOp", type=HANDLE, attrs=f'container = "", shared_name = "v{i}"{attrs}'
            )
            for i in range(max(self.size // OPS_PER_VARIABLE, 3))
        ]

    def read(self, handle: Value) -> Value:
        return self.tf("ReadVariableOp", handle, type=MATRIX)

    def assign(self, handle: Value, value: Value) -> None:
        self.op("tf.AssignVariableOp", [handle, value])

    def access(self, handles: Sequence[Value], x: Value) -> Value:
        """Fills the module with reads, sums and assignments."""
        for step in self.steps():
            x = self.tf("AddV2", x, self.read(handles[step % len(handles)]))
            self.assign(handles[step * 7 % len(handles)], x)
        return x

    @contextlib.contextmanager
    def function(self, name: str, *argument_types: str, attrs: str = "") -> Iterator[list[Value]]:
        """Gives the arguments. What the list holds in the end is returned."""
        arguments = self.values(*argument_types)
        header = f"func.func {'' if name == 'main' else 'private '}@{name}({declare(arguments)})"
        start = len(self.lines)
        self.lines.append("")
        yield arguments
        self.lines[start] = f"{header} -> ({types(arguments)}) attributes {{{attrs}}} {{"
        self.lines.append(f'"func.return"({names(arguments)}) : ({types(arguments)}) -> ()}}')

    @contextlib.contextmanager
    def main(self, *argument_types: str) -> Iterator[list[Value]]:
        with self.function("main", *argument_types, attrs="tf.entry_function = {}") as arguments:
            yield arguments

    def nest(
        self,
        name: str,
        terminator: str,
        *regions: Callable[..., Value],
        operands: Sequence[Value] = (),
        arguments: Sequence[str] = (),
        results: Sequence[str] = (MATRIX,),
        attrs: str = "",
    ) -> Value:
        """An op each of whose regions yields one value. Gives its first result."""
        in_graph, self.in_graph = self.in_graph, name == "tf_executor.graph"
        text = f'"{name}"({names(operands)}) ({{'
        if in_graph and name != "tf_executor.island":
            values = self.define([*results, CONTROL], f"tf_executor.island wraps {text}")
        else:
            values = self.define(results, text)
        for index, region in enumerate(regions):
            entry = self.values(*arguments)
            self.lines[-1] += ("}, {" if index else "") + f"^entry({declare(entry)}):"
            last = region(*entry)
            self.lines.append(f'"{terminator}"({last.name}) : ({last.type}) -> ()')
        self.lines[-1] += f"}}) {{{attrs}}} : ({types(operands)}) -> ({', '.join(results)})"
        self.in_graph = in_graph
        return values[0]

    def cluster(self, body: Callable[[], Value]) -> Value:
        return self.nest("tf_device.cluster", "tf_device.return", body)

    def launch(self, device: str, body: Callable[[], Value]) -> Value:
        return self.nest("tf_device.launch", "tf_device.return", body, attrs=f'device = "{device}"')

    def replicate(self, x: Value, body: Callable[[Value], Value]) -> Value:
        attrs = 'n = 2 : i32, devices = {CORE = ["/CPU:0", "/CPU:1"]}'
        attrs += ", operandSegmentSizes = array<i32: 2, 0>"
        return self.nest(
            "tf_device.replicate",
            "tf_device.return",
            body,
            operands=[x, x],
            arguments=[MATRIX],
            results=[MATRIX, MATRIX],
            attrs=attrs,
        )

    def island(self, body: Callable[[], Value]) -> Value:
        return self.nest("tf_executor.island", "tf_executor.yield", body, results=[MATRIX, CONTROL])

    def graph(self, body: Callable[[], Value]) -> Value:
        return self.nest("tf_executor.graph", "tf_executor.fetch", body)
