"""Graphs that TensorFlow 1's API builds keep their results through Sluice."""

import os
import pathlib
import subprocess
import tempfile
import unittest

import numpy as np
import tensorflow.compat.v1 as tf

BIN = pathlib.Path(os.environ["SLUICE_BIN"])
FUNCTIONALIZE = "--run-tf-graph-optimization=graph-passes=FunctionalizeControlFlowForXlaPass"
FEEDS = [(np.float32([1, -2, 3]) * scale, np.int32(n)) for scale, n in [(1, 4), (-1, 3), (2, 0)]]


def nested_conds(x, n):
    def positive():
        return tf.cond(n > 2, lambda: x * 2, lambda: x + 1)

    def negative():
        return tf.cond(n > 3, lambda: -x, lambda: tf.cond(n > 0, lambda: x, lambda: x * x))

    return tf.cond(tf.reduce_sum(x) > 0, positive, negative)


def conds_of_one_predicate(x, n):
    many = n > 2
    first, second = tf.cond(many, lambda: (x + 1, x * 3), lambda: (x - 1, x))
    return tf.cond(many, lambda: first * second, lambda: tf.constant([1.0, 2.0, 3.0])) + second


def nested_loops(x, n):
    def outer(i, total):
        def inner(j, y):
            return j + 1, y + x * tf.cast(i, tf.float32)

        return i + 1, tf.while_loop(lambda j, _: j < i, inner, [0, total])[1]

    return tf.while_loop(lambda i, _: i < n, outer, [0, x])[1]


def cond_in_loop_in_cond(x, n):
    def step(i, y):
        return i + 1, tf.cond(tf.equal(i % 2, 0), lambda: y + x, lambda: y * 0.5)

    def loop():
        return tf.while_loop(lambda i, _: i < n, step, (0, x), maximum_iterations=3)[1]

    return tf.cond(tf.reduce_sum(x) > 0, loop, lambda: loop() - 7)


def growing_loop(x, n):
    shapes = [tf.TensorShape([]), tf.TensorShape([None])]
    return tf.while_loop(
        lambda i, _: i < n, lambda i, y: (i + 1, tf.concat([y, x], 0)), [0, x], shapes
    )[1]


def tensor_arrays(x, n):
    return tf.scan(lambda total, item: total * 0.5 + item, x) + tf.map_fn(tf.abs, x)


def switch_case(x, n):
    return tf.switch_case(n - 3, [lambda: x + 1, lambda: x * 2], default=lambda: -x)


def gradient_of_cond(x, n):
    y = tf.cond(n > 2, lambda: tf.tanh(x) * x, lambda: tf.exp(x))
    return tf.gradients(tf.reduce_sum(y * y), x)[0]


def gradient_of_loop(x, n):
    def step(i, y):
        return i + 1, tf.cond(i > 1, lambda: tf.tanh(y * x), lambda: y + x)

    y = tf.while_loop(lambda i, _: i < n, step, (0, x))[1]
    return tf.gradients(tf.reduce_sum(y), x)[0]


def variable_in_loop(x, n):
    total = tf.Variable(lambda: tf.zeros([3]), use_resource=True)

    def step(i):
        with tf.control_dependencies([total.assign_add(x)]):
            return i + 1

    with tf.control_dependencies([total.assign(x)]):
        done = tf.while_loop(lambda i: i < n, step, [0], parallel_iterations=1)
    with tf.control_dependencies([done]):
        return total.read_value()


def guarded_assertion(x, n):
    with tf.control_dependencies([tf.Assert(n < 100, [x])]):
        return x + 1


def function_call(x, n):
    return tf.function(lambda y: tf.split(tf.tile(y, [2]), 2)[1] * tf.cast(n, tf.float32))(x)


PROGRAMS = [
    nested_conds,
    conds_of_one_predicate,
    nested_loops,
    cond_in_loop_in_cond,
    growing_loop,
    tensor_arrays,
    switch_case,
    gradient_of_cond,
    gradient_of_loop,
    variable_in_loop,
    guarded_assertion,
    function_call,
]


def build(program):
    with tf.Graph().as_default() as graph:
        x = tf.placeholder(tf.float32, [3], name="x")
        tf.identity(program(x, tf.placeholder(tf.int32, [], name="n")), name="y")
    return graph.as_graph_def()


def evaluate(graph_def):
    with tf.Graph().as_default(), tf.Session() as session:
        tf.import_graph_def(graph_def, name="")
        return [session.run("y:0", {"x:0": x, "n:0": n}) for x, n in FEEDS]


class GraphDefTest(unittest.TestCase):
    def setUp(self):
        self.folder = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))
        tf.disable_control_flow_v2()
        self.addCleanup(tf.enable_control_flow_v2)

    def call(self, tool, graph_def, *flags):
        source = self.folder / "in.pb"
        source.write_bytes(graph_def.SerializeToString())
        names = ["--tf-input-arrays=x,n", "--tf-output-arrays=y"]
        done = subprocess.run([BIN / tool, source, *names, *flags], capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stderr)

    def rewrite(self, graph_def, *flags):
        self.call("sluice-opt", graph_def, *flags, "-o", self.folder / "out.pb")
        return tf.GraphDef.FromString((self.folder / "out.pb").read_bytes())

    def assert_same(self, actual, expected):
        for got, wanted in zip(actual, expected, strict=True):
            np.testing.assert_allclose(got, wanted, rtol=1e-5, atol=1e-6)

    def test_round_trip_keeps_nodes_and_results(self):
        for program in PROGRAMS:
            with self.subTest(program.__name__):
                before = build(program)
                after = self.rewrite(before)
                self.assertEqual(
                    {node.name: node.op for node in after.node},
                    {node.name: node.op for node in before.node},
                )
                self.assert_same(evaluate(after), evaluate(before))

    def test_functional_form_has_the_same_results_in_tensorflow(self):
        forms = [
            [],
            ["--tf-executor-island-coarsening"],
            ["--tf-executor-to-functional-conversion"],
        ]
        for program in PROGRAMS:
            before = build(program)
            for flags in forms:
                with self.subTest(program.__name__, flags=flags):
                    after = self.rewrite(before, FUNCTIONALIZE, *flags)
                    bodies = [after.node, *(f.node_def for f in after.library.function)]
                    ops = {node.op for body in bodies for node in body}
                    self.assertFalse(ops & {"Switch", "Merge", "Enter", "Exit"})
                    self.assert_same(evaluate(after), evaluate(before))

    def test_sluice_run_has_the_same_results(self):
        for program in PROGRAMS:
            with self.subTest(program.__name__):
                graph_def, results = build(program), []
                for feed in FEEDS:
                    inputs = [self.folder / "x.npy", self.folder / "n.npy"]
                    for path, value in zip(inputs, feed, strict=True):
                        np.save(path, value)
                    flags = [f"--input={path}" for path in inputs]
                    self.call("sluice-run", graph_def, *flags, f"--output-dir={self.folder}")
                    results.append(np.load(self.folder / "output_0.npy"))
                self.assert_same(results, evaluate(graph_def))

    def test_constants_of_every_type_survive(self):
        types = "bool int8 int16 int32 int64 uint8 uint16 uint32 uint64 half bfloat16 float32"
        types += " float64 complex64 complex128"
        values = [[0, 1, 1], [1, 1, 1], [], 1, np.arange(40000) % 2]

        def constants(x, n):
            for dtype in map(tf.as_dtype, types.split()):
                for value in values:
                    tf.constant(np.array(value).astype(dtype.as_numpy_dtype))
                tf.constant(np.array([0, 1]).astype(dtype.as_numpy_dtype).tolist(), dtype, [4])
            tf.constant([b"\xff\x00", b"", "é".encode()])
            tf.constant(np.int8([1, -2]), tf.qint8)
            return x

        def read(graph_def):
            nodes = [node for node in graph_def.node if node.op == "Const"]
            return {node.name: tf.make_ndarray(node.attr["value"].tensor) for node in nodes}

        before = build(constants)
        expected, actual = read(before), read(self.rewrite(before))
        for name, value in expected.items():
            np.testing.assert_array_equal(actual[name], value, name, strict=True)
