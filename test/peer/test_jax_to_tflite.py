"""Models that JAX exports give JAX's results in sluice-run, as linalg and as .tflite files."""

import os
import pathlib
import subprocess
import tempfile
import unittest

import numpy as np
import tensorflow as tf

BIN = pathlib.Path(os.environ["SLUICE_BIN"])
JAX_PYTHON = pathlib.Path(os.environ["PEERS"], "jax", "bin", "python")
MODELS = pathlib.Path(__file__).with_name("jax_models.py")
OPS = pathlib.Path(__file__).parents[1] / "dialects" / "stablehlo" / "ir" / "ops.mlir"
PARSE = """
import sys
from jax.interpreters import mlir
mlir.ir.Module.parse(open(sys.argv[1]).read(), mlir.make_ir_context())
"""


class JaxToTFLiteTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = pathlib.Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        subprocess.run([JAX_PYTHON, MODELS, cls.folder], check=True)

    def run_command(self, *command):
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, 0, done.stderr)

    def evaluate(self, source, inputs, count):
        flags = []
        for index, value in enumerate(inputs):
            np.save(self.folder / f"input_{index}.npy", value)
            flags += ["--input", self.folder / f"input_{index}.npy"]
        self.run_command(BIN / "sluice-run", source, *flags, "--output-dir", self.folder)
        return [np.load(self.folder / f"output_{index}.npy") for index in range(count)]

    def interpret(self, source, inputs):
        model = source.with_suffix(".tflite")
        self.run_command(BIN / "sluice-opt", source, "--stablehlo-to-tfl-pipeline", "-o", model)
        interpreter = tf.lite.Interpreter(str(model))
        for port, value in zip(interpreter.get_input_details(), inputs, strict=True):
            interpreter.resize_tensor_input(port["index"], value.shape)
        interpreter.allocate_tensors()
        for port, value in zip(interpreter.get_input_details(), inputs, strict=True):
            interpreter.set_tensor(port["index"], value)
        interpreter.invoke()
        return [interpreter.get_tensor(port["index"]) for port in interpreter.get_output_details()]

    def check(self, name):
        source = self.folder / f"{name}.mlir"
        with np.load(source.with_suffix(".npz")) as arrays:
            inputs = [arrays[key] for key in arrays if key.startswith("input")]
            expected = [arrays[key] for key in arrays if key.startswith("output")]
        linalg = source.with_suffix(".linalg.mlir")
        self.run_command(BIN / "sluice-opt", source, "--lower-to-linalg-pipeline", "-o", linalg)
        paths = {
            "stablehlo": self.evaluate(source, inputs, len(expected)),
            "linalg": self.evaluate(linalg, inputs, len(expected)),
            "tflite": self.interpret(source, inputs),
        }
        for path, results in paths.items():
            for index, (got, wanted) in enumerate(zip(results, expected, strict=True)):
                with self.subTest(path=path, output=index):
                    self.assertEqual((got.dtype, got.shape), (wanted.dtype, wanted.shape))
                    np.testing.assert_allclose(got, wanted, rtol=1e-4, atol=1e-4)

    def test_jaxlib_parses_what_is_printed(self):
        printed = self.folder / "printed.mlir"
        for source in OPS, self.folder / "indexing.mlir":
            self.run_command(BIN / "sluice-opt", source, "-o", printed)
            self.run_command(JAX_PYTHON, "-c", PARSE, printed)

    def test_convolutional_network(self):
        self.check("convolutional")

    def test_transformer(self):
        self.check("transformer")

    def test_loop_with_branches(self):
        self.check("recurrent")

    def test_indexing_and_rounding(self):
        self.check("indexing")

    def test_edge_cases(self):
        self.check("edge_cases")

    def test_any_batch(self):
        self.check("any_batch")

    def test_transposed_convolutions_and_resizing(self):
        self.check("upsampling")

    def test_gradients(self):
        self.check("training")

    def test_random_numbers(self):
        self.check("sampling")

    def test_fourier_transforms(self):
        self.check("spectra")

    def test_scans_and_special_functions(self):
        self.check("statistics")

    def test_bits_and_floor_division(self):
        self.check("bits")

    def test_extrema_propagate_nan(self):
        self.check("not_a_number")
