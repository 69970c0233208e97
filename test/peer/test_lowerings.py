"""Compares tf ops, lowered to StableHLO, linalg, TOSA and TensorFlow Lite, with TensorFlow.

Of the cases of each op, one in STRIDE (from the environment) is run.
"""

import collections
import contextlib
import itertools
import os
import pathlib
import re
import subprocess
import tempfile
import unittest

import numpy as np
import op_cases
import tensorflow as tf
from test_ops import BIN, ROOT, SEED, Batch, describe_difference, run_in_tensorflow

HERE = pathlib.Path(__file__).parent
JAX = pathlib.Path(os.environ["PEERS"], "jax/bin/python")
STRIDE = int(os.environ.get("STRIDE", "8"))

REFUSAL = r"case(\d+)\S*: '(?:tf\.)?(\S+)' (?:was not|has no|op has no|of type)"
TABLE = (ROOT / "docs/reference/lowerings.md").read_text()


def get_lowered(target):
    """The ops that the table of lowerings promises for `target`."""
    header, *rows = (
        re.split(r" ?\| ?", row) for row in re.findall(r"^\| (?:op |`).*", TABLE, re.M)
    )
    return {row[1][4:-1] for row in rows if not row[header.index(target)].startswith("none")}


def select(family):
    """The cases of `family` to run, with TensorFlow's results."""
    family(cases := op_cases.Cases(SEED))
    counts, selected = collections.Counter(), []
    for case in cases.all:
        name = re.match(r"\w+", case.name)[0]
        counts[name] += 1
        if (counts[name] - 1) % STRIDE or any(x.dtype.kind in "SO" for x in case.inputs):
            continue
        # TensorFlow has no kernel for some types.
        with contextlib.suppress(tf.errors.NotFoundError, tf.errors.UnimplementedError):
            selected.append((case, run_in_tensorflow(case)))
    return selected


class LoweringTest(unittest.TestCase):
    maxDiff = None

    @classmethod
    def setUpClass(cls):
        cls.families = {family.__name__: select(family) for family in op_cases.FAMILIES}

    def setUp(self):
        self.folder = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.module = self.folder / "module.mlir"
        self.refused = set()

    def lower(self, selected, pipeline, hide):
        """Writes the module of the cases that lower, and returns those."""
        while True:
            batch = Batch([case for case, _ in selected], hide)
            flags = ["--tf-upgrade-legacy", *pipeline.split(), f"-o={self.module}"]
            done = batch.call("sluice-opt", self.folder, *flags)
            if done.returncode == 0:
                return selected
            refusals = re.findall(REFUSAL, done.stderr)
            self.assertTrue(refusals, batch.explain(done.stderr))
            self.refused |= {name for _, name in refusals}
            dropped = {int(index) for index, _ in refusals}
            selected = [pair for index, pair in enumerate(selected) if index not in dropped]

    def check(self, pipeline, run, hide=None, suits=lambda array: True):
        for name, selected in self.families.items():
            with self.subTest(name):
                selected = [(c, want) for c, want in selected if all(map(suits, c.inputs + want))]
                selected = self.lower(selected, pipeline, hide)
                self.assertTrue(selected, "every case was refused")
                results = run([x for case, _ in selected for x in case.inputs])
                mismatches = []
                outputs = [(case, want) for case, values in selected for want in values]
                for (case, want), got in zip(outputs, results, strict=False):
                    if difference := describe_difference(got, want):
                        mismatches.append(f"{case.name}: {difference}")
                self.assertFalse(len(mismatches), "\n" + "\n".join(mismatches[:30]))

    def run_command(self, command, inputs, flag=""):
        """Passes the inputs as files, and yields the outputs that the command writes."""
        for index, x in enumerate(inputs):
            np.save(path := self.folder / f"input_{index}.npy", x)
            command.append(f"{flag}{path}")
        done = subprocess.run(command, capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stderr[-2000:])
        return (np.load(self.folder / f"output_{index}.npy") for index in itertools.count())

    def run_in_sluice(self, inputs):
        command = [BIN / "sluice-run", self.module, f"--output-dir={self.folder}"]
        return self.run_command(command, inputs, "--input=")

    def run_in_xla(self, inputs):
        return self.run_command([JAX, HERE / "run_xla.py", self.module, self.folder], inputs)

    def run_in_tflite(self, inputs):
        model = self.folder / "model.tflite"
        subprocess.run([BIN / "sluice-opt", self.module, "-o", model], check=True)
        interpreter = tf.lite.Interpreter(str(model))
        feeds = [detail["index"] for detail in interpreter.get_input_details()]
        for feed, x in zip(feeds, inputs, strict=True):
            interpreter.resize_tensor_input(feed, x.shape)
        interpreter.allocate_tensors()
        for feed, x in zip(feeds, inputs, strict=True):
            interpreter.set_tensor(feed, x)
        interpreter.invoke()
        return [interpreter.get_tensor(each["index"]) for each in interpreter.get_output_details()]

    def test_stablehlo_on_xla(self):
        self.check("--tf-to-stablehlo-pipeline", self.run_in_xla)
        self.assertEqual(self.refused & get_lowered("StableHLO"), set())

    def test_linalg(self):
        self.check("--lower-to-linalg-pipeline", self.run_in_sluice)
        self.assertEqual(self.refused, set())

    def test_tosa(self):
        # TOSA has no empty tensors, and splits complex numbers in two.
        self.check(
            "--tf-to-tfl-pipeline --tfl-to-tosa-pipeline",
            self.run_in_sluice,
            suits=lambda array: array.size and array.dtype.kind != "c",
        )

    def test_tflite(self):
        def suits(array):
            # The runtime hands out no empty tensor and no bfloat16, and may lose NaN.
            return array.size and array.dtype.kind != "V" and np.isfinite(array).all()

        random = np.random.default_rng(SEED)
        for hide in [None, lambda: random.integers(0, 2, 32).tolist()]:
            self.check("--tf-to-tfl-pipeline", self.run_in_tflite, hide, suits)

    def test_linalg_with_dynamic_dimensions(self):
        random = np.random.default_rng(SEED)
        self.check(
            "--lower-to-linalg-pipeline",
            self.run_in_sluice,
            hide=lambda: random.integers(0, 2, 32).tolist(),
        )
