"""Compares the values and the inferred shapes of tf ops with TensorFlow's.

Each family of cases becomes one GraphDef, so that a few processes serve them all.
SEED in the environment selects other cases.
"""

import os
import pathlib
import re
import subprocess
import tempfile
import unittest

import numpy as np
import op_cases
import state_cases
import tensorflow as tf

BIN = pathlib.Path(os.environ["SLUICE_BIN"])
ROOT = pathlib.Path(__file__).parents[2]
SEED = int(os.environ.get("SEED", "0"))
FAMILIES = op_cases.FAMILIES + state_cases.FAMILIES
TOLERANCES = {"float16": 1e-2, "bfloat16": 6e-2, "float64": 1e-7, "complex128": 1e-7}

# These have no kernel in TensorFlow's CPU runtime, or none in today's, or nothing to compare.
# Most are another name for an op that is compared; the lit tests have the others.
NOT_COMPARED = """BatchFunction BatchNormWithGlobalNormalization CaseRegion DebugGradientIdentity
HashTable IfRegion InitializeTable InitializeTableFromTextFile InitializeTableFromTextFileV2
LegacyCall LookupTableFind LookupTableSize MlirLocalVarOp MutableDenseHashTableV2 Print PrintV2
RefIdentity SetStaticDimensionBounds TopK Variable WhileRegion XlaClusterOutput XlaDynamicSlice
XlaDynamicUpdateSlice XlaEinsum XlaLaunch XlaLaunchV2 XlaPad XlaSharding _FusedBatchNormEx
_FusedDepthwiseConv2dNative""".split()


def trace(case, graph, name, dynamic=()):
    """Adds `case` to `graph` within the scope `name`. `dynamic` tells which sizes to hide."""
    hidden = iter(dynamic)
    with graph.as_default(), tf.name_scope(name):
        inputs = [
            tf.compat.v1.placeholder(x.dtype, [None if next(hidden, 0) else d for d in x.shape])
            for x in case.inputs
        ]
        return inputs, [tf.identity(y) for y in tf.nest.flatten(case.function(*inputs))]


def run_in_tensorflow(case):
    if not case.needs_session:
        outputs = case.function(*map(tf.constant, case.inputs))
        return [np.asarray(y.numpy(), y.dtype.as_numpy_dtype) for y in tf.nest.flatten(outputs)]
    inputs, outputs = trace(case, graph := tf.Graph(), "case")
    config = tf.compat.v1.ConfigProto()
    config.graph_options.rewrite_options.disable_meta_optimizer = True
    with tf.compat.v1.Session(graph=graph, config=config) as session:
        values = session.run(outputs, dict(zip(inputs, case.inputs, strict=True)))
    return [np.asarray(v, y.dtype.as_numpy_dtype) for v, y in zip(values, outputs, strict=True)]


def describe_difference(got, want):
    if want.dtype == object:
        got = got.astype(object)
    elif got.dtype.kind == "V":
        got = got.view(op_cases.BFLOAT16)
    if (got.dtype, got.shape) != (want.dtype, want.shape):
        return f"{got.dtype}{got.shape} for {want.dtype}{want.shape}"
    if want.dtype.kind in "biuO":
        is_same = got == want
    else:
        tolerance = TOLERANCES.get(want.dtype.name, 2e-5)
        wide = np.complex128 if want.dtype.kind == "c" else np.float64
        got, want = got.astype(wide), want.astype(wide)
        magnitudes = np.abs(want[np.isfinite(want)])
        scale = max(np.median(magnitudes), 1) if magnitudes.size else 1
        is_same = np.isclose(got, want, rtol=tolerance, atol=tolerance * scale, equal_nan=True)
    if np.all(is_same):
        return None
    where = np.argwhere(~np.asarray(is_same))[:4].tolist()
    return f"{got[~is_same][:4]} for {want[~is_same][:4]} at {where}"


class Batch:
    """Cases as one graph."""

    def __init__(self, cases, hide=None):
        self.cases, self.graph, self.traced = cases, tf.Graph(), []
        for index, case in enumerate(cases):
            hidden = hide() if hide else []
            try:
                if hidden:
                    trace(case, tf.Graph(), "trial", hidden)
            except ValueError:
                hidden = []  # TensorFlow's own shape function needs these sizes.
            self.traced.append(trace(case, self.graph, f"case{index}", hidden))

    def call(self, tool, folder, *flags):
        (folder / "graph.pb").write_bytes(self.graph.as_graph_def().SerializeToString())
        words = list(flags)
        for flag, side in [("input", 0), ("output", 1)]:
            if names := [tensor.op.name for each in self.traced for tensor in each[side]]:
                words.append(f"--tf-{flag}-arrays={','.join(names)}")
        (folder / "flags").write_text("\n".join(words))
        command = [BIN / tool, folder / "graph.pb", f"@{folder}/flags"]
        return subprocess.run(command, capture_output=True, text=True, errors="replace")

    def run(self, folder):
        flags = [f"--output-dir={folder}"]
        for index, x in enumerate(x for case in self.cases for x in case.inputs):
            np.save(path := folder / f"input_{index}.npy", x)
            flags.append(f"--input={path}")
        return self.call("sluice-run", folder, *flags)

    def explain(self, errors):
        """Names the cases that `errors` point at."""
        indices = sorted({int(index) for index in re.findall(r"case(\d+)", errors[:2000])})
        return "\n".join([self.cases[index].name for index in indices[:5]] + [errors[:2000]])


def parse_result_shapes(text):
    signature = re.search(r"@main\(.*?\) -> (.*?) attributes", text).group(1)
    return [
        tf.TensorShape(
            None if "*" in dims else [None if d == "?" else int(d) for d in dims.split("x")[:-1]]
        )
        for dims in re.findall(r"tensor<((?:[\d?*]+x)*)", signature)
    ]


class OpsTest(unittest.TestCase):
    maxDiff = None

    @classmethod
    def setUpClass(cls):
        cls.batches, cls.expected = {}, {}
        for family in FAMILIES:
            family(cases := op_cases.Cases(SEED))
            supported, cls.expected[family] = [], []
            for case in cases.all:
                try:
                    cls.expected[family].append(run_in_tensorflow(case))
                    supported.append(case)
                except (tf.errors.NotFoundError, tf.errors.UnimplementedError):
                    pass  # TensorFlow has no kernel for these types.
            cls.batches[family] = Batch(supported)

    def setUp(self):
        self.folder = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))

    def outputs_of(self, family, batch):
        """Each output's case, tensor in the graph and value in TensorFlow."""
        for case, traced, values in zip(
            batch.cases, batch.traced, self.expected[family], strict=True
        ):
            for tensor, value in zip(traced[1], values, strict=True):
                yield case, tensor, value

    def assert_none(self, mismatches):
        self.assertFalse(len(mismatches), "\n" + "\n".join(mismatches[:20]))

    def test_values(self):
        for family, batch in self.batches.items():
            with self.subTest(family.__name__):
                done = batch.run(self.folder)
                self.assertEqual(done.returncode, 0, batch.explain(done.stderr))
                mismatches = []
                for index, (case, _, want) in enumerate(self.outputs_of(family, batch)):
                    got = np.load(self.folder / f"output_{index}.npy")
                    if difference := describe_difference(got, want):
                        mismatches.append(f"{case.name}: {difference}")
                self.assert_none(mismatches)

    def check_shapes(self, family, batch, must_be_precise):
        done = batch.call("sluice-opt", self.folder, "--tf-upgrade-legacy", "--tf-shape-inference")
        self.assertEqual(done.returncode, 0, batch.explain(done.stderr))
        mismatches = []
        shapes = parse_result_shapes(done.stdout)
        for shape, (case, tensor, value) in zip(
            shapes, self.outputs_of(family, batch), strict=True
        ):
            if not shape.is_compatible_with(value.shape):
                mismatches.append(f"{case.name}: {shape}, but the value has {value.shape}")
            elif must_be_precise and not shape.is_subtype_of(tensor.shape):
                mismatches.append(f"{case.name}: {shape}, but TensorFlow infers {tensor.shape}")
        self.assert_none(mismatches)

    def test_shapes_are_as_precise_as_tensorflows(self):
        for family, batch in self.batches.items():
            with self.subTest(family.__name__):
                self.check_shapes(family, batch, must_be_precise=family in op_cases.FAMILIES)

    def test_shapes_hold_with_dynamic_dimensions(self):
        random = np.random.default_rng(SEED)
        for family in op_cases.FAMILIES[1:]:
            with self.subTest(family.__name__):
                batch = Batch(
                    self.batches[family].cases, lambda: random.integers(0, 2, 32).tolist()
                )
                self.check_shapes(family, batch, must_be_precise=False)

    def test_both_reject_invalid_values(self):
        op_cases.invalid(cases := op_cases.Cases(SEED))
        for case in cases.all:
            with self.subTest(case.name):
                with self.assertRaises(tf.errors.InvalidArgumentError):
                    run_in_tensorflow(case)
                done = Batch([case]).run(self.folder)
                self.assertEqual(done.returncode, 1, done.stderr)
                self.assertRegex(done.stderr, "error.*case0|case0.*error")

    def test_every_evaluator_is_compared(self):
        sources = "".join(p.read_text() for p in (ROOT / "dialects/tf/evaluation").glob("*.cpp"))
        evaluated = set(
            re.findall(r"\w+", " ".join(re.findall(r"\badd\(\{(.*?)\}", sources, re.S)))
        )
        compared = set()
        for batch in self.batches.values():
            graph = batch.graph.as_graph_def()
            compared |= {node.op for node in graph.node}
            compared |= {node.op for f in graph.library.function for node in f.node_def}
        self.assertGreater(len(evaluated), 300)
        self.assertEqual(sorted(evaluated - compared), sorted(NOT_COMPARED))
