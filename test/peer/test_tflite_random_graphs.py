"""Random graphs give eager TensorFlow's results in the TensorFlow Lite interpreter."""

import os
import pathlib
import subprocess
import sys
import tempfile
import unittest

import eager
import numpy as np
import tensorflow as tf

OPT = pathlib.Path(os.environ["SLUICE_BIN"], "sluice-opt")
GENERATOR = pathlib.Path(__file__).parents[2] / "utils/scripts/random_graphs.py"
GRAPHS = int(os.environ.get("SLUICE_RANDOM_GRAPHS", "2000"))
BATCH = 100


class RandomGraphTest(unittest.TestCase):
    def convert(self, text):
        with tempfile.TemporaryDirectory() as folder:
            model = pathlib.Path(folder, "model.tflite")
            command = [OPT, "-", "--tf-to-tfl-pipeline", "-o", model]
            done = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
            self.assertEqual(done.returncode, 0, done.stderr[:2000])
            return tf.lite.Interpreter(model_content=model.read_bytes())

    def compare(self, program, interpreter, seed):
        inputs = program.make_inputs(f"seed{seed}", np.random.default_rng(seed))
        expected = program.call(f"seed{seed}", [tf.constant(value) for value in inputs])
        runner = interpreter.get_signature_runner(f"seed{seed}")
        outputs = runner(**{f"input_{index}": value for index, value in enumerate(inputs)})
        for index, wanted in enumerate(expected):
            slack = 1e-4 * max(1, np.abs(wanted).max())
            got = outputs[f"output_{index}"]
            np.testing.assert_allclose(got, wanted.numpy(), rtol=0, atol=slack, strict=True)

    def test_results(self):
        for first in range(0, GRAPHS, BATCH):
            command = [sys.executable, GENERATOR, f"--seed={first}", f"--count={BATCH}"]
            text = subprocess.check_output(command, text=True)
            with self.subTest(first=first):
                program, interpreter = eager.Program(text), self.convert(text)
                for seed in range(first, first + BATCH):
                    with self.subTest(seed=seed):
                        self.compare(program, interpreter, seed)
