"""Models that need more than plain layers give TensorFlow's results as .tflite files."""

import os
import pathlib
import subprocess
import tempfile
import unittest
import zipfile

import numpy as np
import tensorflow as tf

OPT = pathlib.Path(os.environ["SLUICE_BIN"], "sluice-opt")


def rows(count):
    return np.random.default_rng(count).normal(size=(count, 3)).astype(np.float32)


class TFLiteTest(unittest.TestCase):
    def setUp(self):
        self.folder = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.model = self.folder / "model.tflite"

    def opt(self, *arguments):
        done = subprocess.run([OPT, *arguments], capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, 0, done.stderr)

    def check(self, function, module=None, options=""):
        """Converts `function` of any number of rows, and compares a few calls."""
        module = module or tf.Module()
        spec = tf.TensorSpec((None, 3), name="x")
        module.serve = tf.function(lambda x: {"y": function(x)}, input_signature=[spec])
        tf.saved_model.save(module, str(self.folder), signatures=module.serve)
        self.opt(self.folder, f"--tf-to-tfl-pipeline={options}", "-o", self.model)
        runner = tf.lite.Interpreter(str(self.model)).get_signature_runner()
        for x in map(rows, [2, 5, 1]):
            np.testing.assert_allclose(runner(x=x)["y"], module.serve(x)["y"], atol=1e-5)

    def test_tensor_list_of_unknown_shape(self):
        def powers(x):
            steps = tf.TensorArray(tf.float32, size=4, element_shape=(None, 3))
            for step in tf.range(4):
                x = tf.tanh(x * 2)
                steps = steps.write(step, x)
            return steps.stack()

        self.check(powers)

    def test_variable_written_in_a_loop(self):
        module = tf.Module()
        module.total = tf.Variable([1.0, 2.0, 3.0])

        def accumulate(x):
            for row in x:
                if row[0] > 0:
                    module.total.assign_add(row)
            return module.total + 0

        self.check(accumulate, module)

    def test_hash_table(self):
        module = tf.Module()
        entries = tf.lookup.KeyValueTensorInitializer(["up", "down"], np.int64([7, 9]))
        module.table = tf.lookup.StaticHashTable(entries, -1)

        def look_up(x):
            words = tf.gather(["up", "sideways"], tf.cast(x[:, 0] > 0, tf.int32))
            return module.table.lookup(words)

        self.check(look_up, module)

    def test_fake_quantization_keeps_its_levels(self):
        self.check(lambda x: tf.quantization.fake_quant_with_min_max_args(x, -1, 0.7, num_bits=5))

    def test_flex_op(self):
        self.check(tf.math.erf, options="allow-flex-ops")

    def test_associated_files_survive(self):
        self.check(tf.tanh)
        with zipfile.ZipFile(self.model, "a") as archive:
            archive.writestr("labels.txt", "cat\ndog\n")
        self.opt(self.model, "-o", self.folder / "model.mlir")
        self.opt(self.folder / "model.mlir", "-o", self.model)
        with zipfile.ZipFile(self.model) as archive:
            self.assertEqual(archive.read("labels.txt"), b"cat\ndog\n")
        runner = tf.lite.Interpreter(str(self.model)).get_signature_runner()
        np.testing.assert_allclose(runner(x=rows(2))["y"], np.tanh(rows(2)), atol=1e-5)
